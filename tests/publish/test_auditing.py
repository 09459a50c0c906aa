import csv
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st
from support import SAMPLES, brute_force, dominoes, permutations, pictures, puzzle, small_puzzles

from nonosolve import Puzzle, audit, load
from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem

HOSTILE = '=cmd|<script>alert("x")</script>\x1b[31m'


def kinds(result):
    return [problem.kind for problem in result.problems]


def turned(rows):
    return ["".join(column) for column in zip(*reversed(rows), strict=True)]


def test_ambiguity_is_located():
    (result,) = audit([puzzle("3/0/1/1", "1 1/1/1 1")])
    assert result.regions == (((2, 0), (2, 2), (3, 0), (3, 2)),)


def test_separate_spots_are_separate_regions():
    assert [len(region) for region in audit(load(SAMPLES / "faulty/ambiguous.non"))[0].regions] == [
        4,
        4,
    ]


def test_stalled_logic_is_not_ambiguity():
    (result,) = audit(puzzle("1 1/2", "1/1/1/1"))
    assert (result.ambiguous, result.problems, result.difficulty.sweeps) == ((), (), 0)


@settings(max_examples=150)
@given(small_puzzles(pictures(st.integers(3, 6), st.integers(3, 4))))
def test_the_map_is_exact(kernel, source):
    grids = brute_force(source)
    cells = [(y, x) for y in range(source.height) for x in range(source.width)]
    (result,) = audit(source)
    assert result.ambiguous == tuple((y, x) for y, x in cells if len({g[y][x] for g in grids}) > 1)
    assert sum(map(len, result.regions)) == len(result.ambiguous)


def test_a_picture_that_disagrees_is_located():
    (result,) = audit(puzzle("2/1/1", "1/3/1", goal="###/.#./.#."))
    assert kinds(result) == ["unsolvable", "goal_mismatch"]
    assert "row 1 is 3 in the picture but 2 in the clues" in result.problems[1].message


@pytest.mark.parametrize("rows", [["###", "#..", "#..", "##."], ["rrb", "r..", "b..", "bb."]])
def test_mirrored_and_turned_copies_are_duplicates(rows):
    copies = []
    for _ in range(4):
        rows = turned(rows)
        copies += [rows, rows[::-1]]
    other = [rows[1], rows[0], *rows[2:]]
    results = audit(map(Puzzle.from_grid, [*copies, other]))
    assert ["duplicate" in kinds(result) for result in results] == [False] + [True] * 7 + [False]


def test_givens_tell_copies_apart():
    plain = Puzzle.from_grid(["#..", ".##"])
    mirrored = Puzzle.from_grid(["..#", "##."], givens=["??#", "???"])
    results = audit([plain, replace(plain, givens=["#??", "???"]), mirrored])
    assert ["duplicate" in kinds(result) for result in results] == [False, False, True]


@pytest.mark.parametrize(("require", "too_hard"), [(None, 0), ("probing", 1), ("line", 2)])
def test_required_logic(require, too_hard):
    results = audit([puzzle("1", "1"), puzzle("1 1/2", "1/1/1/1"), dominoes(7)], require=require)
    assert [result.difficulty.tier for result in results] == ["line", "probing", "search"]
    assert sum(kinds(result) == ["too_hard"] for result in results) == too_hard


def test_sweeps_and_bottlenecks_worked_out_on_paper(kernel):
    # Sweep 1: row 1 and column 1 are full. Sweep 2: row 2 and column 2 both empty the last cell.
    assert [
        (r.difficulty.sweeps, r.difficulty.bottlenecks) for r in audit(puzzle("2/1", "2/1"))
    ] == [(2, 0)]
    # The given finishes row 1 and column 1 in sweep 1. The last cell follows in sweep 2.
    assert audit(puzzle("1/1", "1/1", givens="#?/??"))[0].difficulty.sweeps == 2
    # Only the full second row can start, since no other clue overlaps itself.
    board = new_board(Problem.of(Puzzle.from_grid(["#...", "####", ".#..", "...#", "..#."])))
    assert board.sweeps(lambda: None)[0] == 1


@given(pictures(st.integers(4, 9), st.integers(4, 9)))
def test_difficulty_is_the_same_for_the_transposed_puzzle(picture):
    source = Puzzle.from_grid(picture)
    first, second = audit([source, Puzzle(source.columns, source.rows)])
    assert first.difficulty == second.difficulty


@pytest.fixture
def collection(saved):
    saved("in/a.non", puzzle("2/1", "2/1", title=HOSTILE))
    saved("in/b.non", replace(permutations(2), title="Twins"))
    saved("in/c.non", puzzle("1/2", "2/1"))
    return "in"


def test_the_command_summarises_and_exits_1(cli, collection):
    result = cli("audit", collection, "--workers", 1)
    assert "A#" in result.stdout and "\x1b" not in result.stdout
    assert result.stdout.splitlines()[-1].endswith("2 with problems (1 multiple, 1 duplicate)")
    assert (result.exit_code, cli("audit", "in/a.non").exit_code) == (1, 0)
    records = cli("audit", collection, "--json", "--workers", 1).records
    assert records[0]["difficulty"] == {
        "tier": "line",
        "sweeps": 2,
        "bottlenecks": 0,
        "grade": "easy",
        "steps": 4,
        "rounds": 1,
        "techniques": ["finished", "overlap"],
    }
    assert records[1]["ambiguous"][0] == {"row": 1, "column": 1}


def test_reports_keep_titles_as_text(cli, saved, collection, tmp_path):
    saved("in/d.non", "width 1\nheight 1\nrows\nx\n")
    for report in ("r.csv", "r.html"):
        assert cli("audit", collection, "--report", report, "--workers", 1).exit_code == 2
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()))
    assert [row["status"] for row in rows] == ["unique", "multiple", "unique", "error"]
    assert rows[0]["title"].startswith("'=")
    page = (tmp_path / "r.html").read_text()
    assert "<script" not in page and page.count("data:image/png") == 3
    assert page.index("Twins") < page.index("&lt;script")


def test_a_report_never_replaces_an_input(cli, saved, tmp_path):
    before = (tmp_path / saved("p.csv", permutations(2))).read_bytes()
    assert cli("audit", "p.csv", "--report", "p.csv").exit_code == 2
    assert (tmp_path / "p.csv").read_bytes() == before
