"""Making a puzzle unique by revealing a few cells of its picture, none of them redundant."""

import random
from collections.abc import Collection, Iterator

from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.publish.repairing.requirement import open_cells, trouble
from nonosolve.results import Logic
from nonosolve.solving.ladder import Ladder

_CANDIDATES = 400


def reveals(
    problem: Problem, picture: bytes, protected: Collection[int], logic: Logic, options: Options
) -> Iterator[dict[int, int]]:
    """Proved sets of givens, each smaller than the one before. The last has none to spare."""
    options = options.exploring()

    def is_enough(givens: dict[int, int], aim: Logic) -> bool:
        return not trouble(Ladder(problem.with_givens(givens), options), picture, aim)

    givens = _until_lines_solve(problem, picture, protected, options)
    if not is_enough(givens, logic):
        return
    yield givens
    # More givens never hurt, so one pass leaves none redundant. The cheap passes go first.
    for aim in (tier for tier in Logic if not tier.harder_than(logic)):
        for cell in list(givens):
            fewer = {other: value for other, value in givens.items() if other != cell}
            if is_enough(fewer, aim):
                yield (givens := fewer)


def _until_lines_solve(
    problem: Problem, picture: bytes, protected: Collection[int], options: Options
) -> dict[int, int]:
    """Reveal the cell from which line logic learns the most, until none that may be is open."""
    check, chance = options.deadline.check, random.Random(options.seed)
    board = new_board(problem)
    board.propagate(check)

    def reveal(cell: int) -> int:
        mark = board.mark()
        board.narrow(cell, 1 << picture[cell])
        board.propagate(check)
        return mark

    def gain(cell: int) -> tuple[int, bool]:
        mark = reveal(cell)
        learned = board.mark() - mark
        board.undo(mark)
        return learned, picture[cell] != 0  # a filled cell is easier to see on paper

    givens = {}
    while cells := [cell for cell in open_cells(board) if cell not in protected]:
        best = max(chance.sample(cells, min(len(cells), _CANDIDATES)), key=gain)
        reveal(best)
        givens[best] = picture[best]
    return givens
