"""Line logic as a careful person does it: plain overlaps while there are any, and only then more.

A round takes every line's step at once, so no order of the lines, and neither axis, is favoured.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from nonosolve.grid import UNDECIDED, lines_of
from nonosolve.logic.interface import Board, Check
from nonosolve.logic.problem import Problem

_Removals: TypeAlias = list[tuple[int, int]]


class Round(NamedTuple):
    plain: bool  # overlaps were enough
    offering: int  # lines that gave a step
    open: int  # lines that were unfinished


def careful_rounds(problem: Problem, board: Board, check: Check) -> Iterator[Round]:
    """Works on `board` until line logic has no more to give. The puzzle must be solvable."""
    offers: dict[int, tuple[_Removals, _Removals]] = {}
    stale = set(range(len(problem.lines)))
    while True:
        for line in stale:
            check()
            mark = board.mark()
            board.revise(line)
            if removals := board.removals(mark):
                offers[line] = _plain(problem, line, board.start_ranges(line), removals), removals
            else:
                offers.pop(line, None)
            board.undo(mark)
        plain = [steps for steps, _ in offers.values() if steps]
        if not (taken := plain or [steps for _, steps in offers.values()]):
            return
        unfinished = sum(UNDECIDED in line for line in lines_of(board.grid(), problem.width))
        yield Round(bool(plain), len(taken), unfinished)
        stale = set()
        for steps in taken:
            check()
            for cell, value in steps:
                board.narrow(cell, ~(1 << value) & (1 << problem.values) - 1)
                stale.update(problem.lines_through(cell))


def _plain(
    problem: Problem, line: int, starts: list[tuple[int, int]], removals: _Removals
) -> _Removals:
    """What follows from pushing the blocks to each end: overlaps, and cells that none can reach."""
    overlap, reach = 0, [-1] + [0] * (problem.values - 1)
    for (length, value), (first, last) in zip(problem.lines[line] or (), starts, strict=True):
        reach[value] |= (1 << last + length) - (1 << first)
        overlap |= max(0, (1 << first + length) - (1 << last))
    cells = problem.cells_in(line)
    return [(c, v) for c, v in removals if (overlap | ~reach[v]) >> cells.index(c) & 1]
