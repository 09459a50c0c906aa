"""A right entry with anything more in it, that could be meant as an answer, is never valid."""

import io
import json
import random
from itertools import count

import pytest
from formats.public import entries_in, entries_in_each, puzzles_in
from openpyxl import Workbook
from openpyxl.styles import PatternFill
from PIL import Image, ImageDraw
from support import noise

from nonosolve import GridError, Puzzle, read_grid

ALPHABETS = ["#.", "X.", "■□", "01", "#-", "⬛⬜", "*_", "BW", "X0", "#x"]
STRANGE_ALPHABETS = ["YN", "ab", "+~", "@%", "🔵🔘", "TF", "21", ("on", "off"), ("true", "false")]
FRAMES = ["{1}", "Row {0}: {1}", "{0}. {1}", '"{1}",', "[{1}]", "| {1} |", "{1}  <- row {0}"]


def drawn(chance, rows, alphabets=ALPHABETS):
    filled, empty = chance.choice(alphabets)
    between = chance.choice(["", "", " ", ", ", " | "] if len(filled) == 1 else [" ", ", "])
    frame = chance.choice(FRAMES)
    cells = (between.join({"#": filled, ".": empty}.get(c, c) for c in row) for row in rows)
    return [frame.format(number, row) for number, row in enumerate(cells, 1)]


def case(seed):
    chance = random.Random(seed)
    puzzle = noise(chance.randint(4, 11), chance.randint(4, 11), 0.55, seed)
    return chance, puzzle, list(puzzle.goal)


def with_cell(chance, rows, change):
    y, x = chance.randrange(len(rows)), chance.randrange(len(rows[0]))
    return [*rows[:y], rows[y][:x] + change(rows[y][x]) + rows[y][x + 1 :], *rows[y + 1 :]]


def flipped(chance, rows):
    return with_cell(chance, rows, {"#": ".", ".": "#"}.get)


SPOILS = {
    "sound": drawn,
    "wider": lambda chance, rows: drawn(chance, [row + chance.choice("#.") for row in rows]),
    "narrower": lambda chance, rows: drawn(chance, [row[:-1] for row in rows]),
    "taller": lambda chance, rows: drawn(chance, [*rows, rows[0]]),
    "shorter": lambda chance, rows: drawn(chance, rows[1:]),
    "a cell is lost": lambda chance, rows: drawn(chance, with_cell(chance, rows, lambda _: "")),
    "a slip": lambda c, rows: drawn(c, with_cell(c, rows, lambda _: c.choice("z7%!é"))),
    "strange marks": lambda chance, rows: drawn(chance, rows, STRANGE_ALPHABETS),
    "remarks": lambda chance, rows: [f"{row}\n  as its clue says" for row in drawn(chance, rows)],
    "spaced": lambda chance, rows: [f"{row}\n" for row in drawn(chance, rows)],
    "spaces": lambda chance, rows: [row.replace(".", " ") for row in rows],
    "flat": lambda chance, rows: ["".join(rows) + "#" * chance.randrange(2)],
    "one line": lambda chance, rows: ["It is " + chance.choice([" / ", " ", ", "]).join(rows)],
    "indented": lambda chance, rows: [
        json.dumps([[int(c == ".") for c in r] for r in rows], indent=1)
    ],
}


def verdicts(data, puzzle):
    return [entry.error or entry.status for entry in entries_in(data, puzzle)]


def test_the_styles_are_read_when_they_stand_alone():
    for seed in range(300):
        chance, puzzle, rows = case(seed)
        text = "\n".join(["Dear editor,", *drawn(chance, rows), "Yours, Ann"])
        assert read_grid(puzzle, text) == puzzle.goal, text


@pytest.mark.parametrize("seed", range(25))
def test_a_second_grid_that_differs(seed):
    texts = []
    for spoil in SPOILS.values():
        chance, puzzle, rows = case(seed)
        right, other = drawn(chance, rows), spoil(chance, flipped(chance, rows))
        quoted = [f"> {line}" for line in right]
        for lines in (
            [*right, "", "No, wait. My final answer:", *other],
            ["You wrote:", *quoted, "Mine:", *other],
            [*other, "", "On Monday, Ann wrote:", *quoted],
            [*right, "", *other],
        ):
            texts.append("\n".join(lines))
    for text, entries in zip(texts, entries_in_each(texts, puzzle), strict=True):
        assert "valid" not in [entry.status for entry in entries], text


@pytest.mark.parametrize("seed", range(10))
def test_two_grids_in_any_alphabet_and_at_any_indent(seed):
    chance, puzzle, rows = case(seed)
    scripts = [range(0x41, 0x5B), range(0x3B1, 0x3C9), range(0x3041, 0x3096), range(0x25A0, 0x25FF)]
    scripts += [range(0x4E00, 0x4F00), range(0x1F400, 0x1F43F), [*b"!$%+^~"]]
    texts = []
    for _ in range(40):
        alphabet = "".join(map(chr, chance.sample(chance.choice(scripts), 2)))
        grids = [drawn(chance, rows), drawn(chance, flipped(chance, rows), [alphabet])]
        indents = chance.choices(["", " ", "    ", "\t", "\u3000", " " * 17], k=2)
        parts = [
            "\n".join(pad + line for line in own) for pad, own in zip(indents, grids, strict=True)
        ]
        texts.append(chance.choice(["\n", "\n\n", "\nOder:\n"]).join(chance.sample(parts, 2)))
    for text, entries in zip(texts, entries_in_each(texts, puzzle), strict=True):
        assert "valid" not in [entry.status for entry in entries], text


def test_any_extra_mark():
    for seed in range(600):
        chance, puzzle, rows = case(seed)
        y, extra = chance.randrange(len(rows)), "#" * chance.randint(1, puzzle.width + 1)
        rows = chance.choice(
            [
                [*rows, extra],
                [extra, *rows],
                [*rows[:y], extra, *rows[y:]],
                [*rows[:y], rows[y] + "#", *rows[y + 1 :]],
                [*rows[:y], "#" + rows[y], *rows[y + 1 :]],
                [row + "#" for row in rows],
                ["#" + row for row in rows],
            ]
        )
        text = "\n".join(drawn(chance, rows, [own for own in ALPHABETS if own != "*_"]))
        assert "valid" not in verdicts(text, puzzle), text


PUZZLE = Puzzle.from_grid([".##.#.", "######", "#....#", "......", "..##.#"])
ROWS = list(PUZZLE.goal)
RIGHT = "\n".join(ROWS)
WRONG = [*ROWS[:2], "#.#..#", *ROWS[3:]]
ONES = RIGHT.replace("#", "1").replace(".", "0")
INVERSE = RIGHT.translate(str.maketrans("#.", ".#"))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{RIGHT}\nSorry, row 3 should be #.#..#", "left_over"),
        (f"{RIGHT}\nCorrection:\nRow 3: ######", "left_over"),
        (f"{RIGHT}\nAnd one more:\n######", "left_over"),
        (f"#.#.#.\nMy answer:\n{RIGHT}", "left_over"),
        (f"{RIGHT}\nOr so far:\n{RIGHT.replace('#', '?')}", "several_grids"),
        ("\n".join(f"{n} {row}" for n, row in zip("12346", ROWS, strict=True)), "bad_grid"),
        (f"1 = filled\n0 = filled\n{ONES}", "bad_grid"),
        (json.dumps({"solution": ROWS, "submission": ""}), "no_field"),
        (json.dumps({"grid": ROWS, "final": {"cells": WRONG}}), "several_grids"),
        (
            f"{RIGHT.replace('#', '?', 1)}\nFrom:\n{RIGHT}\nSo:\n{RIGHT.replace('#', '?', 1)}",
            "several_grids",
        ),
        (f"{RIGHT}\nOops, change the last row to ######", "left_over"),
        (f"{RIGHT}\nand then this:\n......", "left_over"),
        (f"{RIGHT}\n\nOr:\n{[[cell == '#' for cell in row] for row in WRONG]}", "several_grids"),
        (RIGHT.replace("######", "###### (X)"), "bad_grid"),
        ("\n".join([*WRONG, "Final answer:", RIGHT]), "several_grids"),
        (json.dumps({"solution": ROWS, "answer": "I give up"}), "no_field"),
        (json.dumps({"solution": ROWS, "cells": [[{"filled": True}]]}), "no_field"),
        (json.dumps({"grid": ROWS, "answer": WRONG}), "several_grids"),
        ("\n".join(map(",".join, ROWS)) + "\n\n\nCorrection:,#.#..#", "left_over"),
        (json.dumps({"grid": ROWS, "reply": "Rather:\n" + "\n".join(WRONG)}), "several_grids"),
        ("\n".join(map(",".join, ROWS)) + '\n"Rather:\n' + "\n".join(WRONG) + '"', "several_grids"),
        (json.dumps({"solution": ROWS, "ann": dict(enumerate(WRONG, 1))}), "no_field"),
        (json.dumps({"grid": ROWS, "expected": WRONG}), "several_grids"),
        (f"Row 1 could be:\n###...\n.###..\n..###.\nNo. So:\n{RIGHT}", "several_grids"),
        (RIGHT + "\nPS" * 10 + " long" * 10**6, "past_limit"),
    ],
    ids=count(),
)
def test_what_is_refused(text, kind):
    (entry,) = entries_in(text, PUZZLE)
    assert entry.kind == kind, entry.error


@pytest.mark.parametrize(
    "text",
    [
        f"Row 2 is full: ######. Row 1 could be ##.#.. or .##.#.\nSo:\n{RIGHT}",
        f"{RIGHT}\nTo check:\nRow 2: ###### gives 6\nColumn 1: .##.. gives 2",
        f"{RIGHT.replace('#', '?')}\nAnd in the end:\n{RIGHT}",
        f"Hmm...\n...\n{RIGHT}\n---\nIt took 100 minutes, #1 fan!\nLove,\nAnna xx",
        f"# = empty, . = filled\n{INVERSE}",
        "X = filled, O = empty\n" + RIGHT.replace("#", "X").replace(".", "O"),
        "\n".join(f"Row {n}: {ROWS[n - 1]}\n  since it must" for n in (2, 4, 1, 3, 5)),
        "  A B C D E F\n" + "\n".join(f"{n} {' '.join(row)}" for n, row in enumerate(ROWS)),
        "\n".join("| " + " | ".join(row.replace(".", " ")) + " |" for row in ROWS),
        json.dumps({"grid": ROWS, "goal": WRONG, "puzzle": [WRONG]}),
        json.dumps({"reply": f"I think:\n{RIGHT}"}),
        json.dumps({"grid": ROWS, "marks": ["......"] * 5, "solution": ROWS}),
        f"{RIGHT}\nStudent ID: 101101",
        f"{RIGHT}\nSorry that it is late.\nRow 2 was the easiest.",
        f"{RIGHT}\nThat is: {[(y, x) for y in range(5) for x in range(6) if ROWS[y][x] == '#']}",
        json.dumps({"answer": {f"row{n}": ROWS[n - 1] for n in (2, 4, 1, 3, 5)}}),
    ],
    ids=count(),
)
def test_what_is_accounted_for(text):
    assert verdicts(text, PUZZLE) == ["valid"]


@pytest.mark.parametrize(
    "sentence",
    ["Column 1 is filled.", "In row 3, 1 is filled.", "Cell 1 = filled", "So 1 is black at last."],
)
def test_a_sentence_is_no_legend(sentence):
    assert entries_in(f"{sentence}\n{ONES}", PUZZLE)[0].kind == "black"
    assert entries_in(f"{sentence}\n{ONES}", PUZZLE, black=0)[0].status == "invalid"


def test_a_chats_prompt_is_not_graded():
    chat = [{"role": "user", "content": RIGHT}, {"role": "assistant", "content": "/".join(WRONG)}]
    for value in ({"messages": chat}, chat):
        assert {entry.kind for entry in entries_in(json.dumps(value), PUZZLE)} == {"no_field"}


def test_an_entrys_own_palette_cannot_swap_the_inks():
    puzzle = Puzzle.from_grid(["rr.", "b.r"], palette={"r": "#ff0000", "b": "#0000ff"})
    entry = {"grid": ["rr.", "b.r"], "palette": {"r": "#0000ff", "b": "#ff0000"}}
    assert verdicts(json.dumps(entry), puzzle) == ["invalid"]


def test_a_legend_that_inverts_the_grid_is_obeyed():
    assert verdicts(f"# = empty\n{RIGHT}", PUZZLE) == ["invalid"]


def workbook(rows, mark, extra=(), **sheets):
    book = Workbook()
    cells = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    for y, x, own in [(y, x, mark) for y, x in cells] + list(extra):
        cell = book.active.cell(y + 3, x + 3)
        if len(str(own)) == 6:
            cell.fill = PatternFill("solid", own)
        else:
            cell.value = own
    for at, clue in enumerate(PUZZLE.rows + PUZZLE.columns):
        place = (at + 3, 2) if at < PUZZLE.height else (2, at - PUZZLE.height + 3)
        book.active.cell(*place, " ".join(map(str, clue)) or "0")
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize("mark", ["X", 1, "000000", "FFFF00"])
def test_a_mark_outside_a_sheets_grid(mark):
    assert verdicts(workbook(ROWS, mark), PUZZLE) == ["valid"]
    for y, x in [(5, 0), (0, 6), (9, 2), (2, 9), (20, 20)]:
        assert "outside the grid" in verdicts(workbook(ROWS, mark, [(y, x, mark)]), PUZZLE)[0]


def test_paint_outside_is_a_grid_unless_it_is_a_panel():
    banner = [(7, x, "4472C4") for x in range(6)]
    assert verdicts(workbook(ROWS, "000000", banner), PUZZLE) == ["valid"]
    second = [
        (y + 8, x, "4472C4") for y, row in enumerate(WRONG) for x in range(6) if row[x] == "#"
    ]
    assert "outside the grid" in verdicts(workbook(ROWS, "000000", second), PUZZLE)[0]


def test_a_hidden_sheet_is_nobodys_entry():
    book = Workbook()
    for sheet, rows in ((book.active, WRONG), (book.create_sheet("Answer"), ROWS)):
        for row in rows:
            sheet.append(list(row))
    book["Answer"].sheet_state = "hidden"
    book.save(stream := io.BytesIO())
    assert verdicts(stream.getvalue(), PUZZLE) == ["invalid"]


def png(colours, **options):
    image = Image.new("RGB", (6, 5))
    image.putdata([colours[cell] for cell in "".join([*ROWS[:3], "+.....", ROWS[4]])])
    image.save(stream := io.BytesIO(), "PNG", **options)
    return stream.getvalue()


def test_a_pale_mark_in_a_picture_is_not_dropped():
    white, black, blue = (255, 255, 255), (0, 0, 0), (150, 200, 255)
    assert verdicts(png({"#": blue, ".": white, "+": white}), PUZZLE) == ["valid"]
    assert "filled or empty" in verdicts(png({"#": black, ".": white, "+": blue}), PUZZLE)[0]
    more = {"save_all": True, "append_images": [Image.new("RGB", (6, 5))]}
    assert "several pages" in verdicts(png({"#": black, ".": white, "+": white}, **more), PUZZLE)[0]


def test_a_ring_in_an_enlarged_cell_is_not_taken_for_nothing():
    image = Image.open(io.BytesIO(png({"#": (0, 0, 0), ".": (255,) * 3, "+": (255,) * 3})))
    image = image.resize((240, 200), Image.Resampling.NEAREST)
    ImageDraw.Draw(image).ellipse((2, 122, 37, 157), outline="black", width=4)
    image.save(stream := io.BytesIO(), "PNG")
    with pytest.raises(GridError):
        read_grid(PUZZLE, stream.getvalue())


def test_a_second_submission_spoils_the_check_but_not_the_puzzle(cli, saved):
    clues = {"rows": PUZZLE.rows, "columns": PUZZLE.columns}
    name = saved("own.json", json.dumps(clues | {"grid": ROWS, "attempt": WRONG}))
    assert cli("check", name, "--json").records[0]["message"].endswith("submissions; keep one")
    assert cli("solve", name).exit_code == 0
    (entry,) = puzzles_in(json.dumps(clues | {"example": {"grid": ROWS}}))
    assert (entry.puzzle.rows, entry.grid) == (PUZZLE.rows, None)


@pytest.mark.parametrize(
    "css",
    [
        ".on{background:black}.on,.c{width:9px}",
        ".c{background:#fff}.c.on{background:#000}",
        "td.on{background:#000}.c:hover{background:#000}",
        ".on{background:#000}@media print{.a{color:red}.c{background:#000}}",
    ],
)
def test_a_table_may_be_painted_by_its_classes(css):
    cells = {"#": '<td class="c on"></td>', ".": '<td class="c"></td>'}
    table = "".join("<tr>" + "".join(map(cells.get, row)) + "</tr>" for row in ROWS)
    head = "MIME-Version: 1.0\nContent-Type: text/html\n\n"
    assert verdicts(f"{head}<style>{css}</style><table>{table}</table>", PUZZLE) == ["valid"]


def test_only_headers_between_two_grids_stop_the_pick():
    headers = "*From:* Ann\n\n*Sent:* Monday 10.12\n\n*To:* Bo\n"
    draft = "\n".join(WRONG)
    assert read_grid(PUZZLE, f"{draft}\n\n{RIGHT}\n{headers}", pick="last") == PUZZLE.goal
    with pytest.raises(GridError, match="two different grids"):
        read_grid(PUZZLE, f"{draft}\n{headers}{RIGHT}", pick="last")


def test_counts_beside_a_matrix_are_no_legend():
    entry = {"checks": {"wrong": 0, "blank": 0}, "grid": PUZZLE.goal.to_matrix(0)}
    assert verdicts(json.dumps(entry), PUZZLE) == ["valid"]


def test_a_row_too_many_on_the_last_line_is_an_error():
    assert entries_in(" ".join([*ROWS, ROWS[0]]), PUZZLE)[0].kind == "bad_grid"
