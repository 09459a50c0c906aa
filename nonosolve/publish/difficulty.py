"""Difficulty from the reasoning that a puzzle needs, never from seconds."""

from dataclasses import dataclass
from functools import total_ordering

from nonosolve.errors import OptionError, quoted
from nonosolve.grid import UNDECIDED
from nonosolve.logic import kernel, new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Deadline
from nonosolve.results import Logic

GRADES = ("easy", "medium", "hard", "expert")
_FULL_LINE_STRAIN = 2
_LEAN_SHARE, _BARE_SHARE = 4, 8  # fewer than one in so many of the open lines offer anything
_MEDIUM_STRAIN, _HARD_STRAIN = 1, 10


@total_ordering
@dataclass(frozen=True)
class Difficulty:
    """Easier puzzles sort first, and within a grade the shorter ones."""

    tier: Logic
    sweeps: int  # of line logic, until the puzzle is solved or line logic stalls
    bottlenecks: int  # sweeps in which a single line offered progress
    grade: str | None = None  # one of GRADES, unless it needs search
    steps: int = 0

    def __lt__(self, other: "Difficulty") -> bool:
        return self._rank() < other._rank()

    def _rank(self) -> tuple[int, ...]:
        grade = (*GRADES, None).index(self.grade)
        return list(Logic).index(self.tier), grade, self.steps, self.sweeps, self.bottlenecks


def grade(problem: Problem, logic: Logic, deadline: Deadline) -> Difficulty:
    board = new_board(problem)
    productive = board.sweeps(deadline.check)
    rounds = kernel().techniques.careful_rounds(board, deadline.check)
    steps = sum(offering for _, offering, _ in rounds) + board.grid().count(UNDECIDED)
    name = "expert" if logic is Logic.PROBING else None
    if logic is Logic.LINE:
        strain = sum(_strain(*each) for each in rounds)
        name = GRADES[(strain >= _MEDIUM_STRAIN) + (strain >= _HARD_STRAIN)]
    return Difficulty(logic, len(productive), productive.count(1), name, steps)


def _strain(is_plain: bool, offering: int, unfinished: int) -> int:
    scarcity = sum(offering * share < unfinished for share in (_LEAN_SHARE, _BARE_SHARE))
    return scarcity + (0 if is_plain else _FULL_LINE_STRAIN)


def required_logic(require: str | None) -> Logic:
    if require not in (None, *Logic):
        raise OptionError(f"require must be line or probing, not {quoted(require)}")
    return Logic(require or Logic.SEARCH)
