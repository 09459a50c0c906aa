"""Exact counting beyond enumeration.

After logic the open cells fall into independent regions, whose counts multiply. A region is counted
by branching on its first cell, which splits it again; counts are cached, so a region met twice is
counted once. An explicit stack keeps a proven lower bound in reach at every moment.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from nonosolve.errors import OutOfTime
from nonosolve.results import CountResult, Status
from nonosolve.solving.ladder import Ladder, within_memory
from nonosolve.solving.variation import Variation

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board, Check

_CACHE_BYTES = 256 * 2**20
_STACK_BYTES = 256 * 2**20
_BYTES_A_CELL = 40  # an int, and its place in a list
_QUICK_STEPS = 3_000
_STEPS_BETWEEN_BOUNDS = 200


def count_solutions(ladder: Ladder, limit: int | None) -> CountResult:
    tally = _Tally(ladder, limit or math.inf)
    try:
        with within_memory():
            tally.run()
    except OutOfTime as stop:
        if tally.at_least < tally.limit:
            return CountResult(Status.AT_LEAST, tally.at_least, str(stop))
    if limit and tally.at_least >= limit:
        return CountResult(Status.AT_LEAST, limit)
    reason = None if tally.at_least else ladder.reason()
    return CountResult(Status.EXACT, tally.at_least, reason, ladder.proved_by)


class _Tally:
    def __init__(self, ladder: Ladder, limit: float) -> None:
        self._ladder, self.limit = ladder, limit
        self.at_least = 0

    def run(self) -> None:
        """On return `at_least` is the count, or has reached the limit."""
        ladder = self._ladder
        by_regions = ladder.options.engine == "auto"
        witnesses = []
        with closing(ladder.solutions()) as found:
            for solution in islice(found, 2 if by_regions else None):
                self.at_least += 1
                if self.at_least >= self.limit:
                    return
                if by_regions:
                    witnesses.append(solution)
        if len(witnesses) < 2 or ladder.after_probing is None:
            return
        if self._count(ladder.after_probing, witnesses[0], _QUICK_STEPS):
            return
        # Line logic alone is lost in a hard puzzle. Proving which cells never vary breaks it up.
        board = ladder.after_probing
        half = ladder.options.within(ladder.options.deadline.remaining() / 2)
        variation = Variation(Ladder(ladder.problem, half, puzzle=ladder.puzzle), witnesses)
        with suppress(OutOfTime):
            variation.settle()
        self.at_least = max(self.at_least, variation.witnesses)
        self._count(variation.board or board, witnesses[0], math.inf)

    def _count(self, board: Board, witness: bytes, steps: float) -> bool:
        counter = RegionCounter(board.copy(), witness, self._ladder.options.deadline.check)
        try:
            while steps > 0 and counter.lower_bound() < self.limit:
                if counter.advance(_STEPS_BETWEEN_BOUNDS):
                    return True
                steps -= _STEPS_BETWEEN_BOUNDS
        finally:
            self.at_least = max(self.at_least, counter.lower_bound())
        return self.at_least >= self.limit


@dataclass(slots=True)
class _Split:
    """The regions that one branch leaves, and the product of those already counted."""

    regions: list[tuple[bytes, list[int]]]  # the last is the one being counted
    witnessed: bool  # the known solution lies in this branch, so no region of it is empty
    held: int  # bytes, with those of the splits beneath it
    product: int = 1
    # The count of the last region so far, its values still to try, and the mark to return to.
    total: int = 0
    values: list[int] | None = None
    mark: int = 0


class RegionCounter:
    def __init__(self, board: Board, witness: bytes, check: Check) -> None:
        self._board, self._witness, self._check = board, witness, check
        self._cache: dict[bytes, int] = {}
        self._cache_bytes = 0
        self._stack = [self._split(range(len(witness)), True, 0)]

    def lower_bound(self) -> int:
        """The count itself, once `advance` has returned True."""
        below = 0
        for split in reversed(self._stack):
            if not split.regions:
                below = split.product
            elif split.witnessed:
                below = split.product * max(split.total + below, 1)
            else:
                below = split.product * (split.total + below) if len(split.regions) == 1 else 0
        return below

    def advance(self, steps: int) -> bool:
        board, stack = self._board, self._stack
        for _ in range(steps):
            split = stack[-1]
            if not split.regions:
                if len(stack) == 1:
                    return True
                stack.pop()
                stack[-1].total += split.product
                continue
            key, cells = split.regions[-1]
            cell = cells[0]
            if split.values is None:
                if key in self._cache:
                    self._close_region(split, self._cache[key])
                    continue
                domain, known = board.domain(cell), self._witness[cell]
                values = [value for value in range(domain.bit_length()) if domain >> value & 1]
                split.values = sorted(values, key=lambda value: value == known)
                split.mark = board.mark()
            board.undo(split.mark)
            if not split.values:
                self._remember(key, split.total)
                self._close_region(split, split.total)
                continue
            value = split.values.pop()
            if board.narrow(cell, 1 << value) and board.propagate(self._check):
                witnessed = split.witnessed and value == self._witness[cell]
                stack.append(self._split(cells, witnessed, split.held))
        return False

    def _split(self, cells: Sequence[int], witnessed: bool, held: int) -> _Split:
        if held > _STACK_BYTES:
            raise OutOfTime("counting on would pass the guard on memory")
        regions = self._board.regions(cells, self._check)
        regions.sort(key=lambda region: -len(region[1]))
        held += sum(len(key) + _BYTES_A_CELL * len(part) for key, part in regions)
        return _Split(regions, witnessed, held)

    @staticmethod
    def _close_region(split: _Split, count: int) -> None:
        split.product *= count
        split.total, split.values = 0, None
        if count:
            split.regions.pop()
        else:
            split.regions.clear()

    def _remember(self, key: bytes, count: int) -> None:
        self._cache_bytes += len(key) + 150
        if self._cache_bytes > _CACHE_BYTES:
            self._cache.clear()
            self._cache_bytes = 0
        self._cache[key] = count
