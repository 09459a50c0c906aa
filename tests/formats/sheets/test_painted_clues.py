"""Workbooks that show a clue's colour by painting it, and those that are only shaded."""

import io

import pytest
from formats.public import puzzles_in
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

from nonosolve import solve

RED, BLUE, GREY = "cc0000", "0000cc", "999999"

# rrb
# b.r
TOUCHING = [[None, None, 1, None, 1], [None, None, 1, 1, 1], [2, 1], [1, 1]]
TOUCHING_INKS = {RED: "C1 D2 E2 A3 B4", BLUE: "C2 E1 B3 A4"}

# #.#
# ...
# #.#
CORNERS = [[None, None, 1, None, 1], [None, None, 1, 0, 1], [1, 1], [None, 0], [1, 1]]


def read(rows, fills=None, fonts=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for colour, cells in (fills or {}).items():
        for cell in cells.split():
            book.active[cell].fill = PatternFill("solid", colour)
    for colour, cells in (fonts or {}).items():
        for cell in cells.split():
            book.active[cell].font = Font(color=colour)
    stream = io.BytesIO()
    book.save(stream)
    (entry,) = puzzles_in(stream.getvalue())
    return entry


def colours(puzzle, grid):
    return [[puzzle.palette.get(cell, ".").lstrip("#") for cell in row] for row in grid]


@pytest.mark.parametrize(
    "paint",
    [
        {"fills": TOUCHING_INKS},
        {"fonts": TOUCHING_INKS},
        {"fills": TOUCHING_INKS, "fonts": {"ffffff": "C1 C2 D2 E1 E2 A3 B3 A4 B4"}},
        {"fills": {"eeeeee": "C1 C2 D1 D2 E1 E2 A3 B3 A4 B4"}, "fonts": TOUCHING_INKS},
        {"fills": {"eeeeee": "C1 C2 D2 E1 E2 A3 B3 A4 B4"}, "fonts": TOUCHING_INKS},
    ],
)
def test_painted_clues_are_a_colour_puzzle(paint):
    entry = read(TOUCHING, **paint)
    assert colours(entry.puzzle, solve(entry.puzzle).grid) == [[RED, RED, BLUE], [BLUE, ".", RED]]
    assert "read as inks" in entry.note


def test_an_unpainted_clue_is_black_and_painted_cells_are_a_submission():
    entry = read(TOUCHING, {RED: TOUCHING_INKS[RED] + " C3 D3 E4", "000000": "E3 C4"})
    black = "000000"
    assert colours(entry.puzzle, entry.grid) == [[RED, RED, black], [black, ".", RED]]
    assert solve(entry.puzzle).grid == entry.grid


def test_a_typo_leaves_the_colours_in_place():
    entry = read([*TOUCHING[:3], [1, 2]], TOUCHING_INKS)
    assert set(entry.puzzle.palette.values()) == {"#" + RED, "#" + BLUE}


@pytest.mark.parametrize(
    "paint",
    [
        {"fills": {BLUE: "C1 C2 A3 B3"}},  # stripes whose totals happen to agree
        {"fills": {BLUE: "C1 D1 E1 A3 B3"}},  # bands across the whole sheet
        {"fonts": {GREY: "C1 A3 A5"}},  # clues that a player has finished
    ],
)
def test_decoration_leaves_a_puzzle_black_and_white(paint):
    puzzle = read(CORNERS, **paint).puzzle
    assert (puzzle.rows, dict(puzzle.palette)) == (((1, 1), (), (1, 1)), {})


def test_colours_that_may_be_either_are_refused():
    entry = read(CORNERS, fonts={RED: "C1 A3 A5"})
    assert "#cc0000 totals 2 in the rows and 1 in the columns" in entry.error
