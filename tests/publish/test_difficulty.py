"""The grades at their boundaries: no strain is easy, 1 to 9 is medium, and more is hard."""

import pytest

from nonosolve import Puzzle, audit


@pytest.mark.parametrize(
    ("picture", "grade"),
    [
        pytest.param("..#/.#./#.#", "easy", id="strain 0"),
        pytest.param("...#/###./..##/##..", "medium", id="strain 1"),
        pytest.param("..###/.#.#./#..##/.##.#/.#...", "medium", id="strain 9"),
        pytest.param("#..##./..#.#./###.#./.###../#..#../.#..##", "hard", id="strain 10"),
    ],
)
def test_a_strain_on_a_boundary_has_the_higher_grade(picture, grade):
    (result,) = audit(Puzzle.from_grid(picture.split("/")))
    assert (result.difficulty.tier, result.difficulty.grade) == ("line", grade)
