"""Reading one piece: its margins, the order of its rows, and what its marks mean."""

import re
from collections.abc import Sequence
from itertools import takewhile

from nonosolve.clues import clue_words
from nonosolve.errors import GridError
from nonosolve.formats.common.marks import EMPTY, grid_from_marks
from nonosolve.formats.entries.legend import Legend
from nonosolve.formats.entries.pieces import Piece
from nonosolve.formats.entries.rows import BLANK, Row
from nonosolve.grid import Grid, transposed
from nonosolve.puzzle import Puzzle

_DECORATION = "-*•✓✔"


def grid_of_piece(piece: Piece, puzzle: Puzzle, legend: Legend, is_all: bool) -> tuple[Grid, bool]:
    """The whole grid, of whatever size, and whether it was of 0 and 1.

    `is_all` says that the text holds nothing else.
    """
    rows = bare_rows(piece, puzzle)
    if _spaces_are_cells(rows, puzzle):
        rows = _with_spaces(rows, puzzle, is_all)
    grid, from_matrix = marks_of(_in_order(_single_width(rows, puzzle)), puzzle, legend)
    return transposed(grid) if rows[0].is_column else grid, from_matrix


def marks_of(rows: Sequence[Row], puzzle: Puzzle, legend: Legend) -> tuple[Grid, bool]:
    texts = legend.applied([row.cells for row in rows])
    return grid_from_marks(texts, legend.black, puzzle, [row.line for row in rows])


def bare_rows(piece: Piece, puzzle: Puzzle) -> list[Row]:
    """With nothing but their cells. A margin goes only if every row accounts for it."""
    rows = piece.rows
    width = puzzle.height if rows[0].is_column else puzzle.width
    for undress in (_without_decoration, _without_clues, _without_numbering, _without_counts):
        if all(len(row.cells) == width for row in rows) and not any(map(_has_numbers, rows)):
            break
        rows = undress(rows, puzzle)
    return rows


def _single_width(rows: list[Row], puzzle: Puzzle) -> list[Row]:
    """A terminal's cells look square when each is drawn twice, as in ██░░."""
    cells = [row.cells for row in rows]
    if all(len(own) == 2 * puzzle.width and own[::2] == own[1::2] for own in cells):
        return [row._replace(words=[row.cells[::2]]) for row in rows]
    return rows


def _has_numbers(row: Row) -> bool:
    return bool(re.search("[2-9]", row.cells))


def _without_decoration(rows: list[Row], _: Puzzle) -> list[Row]:
    """Bullets and ticks, in a mark that no cell has."""
    for edge, rest in ((0, slice(1, None)), (-1, slice(-1))):
        mark = rows[0].words[edge]
        if mark in _DECORATION and all(row.words[edge] == mark and row.words[1:] for row in rows):
            inner = [row._replace(words=row.words[rest]) for row in rows]
            is_set_apart = mark == "-" and all(len(max(r.words, key=len)) > 2 for r in inner)
            if is_set_apart or not any(mark in row.cells for row in inner):
                rows = inner
    return rows


def _without_clues(rows: list[Row], puzzle: Puzzle) -> list[Row]:
    """The puzzle's own, before every row or after every row."""
    if len(rows) != puzzle.height:
        return rows
    for step in (1, -1):
        inner = []
        for row, clue in zip(rows, puzzle.rows, strict=True):
            words, written = row.words[::step], clue_words(clue)[::step]
            if not clue and len(row.cells) == puzzle.width:  # an empty clue may be left out
                inner.append(row)
            elif words[: len(written)] == written or (not clue and words[0] == BLANK):
                inner.append(row._replace(words=words[len(written) :][::step]))
        if len(inner) == len(rows) and all(len(row.cells) >= puzzle.width for row in inner):
            return inner
    return rows


def _without_numbering(rows: list[Row], _: Puzzle) -> list[Row]:
    """Numbers or letters before the rows, which all differ, become the rows' own."""
    leaders = [row.words[0] for row in rows]
    if any(len(row.words) < 2 for row in rows) or len(set(leaders)) < len(rows):
        return rows
    if all(re.fullmatch("[0-9]{1,4}", leader) for leader in leaders):
        numbers = list(map(int, leaders))
    elif all(re.fullmatch("[A-Z]", leader) for leader in leaders) and "A" in leaders:
        numbers = [ord(leader) - ord("A") + 1 for leader in leaders]
    else:
        return rows
    if max(numbers) < 2 and all(row.cells.isdigit() for row in rows):
        return rows  # they may be cells
    return [
        row._replace(words=row.words[1:], number=number if row.number is None else row.number)
        for row, number in zip(rows, numbers, strict=True)
    ]


def _without_counts(rows: list[Row], _: Puzzle) -> list[Row]:
    """Other numbers beside most rows, if no cell is a number."""
    inner = []
    for row in rows:
        start = len(list(takewhile(str.isdigit, row.words)))
        end = len(row.words) - len(list(takewhile(str.isdigit, reversed(row.words))))
        inner.append(row._replace(words=row.words[start:end]))
    counted = sum(own.words != row.words for own, row in zip(inner, rows, strict=True))
    if 2 * counted > len(rows) and all(re.fullmatch(r"\D+", row.cells) for row in inner):
        return inner
    return rows


def _in_order(rows: list[Row]) -> list[Row]:
    numbers = [row.number for row in rows]
    first = 0 if 0 in numbers else 1
    places = range(first, first + len(rows))
    if set(numbers) == set(places):
        return sorted(rows, key=lambda row: row.number or 0)
    for row, place in zip(rows, places, strict=True):
        if row.number not in (None, place):
            raise GridError(
                f"this row is numbered {row.number}, where {place} is due", line=row.line
            )
    return rows


def _spaces_are_cells(rows: list[Row], puzzle: Puzzle) -> bool:
    """Whether the space is the background, as it is when nothing else could be."""
    used = set("".join(row.text for row in rows)) - set(" ?")
    if len(used) != 1 or used <= set(EMPTY + "0"):
        return False
    return len(rows) != puzzle.height or any(len(row.cells) != puzzle.width for row in rows)


def _with_spaces(rows: list[Row], puzzle: Puzzle, is_all: bool) -> list[Row]:
    """Restore the spaces that an editor trims, and the blank rows that the lines allow for."""
    first, last = rows[0].line, rows[-1].line
    if is_all:
        first, last = max(1, min(first, last - puzzle.height + 1)), max(last, puzzle.height)
    texts = {row.line: row.text.rstrip() for row in rows}
    width = max(puzzle.width, *map(len, texts.values()))
    if width > puzzle.width and all(text[::2] == text[1::2] for text in texts.values()):
        width = max(width, 2 * puzzle.width)
    return [
        rows[0]._replace(line=line, words=[texts.get(line, "").ljust(width)])
        for line in range(first, last + 1)
    ]


def is_blank(piece: Piece, puzzle: Puzzle) -> bool:
    marks = {mark for row in bare_rows(piece, puzzle) for mark in row.cells}
    return marks <= set(EMPTY) or marks == {"?"}
