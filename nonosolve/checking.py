"""Judging a grid by direct run encoding. This module imports no solver code."""

from contextlib import suppress

from nonosolve.clues import encode
from nonosolve.errors import GridError
from nonosolve.grid import (
    EMPTY,
    SYMBOLS,
    UNDECIDED,
    Grid,
    GridLike,
    cells_of,
    grid_of,
    inverted,
    lines_of,
)
from nonosolve.puzzle import Puzzle, fitted, line_position, require_puzzle
from nonosolve.results import Cell, CheckResult, Mismatch, Status

_VALID = CheckResult(Status.VALID, (), ())


def check(puzzle: Puzzle, grid: GridLike) -> CheckResult:
    """Compare every finished line with its clue, and every decided cell with its given."""
    require_puzzle(puzzle)
    cells = cells_of(fitted(puzzle, grid))
    complete = UNDECIDED not in cells
    decided = cells if complete else cells.replace(bytes([UNDECIDED]), bytes([EMPTY]))
    found = encode(decided, puzzle.width, bool(puzzle.palette))
    expected = puzzle.rows + puzzle.columns
    if complete and puzzle.givens is None and tuple(found) == expected:
        return _VALID
    wrong = [line for line, clue in enumerate(expected) if clue != found[line]]
    if not complete:
        lines = lines_of(cells, puzzle.width)
        wrong = [line for line in wrong if UNDECIDED not in lines[line]]
    mismatches = [Mismatch(*line_position(puzzle, n), expected[n], found[n]) for n in wrong]
    broken = _broken_givens(puzzle, cells)
    if not complete:
        status = Status.INCOMPLETE
    else:
        status = Status.INVALID if mismatches or broken else Status.VALID
    return CheckResult(status, tuple(mismatches), broken)


def near_miss(puzzle: Puzzle, grid: Grid) -> str | None:
    """How a grid that fails would pass, if it is only turned or inverted."""
    turned = grid_of(b"".join(lines_of(cells_of(grid), grid.width)[grid.height :]), grid.height)
    changes = {"rows and columns": turned}
    if not puzzle.palette:
        changes = {
            "black and white": inverted(grid),
            **changes,
            "black and white, and rows and columns,": inverted(turned),
        }
    for swapped, changed in changes.items():
        with suppress(GridError):
            if check(puzzle, changed).ok:
                transposed = " (transposed)" * ("rows" in swapped)
                return f"the grid would be valid with {swapped} swapped{transposed}"
    return None


def _broken_givens(puzzle: Puzzle, cells: bytes) -> tuple[Cell, ...]:
    if puzzle.givens is None:
        return ()
    return tuple(
        Cell(cell // puzzle.width, cell % puzzle.width, SYMBOLS[given])
        for cell, given in enumerate(cells_of(puzzle.givens))
        if given != UNDECIDED and cells[cell] not in (given, UNDECIDED)
    )
