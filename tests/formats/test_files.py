"""Files, folders and the `convert` command."""

import gzip
import json
import os
import pickle
import subprocess
import sys
import tracemalloc

import pytest
from click.testing import CliRunner
from support import posix_only

from nonosolve import Puzzle, dump, dumps, load, load_all
from nonosolve.cli import main
from nonosolve.errors import FormatError, OptionError
from nonosolve.formats import parse_entries, read_entries, read_grids, source_files

PUZZLE = Puzzle.from_grid(["##.#", "#...", ".##."], title="Hook")
GAME_ID = "2x1:1//1,Ab"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dump(PUZZLE, "hook.non")


def convert(*arguments, **keywords):
    return CliRunner().invoke(main, ["convert", *arguments], **keywords)


@posix_only("symbolic links")
def test_a_folder_is_walked_in_order_for_known_suffixes(tmp_path):
    wanted = ["set/a/z.NON", "set/b.non.gz", "set/c.xml"]
    for name in (*wanted, "set/.hidden/d.non", "set/notes.md", "set/~$open.xlsx"):
        os.makedirs(os.path.dirname(name), exist_ok=True)
        dump(PUZZLE, name, format="non")
    os.symlink(tmp_path / "set", "set/loop")
    assert list(source_files(["set", "-", GAME_ID])) == wanted
    assert [(e.source, e.puzzle) for e in read_entries(["set"])] == [(n, PUZZLE) for n in wanted]


def test_bad_names_are_entries_and_the_rest_go_on():
    os.mkdir("empty")
    names = ["missing.non", "empty", "https://example.org/a.non", GAME_ID, "hook.non"]
    missing, empty, link, game, good = read_entries(names)
    assert missing.error == "missing.non: cannot read: No such file or directory"
    assert empty.error.startswith("empty: there is no puzzle in this folder")
    assert "nothing is downloaded" in link.error
    assert list(game.puzzle.givens) == ["#?"]
    assert pickle.loads(pickle.dumps(good)).puzzle == PUZZLE


def test_content_in_memory_is_never_taken_for_a_path():
    (entry,) = parse_entries("hook.non")
    assert entry.puzzle != PUZZLE


def test_read_grids(tmp_path):
    dump(PUZZLE, "answer.png")
    assert [entry.submission for entry in read_grids("answer.png", PUZZLE)] == [PUZZLE.goal]
    assert "cannot read" in next(read_grids("missing.txt")).error


def test_load_and_dump(tmp_path):
    dump([PUZZLE, PUZZLE], tmp_path / "two.nonpack.gz")
    assert gzip.decompress((tmp_path / "two.nonpack.gz").read_bytes()).count(b"====") == 1
    assert list(load_all(tmp_path / "two.nonpack.gz")) == [PUZZLE, PUZZLE]
    with pytest.raises(FormatError, match="load_all"):
        load("two.nonpack.gz")
    with pytest.raises(OptionError, match="the suffix names no format"):
        dump(PUZZLE, "hook.doc")


@pytest.mark.parametrize("name", ["non", "xml", "json", "jsonl", "pattern"])
def test_puzzles_are_read_one_at_a_time(name):
    data = dumps([PUZZLE] * 3000, name).encode()
    tracemalloc.start()
    try:
        first = next(parse_entries(data))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert first.puzzle.rows == PUZZLE.rows
    assert peak < len(data) + 2 * 2**20


def test_reading_a_non_imports_nothing_heavy():
    script = (
        "import sys, charset_normalizer; before = set(sys.modules);"
        "import nonosolve; nonosolve.load('hook.non'); print(*set(sys.modules) - before)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "nonosolve.formats.named.non" in loaded
    assert not loaded & {"json", "csv", "xml", "gzip", "pathlib", "html", "PIL", "openpyxl"}
    assert not loaded & {"nonosolve.formats.named.tournament", "nonosolve.formats.loose.layouts"}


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
    result = convert(GAME_ID, "hook.non")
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
    assert "left as it was" in convert("ids.txt", "hook.non").stderr
    assert load("hook.non") == PUZZLE


def test_convert_splits_a_bundle_into_a_folder():
    dump([PUZZLE, PUZZLE], "two.non")
    assert "name a folder" in convert("two.non", "two.mk").stderr
    os.mkdir("out")
    assert convert("two.non", "out", "--to", "csv", "--filled").exit_code == 0
    found = [(entry.source, entry.submission) for entry in read_entries(["out"])]
    assert found == [(os.path.join("out", f"two-{n}.csv"), PUZZLE.goal) for n in (1, 2)]


def test_convert_to_a_missing_folder():
    result = convert("hook.non", "nowhere/hook.xml")
    assert (result.exit_code, "cannot write" in result.stderr) == (2, True)
