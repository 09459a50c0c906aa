"""What a text says that its marks mean. It is syntax, such as `1 = filled`, never a sentence."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nonosolve.checking import check
from nonosolve.errors import GridError, quoted
from nonosolve.formats.contract import Submission
from nonosolve.formats.entries.rows import SYMBOLS, WORD
from nonosolve.grid import Grid, inverted
from nonosolve.notes import Advice, Note
from nonosolve.puzzle import Puzzle

_FILLED, _EMPTY = (
    ("filled", "black", "shaded", "■", "█", "⬛"),
    ("empty", "white", "blank", "□", "⬜"),
)
_MARK = rf"""["'`]?(?P<mark>[01A-Zo{re.escape(SYMBOLS)}])["'`]?"""
_STATES = "|".join(_FILLED + _EMPTY)
_CLAUSES = (
    re.compile(rf"(?<![^\s(:]){_MARK} {{0,3}}= {{0,3}}(?P<state>[^\W\d_]+|[■█⬛□⬜])"),
    re.compile(rf"\b(?P<state>(?i:{_STATES})) ?= ?{_MARK}(?![^\s,;.:)])"),
)
SAY_BLACK = Advice("for a matrix, say which is filled with {}", "black")
UNREAD = "the text gives 0 and 1 a meaning"
_LONGEST_LINE = 300
_OTHER_DIGIT = {"0": "1", "1": "0"}


class Legend(NamedTuple):
    filled: dict[str, bool]  # by mark
    is_unread: bool  # it gives 0 or 1 a meaning in words that we do not know

    def applied(self, rows: list[str]) -> list[str]:
        """The rows in marks that need no legend."""
        used = set("".join(rows)) - {"?"}
        stated = {mark: self.filled[mark] for mark in used & self.filled.keys()}
        if len(used) == 2 and len(stated) == 1:
            stated[min(used - stated.keys())] = not any(stated.values())
        table = {ord(mark): "#" if is_filled else "." for mark, is_filled in stated.items()}
        return [row.translate(table) for row in rows]


def as_explained(entry: Submission, puzzle: Puzzle, words: Iterable[str]) -> Submission:
    """Words beside a matrix that mention 0 or 1 may say which is filled."""
    lines = (line for text in words for line in text.split("\n")) if entry.from_matrix else ()
    if not (said := [line for line in lines if re.search(r"\b[01]\b", line) and WORD.search(line)]):
        return entry
    legend = legend_in(said)
    if legend.is_unread:
        raise GridError(UNREAD, kind="black", advice=SAY_BLACK)
    if "1" not in legend.filled:
        refuse_if_inverted(entry.grid, puzzle)
        return entry
    grid = inverted(entry.grid) if legend.filled["1"] else entry.grid
    note = Note("legend", f"the text says that {int(legend.filled['1'])} is filled")
    return Submission(grid, notes=(*entry.notes, note))


def refuse_if_inverted(grid: Grid, puzzle: Puzzle) -> None:
    if grid.complete and not check(puzzle, grid) and check(puzzle, inverted(grid)):
        cause = "the grid fits only with filled and empty swapped, which its words may say"
        raise GridError(cause, kind="black", advice=SAY_BLACK)


def legend_in(lines: list[str]) -> Legend:
    filled: dict[str, bool] = {}
    is_unread = False
    for line in (line for line in lines if "=" in line and len(line) < _LONGEST_LINE):
        clauses = [*_CLAUSES[0].finditer(line)] or [*_CLAUSES[1].finditer(line)]
        # Alone after a word, it may speak of a cell, as in "column 1 = filled".
        if len(clauses) == 1 and line[: clauses[0].start()].rstrip()[-1:].isalnum():
            continue
        for mark, state in ((clause["mark"], clause["state"].lower()) for clause in clauses):
            if state not in _FILLED + _EMPTY:
                is_unread = is_unread or mark in _OTHER_DIGIT
                continue
            said = {mark: state in _FILLED}
            said |= {_OTHER_DIGIT[mark]: state in _EMPTY} if mark in _OTHER_DIGIT else {}
            if any(filled.setdefault(own, meaning) != meaning for own, meaning in said.items()):
                raise GridError(f"the text says two things of what {quoted(mark)} means")
    return Legend(filled, is_unread)
