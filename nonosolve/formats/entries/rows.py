"""The rows of a grid that a text holds, however they are dressed. Words are never read.

It errs towards seeing a row. One in unknown marks cannot be read, but it must not be overlooked.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import filterfalse, groupby, takewhile
from typing import NamedTuple

from nonosolve.formats.common.marks import CROSSES, EMPTY, FILLED
from nonosolve.puzzle import Puzzle

SYMBOLS = FILLED + EMPTY.strip() + CROSSES + "?"
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]"  # Thai, Japanese, Chinese and Korean
WORD = re.compile(rf"[^\W\d_]{{2}}|{_UNSPACED}")
_BLANK = "\0"  # a cell with nothing in it, between two bars or commas
_NAMED_CELL = "\ufffd"  # stands for a word such as "on", which cannot be read
_TICKS = "✓✔✅"
_NAME, _FEW = re.compile(r"[^\W\d]\w+"), 4
_MARGIN = 12  # tokens, on either side of a row

_BREAKS = r"""\]\[(){}"'`<>:=→←/\\"""
_TOKEN = re.compile(rf"<-+|-{{0,2}}>|\\n|[{_BREAKS}]|[^\s,;|&{_BREAKS}]+")
_IS_A_BREAK = re.compile(rf"-*[{_BREAKS}]").match
_SURE = re.compile(rf"[{re.escape(SYMBOLS)}]|^[01\s]*(?:0|11)[01\s]*$|^\d+ [01 ]*0[01 ]*$")
_FRACTION = r"(?:\.0*(?:[eE]\+00)?|[eE]\+00)"
_FLOAT = f"[01]{_FRACTION}"
_TRUTH = r"(?i:true|false)"
_Dress = str | Callable[[re.Match[str]], str]
_DRESSES: list[tuple[str, str, _Dress]] = [  # a sign of it, the dress, and what takes its place
    ("", "[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\xad\0]", ""),
    ("", "[│┃║]", "|"),
    ("20", r"\b(?:\d\d?\.\d\d?\.20\d\d|20\d\d-\d\d-\d\d)\b", "date"),
    ("", f"{_UNSPACED}+。?", r" \g<0> "),
    ("\\", r"\\(?:begin|end)\{\w+\}(?:\{[lcr|]+\})?|\\hline", ""),  # LaTeX
    ("\\", r"\\(black)?square\b", lambda match: "■" if match[1] else "□"),
    ("", rf"(?m)(?<=[\d)]) [{_TICKS}]$", ""),  # after a clue that was checked
    ("\\", r"\\(?:cdot|circ)\b|\\bullet\b", lambda match: "●" if "u" in match[0] else "·"),
    ("\\", r"(?<!\\)\\([#*_])", r"\1"),  # escaped for Markdown
    ("## ", r"(?m)^#{2,4} (?=\**[^\W\d_]{2})", ""),  # a heading in Markdown
    ("**", r"\*\*([^*\n_.][^*\n]{0,200})\*\*", lambda match: f" {match[1]} "),  # its bold
    ("", r"""(["'])(\S?| )\1(?=\s*[,\]])""", lambda match: match[2].strip() or "."),
    ("][", r"(?:\[.\] ?){2,}", lambda match: re.sub(r"\[(.)\] ?", r"|\1", match[0]) + "|"),
    (".", rf"(?<![\w.]){_FLOAT}(?:[ \t,;]+{_FLOAT})+(?![\w.])", lambda match: _bits(match[0])),
    ("", rf"\b{_TRUTH}(?:[\s,;|]+{_TRUTH})+\b", lambda match: _truths(match[0])),
    # A cell on each line, as json.dumps indents. The lines that follow keep their numbers.
    ("[\n", r"\[(?:\n[ \t]*[^\s\[\],]{1,3},?){2,}\s*\]", lambda match: _joined(match[0])),
]
_NUMBERED = re.compile(r"([^\d#■█]{0,20}\d{1,4})(?:\.(?= )| [-–](?= \S\S))")
_DRAWN = re.compile(rf"[^\d{_BLANK}{_TICKS}]")
_TABLE_OF_CLUES = re.compile(r"(?=.*,)(?:\|[\d ,]+){3,9}\|")
_QUOTE = re.compile(r"\s*(?:> ?)+")


class Row(NamedTuple):
    line: int
    words: list[str]  # its cells, singly or in groups
    cells: str
    margin: tuple[int, ...]  # the numbers of its label
    is_quoted: bool
    is_worded: bool  # words stand before it
    is_checked: bool  # numbers or a tick follow it
    is_sure: bool  # it is in known marks


def plain_text(text: str) -> str:
    """Full-width and autocorrected marks become plain ones. Lines keep their numbers."""
    text = unicodedata.normalize("NFKC", text)
    for sign, dress, plain in _DRESSES:
        if sign in text:
            text = re.sub(dress, plain, text)
    return text


def _bits(floats: str) -> str:
    return re.sub(_FRACTION, "", floats)


def _truths(words: str) -> str:
    return words.lower().replace("true", "#").replace("false", ".")


def _joined(lines: str) -> str:
    return " ".join(lines.split()) + "\n" * lines.count("\n")


def unquoted(line: str) -> str:
    return line[quote.end() :] if (quote := _QUOTE.match(line)) else line


class Cutter:
    """Finds rows of about the puzzle's width. Whether one fits its clue has no say."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._width, self._area = puzzle.width, puzzle.width * puzzle.height
        self._nearly_wide = max(min(3, puzzle.width), puzzle.width - 1)
        self._rulers = [[str(first + n) for n in range(puzzle.width)] for first in (0, 1)]
        inks = "".join(puzzle.palette)
        self.variety = max(1, len(inks)) + 2  # the inks, the background, and one more
        self._is_known = cache(partial(_is_in_marks, inks, puzzle.width))
        self._is_a_row = cache(partial(_is_repetitive, max(3, self._nearly_wide)))

    def rows_in(self, number: int, line: str) -> Iterator[Row]:
        text = unquoted(line)
        is_a_ruler = "2" in text and re.findall(rf"\d+|[{FILLED}]", text) in self._rulers
        if is_a_ruler or _TABLE_OF_CLUES.fullmatch(text):
            return
        tokens = self._tokens(text)
        spans = self._spans(tokens)
        is_wide = any(len("".join(tokens[start:end])) == self._width for start, end in spans)
        if not is_wide and self._names_its_cells(text):
            cells = _NAMED_CELL * self._width
            yield Row(number, [cells], cells, (), text != line, False, False, False)
            return
        for start, end in spans:
            before, after = tokens[max(0, start - _MARGIN) : start], tokens[end : end + _MARGIN]
            before, words, after = self._trimmed(before, tokens[start:end], after)
            label = " ".join(before)
            if not re.search(r"\d", label) and WORD.search(comment := " ".join(after)):
                label = comment if len(after) < 4 else label
            margin = tuple(map(int, re.findall(r"\d{1,9}", label))) if len(spans) == 1 else ()
            is_checked = any(word.isdigit() or word in _TICKS for word in after[:3])
            setting = text != line, any(map(WORD.search, before)), is_checked
            is_sure = bool(_SURE.search(" ".join(words)))
            for own in (rows := self._divided(words)):
                cells = "".join(own).replace(_BLANK, " ")
                yield Row(number, own, cells, () if len(rows) > 1 else margin, *setting, is_sure)

    def _names_its_cells(self, text: str) -> bool:
        """As `black white white` does, and `<td>#</td><td>.</td>`: a few words, again and again."""
        words = _NAME.findall(text)
        is_repetitive = len(set(words)) <= min(_FEW, len(words) - 2)
        return len(words) >= self._width and is_repetitive and not all(map(self._is_known, words))

    def _tokens(self, text: str) -> list[str]:
        compact = "".join(text.split())
        is_two_tone = len(compact) == self._width and len(set(compact) - {"?"}) <= 2
        if is_two_tone and not re.search(r"[\d,;|`]|^\w+!+$", compact):
            return [compact]  # whatever its two marks are
        if label := _NUMBERED.match(text):
            text = f"{label[1]}:{text[label.end() :]}"
        for divider in "|,\t":
            if divider in text and len(fields := text.strip(" ").split(divider)) > 2:
                cells = [field.strip() for field in fields]
                if all(len(cell) < 2 or cell.replace(" ", "").isdigit() for cell in cells):
                    is_closed = divider == "|" or len(cells) != self._width
                    start, end = (is_closed and not cells[at] for at in (0, -1))
                    inner = cells[start : len(cells) - end]
                    return [word for cell in inner for word in cell.split() or [_BLANK]]
        return _TOKEN.findall(text)

    def _spans(self, tokens: list[str]) -> list[tuple[int, int]]:
        """Where the rows lie among the tokens.

        A stretch of known marks is one if it is nearly wide enough, or if no word stands by it.
        Otherwise unknown marks show by their shape: `YNYYN`, or `Y N Y Y N`.
        """
        runs = _stretches(tokens, self._is_known)
        sizes = [sum(map(len, tokens[start:end])) for start, end in runs]
        spans = [run for run, size in zip(runs, sizes, strict=True) if size >= self._nearly_wide]
        is_labelled = tokens[2:3] == [":"] and tokens[1].isdigit()
        own = takewhile(lambda token: token not in ("<-", "←"), tokens[3 * is_labelled :])
        if not any(
            map(WORD.search, filterfalse(self._is_known, own))
        ):  # then any mark counts, however few they are
            drawn = [(a, b) for a, b in runs if _DRAWN.search("".join(tokens[a:b]))]
            if len(runs) == 1 and re.fullmatch(r"\W*1*0[01]*\W*", "".join(tokens)):
                drawn = runs
            spans = sorted({*spans, *drawn}) if spans else drawn[-1:]
        if self._width in sizes:
            return spans
        shaped = [(at, at + 1) for at, token in enumerate(tokens) if self._is_a_row(token)]
        if len(set("".join(tokens))) == 1 and not (tokens[0].isdigit() or _IS_A_BREAK(tokens[0])):
            shaped = [(0, len(tokens))]  # one mark, among spaces
        spaced = self._spaced(tokens)
        is_longer = spaced and spaced[0][1] - spaced[0][0] > max(sizes, default=0)
        return spaced if is_longer else spans or shaped

    def _spaced(self, tokens: list[str]) -> list[tuple[int, int]]:
        """Each stretch of a few short or recurring words that is as long as a row."""
        if len(tokens) - len(set(tokens)) < max(1, self._nearly_wide - self.variety):
            return []
        times = Counter(tokens)
        found = _stretches(tokens, lambda t: not _IS_A_BREAK(t) and (len(t) == 1 or times[t] > 1))
        return [
            (start, end)
            for start, end in found
            if end - start >= self._nearly_wide
            and len(set(tokens[start:end])) <= min(self.variety + 1, end - start - 1)
        ]

    def _trimmed(self, *parts: list[str]) -> tuple[list[str], list[str], list[str]]:
        """Numbers and ticks at the ends of a long row are its margins, unless cells are numbers."""
        before, words, after = parts
        inner = [at for at, word in enumerate(words) if not word.isdigit()]
        while len(inner) > 1 and words[inner[-1]] in _TICKS and words[inner[0]] not in _TICKS:
            inner.pop()
        core = words[inner[0] : inner[-1] + 1] if inner else []
        cells = "".join(core)
        is_long = len("".join(words)) > self._width or re.search("[2-9]", "".join(words))
        is_of_bits = len(cells) < self._width and "0" in words[1:]
        if not core or not is_long or is_of_bits or re.search(r"\d", cells):
            return before, words, after
        return before + words[: inner[0]], core, words[inner[-1] + 1 :] + after

    def _divided(self, words: list[str]) -> list[list[str]]:
        """A stretch may hold several rows: as one word each, or as all the cells of a grid."""
        cells, width = "".join(words), self._width
        if len(cells) != width and sum(1 < len(w) >= width - 1 for w in words) > 1:
            last = words[-1] if len(words[-1]) == width else words[-1].removesuffix(".")
            return [[word] for word in (*words[:-1], last) if word]
        if len(cells) == self._area and not re.search("[2-9]", cells):
            return [[cells[at : at + width]] for at in range(0, len(cells), width)]
        return [words]


def _is_in_marks(inks: str, width: int, word: str) -> bool:
    is_short = 1 < len(word) < 4 and len(word) != width
    if word.isdigit() or _IS_A_BREAK(word) or (is_short and word.isalpha() and word.islower()):
        return word.isdigit()
    marks = SYMBOLS + _BLANK + "01" + (inks + inks.upper() or "BWO")
    is_in_inks = bool(inks) and len(word) == width and not word.isalpha()
    could_slip = is_in_inks or (len(word) > 3 and not WORD.search(word))
    return sum(mark not in marks for mark in word) <= could_slip


def _is_repetitive(shortest: int, word: str) -> bool:
    variety = 2 if re.fullmatch(r"[^\W\d_][^\W\dA-Z_]+[.!?]*", word) else 3
    return len(word) >= shortest and len(set(word)) <= variety and not _IS_A_BREAK(word)


def _stretches(tokens: list[str], belongs: Callable[[str], bool]) -> list[tuple[int, int]]:
    found, start = [], 0
    for is_in, group in groupby(map(belongs, tokens)):
        end = start + len(list(group))
        if is_in:
            found.append((start, end))
        start = end
    return found
