"""The solver's check: the likeliest reading that has a solution, if no other rivals it."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from nonosolve.grid import BLACK
from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.scanning.alternatives import REACH, Alternative, Alternatives
from nonosolve.solving import first
from nonosolve.solving.ladder import Ladder

_MARGIN = 3.0  # a reading must be twenty times as likely as any other that has a solution
_MOST_COST = 24.0
_MOST_STEPS = 150_000  # of listing readings, each a line
_MOST_GUESSED = 0.1  # of the lines. Enough freedom would make anything solvable
_HARD = "too many numbers are hard to read"


class Proofread(NamedTuple):
    lines: Sequence[Alternative]  # the accepted reading, or else the draft
    doubtful: Sequence[int] = ()
    reason: str | None = None  # why it was not accepted


def proofread(
    lines: list[Alternatives], obscured: Sequence[int], height: int, options: Options
) -> Proofread:
    """`lines` are the rows and then the columns."""
    desk = _Desk(len(lines) - height, height, options)
    draft = [line[0] for line in lines]
    unclear = {*obscured, *(at for at, one in enumerate(draft) if one.guessed)}
    unclear |= {at for at, line in enumerate(lines) if len(line) > 1 and line[1].cost < _MARGIN}
    best: list[Alternative] | None = None
    # If the draft has a solution, only what is nearly as likely needs a look.
    reach = _MARGIN if desk.solves(draft) else REACH
    narrowed = desk.narrowed([[one for one in line if one.cost <= reach] for line in lines])
    bound = _MARGIN if reach == _MARGIN else _MOST_COST
    for reading in desk.balanced(narrowed) if narrowed else ():
        if reading is None:
            return Proofread(draft, desk.to_blame(draft, unclear), _HARD)
        cost = sum(one.cost for one in reading)
        if cost > bound:
            break
        if (reading == draft and reach == _MARGIN) or desk.solves(reading):
            if best:
                differing = {at for at, one in enumerate(best) if one != reading[at]}
                return Proofread(
                    best, sorted({*differing, *obscured}), "two readings each have a solution"
                )
            best, bound = reading, cost + _MARGIN
    # Past this cost, a rival may have been too unlikely to be kept.
    if best and max(one.cost for one in best) <= REACH - _MARGIN:
        guessed = sum(one.guessed for one in best)
        is_hidden = any(not best[at].boxes for at in obscured)
        if guessed <= max(1, _MOST_GUESSED * len(lines)) and not is_hidden:
            return Proofread(best)
    doubtful = desk.to_blame(draft, unclear)
    totals = [sum(sum(one.clue) for one in half) for half in (draft[:height], draft[height:])]
    if best or any(not draft[at].boxes for at in doubtful):
        reason = _HARD
    elif totals[0] != totals[1]:
        reason = f"as read, the rows add up to {totals[0]:,} and the columns to {totals[1]:,}"
    else:
        reason = "as read, the clues have no solution"
    return Proofread(draft, doubtful, reason)


class _Desk:
    def __init__(self, width: int, height: int, options: Options) -> None:
        self._width, self._height, self._options = width, height, options
        self._check = options.deadline.check

    def _problem(self, reading: Sequence[Alternative | None], givens: bytes = b"") -> Problem:
        lines = [one and tuple((length, BLACK) for length in one.clue) for one in reading]
        return Problem(self._width, self._height, bytes([0, BLACK]), tuple(lines), givens)

    def solves(self, reading: Sequence[Alternative]) -> bool:
        return first(Ladder(self._problem(reading), self._options)) is not None

    def _surplus(self, at: int, one: Alternative) -> int:
        """What a line adds to the rows' total, over the columns'."""
        return sum(one.clue) if at < self._height else -sum(one.clue)

    def narrowed(self, lines: list[Alternatives]) -> list[Alternatives] | None:
        """Free the doubtful lines, solve the rest, and keep the clues that fit what that shows."""
        while True:
            problem = self._problem([line[0] if len(line) == 1 else None for line in lines])
            board = new_board(problem)
            if not board.propagate(self._check):
                return None
            known = board.grid()
            fitting = [
                [
                    one
                    for one in line
                    if self._fits(one, bytes(known[c] for c in problem.cells_in(at)))
                ]
                if len(line) > 1
                else line
                for at, line in enumerate(lines)
            ]
            if fitting == lines or not all(fitting):
                return fitting if all(fitting) else None
            lines = fitting

    def _fits(self, one: Alternative, cells: bytes) -> bool:
        self._check()
        lines = tuple((length, BLACK) for length in one.clue), *[None] * len(cells)
        return new_board(Problem(len(cells), 1, bytes([0, BLACK]), lines, cells)).revise(0)

    def balanced(self, lines: list[Alternatives]) -> Iterator[list[Alternative] | None]:
        """The readings whose rows and columns have the same total, from the likeliest.

        None ends them if there are too many.
        """
        # The least cost at which the lines from each one on add up to each surplus.
        rest: list[dict[int, float]] = [{0: 0.0}]
        for at in reversed(range(len(lines))):
            self._check()
            cheapest: dict[int, float] = {}
            for one in lines[at]:
                own = self._surplus(at, one)
                for surplus, cost in rest[0].items():
                    if cost + one.cost < cheapest.get(surplus + own, _MOST_COST + _MARGIN):
                        cheapest[surplus + own] = cost + one.cost
            rest.insert(0, cheapest)
        waiting: list[tuple[float, int, float, int, list[Alternative]]] = [(0, 0, 0, 0, [])]
        for step in count():
            if not waiting:
                return
            if step + len(waiting) > _MOST_STEPS:
                yield None
                return
            self._check()
            _, _, cost, owed, reading = heapq.heappop(waiting)
            if (at := len(reading)) == len(lines):
                yield reading
                continue
            for one in lines[at]:
                if (left := owed - self._surplus(at, one)) in rest[at + 1]:
                    least = round(cost + one.cost + rest[at + 1][left], 6)
                    heapq.heappush(waiting, (least, -at, cost + one.cost, left, [*reading, one]))

    def to_blame(self, draft: list[Alternative], unclear: set[int]) -> list[int]:
        """The unclear lines, and any others that must be wrong if those are not enough."""

        def holds_without(freed: set[int]) -> bool:
            rest = [None if at in freed else one for at, one in enumerate(draft)]
            return new_board(self._problem(rest)).propagate(self._check)

        blank = {at for at, one in enumerate(draft) if not one.boxes}
        suspects = set()
        if not holds_without(unclear):
            suspects = {at for at in range(len(draft)) if holds_without(unclear | {at})}
        # Blank paper is an empty line only if something else accounts for the fault.
        return sorted(unclear | (suspects if suspects and not suspects & blank else blank))
