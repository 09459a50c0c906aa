"""Grading a table of answers, and the ways of reading one entrant's grid that come with it."""

import csv
import io
import json
import os
import subprocess
from email.message import EmailMessage
from pathlib import Path

import pytest
from openpyxl import Workbook
from support import COMMAND, posix_only

from nonosolve import Grid, GridError, OptionError, Puzzle, dumps, read_grid

PUZZLE = Puzzle.from_grid([".##.#.", "######", "#....#", "..##.#"])
OTHER = Puzzle.from_grid(["##.", ".##"])
RIGHT = "\n".join(PUZZLE.goal)
WRONG = RIGHT.replace("#....#", "#.#..#")
THOUGHT = "This clue leaves little room for anything else.\n"
ANSWERS = {
    "ann": (f"Here it is:\n{RIGHT}", "valid"),
    "=1+1": (WRONG, "invalid"),
    "<b>": (RIGHT.replace("#", "?", 1), "incomplete"),
    "dee": ("", "error"),
    "eve": ("I could not do it.", "error"),
    "fay": (json.dumps(PUZZLE.goal.to_matrix()), "valid"),
}
RECORDS = [{"Name": name, "Answer": text} for name, (text, _) in ANSWERS.items()]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def as_csv(delimiter):
    writer = csv.DictWriter(stream := io.StringIO(), ["Name", "Answer"], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(RECORDS)
    return stream.getvalue()


def as_workbook():
    book = Workbook()
    for y, row in enumerate([["Name", "Answer"], *(record.values() for record in RECORDS)], 1):
        for x, text in enumerate(row, 1):
            book.active.cell(y, x, text).data_type = "s"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


TABLES = {
    "a.jsonl": lambda: lines(RECORDS).encode("utf-8-sig"),
    "wide.jsonl": lambda: lines(RECORDS).encode("utf-16"),
    "a.json": lambda: json.dumps(RECORDS, indent=1).encode(),
    "wrapped.json": lambda: json.dumps({"results": RECORDS}).encode(),
    "run.json": lambda: json.dumps({"model": "m", "tags": [{}], "results": RECORDS}).encode(),
    "a.csv": lambda: as_csv(",").encode("utf-8-sig"),
    "semicolons.csv": lambda: as_csv(";").encode(),
    "a.xlsx": as_workbook,
}


def results(run):
    return [(record["id"], record["status"]) for record in run.records]


@pytest.mark.parametrize("name", TABLES)
def test_every_record_gets_one_result_with_its_id(cli, saved, name):
    Path(name).write_bytes(TABLES[name]())
    run = cli("check", saved("p.non", PUZZLE), name, "--field", "Answer", "--id", "Name", "--json")
    assert results(run) == [(own, status) for own, (_, status) in ANSWERS.items()]
    assert "6 records: 2 valid, 1 invalid, 1 incomplete, 2 unreadable" in run.stderr


def test_ids_stay_text_in_reports(cli, saved):
    words = ["check", saved("p.non", PUZZLE), saved("a.jsonl", lines(RECORDS)), "--field", "Answer"]
    for report in ("r.csv", "r.html"):
        cli(*words, "--id", "Name", "--report", report)
    rows = csv.DictReader(io.StringIO(Path("r.csv").read_text("utf-8-sig")))
    assert [row["id"] for row in rows][:3] == ["ann", "'=1+1", "<b>"]
    assert "[&lt;b&gt;]" in Path("r.html").read_text("utf-8")


def test_a_bad_record_spoils_only_itself(cli, saved):
    text = lines([{"id": 1, "a": RIGHT}, {"id": 2}, [1]]) + "{broken\n" + lines([{"a": RIGHT}])
    run = cli("check", saved("p.non", PUZZLE), saved("a.jsonl", text), "--field", "a", "--json")
    errors = [(2, "error"), (None, "error"), (None, "error")]
    assert results(run) == [(1, "valid"), *errors, (None, "valid")]


def test_without_a_field_the_error_names_the_fields(cli, saved):
    run = cli("check", saved("p.non", PUZZLE), saved("a.csv", as_csv(",")))
    assert "--field names the answers among 'Name', 'Answer'" in run.stderr


def test_each_record_may_hold_its_own_puzzle(cli, saved):
    clues = {"rows": PUZZLE.rows, "columns": PUZZLE.columns}
    prompt = f"Solve this nonogram.\n{dumps(PUZZLE, 'typed')}\nReply with # and dots."
    own = [
        clues,
        {"puzzle": clues},
        {"puzzle": prompt},
        {"puzzle": f'Solve {json.dumps(clues)}\nReply as {{"grid": [[0, 1], [1, 0]]}}'},
        {"puzzle": "Cat", "row_clues": json.dumps(PUZZLE.rows), "col_clues": PUZZLE.columns},
        {"puzzle": "none"},
    ]
    records = [{"id": at, "reply": RIGHT} | puzzle for at, puzzle in enumerate(own)]
    run = cli("check", "--each", saved("a.jsonl", lines(records)), "--field", "reply", "--json")
    assert results(run) == list(enumerate(["valid"] * 5 + ["error"]))


@pytest.mark.parametrize("field", [[], ["--field", "grid"]])
def test_answers_pair_with_puzzles_by_id(cli, saved, field):
    puzzles = zip("abcd", (PUZZLE, OTHER, OTHER, OTHER), strict=True)
    saved("p.jsonl", lines({"id": own, "rows": p.rows, "columns": p.columns} for own, p in puzzles))
    answers = [("b", OTHER), ("a", PUZZLE), ("c", OTHER), ("c", OTHER), ("z", OTHER), (None, OTHER)]
    saved("a.jsonl", lines({"id": own, "grid": p.goal.rows} for own, p in answers))
    errors = [(own, "error") for own in ("c", "c", "z", None, "d")]
    run = cli("check", "p.jsonl", "a.jsonl", "--json", *field)
    assert results(run) == [("b", "valid"), ("a", "valid"), *errors]


def test_a_quiet_run_says_that_the_inverse_would_pass(cli, saved):
    inverse = saved("a.txt", RIGHT.translate(str.maketrans("#.", ".#")))
    assert "swapped" in cli("check", saved("p.non", PUZZLE), inverse, "--quiet").stdout


@pytest.mark.parametrize("last", [RIGHT, WRONG, RIGHT.replace("#", ".")])
def test_the_last_grid_is_picked(last):
    for draft in (RIGHT, WRONG, RIGHT[:-3]):
        grid = read_grid(PUZZLE, f"First:\n{draft}\nNo, rather:\n{last}", pick="last")
        assert "\n".join(grid) == last


@pytest.mark.parametrize("last", [RIGHT[:-7], RIGHT[:13], RIGHT + "#", RIGHT.replace("#", "Y", 1)])
def test_a_draft_never_stands_in_for_a_malformed_last_grid(last):
    with pytest.raises(GridError):
        read_grid(PUZZLE, f"First:\n{RIGHT}\nNo, rather:\n{last}", pick="last")


def test_read_grid_refuses_what_check_refuses():
    for content in ("", "No idea.", f"{RIGHT}\nor\n{WRONG}", b"\xff\xd8\xff"):
        with pytest.raises(GridError):
            read_grid(PUZZLE, content)
    with pytest.raises(OptionError):
        read_grid(PUZZLE, RIGHT, pick="first")


@pytest.mark.parametrize("empty", ["░░", "  "])
def test_cells_two_characters_wide(empty):
    assert read_grid(PUZZLE, RIGHT.replace("#", "██").replace(".", empty)) == PUZZLE.goal


def mail(text, attached=None, subtype="plain"):
    message = EmailMessage()
    message["Subject"] = "My entry"
    message.set_content(text, subtype=subtype, cte="base64")
    if attached:
        message.add_attachment(attached.encode(), "text", "plain", filename="grid.txt")
    return bytes(message)


def test_a_mail_and_its_attachments_must_agree():
    html = mail("<p>Mine:</p>" + RIGHT.replace("\n", "<br>"), subtype="html")
    for content in (mail(RIGHT), mail("See the file.", RIGHT), mail(RIGHT, RIGHT), html):
        assert read_grid(PUZZLE, content) == PUZZLE.goal
    for content in (mail(RIGHT, WRONG), mail(RIGHT[:-1], RIGHT), mail("I forgot the file.")):
        with pytest.raises(GridError):
            read_grid(PUZZLE, content)


def test_to_matrix_is_the_inverse_of_from_matrix():
    assert OTHER.goal.to_matrix() == [[0, 0, 1], [1, 0, 0]]
    assert Grid.from_matrix(OTHER.goal.to_matrix(black=1), black=1) == OTHER.goal
    with pytest.raises(GridError, match="undecided"):
        Grid(["#?"]).to_matrix()


def test_a_quoted_grid_is_not_picked_over_one_that_is_not():
    reply = f"Mine:\n{RIGHT}\nYou wrote:\n> " + WRONG.replace("\n", "\n> ")
    assert "\n".join(read_grid(PUZZLE, reply, pick="last")) == RIGHT


@pytest.mark.parametrize(
    ("flags", "statuses"),
    [([], ["valid"] * 2), (["--id", "ID"], ["valid"] * 2), (["--id", "typo"], ["error"] * 4)],
)
def test_an_id_column_of_another_name_never_pairs_by_position(cli, saved, flags, statuses):
    puzzles = enumerate((PUZZLE, OTHER), 1)
    saved("p.jsonl", lines({"id": own, "rows": p.rows, "columns": p.columns} for own, p in puzzles))
    saved("a.csv", f'ID,a\n2,"##.\n.##"\n1,"{RIGHT}"\n')
    run = cli("check", "p.jsonl", "a.csv", "--field", "a", "--json", *flags)
    assert [status for _, status in results(run)] == statuses


@pytest.mark.parametrize(
    ("name", "text", "statuses"),
    [
        ("long.csv", f'n,a\n1,"{THOUGHT * 3000}\n{RIGHT}"\n2,\n', ["valid", "error"]),
        ("names.csv", f'n;Name, first, last;a\n1;Ann;"{RIGHT}"\n', ["valid"]),
        ("one.csv", f'a\n""\n"{RIGHT}"\n', ["error", "valid"]),
        ("quote.csv", f'n,a\n1,"I said "no" twice"\n2,"{RIGHT}"\n', ["error", "valid"]),
        ("first.jsonl", "oops\n" + lines([{"a": RIGHT}]), ["error", "valid"]),
    ],
    ids=range(5),
)
def test_awkward_tables(cli, saved, name, text, statuses):
    run = cli("check", saved("p.non", PUZZLE), saved(name, text), "--field", "a", "--json")
    assert [status for _, status in results(run)] == statuses


@posix_only("named pipes")
def test_an_unreadable_entry_in_a_pipe_is_not_opened_again(cli, saved):
    os.mkfifo("entry")
    with subprocess.Popen([*COMMAND, "check", saved("p.non", PUZZLE), "entry"]) as run:
        try:
            Path("entry").write_text("I could not do it.")
            assert run.wait(60) == 2
        finally:
            run.kill()


def test_a_mail_of_too_many_parts_is_past_the_limit():
    message = EmailMessage()
    message.set_content(RIGHT)
    for number in range(20):
        message.add_attachment("Hello", filename=f"{number}.txt")
    with pytest.raises(GridError) as refusal:
        read_grid(PUZZLE, bytes(message))
    assert refusal.value.kind == "past_limit"


def test_answers_without_the_id_say_so(cli, saved):
    puzzles = [{"id": n, "rows": PUZZLE.rows, "columns": PUZZLE.columns} for n in (1, 2)]
    table = saved("a.jsonl", lines({"task": n, "a": RIGHT} for n in (2, 1)))
    run = cli("check", saved("p.jsonl", lines(puzzles)), table, "--field", "a", "--quiet")
    assert "paired in order" in run.stderr
    run = cli("check", saved("p.non", PUZZLE), table, "--field", "a", "--id", "tsak")
    assert "no id in a field 'tsak'" in run.stderr


@pytest.mark.parametrize(
    "layout", ["{0}\r{0}\r", "{0},\n{0},\n", "[\n{0},\n{0}\n]\n", "[{0}, {0}]"]
)
def test_json_lines_may_be_untidy(cli, saved, tmp_path, layout):
    (tmp_path / "t.jsonl").write_bytes(layout.format('{"reply": "#."}').encode())
    name = saved("p.json", '{"rows": [[1]], "columns": [[1], []]}')
    result = cli("check", name, "t.jsonl", "--field", "reply", "--json")
    assert [own["status"] for own in result.records] == ["valid", "valid"]
