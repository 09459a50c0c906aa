"""Grades, and puzzles from nothing."""

import json
import time
from itertools import combinations

import pytest
from support import SAMPLES

from nonosolve import LimitError, OptionError, Puzzle, audit, generate, load, load_all, uniqueness
from nonosolve.palette import rgb
from nonosolve.publish.difficulty import GRADES
from nonosolve.publish.generating import _INKS
from nonosolve.render.colours import PAPER, alike

GOAL = [
    "........",
    ".##..##.",
    "..####..",
    "..####..",
    ".######.",
    "########",
    "########",
    "##....##",
]


def difficulty(puzzle):
    return audit(puzzle)[0].difficulty


@pytest.mark.parametrize("grade", GRADES)
def test_puzzles_are_distinct_proved_coherent_and_of_their_grade(grade):
    results = generate(15, 12, count=4, grade=grade)
    puzzles = [result.puzzle for result in results]
    for result, audited in zip(results, audit(puzzles), strict=True):
        assert (audited.status, audited.problems, audited.warnings) == ("unique", (), ())
        assert audited.difficulty == result.difficulty and result.difficulty.grade == grade
        assert audited.solutions == (result.puzzle.goal,)
        assert difficulty(Puzzle(result.puzzle.columns, result.puzzle.rows)) == result.difficulty
    assert uniqueness(puzzles[0], engine="cpsat").status == "unique"
    # Noise has a block for every four cells.
    assert sum(len(clue) for puzzle in puzzles for clue in puzzle.rows) < 4 * 15 * 12 / 5.5


def test_a_seed_means_one_puzzle_everywhere(kernel):
    (result,) = generate(8, seed=20270101)
    assert list(result.puzzle.goal) == GOAL
    assert generate(8, seed=20270102)[0].puzzle != result.puzzle


def test_colours_are_all_used_and_all_distinct():
    puzzle = generate(15, colors=4)[0].puzzle
    assert len(puzzle.palette) == 4 == len(set("".join(puzzle.goal)) - {"."})
    assert not any(alike(*pair) for pair in combinations([PAPER, *map(rgb, _INKS.values())], 2))


def test_what_a_size_cannot_reach_fails_with_a_reason():
    assert "no expert puzzle of 2x2" in generate(2, grade="expert")[0].reason
    assert [result.status for result in generate(1, count=3)] == ["generated", "failed", "failed"]
    assert "time limit" in generate(40, time_limit=0)[0].reason


@pytest.mark.parametrize("bad", [{"grade": "odd"}, {"count": 0}, {"colors": 11}, {"height": 0}])
def test_bad_settings(bad):
    with pytest.raises(OptionError):
        generate(5, **bad)


def test_a_vast_grid_is_refused():
    with pytest.raises(LimitError, match="200 cells"):
        generate(1000)


def test_grade_comes_before_length_and_length_before_sweeps():
    short, long = (generate(side, grade="easy")[0].difficulty for side in (8, 25))
    assert short < long < generate(10, grade="medium")[0].difficulty


def test_the_command_writes_a_folder_or_a_graded_pack(cli, tmp_path):
    result = cli("generate", "--size", "10x8", "--count", 3, "--grade", "easy", "-o", "a", "--json")
    assert [record["status"] for record in result.records] == ["generated"] * 3
    assert list(load(result.records[2]["output"]).goal) == result.records[2]["generated"]["goal"]
    cli("generate", "--size", "10x8", "--count", 3, "--grade", "easy", "-o", "a.json")
    assert list(load_all("a.json")) == list(load_all("a"))
    levels = json.loads((tmp_path / "a.json").read_text())
    assert [level["difficulty"]["grade"] for level in levels] == ["easy"] * 3
    unreachable = "generate", "--size", "2x2", "--grade", "expert", "-o", "a.json", "--force"
    assert cli(*unreachable).exit_code == 3
    assert cli("generate", "--count", 2, "-o", "a.png").exit_code == 2
    assert len(list(load_all("a.json"))) == 3


def test_an_audit_packs_the_fit_puzzles_with_their_grades(cli, tmp_path):
    cli("audit", SAMPLES / "cat.non", SAMPLES / "faulty", "--report", "levels.json")
    (level,) = json.loads((tmp_path / "levels.json").read_text())
    assert level["difficulty"]["steps"] == difficulty(load("levels.json")).steps > 0


def test_an_audit_shows_stalls_and_featureless_pictures():
    expert = generate(10, grade="expert")[0].puzzle
    stalled, plain = audit([expert, Puzzle.from_grid(["#" * 12] * 12)], require="line")
    assert stalled.stalled and not plain.stalled
    assert "featureless" in plain.warnings[0] and not plain.problems


def test_the_route(client):
    answer = client.post("/v1/generate", json={"width": 8, "seed": 20270101})
    assert answer.json()["generated"]["goal"] == GOAL


def test_a_file_that_was_edited_is_replaced_only_by_force(cli, tmp_path):
    line = "generate", "-o", "out/", "--size", 6
    assert cli(*line).exit_code == cli(*line).exit_code == 0
    (path,) = (tmp_path / "out").iterdir()
    made = path.read_text()
    path.write_text(edited := 'title "Mine"\n' + made)
    refused = cli(*line)
    assert (refused.exit_code, path.read_text()) == (2, edited)
    assert "--force" in refused.stderr and "wrote" not in refused.stderr
    assert (cli(*line, "--force").exit_code, path.read_text()) == (0, made)


def test_a_workbook_of_another_date_is_the_same_file(cli, monkeypatch):
    line = "generate", "-o", "out/", "--size", 6, "--to", "xlsx"
    assert cli(*line).exit_code == 0
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 3600)
    assert cli(*line).exit_code == 0
