from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st
from support import SAMPLES, blank, dominoes, noise, permutations, pictures, puzzle

from nonosolve import Puzzle, check, load, make, repair, solve, uniqueness
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.solving import first
from nonosolve.solving.ladder import Ladder

WHALE = load(SAMPLES / "faulty/ambiguous.non")
ALLOWED = {None: ("line", "probing", "search"), "probing": ("line", "probing"), "line": ("line",)}


def with_clue(source, axis, index, clue):
    clues = list(getattr(source, f"{axis}s"))
    clues[index] = clue
    return replace(source, goal=None, **{f"{axis}s": clues})


def test_a_drawing_changes_by_one_cell_a_spot():
    result = repair(WHALE)
    assert (result.status, len(result.edits), result.puzzle.title) == ("repaired", 2, WHALE.title)
    assert uniqueness(result.puzzle, engine="cpsat").status == "unique"


@settings(max_examples=40)
@given(pictures(st.integers(4, 9), st.integers(4, 9)), st.sampled_from(list(ALLOWED)))
def test_the_edits_are_the_whole_difference_and_meet_the_requirement(picture, require):
    result = repair(Puzzle.from_grid(picture), require=require)
    rows = [list(row) for row in picture]
    for row, column, before, after in result.edits:
        assert rows[row][column] == before != after
        rows[row][column] = after
    verdict = uniqueness(blank(result.puzzle), engine="cpsat")
    assert verdict.solutions[0].rows == tuple(map("".join, rows))
    assert verdict.logic in ALLOWED[require]
    assert result.status == ("repaired" if result.edits else "unchanged")


@settings(max_examples=40)
@given(pictures(st.integers(4, 8), st.integers(4, 8)), st.sampled_from(list(ALLOWED)))
def test_givens_keep_the_picture_and_none_is_redundant(picture, require):
    source = Puzzle.from_grid(picture)
    result = repair(source, givens=True, require=require)
    assert (result.puzzle.rows, result.puzzle.goal, result.edits) == (source.rows, source.goal, ())
    assert uniqueness(result.puzzle).logic in ALLOWED[require]
    for row, column, _ in result.givens:
        fewer = [list(line) for line in result.puzzle.givens]
        fewer[row][column] = "?"
        assert uniqueness(replace(source, givens=map("".join, fewer))).logic not in ALLOWED[require]


def test_both_kernels_repair_from_a_solution_when_there_is_no_goal(kernel):
    result = repair(blank(noise(8, 8, 0.25)))
    assert check(noise(8, 8, 0.25), result.before) and uniqueness(result.puzzle).status == "unique"


def test_a_unique_puzzle_changes_only_if_it_is_too_hard():
    assert repair(dominoes(5)).status == "unchanged"
    assert uniqueness(repair(dominoes(5), require="line").puzzle).logic == "line"


def test_kept_cells_are_left_alone():
    result = repair(WHALE, keep=["#" * 20] * 2 + ["." * 20] * 18)
    assert result.status == "repaired" and min(edit.row for edit in result.edits) >= 2
    assert repair(WHALE, keep=["#" * 20] * 20).status == "failed"


@pytest.mark.parametrize("name", ["cat.non", "toucan.non"])
@pytest.mark.parametrize("slip", [lambda c: c[::-1], lambda c: c[1:], lambda c: (*c, c[0])])
@pytest.mark.parametrize("axis", ["row", "column"])
def test_a_typo_is_found(name, slip, axis):
    source = load(SAMPLES / name)
    index, truth = next(
        (index, clue)
        for index, clue in enumerate(getattr(source, f"{axis}s"))
        if clue and solve(with_clue(source, axis, index, slip(clue))).status == "unsolvable"
    )
    broken = with_clue(source, axis, index, slip(truth))
    result = repair(broken)
    assert result.status == "suggested" and len(result.fixes) <= 5
    assert (axis, index, truth) in [(fix.axis, fix.index, fix.clue) for fix in result.fixes]
    for fix in result.fixes:
        status = uniqueness(with_clue(broken, fix.axis, fix.index, fix.clue)).status
        assert status == ("unique" if fix.unique else "multiple")


@pytest.mark.parametrize(
    "source", [puzzle("2/0", "1/0/1"), load(SAMPLES / "faulty/impossible.non")]
)
def test_the_conflict_is_minimal(source):
    problem = Problem.of(source)
    lines = {index + source.height * (axis == "column") for axis, index in repair(source).conflict}

    def solvable(kept):
        ignored = dict.fromkeys(set(range(len(problem.lines))) - kept)
        return first(Ladder(problem.with_lines(ignored), Options.start("cpsat"))) is not None

    assert not solvable(lines)
    assert all(solvable(lines - {line}) for line in lines)


def test_the_picture_points_to_the_typo():
    fix = repair(puzzle("2/1/1", "1/3/1", goal="###/.#./.#.")).fixes[0]
    assert (fix.axis, fix.index, fix.clue) == ("row", 0, (3,))


@pytest.mark.parametrize("name", ["cat.non", "toucan.non"])
@pytest.mark.parametrize("axis", ["row", "column"])
def test_an_axis_entered_backwards_is_noticed(name, axis):
    source = load(SAMPLES / name)
    clues = [clue[::-1] for clue in getattr(source, f"{axis}s")]
    result = repair(replace(source, goal=None, **{f"{axis}s": clues}))
    assert (result.status, result.backwards) == ("suggested", axis)


def test_a_goal_is_never_replaced_in_silence():
    assert repair(puzzle("2/1", "2/1", goal="##/#.")).reason is None
    result = repair(puzzle("2/1", "2/1", goal="##/.#"))
    assert (result.status, list(result.puzzle.goal)) == ("unchanged", ["##", "#."])
    assert "the goal did not fit" in result.reason


@pytest.mark.parametrize(("size", "is_square"), [("12", False), ("12x12", True)])
def test_one_number_is_the_longer_side(cli, size, is_square):
    cli("make", SAMPLES.parent / "docs/pictures/balloon.png", "--size", size, "-o", "out.non")
    made = load("out.non")
    assert (made.height, made.width == 12) == (12, is_square)


def test_make_gives_a_line_solvable_puzzle():
    made = make(SAMPLES.parent / "docs/pictures/balloon.png", 24, 30, colors=3).puzzle
    assert (made.width, made.height, uniqueness(made).logic) == (24, 30, "line")
    assert 1 < len(made.palette) <= 3


def test_the_command_writes_and_previews_the_repair(cli, saved, tmp_path):
    result = cli("repair", saved("p.non", WHALE), "-o", "out.xml", "--preview", "p.png", "--json")
    (record,) = result.records
    assert (result.exit_code, record["output"], set(record["edits"][0])) == (
        0,
        "out.xml",
        {"row", "column", "from", "to"},
    )
    assert uniqueness(load(tmp_path / "out.xml")).status == "unique"
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert "after, with 2 cells changed" in cli("repair", "p.non").stdout


@pytest.mark.parametrize(
    ("source", "arguments", "code"),
    [
        (permutations(3), ["--time-limit", 0], 3),
        (permutations(3), ["--givens", "--to", "nin"], 2),
        (permutations(3), ["--keep", "missing.txt"], 2),
        (puzzle("2/0", "1/0/1"), [], 1),
    ],
)
def test_earlier_output_survives_a_repair_that_has_nothing_to_write(
    cli, saved, tmp_path, source, arguments, code
):
    files = saved("p.non", source), "-o", saved("out.non", "earlier")
    result = cli("repair", *files, "--force", *arguments)
    assert (result.exit_code, (tmp_path / "out.non").read_text()) == (code, "earlier")


def test_an_input_is_replaced_only_when_forced(cli, saved):
    arguments = ("repair", saved("p.non", permutations(3)), "-o", "p.non")
    assert [cli(*arguments).exit_code, cli("unique", "p.non").exit_code] == [2, 1]
    assert [cli(*arguments, "--force").exit_code, cli("unique", "p.non").exit_code] == [0, 0]


def test_make_refuses_what_is_not_an_image(cli, saved):
    result = cli("make", saved("p.png", "not a picture"), "-o", "out.non")
    assert result.exit_code == 2 and result.stderr.startswith("error: p.png")


def test_a_wrong_given_is_named():
    result = repair(puzzle("2/1", "2/1", givens="#?/?#"))
    assert (result.status, result.givens) == ("suggested", ((1, 1, "."),))


@pytest.mark.parametrize("outputs", [["-o", "-"], ["-o", "same.png", "--preview", "same.png"]])
def test_outputs_that_would_be_lost_are_refused(cli, saved, tmp_path, outputs):
    assert cli("repair", saved("p.non", permutations(2)), *outputs).exit_code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["p.non"]


@pytest.mark.parametrize("axis", ["rows", "columns"])
def test_a_line_left_out_or_typed_twice_is_named(axis):
    source = replace(load(SAMPLES / "cat.non"), goal=None)
    clues = getattr(source, axis)
    for slip, typed in (("missing", clues[:7] + clues[8:]), ("extra", clues[:8] + clues[7:])):
        result = repair(replace(source, **{axis: typed}))
        assert result.status == "suggested"
        assert (axis[:-1], 7, slip) in [(m.axis, m.index, m.slip) for m in result.miscounts]
