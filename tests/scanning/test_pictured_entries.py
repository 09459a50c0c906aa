"""Reading a filled-in grid from pictures that the tests draw."""

import random

import pytest
from pictured import (
    CAT,
    FLOWER,
    HEART,
    Style,
    answer,
    drawn,
    first_cell,
    photographed,
    saved,
    scanned,
)
from PIL import Image, ImageDraw
from support import noise

from nonosolve import GridError, Puzzle, scan_grid


def read(puzzle, image, format="PNG"):
    return list(scan_grid(puzzle, saved(image, format)))


@pytest.mark.parametrize(
    ("layout", "empty", "format"),
    [
        ("boxed", ".", "PNG"),
        ("text", "x", "JPEG"),
        ("tiles", "x", "WEBP"),
        ("strips", "o", "PNG"),
        ("rules", "o", "JPEG"),
        ("frame", ".", "WEBP"),
        ("bare", "x", "PNG"),
    ],
)
def test_straight_or_tilted(layout, empty, format):
    image = drawn(HEART, Style(layout, 22), answer(HEART, empty))
    assert read(HEART, image if format == "PNG" else scanned(image, 3), format) == answer(HEART)


def test_a_photo_of_a_grid_full_of_dots():
    puzzle = noise(12, 12, 0.5)
    image = drawn(puzzle, Style("rules", 24), [row.replace(".", "o") for row in puzzle.goal])
    assert read(puzzle, photographed(image, 4)) == list(puzzle.goal)


def test_colour():
    assert read(FLOWER, scanned(drawn(FLOWER, Style(), answer(FLOWER)), 1)) == answer(FLOWER)


@pytest.mark.parametrize(("layout", "empty"), [("strips", "."), ("rules", "x")])
def test_a_dark_theme_is_told_by_its_clues_or_its_crosses(layout, empty):
    puzzle = Puzzle.from_grid(["##...", "..##.", ".....", "..#..", "....."])
    cells = [row.replace(".", empty) for row in puzzle.goal]
    assert read(puzzle, drawn(puzzle, Style(layout, dark=True), cells)) == list(puzzle.goal)


def test_a_dark_theme_with_neither_is_a_doubt():
    with pytest.raises(GridError, match="either the light or the dark cells"):
        read(HEART, drawn(HEART, Style("rules", dark=True), answer(HEART)))


def test_a_white_grid_on_a_dark_page_is_never_inverted():
    inverse = [row.translate(str.maketrans("#.", ".#")) for row in answer(CAT)]
    with pytest.raises(GridError, match="either the light or the dark cells"):
        read(CAT, drawn(CAT, Style("slots", dark=True), inverse))


@pytest.mark.parametrize("degrees", [90, 180])
def test_its_clues_show_which_way_up_it_is(degrees):
    image = drawn(HEART, Style(), answer(HEART)).rotate(degrees, expand=True)
    assert read(HEART, image) == answer(HEART)


def corners(puzzle, image, symbol):
    left, top = first_cell(image, puzzle)
    cells = [
        (x, y)
        for y, row in enumerate(answer(puzzle))
        for x, cell in enumerate(row)
        if cell == symbol
    ]
    return [(left + 30 * x, top + 30 * y) for x, y in cells]


def test_pencil_hatching_is_a_fill():
    image = drawn(CAT, Style(), [row.replace("#", ".") for row in answer(CAT, "x")])
    chance, pen = random.Random(1), ImageDraw.Draw(image)
    for x, y in corners(CAT, image, "#"):
        zigzag = [(x + (3, 27)[at % 2], y + 3 + 2 * at + chance.uniform(-1, 1)) for at in range(13)]
        pen.line(zigzag, (chance.randint(40, 110),) * 3, 2)
    assert read(CAT, scanned(image, 1)) == answer(CAT)


def test_a_cross_on_a_fill_is_a_doubt():
    image = drawn(HEART, Style(), answer(HEART))
    pen = ImageDraw.Draw(image)
    for x, y in corners(HEART, image, ".")[:2]:
        pen.rectangle((x, y, x + 30, y + 30), "#d33")
        pen.line((x + 6, y + 6, x + 24, y + 24), "white", 4)
        pen.line((x + 6, y + 24, x + 24, y + 6), "white", 4)
    with pytest.raises(GridError, match=r"row 1, column 1; row 1, column 4$"):
        read(HEART, image)


def test_the_clues_do_not_decide_what_is_read():
    shifted = [row[-1] + row[:-1] for row in answer(CAT)]
    inverse = [row.translate(str.maketrans("#.", ".#")) for row in answer(CAT)]
    for cells in (shifted, inverse, ["." * CAT.width] * CAT.height):
        assert read(CAT, drawn(CAT, Style(), cells)) == cells


def test_a_half_filled_cell_is_named():
    cells = answer(CAT)
    cells[4] = cells[4][:6] + "/" + cells[4][7:]
    with pytest.raises(GridError, match=r"what is in row 5, column 7$"):
        read(CAT, drawn(CAT, Style(), cells))


@pytest.mark.parametrize(("layout", "more"), [("boxed", 1), ("rules", -1), ("frame", 1)])
def test_a_grid_of_another_size_is_refused(layout, more):
    other = noise(10 + more, 10, 0.5)
    with pytest.raises(GridError, match="no grid of 10x10"):
        read(noise(10, 10), drawn(other, Style(layout), list(other.goal)))


def test_blank_lines_without_a_border_are_never_guessed():
    puzzle = Puzzle.from_grid(["." + row for row in noise(9, 10, 0.5).goal])
    page = Image.new("RGB", (500, 400), "white")
    page.paste(drawn(puzzle, Style("bare"), list(puzzle.goal)), (40, 10))
    with pytest.raises(GridError, match="clear edges"):
        read(puzzle, page)


def test_two_different_grids():
    page = Image.new("RGB", (900, 450), "white")
    for left, cells in ((0, answer(HEART)), (450, answer(HEART)[::-1])):
        page.paste(drawn(HEART, Style("rules"), cells), (left, 0))
    with pytest.raises(GridError, match="several grids"):
        read(HEART, page)
