import random

import pytest
from hypothesis import given, settings, strategies as st
from support import (
    brute_force,
    dominoes,
    fits,
    permutations,
    pictures,
    placements,
    puzzle,
    runs,
    small_puzzles,
)

from nonosolve import Hint, Puzzle, check, explain, hint, solve_line


def test_the_reason_can_be_followed():
    source = Puzzle([[7], [2, 1]], [[1]] * 10)
    step = hint(source, ["?" * 10] * 2)
    assert step.reason == (
        "Row 1 has the clue 7. Pushed left, the 7 covers cells 1 to 7; pushed right, 4 to 10."
        " Both cover cells 4 to 7. So cells 4 to 7 are filled."
    )
    assert step.cells == tuple((0, column, "#") for column in range(3, 7))
    assert (step.status, step.logic, step.line) == ("step", "line", ("row", 0))


def test_reveal_line_gives_nothing_else_away():
    step = hint(puzzle("2/1", "2/1"), ["??", "??"], reveal="line")
    assert step == Hint("step", "look at row 1", logic="line", line=("row", 0))


def test_a_move_toward_another_solution_is_no_mistake():
    assert hint(puzzle("2/1", "1/1/1", goal="##./..#"), ["??#", "???"]).status == "step"


@pytest.mark.parametrize(
    ("source", "status", "logic", "words"),
    [
        (puzzle("1 1/2", "1/1/1/1"), "step", "probing", "What if"),
        (dominoes(7), "step", "search", "search"),
        (permutations(3), "ambiguous", None, "free choice"),
        (puzzle("2/0", "1/0/1"), "unsolvable", None, "line logic fails"),
    ],
)
def test_it_says_what_kind_of_reasoning_it_needs(source, status, logic, words):
    step = hint(source)
    assert (step.status, step.logic) == (status, logic) and words in step.reason


def test_the_fewest_marks_are_undone_when_each_is_possible_alone():
    step = hint(permutations(3), ["##?", "?#?", "???"])
    assert (step.status, step.cells) == ("mistake", ((0, 1, "#"),))


@settings(max_examples=250)
@given(small_puzzles(pictures(st.integers(2, 5), st.integers(2, 4))), st.integers(0, 10**6))
def test_a_hint_is_true_in_every_solution_that_fits_the_marks(kernel, source, seed):
    chance, grids = random.Random(seed), sorted(brute_force(source))
    symbols = "." + ("".join(source.palette) or "#")
    weights = [chance.choice([0, 3, 30]), 5, chance.choice([0, 0, 2])]
    marks = [
        "".join(chance.choices(["?", cell, chance.choice(symbols)], weights)[0] for cell in row)
        for row in (chance.choice(grids) if grids else ["." * source.width] * source.height)
    ]
    step = hint(source, marks)
    fitting = [grid for grid in grids if fits(grid, marks)]
    if not grids:
        assert step.status == "unsolvable"
    elif not fitting:
        wrong = [
            {
                (y, x, m)
                for y, row in enumerate(marks)
                for x, m in enumerate(row)
                if m not in ("?", g[y][x])
            }
            for g in grids
        ]
        assert step.status == "mistake" and set(step.cells) in wrong
        assert len(step.cells) == min(map(len, wrong))
    else:
        undecided = [(y, x) for y, row in enumerate(marks) for x, m in enumerate(row) if m == "?"]
        forced = {
            (y, x, fitting[0][y][x]) for y, x in undecided if len({g[y][x] for g in fitting}) == 1
        }
        assert step.status == ("step" if forced else "ambiguous" if undecided else "done")
        assert set(step.cells) <= forced and bool(step.cells) == bool(forced)


@given(pictures(st.integers(2, 8), st.integers(2, 8)))
def test_the_explained_steps_fill_each_cell_once(picture):
    source = Puzzle.from_grid(picture)
    result = explain(source)
    cells = sorted(cell for step in result.steps for cell in step.cells)
    assert cells == [
        (y, x, value) for y, row in enumerate(result.grid) for x, value in enumerate(row)
    ]
    assert check(source, result.grid)


def test_the_commands(cli, saved):
    name = saved("p.non", puzzle("2/1", "2/1"))
    wrong = cli("hint", name, saved("g.txt", "??\n?#"), "--json")
    assert (wrong.exit_code, wrong.records[0]["cells"]) == (
        1,
        [{"row": 2, "column": 2, "value": "#"}],
    )
    assert "*#*#" in cli("hint", name).stdout
    assert cli("hint", name, saved("g.txt", "##\n#.")).stdout.startswith("g.txt: done")
    assert cli("solve", "--explain", name).stdout.startswith("   1. Row 1 has the clue 2. Pushed")


@given(
    picture=pictures(st.integers(1, 8), st.just(1)),
    marks=st.text("???.#rb", min_size=8, max_size=8),
)
def test_one_line_against_every_placement(picture, marks):
    clue, cells = runs(picture[0]), marks[: len(picture[0])]
    fitting = [line for line in placements(clue, len(cells)) if fits([line], [cells])]
    forced = "".join(seen[0] if len(set(seen)) == 1 else "?" for seen in zip(*fitting, strict=True))
    assert solve_line(clue, cells) == (forced if fitting else None)


def test_one_line():
    assert (solve_line([1, 1], "???#???"), solve_line([0], "??"), solve_line([3], "??")) == (
        "??.#.??",
        "..",
        None,
    )
