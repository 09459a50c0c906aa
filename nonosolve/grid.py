"""A rectangle of cells: a picture, a submission, a solution or a set of givens.

Inside, a cell is one byte: 0 is the background, 1 is black (`#`), and each palette letter has a
fixed ink from 2 upwards, so a grid means the same with or without its puzzle.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias, overload

from nonosolve.errors import GridError, OptionError, quoted
from nonosolve.limits import check_size

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEF"
SYMBOLS = ".#" + LETTERS
EMPTY, BLACK, UNDECIDED = 0, 1, 255
INK_OF = {symbol: ink for ink, symbol in enumerate(SYMBOLS)} | {"?": UNDECIDED}
SYMBOL_OF = {ink: symbol for symbol, ink in INK_OF.items()}

_ALPHABET = "".join(INK_OF).encode()
_TO_INKS = bytes.maketrans(_ALPHABET, bytes(INK_OF.values()))
_TO_SYMBOLS = bytes.maketrans(bytes(INK_OF.values()), _ALPHABET)
_SWAP_0_AND_1 = bytes.maketrans(b"\0\1", b"\1\0")


@dataclass(frozen=True, init=False, repr=False, slots=True)
class Grid:
    """Rows of `#` filled, `.` empty, `?` undecided and palette letters. It iterates as strings."""

    width: int
    height: int
    _cells: bytes

    def __init__(self, rows: Iterable[str]) -> None:
        if isinstance(rows, str | bytes | dict) or not isinstance(rows, Iterable):
            raise GridError("a grid is a list of strings, one for each row")
        rows = list(rows)
        for number, row in enumerate(rows, 1):
            if not isinstance(row, str):
                raise GridError(
                    f"grid row {number} is not a string; numbers go through Grid.from_matrix"
                )
        width = _common_width(rows)
        text = "".join(rows)
        if not text.isascii() or text.encode().translate(None, _ALPHABET):
            at = next(i for i, symbol in enumerate(text) if symbol not in INK_OF)
            raise GridError(
                f"{place(at, width)}: {quoted(text[at])} is not '#', '.', '?' or a palette letter"
            )
        self._fill(text.encode().translate(_TO_INKS), width)

    def _fill(self, cells: bytes, width: int) -> None:
        object.__setattr__(self, "width", width)
        object.__setattr__(self, "height", len(cells) // width)
        object.__setattr__(self, "_cells", cells)

    @classmethod
    def from_matrix(cls, matrix: Any, black: int = 0) -> Self:
        """Read lists, tuples or a NumPy array of 0 and 1; `black` says which one is filled."""
        if black not in (0, 1):
            raise OptionError(f"black must be 0 or 1, not {quoted(black)}")
        cells, width = matrix_cells(matrix)
        grid = cls.__new__(cls)
        grid._fill(cells if black else cells.translate(_SWAP_0_AND_1), width)
        return grid

    def to_matrix(self, black: int = 0) -> list[list[int]]:
        """The inverse of `from_matrix`, for a finished grid in black and white."""
        if black not in (0, 1):
            raise OptionError(f"black must be 0 or 1, not {quoted(black)}")
        if not set("".join(self.rows)) <= set("#."):
            raise GridError("a matrix of 0 and 1 cannot hold colours or undecided cells")
        return [[int((cell == "#") == black) for cell in row] for row in self.rows]

    @property
    def rows(self) -> tuple[str, ...]:
        text = self._cells.translate(_TO_SYMBOLS).decode()
        return tuple(text[at : at + self.width] for at in range(0, len(text), self.width))

    @property
    def complete(self) -> bool:
        """Whether no cell is undecided."""
        return UNDECIDED not in self._cells

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return self.height

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> tuple[str, ...]: ...
    def __getitem__(self, row: int | slice) -> str | tuple[str, ...]:
        if isinstance(row, tuple):
            raise TypeError("a Grid is indexed by row; a cell is grid[row][column]")
        if isinstance(row, slice):
            return self.rows[row]
        start = range(0, len(self._cells), self.width)[row]
        return self._cells[start : start + self.width].translate(_TO_SYMBOLS).decode()

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"Grid({list(self.rows)!r})"

    def _repr_html_(self) -> str | None:
        from nonosolve.render.notebook import grid_html

        return grid_html(self)


GridLike: TypeAlias = Grid | Sequence[str]


def as_grid(grid: GridLike) -> Grid:
    return grid if isinstance(grid, Grid) else Grid(grid)


def grid_of(cells: bytes, width: int) -> Grid:
    """Wrap inks that are known to be well formed."""
    grid = Grid.__new__(Grid)
    grid._fill(bytes(cells), width)
    return grid


def cells_of(grid: Grid) -> bytes:
    return grid._cells


def lines_of(cells: bytes, width: int) -> list[bytes]:
    """The rows, then the columns."""
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return rows + [cells[column::width] for column in range(width)]


def inverted(grid: Grid) -> Grid:
    return grid_of(grid._cells.translate(_SWAP_0_AND_1), grid.width)


def transposed(grid: Grid) -> Grid:
    return grid_of(b"".join(lines_of(grid._cells, grid.width)[grid.height :]), grid.height)


def with_cells(grid: Grid, cells: Iterable[tuple[int, int, str]]) -> Grid:
    """Each of the `cells` is a row, a column and the symbol that it gets."""
    inks = bytearray(grid._cells)
    for row, column, symbol in cells:
        inks[row * grid.width + column] = INK_OF[symbol]
    return grid_of(bytes(inks), grid.width)


def differences(first: Grid, second: Grid) -> list[tuple[int, int]]:
    """The (row, column) of each cell in which two grids of one size differ."""
    pairs = enumerate(zip(first._cells, second._cells, strict=True))
    return [divmod(cell, first.width) for cell, (a, b) in pairs if a != b]


def place(cell: int, width: int) -> str:
    return f"row {cell // width + 1}, column {cell % width + 1}"


def matrix_cells(matrix: Any) -> tuple[bytes, int]:
    """A vetted matrix of 0 and 1 as bytes, and its width."""
    if hasattr(matrix, "tolist"):
        matrix = matrix.tolist()
    if not isinstance(matrix, list | tuple):
        raise GridError("a matrix is a list of rows of 0 and 1")
    if not {list, tuple}.issuperset(map(type, matrix)):
        matrix = [row.tolist() if hasattr(row, "tolist") else row for row in matrix]
        for number, row in enumerate(matrix, 1):
            if not isinstance(row, list | tuple):
                raise GridError(f"matrix row {number} is not a list of 0 and 1")
    width = _common_width(matrix)
    try:
        cells = b"".join(map(bytearray, matrix))
        if not cells.translate(None, b"\0\1"):
            return cells, width
    except (TypeError, ValueError):
        pass
    values = [value for row in matrix for value in row]
    for at, value in enumerate(values):
        if getattr(value, "ndim", 0) or value not in (0, 1):
            raise GridError(f"{quoted(value)} is not 0 or 1", at=place(at, width))
    return bytes(map(bool, values)), width


def _common_width(rows: Sequence[Sequence[object]]) -> int:
    width = len(rows[0]) if rows else 0
    if len(set(map(len, rows))) > 1:
        number, row = next((n, row) for n, row in enumerate(rows, 1) if len(row) != width)
        raise GridError(f"grid row {number} has {len(row)} cells, but row 1 has {width}")
    if not width:
        raise GridError("there must be at least one row and one column")
    check_size(width, len(rows))
    return width
