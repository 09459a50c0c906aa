"""Steve Simpson's `.non`, with the extensions of nonogram-db, pbnsolve and Nonny."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from nonosolve.clues import parts_of
from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.lines import Line, RawClue
from nonosolve.formats.contract import Choices, Codec, Found, Reading, attempt
from nonosolve.formats.document import Document
from nonosolve.formats.registry import NON_KEYWORD
from nonosolve.grid import LETTERS, Grid
from nonosolve.limits import MAX_SIDE
from nonosolve.palette import BLACK_RGB, WHITE_RGB, Palette, read_colour
from nonosolve.puzzle import CREDITS, Puzzle, fitted
from nonosolve.text import one_line

_LETTERS = LETTERS[:26]
_CREDIT_OF = {name: name for name in CREDITS} | {"by": "author", "licence": "license"}
_SIZE_OF = {"rows": "height", "columns": "width"}
_SYNONYMS = {"cols": "columns", "colour": "color"}
_KEYWORDS = {*_CREDIT_OF, *_SIZE_OF, *_SYNONYMS, "width", "height", "color", "goal", "saved"}
_CLUE_STARTS = "0123456789-+.,?"


def _could_read(text: str) -> object:
    return re.search(NON_KEYWORD, text) and not text.lstrip().startswith(("<", "{"))


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    if "====" not in document.text:
        yield _Reader(document.text, 1).found()
        return
    for first, text in ln.sections(document.text, r"(?m)^[ \t]*+={4,}+[ \t]*+$\n?"):
        if text and not text.isspace():
            outcome = attempt(_read_one, text, first)
            yield outcome if isinstance(outcome, Found) else on_line(outcome, first)


def _read_one(text: str, first: int) -> Found:
    return _Reader(text, first).found()


def _split(line: str) -> tuple[str, str]:
    word, *rest = line.split(None, 1)
    key = word.lower().removesuffix(":")
    return _SYNONYMS.get(key, key), rest[0] if rest else ""


class _Reader:
    """Collects one puzzle's keywords, which come in any order, and then builds it."""

    def __init__(self, text: str, first: int) -> None:
        self.lines = ln.stripped(text, first)
        self.at = 0
        self.sizes: dict[str, int] = {}
        self.blocks: dict[str, tuple[int, list[Line]]] = {}
        self.pictures: dict[str, Line] = {}
        self.details: dict[str, Any] = {}
        self.colours = {"black": BLACK_RGB}  # by letter, or by name in Nonny's dialect
        self.symbols: dict[str, str] = {}  # a picture's character, to its colour's name
        self.named = False

    def found(self) -> Found:
        while self.at < len(self.lines):
            number, line = self.lines[self.at]
            self.at += 1
            if line:
                try:
                    self._keyword(number, line)
                except NonogramError as error:
                    raise on_line(error, number) from None
        rows, columns = self._clues("rows"), self._clues("columns")
        if self.named:
            rows, columns = self._name_colours(rows, columns)
        elif used := {letter for _, letter in parts_of(set[Any]().union(*rows, *columns))} - {"#"}:
            self._letter_colours(used)
        puzzle = Puzzle(rows, columns, goal=self._picture("goal"), **self.details)
        saved = self._picture("saved")
        return Found(puzzle, fitted(puzzle, saved, "saved grid") if saved else None)

    def _keyword(self, number: int, line: str) -> None:
        key, value = _split(line)
        if key in _CREDIT_OF:
            self.details[_CREDIT_OF[key]] = _unescaped(value)
        elif key in ("width", "height"):
            self._size(key, value.lstrip(":= \t").strip('"'), number)
        elif key in _SIZE_OF:
            self._block(key, value.lstrip(": \t"), number)
        elif key == "color":
            self._colour(value)
        elif key == "background" and value.startswith("#"):
            self.details["background"] = read_colour(value, "background")
        elif key in ("goal", "saved"):
            if key in self.pictures:
                raise FormatError(f"a second '{key}'; keep one")
            self.pictures[key] = number, self._picture_text(value)
        elif line[0].isdigit():
            raise FormatError(f"the clue {quoted(line)} is under neither 'rows' nor 'columns'")

    def _size(self, key: str, value: str, number: int) -> None:
        size = ln.size(value, key, number)
        if self.sizes.setdefault(key, size) != size:
            raise FormatError(f"the {key} was already given as {self.sizes[key]}")

    def _block(self, key: str, size: str, number: int) -> None:
        if size:
            self._size(_SIZE_OF[key], size, number)
        block, at = [], self.at
        for numbered in map(self.lines.__getitem__, range(at, len(self.lines))):
            line = numbered[1]
            if line[:1] in _CLUE_STARTS or _split(line)[0] in self.colours:
                block.append(numbered)
            elif not line.startswith(("#", "//")):
                if self._interrupts(line, key, block):
                    raise FormatError(f"{quoted(line)} is not a clue", line=numbered[0])
                break
            at += 1
        self.at = at
        if size and not ln.filled(block):
            return  # Simpson's "rows 3" is only a size
        if key in self.blocks:
            raise FormatError(f"a second block of {key}; separate puzzles with a line '===='")
        self.blocks[key] = number, block

    def _interrupts(self, line: str, key: str, block: list[Line]) -> bool:
        """Whether an unknown word stands where a clue is still due."""
        due = 0 < len(block) < self.sizes.get(_SIZE_OF[key], 0) and block[-1][1] != ""
        return due and _split(line)[0] not in _KEYWORDS

    def _colour(self, value: str) -> None:
        name, colour, symbol, *_ = *value.split(None, 3), "", "", ""
        name, colour = name.lower(), read_colour(colour.strip('"'), f"colour {quoted(name)}")
        if name == "background":
            self.details["background"] = colour
            return
        self.colours[name] = colour
        if len(symbol) == 1:
            self.symbols[symbol] = name

    def _picture_text(self, value: str) -> str:
        """A picture's characters, which may run on over several lines."""
        if len(value) > 4 * MAX_SIDE**2:
            raise LimitError(f"so long a picture is {ln.PAST_SIDE}")
        quote = value[0] if value.startswith(('"', "'")) else ""
        parts = ["".join(value.split()).removeprefix(quote)]
        missing = self.sizes.get("width", 0) * self.sizes.get("height", 0) - len(parts[0])
        while self.at < len(self.lines) and not (quote and parts[-1].endswith(quote)):
            line = self.lines[self.at][1]
            if (line and _split(line)[0] in _KEYWORDS) or (len(self.sizes) == 2 and missing <= 0):
                break
            parts.append("".join(line.split()))
            missing -= len(parts[-1].strip("\"'"))
            self.at += 1
        return "".join(parts).strip("\"'")

    def _clues(self, key: str) -> list[RawClue]:
        if key not in self.blocks:
            raise FormatError(f"there is no '{key}' line with clues under it")
        if _SIZE_OF[key] not in self.sizes:
            raise FormatError(f"there is no '{_SIZE_OF[key]}' line")
        start, block = self.blocks[key]
        wanted = ln.exactly(block, self.sizes[_SIZE_OF[key]], f"{key[:-1]} clue", start)
        return ln.clues(wanted, self._clue, plain_first=True)

    def _clue(self, text: str) -> RawClue:
        text = text.lower()
        words = ln.words_of(text) if text.islower() else ()
        if self.colours.keys().isdisjoint(words):
            return ln.clue(text, ln.lettered_block)
        self.named = True
        name, blocks = "black", []
        for word in words:
            if word in self.colours:
                name = word
            else:
                length = ln.whole_number(word)
                blocks.append((length, name) if length else 0)
        return ln.without_zero(tuple(blocks))

    def _letter_colours(self, used: set[str]) -> None:
        declared = {key: colour for key, colour in self.colours.items() if len(key) == 1}
        for _, text in self.pictures.values():
            used.update(set(text.lower()).intersection(_LETTERS))
        self.details["palette"] = Palette(declared, used)
        self.symbols = {symbol: letter for letter in used for symbol in (letter, letter.upper())}

    def _name_colours(self, rows: list[RawClue], columns: list[RawClue]) -> tuple[Any, Any]:
        from nonosolve.formats.common.colours import Colour, assign_letters, with_letters

        clues = [tuple(parts_of(clue, "black")) for clue in rows + columns]
        used = {name for clue in clues for _, name in clue}
        colours = {name: Colour(self.colours.get(name), name, name) for name in used}
        letters, self.details["palette"] = assign_letters(colours)
        symbols = {name: name for name in used} | self.symbols
        self.symbols = {char: letters[name] for char, name in symbols.items() if name in used}
        lettered = with_letters(clues, letters)
        return lettered[: len(rows)], lettered[len(rows) :]

    def _picture(self, key: str) -> Grid | None:
        if key not in self.pictures:
            return None
        number, text = self.pictures[key]
        width, height = self.sizes["width"], self.sizes["height"]
        if len(text) != width * height:
            raise FormatError(
                f"'{key}' has {len(text):,} cells, but {width}x{height} needs {width * height:,}",
                line=number,
            )
        meaning = {"0": ".", ".": "."} | (self.symbols if "palette" in self.details else {})
        if key == "saved":
            meaning["?"] = "?"
        if "0" not in text:
            meaning.setdefault("-", ".")  # the blank of Simpson's own output
        others = set(text.replace("0", "").replace("1", ""))
        text = text.translate({ord(char): meaning.get(char, "#") for char in {"0", "1", *others}})
        return Grid(text[at : at + width] for at in range(0, len(text), width))


def _unescaped(value: str) -> str:
    if len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”"):
        value = value[1:-1]
    if "&" not in value:
        return value
    from html import unescape

    # Only complete entities: "&copy=1" in a link is not one.
    return re.sub(r"&#?\w{1,32};", lambda match: unescape(match[0]), value)


def _escaped(text: str) -> str:
    for char, entity in (("&", "amp"), ('"', "quot"), ("<", "lt"), (">", "gt"), ("\n", "#10")):
        text = text.replace(char, f"&{entity};")
    return f'"{one_line(text)}"'


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    if not set(puzzle.palette) <= set(_LETTERS):
        puzzle, cells = _in_lower_case(puzzle, cells)
    lines = []
    for name in CREDITS:
        if text := getattr(puzzle, name):
            bare = name == "license" and re.fullmatch(r"[A-Za-z0-9.+-]+", text)
            lines.append(f"{'by' if name == 'author' else name} {text if bare else _escaped(text)}")
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    lines += [f"color {letter} {colour}" for letter, colour in puzzle.palette.items()]
    if puzzle.background != WHITE_RGB:
        lines.append(f"background {puzzle.background}")
    lines += ["", "rows", *ln.clue_lines(puzzle.rows, ",")]
    lines += ["", "columns", *ln.clue_lines(puzzle.columns, ",")]
    for key, grid in (("goal", puzzle.goal), ("saved", cells)):
        if grid:
            text = "".join(grid).replace(".", "0").replace("#", "1")
            lines += ["", f'{key} "{text}"']
    return ln.text_of(lines)


def _in_lower_case(puzzle: Puzzle, cells: Grid | None) -> tuple[Puzzle, Grid | None]:
    from nonosolve.formats.common.colours import relettered

    if len(puzzle.palette) > len(_LETTERS):
        raise FormatError(f"the non format holds 26 colours, not {len(puzzle.palette)}")
    spare = (letter for letter in _LETTERS if letter not in puzzle.palette)
    return relettered(puzzle, cells, {a: a if a.islower() else next(spare) for a in puzzle.palette})


def join(parts: Sequence[str]) -> str:
    return "====\n".join(parts)


CODEC = Codec(read, write, join, _could_read)
