"""Difficulty from the steps that a person would take, never from seconds."""

from bisect import bisect
from dataclasses import dataclass
from functools import total_ordering

from nonosolve.errors import OptionError, quoted
from nonosolve.grid import UNDECIDED
from nonosolve.logic import kernel, new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Deadline
from nonosolve.results import TECHNIQUES, Logic, Technique

GRADES = ("easy", "medium", "hard", "expert")
_LEAST_ROUNDS = (10, 18)  # of a medium puzzle, and of a hard one
_BEYOND_LINES = {Logic.PROBING: Technique.WHAT_IF, Logic.SEARCH: Technique.SEARCH}


@total_ordering
@dataclass(frozen=True)
class Difficulty:
    """Easier puzzles sort first."""

    tier: Logic
    sweeps: int  # of line logic, until the puzzle is solved or line logic stalls
    bottlenecks: int  # sweeps in which a single line offered progress
    grade: str | None = None  # one of GRADES, unless it needs search
    steps: int = 0
    rounds: int = 0  # the times that one must look over the grid for more than a finished line
    techniques: tuple[Technique, ...] = ()  # the easiest first

    def __lt__(self, other: "Difficulty") -> bool:
        return self._rank() < other._rank()

    def _rank(self) -> tuple[int, ...]:
        # Where line logic stalls, the cells that it leaves say more than its rounds.
        place = (*GRADES, None).index(self.grade), list(Logic).index(self.tier)
        return *place, self.rounds * (self.tier == Logic.LINE), self.steps


def grade(problem: Problem, logic: Logic, deadline: Deadline) -> Difficulty:
    board = new_board(problem)
    productive = board.sweeps(deadline.check)
    played = kernel().techniques.rounds(board, deadline.check)
    used = [TECHNIQUES[technique] for technique, _ in played]
    rounds = len(used) - used.count(Technique.FINISHED)
    steps = sum(taken for _, taken in played) + board.grid().count(UNDECIDED)
    names = {Logic.LINE: GRADES[bisect(_LEAST_ROUNDS, rounds)], Logic.PROBING: "expert"}
    if Technique.WHAT_IF in used:  # in colour, though line logic would do with notes on each cell
        names[Logic.LINE] = "expert"
    needs = {*used, _BEYOND_LINES.get(logic)}
    techniques = tuple(own for own in TECHNIQUES if own in needs)
    sweeps, bottlenecks = len(productive), productive.count(1)
    return Difficulty(logic, sweeps, bottlenecks, names.get(logic), steps, rounds, techniques)


def required_logic(require: str | None) -> Logic:
    if require not in (None, *Logic):
        raise OptionError(f"require must be line or probing, not {quoted(require)}")
    return Logic(require or Logic.SEARCH)
