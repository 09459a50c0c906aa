"""Files in the shapes that people really send, each with its right answer."""

import json
import shlex
from pathlib import Path

import pytest
from support import SAMPLES

from nonosolve import load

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
