"""The CP-SAT model, for callers with rules or an objective of their own."""

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model_helper import Literal

from nonosolve.checking import check
from nonosolve.engines.cpsat import Model, TooLarge
from nonosolve.errors import GridError, LimitError, OptionError, quoted
from nonosolve.grid import Grid
from nonosolve.logic.problem import Problem
from nonosolve.puzzle import Puzzle


class CpsatModel:
    """A puzzle as a `CpModel`, to which a caller may add constraints and an objective."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._problem = puzzle, Problem.of(puzzle)
        try:
            built = Model(self._problem, None, 0, lambda: None)
        except TooLarge as guard:
            raise LimitError(guard) from None
        self.model, self._encoding = built.model, built.encoding

    def cell(self, row: int, column: int, value: str = "#") -> Literal:
        """A Boolean that holds when the cell has the value: `#`, `.` or a colour's letter."""
        problem = self._problem
        if not (0 <= row < problem.height and 0 <= column < problem.width):
            raise GridError(f"there is no cell ({row}, {column}); positions count from 0")
        cell = row * problem.width + column
        symbols = list(map(problem.symbol, range(problem.values)))
        if value == "#" and value not in symbols:  # in colour, any ink
            return self._variable(~self._encoding.has(cell, 0))
        if value not in symbols:
            raise GridError(f"the puzzle has no colour {quoted(value)}")
        return self._variable(self._encoding.has(cell, symbols.index(value)))

    def grid(self, solver: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> Grid:
        """The solution that a solver, or its callback, has just found."""
        response = solver.response_proto
        if len(assignment := list(response.solution)) < self._encoding.variables:
            raise OptionError("the solver has no solution to read; look at its status first")
        grid = self._problem.to_grid(self._encoding.grid(assignment))
        if not check(self._puzzle, grid).ok:
            raise OptionError("the solver's answer is not a solution of this puzzle")
        return grid

    def _variable(self, literal: int) -> Literal:
        variable = self.model.get_bool_var_from_proto_index(max(literal, ~literal))
        return variable if literal >= 0 else ~variable


def cpsat_model(puzzle: Puzzle) -> CpsatModel:
    """The model that the engine `cpsat` solves, with colours and given cells."""
    return CpsatModel(puzzle)
