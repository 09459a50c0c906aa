"""Without --force, no command replaces a file that differs, but for its own renderings."""

import csv
import json
import shlex
from pathlib import Path

import pytest
from openpyxl import load_workbook
from PIL import Image
from pypdf import PdfWriter
from support import puzzle

import nonosolve
from nonosolve import Puzzle
from nonosolve.commands.command import Command

HOOK = Puzzle.from_grid(["###", "#..", "#.."], title="Hook")
BAR = Puzzle.from_grid(["###", "...", "..."], title="Bar")
TWO = puzzle("1/1", "1/1", goal="#./.#")


@pytest.fixture
def run(cli, saved):
    for name, content in {
        "hook.non": HOOK,
        "bar.non": BAR,
        "two.non": TWO,
        "in/hook.non": HOOK,
        "out/hook.non": BAR,
        "book.nonpack": [HOOK, BAR],
        "levels.json": [HOOK, BAR],
        "level.png": HOOK,
        "marks.csv": "name,mark\nAnn,7\n",
        "index.html": "<!doctype html><title>My site</title>",
        "logo.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
        "thesis.pdf": "%PDF-1.4\n%%EOF\n",
        "right.txt": "###\n#..\n#..\n",
    }.items():
        saved(name, content)
    art = Image.new("L", (60, 60), 255)
    art.paste(0, (10, 10, 50, 30))
    art.save("art.png")
    return lambda line: cli(*shlex.split(line))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("convert in out", "out/hook.non"),
        ("convert hook.non bar.non --to json", "bar.non"),
        ("generate --size 5 -o book.nonpack", "book.nonpack"),
        ("make art.png --size 5 -o book.nonpack", "book.nonpack"),
        ("make art.png --size 5 -o bar.non", "bar.non"),
        ("repair two.non -o book.nonpack", "book.nonpack"),
        ("repair in -o out", "out/hook.non"),
        ("repair two.non -o two.non", "two.non"),
        ("repair two.non --preview level.png", "level.png"),
        ("repair two.non --report marks.csv", "marks.csv"),
        ("check hook.non right.txt --report marks.csv", "marks.csv"),
        ("check hook.non right.txt --report index.html", "index.html"),
        ("audit hook.non --report levels.json", "levels.json"),
        ("print hook.non -o level.png", "level.png"),
        ("print hook.non -o index.html", "index.html"),
        ("print hook.non -o logo.svg", "logo.svg"),
        ("print hook.non -o thesis.pdf", "thesis.pdf"),
    ],
)
def test_a_file_that_differs_is_kept_and_no_search_is_spent(run, monkeypatch, line, name):
    before = Path(name).read_bytes()
    with monkeypatch.context() as patch:
        if not line.startswith("convert"):
            patch.setattr(Command, "_answer", lambda *_: pytest.fail("the work was begun"))
        result = run(line)
    assert (result.exit_code, Path(name).read_bytes()) == (2, before)
    assert name in result.stderr.replace("\\", "/") and "--force" in result.stderr
    assert run(f"{line} --force").exit_code == 0
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize(
    "line",
    [
        "convert hook.non new.xlsx",
        "convert book.nonpack new.json.gz",
        "generate --size 5 --count 2 -o new.nonpack",
        "make art.png --size 5 -o new.mk",
        "repair two.non -o new/",
    ],
)
def test_the_same_content_is_no_loss(run, line):
    assert [run(line).exit_code, run(line).exit_code] == [0, 0]


def test_a_pack_of_another_seed_stops_the_run_at_its_first_puzzle(run):
    run("generate --size 5 --count 3 -o new.nonpack")
    before = Path("new.nonpack").read_bytes()
    result = run("generate --size 5 --count 3 -o new.nonpack --seed 1 --json")
    assert (result.exit_code, result.stdout, Path("new.nonpack").read_bytes()) == (2, "", before)


RENDERINGS = [
    "print {} -o new.pdf",
    "print {} -o new.pdf --book",
    "print {} -o new.html",
    "print {} -o new.svg",
    "print {} -o new.png",
    "repair {} --preview new.png",
    "repair {} --report new.csv",
    "repair {} --report new.html",
    "audit {} --report new.csv",
    "audit {} --report new.html",
    "audit {} --report new.json",
]


@pytest.mark.parametrize("line", RENDERINGS)
def test_a_rendering_replaces_an_earlier_one_of_its_kind_and_no_other(run, line):
    (name,) = (word for word in line.split() if word.startswith("new."))
    assert run(line.format("hook.non")).exit_code == 0
    before = Path(name).read_bytes()
    for other in RENDERINGS:
        if name in other and other.split()[0] != line.split()[0]:
            assert run(other.format("bar.non")).exit_code == 2
    assert Path(name).read_bytes() == before
    assert run(line.format("bar.non")).exit_code == 0
    assert Path(name).read_bytes() != before


def test_what_someone_has_added_to_is_no_longer_ours(run):
    lines = "audit hook.non --report new.csv", "audit hook.non --report new.json"
    for line in (*lines, "print hook.non -o new.pdf"):
        run(line)
    table, pack = Path("new.csv"), Path("new.json")
    table.write_bytes(table.read_bytes().replace(b"\r\n", b",mark\r\n"))
    pack.write_bytes(pack.read_bytes().replace(b'  "rows"', b'  "reward": 5,\n  "rows"'))
    annotated = PdfWriter("new.pdf", incremental=True)
    annotated.add_blank_page()
    annotated.write("new.pdf")
    for line in (*lines, "print hook.non -o new.pdf"):
        assert run(line).exit_code == 2


@pytest.mark.parametrize("addition", [b",late\r\n", b"\r\nChecked by Ann\r\n"])
def test_a_report_with_one_more_cell_or_row_is_kept(run, addition):
    run("audit hook.non --report new.csv")
    Path("new.csv").write_bytes(Path("new.csv").read_bytes().removesuffix(b"\r\n") + addition)
    assert "--force" in run("audit hook.non --report new.csv").stderr


def test_a_workbook_with_other_properties_differs(run):
    run("convert hook.non new.xlsx")
    book = load_workbook("new.xlsx")
    book.properties.keywords = "approved"
    book.save("new.xlsx")
    assert "--force" in run("convert hook.non new.xlsx").stderr


def test_an_audit_that_fails_does_not_empty_a_level_pack(run):
    run("audit hook.non --report new.json")
    before = Path("new.json").read_bytes()
    assert run("audit index.html --report new.json").exit_code == 2
    assert Path("new.json").read_bytes() == before


def test_only_the_files_that_are_written_count(run, saved):
    saved("out/two.non", BAR)
    assert run("repair two.non --givens -o out").exit_code == 0
    assert "different names" in run("repair hook.non -o new/ --to csv --report new/hook.csv").stderr


def test_a_level_pack_that_is_read_is_not_replaced(run):
    run("audit book.nonpack --report new.json")
    assert "replace this input" in run("audit new.json --report new.json").stderr


def test_the_last_report_in_a_folder_of_inputs_is_not_read(run):
    for _ in range(2):
        result = run("audit in --report in/report.csv --json")
        assert (result.exit_code, len(result.records)) == (0, 1)


def test_dump_writes_where_it_is_told(run):
    nonosolve.dump(TWO, "book.nonpack")
    assert nonosolve.load("book.nonpack") == TWO


@pytest.mark.parametrize("name", ["a;=1+1;", "=1", 'a;"@x";', "a; +1;-2", "a\t=1"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_id_stays_text_however_a_report_is_split(run, saved, name, delimiter):
    saved("t.jsonl", json.dumps({"id": name, "reply": "###\n#..\n#.."}))
    assert run("check hook.non t.jsonl --field reply --report r.csv").exit_code == 0
    with open("r.csv", encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@"))]
