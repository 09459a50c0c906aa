"""What apps and sites do to their clues: tints, second copies, logos, and things in the way."""

import random
from pathlib import Path

import pytest
from pictured import (
    CAT,
    HEART,
    Style,
    answer,
    clues_of,
    drawn,
    first_cell,
    reading,
    saved,
    tinted,
)
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from nonosolve import FormatError, GridError, Puzzle, Status, scan, scan_grid


def test_two_digit_clues_may_have_a_colour_of_their_own():
    puzzle = Puzzle.from_grid(["#" * 11 + "."] * 11 + ["#.#" + "." * 8 + "#"])
    slots = [(-1, row) for row in range(11)] + [(column, -1) for column in range(11)]
    assert reading(tinted(puzzle, "#d08000", slots)) == clues_of(puzzle)


def test_a_screens_coloured_fringes_are_no_inks():
    red, green, blue = drawn(HEART, Style()).split()
    fringed = ImageChops.offset(red, -1, 0), green, ImageChops.offset(blue, 1, 0)
    assert reading(Image.merge("RGB", fringed)) == clues_of(HEART)


def test_a_selected_row_and_column_are_no_ink_even_if_their_totals_agree():
    puzzle = Puzzle.from_grid(["#####", "###..", "####.", "##...", "#...."])
    assert reading(tinted(puzzle, "#22aa44", [(-1, 1), (2, -1)])) == clues_of(puzzle)


def with_second_copy(first, second):
    """With the clues of `second` again, right of the grid and below it."""
    image, other = drawn(first, Style()), drawn(second, Style())
    left, top = first_cell(image, first)
    right, bottom = image.width - 21, image.height - 21
    page = Image.new("RGB", (right + left, bottom + top), "white")
    page.paste(image)
    for at, clue in enumerate(second.rows):
        box = left - 30 * len(clue), top + 30 * at, left + 1, top + 30 * at + 31
        page.paste(other.crop(box), (right, box[1]))
    for at, clue in enumerate(second.columns):
        box = left + 30 * at, top - 30 * len(clue), left + 30 * at + 31, top + 1
        page.paste(other.crop(box), (box[0], bottom))
    return page


def test_clues_that_are_repeated_beyond_the_grid_are_no_empty_lines():
    assert reading(with_second_copy(CAT, CAT)) == clues_of(CAT)


def test_the_second_copy_supplies_a_clue_that_is_covered():
    page = with_second_copy(CAT, CAT)
    left, top = first_cell(drawn(CAT, Style()), CAT)
    page.paste("white", (0, top + 62, left - 3, top + 148))
    assert reading(page) == clues_of(CAT)


def test_a_line_with_a_number_in_its_cells_is_never_empty():
    puzzle = Puzzle.from_grid([*answer(HEART)[:4], "." * HEART.width, *answer(HEART)[4:]])
    image = drawn(puzzle, Style("slots", zeros=False))
    left, top = first_cell(image, puzzle)
    image.paste(image.crop((left - 27, top + 3, left - 3, top + 27)), (left + 63, top + 123))
    result = scan(saved(image))
    assert result.status is Status.FAILED and ("row", 4) in result.doubtful


@pytest.mark.parametrize(("seed", "cover"), [(0, "white"), (1, "#c89070"), (2, "black"), (3, None)])
def test_every_covered_or_blurred_line_is_named_and_none_is_0(seed, cover):
    rows = sorted(random.Random(seed).sample(range(CAT.height), 4))
    image = drawn(CAT, Style("slots"))
    left, top = first_cell(image, CAT)
    for row in rows:
        box = 0, top + 30 * row + 2, left - 2, top + 30 * row + 29
        image.paste(cover or image.crop(box).filter(ImageFilter.GaussianBlur(6)), box)
    result = scan(saved(image))
    assert result.doubtful == tuple(("row", row) for row in rows)
    assert result.status is Status.FAILED and "0" not in result.draft_text.split()


def test_a_logo_that_is_a_nonogram_is_not_a_second_puzzle():
    page = ImageOps.expand(drawn(CAT, Style(cell=36)), (0, 300, 0, 0), "white")
    page.paste(drawn(HEART, Style(cell=18), answer(HEART)), (20, 10))
    assert reading(page) == clues_of(CAT)


def test_a_finer_grid_that_is_poorly_numbered_is_not_a_second_puzzle():
    scrap = drawn(HEART, Style())
    left, top = first_cell(scrap, HEART)
    scrap.paste("white", (0, top, left - 2, top + 3 * 30))
    page = ImageOps.expand(drawn(CAT, Style(cell=40)), (0, scrap.height + 60, 0, 0), "white")
    page.paste(scrap, (20, 10))
    assert reading(page) == clues_of(CAT)


@pytest.mark.parametrize("digits", [0.25, 0.22])
def test_small_digits_in_large_cells(digits):
    puzzle = Puzzle.from_grid(["#####", "##.##", ".###.", "..#..", "#####"])
    style = Style("slots", cell=120, digits=digits, furniture=True)
    assert reading(drawn(puzzle, style)) == clues_of(puzzle)


def test_a_digit_too_small_for_the_sheet_is_read_from_the_image():
    rows = [[3, 1], [3, 2], [3, 1], [2, 1], [6], [6], []]
    puzzle = Puzzle(rows, [[6], [6], [3, 2], [2], [1, 3], [3, 2]])
    assert scan(Path(__file__).with_name("tiny-digits.png")).puzzle == puzzle


@pytest.mark.parametrize("zeros", [True, False])
def test_an_empty_last_row_is_kept_among_hairlines(zeros):
    puzzle = Puzzle.from_grid(["#...###.", ".....##.", "###.####", ".#......", "........"])
    style = Style("strips", cell=119, digits=0.27, dark=True, zeros=zeros)
    assert reading(drawn(puzzle, style)) == clues_of(puzzle)


def test_a_column_number_may_be_wrapped_onto_two_lines():
    puzzle = Puzzle.from_grid(["#.##.", "..###", *["##..#", "#.#.#"] * 5, "#####", ".##.."])
    assert puzzle.columns[::4] == ((1, 11), (12,))
    assert reading(drawn(puzzle, Style("text", digits=0.7, wraps=True))) == clues_of(puzzle)


def test_a_logo_does_not_stand_in_for_a_puzzle_that_cannot_be_read():
    image = drawn(CAT, Style(cell=40))
    page = ImageOps.expand(image.crop((image.width - 560, 0, *image.size)), (0, 300, 0, 0), "white")
    page.paste(drawn(HEART, Style(cell=18), answer(HEART)), (20, 10))
    with pytest.raises(FormatError, match="no clues left of the grid"):
        scan(saved(page))


@pytest.mark.parametrize("cover", ["black", "#e8b89a", "#ccc"])
def test_covered_numbers_are_missed_even_if_they_would_cancel_out(cover):
    puzzle = Puzzle.from_grid(["#.###", "...##", "#..##", "#.###", "#####"])
    image = drawn(puzzle, Style("slots"))
    left, top = first_cell(image, puzzle)
    for x, y in (left - 57, top + 3), (left + 3, top - 57):
        image.paste(cover, (x, y, x + 24, y + 24))
    result = scan(saved(image))
    assert (result.status, result.doubtful) == (Status.FAILED, (("row", 0), ("column", 0)))


def test_a_selected_line_may_be_white_on_black():
    image = drawn(HEART, Style("slots"))
    left, top = first_cell(image, HEART)
    for box in (0, top + 30, left, top + 60), (left + 120, 0, left + 150, top):
        image.paste(ImageOps.invert(image.crop(box)), box)
    assert reading(image) == clues_of(HEART)


def test_an_ink_whose_numbers_have_the_other_tone_is_not_overlooked():
    rows = ["#######", "#.....#", "#.y.y.#", "#.....#", "#..y..#", "#.....#", "#######"]
    face = Puzzle.from_grid([row.replace("#", "k") for row in rows], palette={"y": "#ffe030"})
    with pytest.raises(FormatError, match="the clues are in colour"):
        scan(saved(drawn(face, Style())))


@pytest.mark.parametrize("tile", ["#000000", "#c8d8f0"])
def test_each_number_may_stand_on_a_tile_of_its_own(tile):
    assert reading(drawn(CAT, Style("slots", 26, clue_tile=tile))) == clues_of(CAT)


def test_a_black_box_by_the_border_names_every_line_that_it_covers():
    image = drawn(HEART, Style())
    left, top = first_cell(image, HEART)
    image.paste("black", (left - 28, top + 60, left + 1, top + 120))
    image.paste("black", (left + 60, top - 28, left + 120, top + 1))
    result = scan(saved(ImageOps.expand(ImageOps.crop(image, 20), 3)))
    covered = {(axis, index) for axis in ("row", "column") for index in (2, 3)}
    assert result.status is Status.FAILED and set(result.doubtful) >= covered


def test_a_puzzle_in_black_and_grey_is_in_colour_even_if_no_line_holds_both():
    rows = ["kkk...", "kk....", "k.k...", "...ggg", "....gg", "...g.g"]
    puzzle = Puzzle.from_grid(rows, palette={"k": "#000000", "g": "#888888"})
    with pytest.raises(FormatError, match="in colour"):
        scan(saved(drawn(puzzle, Style("slots"))))


def test_buttons_that_look_like_cells_are_no_empty_row():
    plain = drawn(HEART, Style("slots"))
    image = ImageOps.expand(plain, (0, 0, 0, 40), "white")
    left, top = first_cell(plain, HEART)
    y, pen = top + 30 * HEART.height + 3, ImageDraw.Draw(image)
    for x in range(left, left + 30 * HEART.width, 30):
        pen.rectangle((x + 1, y, x + 29, y + 27), outline="#777")
    assert reading(image) == clues_of(HEART)


def test_ruled_things_below_the_border_are_no_empty_rows():
    image = ImageOps.expand(drawn(HEART, Style()), (0, 0, 0, 70), "white")
    left, top = first_cell(drawn(HEART, Style()), HEART)
    right, bottom, pen = left + 30 * HEART.width, top + 30 * HEART.height, ImageDraw.Draw(image)
    for x in range(left + 30, right, 30):
        pen.line((x, bottom, x, bottom + 60), "#888")
    for y in (bottom + 30, bottom + 60):
        pen.line((left + 30, y, right - 30, y), "#888")
    assert reading(image) == clues_of(HEART)


def test_crosses_alone_are_the_fill_unless_only_their_inverse_fits():
    crossed = [row.replace("#", "x") for row in answer(HEART)]
    assert list(scan_grid(HEART, saved(drawn(HEART, Style("rules"), crossed)))) == answer(HEART)
    inverse = [row.replace("#", ".") for row in answer(HEART, "x")]
    with pytest.raises(GridError, match="may mean empty"):
        scan_grid(HEART, saved(drawn(HEART, Style("rules"), inverse)))


def test_marks_that_are_not_read_get_a_warning():
    assert not scan(saved(drawn(HEART, Style()))).warnings
    assert scan(saved(drawn(HEART, Style(), answer(HEART)[:3]))).warnings


def test_an_empty_last_line_is_kept_beside_dark_tiles():
    puzzle = Puzzle.from_grid([*(row + "." for row in answer(HEART)), "." * (HEART.width + 1)])
    assert reading(drawn(puzzle, Style("tiles", zeros=False, clue_tile="#000000"))) == clues_of(
        puzzle
    )
