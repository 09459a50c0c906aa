"""The grade: its boundaries, and what must not change it."""

from dataclasses import replace

import pytest
from support import noise

from nonosolve import Puzzle, audit, explain

PUZZLES = [noise(9, 8, 0.55, seed, inks) for seed in range(150) for inks in ("#", "rb")]


def test_a_puzzle_on_a_boundary_has_the_higher_grade():
    larger = [noise(15, 15, 0.56, seed) for seed in range(300)]
    found = (result.difficulty for result in audit(larger) if result.logic == "line")
    grades = {own.rounds: own.grade for own in found}
    assert [grades[rounds] for rounds in (9, 10, 17, 18)] == ["easy", "medium", "medium", "hard"]


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: list(map("".join, zip(*rows, strict=True))),
        lambda rows: [row[::-1] for row in rows],
        lambda rows: ["." * (len(rows[0]) + 7)] * 5 + [f"....{row}..." for row in rows],
    ],
    ids=["transposed", "mirrored", "with margins"],
)
def test_what_leaves_the_difficulty_alone(change):
    def graded(puzzles):
        found = (result.difficulty for result in audit(puzzles))
        return [own and replace(own, sweeps=0, bottlenecks=0) for own in found]

    changed = [Puzzle.from_grid(change(own.goal.rows)) for own in PUZZLES[:80]]
    assert graded(changed) == graded(PUZZLES[:80])


def test_the_hardest_technique_is_that_of_the_worked_solution():
    for puzzle, result in zip(PUZZLES[:80:2], audit(PUZZLES[:80:2]), strict=True):
        if result.logic == "line":
            used = {step.technique for step in explain(puzzle).steps}
            assert result.difficulty.techniques[-1] in used
