"""The methods that the schedule shares its budget among.

A method is a generator of short steps. After each it yields the work that it spent, or a solution;
it returns EXHAUSTED once it has proved that no solution is left, and PAUSED if it gives up. Methods
never look at the clock to decide anything, so a run with one worker repeats exactly.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Generator
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from nonosolve.logic import kernel
from nonosolve.logic.interface import Outcome
from nonosolve.logic.problem import Problem

if TYPE_CHECKING:
    from nonosolve.logic.interface import Belief, Board, Check

Steps: TypeAlias = Generator[int | bytes, None, Outcome]

# Short enough that a race ends promptly, long enough that Python's share is negligible.
STEP = 200_000
# Past this freedom the clauses of an exact search would take about a gigabyte.
MAX_FREEDOM = 3_000_000
_MAX_BELIEF_CELLS = 16_000_000
_VECTOR_LANES = 16
_FIRST_SWEEPS = 100
# The push is the bias that a confident cell gathers over one attempt, in bits.
_FIRST_PUSH = 10
_LOG_PUSH_RANGE = math.log(0.05), math.log(3)
_MAX_DAMPING = 0.15
_TRUST_RANGE = 0.55, 0.9  # the share of a guess that its finish starts by assuming
_FINISH_SHARE = 5  # times the work of the attempt that it finishes
_WORK_TO_ENCODE = 20  # for each unit of freedom
_WORK_TO_ENCODE_FOR_CPSAT = 3_000
_WORK_PER_CPSAT_EFFORT = 200_000_000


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
        search.forbid(grid)
        search.prefer(grid)

    catch_up = _keeping_up(task, move_past)
    while True:
        catch_up()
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
    belief = kernel().techniques.Belief(task.board, seed, _VECTOR_LANES, task.check)
    sweep_work = belief.sweep_work()
    sweeps_per_step = max(8, STEP // sweep_work)
    for attempt in count(1):
        sweeps = int(_FIRST_SWEEPS * attempt**0.8)
        # Dense random grids like to be pushed hard, and sparse pictures to be left to settle.
        push = _FIRST_PUSH if attempt == 1 else math.exp(chance.uniform(*_LOG_PUSH_RANGE))
        damping = chance.uniform(0, _MAX_DAMPING)
        belief.restart()
        for done in range(0, sweeps, sweeps_per_step):
            step = min(sweeps_per_step, sweeps - done)
            solved = belief.run(step, push / sweeps, damping, task.check)
            yield step * sweep_work
            if solved:
                yield belief.guess()
                break
        if not solved and task.freedom <= MAX_FREEDOM:
            trust = chance.uniform(*_TRUST_RANGE)
            work = _FINISH_SHARE * sweeps * sweep_work
            if (yield from _finish(task, belief, trust, work)) is Outcome.EXHAUSTED:
                return Outcome.EXHAUSTED
    return Outcome.PAUSED


def _finish(task: Task, belief: Belief, trust: float, work: int) -> Steps:
    """A fresh search each time: clauses learned near one guess only slow down the next."""
    finish = kernel().techniques.Finish(task.board, task.check)
    for grid in task.known.copy():
        task.check()
        finish.forbid(grid)
    finish.start(belief, trust)
    yield _WORK_TO_ENCODE * task.freedom + len(task.known) * task.problem.size
    for _ in range(0, work, STEP):
        outcome = finish.run(STEP, task.check)
        if outcome == Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        yield STEP
        if outcome == Outcome.FOUND:
            yield finish.solution()
            break
    return Outcome.PAUSED


def local_hunt(task: Task, seed: int) -> Steps:
    """Look for a second solution in windows of the first."""
    hunt = kernel().techniques.Hunt(task.board, task.known[0], seed, task.check)
    while True:
        yield hunt.solution() if hunt.run(STEP, task.check) == Outcome.FOUND else STEP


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
