"""What paper and a camera do to clues: curls, hairlines, shadows and the sheet's own edge."""

import numpy as np
import pytest
from pictured import Style, clues_of, drawn, first_cell, reading
from PIL import ImageDraw, ImageOps

from nonosolve import Puzzle
from nonosolve.scanning.ink import Ink
from nonosolve.scanning.layout import Body
from nonosolve.scanning.legibility import _covered_rows
from nonosolve.scanning.marks import Box, lines_beside
from nonosolve.scanning.sheet import CELL, flattened

DIGIT_HEIGHT = 18
SPARSE = Puzzle.from_grid(["##..#", ".###.", *["....."] * 5, ".#...", "..##.", "#..##"])


def digit_in(x, y, raised=0):
    top = y * CELL + 7 - raised
    return Box(x * CELL + 10, top, x * CELL + 22, top + DIGIT_HEIGHT)


def marks_beside(body, boxes):
    mask = np.zeros((20 * CELL, 20 * CELL), bool)
    for box in boxes:
        mask[box.area] = True
    lines, _ = lines_beside(body, Ink(mask, mask, mask, mask, DIGIT_HEIGHT, light=False))
    return [line.marks for line in lines]


def test_a_few_stray_cells_above_a_grid_do_not_bend_its_clues():
    def place(x, y):
        return complex(300 + 30 * x, 300 + 30 * y)

    grid = {(x, y): place(x, y) for x in range(20) for y in range(20)}
    strays = {(x, y): place(x + 0.4, y) for x in (9, 10) for y in (-5, -4)}
    sheet = flattened(np.full((1000, 1000, 3), 255, np.uint8), grid | strays)
    first_row = sheet.found.any(axis=1).argmax()
    drift = np.ptp(sheet.centres[first_row : first_row + 6, :, 0], axis=0)
    assert drift[sheet.found.any(axis=0)].max() < 3


def test_a_digit_that_breaks_at_a_hairline_is_one_mark():
    broken, whole = digit_in(2, 0), digit_in(2, 1)
    halves = broken._replace(bottom=broken.top + 8), broken._replace(top=broken.top + 10)
    _, column = marks_beside(Body(2, 2, 3, 3), [*halves, whole, digit_in(1, 2)])
    assert column == [whole, broken]


def test_clues_keep_their_rows_where_the_page_curls():
    rows = [[digit_in(5 - out, y, raised=3 * out) for out in range(6)] for y in range(2, 12)]
    assert marks_beside(Body(6, 2, 7, 12), [box for row in rows for box in row])[:10] == rows


@pytest.mark.parametrize("covered_row", [None, 0, 9])
def test_a_slope_of_light_is_no_cover_in_the_outer_rows(covered_row):
    ys, xs = np.indices((10 * CELL, 4 * CELL), np.float32) / CELL
    grey = 210 - 8 * ys - 12 * xs
    if covered_row is not None:
        grey[digit_in(1, covered_row).grown(6).area] = 250
    rows = [[digit_in(2, y)] for y in range(10)]
    flags = _covered_rows(rows, Box(3 * CELL, 0, 4 * CELL, CELL), grey)
    assert flags == [row == covered_row for row in range(10)]


def test_the_edge_of_the_paper_is_no_column_of_ones():
    on_a_table = ImageOps.expand(drawn(SPARSE, Style(zeros=False)), 60, "#6b4e35")
    assert reading(on_a_table) == clues_of(SPARSE)


def test_a_scratch_in_an_empty_line_is_no_number():
    image = drawn(SPARSE, Style(zeros=False))
    left, top = first_cell(image, SPARSE)
    x, y = left + 75, top + 132
    ImageDraw.Draw(image).line((x, y, x, y + 7), "black", 3)
    assert reading(image) == clues_of(SPARSE)
