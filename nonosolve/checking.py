"""Judging a grid by direct run encoding. This module imports no solver code."""

from contextlib import suppress

from nonosolve.clues import clue_text, encode
from nonosolve.errors import GridError
from nonosolve.grid import (
    EMPTY,
    SYMBOLS,
    UNDECIDED,
    Grid,
    GridLike,
    cells_of,
    inverted,
    lines_of,
    transposed,
)
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle, fitted, require_puzzle
from nonosolve.results import Cell, CheckResult, Line, Mismatch, Status


def check(puzzle: Puzzle, grid: GridLike) -> CheckResult:
    """Compare every finished line with its clue, and every decided cell with its given."""
    require_puzzle(puzzle)
    cells = cells_of(entry := fitted(puzzle, grid))
    complete = UNDECIDED not in cells
    decided = cells if complete else cells.replace(bytes([UNDECIDED]), bytes([EMPTY]))
    found = encode(decided, puzzle.width, bool(puzzle.palette))
    expected = puzzle.rows + puzzle.columns
    if complete and puzzle.givens is None and tuple(found) == expected:
        return CheckResult(Status.VALID, (), ())._about(puzzle, entry)
    wrong = [line for line, clue in enumerate(expected) if clue != found[line]]
    if not complete:
        lines = lines_of(cells, puzzle.width)
        wrong = [line for line in wrong if UNDECIDED not in lines[line]]
    mismatches = [Mismatch(*Line.numbered(n, puzzle.height), expected[n], found[n]) for n in wrong]
    broken = _broken_givens(puzzle, cells)
    if not complete:
        status = Status.INCOMPLETE
    else:
        status = Status.INVALID if mismatches or broken else Status.VALID
    return CheckResult(status, tuple(mismatches), broken)._about(puzzle, entry)


def faults(verdict: CheckResult) -> list[str]:
    return [
        f"{wrong.axis} {wrong.index + 1}: expected {clue_text(wrong.expected)},"
        f" found {clue_text(wrong.found)}"
        for wrong in verdict.mismatches
    ] + [
        f"row {row + 1}, column {column + 1}: given as {value}"
        for row, column, value in verdict.broken_givens
    ]


def wrong_lines(verdict: CheckResult) -> list[Line]:
    return [Line(wrong.axis, wrong.index) for wrong in verdict.mismatches]


def near_miss(puzzle: Puzzle, grid: Grid) -> Note | None:
    """How a grid that fails would pass, if it is only turned or inverted."""
    turned = transposed(grid)
    changes = [("transposed", "rows and columns swapped (transposed)", turned)]
    if not puzzle.palette:
        both = "black and white, and rows and columns, swapped (transposed)"
        changes.insert(0, ("inverted", "black and white swapped", inverted(grid)))
        changes.append(("inverted", both, inverted(turned)))
    for kind, change, changed in changes:
        with suppress(GridError):
            if check(puzzle, changed).ok:
                return Note(kind, f"the grid would be valid with {change}")
    return None


def fitted_entry(puzzle: Puzzle, grid: Grid) -> Grid:
    """As `fitted`, and the error says so, and has that kind, if the grid is only turned."""
    try:
        return fitted(puzzle, grid)
    except GridError as error:
        if turned := near_miss(puzzle, grid):
            raise GridError(f"{error}; {turned.words}", kind=turned.kind) from None
        raise


def _broken_givens(puzzle: Puzzle, cells: bytes) -> tuple[Cell, ...]:
    if puzzle.givens is None:
        return ()
    return tuple(
        Cell(cell // puzzle.width, cell % puzzle.width, SYMBOLS[given])
        for cell, given in enumerate(cells_of(puzzle.givens))
        if given != UNDECIDED and cells[cell] not in (given, UNDECIDED)
    )
