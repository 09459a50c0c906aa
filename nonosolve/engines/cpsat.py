"""OR-Tools CP-SAT, which is imported late.

Every solve runs in a thread of its own while the caller waits and polls, because that is the only
arrangement in which Ctrl-C stops CP-SAT promptly and leaves Python's signal handler alone.
"""

from __future__ import annotations

import atexit
import math
import queue
import threading
from collections import Counter
from collections.abc import Callable, Collection, Generator, Mapping
from contextlib import closing
from itertools import filterfalse
from typing import TYPE_CHECKING, Self

from ortools.sat.python import cp_model

from nonosolve.engines.order_encoding import OrderEncoding
from nonosolve.errors import OptionError, OutOfTime
from nonosolve.logic.interface import Outcome
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.text import one_line

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board, Check

# CP-SAT does not enforce a memory limit, so the model's size is bounded before it is built.
MAX_CLAUSES = 3_000_000
_POLL_SECONDS = 0.02
_STOP_SECONDS = 0.3


class TooLarge(OutOfTime):
    """The model would take too much memory."""


def _guard(clauses: int) -> None:
    if clauses > MAX_CLAUSES:
        raise TooLarge(f"the CP-SAT model would pass the guard of {MAX_CLAUSES:,} clauses")


def _outcome(status: object) -> Outcome:
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Outcome.FOUND
    if status == cp_model.INFEASIBLE:
        return Outcome.EXHAUSTED
    if status == cp_model.UNKNOWN:
        return Outcome.PAUSED
    raise RuntimeError(f"CP-SAT ended with the unexpected status {status}; please report it")


class Model:
    def __init__(self, model: cp_model.CpModel, encoding: OrderEncoding, seed: int) -> None:
        self.model, self.encoding, self._seed = model, encoding, seed
        self._clauses = 0
        self._forbidden: list[bytes] = []  # not yet in the model
        self._last_run: _Run | None = None
        self._has_rules = self._has_free_variables = False
        self.solution = b""

    @classmethod
    def of(cls, problem: Problem, board: Board | None, seed: int, check: Check) -> Self:
        own = cls(cp_model.CpModel(), OrderEncoding(problem, board), seed)
        _guard(own.encoding.estimated_clauses(check))
        own.encoding.build(own._add_clause, check)
        variables = own.model.proto.variables
        for _ in range(own.encoding.variables):
            check()
            variables.add().domain.extend((0, 1))
        return own

    @classmethod
    def with_rules(
        cls, model: cp_model.CpModel, encoding: OrderEncoding, seed: int, starts: int
    ) -> Self:
        """A copy of a caller's model, to which we have added so many variables for `starts`."""
        own = cls(model.clone(), encoding, seed)
        own.model.proto.clear_objective()
        own.model.proto.clear_floating_point_objective()
        own.model.proto.search_strategy.clear()
        own._has_rules = True
        own._has_free_variables = len(own.model.proto.variables) > encoding.variables + starts
        if fault := own.model.validate():
            raise OptionError(f"CP-SAT refuses the model: {one_line(fault)[:200]}")
        return own

    def solutions(self, known: Collection[bytes], check: Check) -> Generator[bytes, None, None]:
        self._forbidden += known
        grids = len(known)
        # A verdict needs two solutions at most, and "solve, forbid, solve" avoids enumeration's
        # traps. One is that it would meet a grid again for each value of a caller's own variable.
        while self._has_free_variables or grids < 2:
            found = self.find(check)
            if found is Outcome.EXHAUSTED:
                return
            if found is Outcome.PAUSED:
                raise OutOfTime("CP-SAT stopped without an answer")
            yield self.solution
            self.forbid(self.solution)
            grids += 1
        # A rule may itself be expanded into variables that the cells do not determine.
        seen = set[bytes]()
        with closing(self.enumerate(check)) as rest:
            for grid in filterfalse(seen.__contains__, rest):
                if self._has_rules:
                    seen.add(grid)
                yield grid

    def forbid(self, grid: bytes) -> None:
        self._forbidden.append(grid)

    def find(self, check: Check, effort: float = math.inf) -> Outcome:
        """After FOUND, `solution` has the grid.

        Effort is CP-SAT's deterministic time, so the same call gives the same answer.
        """
        solver = self._new_solver()
        solver.parameters.max_deterministic_time = effort
        with closing(self._start(solver, check)) as run:
            outcome = _outcome(run.next_event(check))
        if outcome is Outcome.FOUND:
            response = solver.response_proto
            self.solution = self.encoding.grid(list(response.solution))
        return outcome

    def closest(self, marks: Mapping[int, int], check: Check) -> bytes:
        """A solution that agrees with the most marks. The model must have a solution."""
        literals = [self.encoding.has(cell, value) for cell, value in marks.items()]
        weights: Counter[int] = Counter()
        for literal in literals:
            weights[max(literal, ~literal)] += -1 if literal >= 0 else 1
        objective = self.model.proto.objective
        objective.vars.extend(list(weights))
        objective.coeffs.extend(list(weights.values()))
        solver = self._new_solver()
        solver.parameters.optimize_with_core = True
        with closing(self._start(solver, check)) as run:
            if run.next_event(check) != cp_model.OPTIMAL:
                raise OutOfTime("CP-SAT stopped before it had found the closest solution")
        response = solver.response_proto
        return self.encoding.grid(list(response.solution))

    def enumerate(self, check: Check) -> Generator[bytes, None, None]:
        solver = self._new_solver()
        solver.parameters.enumerate_all_solutions = True
        with closing(self._start(solver, check, self.encoding.grid)) as run:
            while isinstance(event := run.next_event(check), bytes):
                yield event
        if event not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise OutOfTime("CP-SAT stopped before it had listed every solution")

    def _start(
        self,
        solver: cp_model.CpSolver,
        check: Check,
        decode: Callable[[list[int]], bytes] | None = None,
    ) -> _Run:
        # A solve that was abandoned may still be reading the model.
        while self._last_run and not self._last_run.has_ended(_POLL_SECONDS):
            check()
        while self._forbidden:
            self._add_clause(self.encoding.differs_from(self._forbidden.pop()))
        self._last_run = _Run(solver, self.model, decode)
        return self._last_run

    def _add_clause(self, literals: list[int]) -> None:
        self._clauses += 1
        _guard(self._clauses)  # many inks need far more clauses than were estimated
        self.model.proto.constraints.add().bool_or.literals.extend(literals)

    def _new_solver(self) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        # With more than one worker, enumeration silently loses solutions.
        parameters.num_workers = 1
        parameters.catch_sigint_signal = False
        parameters.random_seed = self._seed
        # On our clauses, each of these costs more than it saves.
        parameters.cp_model_presolve = False
        parameters.linearization_level = int(self._has_rules)
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        parameters.use_sat_inprocessing = False
        return solver


class _Run(cp_model.CpSolverSolutionCallback):
    """One solve in a thread. Its events are the grids, if it decodes any, and then its status."""

    def __init__(
        self,
        solver: cp_model.CpSolver,
        model: cp_model.CpModel,
        decode: Callable[[list[int]], bytes] | None,
    ) -> None:
        super().__init__()
        self._solver, self._decode = solver, decode
        self._events: queue.Queue[object] = queue.Queue(maxsize=16)
        self._closed = False
        self._thread = threading.Thread(target=self._solve, args=(model,), daemon=True)
        atexit.register(self._stop)  # Python crashes if it exits under a running solve
        self._thread.start()

    def has_ended(self, timeout: float) -> bool:
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def next_event(self, check: Check) -> object:
        while True:
            check()
            try:
                event = self._events.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if isinstance(event, BaseException):
                raise event
            return event

    def close(self) -> None:
        if self._thread.is_alive():
            # A huge model cannot be stopped while it loads, and the caller must not wait for that.
            stopper = threading.Thread(target=self._stop, daemon=True)
            stopper.start()
            stopper.join(_STOP_SECONDS)

    def on_solution_callback(self) -> None:
        if self._decode:
            response = self.response_proto
            self._post(self._decode(list(response.solution)))

    def _stop(self) -> None:
        self._closed = True
        # A stop that comes before the solve has begun is lost, so it is repeated.
        while self._thread.is_alive():
            self._solver.stop_search()
            self._thread.join(_POLL_SECONDS)

    def _solve(self, model: cp_model.CpModel) -> None:
        try:
            status = self._solver.solve(model, self if self._decode else None)
            _outcome(status)
            self._post(status)
        except BaseException as error:
            self._post(error)
        finally:
            atexit.unregister(self._stop)

    def _post(self, event: object) -> None:
        while not self._closed:
            try:
                return self._events.put(event, timeout=_POLL_SECONDS)
            except queue.Full:
                continue
        return None


def solutions(
    problem: Problem, options: Options, known: Collection[bytes] = ()
) -> Generator[bytes, None, None]:
    check = options.deadline.check
    yield from Model.of(problem, None, options.seed, check).solutions(known, check)
