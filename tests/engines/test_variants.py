"""A `CpsatModel` with the caller's own rules."""

import re

import pytest
from hypothesis import given, settings
from support import brute_force, permutations, puzzle, small_puzzles

from nonosolve import GridError, OptionError, count, cpsat_model, solutions, solve, uniqueness


@settings(max_examples=40)
@given(small_puzzles())
def test_a_rule_on_a_start_keeps_just_the_solutions_that_obey_it(source):
    for axis, clues, turn in (
        ("row", source.rows, list),
        ("column", source.columns, lambda g: ["".join(c) for c in zip(*g, strict=True)]),
    ):
        if clues[-1]:
            built, last = cpsat_model(source), len(clues[-1]) - 1
            built.model.add(built.start(axis, len(clues) - 1, last) >= 2)
            lines = {grid: turn(grid)[-1] for grid in brute_force(source)}
            starts = {g: list(re.finditer(r"([^.])\1*", t))[-1].start() for g, t in lines.items()}
            assert {grid.rows for grid in solutions(built)} == {g for g in starts if starts[g] >= 2}


def test_solutions_are_told_apart_by_their_cells_and_the_model_is_left_alone():
    built = cpsat_model(permutations(4))
    spare = built.model.new_int_var(0, 1000, "spare")
    built.model.add(built.start("row", 0, 0) < built.start("row", 1, 0))
    built.model.maximize(spare + built.cell(0, 0))
    before = str(built.model.proto)
    assert count(built).count == len(set(solutions(built))) == 12
    assert uniqueness(built).status == "multiple" and solve(built).status == "solved"
    assert str(built.model.proto) == before


def test_a_rule_that_cp_sat_expands_counts_no_grid_twice():
    built = cpsat_model(permutations(4))
    built.model.add_all_different(built.cell(0, 0) + 0, built.cell(1, 1) + 0)
    assert count(built).count == 8


def test_a_goal_that_breaks_the_rules_is_no_solution():
    built = cpsat_model(puzzle("1/1", "1/1", goal="#./.#"))
    built.model.add(built.cell(0, 0) == 0)
    result = uniqueness(built)
    assert (result.status, list(result.solutions[0])) == ("unique", [".#", "#."])
    assert result.proved_by == ("cpsat",)
    built.model.add(built.cell(0, 1) == 0)
    assert "added rules" in solve(built).reason and count(built).count == 0


def test_running_out_of_time_is_no_verdict():
    assert uniqueness(cpsat_model(permutations(3)), time_limit=0).status == "unknown"


def test_every_variable_has_a_name_of_its_own():
    built = cpsat_model(puzzle("1a 1b 1c/1c 1b 1a", "1a 1c/1b 1b/1c 1a/0"))
    names = [variable.name for variable in built.model.proto.variables]
    assert all(names) and len(set(names)) == len(names) and "row_0_block_1_starts_by_1" in names
    assert cpsat_model(permutations(2)).cell(1, 0).name == "cell_1_0_is_filled"


def test_what_does_not_exist_is_refused():
    built = cpsat_model(permutations(2))
    with pytest.raises(GridError, match="no block 1 of row 0"):
        built.start("row", 0, 1)
    with pytest.raises(OptionError, match="python-constraint"):
        solve(built, engine="constraint")
    built.model.new_int_var(3, 1, "nothing")
    with pytest.raises(OptionError, match="refuses the model"):
        solve(built)


def test_a_start_is_a_variable_that_any_constraint_takes():
    built = cpsat_model(permutations(3))
    rows, columns = ([built.start(axis, at, 0) for at in range(3)] for axis in ("row", "column"))
    built.model.add_inverse(rows, columns)
    built.model.add_hint(rows[0], 1)
    assert count(built).count == 6
    built.model.add_division_equality(1, rows[0], rows[1])
    with pytest.raises(OptionError, match="refuses the model"):
        uniqueness(built)
