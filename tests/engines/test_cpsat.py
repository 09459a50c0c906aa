import pytest
from ortools.sat.python import cp_model
from support import permutations

import nonosolve


@pytest.mark.parametrize("status", [cp_model.MODEL_INVALID, 99])
def test_an_unexpected_status_is_a_fault_and_not_a_proof(monkeypatch, status):
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *_: status)
    with pytest.raises(RuntimeError, match="unexpected status"):
        nonosolve.solve(permutations(2), engine="cpsat")


def test_feasible_is_a_solution(monkeypatch):
    solve = cp_model.CpSolver.solve
    monkeypatch.setattr(
        cp_model.CpSolver, "solve", lambda *given: solve(*given) and cp_model.FEASIBLE
    )
    assert nonosolve.solve(permutations(2), engine="cpsat").status == "solved"
