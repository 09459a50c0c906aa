"""Sharing one budget among the methods, in turns with one worker and as a race with more."""

from __future__ import annotations

import math
import threading
from collections import deque
from collections.abc import Collection, Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nonosolve.errors import OutOfEffort, OutOfTime
from nonosolve.logic import UNLIMITED, kernel
from nonosolve.logic.interface import Outcome
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.results import Prover
from nonosolve.solving import methods

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board
    from nonosolve.logic.tuning import Plan, Tuning, Turn

_SEARCH_THREAD, _FINDING_THREAD, _CPSAT_THREAD, _FIRST_SPARE_THREAD = range(4)
_INBOX = 256  # batches of lessons, for a search whose thread is busy with another method
_SEEDS_A_SEED = 64  # so that no two threads of two runs share one


@dataclass
class _Runner:
    steps: methods.Steps
    share: float
    thread: int  # in a race, the runners of one thread take turns
    clock: float  # the work spent, divided by the share; the earliest clock runs next
    fades: bool = False  # its share shrinks with each step


def _plan_for(problem: Problem, tuning: Tuning) -> Plan:
    if problem.values > 2:
        return tuning.picture
    blocks = [block for clue in problem.lines for block in clue or ()]
    if len(blocks) > tuning.noisy_blocks * problem.size:
        return tuning.noise
    filled = sum(length for length, _ in blocks) / 2
    is_sparse = filled < tuning.drawing_ink * problem.size and len(blocks) <= tuning.drawing_blocks
    return tuning.drawing if is_sparse else tuning.picture


class Schedule:
    def __init__(self, problem: Problem, board: Board, options: Options, effort: int) -> None:
        self._options, self._effort = options, effort
        self._answered = threading.Event()
        self._seen: set[bytes] = set()
        self._found: list[bytes] = []
        self._exhausted = False
        self.prover: Prover = "kernel"
        self._spent = 0
        check = options.deadline.check
        self._tuning = tuning = kernel().tuning
        self._task = task = methods.Task(
            problem, board, board.freedom(check), tuning, [], check, self._check_and_yield
        )
        self._runners: list[_Runner] = []
        self._projections: list[_Runner] = []
        self._beliefs: list[_Runner] = []
        self._seekers: list[_Runner] = []  # of a second solution, and of no more
        is_a_trial = effort != UNLIMITED
        plan = tuning.picture if is_a_trial or not kernel().compiled else _plan_for(problem, tuning)
        if kernel().compiled:
            self._add_finders(plan)
        self._search = self._add(methods.exact_search(task), plan.search, _SEARCH_THREAD)
        cpsat_thread = _CPSAT_THREAD if options.workers > _CPSAT_THREAD else _SEARCH_THREAD
        self._cpsat = self._add(methods.cpsat(task, options.seed), tuning.cpsat, cpsat_thread)
        self._add(methods.counting_argument(task), tuning.counting, _SEARCH_THREAD)

    def _add(self, steps: methods.Steps, turn: Turn, thread: int, now: float = 0) -> _Runner:
        self._runners.append(_Runner(steps, turn.share, thread, now + turn.delay))
        return self._runners[-1]

    def _add_finders(self, plan: Plan) -> None:
        """The method that leads has a thread of its own. Further threads run both."""
        task, tuning = self._task, self._tuning
        leads = plan.projections.share > plan.belief.share
        spare = range(_FIRST_SPARE_THREAD, min(self._options.workers, tuning.most_threads))
        first_seed = self._options.seed * _SEEDS_A_SEED + 1
        room = tuning.most_projected_values // (task.problem.size * task.problem.values)
        threads = [_FINDING_THREAD if leads else _SEARCH_THREAD, *spare][:room]
        for seed, thread in enumerate(threads, first_seed):
            steps = methods.projections(task, plan.temper, seed)
            self._projections.append(self._add(steps, plan.projections, thread))
        threads = [_SEARCH_THREAD if leads else _FINDING_THREAD, *spare]
        for seed, thread in enumerate(threads, first_seed):
            steps = methods.belief_propagation(task, seed)
            self._beliefs.append(self._add(steps, plan.belief, thread))

    def solutions(self, known: Collection[bytes]) -> Generator[bytes, None, None]:
        """Each solution outside `known`. It ends only when there is provably no other."""
        for grid in known:
            self._accept(grid)
        while not self._exhausted:
            self._answered.clear()
            self._take_turns(self._runners, self._spent + self._tuning.race_after)
            if self._options.workers > 1 and not self._answered.is_set():
                self._race()
            self._take_turns(self._runners)
            if not self._answered.is_set():
                raise OutOfTime("what logic leaves open is too large to search in memory")
            found, self._found = self._found, []
            for grid in found:
                if grid not in self._seen:
                    self._accept(grid)
                    yield grid

    def _accept(self, grid: bytes) -> None:
        self._seen.add(grid)
        self._task.known.append(grid)
        if kernel().compiled and len(self._seen) == 1:
            self._seek_a_second()
        elif kernel().compiled and len(self._seen) == 2:
            for runner in self._seekers:
                runner.steps.close()
                runner.clock = math.inf
            self._task.inboxes.clear()

    def _seek_a_second(self) -> None:
        task, tuning, seed = self._task, self._tuning, self._options.seed
        now = min(runner.clock for runner in self._runners)
        self._search.share = tuning.later_search_share
        if self._search.clock < math.inf:
            self._search.clock = now
        for runner in self._beliefs:
            runner.share = tuning.later_belief_share
        self._beliefs[0].thread = _FINDING_THREAD  # the search now has its thread to itself
        for runner in self._projections:
            runner.steps.close()
        steps = methods.projections(task, tuning.later_temper, seed)
        projections = self._add(steps, tuning.later_projections, _FINDING_THREAD, now)
        hunt = self._add(methods.local_hunt(task, seed), tuning.later_hunt, _FINDING_THREAD, now)
        for runner in (*self._beliefs, projections, hunt):
            runner.fades = True
        room = tuning.most_freedom // max(1, task.freedom)
        searches = min(self._options.workers, tuning.most_threads, room)
        if searches > 1:
            task.inboxes += [deque(maxlen=_INBOX) for _ in range(searches)]
        self._seekers = [hunt] + [
            self._add(methods.exact_search(task, thread), tuning.later_helpers, thread, now)
            for thread in range(1, searches)
        ]

    def _take_turns(self, runners: list[_Runner], until: float = math.inf) -> None:
        while self._spent < until and not self._answered.is_set():
            if self._spent > self._effort:
                raise OutOfEffort("the search used up its share of the work")
            runner = min(runners, key=lambda runner: runner.clock)
            if runner.clock == math.inf:
                return
            try:
                result = next(runner.steps)
            except StopIteration as end:
                runner.clock = math.inf
                if end.value is Outcome.EXHAUSTED:
                    self._exhausted = True
                    self.prover = "cpsat" if runner is self._cpsat else "kernel"
                    self._answered.set()
                continue
            if isinstance(result, bytes) and result not in self._seen:
                self._found.append(result)
                self._answered.set()
            else:
                work = result if isinstance(result, int) else self._tuning.step
                runner.clock += work / runner.share
                self._spent += work
                if runner.fades:
                    fading = self._tuning.later_fading ** (work / self._tuning.step)
                    runner.share = max(self._tuning.least_share, runner.share * fading)

    def _race(self) -> None:
        teams: dict[int, list[_Runner]] = {}
        for runner in self._runners:
            teams.setdefault(runner.thread, []).append(runner)
        errors: list[BaseException] = []

        def run(runners: list[_Runner]) -> None:
            try:
                self._take_turns(runners)
            except BaseException as error:
                errors.append(error)
                self._answered.set()

        own = teams.pop(_SEARCH_THREAD)
        threads = [threading.Thread(target=run, args=(runners,)) for runners in teams.values()]
        try:
            for thread in threads:
                thread.start()
            self._take_turns(own)
            for thread in threads:
                thread.join()
        except BaseException:
            self._answered.set()
            for thread in threads:
                if thread.is_alive():
                    thread.join()
            raise
        if errors:
            raise errors[0]

    def _check_and_yield(self) -> None:
        self._options.deadline.check()
        if self._answered.is_set():
            raise methods.Abandoned
