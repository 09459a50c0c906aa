"""The sample puzzles are what their names say."""

from dataclasses import replace
from pathlib import Path

import pytest

from nonosolve import Grid, Status, check, count, load, solutions, uniqueness
from nonosolve.grid import differences

PUZZLES = Path(__file__).parent.parent / "puzzles"
SOUND = sorted([*PUZZLES.glob("*.non"), *PUZZLES.glob("*.json")])


def test_the_collection_is_varied():
    puzzles = [load(path) for path in SOUND]
    assert len({puzzle.title for puzzle in puzzles}) == len(puzzles) >= 24
    assert sum(bool(puzzle.palette) for puzzle in puzzles) >= 3
    assert {(5, 5), (60, 60)} <= {(puzzle.width, puzzle.height) for puzzle in puzzles}


@pytest.mark.parametrize("path", SOUND, ids=lambda path: path.name)
def test_the_goal_is_the_one_solution(path):
    puzzle = load(path)
    result = uniqueness(replace(puzzle, goal=None), workers=1)
    assert puzzle.title
    assert result.status is Status.UNIQUE
    assert result.solutions == (puzzle.goal,)
    assert result.logic == ("probing" if path.stem == "anchor" else "line")


def test_the_smiley_needs_its_givens():
    puzzle = load(PUZZLES / "smiley.json")
    assert uniqueness(replace(puzzle, givens=None), workers=1).status is Status.MULTIPLE


def test_the_ambiguous_picture_has_two_loose_spots():
    puzzle = load(PUZZLES / "faulty" / "ambiguous.non")
    assert check(puzzle, puzzle.goal)
    loose = {cell for grid in solutions(puzzle) for cell in differences(grid, puzzle.goal)}
    assert loose == {(row, column) for row in (0, 1) for column in (3, 4, 10, 11)}


def test_the_impossible_puzzle_is_one_digit_from_unique():
    puzzle = load(PUZZLES / "faulty" / "impossible.non")
    assert uniqueness(puzzle).status is Status.UNSOLVABLE
    assert puzzle.rows[3] == (4, 1, 5)
    rows = [*puzzle.rows[:3], (4, 1, 4), *puzzle.rows[4:]]
    assert count(replace(puzzle, rows=rows)).count == 1


@pytest.mark.parametrize(("name", "wrong_columns"), [("right", []), ("wrong", [2, 7])])
def test_the_submissions(name, wrong_columns):
    grid = Grid((PUZZLES / "submissions" / f"heart-{name}.txt").read_text().split())
    result = check(load(PUZZLES / "heart.non"), grid)
    assert [(wrong.axis, wrong.index) for wrong in result.mismatches] == [
        ("column", index) for index in wrong_columns
    ]


def test_the_staircase_needs_a_search():
    result = uniqueness(load(PUZZLES / "hard" / "staircase.non"))
    assert (result.status, result.logic) == (Status.UNIQUE, "search")
