"""Solving a serialised linear program with OR-Tools.

Nothing can interrupt HiGHS, so this runs in a process of its own, and only that imports MathOpt.
"""

from datetime import timedelta
from typing import Any

_PATIENCE = 1500  # iterations; a roomy relaxation takes about half as many
_LONGEST = timedelta(seconds=120)


def duals_if_tight(program: bytes) -> dict[int, float]:
    return interior_duals(program) if is_tight(program) else {}


def is_tight(program: bytes) -> bool:
    """A quick method finds a point of a roomy relaxation, whose prices would say nothing."""
    from ortools.pdlp.solvers_pb2 import PrimalDualHybridGradientParams

    pdlp = PrimalDualHybridGradientParams()
    criteria = pdlp.termination_criteria.simple_optimality_criteria
    criteria.eps_optimal_absolute, criteria.eps_optimal_relative = 0.01, 0
    result = _solve(program, "PDLP", iteration_limit=_PATIENCE, pdlp=pdlp)
    if result is None or result.termination.reason.name != "OPTIMAL":
        return True
    return bool(result.objective_value() > 0.5)


def interior_duals(program: bytes) -> dict[int, float]:
    """By row. Unlike those of a vertex, they price every value that no fractional solution has."""
    from ortools.math_opt.python.mathopt import LPAlgorithm
    from ortools.math_opt.solvers.highs_pb2 import HighsOptionsProto

    highs = HighsOptionsProto(string_options={"run_crossover": "off", "presolve": "off"})
    result = _solve(
        program, "HIGHS", time_limit=_LONGEST, lp_algorithm=LPAlgorithm.BARRIER, highs=highs
    )
    dual = result.solutions[0].dual_solution if result and result.solutions else None
    return {row.id: price for row, price in dual.dual_values.items()} if dual else {}


def _solve(program: bytes, solver: str, **parameters: Any) -> Any:
    """The result, or None if the solver fails."""
    from ortools.math_opt import model_pb2
    from ortools.math_opt.python import mathopt

    model = mathopt.Model.from_model_proto(model_pb2.ModelProto.FromString(program))
    settings = mathopt.SolveParameters(**parameters)
    try:
        return mathopt.solve(model, mathopt.SolverType[solver], params=settings)
    except Exception:  # its errors have no common class
        return None
