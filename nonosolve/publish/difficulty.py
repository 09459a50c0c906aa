"""Difficulty from the reasoning that a puzzle needs, never from seconds."""

from dataclasses import dataclass
from functools import total_ordering

from nonosolve.errors import OptionError, quoted
from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Deadline
from nonosolve.results import Logic


@total_ordering
@dataclass(frozen=True)
class Difficulty:
    """Easier puzzles sort first."""

    tier: Logic
    sweeps: int  # of line logic, until the puzzle is solved or line logic stalls
    bottlenecks: int  # sweeps in which a single line offered progress

    def __lt__(self, other: "Difficulty") -> bool:
        return self._rank() < other._rank()

    def _rank(self) -> tuple[int, int, int]:
        return list(Logic).index(self.tier), self.sweeps, self.bottlenecks


def grade(problem: Problem, logic: Logic, deadline: Deadline) -> Difficulty:
    productive = new_board(problem).sweeps(deadline.check)
    return Difficulty(logic, len(productive), productive.count(1))


def required_logic(require: str | None) -> Logic:
    if require not in (None, *Logic):
        raise OptionError(f"require must be line or probing, not {quoted(require)}")
    return Logic(require or Logic.SEARCH)
