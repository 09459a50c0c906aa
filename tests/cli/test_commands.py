import contextlib
import csv
import json
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner
from openpyxl import Workbook
from support import COMMAND, SAMPLES, dominoes, permutations, posix_only, puzzle, run_command

import nonosolve
from nonosolve import CountResult, Puzzle, Status, load
from nonosolve.cli import main

UNIQUE, MULTIPLE, IMPOSSIBLE = puzzle("2/1", "2/1"), permutations(2), puzzle("2/0", "1/0/1")


def test_solve_draws_the_solution_with_its_clues(cli, saved):
    result = cli("solve", saved("p.non", Puzzle.from_grid(["##.#", "....", "###."])))
    assert result.stdout.splitlines() == [
        "p.non: solved",
        "     1 1",
        "     1 1 1 1",
        "2 1  # # . #",
        "  0  . . . .",
        "  3  # # # .",
    ]


def test_check_names_and_marks_the_wrong_lines(cli, saved):
    result = cli("check", saved("p.non", UNIQUE), saved("g.txt", "##\n..\n"))
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "g.txt: invalid",
        "  row 2: expected 1, found 0",
        "  column 1: expected 2, found 1",
        "   2 1",
        "2  # #",
        "1  . . <",
        "   ^",
    ]


def test_check_takes_many_grids_and_goes_on_past_a_bad_one(cli, saved):
    grids = [
        saved(f"{n}.txt", text) for n, text in enumerate(["##\n#.", "#\n#.", "##\n#?", "##\n.#"])
    ]
    result = cli("check", saved("p.non", UNIQUE), *grids, "--json")
    assert [r["status"] for r in result.records] == ["valid", "error", "incomplete", "invalid"]
    assert [r["grid_source"] for r in result.records] == grids
    assert result.records[3]["mismatches"][0] == {
        "axis": "column",
        "index": 1,
        "expected": [2],
        "found": [1],
    }
    assert result.exit_code == 2


def test_check_pairs_several_puzzles_with_as_many_grids(cli, saved):
    pack = saved("p.nonpack", [UNIQUE, MULTIPLE])
    grids = saved("g.jsonl", '{"grid": ["##", "#."]}\n{"grid": ["##", "#."]}\n')
    records = cli("check", pack, grids, "--json").records
    assert [(r["puzzle"], r["grid_source"], r["grid_number"], r["status"]) for r in records] == [
        (1, "g.jsonl", 1, "valid"),
        (2, "g.jsonl", 2, "invalid"),
    ]
    assert cli("check", pack, grids, "-q").stdout == "g.jsonl: valid\ng.jsonl #2: invalid\n"
    result = cli("check", pack, saved("g.txt", "##\n#."))
    assert (result.exit_code, "2 puzzles but 1 grid" in result.stderr) == (2, True)


@pytest.mark.parametrize("packing", ["files", "jsonl", "json", "xlsx"])
def test_a_paired_grid_is_read_in_the_colours_of_its_own_puzzle(cli, saved, tmp_path, packing):
    pictures = [["bw", "ww"], ["##", "#."], ["x.", "xx"], ["wb", "bb"]]
    puzzles = [Puzzle.from_grid(picture) for picture in pictures]
    records = [{"grid": picture} for picture in pictures]
    if packing == "files":
        for number, picture in enumerate(pictures):
            saved(f"grids/{number}.txt", "\n".join(picture))
    elif packing == "xlsx":
        book = Workbook()
        for picture in pictures:
            sheet = book.create_sheet()
            for row in picture:
                sheet.append(list(row))
        book.save(tmp_path / "grids")
    elif packing == "json":
        saved("grids", json.dumps(records))
    else:
        saved("grids", "\n".join(map(json.dumps, records)))
    result = cli("check", saved("p.json", puzzles), "grids", "--json")
    assert [record["status"] for record in result.records] == ["valid"] * 4


def test_no_entry_vanishes_from_the_results_or_the_report(cli, saved, tmp_path):
    for name, text in {
        "a.txt": "##\n#.",
        "b.answer": "##\n..",
        "=c&b.doc": "Dear Sir, sorry",
    }.items():
        saved(f"in/{name}", text)
    for report in ("in/all.csv", "in/all.csv", "all.html"):
        result = cli("check", saved("p.non", UNIQUE), "in", "--json", "--report", report, "--force")
    assert [r["status"] for r in result.records] == ["error", "valid", "error", "invalid"]
    with open(tmp_path / "in/all.csv", encoding="utf-8-sig") as stream:
        rows = [
            (r["entry"][3:], r["status"], r["wrong_rows"], r["wrong_columns"])
            for r in csv.DictReader(stream)
        ]
    assert rows == [
        ("=c&b.doc", "error", "", ""),
        ("a.txt", "valid", "", ""),
        ("b.answer", "invalid", "2", "1"),
    ]
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert "row 2: expected 1, found 0" in page and "=c&amp;b" in page and page.count("<img") == 2
    records = cli("check", "missing.non", "in", "--json").records
    assert [r["status"] for r in records] == ["error"] * 4


def test_check_says_when_the_transposed_grid_would_pass(cli, saved):
    for picture, turned in ((["##", ".."], "#.\n#."), (["##.", "#.."], "##\n#.\n..")):
        result = cli("check", saved("p.non", Puzzle.from_grid(picture)), saved("g.txt", turned))
        assert result.exit_code and "transposed" in result.output


@pytest.mark.parametrize("command", ["solve", "unique", "count", "hint", "audit", "repair"])
def test_a_choice_is_said_and_first_makes_it(cli, saved, command):
    name = saved("p.txt", "2 1\n3\n\n2\n2\n1\n1\n")
    result = cli(command, name, "--json")
    assert "--first columns" in result.records[0]["note"] and "--first columns" in result.stderr
    assert "--first" not in cli(command, name, "--json", "--first", "columns").records[0]["note"]
    assert (load(name).width, load(name, first="columns").width) == (4, 2)


def test_check_each_uses_the_submission_and_never_the_goal(cli, saved):
    clues = {"rows": [[2], [1]], "columns": [[2], [1]]}
    saved("in/a.json", json.dumps(clues | {"matrix": [[0, 0], [0, 1]]}))
    saved("in/b.json", json.dumps(clues | {"goal": ["##", "#."]}))
    result = cli("check", "--each", "in", "--json")
    assert ([r["status"] for r in result.records], result.exit_code) == (["valid", "error"], 2)


def test_an_inverted_matrix_fails_with_advice(cli, saved):
    arguments = ("check", saved("p.non", UNIQUE), saved("g.txt", "1 1\n1 0\n"))
    assert "--black 1" in cli(*arguments).stdout
    assert (cli(*arguments).exit_code, cli(*arguments, "--black", 1).exit_code) == (1, 0)


def test_check_unique_shows_the_other_answer(cli, saved):
    result = cli("check", saved("p.non", MULTIPLE), saved("g.txt", "#.\n.#"), "--unique", "--json")
    (record,) = result.records
    assert (record["status"], record["uniqueness"], record["other"]) == (
        "valid",
        "multiple",
        [".#", "#."],
    )
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "source", "status", "code"),
    [
        (["solve"], MULTIPLE, "solved", 0),
        (["solve"], IMPOSSIBLE, "unsolvable", 1),
        (["solve", "--time-limit", 0], UNIQUE, "unknown", 3),
        (["unique"], UNIQUE, "unique", 0),
        (["unique", "--engine", "cpsat"], MULTIPLE, "multiple", 1),
        (["unique", "--engine", "constraint"], permutations(40), "error", 2),
        (["count"], IMPOSSIBLE, "exact", 0),
        (["count", "--limit", 1], MULTIPLE, "at_least", 0),
        (["count", "--time-limit", 0], MULTIPLE, "at_least", 3),
    ],
)
def test_statuses_and_exit_codes(cli, saved, arguments, source, status, code):
    name = saved("p.non", source)
    result = cli(*arguments, name, "--json")
    (record,) = result.records
    assert (record["source"], record["puzzle"], record["status"]) == ("p.non", 1, status)
    keys = {"solve": {"grid"}, "unique": {"solutions", "logic"}, "count": {"count", "count_text"}}
    assert keys[arguments[0]] | {"seconds"} <= set(record)
    assert result.exit_code == cli(*arguments, name).exit_code == code


def test_no_outranks_undecided_in_a_batch(cli, saved):
    pack = saved("p.nonpack", [dominoes(40), MULTIPLE, UNIQUE])
    result = cli("unique", pack, "--json", "--time-limit", 0.3, "--workers", 2)
    assert [(r["puzzle"], r["status"]) for r in result.records] == [
        (1, "unknown"),
        (2, "multiple"),
        (3, "unique"),
    ]
    assert result.exit_code == 1


def test_evidence(cli, saved):
    assert cli("unique", saved("p.non", MULTIPLE)).stdout.count("*") == 1 + 2 * 4
    assert "line logic is enough" in cli("unique", saved("p.non", UNIQUE)).stdout
    assert "nonosolve repair" in cli("solve", saved("p.non", IMPOSSIBLE)).stdout


def test_solve_all(cli, saved):
    records = cli("solve", "--all", saved("p.non", permutations(3)), "--json").records
    assert len({tuple(record["grid"]) for record in records}) == len(records) == 6
    cut = cli("solve", "--all", saved("p.non", permutations(12)), "--json", "--time-limit", 0.2)
    assert (cut.records[-1]["status"], cut.exit_code) == ("unknown", 3)


def test_a_count_past_pythons_digit_limit_is_printed(cli, saved, monkeypatch):
    monkeypatch.setattr(nonosolve, "count", lambda *_, **__: CountResult(Status.EXACT, 10**5000))
    name, written = saved("p.non", UNIQUE), "1" + "0" * 5000
    assert written in cli("count", name).stdout
    printed = CliRunner().invoke(main, ["count", name, "--json"]).stdout
    assert f'"count": {written},' in printed and f'"count_text": "{written}"' in printed


def test_standard_input(cli):
    result = cli("count", "-", "--json", input='{"rows": [[1], [1]], "columns": [[1], [1]]}')
    assert (result.records[0]["count"], result.records[0]["count_text"]) == (2, "2")


@pytest.mark.parametrize("clue", ["-1", "1.5", "1,0,1"])
def test_bad_input_gets_one_located_line(cli, saved, clue):
    result = cli("solve", saved("p.non", f"width 3\nheight 1\nrows\n{clue}\ncolumns\n1\n0\n0\n"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.fullmatch(r"error: p\.non.*line 4.*\n", result.stderr)


def test_an_easy_puzzle_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", SAMPLES / "cat.non"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "nonosolve.solving" in imports
    assert not re.search(r"\| +(ortools|numpy|rich|PIL|multiprocessing|constraint)\b", imports)


def test_the_version_names_the_kernel_and_the_twin_agrees(compiled):
    twin = {"NONOSOLVE_KERNEL": "python"}
    assert "(compiled kernel)" in run_command("--version").stdout
    assert "Python twin" in run_command("--version", env=twin).stdout
    arguments = ("unique", "-q", SAMPLES / "faulty", SAMPLES / "anchor.non")
    assert run_command(*arguments, env=twin).stdout == run_command(*arguments).stdout != ""


def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""}
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=environment
    )
    os.close(theirs)
    output = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(ours, 65536):
            output += chunk
    os.close(ours)
    process.wait()
    return output.decode()


@posix_only("a pseudo-terminal")
def test_a_terminal_gets_colour():
    backgrounds = set(
        re.findall(r"\x1b\[48;5;(\d+)", on_a_terminal("solve", SAMPLES / "flower.non"))
    )
    assert len(backgrounds) == 1 + len(load(SAMPLES / "flower.non").palette)


@posix_only("a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(saved, tmp_path):
    pack = tmp_path / saved("p.nonpack", [UNIQUE, dominoes(40)])
    assert "1 done" in on_a_terminal("unique", pack, "--time-limit", 2, "--workers", 1)


@pytest.mark.parametrize(
    "output", [["print", "-o", "earlier.pdf"], ["audit", "--report", "earlier.csv"]]
)
def test_a_mistyped_path_does_not_cost_earlier_output(cli, saved, tmp_path, output):
    earlier = tmp_path / saved(output[-1], "earlier")
    assert cli(*output, saved("p.non", UNIQUE), "missing.non", "--workers", 1).exit_code == 2
    assert earlier.read_text() == "earlier"


def test_a_missing_folder_does_not_become_a_file(cli, saved, tmp_path):
    assert cli("convert", saved("p.non", UNIQUE), "out/", "--to", "json").exit_code == 2
    assert not (tmp_path / "out").exists()


def test_a_blank_line_is_an_empty_clue_when_nothing_else_fits(cli, saved):
    result = cli("solve", saved("p.txt", "rows\n1\n\n1\ncolumns\n1 1\n"), "--json")
    assert result.records[0]["grid"] == ["#", ".", "#"] and "p.txt: line 3" in result.stderr
