"""The questions that need a search: solve, uniqueness, confirm, count and list."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Unpack, cast

from nonosolve.checking import check
from nonosolve.errors import OptionError, OutOfTime, quoted
from nonosolve.grid import Grid, GridLike
from nonosolve.options import Keywords, Options, searching
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.results import (
    ConfirmResult,
    CountResult,
    Logic,
    SolveResult,
    Status,
    UniquenessResult,
)
from nonosolve.solving.ladder import Ladder

if TYPE_CHECKING:
    from nonosolve.engines.open_model import CpsatModel


@searching
def solve(puzzle: "Puzzle | CpsatModel", **keywords: Unpack[Keywords]) -> SolveResult:
    """Find one solution."""
    ladder = _start_any(puzzle, keywords)
    try:
        found = first(ladder)
    except OutOfTime as stop:
        return SolveResult(Status.UNKNOWN, reason=str(stop))
    if found is None:
        return SolveResult(Status.UNSOLVABLE, None, ladder.reason(), ladder.proved_by)
    return SolveResult(Status.SOLVED, ladder.problem.to_grid(found))


@searching
def uniqueness(
    puzzle: "Puzzle | CpsatModel", *, cross_check: bool = False, **keywords: Unpack[Keywords]
) -> UniquenessResult:
    """Decide whether there is exactly one solution. A goal that fits the clues is a head start.

    With `cross_check`, CP-SAT proves `unique` and `unsolvable` again from the bare clues.
    """
    ladder = _start_any(puzzle, keywords)
    return decide(ladder, fitting_goal(ladder), cross_check)


@searching
def confirm(
    puzzle: Puzzle, grid: GridLike, *, cross_check: bool = False, **keywords: Unpack[Keywords]
) -> ConfirmResult:
    """Check a grid and, if it is valid, decide whether it is the only answer."""
    ladder = start(puzzle, keywords)
    verdict = check(puzzle, grid)
    if not verdict.ok:
        return ConfirmResult(verdict)
    try:
        other = first(ladder, known := ladder.problem.to_values(fitted(puzzle, grid)))
        if other is None and cross_check:
            ladder.cross_check([known])
    except OutOfTime:
        return ConfirmResult(verdict, Status.UNKNOWN)
    if other is None:
        return ConfirmResult(verdict, Status.UNIQUE, proved_by=ladder.proved_by)
    return ConfirmResult(verdict, Status.MULTIPLE, ladder.problem.to_grid(other))


@searching
def count(
    puzzle: "Puzzle | CpsatModel", limit: int | None = None, **keywords: Unpack[Keywords]
) -> CountResult:
    """Count the solutions. At `limit`, or when time runs out, the count is a proven lower bound."""
    from nonosolve.solving.counting import count_solutions

    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise OptionError(f"the limit must be a whole number from 1, not {quoted(limit)}")
    return count_solutions(_start_any(puzzle, keywords), limit)


@searching
def solutions(puzzle: "Puzzle | CpsatModel", **keywords: Unpack[Keywords]) -> Iterator[Grid]:
    """Each solution once, lazily. Raises OutOfTime if the search passes the time limit.

    Only the time spent searching counts, not the time between one request and the next.
    """
    return _on_request(_start_any(puzzle, keywords), time.monotonic())


def _on_request(ladder: Ladder, paused: float) -> Iterator[Grid]:
    deadline = ladder.options.deadline
    deadline.extend(time.monotonic() - paused)
    with closing(ladder.solutions()) as found:
        for values in found:
            paused = time.monotonic()
            yield ladder.problem.to_grid(values)
            deadline.extend(time.monotonic() - paused)


def solve_all(puzzle: Puzzle, **keywords: Unpack[Keywords]) -> Iterator[SolveResult]:
    """A result for each solution, then one more if there was none or the list is cut short."""
    ladder, values = start(puzzle, keywords), None
    try:
        with closing(ladder.solutions()) as found:
            for values in found:
                yield SolveResult(Status.SOLVED, ladder.problem.to_grid(values))
        if values is None:
            yield SolveResult(Status.UNSOLVABLE, None, ladder.reason(), ladder.proved_by)
    except OutOfTime as stop:
        yield SolveResult(Status.UNKNOWN, reason=f"{stop}; there may be more solutions")


def start(puzzle: Puzzle, keywords: Keywords) -> Ladder:
    options = Options.start(**keywords)
    return Ladder.of(puzzle, options)


def _start_any(puzzle: "Puzzle | CpsatModel", keywords: Keywords) -> Ladder:
    # Nobody holds a model unless its module has been imported, and importing it is slow.
    module = sys.modules.get("nonosolve.engines.open_model")
    if not (module and isinstance(puzzle, module.CpsatModel)):
        return start(cast(Puzzle, puzzle), keywords)
    from nonosolve.solving.variant import VariantLadder

    return VariantLadder(puzzle, Options.start(**keywords))


def first(ladder: Ladder, *known: bytes) -> bytes | None:
    """A solution outside `known`, or None if there is provably none."""
    with closing(ladder.solutions(known)) as found:
        return next(found, None)


def fitting_goal(ladder: Ladder) -> bytes | None:
    if (puzzle := ladder.puzzle) and puzzle.goal and check(puzzle, puzzle.goal).ok:
        return ladder.problem.to_values(puzzle.goal)
    return None


def decide(
    ladder: Ladder, solution: bytes | None = None, cross_check: bool = False
) -> UniquenessResult:
    """The verdict on a problem, of which one solution may be known."""
    found = [solution] if solution else []
    try:
        with closing(ladder.solutions(tuple(found))) as others:
            for values in islice(others, 2 - len(found)):
                found.append(values)
        if cross_check and len(found) < 2:
            ladder.cross_check(found)
    except OutOfTime as stop:
        grids = tuple(map(ladder.problem.to_grid, found))
        return UniquenessResult(Status.UNKNOWN, grids, reason=str(stop))
    grids = tuple(map(ladder.problem.to_grid, found))
    if not found:
        return UniquenessResult(Status.UNSOLVABLE, (), None, ladder.reason(), ladder.proved_by)
    if len(found) == 2:
        return UniquenessResult(Status.MULTIPLE, grids)
    logic = reason = None
    try:
        logic = next(filter(ladder.is_solved_by, Logic))
    except OutOfTime as stop:
        reason = f"{stop} before the logic that it needs was known"
    return UniquenessResult(Status.UNIQUE, grids, logic, reason, ladder.proved_by)
