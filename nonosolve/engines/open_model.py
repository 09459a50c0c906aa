"""The CP-SAT model, for callers with rules or an objective of their own."""

from collections.abc import Sized
from itertools import product
from numbers import Integral

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model_helper import Literal

from nonosolve.checking import check
from nonosolve.engines.cpsat import Model, TooLarge
from nonosolve.engines.order_encoding import TRUE
from nonosolve.errors import GridError, LimitError, OptionError, quoted
from nonosolve.grid import Grid
from nonosolve.logic.problem import Problem
from nonosolve.puzzle import Puzzle
from nonosolve.results import Line


class CpsatModel:
    """A puzzle as a `CpModel`, to which a caller may add constraints and an objective.

    `solve`, `uniqueness`, `count` and `solutions` take it in place of a puzzle.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._problem = puzzle, Problem.of(puzzle)
        try:
            built = Model.of(self._problem, None, 0, lambda: None)
        except TooLarge as guard:
            raise LimitError(guard) from None
        self.model, self._encoding = built.model, built.encoding
        self._starts: dict[str, cp_model.IntVar] = {}
        self._name_variables()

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

    def start(self, axis: str, index: int, block: int) -> cp_model.IntVar:
        """The cell at which a block starts, as an integer variable. All count from 0."""
        if axis not in ("row", "column"):
            raise OptionError(f"the axis must be row or column, not {quoted(axis)}")
        clues = self.puzzle.rows if axis == "row" else self.puzzle.columns
        if not (_is_within(index, clues) and _is_within(block, clues[index])):
            raise GridError(f"there is no block {block} of {axis} {index}; both count from 0")
        name = f"{axis}_{index}_block_{block}_start"
        if name not in self._starts:
            starts = self._encoding.starts.get(index + self.puzzle.height * (axis == "column"))
            latest, by = starts[block] if starts else (0, [])  # it cannot fit, so nothing holds
            self._starts[name] = start = self.model.new_int_var(latest - len(by), latest, name)
            self.model.add(start == latest - sum(map(self._variable, by)))
        return self._starts[name]

    def _copy(self, seed: int) -> Model:
        return Model.with_rules(self.model, self._encoding, seed, len(self._starts))

    def grid(self, solver: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> Grid:
        """The solution that a solver, or its callback, has just found."""
        response = solver.response_proto
        if len(assignment := list(response.solution)) < self._encoding.variables:
            raise OptionError("the solver has no solution to read; look at its status first")
        grid = self._problem.to_grid(self._encoding.grid(assignment))
        if not check(self.puzzle, grid).ok:
            raise OptionError("the solver's answer is not a solution of this puzzle")
        return grid

    def _name_variables(self) -> None:
        problem, encoding = self._problem, self._encoding
        names = {}
        for cell, value in product(range(problem.size), range(problem.values)):
            row, column = divmod(cell, problem.width)
            symbol = {"#": "filled", ".": "empty"}.get(problem.symbol(value), problem.symbol(value))
            names[encoding.has(cell, value)] = f"cell_{row}_{column}_is_{symbol}"
        for line, starts in encoding.starts.items():
            axis, index = Line.numbered(line, problem.height)
            for block, (latest, by) in enumerate(starts):
                for cell, literal in enumerate(by, latest - len(by)):
                    names[literal] = f"{axis}_{index}_block_{block}_starts_by_{cell}"
        names[TRUE] = "true"
        for number in range(encoding.variables):  # the rest keep a cell to one ink
            self.model.proto.variables[number].name = names.get(number, f"one_ink_{number}")

    def _variable(self, literal: int) -> Literal:
        variable = self.model.get_bool_var_from_proto_index(max(literal, ~literal))
        return variable if literal >= 0 else ~variable


def _is_within(index: object, items: Sized) -> bool:
    return isinstance(index, Integral) and 0 <= int(index) < len(items)


def cpsat_model(puzzle: Puzzle) -> CpsatModel:
    """The model that the engine `cpsat` solves, with colours and given cells."""
    return CpsatModel(puzzle)
