"""Olšák's `.g`: an optional colour table, then rows and columns between lines starting with `:`."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from nonosolve.clues import parts_of
from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import credit_captions, read_captions
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of, with_letters
from nonosolve.formats.common.lines import Line, RawClue
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.notes import Note
from nonosolve.palette import BLACK_RGB, WHITE_RGB, read_colour, rgb
from nonosolve.puzzle import Puzzle

_BACKGROUND, _DEFAULT = "0", "1"


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    lines = ln.numbered(document.text)
    fences = [at for at, (_, text) in enumerate(lines) if text.startswith(":")]
    prose, table = _split_head(lines[: fences[0]] if fences else lines)
    if len(fences) < 3:
        raise FormatError(f"expected three lines that start with ':', but found {len(fences)}")
    words = _colour_words(table)

    def clue(text: str) -> RawClue:
        blocks = parts_of(ln.clue(text, lambda word: _block(word, words)), _DEFAULT)
        if any(key not in words for _, key in blocks):
            raise FormatError("a number needs a letter, since the colour table has no entry 1")
        return tuple(blocks)

    rows = ln.clues(lines[fences[0] + 1 : fences[1]], clue)
    columns = ln.clues(lines[fences[1] + 1 : fences[2]], clue)
    used = {key: words[key] for key in sorted({key for line in rows + columns for _, key in line})}
    letters, palette = assign_letters(_colours(used))
    details: dict[str, Any] = _credits(prose) | {"palette": palette}
    details["background"] = _rgb(words.get(_BACKGROUND, WHITE_RGB)) or WHITE_RGB
    puzzle = Puzzle(with_letters(rows, letters), with_letters(columns, letters), **details)
    halved = any("/" in word or "\\" in word for word in used.values())
    triangles = Note("colours", "each kind of triangle was read as a colour")
    yield Found(puzzle, notes=(triangles,) if halved else ())


def _split_head(head: list[Line]) -> tuple[list[str], list[Line]]:
    for number, text in head:
        if re.match(r"#[tT](?:ri\w*)?(?:\s|$)", text):
            raise FormatError("triddlers (triangular grids) are not supported", line=number)
    start = next((at for at, (_, text) in enumerate(head) if text[:2] in ("#d", "#D")), len(head))
    return [text for _, text in head[:start] if text.strip()], head[start + 1 :]


def _credits(prose: list[str]) -> dict[str, Any]:
    """A lone line is a title. Longer prose is not, though its labelled lines still count."""
    return read_captions(line for line in prose if len(prose) == 1 or re.match(r"\w+: ", line))


def _colour_words(table: list[Line]) -> dict[str, str]:
    words = {}
    for number, text in table:
        if not text.strip() or text.startswith("#"):
            continue
        # The display character after the colon may be a space.
        entry = re.match(r"\s*+(\S):.\s*+(\S++)\s*+(\S*)", text)
        if not entry:
            raise FormatError("expected a colour such as 'r:+ #CC0000'", line=number)
        if entry[2][-1] in "<>" or entry[3] in ("<", ">", "<>", "><"):
            raise FormatError("glued triangles are not supported", line=number)
        words[entry[1]] = entry[2]
    return words if words.keys() - {_BACKGROUND} else words | {_DEFAULT: BLACK_RGB}


def _block(word: str, colours: dict[str, str]) -> int | tuple[int, str]:
    if not word[:-1].isdigit() or word[-1].isdigit():
        return ln.whole_number(word)
    if word[-1] not in colours:
        raise FormatError(f"the colour of {quoted(word)} is not in the colour table")
    length = ln.whole_number(word[:-1])
    return (length, word[-1]) if length else 0


def _colours(words: dict[str, str]) -> dict[str, Colour]:
    colours: dict[str, Colour] = {}
    for key, word in words.items():
        value = _rgb(word)
        if value and not word.startswith("#"):
            # Mirrored triangles blend alike, yet a picture must still tell them apart.
            taken, start = {colour.rgb for colour in colours.values()}, int(value[1:], 16)
            value = next(c for step in count() if (c := f"#{start ^ step * 8:06x}") not in taken)
        colours[key] = Colour(value, key, key + word)
    return colours


def _rgb(word: str) -> str | None:
    """The colour of a hex value, an X11 name, or a triangle such as `black/white`."""
    if len(halves := re.split(r"[/\\]", word, maxsplit=2)) == 2:
        first, second = (rgb(_rgb(half) or "#808080") for half in halves)
        return hex_of((2 * a + b) // 3 for a, b in zip(first, second, strict=True))
    if word.startswith("#"):
        return read_colour(word, "colour table")
    name = word.lower()
    if name in ("black", "white"):
        return BLACK_RGB if name == "black" else WHITE_RGB
    if grey := re.fullmatch(r"gr[ae]y([0-9]{1,2}|100)", name):
        return hex_of([round(int(grey[1]) * 2.55)] * 3)
    from PIL import ImageColor

    name = name.rstrip("1234")  # X11's shades of one colour
    return hex_of(ImageColor.getrgb(name)) if name in ImageColor.colormap else None


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    lines = credit_captions(puzzle)
    if puzzle.palette or puzzle.background != WHITE_RGB:
        lines += ["#d", f"  0:   {puzzle.background}"]
        lines += [f"  {a}:{a}  {colour}" for a, colour in puzzle.palette.items()] or [
            "  1:*  black"
        ]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        lines += [f": {name}", *("" if text == "0" else text for text in ln.clue_lines(clues))]
    return ln.text_of([*lines, ": end"])


CODEC = Codec(read, write)
