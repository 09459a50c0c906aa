"""Replies that reason, answer, and then check their answer."""

import json

import pytest
from support import noise

from nonosolve import GridError, read_grid

PUZZLES = [noise(side, side, 0.6, seed) for side in (5, 9) for seed in range(10)]


def listed(form, lines, clues):
    numbers = (", ".join(map(str, clue or [0])) for clue in clues)
    return "\n".join(
        form.format(n=n, cells=cells, clue=clue)
        for n, (cells, clue) in enumerate(zip(lines, numbers, strict=True), 1)
    )


def of_rows(form):
    return lambda puzzle: listed(form, puzzle.goal, puzzle.rows)


def of_columns(form):
    return lambda puzzle: listed(form, map("".join, zip(*puzzle.goal, strict=True)), puzzle.columns)


WITH_CELLS = [
    of_rows("Row {n}: {cells} → {clue} ✓"),
    of_columns("- Column {n}: {cells} → {clue} ✓"),
    of_columns("{n}. {cells} → {clue} ✓"),
    of_columns("| {n} | {cells} | {clue} | ✓ |"),
]
WITHOUT_CELLS = [
    of_rows("- Row {n}: {clue} ✅"),
    of_columns("- Column {n}: {clue} ✓"),
    of_rows("| {n} | {clue} | {clue} |"),
    lambda _: "#### Summary\nRow 3 was actually the key.\nFinal answer: the grid above.",
]


def reply(rows, check):
    return "Final answer:\n```\n" + "\n".join(rows) + f"\n```\nVerification:\n{check}"


@pytest.mark.parametrize("pick", ["last", None])
@pytest.mark.parametrize("check", WITH_CELLS + WITHOUT_CELLS)
def test_a_checklist_does_not_spoil_the_answer(check, pick):
    for puzzle in PUZZLES:
        assert read_grid(puzzle, reply(puzzle.goal, check(puzzle)), pick=pick) == puzzle.goal


@pytest.mark.parametrize("check", WITH_CELLS)
def test_a_right_checklist_does_not_stand_in_for_a_wrong_answer(check):
    for puzzle in PUZZLES:
        top, *rest = puzzle.goal
        wrong = [{"#": ".", ".": "#"}[top[0]] + top[1:], *rest]
        with pytest.raises(GridError):
            read_grid(puzzle, reply(wrong, check(puzzle)), pick="last")


@pytest.mark.parametrize(
    "legend",
    [
        "Solution (**1** = filled, **0** = empty):",
        "Solution (filled = 1, empty = 0):",
        "Solution (1 = ■, 0 = □):",
    ],
)
def test_a_legend_in_other_words(legend):
    puzzle = PUZZLES[0]
    text = "\n".join([legend, *(" ".join(map(str, row)) for row in puzzle.goal.to_matrix(1))])
    assert read_grid(puzzle, text) == puzzle.goal


@pytest.mark.parametrize("words", ["Filled cells are marked with 1.", "1 = schwarz, 0 = weiß"])
def test_a_legend_that_is_not_read_never_makes_a_right_entry_invalid(words):
    puzzle = PUZZLES[0]
    text = "\n".join([words, *(" ".join(map(str, row)) for row in puzzle.goal.to_matrix(1))])
    with pytest.raises(GridError, match="black="):
        read_grid(puzzle, text)
    assert read_grid(puzzle, text, black=1) == puzzle.goal


@pytest.mark.parametrize("words", ["That is my final answer.", "Corrected!", "grid[0] = done"])
def test_words_are_never_read(words):
    assert read_grid(PUZZLES[0], "\n".join([*PUZZLES[0].goal, words])) == PUZZLES[0].goal


def test_the_name_of_a_key_does_not_choose_between_two_grids():
    text = json.dumps({"reasoning": "\n".join(PUZZLES[1].goal), "answer": PUZZLES[0].goal.rows})
    with pytest.raises(GridError, match=r'"reasoning", "answer".*field='):
        read_grid(PUZZLES[0], text)
