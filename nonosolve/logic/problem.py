"""A puzzle as solvers see it: lines of blocks, and values numbered densely from 0."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any, Self, cast

from nonosolve.clues import Blocks, Clue, blocks_of, clue_of, runs_of
from nonosolve.grid import BLACK, EMPTY, SYMBOLS, UNDECIDED, Grid, cells_of, grid_of, lines_of
from nonosolve.limits import MAX_SIDE
from nonosolve.puzzle import Puzzle, inks_of, require_puzzle
from nonosolve.results import Cell, Line


@dataclass(frozen=True)
class Problem:
    width: int
    height: int
    inks: bytes  # the grid's ink for each value, the background first
    lines: tuple[Blocks | None, ...]  # the rows, then the columns; None lets a line hold anything
    givens: bytes  # a value or UNDECIDED for each cell; empty when there are none

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        require_puzzle(puzzle)
        inks = inks_of(puzzle)
        clues = puzzle.rows + puzzle.columns
        givens = _values(cells_of(puzzle.givens), inks) if puzzle.givens else b""
        if not puzzle.palette:
            black = [tuple(map(_BLACK_BLOCKS.__getitem__, clue)) for clue in clues]
            return cls(puzzle.width, puzzle.height, inks, tuple(black), givens)
        distinct: Any = tuple(set[Any]().union(*clues))
        blocks = {
            block: (length, inks.index(ink))
            for block, (length, ink) in zip(distinct, blocks_of(distinct), strict=True)
        }
        lines = [tuple(map(blocks.__getitem__, clue)) for clue in clues]
        return cls(puzzle.width, puzzle.height, inks, tuple(lines), givens)

    @property
    def values(self) -> int:
        return len(self.inks)

    @property
    def size(self) -> int:
        return self.width * self.height

    def cells_in(self, line: int) -> range:
        if line < self.height:
            return range(line * self.width, (line + 1) * self.width)
        return range(line - self.height, self.size, self.width)

    def lines_through(self, cell: int) -> tuple[int, int]:
        return cell // self.width, self.height + cell % self.width

    def given(self, cell: int) -> int | None:
        return self.givens[cell] if self.givens and self.givens[cell] != UNDECIDED else None

    def with_lines(self, changes: Mapping[int, Blocks | None]) -> Self:
        lines = list(self.lines)
        for line, clue in changes.items():
            lines[line] = clue
        return replace(self, lines=tuple(lines))

    def with_givens(self, more: Mapping[int, int]) -> Self:
        givens = bytearray(self.givens or bytes([UNDECIDED]) * self.size)
        for cell, value in more.items():
            givens[cell] = value
        return replace(self, givens=bytes(givens))

    def runs_in(self, line: int, values: bytes | bytearray) -> Blocks:
        cells = self.cells_in(line)
        return runs_of(bytes(values[cells.start : cells.stop : cells.step]))

    def position(self, line: int) -> Line:
        return Line.numbered(line, self.height)

    def name(self, line: int) -> str:
        axis, index = self.position(line)
        return f"{axis} {index + 1}"

    def symbol(self, value: int) -> str:
        return SYMBOLS[self.inks[value]]

    def to_cell(self, cell: int, value: int) -> Cell:
        return Cell(cell // self.width, cell % self.width, self.symbol(value))

    def to_clue(self, blocks: Blocks) -> Clue:
        inked = tuple((length, self.inks[value]) for length, value in blocks)
        return clue_of(inked, colour=self.inks[1] != BLACK)

    def to_grid(self, values: bytes) -> Grid:
        return grid_of(values.translate(self.inks.ljust(256, bytes([UNDECIDED]))), self.width)

    def to_values(self, grid: Grid) -> bytes:
        return _values(cells_of(grid), self.inks)

    def translates_back_to(self, puzzle: Puzzle) -> bool:
        """Whether it has just the puzzle's clues and givens."""
        givens = self.to_grid(self.givens) if self.givens else None
        if givens != puzzle.givens or self.height != puzzle.height or None in self.lines:
            return False
        if self.inks == bytes([EMPTY, BLACK]):  # the same test without a call for each block
            own, lengths = cast(list[Blocks], self.lines), puzzle.rows + puzzle.columns
            same_blocks = list(chain(*own)) == list(zip(chain(*lengths), repeat(BLACK)))
            return same_blocks and list(map(len, own)) == list(map(len, lengths))
        blocks = {block for line in self.lines for block in line or ()}
        written = {block: self.to_clue((block,))[0] for block in blocks}
        clues = [tuple(map(written.__getitem__, line or ())) for line in self.lines]
        return tuple(clues) == puzzle.rows + puzzle.columns

    def allows(self, values: bytes) -> bool:
        """Whether every cell has one of the values, and each given cell its own."""
        if len(values) != self.size or values.translate(None, bytes(range(self.values))):
            return False
        pairs = zip(self.givens, values, strict=False)
        return all(given in (UNDECIDED, value) for given, value in pairs)

    def accepts(self, values: bytes, check: Callable[[], object] = lambda: None) -> bool:
        """The run-encoding check, for a problem that may have lines without a clue."""
        if not self.allows(values):
            return False
        if self.values == 2:
            lines = lines_of(values.replace(b"\0", b" "), self.width)
            found = tuple([tuple(map(_BLACK_BLOCKS.__getitem__, line.split())) for line in lines])
        else:
            found = tuple([(check(), runs_of(line))[1] for line in lines_of(values, self.width)])
        pairs = zip(self.lines, found, strict=True)
        return found == self.lines or all(clue in (None, own) for clue, own in pairs)


class _BlackBlocks(dict[Any, tuple[int, int]]):
    """The block of each length, and of each run of cells. A look-up is quicker than a call."""

    def __missing__(self, key: int | bytes) -> tuple[int, int]:
        block = len(key) if isinstance(key, bytes) else key, BLACK
        return self.setdefault(key, block) if block[0] <= MAX_SIDE else block


_BLACK_BLOCKS = _BlackBlocks()


def _values(cells: bytes, inks: bytes) -> bytes:
    return cells.translate(bytes.maketrans(inks, bytes(range(len(inks)))))
