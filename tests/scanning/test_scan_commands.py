"""Pictures in the commands."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from pictured import CAT, HEART, Style, answer, clues_of, drawn, misprinted, photographed
from PIL import Image
from support import COMMAND, SAMPLES, noise

from nonosolve import dump, load, loads, scanning


@pytest.fixture
def heart(cli):
    drawn(HEART, Style()).save("heart.png")
    drawn(misprinted(HEART, 3, [2]), Style()).save("typo.png")


def test_a_photo_is_saved_with_its_preview(cli):
    photographed(drawn(CAT, Style()), 1).save("photo.jpg")
    run = cli("scan", "photo.jpg", "-o", "cat.non", "--preview", "seen.png", "--json")
    assert (run.exit_code, run.records[0]["status"], run.records[0]["corrections"]) == (
        0,
        "scanned",
        [],
    )
    assert clues_of(load("cat.non")) == clues_of(CAT)
    assert Image.open("seen.png").width > 500


def test_a_failure_costs_its_one_picture(cli, heart):
    Image.new("RGB", (99, 99)).save("blank.png")
    run = cli("scan", "typo.png", "blank.png", "heart.png", "-o", "out/", "--json")
    assert [record["status"] for record in run.records] == ["failed", "error", "scanned"]
    assert {"axis": "row", "index": 4} in run.records[0]["doubtful"]
    assert [path.name for path in Path("out").iterdir()] == ["heart.non"]


def test_a_draft_is_shown_as_clues_to_edit(cli, heart):
    run = cli("scan", "typo.png", "-o", "out.non")
    assert run.exit_code == 3 and "row 4" in run.stdout and not Path("out.non").exists()
    draft = run.stdout.partition("text file:\n")[2]
    assert clues_of(loads(draft)) == clues_of(misprinted(HEART, 3, [2]))


def test_the_picture_is_never_overwritten(cli, heart):
    before = Path("heart.png").read_bytes()
    for flag in ("-o", "--preview"):
        assert cli("scan", "heart.png", flag, "heart.png").exit_code == 2
    assert Path("heart.png").read_bytes() == before


@pytest.mark.parametrize(
    ("command", "status"), [("solve", "solved"), ("unique", "unique"), ("hint", "step")]
)
def test_a_picture_stands_for_a_file(cli, heart, command, status):
    (record,) = cli(command, "heart.png", "--json").records
    assert record["status"] == status and "scanned" in record["note"]
    assert command != "solve" or record["grid"] == answer(HEART)
    (record,) = cli(command, "typo.png", "--json").records
    assert record["status"] == "unknown" and "row 4" in record["reason"]


def test_a_hint_goes_on_from_the_marks_in_the_picture(cli):
    dump(HEART, "heart.non")
    begun = answer(HEART, "x")[:2]
    drawn(HEART, Style(), begun).save("begun.png")
    drawn(HEART, Style(), [*begun, "x"]).save("slip.png")
    drawn(HEART, Style(), ["/"]).save("smudge.png")
    for puzzle in ([], ["heart.non"]):
        (step,) = cli("hint", *puzzle, "begun.png", "--json").records
        assert step["status"] == "step" and min(cell["row"] for cell in step["cells"]) > 2
        (slip,) = cli("hint", *puzzle, "slip.png", "--json").records
        assert (slip["status"], slip["cells"]) == (
            "mistake",
            [{"row": 3, "column": 1, "value": "."}],
        )
    assert "marks are left out" in cli("hint", "smudge.png").stderr
    assert cli("hint", "heart.non", "smudge.png").exit_code == 2


def test_other_commands_point_to_scan(cli, heart):
    run = cli("count", "heart.png")
    assert run.exit_code == 2 and "`scan` reads its clues" in run.stderr


def test_pixels_are_cells_in_pixel_art_and_on_request(cli):
    drawn(HEART, Style(cell=12)).convert("L").save("ruled.png")
    assert cli("convert", "ruled.png", "ruled.non", "--format", "png").exit_code == 0
    assert load("ruled.non").width == Image.open("ruled.png").width
    art = noise(60, 60, 0.5)
    cells = bytes(255 * (cell == ".") for cell in "".join(art.goal))
    Image.frombytes("L", (60, 60), cells).save("art.png")
    assert load("art.png").goal == art.goal


def test_our_own_pictures_scan(cli):
    assert cli("print", SAMPLES / "cat.non", "-o", "page.png").exit_code == 0
    assert cli("solve", "page.png", "--json").records[0]["grid"] == answer(CAT)


def test_pictured_entries_are_graded_and_reported(cli):
    dump(HEART, "heart.non")
    for name, cells in (("right.webp", answer(HEART, "x")), ("wrong.jpg", answer(HEART)[::-1])):
        drawn(HEART, Style(), cells).save(name)
    run = cli("check", "heart.non", "right.webp", "wrong.jpg", "--report", "marks.csv", "--json")
    assert [record["status"] for record in run.records] == ["valid", "invalid"]
    assert "wrong.jpg,1,heart.non,1,invalid" in Path("marks.csv").read_text("utf-8-sig")


def test_without_the_extra_a_message_says_what_to_install(cli, heart, monkeypatch):
    monkeypatch.setattr(scanning, "find_spec", lambda name: None)
    for command in ("scan", "solve"):
        run = cli(command, "heart.png")
        assert run.exit_code == 2 and "pip install 'nonosolve[scan]'" in run.stderr


def test_no_other_work_imports_the_extra(cli):
    dump(HEART, "pixels.png")
    command = [sys.executable, "-X", "importtime", "-m", "nonosolve", "solve", "pixels.png"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "PIL" in imported
    assert not [name for name in ("cv2", "onnxruntime", "rapidocr") if name in imported]


def test_a_scan_leaves_an_empty_home_empty(heart, tmp_path):
    (home := tmp_path / "home").mkdir()
    # ONNX Runtime is quiet on build servers by itself, so the scan gets none of our environment.
    bare = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(home))
    run = subprocess.run([*COMMAND, "scan", "heart.png"], env=bare | homes, capture_output=True)
    assert (run.returncode, list(home.iterdir())) == (0, [])
