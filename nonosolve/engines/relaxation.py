"""Deductions by counting, from the linear relaxation of the order encoding.

The rows and the columns each lay out their own fractional copy of the cells, and a linear program
makes the copies agree. Its dual puts a price on each cell. The prices prove nothing by themselves:
`logic/pricing.py` checks in whole numbers what follows from them.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TypeAlias

from ortools.math_opt import model_pb2

from nonosolve.engines.linear_programs import duals_if_tight
from nonosolve.logic.interface import Board, Check
from nonosolve.logic.pricing import Prices
from nonosolve.logic.problem import Problem
from nonosolve.workers import WorkerDied, isolated

_Sum: TypeAlias = dict[int, int]  # coefficients by variable
_ONE = -1  # stands for the constant among the variables
_SCALE = 1 << 40


class Relaxation:
    """Every line needs a clue, and the board must be at a fixed point of line logic."""

    def __init__(self, problem: Problem, board: Board, check: Check) -> None:
        self._problem, self._check = problem, check
        self._proto = proto = model_pb2.ModelProto()
        sums: dict[tuple[int, int], _Sum] = defaultdict(lambda: defaultdict(int))
        for line in range(len(problem.lines)):
            check()
            for cell, ink, variable, weight in self._lay_out(line, board):
                sums[cell, ink][variable] += weight if line < problem.height else -weight
        self._links = dict(enumerate(sums, len(proto.linear_constraints.ids)))
        for terms in sums.values():
            check()
            over, under = self._variable(), self._variable()  # each disagreement costs one
            proto.objective.linear_coefficients.ids.extend((over, under))
            proto.objective.linear_coefficients.values.extend((1, 1))
            self._require(terms | {over: 1, under: -1}, exactly=True)
        self.program: bytes = proto.SerializeToString()

    def prices(self) -> Prices:
        """Empty if the relaxation is roomy. A solver that fails has only found nothing."""
        try:
            duals = isolated(partial(duals_if_tight, self.program), self._check)
        except WorkerDied:
            return {}
        return self.prices_of(duals)

    def prices_of(self, duals: dict[int, float]) -> Prices:
        return {
            self._links[row]: round(_SCALE * price)
            for row, price in duals.items()
            if row in self._links and abs(price) < 2
        }

    def _lay_out(self, line: int, board: Board) -> Iterator[tuple[int, int, int, int]]:
        """Each term of "this cell has this ink": one of its blocks has started but not ended."""
        cells, clue = self._problem.cells_in(line), self._problem.lines[line] or ()
        before: dict[int, int] = {}
        for block, (earliest, latest) in enumerate(board.start_ranges(line)):
            (length, ink), (last_length, last_ink) = clue[block], clue[block - 1]
            started = {at: self._variable() for at in range(earliest, latest)}
            for at, variable in started.items():
                for implied in (
                    started.get(at + 1),
                    before.get(at - last_length - (last_ink == ink)),
                ):
                    if implied is not None:
                        self._require({implied: 1, variable: -1})
            for at in range(earliest, latest + length):
                yield cells[at], ink, started.get(at, _ONE), 1
                if at - length >= earliest:
                    yield cells[at], ink, started[at - length], -1
            before = started

    def _variable(self) -> int:
        variables = self._proto.variables
        variables.ids.append(number := len(variables.ids))
        variables.lower_bounds.append(0)
        variables.upper_bounds.append(1)
        variables.integers.append(False)
        return number

    def _require(self, terms: _Sum, exactly: bool = False) -> None:
        """The sum is at least 0, or exactly 0."""
        rows, matrix = self._proto.linear_constraints, self._proto.linear_constraint_matrix
        bound, variables = -terms.get(_ONE, 0), sorted(terms.keys() - {_ONE})
        matrix.row_ids.extend([len(rows.ids)] * len(variables))
        matrix.column_ids.extend(variables)
        matrix.coefficients.extend([terms[variable] for variable in variables])
        rows.ids.append(len(rows.ids))
        rows.lower_bounds.append(bound)
        rows.upper_bounds.append(bound if exactly else math.inf)
