import subprocess
import sys

import numpy
import pytest
from hypothesis import given
from support import clues, pictures, puzzle, runs

from nonosolve import (
    Grid,
    NonogramError,
    Puzzle,
    check,
    correct_nonogram,
    uniqueness,
    validate_nonogram,
)

MATRIX = [[int(digit) for digit in row] for row in ["1111", "0111", "0100", "1101", "0011"]]
RIGHT_FIELD = """- - - - - - - -/- - - 2 2 1 - 1/- - - 2 1 1 3 3/- 3 1 # # # . #/- - 2 # # . . ./
- - 2 . . . # #/- 1 2 # . . # #/- - 5 # # # # #"""
WRONG_FIELD = """- - - - - - - -/- - - - - 1 - -/- - - 3 3 2 5 5/- - 3 . . . # #/- 2 2 # # # # #/
- - 5 # # # # #/- - 5 # # # # #/- - 2 . . . # #"""


def field(text):
    return [row.split() for row in text.split("/")]


def wrong_lines(result):
    return [(mismatch.axis, mismatch.index + 1) for mismatch in result.mismatches]


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda m: tuple(map(tuple, m)),
        numpy.array,
        lambda m: numpy.array(m, float),
        lambda m: numpy.array(m, bool),
        lambda m: list(numpy.array(m)),
    ],
)
def test_matrix_forms(form):
    rows, columns = [[], [1], [1, 2], [1], [2]], ((2, 1), (1,), (2,), (1,))
    assert validate_nonogram(form(MATRIX), rows, columns) is True
    assert validate_nonogram(form(MATRIX), clues("0/0/1/1/1 1"), clues("2/1/2/1")) is False
    assert uniqueness(Puzzle(rows, columns)).status == "unique"


def test_every_wrong_line_is_named():
    result = check(puzzle("0/0/1/1/1 1", "2/1/2/1"), Grid.from_matrix(MATRIX))
    assert wrong_lines(result) == [("row", 2), ("row", 3), ("row", 5), ("column", 1)]
    assert not result


def test_expected_and_found_runs_are_reported():
    grid = Grid.from_matrix([[1, 1], [0, 0], [0, 0], [1, 0]])
    (mismatch,) = check(puzzle("0/2/2/1", "1 1/3"), grid).mismatches
    assert (mismatch.axis, mismatch.index, mismatch.expected, mismatch.found) == (
        "column",
        0,
        (1, 1),
        (2,),
    )


@pytest.mark.parametrize(
    ("line", "fits"),
    [("10010", True), ("00110", True), ("00101", True), ("10100", False), ("10001", False)],
)
def test_order_and_gaps_matter(line, fits):
    columns = [[1] if digit == "0" else [] for digit in line]
    assert validate_nonogram([list(map(int, line))], [[2, 1]], columns) is fits


@pytest.mark.parametrize(
    ("matrix", "rows", "columns"),
    [
        ([[0, 2]], [[1]], [[1], []]),
        ([[0, 1], [0]], [[1], [1]], [[2], []]),
        ([[0, 1]], [[1], [1]], [[]]),
        ([[0, 1]], [[-1]], [[1], []]),
        ([["0", "1"]], [[1]], [[1], []]),
        ([], [], []),
    ],
)
def test_a_malformed_matrix_raises(matrix, rows, columns):
    with pytest.raises(NonogramError):
        validate_nonogram(matrix, rows, columns)


def test_bordered_fields():
    assert correct_nonogram(5, field(RIGHT_FIELD)) is True
    assert correct_nonogram(5, field(WRONG_FIELD)) is False
    assert correct_nonogram(5, numpy.array(field(RIGHT_FIELD))) is True
    with pytest.raises(NonogramError, match="9 rows"):
        correct_nonogram(6, field(RIGHT_FIELD))


@pytest.mark.parametrize("size", [1, 2, 12])
def test_bordered_fields_of_any_size(size):
    border = (size + 1) // 2
    top = [["-"] * (border + size)] * (border - 1) + [["-"] * border + [str(size)] * size]
    body = [["-"] * (border - 1) + [str(size)] + ["#"] * size for _ in range(size)]
    assert correct_nonogram(size, top + body)
    body[-1][-1] = "."
    assert not correct_nonogram(size, top + body)


@pytest.mark.parametrize("empty", [[0], []])
def test_zero_and_nothing_are_the_same_clue(empty):
    assert check(Puzzle([[2], empty], [[1], [1]]), ["##", ".."])
    assert validate_nonogram([[0, 0], [1, 1]], [[2], empty], [[1], [1]])


def test_a_grid_is_judged_by_the_clues_not_the_goal():
    assert check(puzzle("1/0/1", "1/0/1", goal="#../.../..#"), ["..#", "...", "#.."]).ok


def test_a_puzzle_that_is_not_square():
    tall = puzzle("1/1/1/1/2", "1 1 1/1 2")
    assert check(tall, ["#.", ".#", "#.", ".#", "##"])
    assert [m.found for m in check(tall, [".#", ".#", "#.", ".#", "##"]).mismatches] == [
        (1, 1),
        (2, 2),
    ]


def test_undecided_cells_are_never_valid():
    assert check(puzzle("1", "1/0"), ["#?"]).status == "incomplete"
    partial = check(puzzle("1/1", "1/1"), ["##", "??"])
    assert (partial.status, wrong_lines(partial)) == ("incomplete", [("row", 1)])


def test_a_grid_must_respect_the_givens():
    result = check(puzzle("1/1", "1/1", givens="#?/??"), [".#", "#."])
    assert (result.status, result.mismatches, result.broken_givens) == (
        "invalid",
        (),
        ((0, 0, "#"),),
    )


def test_a_broken_given_is_placed_in_a_puzzle_that_is_not_square():
    wide = puzzle("1/1", "1/0/1", givens="??#/#??")
    assert check(wide, ["#..", "..#"]).broken_givens == ((0, 2, "#"), (1, 0, "#"))
    tall = puzzle("1/0/1", "1/1", givens="?#/??/#?")
    assert check(tall, ["#.", "..", ".#"]).broken_givens == ((0, 1, "#"), (2, 0, "#"))


@given(pictures())
def test_run_encoding_agrees_with_groupby(picture):
    made = Puzzle.from_grid(picture)
    assert made.rows == tuple(map(runs, picture))
    assert made.columns == tuple(map(runs, zip(*picture, strict=True)))


def test_checking_imports_no_solver_code():
    program = "import sys, nonosolve.checking, nonosolve.matrices; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "nonosolve.checking" in modules
    assert not any(name in modules for name in ("ortools", ".logic", ".solving", "_kernel"))


def test_clues_that_can_be_read_only_once():
    def lines(*texts):
        return [map(int, text.split()) for text in texts]

    assert not validate_nonogram([[1, 1], [1, 1]], lines("1", "1"), lines("1", "1"))
    assert validate_nonogram([[0, 1], [1, 1]], iter(lines("1", "0")), lines("1", "0"))
