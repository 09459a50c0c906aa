"""The methods that the schedule shares its budget among.

A method is a generator of short steps. After each it yields the work that it spent, or a solution;
it returns EXHAUSTED once it has proved that no solution is left, and PAUSED if it gives up. Methods
never look at the clock to decide anything, so a run with one worker repeats exactly.
"""

from __future__ import annotations

import math
import random
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from nonosolve.logic import kernel
from nonosolve.logic.interface import Course, Outcome
from nonosolve.logic.problem import Problem

if TYPE_CHECKING:
    from nonosolve.logic.interface import Belief, Board, Check, Search
    from nonosolve.logic.tuning import Temper, Tuning

Steps: TypeAlias = Generator[int | bytes, None, Outcome]


class Abandoned(Exception):
    """Another method has answered, so a long step need not finish."""


@dataclass
class Task:
    """What the methods of one puzzle share."""

    problem: Problem
    board: Board  # at a fixed point of line logic, and never changed
    freedom: int
    tuning: Tuning
    known: list[bytes]  # the solutions so far; it only grows
    check: Check
    check_and_yield: Check  # also raises Abandoned
    # For each search of this board that shares its lessons, those that it has yet to adopt.
    inboxes: list[deque[object]] = field(default_factory=list)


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


def exact_search(task: Task, number: int = 0) -> Steps:
    """Those after the first are helpers, and every other helper takes the contrary course."""
    tuning = task.tuning
    if task.freedom > tuning.most_freedom:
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
        is_a_steered_spell = steps // tuning.steps_a_spell % tuning.spells_a_cycle == 0
        is_steered = (steps < tuning.steered_steps or is_a_steered_spell) and len(task.known) == 1
        course = Course.AIM if is_steered and not number else Course.SAVED
        search.steer(Course.CONTRARY if number % 2 else course)
        if task.inboxes:
            # Every search forbids just the known solutions, and this one has caught up with them.
            _exchange(search, task.inboxes, task.inboxes[number])
        outcome = search.run(tuning.step, task.check)
        if outcome == Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        yield search.solution() if outcome == Outcome.FOUND else tuning.step


def _exchange(search: Search, inboxes: list[deque[object]], own: deque[object]) -> None:
    lessons = search.take_lessons()
    for inbox in inboxes:
        if inbox is not own:
            inbox.append(lessons)
    while own:
        search.adopt(own.popleft())


def projections(task: Task, temper: Temper, seed: int) -> Steps:
    problem, tuning = task.problem, task.tuning
    if None in problem.lines or problem.size * problem.values > tuning.most_projected_values:
        return Outcome.PAUSED
    # Said first, so that a small core of a vast grid may be solved before it is spent.
    if (work := tuning.work_to_lay_out * problem.size * problem.values) > tuning.race_after:
        yield work
    techniques = kernel().techniques
    own = techniques.Projections(task.board, temper, seed, tuning.most_vector_lanes, task.check)
    while True:
        yield own.solution() if own.run(tuning.step, task.check) == Outcome.FOUND else tuning.step


def belief_propagation(task: Task, seed: int) -> Steps:
    """Attempts of growing length, each with its own pace, and each near miss given a finish."""
    problem, tuning = task.problem, task.tuning
    if None in problem.lines or problem.size * problem.values > tuning.most_belief_values:
        return Outcome.PAUSED
    chance = random.Random(seed)
    belief = kernel().techniques.Belief(task.board, seed, tuning.most_vector_lanes, task.check)
    sweep_work = belief.sweep_work()
    sweeps_a_step = max(tuning.least_sweeps_a_step, tuning.step // sweep_work)
    push = tuning.first_push
    for attempt in count(1):
        sweeps = int(tuning.first_sweeps * attempt**tuning.sweep_growth)
        damping = chance.uniform(0, tuning.most_damping)
        belief.restart()
        for done in range(0, sweeps, sweeps_a_step):
            step = min(sweeps_a_step, sweeps - done)
            if solved := belief.run(step, push / sweeps, damping, task.check):
                yield belief.guess()
            yield step * sweep_work
            if solved:
                break
        if not solved and task.freedom <= tuning.most_freedom:
            work = tuning.finish_share * sweeps * sweep_work
            outcome = yield from _finish(task, belief, chance.uniform(*tuning.trusts), work)
            if outcome is Outcome.EXHAUSTED:
                return Outcome.EXHAUSTED
        push = math.exp(chance.uniform(*map(math.log, tuning.pushes)))
    return Outcome.PAUSED


def _finish(task: Task, belief: Belief, trust: float, work: int) -> Steps:
    """A fresh search each time: clauses learned under one guess only slow down the next."""
    step = task.tuning.step
    finish = kernel().techniques.Finish(task.board, task.check)
    _keeping_up(task, finish.forbid)()
    finish.start(belief, trust)
    yield task.tuning.work_to_encode * task.freedom + len(task.known) * task.problem.size
    for _ in range(0, work, step):
        outcome = finish.run(step, task.check)
        if outcome == Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        if outcome == Outcome.FOUND:
            yield finish.solution()
            break
        yield step
    return Outcome.PAUSED


def local_hunt(task: Task, seed: int) -> Steps:
    """Look for a second solution in windows of the first."""
    step = task.tuning.step
    hunt = kernel().techniques.Hunt(task.board, task.known[0], seed, task.check)
    while True:
        yield hunt.solution() if hunt.run(step, task.check) == Outcome.FOUND else step


def counting_argument(task: Task) -> Steps:
    """Rule out what the linear relaxation can, and search what is left."""
    problem = task.problem
    if None in problem.lines or task.freedom > task.tuning.most_relaxed_freedom:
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
    return (yield from exact_search(replace(task, board=board, inboxes=[])))


def cpsat(task: Task, seed: int) -> Steps:
    """CP-SAT on the cells that logic left open. It cannot resume, so each try is longer."""
    from nonosolve.engines.cpsat import Model, TooLarge

    model = None
    effort = task.tuning.first_effort
    while True:
        try:
            if model is None:
                model = Model.of(task.problem, task.board, seed, task.check_and_yield)
                catch_up = _keeping_up(task, model.forbid)
                yield task.tuning.cpsat_work_to_encode * task.freedom
            catch_up()
            found = model.find(task.check_and_yield, effort)
        except TooLarge:
            return Outcome.PAUSED
        except Abandoned:
            yield task.tuning.step
            continue
        if found is Outcome.EXHAUSTED:
            return Outcome.EXHAUSTED
        if found is Outcome.FOUND:
            yield model.solution
        else:
            yield int(effort * task.tuning.work_an_effort)
            effort *= task.tuning.effort_growth
