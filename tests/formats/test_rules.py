"""A sample of each kind of file that the manual's rules decide."""

import json
import re
import shlex
import tracemalloc
from pathlib import Path

import pytest
from formats.public import puzzles_in

import nonosolve
from nonosolve import GridError, Puzzle, read_grid

RULES = Path(__file__).parent / "inputs/rules"
ENTRIES = json.loads((RULES / "entries/expected.json").read_text())
PUZZLES = json.loads((RULES / "puzzles/expected.json").read_text())


@pytest.mark.parametrize("command", ENTRIES)
def test_entry(cli, monkeypatch, command):
    monkeypatch.chdir(RULES / "entries")
    statuses = [record["status"] for record in cli(*shlex.split(command), "--json").records]
    allowed = ENTRIES[command].split()
    allowed = allowed[:1] * len(statuses) if allowed[-1] == "..." else allowed
    assert statuses
    for status, own in zip(statuses, allowed, strict=True):
        assert status in own.split("|")


def clues_of(puzzle):
    def plain(block):
        return block if isinstance(block, int) else [block[0], puzzle.palette[block[1]]]

    return [[list(map(plain, clue)) for clue in axis] for axis in (puzzle.rows, puzzle.columns)]


@pytest.mark.parametrize("name", PUZZLES)
def test_puzzle(name):
    case, found = PUZZLES[name], puzzles_in((RULES / "puzzles" / name).read_bytes(), name)
    if found[0].error:
        assert case["refusal_will_do"], found[0].error
        return
    for record, own in zip(found, case["puzzles"], strict=True):
        wanted = [own["rows"], own["columns"]]
        is_turned = "axes" in [note["kind"] for note in record.notes]
        assert clues_of(record.puzzle) in (wanted, wanted[::-1] if is_turned else None)


def test_a_reply_that_loops_on_one_line_needs_little_memory():
    puzzle = Puzzle.from_grid(["..#####.."] * 9)
    tracemalloc.start()
    with pytest.raises(GridError):
        read_grid(puzzle, "..#####.. " * 8000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20 << 20


def test_the_manual_lists_every_kind():
    package = Path(nonosolve.__file__).parent
    source = "".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    kinds = set(re.findall(r'(?:\bkind=|\bNote\(\s*)"(\w+)"', source)) - {"stable"}
    table = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8").split("## Kinds")[1]
    assert kinds and not [kind for kind in kinds if f"`{kind}`" not in table]


def test_no_pattern_has_a_possessive_group():
    """Python 3.11.2, which Debian 12 has, mismatches them."""
    for path in Path(nonosolve.__file__).parent.rglob("*.py"):
        assert not re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", path.read_text("utf-8")), path
