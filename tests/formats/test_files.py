"""Files, folders and the `convert` command."""

import gzip
import json
import os
import pickle
import socket
import subprocess
import sys
import tracemalloc
from contextlib import suppress

import pytest
from click.testing import CliRunner
from formats.public import entries_in, puzzles_in
from support import posix_only

from nonosolve import (
    FormatError,
    NonogramError,
    OptionError,
    Puzzle,
    dump,
    dumps,
    load,
    load_all,
    loads,
)
from nonosolve.cli import main

PUZZLE = Puzzle.from_grid(["##.#", "#...", ".##."], title="Hook")
GAME_ID = "2x1:1//1,Ab"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dump(PUZZLE, "hook.non")


def convert(*arguments, **keywords):
    return CliRunner().invoke(main, ["convert", *arguments], **keywords)


@posix_only("symbolic links")
def test_a_folder_is_walked_in_order_for_known_suffixes(cli, tmp_path):
    wanted = ["set/a/z.NON", "set/b.non.gz", "set/c.xml"]
    for name in (*wanted, "set/.hidden/d.non", "set/notes.md", "set/~$open.xlsx"):
        os.makedirs(os.path.dirname(name), exist_ok=True)
        dump(PUZZLE, name, format="non")
    os.symlink(tmp_path / "set", "set/loop")
    records = cli("convert", "set", "all.jsonl", "--json").records
    assert [record["source"] for record in records] == wanted
    assert list(load_all("set")) == list(load_all("all.jsonl")) == [PUZZLE] * 3


def test_bad_names_are_errors_and_the_rest_go_on(cli):
    os.mkdir("empty")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"https://127.0.0.1:{server.getsockname()[1]}/a.non"
        names = ["missing.non", "empty", address, GAME_ID, "hook.non"]
        missing, empty, link, game, good = cli("solve", *names, "--json", "--workers", 1).records
    assert missing["message"] == "missing.non: cannot read: No such file or directory"
    assert empty["message"].startswith("empty: there is no puzzle in this folder")
    assert "nothing is downloaded" in link["message"]
    assert (game["grid"], good["grid"]) == (["#."], list(PUZZLE.goal))
    assert list(load(GAME_ID).givens) == ["#?"]
    assert pickle.loads(pickle.dumps(load("hook.non"))) == PUZZLE


def test_content_in_memory_is_never_taken_for_a_path():
    with suppress(NonogramError):
        assert loads("hook.non") != PUZZLE


def test_entries_are_read_from_files(cli):
    dump(PUZZLE, "answer.png")
    answer, missing = cli("check", "hook.non", "answer.png", "missing.txt", "--json").records
    assert answer["status"] == "valid" and "cannot read" in missing["message"]
    assert [entry.grid for entry in entries_in(dumps(PUZZLE, "png"), PUZZLE)] == [PUZZLE.goal]


def test_load_and_dump(tmp_path):
    dump([PUZZLE, PUZZLE], tmp_path / "two.nonpack.gz")
    assert gzip.decompress((tmp_path / "two.nonpack.gz").read_bytes()).count(b"====") == 1
    assert list(load_all(tmp_path / "two.nonpack.gz")) == [PUZZLE, PUZZLE]
    with pytest.raises(FormatError, match="load_all"):
        load("two.nonpack.gz")
    with pytest.raises(OptionError, match="the suffix names no format"):
        dump(PUZZLE, "hook.doc")


@pytest.mark.parametrize("name", ["non", "xml", "json", "jsonl", "pattern"])
def test_puzzles_are_read_one_at_a_time(tmp_path, name):
    data = dumps([PUZZLE] * 3000, name).encode()
    (tmp_path / "many").write_bytes(data)
    tracemalloc.start()
    try:
        first = next(load_all("many"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert first.rows == PUZZLE.rows
    assert peak < 2 * len(data) + 2 * 2**20  # the file's bytes, and its text


def test_reading_a_non_imports_nothing_heavy():
    script = """
import sys, charset_normalizer
before = set(sys.modules)
import nonosolve
nonosolve.load("hook.non")
print(*set(sys.modules) - before)
for text in sys.argv[1:]:
    before = set(sys.modules)
    nonosolve.loads(text)
    print(*set(sys.modules) - before)
"""
    others = ["$1\n1\n1\n", "2 / 1\n2 / 1\n"]
    command = [sys.executable, "-c", script, *others]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    non, tournament, loose = (set(line.split()) for line in run.stdout.splitlines())
    assert not non & {"json", "csv", "xml", "gzip", "pathlib", "html", "PIL", "openpyxl"}
    for loaded in (non, tournament, loose):  # each reader waits until it is needed
        assert any(name.startswith("nonosolve.") for name in loaded)


def test_convert_reports_in_json():
    result = convert("hook.non", "hook.xml", "--json")
    record = json.loads(result.stdout)
    assert (result.exit_code, record.pop("seconds") >= 0) == (0, True)
    assert record == {
        "source": "hook.non",
        "puzzle": 1,
        "status": "converted",
        "output": "hook.xml",
        "note": None,
        "notes": [],
    }
    assert load("hook.xml") == PUZZLE


def test_convert_between_standard_streams():
    result = convert("-", "-", "--to", "nin", "--black", "1", input="1 1 0\n")
    assert (result.exit_code, result.stdout) == (0, "3 1\n2\n1\n1\n0\n")
    assert result.stderr == "note: the nin format leaves out the goal\n"
    assert convert("hook.non", "-", "--json").exit_code == 2


def test_convert_keeps_givens_or_refuses(tmp_path):
    before = (tmp_path / "hook.non").read_bytes()
    for result in (convert(GAME_ID, "game.non"), convert(GAME_ID, "hook.non", "--force")):
        assert result.exit_code == 2
        assert result.stderr.count("\n") == 1 and "cannot hold given cells" in result.stderr
    assert ((tmp_path / "hook.non").read_bytes(), os.listdir()) == (before, ["hook.non"])
    assert convert(GAME_ID, "game.json").exit_code == 0
    assert load("game.json") == load(GAME_ID)


@posix_only("symbolic links")
def test_convert_replaces_its_input_only_when_forced(tmp_path):
    os.symlink("hook.non", "link.non")
    result = convert("hook.non", "link.non", "--to", "mk")
    assert (result.exit_code, "--force" in result.stderr, load("hook.non")) == (2, True, PUZZLE)
    assert convert("hook.non", "hook.non", "--to", "mk", "--force").exit_code == 0
    assert (tmp_path / "hook.non").read_text().startswith("3 4\n")


def test_convert_goes_past_a_bad_puzzle_but_spares_an_existing_file(tmp_path):
    (tmp_path / "ids.txt").write_text("1x1:1/1\n1x1:x/1\n2x1:1/1/2\n")
    result = convert("ids.txt", "new.non", "--json")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["status"] for record in records] == ["converted", "error", "converted"]
    assert records[1]["message"].startswith("ids.txt: line 2") and records[1]["output"] is None
    assert (result.exit_code, len(list(load_all("new.non")))) == (2, 2)
    assert "left as it was" in convert("ids.txt", "hook.non", "--force").stderr
    assert load("hook.non") == PUZZLE


def test_convert_splits_a_bundle_into_a_folder(tmp_path):
    dump([PUZZLE, PUZZLE], "two.non")
    assert "name a folder" in convert("two.non", "two.mk").stderr
    os.mkdir("out")
    assert convert("two.non", "out", "--to", "csv", "--filled").exit_code == 0
    paths = sorted((tmp_path / "out").iterdir())
    found = [(p.name, entry.grid) for p in paths for entry in puzzles_in(p.read_bytes(), p.name)]
    assert found == [(f"two-{n}.csv", PUZZLE.goal) for n in (1, 2)]


def test_convert_to_a_missing_folder():
    result = convert("hook.non", "nowhere/hook.xml")
    assert (result.exit_code, "cannot write" in result.stderr) == (2, True)
