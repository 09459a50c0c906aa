"""`repair` in place changes only what it must, or refuses before it writes."""

import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest

from nonosolve import Puzzle, dumps, load_all, uniqueness

LEVELS = Path(__file__).parent.parent / "formats/inputs/levels"
TWO = Puzzle.from_grid(["#...#", "##.#.", ".##..", ".....", "#####"])
BITS = [[int(cell == "#") for cell in row] for row in TWO.goal]


def repair(cli, name, *flags):
    return cli("repair", name, "-o", name, "--force", "--workers", 1, *flags)


def test_only_the_ambiguous_level_changes(cli):
    path = Path(shutil.copy(LEVELS / "game.json", "."))
    before = path.read_text()
    assert [r["status"] for r in cli("audit", path, "--json").records] == ["unique", "multiple"]
    assert repair(cli, path).exit_code == 0
    after = path.read_text()
    changed = [at for at, pair in enumerate(zip(before, after, strict=True)) if len(set(pair)) > 1]
    assert changed and min(changed) > before.index('"reward": 75') + 12
    assert {uniqueness(puzzle).status for puzzle in load_all(path)} == {"unique"}


def test_a_file_with_nothing_to_repair_is_not_touched(cli):
    path = Path(shutil.copy(LEVELS / "short-row.json", "."))
    before = path.stat()
    assert repair(cli, path).exit_code == 2
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def clues(write):
    return {"rowClues": [*map(write, TWO.rows)], "colClues": [*map(write, TWO.columns)]}


@pytest.mark.parametrize(
    "level",
    [
        {"solution": list(TWO.goal)},
        {"solution": "/".join(TWO.goal).replace("#", "⬛").replace(".", "⬜")},
        {"width": 5, "height": 5, "cells": [bool(bit) for row in BITS for bit in row]},
        {"matrix": [[1 - bit for bit in row] for row in BITS]},
        {"palette": ["#fff", "#c00"], "pixels": BITS},
        {"solution": BITS, **clues(list)},
        clues(lambda clue: " ".join(map(str, clue))),
        clues(lambda clue: [0] * (3 - len(clue)) + list(clue)),
        clues(lambda clue: {"done": False, "runs": [{"count": length} for length in clue]}),
    ],
    ids=range(9),
)
def test_each_part_keeps_its_shape(cli, level):
    pack = {"levels": [{"id": 1, "grid": ["###", "#."]}, {"id": 2, "reward": 5} | level]}
    text = "\ufeff// mine\r\n" + json.dumps(pack, indent=1).replace("\n", "\r\n")
    (path := Path("game.json")).write_bytes(text.encode())
    run = repair(cli, path, "--json")
    assert [record["status"] for record in run.records] == ["error", "repaired"], run.stderr
    after = path.read_bytes().decode()
    assert after.startswith(text[: text.index('"reward"')])
    assert kinds(json.loads(after[after.index("{") :])) == kinds(pack)
    assert [r["status"] for r in cli("unique", path, "--json").records] == ["error", "unique"]


def kinds(value, path=""):
    """Each path, without its positions, and the type at its end."""
    if isinstance(value, dict):
        return {kind for key, item in value.items() for kind in kinds(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {kind for item in value for kind in kinds(item, f"{path}[]")}
    return {(path, type(value))}


def test_revealed_cells_are_added_to_their_level(cli, saved):
    name = saved("a.jsonl", "\n".join(json.dumps({"id": n, "solution": BITS}) for n in (1, 2)))
    assert repair(cli, name, "--givens").exit_code == 0
    assert [json.loads(line)["solution"] for line in Path(name).read_text().split("\n")] == [
        BITS
    ] * 2
    assert {uniqueness(puzzle).status for puzzle in load_all(name)} == {"unique"}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.non", "reward 50\n# mine, 2026\n", '\nnote "keep me"\n'),
        ("a.txt", "Dear Ann, this one is for your class.\n\n", "\nBest wishes from Jos\xe9\n"),
        ("a.xml", "", "<!-- drawn on a train -->\n"),
    ],
)
def test_a_text_keeps_its_prose_encoding_and_line_ends(cli, name, before, after):
    clues = dumps(TWO, {".txt": "typed"}.get(name[1:], name[2:]))
    start, end = (text.replace("\n", "\r\n").encode("cp1252") for text in (before, after))
    (path := Path(name)).write_bytes(start + clues.replace("\n", "\r\n").encode() + end)
    lines = path.read_bytes().count(b"\r\n")
    assert repair(cli, name).exit_code == 0
    assert path.read_bytes().startswith(start) and path.read_bytes().endswith(end)
    assert path.read_bytes().count(b"\r\n") == lines
    assert [uniqueness(puzzle).status for puzzle in load_all(name)] == ["unique"]


def test_a_workbook_is_repaired_only_if_it_holds_nothing_else(cli, saved):
    assert repair(cli, saved("plain.xlsx", TWO)).exit_code == 0
    assert [uniqueness(puzzle).status for puzzle in load_all("plain.xlsx")] == ["unique"]
    book = openpyxl.load_workbook(saved("mine.xlsx", TWO))
    book.create_sheet("Marks").append(["Ann", "very good"])
    book.save("mine.xlsx")
    before = Path("mine.xlsx").read_bytes()
    result = repair(cli, "mine.xlsx")
    assert (result.exit_code, Path("mine.xlsx").read_bytes()) == (2, before)
    assert "not replaced" in result.stderr


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.js", f"const level = {{solution: {BITS}}};", "source code"),
        ("a.json", f"export default [{{solution: {BITS}}}];", "source code"),
        ("a.txt", "To Ann\nRows: 1 / 1\nColumns: 1 / 1\n", "own shape"),
        ("a.jsonl", dumps(TWO, "jsonl") + "{broken\n", "broken"),
        ("a.nonpack", dumps(TWO) + "====\nwidth x\n", "part 2 is no puzzle"),
    ],
)
def test_what_is_never_replaced(cli, saved, name, text, cause):
    result = repair(cli, saved(name, text))
    assert (result.exit_code, Path(name).read_text()) == (2, text)
    assert re.search(f"{name}: not replaced, since .*{cause}", result.stderr)


@pytest.mark.parametrize("key", ["grid", "solution"])
def test_every_copy_of_the_picture_follows_the_repair(cli, saved, key):
    picture = [[1, 0, 0], [0, 1, 0], [0, 0, 0]]
    level = {key: picture, "art": ["X--", "-X-", "---"], "rows": [[1], [1], []]}
    name = saved("level.json", json.dumps(level | {"columns": level["rows"]}))
    assert cli("repair", name, "-o", name, "--force").exit_code == 0
    level = json.loads(Path(name).read_text())
    assert level[key] != picture
    assert level["art"] == ["".join("-X"[cell] for cell in row) for row in level[key]]
    assert (
        cli("check", name, saved("own.json", json.dumps(level[key])), "--black", "1").exit_code == 0
    )
