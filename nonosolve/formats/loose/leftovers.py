"""Accounting for the lines of a text that are no part of its clues."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from nonosolve.errors import FormatError
from nonosolve.formats.common.captions import read_captions
from nonosolve.formats.loose.pieces import Piece, Role
from nonosolve.notes import Note, Notes
from nonosolve.puzzle import Puzzle

_GIVEN = re.compile(r"(?i)\b(?:given|pre-?filled|initial|start\w*|known|fixed|current|partial)")
_PUZZLE_IN_JSON = re.compile(r'"(?:rows|columns)" ?: ?\[')
_ROW_OF_MARKS = re.compile(r"[^a-z]{2,}|[a-z]?(?>(?:\W+[a-z]?)+)")


def credits_of(pieces: list[Piece]) -> dict[str, Any]:
    captions = [piece.text for piece in pieces if piece.role is not Role.SIZE]
    return read_captions(text.lstrip("#*%/ ") for text in captions)


def account_for(pieces: list[Piece], puzzle: Puzzle, most_numbers: int) -> Notes:
    """A grid is left out with a note, unless it may be given cells. A list of numbers is an error.

    Up to `most_numbers` lines of them together may be a size, a date or a telephone number.
    """
    notes, drawn = [], set[int]()
    texts = {piece.line: piece.text for piece in pieces}
    for lines, marks in _grids(texts, puzzle):
        drawn.update(lines)
        if len(marks) < 2 or len(lines) < min(2, puzzle.height):
            continue  # a blank form, or one row as an example of the answer's style
        caption = texts.get(lines[0] - 1) or texts.get(lines[0] - 2, "")
        if len(lines) == puzzle.height and ("?" in marks or _GIVEN.search(caption)):
            cause = 'this grid seems to hold given cells, which only JSON\'s "givens" can'
            raise FormatError(cause, line=lines[0], kind="left_over")
        notes.append(Note("left_out", f"the grid at line {lines[0]} was left out"))
    for line in (line for line, text in texts.items() if _PUZZLE_IN_JSON.search(text)):
        raise FormatError(
            "this is another puzzle; give it a file of its own", line=line, kind="left_over"
        )
    for is_a_clue, run in groupby(pieces, lambda p: p.role is Role.CLUE and p.line not in drawn):
        if is_a_clue and len(clues := list(run)) > most_numbers:
            cause = "these numbers belong to no list of clues"
            raise FormatError(cause, line=clues[0].line, kind="left_over")
    return tuple(notes)


def _grids(texts: dict[int, str], puzzle: Puzzle) -> Iterator[tuple[list[int], set[str]]]:
    """The lines and the marks of each."""
    if not any(map(_ROW_OF_MARKS.fullmatch, texts.values())):
        return
    from nonosolve.formats.entries.blocks import blocks_in

    start = min(texts)
    lines = [texts.get(line, "A clue.") for line in range(start, max(texts) + 1)]
    for grid in blocks_in(lines, puzzle):
        if grid.rows[0].is_sure and ("0" in grid.marks or not "".join(grid.marks).isdigit()):
            yield [start + row.line - 1 for row in grid.rows], grid.marks
