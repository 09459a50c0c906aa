"""Submitted grids, and the pictures and workbooks that they arrive in."""

import io
import re
import struct
import zlib

import pytest
from formats.public import entries_in, puzzles_in
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Color, PatternFill
from PIL import Image

from nonosolve import FormatError, Grid, LimitError, Puzzle, dumps, loads, make

PICTURE = Grid(["##.#.", "#....", "....."])
PUZZLE = Puzzle.from_grid(PICTURE)
INVERSE = Puzzle.from_grid(["..#.#", ".####", "#####"])
COLOURED = Puzzle.from_grid(["xb.", "b.."], palette={"x": "#cc0000", "b": "#0000cc"})


def submitted(data, puzzle=PUZZLE, black=0):
    (entry,) = entries_in(data, puzzle, "grid", black=black)
    return entry


def advises_black(inverted_entry):
    """Only a bare matrix gets this advice."""
    assert "valid with black and white swapped" in inverted_entry.note
    return "unless --black 1 is given" in inverted_entry.note


def png(rows, colours, mode="RGB", scale=1, format="PNG") -> bytes:
    image = Image.new(mode, (len(rows[0]) * scale, len(rows) * scale))
    for y in range(image.height):
        for x in range(image.width):
            image.putpixel((x, y), colours[rows[y // scale][x // scale]])
    stream = io.BytesIO()
    image.save(stream, format)
    return stream.getvalue()


def saved(book: Workbook) -> bytes:
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "##.#.\n#....\n.....",
        "# # . # .\n# . . . .\n. . . . .",
        "XX-X-\nX----\n-----",
        "██x█x\n█xxxx\nxxxxx",
        "⬛\ufe0f⬛⬜⬛⬜\n⬛⬜⬜⬜⬜\n⬜⬜⬜⬜⬜",
        "BBWBW\nBWWWW\nWWWWW",
        "## #\n#\n",
        '["##.#.", "#....", "....."]',
        '["# # . # .", "# . . . .", ". . . . ."]',
        '{"status": "solved", "puzzle": 1, "grid": ["##.#.", "#....", "....."]}',
        "█;■;x;#;\n■;x\n",
        "■,■,x,■,x\n■,x,x,x,x\nx,x,x,x,x\n",
        ",,2,1,0,1,0\n2,1,#,#,x,#,x\n,1,#,x,x,x,x\n,0,x,x,x,x,x\n",
        "1,1,,1,\n1,,,,\n",
        "My answer,,,,\n,,,,\nX,X,,X,\nX,,,,\n,,,,\n",
        ",,2,1,0,1,0\n2,1,#,#,,#,\n,1,#,,,,\n,0,,,,,\n",
        "P1 5 3 11010 10000 00000",
        dumps(PUZZLE).replace("goal", "saved"),
        dumps(PUZZLE).split("goal")[0] + 'saved "##-#-#---------"',
    ],
)
def test_grid_spellings(text):
    entry = submitted(text)
    assert (entry.error, entry.grid) == (None, PICTURE)
    assert not advises_black(submitted(text, INVERSE))


@pytest.mark.parametrize(
    "text",
    [
        "00101\n01111\n11111",
        "0 0 1 0 1\n0 1 1 1 1\n1 1 1 1 1",
        "0,0,1,0,1,\n0,1,1,1,1,\n1,1,1,1,1,\n,,,,,\n",
        "0.0,0.0,1.0,0.0,1E+00\n0,1,1,1,1\n1,1,1,1,1\n",
        "0.0 0.0 1.0 0.0 1.000e+00\n0.0 1.0 1.0 1.0 1.0\n1.0 1.0 1.0 1.0 1.0\n",
        "[[0,0,1,0,1],[0,1,1,1,1],[1,1,1,1,1]]",
        '{"matrix": [["0","0","1","0","1"],[0,1,1,1,1],[1,1,1,1,1]]}',
    ],
)
def test_zero_is_black_in_a_bare_matrix_unless_told_otherwise(text):
    assert submitted(text).grid == PICTURE
    assert submitted(text, black=1).grid == INVERSE.goal
    swapped = re.sub(r"[.+]\d+|[01]", lambda at: {"0": "1", "1": "0"}.get(at[0], at[0]), text)
    assert advises_black(submitted(swapped))


def test_tournament_answers_keep_their_own_convention(cli, saved):
    answers = saved("answers", "$1\n1\t1\n0\t-1\n$2\n1\t0\n0\t1\n0\t1\n1\t0\n")
    # Where every cell is given, the broken givens are the cells that hold the other mark.
    grids = [["?"] * 4 for _ in range(3)]
    for given, other, name in ((".", "#", "empty.json"), ("#", ".", "full.json")):
        puzzle = saved(name, Puzzle.from_grid([given * 2] * 2, givens=[given * 2] * 2))
        records = cli("check", puzzle, answers, "--json").records
        for grid, record in zip(grids, records, strict=True):
            for cell in record["broken_givens"]:
                grid[2 * (cell["row"] - 1) + cell["column"] - 1] = other
    assert list(map("".join, grids)) == ["##.?", "#..#", ".##."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (dumps(PUZZLE), "a goal is never a submission"),
        ("##\n..", "the grid is 2 wide and 2 high"),
        ("##.#.\n#.r..\n.....", "line 2, cell 3: 'r' is not a known mark"),
        ("0,0,1,0,1\n0,,1,1,1\n1,1,1,1,1", "line 2, cell 2: expected 0 or 1"),
        ("XXOXO\nXOOOO\nOOOOO", "either 'O' or 'X' could be the filled cell"),
        (
            '{"rows": [[1]], "columns": [[1], []], "grid": ["#."], "matrix": [[1, 0]]}',
            "hold different submissions",
        ),
    ],
)
def test_bad_grid(text, words):
    assert words in submitted(text).error


def test_a_cross_beside_a_fill_is_empty_in_a_sheet_too():
    assert submitted("X;■;;#\nx\n").grid == Grid([".#.#.", ".....", "....."])


def test_a_blank_line_is_a_row_only_if_one_is_missing():
    gapped = Puzzle.from_grid(["##", "..", "#."])
    assert submitted("X,X\n\nX,\n", gapped).grid == gapped.goal
    assert submitted("X,X\n\n,\n\nX,\n", gapped).grid == gapped.goal


def test_letters_are_the_puzzles_colours():
    assert submitted("XB.\nb..", COLOURED).grid == COLOURED.goal
    assert "'g' is not a colour of this puzzle" in submitted("gb.\nb..", COLOURED).error


def test_a_saved_grid_is_matched_by_colour_not_by_letter():
    other = Puzzle.from_grid(["bx.", "x.."], palette={"b": "#cc0000", "x": "#0000cc"})
    assert submitted(dumps(other).replace("goal", "saved"), COLOURED).grid == COLOURED.goal


@pytest.mark.parametrize(
    ("mode", "ink", "paper", "threshold"),
    [
        ("1", 0, 1, False),
        ("RGBA", (0, 0, 0, 255), (0, 0, 0, 0), False),
        ("L", 90, 200, True),
        ("I;16", 9000, 60000, True),
    ],
)
def test_png_in_black_and_white(mode, ink, paper, threshold):
    (entry,) = puzzles_in(png(PICTURE, {"#": ink, ".": paper}, mode))
    assert entry.puzzle == PUZZLE
    assert ("50%" in (entry.note or "")) == threshold


def test_png_colours_become_a_palette():
    puzzle = loads(png(["rk.", "k.."], {"r": (204, 0, 0), "k": (0, 0, 0), ".": (255, 255, 255)}))
    assert puzzle == Puzzle.from_grid(["rk.", "k.."], palette={"r": "#cc0000", "k": "#000000"})


def test_an_enlarged_png_answer_maps_to_the_nearest_colours():
    colours = {"x": (220, 10, 0), "b": (0, 0, 200), ".": (250, 250, 250), "g": (0, 200, 0)}
    assert submitted(png(COLOURED.goal, colours, scale=3), COLOURED).grid == COLOURED.goal
    error = submitted(png(["xb.", "bg."], colours), COLOURED).error
    assert "row 2, column 2: the puzzle has no colour like #00c800" in error


def test_png_past_the_limits():
    with pytest.raises(LimitError, match="1,024 cells a side"):
        loads(png(["#" * 1025], {"#": 0}, "1"))
    with pytest.raises(LimitError, match="33 colours"):
        loads(png([range(33)], {at: (at, 200, 0) for at in range(33)}))


@pytest.mark.parametrize("side", [8000, 10_000, 60_000])
def test_an_image_with_a_vast_header_is_refused(side):
    data = bytearray(png(["#"], {"#": 0}, "1"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(LimitError, match="50 megapixels"):
        make(bytes(data), 5)
    with pytest.raises(LimitError, match="50 megapixels"):
        loads(bytes(data))


def test_an_image_may_be_a_raster_but_not_postscript():
    shades = {"#": 0, ".": 255}
    rows = ["..#..", ".###.", "..#.."]
    made = make(png(rows, shades, "L", format="JPEG"), 3)
    assert made.puzzle.goal == Grid([".#.", "###", ".#."])
    with pytest.raises(FormatError, match="not an image"):
        make(png(rows, shades, "L", format="EPS"), 3)


@pytest.mark.parametrize("dark", [Color("FF202020"), Color(theme=1), Color(indexed=8)])
def test_workbook_with_a_cover_a_title_and_dark_fills(dark):
    book = Workbook()
    book.active["A1"] = "Puzzles of the month"
    sheet = book.create_sheet("Hook")
    for row in (["Hook"], [], [None, None, 2, 1, 0, 1.0, "0"], [2, 1], [None, 1], [None, 0]):
        sheet.append(row)
    for cell in ("C4", "D4", "F4", "C5", "A3", "C3"):
        sheet[cell].fill = PatternFill("solid", dark)
    sheet["E5"].fill = PatternFill("solid", Color(theme=1, tint=0.8))
    (entry,) = puzzles_in(saved(book))
    assert (entry.puzzle.rows, entry.puzzle.columns) == (PUZZLE.rows, PUZZLE.columns)
    assert (entry.puzzle.title, entry.grid) == ("Hook", PICTURE)


def test_a_painted_workbook_answers_a_colour_puzzle():
    book = Workbook()
    for cell, colour in (("A1", "CC0000"), ("B1", "0000FF"), ("A2", "0000CC")):
        book.active[cell].fill = PatternFill("solid", colour)
    assert submitted(saved(book), COLOURED).grid == COLOURED.goal


@pytest.mark.parametrize(
    ("fill", "cell"), [("808080", "#"), ("A6A6A6", "#"), ("FFFF99", "#"), ("F2F2F2", ".")]
)
def test_any_fill_is_a_mark_but_a_pale_grey_beside_a_stronger_one(fill, cell):
    book = Workbook()
    book.active["A1"] = "#"
    book.active["B1"].fill = PatternFill("solid", fill)
    entry = submitted(saved(book), Puzzle.from_grid(["##"]))
    assert entry.grid == Grid(["#" + cell])
    assert ("read as empty" in (entry.note or "")) == (cell == ".")


def test_a_formula_without_a_result_is_not_a_blank_clue():
    book = Workbook()
    book.active.append([None, 1, "=2-1"])
    book.active.append([2])
    (entry,) = puzzles_in(saved(book))
    assert "cell C1: the formula has no saved result" in entry.error


def test_workbook_errors_name_the_cell():
    book = Workbook()
    book.active.append([None, 1, 1.5])
    book.active.append([2])
    (entry,) = puzzles_in(saved(book))
    assert "cell C1: '1.5' is not a whole number" in entry.error
    book.active["A1000000"] = 1
    with pytest.raises(LimitError):
        loads(saved(book))


def test_a_written_workbook_has_numbers_and_no_formula():
    data = dumps(Puzzle([[2]], [[1], [1]], title="=1+1"), "xlsx")
    rows = list(load_workbook(io.BytesIO(data)).active.values)
    assert rows == [("Title: =1+1", None, None), (None, 1, 1), (2, None, None)]
