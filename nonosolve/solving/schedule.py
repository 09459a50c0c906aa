"""Sharing one budget among the methods, in turns with one worker and as a race with more."""

from __future__ import annotations

import math
import threading
from collections.abc import Collection, Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nonosolve.errors import OutOfEffort, OutOfTime
from nonosolve.logic import kernel
from nonosolve.logic.interface import Outcome
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.results import Prover
from nonosolve.solving import methods

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board

_RACE_AFTER = 2_000_000  # work spent before threads are worth starting
_MAX_BELIEF_LANES = 8
# In noise, belief propagation solves nearly all at once, and exact search is good at the rest.
_BELIEF_HEAD_START, _SEARCH_SHARE_IN_NOISE = 10_000_000, 1.0
_HUNT_HEAD_START = 5_000_000

# Shares of the work. A first solution usually comes from belief propagation.
_BELIEF_SHARE, _SEARCH_SHARE = 1.0, 0.25
# A second is usually next to the first. If it is not, there is usually none, and only an exact
# method can show that.
_HUNT_SHARE, _LATER_BELIEF_SHARE = 0.03, 0.04


@dataclass
class _Runner:
    steps: methods.Steps
    share: float
    lane: int  # runners of one lane take turns in one thread
    clock: float = 0.0  # the work spent, divided by the share; the earliest clock runs next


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
        self._task = task = methods.Task(
            problem, board, board.freedom(check), [], check, self._check_and_yield
        )
        self._search = _Runner(methods.exact_search(task), share=_SEARCH_SHARE, lane=0)
        if kernel().compiled and methods.is_noisy(problem):
            self._search.clock, self._search.share = _BELIEF_HEAD_START, _SEARCH_SHARE_IN_NOISE
        self._cpsat = _Runner(
            methods.cpsat(task, options.seed),
            share=kernel().cpsat_share,
            lane=2 if options.workers > 2 else 0,
            clock=kernel().cpsat_after / _SEARCH_SHARE,
        )
        lanes = [1, *range(3, min(options.workers, _MAX_BELIEF_LANES))] if kernel().compiled else []
        self._beliefs = [
            _Runner(methods.belief_propagation(task, options.seed * 64 + lane), _BELIEF_SHARE, lane)
            for lane in lanes
        ]
        counting = _Runner(
            methods.counting_argument(task),
            _SEARCH_SHARE,
            lane=0,
            clock=kernel().counting_after / _SEARCH_SHARE,
        )
        self._runners = [*self._beliefs, self._search, self._cpsat, counting]

    def solutions(self, known: Collection[bytes]) -> Generator[bytes, None, None]:
        """Each solution outside `known`. It ends only when there is provably no other."""
        for grid in known:
            self._accept(grid)
        while not self._exhausted:
            self._answered.clear()
            self._take_turns(self._runners, self._spent + _RACE_AFTER)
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
        if not kernel().compiled or len(self._seen) > 2:
            return
        if len(self._seen) == 1:
            earliest = min(runner.clock for runner in self._runners)
            if self._search.clock < math.inf:
                self._search.clock = earliest
            steps = methods.local_hunt(self._task, self._options.seed)
            self._hunt = _Runner(
                steps, share=_HUNT_SHARE, lane=1, clock=earliest - _HUNT_HEAD_START
            )
            self._runners.append(self._hunt)
            for runner in self._beliefs:
                runner.share = _LATER_BELIEF_SHARE
        else:
            self._hunt.steps.close()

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
                work = result if isinstance(result, int) else methods.STEP
                runner.clock += work / runner.share
                self._spent += work

    def _race(self) -> None:
        lanes: dict[int, list[_Runner]] = {}
        for runner in self._runners:
            lanes.setdefault(runner.lane, []).append(runner)
        errors: list[BaseException] = []

        def run(runners: list[_Runner]) -> None:
            try:
                self._take_turns(runners)
            except BaseException as error:
                errors.append(error)
                self._answered.set()

        own = lanes.pop(0)
        threads = [threading.Thread(target=run, args=(runners,)) for runners in lanes.values()]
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
