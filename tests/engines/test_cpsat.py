import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from ortools.sat.python import cp_model
from support import brute_force, permutations, puzzle, small_puzzles

import nonosolve
from nonosolve import logic
from nonosolve.cli import main
from nonosolve.solving import ladder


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


@settings(max_examples=40)
@given(source=small_puzzles())
def test_the_open_model_has_just_the_solutions(source):
    built, found = nonosolve.cpsat_model(source), set()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    while solver.solve(built.model) == cp_model.OPTIMAL:
        found.add((grid := built.grid(solver)).rows)
        cells = [(y, x, value) for y, row in enumerate(grid) for x, value in enumerate(row)]
        assert all(solver.value(built.cell(y, x)) == (value != ".") for y, x, value in cells)
        built.model.add_bool_or([~built.cell(*cell) for cell in cells])
    assert found == brute_force(source)
    with pytest.raises(nonosolve.OptionError, match="no solution to read"):
        built.grid(solver)


@pytest.mark.parametrize("cell", [(2, 0), (0, -1), (0, 0, "r")])
def test_a_cell_that_the_model_lacks(cell):
    with pytest.raises(nonosolve.GridError):
        nonosolve.cpsat_model(permutations(2)).cell(*cell)


@pytest.mark.parametrize(
    ("source", "keywords", "provers"),
    [
        (puzzle("2/1", "2/1"), {}, ("kernel",)),
        (puzzle("2/1", "2/1"), {"cross_check": True}, ("kernel", "cpsat")),
        (puzzle("2/1", "2/2"), {"cross_check": True}, ("kernel", "cpsat")),
        (
            puzzle("2/0", "1/0/1"),
            {"cross_check": True, "engine": "constraint"},
            ("constraint", "cpsat"),
        ),
        (puzzle("2/1", "2/1"), {"cross_check": True, "engine": "cpsat"}, ("cpsat",)),
        (permutations(2), {"cross_check": True}, None),
    ],
)
def test_who_proved_it(source, keywords, provers):
    assert nonosolve.uniqueness(source, **keywords).proved_by == provers


def test_a_second_proof_that_does_not_finish_is_unknown(monkeypatch):
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *_: cp_model.UNKNOWN)
    result = nonosolve.uniqueness(puzzle("2/1", "2/1"), cross_check=True)
    assert (result.status, result.proved_by, result.logic) == ("unknown", None, None)


@pytest.mark.parametrize(
    "words", [["unique"], ["audit"], ["check", "--unique"], ["print", "-o", "p.pdf"]]
)
def test_a_broken_kernel_is_a_loud_fault(saved, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        ladder, "new_board", lambda problem: logic.new_board(problem.with_givens({0: 1}))
    )
    name = saved("p.json", '{"rows": [[1], [1]], "columns": [[1], [1]], "grid": ["#.", ".#"]}')
    arguments = [*words, name, "--workers", "1"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    result = CliRunner().invoke(main, [*arguments, "--cross-check"])
    assert (result.exit_code, "the cross-check failed" in result.stderr) == (2, True)


def test_the_audits_report_says_who_proved_it(cli, saved, tmp_path):
    name = saved("p.non", puzzle("2/1", "2/1"))
    (record,) = cli("audit", name, "--cross-check", "--json", "--report", "a.html").records
    assert record["proved_by"] == ["kernel", "cpsat"]
    assert "proved by kernel and cpsat" in (tmp_path / "a.html").read_text(encoding="utf-8")
