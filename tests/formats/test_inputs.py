"""Files in the shapes that people really send, each with its right answer."""

import json
import re
import shlex
from pathlib import Path

import pytest
from support import SAMPLES

from nonosolve import Puzzle, load, load_all

INPUTS = Path(__file__).with_name("inputs")
CASES = json.loads((INPUTS / "puzzles/expected.json").read_text())
ENTRIES = sorted(path.name for path in (INPUTS / "entries").glob("*-*"))


@pytest.mark.parametrize("name", CASES)
def test_puzzle(cli, monkeypatch, name):
    case = CASES[name]
    monkeypatch.chdir(INPUTS / "puzzles")
    records = cli(*shlex.split(case["arguments"]), "--json", "--workers", 1).records
    if case.get("refusal") == "required" or ("refusal" in case and records[0]["status"] == "error"):
        assert "rows" in records[0]["message"]
        return
    for record, grid in zip(records, case.get("grids", [None]), strict=True):
        assert record["status"] == case["status"]
        if grid and record["grid"] != grid:
            assert record["grid"] == ["".join(column) for column in zip(*grid, strict=True)]
            assert "transposed" in case and "--first" in record["note"]
    if "problem" in case:
        assert [problem["kind"] for problem in records[0]["problems"]] == [case["problem"]]


@pytest.mark.parametrize("name", ENTRIES)
def test_entry(cli, name):
    if name.endswith((".png", ".jpg")):
        pytest.importorskip("cv2", reason="the extra 'scan' is not installed")
    (record,) = cli(
        "check", INPUTS / "entries/puzzle.non", INPUTS / "entries" / name, "--json"
    ).records
    assert record["status"] == ("valid" if "-right" in name else "invalid")


def test_workbooks_as_programs_save_them(cli):
    heart, sheets = SAMPLES / "heart.non", INPUTS / "sheets"
    assert cli("check", heart, *sheets.glob("own-palette-*")).exit_code == 0
    assert load(sheets / "row-deleted-in-calc.xlsx").rows == load(heart).rows
    assert "empty clues: 9x10" in cli("solve", sheets / "spacer-row.xlsx").stderr


WHOLE = INPUTS / "whole"
WHOLE_CASES = json.loads((WHOLE / "puzzles/expected.json").read_text())
# For each file that must be refused: the kind of its error, and some of its words.
REFUSALS = {
    "add-calls-two.java": ("not_evaluated", "line 5: 'rows' is built up"),
    "add-calls.java": ("not_evaluated", "line 5: 'rows' is built up"),
    "asp-facts.lp": ("one_axis", "no heading 'rows'"),
    "colon-dash-string.txt": ("bad_file", "line 1"),
    "colour-rgb-with-white.pzl": ("no_puzzle", "no division into rows and columns adds up"),
    "key-twice.json5": ("not_evaluated", "'rows' is given twice"),
    "margins-without-cells.txt": ("bad_file", "line 4: 'x'"),
    "reassign.py": ("not_evaluated", "the name 'rows' is bound twice"),
    "slice.py": ("not_evaluated", "'rows' is sliced"),
    "stray-bar.txt": ("bad_puzzle", "its own brackets"),
    "axis-per-line-typo.txt": ("layout", "as it was read"),
    "extra-col.txt": ("bad_grid", "6 wide"),
    "extra-row-gap.txt": ("left_over", "line 7"),
    "extra-row-long.txt": ("bad_grid", "line 6 has 6 cells"),
    "json-matrix.json": ("several_grids", '"grid" and "matrix"'),
    "json-submission.json": ("several_grids", '"submission" and "solution"'),
    "json-true-1.json": ("bad_grid", "row 1, cell 1"),
    "pic-pages.tiff": ("several_grids", "several pages"),
    "sheet-col.csv": ("left_over", "line 2, cell 8"),
    "sheet-row.csv": ("left_over", "line 7, cell 3"),
    "sheet-row.xlsx": ("left_over", "cell C7"),
    "sheet-second.xlsx": ("left_over", "cell D9"),
    "sheet-twice.csv": ("left_over", "line 9, cell 3"),
    "legend-wrong.txt": ("black", "filled and empty swapped"),
    "own-example-and-attempt.json": ("no_grid", "no submitted grid"),
    "own-two-grids.py": ("submission_unread", "different submissions"),
    "quoted-typo.txt": ("bad_grid", "line 11"),
    "quoted-wide.txt": ("bad_grid", "6 wide"),
}


def is_refused_as_expected(name, record):
    kind, words = REFUSALS[name]
    return (record["status"], record["kind"]) == ("error", kind) and words in record["message"]


@pytest.mark.parametrize("name", WHOLE_CASES)
def test_a_file_is_read_whole_or_refused(cli, name):
    path, case = WHOLE / "puzzles" / name, WHOLE_CASES[name]
    records = cli("unique", path, "--json", "--workers", 1).records
    if name in REFUSALS:
        assert is_refused_as_expected(name, records[0]), records[0]
        assert {record["status"] for record in records} == {"error"}
        return
    assert [record["status"] for record in records] == [own["status"] for own in case["puzzles"]]
    for puzzle, own in zip(load_all(path), case["puzzles"], strict=True):
        expected = Puzzle(own["rows"], own["columns"])
        assert (puzzle.rows, puzzle.columns) == (expected.rows, expected.columns)


@pytest.mark.parametrize(
    "name", sorted(p.name for p in (WHOLE / "entries").iterdir() if "puzzle" not in p.name)
)
def test_an_entry_is_judged_whole(cli, name):
    if name.endswith(".tiff"):
        pytest.importorskip("cv2", reason="the extra 'scan' is not installed")
    puzzle = WHOLE / "entries" / ("pic-puzzle.txt" if name.startswith("pic") else "puzzle.txt")
    first = "--each" if name.startswith("own") else puzzle
    (record,) = cli("check", first, WHOLE / "entries" / name, "--json").records
    if name in REFUSALS:
        assert is_refused_as_expected(name, record), record
    else:
        wrong = "incomplete" if "undecided" in name else "invalid"
        assert record["status"] == ("valid" if re.search("right|blue", name) else wrong)
