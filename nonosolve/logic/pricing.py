"""What follows from prices on the cells, in whole numbers, whatever the prices are.

A row earns the price of each of its inked cells, and a column pays it. In a solution they cancel,
so the lines' best placements must add up to 0 or more. What they add up to is the slack, and no
solution has a value that would cost its row and its column more than that.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate, pairwise
from typing import TypeAlias

from nonosolve.clues import Blocks
from nonosolve.logic.interface import Board, Check
from nonosolve.logic.problem import Problem

Prices: TypeAlias = Mapping[tuple[int, int], int]  # by cell and ink
_IMPOSSIBLE = -(1 << 200)


def ruled_out(
    problem: Problem, board: Board, prices: Prices, check: Check
) -> list[tuple[int, int]]:
    """Each (cell, value) that no solution has. Every line needs a clue."""

    def gain(cells: range, sign: int, at: int, ink: int) -> int:
        return sign * prices.get((cells[at], ink), 0)

    slack, losses = 0, Counter[tuple[int, int]]()
    for line, clue in enumerate(problem.lines):
        check()
        cells = problem.cells_in(line)
        own = partial(gain, cells, 1 if line < problem.height else -1)
        best, by_value = _best_placements(clue or (), board.start_ranges(line), len(cells), own)
        slack += best
        losses.update({(cells[at], value): best - most for (at, value), most in by_value.items()})
    return [choice for choice, loss in losses.items() if loss > slack]


def _best_placements(
    clue: Blocks, ranges: list[tuple[int, int]], size: int, gain: Callable[[int, int], int]
) -> tuple[int, dict[tuple[int, int], int]]:
    """The most that a line can gain, and the most with each (place, value).

    It allows every start in a block's range, which can only raise these bounds.
    """
    gains = []
    for (length, ink), (earliest, latest) in zip(clue, ranges, strict=True):
        sums = [0, *accumulate(gain(at, ink) for at in range(earliest, latest + length))]
        gains.append(
            {earliest + at: sums[at + length] - sums[at] for at in range(latest - earliest + 1)}
        )
    mirrored = [
        {size - start - length: g for start, g in own.items()}
        for own, (length, _) in zip(gains, clue, strict=True)
    ]
    before = _best_before(clue, gains, size)
    after = [table[::-1] for table in _best_before(clue[::-1], mirrored[::-1], size)][::-1]
    most: dict[tuple[int, int], int] = {}
    for at in range(size):
        most[at, 0] = max(
            left[at] + right[at + 1] for left, right in zip(before, after, strict=True)
        )
    gaps = [False, *(one[1] == other[1] for one, other in pairwise(clue)), False]
    for block, (length, ink) in enumerate(clue):
        for start, own in gains[block].items():
            total = (
                before[block][start - gaps[block]]
                + own
                + after[block + 1][start + length + gaps[block + 1]]
            )
            for at in range(start, start + length):
                most[at, ink] = max(most.get((at, ink), total), total)
    return before[-1][size], most


def _best_before(clue: Blocks, gains: list[dict[int, int]], size: int) -> list[list[int]]:
    """For each number of leading blocks and each place, the most that they gain before it."""
    tables, previous = [[0] * (size + 1)], 0
    for (length, ink), own in zip(clue, gains, strict=True):
        ended = [_IMPOSSIBLE] * (size + 1)
        for start, gain in own.items():
            ended[start + length] = tables[-1][start - (ink == previous)] + gain
        tables.append(list(accumulate(ended, max)))
        previous = ink
    return tables
