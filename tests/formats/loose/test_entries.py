"""An entry in any everyday dress is read as what was sent, so a wrong one is never valid."""

import io
import json
import random

import pytest
from formats.public import entries_in
from openpyxl import Workbook, load_workbook
from openpyxl.styles import PatternFill
from support import noise

from nonosolve import Grid, GridError, Puzzle, check, dumps, read_grid


def message(chance, rows, _puzzle):
    filled, empty = chance.choice(["#.", "X.", "■□", "10", "#-", "⬛⬜", "*_"])
    between = chance.choice(["", "", " ", ", ", " | "])
    frame = chance.choice(
        [
            "{1}",
            "> {1}",
            ">> {1}",
            "{0:2} {1}",
            "Row {0}: {1}",
            "{0}. {1}",
            '  "{1}",',
            "[{1}]  <- row {0}",
            "| {1} |",
        ]
    )
    cells = [between.join(row.translate({35: filled, 46: empty})) for row in rows]
    body = chance.choice(["\n", "\n", "\n\n"]).join(
        frame.format(*line) for line in enumerate(cells, 1)
    )
    if chance.random() < 0.1:
        body = "Answer: " + "".join(cells).replace(between, "")
    wrapper = chance.choice(
        [
            "{}",
            "Dear editor,\n\n{}\n\nYours, No. 12",
            "Rows: as given, 2 1 and so on.\n```text\n{}\n```\nI checked it.",
        ]
    )
    return wrapper.format(body)


def workbook(chance, rows, puzzle):
    if chance.random() < 0.5:
        book = load_workbook(io.BytesIO(dumps(puzzle, "xlsx")))
        top, left = book.active.max_row - puzzle.height, book.active.max_column - puzzle.width
    else:
        book, top, left = Workbook(), chance.randrange(2, 5), chance.randrange(4)
        book.active["A1"] = "My entry"
    sheet = book.active
    mark = chance.choice(["X", "#", 1, "FFFF00", "D9D9D9", "000000", "4472C4"])
    paper = chance.choice([None, None, "FFFFF0"]) if len(str(mark)) == 6 else None
    for y, row in enumerate(rows, top + 1):
        for x, cell in enumerate(row, left + 1):
            if fill := (mark if cell == "#" and len(str(mark)) == 6 else paper):
                sheet.cell(y, x).fill = PatternFill("solid", fill)
            elif cell == "#":
                sheet.cell(y, x, mark)
    if chance.random() < 0.5:
        sheet.cell(top + len(rows) + 2, 1, "Reader no.")
        sheet.cell(top + len(rows) + 2, 2, 12)
        sheet.cell(top + 2, left + puzzle.width + 2, "this row was hard")
    if chance.random() < 0.5:
        book.create_sheet("Details", chance.randrange(2)).append(["Name", "Ann", "Age", 9])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(("dress", "cases"), [(message, 500), (workbook, 60)])
def test_an_entry_with_a_wrong_cell_is_never_valid(dress, cases):
    refusals = 0
    for seed in range(cases):
        chance = random.Random(seed)
        puzzle = noise(*chance.sample(range(5, 12), 2), 0.55, seed)
        rows = [list(row) for row in puzzle.goal]
        if wrong := seed % 2:
            row, at = chance.choice(rows), chance.randrange(puzzle.width)
            row[at] = "#."[row[at] == "#"]
        sent = Grid(map("".join, rows))
        data = dress(chance, list(sent), puzzle)
        try:
            grid = read_grid(puzzle, data, black=1)
        except GridError as error:
            assert error.cause != "there are several grids", data  # `check` would judge each
            refusals += 1
        else:
            assert (grid, check(puzzle, grid).ok) == (sent, not wrong), data
    assert refusals < cases / 20


PUZZLE = Puzzle.from_grid(["##.#", "#...", ".##."])
RIGHT = str(PUZZLE.goal)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            f"My first try:\n{RIGHT}\nNo, rather this:\n{RIGHT[:-1]}#",
            "two different grids, at lines 2 and 6",
        ),
        (f"{RIGHT}\n\n{RIGHT[:-1]}#", "two different grids"),
        (f"Here it is:\n{RIGHT}\n#..#", "no grid of 3 rows of 4 cells"),
        (f"Here it is:\n{RIGHT}\n#..#.", "no grid of 3 rows of 4 cells"),
        (f"{RIGHT}\n\nFinal answer:\nXXOX\nXOOO\nOXXX", "two different grids"),
        (f"{RIGHT}\n\nSorry, correction:\n{RIGHT[:-1]}", "two different grids"),
        ("I could not solve it, sorry.", "no grid of 3 rows"),
        (
            json.dumps(
                {"rows": PUZZLE.rows, "cols": PUZZLE.columns, "solution": list(PUZZLE.goal)}
            ),
            "a goal is never",
        ),
    ],
)
def test_what_is_not_one_grid(text, words):
    (entry,) = entries_in(text, PUZZLE)
    assert words in entry.error


@pytest.mark.parametrize(
    "text",
    [
        f"Here it is:\n----\n{RIGHT}\n----\nOnce more:\n{RIGHT}",
        "| | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| 1 | X | X | | X |\n| 2 | X | | | |\n| 3 | | X | X | |",
        f"<think>\nSo far:\n##??\n????\n?##?\n</think>\n<answer>\n{RIGHT}\n</answer>",
        f"{RIGHT}\n\nOn Monday, Ann wrote:\n" + "> ....\n" * 3,
        "Here 1 = filled and 0 = empty:\n1 & 1 & 0 & 1 \\\\\n1 & 0 & 0 & 0 \\\\\n0 & 1 & 1 & 0",
        "Done!\n🟩🟩⬜🟩\n🟩⬜⬜⬜\n⬜🟩🟩⬜",
        "[X][X][ ][X]\n[X][ ][ ][ ]\n[ ][X][X][ ]",
        "The answer is [[0,0,1,0],[0,1,1,1],[1,0,0,1]], I think.",
        f"Sure thing:\n```json\n{json.dumps({'solution': list(PUZZLE.goal)})}\n```",
        json.dumps({"name": "Ann", "grid": "##.##....##."}),
        "     2 1 1 1\n       1\n2 1  # # . #\n  1  # . . .\n  2  . # # .",
    ],
)
def test_a_grid_is_found(text):
    (entry,) = entries_in(text, PUZZLE)
    assert (entry.error, entry.grid) == (None, PUZZLE.goal)


@pytest.mark.parametrize(
    ("filled", "empty"),
    [
        ((None, "FFFF00"), (None, "D9D9D9")),
        ((None, "D9D9D9"), ("x", None)),
        ((1, "000000"), (0, None)),
        ((True, None), (False, None)),
    ],
)
def test_a_sheet_that_marks_its_empty_cells_too(filled, empty):
    book = Workbook()
    for y, row in enumerate(PUZZLE.goal, 2):
        for x, cell in enumerate(row, 2):
            value, fill = filled if cell == "#" else empty
            book.active.cell(y, x, value).fill = (
                PatternFill("solid", fill) if fill else PatternFill()
            )
    book.save(stream := io.BytesIO())
    assert [entry.grid for entry in entries_in(stream.getvalue(), PUZZLE)] == [PUZZLE.goal]
