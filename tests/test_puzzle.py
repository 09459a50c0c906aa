import dataclasses
import pickle

import numpy
import pytest
from support import puzzle

import nonosolve
from nonosolve import Grid, NonogramError, Puzzle


def test_every_public_name_resolves():
    assert all(getattr(nonosolve, name).__name__ == name for name in nonosolve.__all__)


def test_puzzles_are_frozen_values():
    first = puzzle("1r 1b", "1r/1b", palette={"r": "#C00"}, givens="r?", title="Bits")
    assert first.palette["r"] == "#cc0000"
    assert {first, pickle.loads(pickle.dumps(first)), dataclasses.replace(first)} == {first}
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.title = "other"


def test_from_grid_derives_the_clues_of_a_picture_that_is_not_square():
    made = Puzzle.from_grid(["##.#", "....", "###."])
    assert (made.rows, made.columns) == (((2, 1), (), (3,)), ((1, 1), (1, 1), (1,), (1,)))
    assert list(made.goal) == ["##.#", "....", "###."]


def test_a_plain_length_among_colours_is_black():
    made = Puzzle([[(1, "r"), 1]], [[(1, "r")], [1]])
    assert made.rows == (((1, "r"), (1, "k")),)
    assert made.palette["k"] == "#000000"
    assert nonosolve.check(made, ["r#"]).ok


def test_numpy_clues_are_accepted():
    assert Puzzle(numpy.array([[1], [1]]), [numpy.array([2])]).columns == ((2,),)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[-1]], "row 1: .*negative"),
        ([[1], [1.5]], "row 2: .*not a whole number"),
        ([[1, 0, 1]], "row 1: 0 marks an empty line"),
        ([[True]], "not a whole number"),
        ([[float("nan")]], "not a whole number"),
        ([[[1, "!"]]], "not a letter"),
        ([[10**5000]], "limit"),
        ([3], "row 1: a clue is a list"),
        ("1", "must be a list"),
        ([], "at least one row"),
        ([[]] * 1025, "1,024 cells a side"),
    ],
)
def test_malformed_clues_are_located(rows, message):
    with pytest.raises(NonogramError, match=message):
        Puzzle(rows, [[1], [], []])


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (["#.", "#"], "row 2 has 1 cells"),
        (["#.", "#!"], "row 2, column 2"),
        ([[0, 1], [1, 0]], "from_matrix"),
        ("#.\n.#", "list of strings"),
        (["#..", ".#."], "3 wide and 2 high"),
        (["r.", ".#"], "no colour 'r'"),
    ],
)
def test_malformed_grids_are_located(grid, message):
    with pytest.raises(NonogramError, match=message):
        nonosolve.check(puzzle("1/1", "1/1"), grid)


def test_a_matrix_reads_zero_as_black_unless_told():
    assert list(Grid.from_matrix([[0, 1, 1]])) == ["#.."]
    assert list(Grid.from_matrix([[0, 1, 1]], black=1)) == [".##"]


@pytest.mark.parametrize(
    "keywords",
    [{"engine": "guess"}, {"time_limit": -1}, {"time_limit": float("nan")}, {"workers": 0}],
)
def test_bad_settings_are_refused(keywords):
    with pytest.raises(NonogramError):
        nonosolve.solve(puzzle("1", "1"), **keywords)


@pytest.mark.parametrize("ask", ["solve", "uniqueness", "count", "repair", "hint"])
def test_a_search_result_is_neither_true_nor_false(ask):
    with pytest.raises(TypeError, match="undecided"):
        bool(getattr(nonosolve, ask)(puzzle("1", "1")))


@pytest.mark.parametrize("ask", ["solve", "count", "repair", "hint", "audit"])
def test_a_file_name_is_not_a_puzzle(ask):
    with pytest.raises(NonogramError, match="load"):
        getattr(nonosolve, ask)("cat.non")
