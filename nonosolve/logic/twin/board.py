"""What is known about every cell, with line logic run to a fixed point and a trail to undo it."""

import copy
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Self

from nonosolve.grid import UNDECIDED, lines_of
from nonosolve.logic.interface import Check
from nonosolve.logic.twin.lines import Clue, gap_before, set_bits, solve_line

# What one block of a line costs here, in the kernel's units, so that slices last about as long.
_WORK_PER_BLOCK = 300


def is_open(domain: int) -> bool:
    return domain & (domain - 1) != 0


class Board:
    def __init__(
        self, width: int, height: int, values: int, clues: Sequence[Clue | None], givens: bytes
    ) -> None:
        self.width, self.height, self.values, self.clues = width, height, values, clues
        self._sizes = [width] * height + [height] * width
        self._masks = [[(1 << size) - 1] * values for size in self._sizes]
        self._queue = deque(range(width + height))
        self._queued = set(self._queue)
        self._failed = -1
        self.domains = [(1 << values) - 1] * (width * height)
        self.trail: list[tuple[int, int]] = []
        self.work = 0
        if givens:
            self._apply_givens(givens, values)

    def _apply_givens(self, givens: bytes, values: int) -> None:
        self.domains = [self.domains[0] if v == UNDECIDED else 1 << v for v in givens]
        lines = lines_of(givens, self.width)
        for value in range(values):
            digits = bytes(ord("1" if cell in (value, UNDECIDED) else "0") for cell in range(256))
            for masks, line in zip(self._masks, lines, strict=True):
                masks[value] = int(line.translate(digits)[::-1], 2)

    def copy(self) -> Self:
        other = copy.copy(self)
        other._masks = [masks.copy() for masks in self._masks]
        other._queue, other._queued = self._queue.copy(), self._queued.copy()
        other.domains, other.trail = self.domains.copy(), self.trail.copy()
        return other

    def grid(self) -> bytes:
        return bytes([UNDECIDED if d & (d - 1) else d.bit_length() - 1 for d in self.domains])

    def domain(self, cell: int) -> int:
        return self.domains[cell]

    def narrow(self, cell: int, allowed: int) -> bool:
        if not self.domains[cell] & allowed:
            return False
        for value in set_bits(self.domains[cell] & ~allowed):
            self._remove(cell, value)
            self._enqueue(cell // self.width)
            self._enqueue(self.height + cell % self.width)
        return True

    def propagate(self, check: Check) -> bool:
        while self._queue:
            check()
            line = self._queue.popleft()
            self._queued.remove(line)
            if not self.revise(line):
                self._failed = line
                self._queue.clear()
                self._queued.clear()
                return False
        return True

    def revise(self, line: int) -> bool:
        clue = self.clues[line]
        if clue is None:
            return True
        self.work += _WORK_PER_BLOCK * (len(clue) + 1)
        may = self._masks[line]
        solved = solve_line(clue, self._sizes[line], may)
        if solved is None:
            return False
        cells = self.cells_in(line)
        first_crossing = self.height if line < self.height else 0
        for value, still in enumerate(solved[0]):
            for i in set_bits(may[value] ^ still):
                self._remove(cells[i], value)
                self._enqueue(first_crossing + i)
        return True

    def sweeps(self, check: Check) -> list[int]:
        board = self.copy()
        productive: list[int] = []
        changed = set(range(len(self.clues)))
        while True:
            mark, found = board.mark(), []
            for line in changed:
                check()
                if not board.revise(line):
                    return productive
                if removals := board.removals(mark):
                    found.append(removals)
                board.undo(mark)
            if not found:
                return productive
            productive.append(len(found))
            changed = set()
            for removals in found:
                check()
                for cell, value in removals:
                    if not board.narrow(cell, ~(1 << value)):
                        return productive
                    changed |= {cell // self.width, self.height + cell % self.width}

    def freedom(self, check: Check) -> int:
        total = 0
        for line, clue in enumerate(self.clues):
            check()
            blocks = zip(clue or (), self.start_ranges(line), strict=True)
            total += sum(high - low + length for (length, _), (low, high) in blocks if high > low)
        return total

    def removals(self, mark: int) -> list[tuple[int, int]]:
        return self.trail[mark:]

    def failed_line(self) -> int:
        return self._failed

    def mark(self) -> int:
        return len(self.trail)

    def undo(self, mark: int) -> None:
        while len(self.trail) > mark:
            self._toggle(*self.trail.pop())

    def start_ranges(self, line: int) -> list[tuple[int, int]]:
        placed = solve_line(self.clues[line] or (), self._sizes[line], self._masks[line])
        return [(next(set_bits(s)), s.bit_length() - 1) for s in placed[1]] if placed else []

    def regions(self, cells: Sequence[int], check: Check) -> list[tuple[bytes, list[int]]]:
        parent = {cell: cell for cell in cells if is_open(self.domains[cell])}

        def root(cell: int) -> int:
            while parent[cell] != cell:
                parent[cell] = parent[parent[cell]]
                cell = parent[cell]
            return cell

        described = []
        rows = {cell // self.width for cell in parent}
        for line in sorted(rows | {self.height + cell % self.width for cell in parent}):
            check()
            for blocks, span in self._pieces(line):
                if members := [cell for cell in span if cell in parent]:
                    for cell in members[1:]:
                        parent[root(cell)] = root(members[0])
                    key = (line, blocks, span, [self.domains[cell] for cell in span])
                    described.append((members[0], repr(key).encode()))
        regions: dict[int, tuple[list[bytes], list[int]]] = {}
        for cell in parent:
            regions.setdefault(root(cell), ([], []))[1].append(cell)
        for cell, description in described:
            regions[root(cell)][0].append(description)
        return [(b"".join(keys), members) for keys, members in regions.values()]

    def _pieces(self, line: int) -> Iterator[tuple[list[int], range]]:
        """Each run of blocks that can still move and bump into each other, and its cells."""
        clue = self.clues[line] or ()
        blocks: list[int] = []
        begin = end = 0
        for block, (earliest, latest) in enumerate(self.start_ranges(line)):
            if earliest == latest:
                continue
            if blocks and end + gap_before(clue, block) <= earliest:
                yield blocks, self.cells_in(line)[begin:end]
                blocks = []
            if not blocks:
                begin = earliest
            blocks.append(block)
            end = latest + clue[block][0]
        if blocks:
            yield blocks, self.cells_in(line)[begin:end]

    def cells_in(self, line: int) -> range:
        if line < self.height:
            return range(line * self.width, (line + 1) * self.width)
        return range(line - self.height, len(self.domains), self.width)

    def _toggle(self, cell: int, value: int) -> None:
        row, column = divmod(cell, self.width)
        self.domains[cell] ^= 1 << value
        self._masks[row][value] ^= 1 << column
        self._masks[self.height + column][value] ^= 1 << row

    def _remove(self, cell: int, value: int) -> None:
        self._toggle(cell, value)
        self.trail.append((cell, value))

    def _enqueue(self, line: int) -> None:
        if line not in self._queued:
            self._queued.add(line)
            self._queue.append(line)
