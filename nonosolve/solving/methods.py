"""The methods that the schedule shares its budget among.

A method is a generator of short steps. After each it yields the work that it spent, or a solution;
it returns EXHAUSTED once it has proved that no solution is left, and PAUSED if it gives up. Methods
never look at the clock to decide anything, so a run with one worker repeats exactly.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from nonosolve.logic import kernel
from nonosolve.logic.interface import Outcome
from nonosolve.logic.problem import Problem

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board, Check, Search

Steps: TypeAlias = Generator[int | bytes, None, Outcome]

# Short enough that a race ends promptly, long enough that Python's share is negligible.
STEP = 200_000
# Past this freedom the clauses of an exact search would take about a gigabyte.
MAX_FREEDOM = 3_000_000
_MAX_RELAXED_FREEDOM = 50_000
_MAX_BELIEF_CELLS = 16_000_000
_VECTOR_LANES = 16
# The push is the bias that a confident cell gathers over one attempt, in bits.
_FIRST_PUSH = 10
_MAX_DAMPING = 0.15
_TRUST_RANGE = 0.55, 0.9  # the share of a guess that its finish starts by assuming
_STEERED_STEPS = 80  # at the start of the search for a second solution; a third of the later ones
_NOISY_BLOCKS = 0.18  # for each cell
_WORK_TO_ENCODE = 20  # for each unit of freedom
_WORK_TO_ENCODE_FOR_CPSAT = 3_000
_WORK_PER_CPSAT_EFFORT = 200_000_000


class _Pace(NamedTuple):
    """How belief propagation goes about its attempts."""

    first_sweeps: int
    growth: float  # of the sweeps, as a power of the attempt's number
    pushes: tuple[float, float]
    finish_share: int  # times the work of the attempt that it finishes
    assuming: int  # every so many finishes assume the guess; the others are only steered to it


# Most guesses are right or wrong cell by cell. In the puzzles that outlast the first pace,
# whole strokes lie a little off, and a search does better that is free to move them.
_EARLY, _LATE = _Pace(100, 0.8, (0.05, 3), 5, 1), _Pace(56, 0.6, (0.05, 3), 8, 5)
_EARLY_WORK, _EARLY_WORK_IN_NOISE = 150_000_000, 15_000_000


def is_noisy(problem: Problem) -> bool:
    return sum(len(clue or ()) for clue in problem.lines) > 2 * _NOISY_BLOCKS * problem.size


class Abandoned(Exception):
    """Another method has answered, so a long step need not finish."""


@dataclass
class Task:
    """What the methods of one puzzle share."""

    problem: Problem
    board: Board  # at a fixed point of line logic, and never changed
    freedom: int
    known: list[bytes]  # the solutions so far; it only grows
    check: Check
    check_and_yield: Check  # also raises Abandoned


def _keeping_up(task: Task, forbid: Callable[[bytes], None]) -> Callable[[], None]:
    """A function that forbids the solutions which have appeared since it was last called."""
    seen = 0

    def catch_up() -> None:
        nonlocal seen
        for grid in task.known[seen:]:
            task.check()
            forbid(grid)
            seen += 1

    return catch_up


def exact_search(task: Task) -> Steps:
    if task.freedom > MAX_FREEDOM:
        return Outcome.PAUSED
    search = kernel().techniques.Search(task.board, task.check)

    def move_past(grid: bytes) -> None:
        if grid is task.known[0]:
            search.aim_at(grid, task.check)
        search.forbid(grid)
        search.prefer(grid)

    catch_up, steps = _keeping_up(task, move_past), 0
    while True:
        catch_up()
        steps += bool(task.known)
        search.steer(len(task.known) == 1 and (steps < _STEERED_STEPS or steps // 10 % 3 == 0))
        outcome = search.run(STEP, task.check)
        if outcome == Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        yield search.solution() if outcome == Outcome.FOUND else STEP


def belief_propagation(task: Task, seed: int) -> Steps:
    """Attempts of growing length, each with its own pace, and each near miss given a finish."""
    problem = task.problem
    if None in problem.lines or problem.size * problem.values > _MAX_BELIEF_CELLS:
        return Outcome.PAUSED
    chance = random.Random(seed)
    techniques = kernel().techniques
    belief = techniques.Belief(task.board, seed, _VECTOR_LANES, task.check)
    sweep_work = belief.sweep_work()
    sweeps_per_step = max(8, STEP // sweep_work)
    early_work = _EARLY_WORK_IN_NOISE if is_noisy(problem) else _EARLY_WORK
    steered = None
    for pace, attempt, sweeps in _attempts(sweep_work, early_work):
        push = (
            _FIRST_PUSH if attempt == 1 else math.exp(chance.uniform(*map(math.log, pace.pushes)))
        )
        damping = chance.uniform(0, _MAX_DAMPING)
        belief.restart()
        for done in range(0, sweeps, sweeps_per_step):
            step = min(sweeps_per_step, sweeps - done)
            if solved := belief.run(step, push / sweeps, damping, task.check):
                yield belief.guess()
            yield step * sweep_work
            if solved:
                break
        if solved or task.freedom > MAX_FREEDOM:
            continue
        search: Search
        if attempt % pace.assuming == 0 or task.freedom > MAX_FREEDOM // 10:
            # A fresh search each time: clauses learned under one guess only slow down the next.
            search = finish = techniques.Finish(task.board, task.check)
            _keeping_up(task, finish.forbid)()
            finish.start(belief, chance.uniform(*_TRUST_RANGE))
            yield _WORK_TO_ENCODE * task.freedom + len(task.known) * problem.size
        else:
            if steered is None:
                steered = techniques.Search(task.board, task.check)
                catch_up = _keeping_up(task, steered.forbid)
                yield _WORK_TO_ENCODE * task.freedom
            catch_up()
            steered.aim_at(belief.guess(), task.check)
            steered.steer(True)
            search = steered
        if (
            yield from _finish(task, search, pace.finish_share * sweeps * sweep_work)
        ) is Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
    return Outcome.PAUSED


def _attempts(sweep_work: int, early_work: float) -> Iterator[tuple[_Pace, int, int]]:
    """Each attempt's pace, number and sweeps."""
    for pace, work in ((_EARLY, early_work), (_LATE, math.inf)):
        for attempt in count(1):
            sweeps = int(pace.first_sweeps * attempt**pace.growth)
            yield pace, attempt, sweeps
            work -= (1 + pace.finish_share) * sweeps * sweep_work
            if work < 0:
                break


def _finish(task: Task, search: Search, work: int) -> Steps:
    for _ in range(0, work, STEP):
        outcome = search.run(STEP, task.check)
        if outcome == Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        if outcome == Outcome.FOUND:
            yield search.solution()
            break
        yield STEP
    return Outcome.PAUSED


def local_hunt(task: Task, seed: int) -> Steps:
    """Look for a second solution in windows of the first."""
    hunt = kernel().techniques.Hunt(task.board, task.known[0], seed, task.check)
    while True:
        yield hunt.solution() if hunt.run(STEP, task.check) == Outcome.FOUND else STEP


def counting_argument(task: Task) -> Steps:
    """Rule out what the linear relaxation can, and search what is left."""
    problem = task.problem
    if None in problem.lines or task.freedom > _MAX_RELAXED_FREEDOM:
        return Outcome.PAUSED
    from nonosolve.engines.relaxation import Relaxation
    from nonosolve.logic.pricing import ruled_out

    prices = Relaxation(problem, task.board, task.check).prices()
    if not prices:
        return Outcome.PAUSED
    board = task.board.copy()
    mark, losers = board.mark(), ruled_out(problem, board, prices, task.check)
    if not all(board.narrow(cell, ~(1 << value)) for cell, value in losers) or not board.propagate(
        task.check
    ):
        return Outcome.EXHAUSTED
    if board.mark() == mark:
        return Outcome.PAUSED
    return (yield from exact_search(replace(task, board=board)))


def cpsat(task: Task, seed: int) -> Steps:
    """CP-SAT on the cells that logic left open. It cannot resume, so each try is longer."""
    from nonosolve.engines.cpsat import Model, TooLarge

    model = None
    effort = 0.5
    while True:
        try:
            if model is None:
                model = Model(task.problem, task.board, seed, task.check_and_yield)
                catch_up = _keeping_up(task, model.forbid)
                yield _WORK_TO_ENCODE_FOR_CPSAT * task.freedom
            catch_up()
            found = model.find(task.check_and_yield, effort)
        except TooLarge:
            return Outcome.PAUSED
        except Abandoned:
            yield STEP
            continue
        if found is Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        if found is Outcome.FOUND:
            yield model.solution
        else:
            yield int(effort * _WORK_PER_CPSAT_EFFORT)
            effort *= 3
