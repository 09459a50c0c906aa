"""The rows of a grid that one line of text holds, however they are dressed.

It errs towards seeing a row. One in unknown marks cannot be read, but it must not be overlooked.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from string import ascii_uppercase
from typing import NamedTuple

from nonosolve.clues import parts_of
from nonosolve.formats.common.marks import CROSSES, EMPTY, FILLED
from nonosolve.puzzle import Puzzle

SYMBOLS = FILLED + EMPTY.strip() + CROSSES + "?"
BLANK = " "  # a cell with nothing in it, between two bars or commas

_UNDRESSING = [
    (re.compile(dress), plain)
    for dress, plain in (
        (r"[│┃║]", "|"),
        (r"\A#{2,6} (?=\**+(?!Row|Line|Col)[A-Z][a-z]{2})", ""),  # a heading in Markdown
        (r"(?i)\A\s*+[-*•] (?=\**+(?:row|line|r|col|column|c) ?\d)", ""),  # a label's bullet
        (r"\\(?:begin|end)\{\w++\}(?:\{[lcr|]++\})?", ""),  # LaTeX
        (r"\\blacksquare\b", "■"),
        (r"\\square\b", "□"),
        (r"\*\*([^*]*?[^\W_][^*]*+|[^*]*?[#■█][^*]*+)\*\*", r" \1 "),  # Markdown's bold
        (r"""(["'])(\S)\1(?=\s*+[,\])])""", r"\2"),  # cells in quotes
        (r"(?<![\w.])([01])\.0++(?:e\+00)?(?![\w.])", r"\1"),  # as NumPy saves them
        (r"(?:(?<=\S\S\s)|(?<=\s\s))#(?= (?![BbOoWwXx]++\b)[A-Za-z]{2})", "//"),  # a comment
        (r"(?<![\w.])([01]{2,}+)\.$", r"\1"),  # a full stop
        (r"\A([^✓✔✅]*?(?:\d|\S\S))[ |]++[✓✔✅][ |]*+$", r"\1"),  # a tick of approval
    )
]
_BOX = re.compile(r"\[(.)\]")
_QUOTE = re.compile(r"\s*+(?:> ?)++")
_BREAKS = re.compile(r"""<-++|-{0,2}>|\\\\|\\n|[][(){}"'`<:=→←/]""")
_LABEL = re.compile(r"(?i)\b(row|line|r|col|column|c) ?#?(\d{1,4})\b(?:\.(?= )| ?-(?= \S\S)| –)?")
_LEADING_NUMBERS = re.compile(r"""[\s"(]*+(\d{1,4}(?: \d++)*+)"?(?:[:)]|\.(?=\s)|(?=\s++["\[]))""")
_MARGIN = re.compile(r"\d++[a-z]?|[A-Z]")  # a row's clue, its number or its letter
_WORD = re.compile(r"[^\W\d_]{2}")
_CAPITALISED = re.compile(r"[A-Z][a-z]++\W*+")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]++\W*+")


class Row(NamedTuple):
    line: int
    words: list[str]  # its cells, singly or in groups, with any numbers in its margins
    text: str  # the whole line, for a grid in which spaces are cells
    number: int | None  # from a label such as "Row 3"
    is_column: bool  # by its label
    is_quoted: bool
    is_inline: bool  # it stands within a sentence
    is_sure: bool  # its marks are known ones, and are not just a short list of numbers

    @property
    def cells(self) -> str:
        return "".join(self.words)

    @property
    def is_numbers(self) -> bool:
        return self.cells.replace(BLANK, "").isdigit()


class _Run(NamedTuple):
    words: list[str]
    is_inline: bool


class Cutter:
    """Finds rows of about the puzzle's width. Whether one fits its clue has no say."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._width, self._area = puzzle.width, puzzle.width * puzzle.height
        self._nearly_wide = max(min(3, puzzle.width), puzzle.width - 1)
        inks = "".join(puzzle.palette)
        self._marks = SYMBOLS + BLANK + "01" + (inks + inks.upper() or "BbWwOo")
        self._variety = max(1, len(inks)) + 2  # the inks, the background, and one more

    def rows_in(self, line: int, text: str) -> list[Row]:
        quote = _QUOTE.match(text)
        text = text[quote.end() :] if quote else text
        plain = _undressed(text)
        leaders = _LEADING_NUMBERS.match(plain)
        plain = plain[leaders.end() :] if leaders else plain
        label = _LABEL.search(plain)
        runs, is_sure = self._runs(_LABEL.sub(":", plain, count=1))
        if runs and self._restates_a_clue(text, runs):
            return []
        if label and runs and not _names_this_line(label, runs[0]):
            label = None
        if leaders and not label and len(runs) == 1:
            runs[0].words[:0] = leaders[1].split()
        number = int(label[2]) if label and len(runs) == 1 else None
        is_column = bool(label and label[1][0] in "cC")
        return [
            Row(line, words, text, number, is_column, bool(quote), is_inline, is_sure)
            for words, is_inline in runs
        ]

    def _restates_a_clue(self, text: str, runs: list[_Run]) -> bool:
        """Whether it has a line's number and then its clue, once or more, but not its cells."""
        marks = (re.sub(r"\d", "", "".join(run.words)) for run in runs)
        place, *lengths = [int(number) for number in re.findall(r"\d{1,9}", text)] or [0]
        if not lengths or any(len(own) >= self._nearly_wide for own in marks):
            return False
        clues = (axis[place - 1 : place] for axis in (self._puzzle.rows, self._puzzle.columns))
        written = ([length for length, _ in parts_of(clue)] or [0] for clue in chain(*clues))
        is_a_clue = any(lengths in (own, own * 2) for own in written)
        return is_a_clue and not (len(lengths) == self._width and max(lengths) < 2)

    def _runs(self, text: str) -> tuple[list[_Run], bool]:
        phrases = [words for words in map(_words, _BREAKS.split(text)) if words]
        letters = "".join(word for words in phrases for word in words).strip()
        if len(letters) > 2 and ascii_uppercase.startswith(letters):  # the names of the columns
            return [], False
        runs = self._in_known_marks(phrases)
        has_a_long_run = any(map(self._is_long, runs))
        if not has_a_long_run and (unknown := list(self._in_unknown_marks(phrases))):
            runs, is_sure = unknown, False
        else:
            is_sure = has_a_long_run or any(not "".join(run.words).isdigit() for run in runs)
        return [row for run in runs for row in self._divided(run)], is_sure

    def _is_long(self, run: _Run) -> bool:
        return sum(map(len, run.words)) >= self._nearly_wide

    def _in_known_marks(self, phrases: list[list[str]]) -> list[_Run]:
        """A short run counts if it is alone on its line, or adds a filled cell to a long one."""
        is_alone = all(self._is_cells(word, True) for words in phrases for word in words)
        runs, after_words = [], False
        for words in phrases:
            for is_cells, group in groupby(words, lambda word: self._is_cells(word, is_alone)):
                run = list(group)
                if not is_cells:
                    after_words = after_words or any(map(_WORD.search, run))
                elif not self._is_a_clue(run):
                    runs.append(_Run(run, after_words))
        if not any(map(self._is_long, runs)):
            return runs if is_alone else []
        return [
            run
            for run in runs
            if self._is_long(run)
            or (re.search("[#■█⬛X]", "".join(run.words)) and not run.is_inline)
        ]

    def _is_cells(self, word: str, is_alone: bool) -> bool:
        if _MARGIN.fullmatch(word):
            return True
        if not word.strip(self._marks):
            is_a_short_word = word.isalpha() and 1 < len(word) < self._nearly_wide  # as "box" is
            return is_alone or not is_a_short_word
        if _PLAIN_WORD.fullmatch(word):
            return False
        strangers = sum(mark not in self._marks for mark in word)
        is_mostly_marks = 3 * strangers <= len(word)
        return is_mostly_marks or (strangers == 1 and not _WORD.search(word))  # a slip

    def _is_a_clue(self, run: list[str]) -> bool:
        """Whether it is numbers and letters, without a row of 0 and 1 or of blanks among them."""
        marks = [word for word in run if not word.strip(self._marks)]
        if len(marks) == len(run) or len("".join(marks)) >= self._width:
            return False
        return all(word == BLANK or _MARGIN.fullmatch(word) for word in run)

    def _in_unknown_marks(self, phrases: list[list[str]]) -> Iterator[_Run]:
        """Each stretch that is as long as a row, and as repetitive."""
        after_words = False
        for words in phrases:
            if cells := self._spaced_cells(words):
                yield _Run(cells, after_words or cells[0] != words[0])
            else:
                for word in words:
                    if self._is_repetitive(word, is_a_phrase=len(words) == 1):
                        yield _Run([word], after_words)
                    elif _WORD.search(word):
                        after_words = True

    def _spaced_cells(self, words: list[str]) -> list[str]:
        """The longest stretch of words that are short or that recur, if it could be a row."""
        times = Counter(words)
        is_all_cells = len(times) <= min(self._variety, len(words) - 1)
        groups = groupby(words, lambda word: is_all_cells or len(word) <= 2 or times[word] > 1)
        stretches = [list(group) for are_cells, group in groups if are_cells]
        longest = max(reversed(stretches), key=len, default=[])
        return longest if len(longest) >= max(2, self._nearly_wide) else []

    def _is_repetitive(self, word: str, is_a_phrase: bool) -> bool:
        if len(word) < self._nearly_wide or _CAPITALISED.fullmatch(word):
            return False
        return len(set(word)) <= (2 if word.islower() and not is_a_phrase else self._variety)

    def _divided(self, run: _Run) -> list[_Run]:
        """A run may hold several rows: as one word each, or as all the cells of a grid."""
        cells, width = "".join(run.words), self._width
        rows = [word for word in run.words if len(word) > 1 and abs(len(word) - width) <= 1]
        are_named_cells = len(set(run.words)) <= self._variety and all(
            word.isalpha() and word.strip(self._marks) for word in run.words
        )
        if len(cells) != width and len(rows) > 1 and not are_named_cells:
            return [run._replace(words=[word]) for word in run.words]
        if len(cells) == self._area and not re.search("[2-9]", cells):
            starts = range(0, len(cells), width)
            return [run._replace(words=[cells[at : at + width]]) for at in starts]
        return [run]


def _undressed(text: str) -> str:
    if len(_BOX.findall(text)) > 1 and "," not in text:  # [X][ ][X]
        text = _BOX.sub(lambda box: f" {box[1].strip() or '.'} ", text)
    for dress, plain in _UNDRESSING:
        text = dress.sub(plain, text)
    return text


def _words(phrase: str) -> list[str]:
    """In a table of single cells, nothing between two dividers is a cell too."""
    divider = "|" if "|" in phrase else ","
    fields = [field.strip() for field in phrase.strip().rstrip(",").split(divider)]
    if len(fields) > 2 and all(len(f) < 2 or f.replace(" ", "").isdigit() for f in fields):
        inner = fields[0 if fields[0] else 1 : None if fields[-1] else -1]
        return [word for field in inner for word in field.split() or [BLANK]]
    return [word for word in re.split(r"[\s,;|&]++", phrase) if word]


def _names_this_line(label: re.Match[str], run: _Run) -> bool:
    """A label comes before its row, or else is all of a comment, unlike "the same as row 2"."""
    before, after = label.string[: label.start()], label.string[label.end() :]
    is_a_comment = not _WORD.search(before) and not re.search(r"\w", after)
    return is_a_comment or max(run.words, key=len)[0] in after
