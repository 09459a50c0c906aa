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
_TWO_READINGS = "two readings each have a solution"
_HARD = "too many numbers are hard to read"


class Proofread(NamedTuple):
    lines: Sequence[Alternative]  # the accepted reading, or else the draft
    doubtful: Sequence[int] = ()
    reason: str | None = None  # why it was not accepted


def proofread(
    lines: list[Alternatives], unclear: set[int], covered: set[int], height: int, options: Options
) -> Proofread:
    """`lines` are the rows and then the columns. The `covered` ones may lack a number."""
    desk = _Desk(len(lines) - height, height, options)
    draft = [line[0] for line in lines]
    doubted = unclear | {at for at, one in enumerate(draft) if one.guessed}
    doubted |= {at for at, line in enumerate(lines) if len(line) > 1 and line[1].cost < _MARGIN}
    best: list[Alternative] | None = None
    # If the draft has a solution, only what is nearly as likely needs a look.
    draft_solves = desk.solves(draft)
    line_cost, whole_cost = (_MARGIN, _MARGIN) if draft_solves else (REACH, _MOST_COST)
    narrowed = desk.narrowed([[one for one in line if one.cost <= line_cost] for line in lines])
    for reading in desk.balanced(narrowed) if narrowed else ():
        if reading is None:
            return Proofread(draft, desk.to_blame(draft, doubted), _HARD)
        cost = sum(one.cost for one in reading)
        if cost > whole_cost:
            break
        if draft_solves if reading == draft else desk.solves(reading):
            if best:
                differing = {at for at, one in enumerate(best) if one != reading[at]}
                return Proofread(best, sorted(differing | unclear), _TWO_READINGS)
            best, whole_cost = reading, cost + _MARGIN
    if best and _is_safe(best, draft, covered, height):
        return Proofread(best)
    doubtful = desk.to_blame(draft, doubted)
    totals = [sum(sum(one.clue) for one in half) for half in (draft[:height], draft[height:])]
    if best or any(not draft[at].boxes for at in doubtful):
        reason = _HARD
    elif totals[0] != totals[1]:
        reason = f"as read, the rows add up to {totals[0]:,} and the columns to {totals[1]:,}"
    else:
        reason = "as read, the clues have no solution"
    return Proofread(draft, doubtful, reason)


def _is_safe(
    best: list[Alternative], draft: list[Alternative], covered: set[int], height: int
) -> bool:
    """Whether having the only solution that was found is proof enough."""
    if max(one.cost for one in best) > REACH - _MARGIN:  # a rival may not have been kept
        return False
    if sum(one.guessed for one in best) > max(1, _MOST_GUESSED * len(best)):
        return False
    # The totals show what one axis lacks, unless the other lacks it too or was made to agree.
    short = covered | {at for at, one in enumerate(best) if sum(one.clue) < sum(draft[at].clue)}
    is_invented = any(best[at].clue and not draft[at].clue for at in covered)
    return not (is_invented or (covered and min(short) < height <= max(short)))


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
        is_explained = suspects and not suspects & blank
        return sorted(unclear | (suspects if is_explained else blank))
