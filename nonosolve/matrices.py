"""Yes-or-no validation of the two bare forms: a 0/1 matrix, and a field bordered by its clues."""

from contextlib import suppress
from typing import Any

from nonosolve.checking import check
from nonosolve.errors import GridError, PuzzleError, quoted
from nonosolve.grid import Grid, lines_of, matrix_cells
from nonosolve.puzzle import Puzzle

_WHITE_TO_SPACE = bytes.maketrans(b"\1", b" ")
_SEQUENCES = {list, tuple}  # these, unlike iterators, can be read a second time


def validate_nonogram(matrix: Any, rows: Any, columns: Any) -> bool:
    """Whether a matrix in which 0 is black and 1 is white fits the clues."""
    cells, width = matrix_cells(matrix)
    lines = lines_of(cells.translate(_WHITE_TO_SPACE), width)
    found = [[*map(len, line.split())] for line in lines]
    # Clues that equal the runs need no vetting. Anything else takes the thorough route.
    if type(rows) in _SEQUENCES and type(columns) in _SEQUENCES and len(columns) == width:
        clues = [*rows, *columns]
        if _SEQUENCES.issuperset(map(type, clues)):
            expected = [*map(list, clues)]
            with suppress(ValueError):  # an array among the numbers
                if found == expected or [runs or [0] for runs in found] == expected:
                    return True
    return check(Puzzle(rows, columns), Grid.from_matrix(matrix)).ok


def correct_nonogram(size: int, field: Any) -> bool:
    """Whether the grid in a square field fits the clues in its top and left borders."""
    if not isinstance(size, int) or size < 1:
        raise PuzzleError(f"the size must be a whole number from 1, not {quoted(size)}")
    border = (size + 1) // 2
    side = border + size
    if hasattr(field, "tolist"):
        field = field.tolist()
    if not isinstance(field, list | tuple) or len(field) != side:
        raise GridError(f"a field of size {size} is a list of {side} rows")
    for number, row in enumerate(field, 1):
        if not isinstance(row, list | tuple) or len(row) != side:
            raise GridError(f"field row {number} is not a list of {side} cells")

    def clue(places: list[tuple[int, int]]) -> list[int]:
        return [_number(field, row, column) for row, column in places if field[row][column] != "-"]

    inner = range(border, side)
    rows = [clue([(row, i) for i in range(border)]) for row in inner]
    columns = [clue([(i, column) for i in range(border)]) for column in inner]
    grid = ["".join(_mark(field, row, column) for column in inner) for row in inner]
    return check(Puzzle(rows, columns), grid).ok


def _number(field: Any, row: int, column: int) -> int:
    cell = field[row][column]
    if isinstance(cell, str) and cell.isdecimal() and len(cell) < 10:
        return int(cell)
    if type(cell) is int:
        return cell
    raise PuzzleError(
        f"field row {row + 1}, column {column + 1}: {quoted(cell)} is not a clue number or '-'"
    )


def _mark(field: Any, row: int, column: int) -> str:
    cell = field[row][column]
    if cell not in ("#", ".", "?"):
        raise GridError(
            f"field row {row + 1}, column {column + 1}: {quoted(cell)} is not '#', '.' or '?'"
        )
    return str(cell)
