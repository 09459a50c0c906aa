"""Of several reductions of a picture, the one that is most like it once it is repaired."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from nonosolve.errors import FormatError, OutOfTime
from nonosolve.grid import EMPTY, Grid, cells_of
from nonosolve.logic.problem import Problem
from nonosolve.options import Keywords, Options
from nonosolve.publish.making.likeness import pieces
from nonosolve.publish.making.reduction import Reducer
from nonosolve.publish.making.tracing import Cut
from nonosolve.publish.repairing import mend
from nonosolve.publish.repairing.requirement import open_cells
from nonosolve.publish.repairing.result import RepairResult
from nonosolve.puzzle import Puzzle
from nonosolve.results import Logic, Status
from nonosolve.solving.ladder import Ladder

# Costs, in resemblance. A stray cell is more jarring than the little that it changes.
_EDIT_COST = 1.6  # for changing as many cells as are filled
_DETAIL_COST = 0.2  # for losing every edge
_PIECE_COST = 0.012  # for each stroke that is broken, and each hole that is closed
_SHIFT_COST = 0.025  # it trims one edge of the picture
_GRADE_WORTH = 0.15  # the most that is given up for another grade
_MOST_PIECES = 8
_OPEN_CELLS_AN_EDIT = 15
_MOST_REPAIRS = 4


class _Draft(NamedTuple):
    cut: Cut
    puzzle: Puzzle
    merit: float  # its resemblance to the picture, less the costs above
    prospect: float  # its merit, less what its repair is likely to cost


def best_puzzles(
    reducer: Reducer,
    options: Options,
    logic: Logic,
    givens: bool,
    grades: Collection[str],
    keywords: Keywords,
) -> list[RepairResult]:
    """The best one, or if some `grades` are wanted the best of each grade; or else a failure."""
    judge, failure, repairs = _Judge(reducer), RepairResult(Status.FAILED), 0
    # For one grade every draft is tried. Where several will do, a poor prospect is not worth it.
    slack = _PIECE_COST if not grades else inf if len(grades) == 1 else _GRADE_WORTH
    best: dict[object, tuple[float, RepairResult]] = {}
    for draft in judge.drafts(options.within(options.deadline.remaining() / 2)):
        needs_repair = draft.prospect < draft.merit
        repairs += needs_repair
        if needs_repair and repairs > _MOST_REPAIRS:
            continue
        least = max((merit for merit, _ in best.values()), default=-inf)
        if draft.prospect < least - slack:
            continue
        if draft.merit <= least and not grades:
            continue
        timed = keywords | Keywords(time_limit=max(0, options.deadline.remaining()))
        outcome = mend(
            draft.puzzle, logic, None, givens, timed, connected=True, mirrors=reducer.mirrors
        )
        if not outcome.puzzle:
            failure = outcome
            continue
        changes = len(outcome.edits) + len(outcome.givens) / 4
        merit = judge.merit(outcome.puzzle, draft.cut) - _cost(changes, draft.puzzle)
        grade = outcome.difficulty.grade if grades and outcome.difficulty else None
        if grade not in best or merit > best[grade][0]:
            kept = reducer.likeness(outcome.puzzle) - _cost(len(outcome.edits), draft.puzzle)
            best[grade] = merit, replace(outcome, likeness=round(max(0.0, kept), 2))
    return [result for _, result in best.values()] or [failure]


class _Judge:
    def __init__(self, reducer: Reducer) -> None:
        self._reducer, self._plain = reducer, reducer.reduced()
        self._cuts = reducer.cuts()
        plain = _goal(self._plain)
        self._pieces = (pieces(plain), pieces(plain, False)) if self._cuts[1:] else None

    def merit(self, puzzle: Puzzle, cut: Cut) -> float:
        faults = 0
        if self._pieces:
            shapes, holes = self._pieces
            faults += abs(pieces(_goal(puzzle)) - shapes)
            faults += max(0, holes - pieces(_goal(puzzle), False))
        cost = _PIECE_COST * min(faults, _MOST_PIECES) + _SHIFT_COST * any(cut.shift)
        cost += _DETAIL_COST * (1 - self._reducer.likeness(puzzle))
        return self._reducer.resemblance(puzzle, cut) - cost

    def drafts(self, options: Options) -> list[_Draft]:
        """The most promising first."""
        drafts: dict[Grid, _Draft] = {}
        for cut in self._cuts:
            try:
                puzzle = self._reducer.reduced(cut) if drafts else self._plain
                stalled = len(open_cells(Ladder(Problem.of(puzzle), options).after_lines))
                options.deadline.check()
            except FormatError:  # nothing is left of it
                continue
            except OutOfTime:
                break
            if _goal(puzzle) not in drafts:
                merit = self.merit(puzzle, cut)
                prospect = merit - _cost(ceil(stalled / _OPEN_CELLS_AN_EDIT), puzzle)
                drafts[_goal(puzzle)] = _Draft(cut, puzzle, merit, prospect)
        unjudged = _Draft(self._cuts[0], self._plain, 1, 1)
        return sorted(drafts.values(), key=lambda draft: -draft.prospect) or [unjudged]


def _cost(changes: float, puzzle: Puzzle) -> float:
    cells = cells_of(_goal(puzzle))
    return _EDIT_COST * changes / (len(cells) - cells.count(EMPTY))


def _goal(puzzle: Puzzle) -> Grid:
    assert puzzle.goal
    return puzzle.goal
