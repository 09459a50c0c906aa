"""Reading the clues from pictures that the tests draw."""

import io
from itertools import cycle
from pathlib import Path

import pytest
from pictured import (
    CAT,
    FLOWER,
    HEART,
    LAYOUTS,
    Style,
    answer,
    clues_of,
    drawn,
    first_cell,
    misprinted,
    photographed,
    reading,
    saved,
    scanned,
    tinted,
)
from PIL import Image, ImageChops, ImageDraw, ImageOps
from support import SAMPLES, noise

from nonosolve import FormatError, LimitError, OptionError, Puzzle, Status, scan
from nonosolve.options import Options
from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.marks import Box
from nonosolve.scanning.proofreading import proofread


# A scan takes seconds, so each layout is tried once. benchmarks/scanning.py mixes them freely.
@pytest.mark.parametrize(("layout", "dark"), list(zip(LAYOUTS, cycle([True, False]))))
def test_a_screenshot(layout, dark):
    assert reading(drawn(HEART, Style(layout, 24, dark=dark, furniture=True))) == clues_of(HEART)


@pytest.mark.parametrize(("medium", "layout"), [(scanned, "slots"), (photographed, "text")])
def test_paper_that_is_partly_filled_in(medium, layout):
    begun = answer(HEART, "x")[:4]
    assert reading(medium(drawn(HEART, Style(layout), begun), 1)) == clues_of(HEART)


def test_buttons_below_the_grid_are_not_empty_rows():
    image = drawn(HEART, Style("slots", furniture=True))
    left, bottom = image.width - 21 - 30 * HEART.width, image.height - 111
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, bottom + 9, *image.size), "white")
    for x in range(left - 60, image.width - 30, 30):
        pen.rectangle((x, bottom + 30, x + 30, bottom + 60), outline="#111")
    assert reading(image) == clues_of(HEART)


def test_two_digits_that_nearly_touch_are_told_from_two_numbers():
    rows = ["#" * 11 + "....", "#.#" + "." * 12, "#" * 12 + "...", "#.##" + "." * 11, "#" * 15]
    puzzle = Puzzle.from_grid(rows * 3)
    assert reading(drawn(puzzle, Style("text", digits=0.7))) == clues_of(puzzle)


FRAMED = Puzzle.from_grid(
    ["." * 7, "..##...", ".####..", ".#..#..", ".####..", ".##.#..", *["." * 7] * 3]
)


@pytest.mark.parametrize(("layout", "empty"), [("boxed", "o"), ("text", "o"), ("tiles", ".")])
def test_empty_outer_lines_may_have_no_zero(layout, empty):
    image = drawn(FRAMED, Style(layout, zeros=False), answer(FRAMED, empty))
    assert reading(image) == clues_of(FRAMED)


def test_blurred_dots_in_an_empty_line_are_not_its_clues():
    image = drawn(FRAMED, Style("slots", zeros=False), answer(FRAMED, "o"))
    assert reading(scanned(image, 2)) == clues_of(FRAMED)


def test_a_tight_crop_keeps_its_empty_outer_lines():
    assert reading(ImageOps.crop(drawn(FRAMED, Style(zeros=False)), 16)) == clues_of(FRAMED)


@pytest.mark.parametrize(
    ("puzzle", "margin", "spacer"), [(FRAMED, 0, 0), (HEART, 60, 0), (FRAMED, 60, 30)]
)
def test_the_rest_of_a_spreadsheet_is_not_empty_lines(puzzle, margin, spacer):
    image = drawn(puzzle, Style("slots", zeros=False))
    left, top = (side - 2 for side in first_cell(image, puzzle))  # with the border
    page = Image.new("RGB", (700, 650), "white")
    for x, y in (left, 0), (0, top), (left, top):
        part = x, y, image.width if x else left, image.height if y else top
        page.paste(image.crop(part), (9 + x + spacer * bool(x), 9 + y + spacer * bool(y)))
    ruling = Image.new("RGB", page.size, "white")
    for at in range(0, 700, 30):
        ImageDraw.Draw(ruling).line((at, 0, at, 700), "#ccc")
        ImageDraw.Draw(ruling).line((0, at, 700, at), "#ccc")
    window = ImageOps.expand(ImageChops.darker(page, ruling), margin, "#eee")
    assert reading(window) == clues_of(puzzle)


@pytest.mark.parametrize("degrees", [90, 180])
def test_a_photo_on_its_side(degrees):
    assert reading(drawn(HEART, Style()).rotate(degrees, expand=True)) == clues_of(HEART)


def test_a_camera_may_store_its_pixels_mirrored():
    exif = Image.Exif()
    exif[0x0112] = 5  # the orientation: transposed
    stored = drawn(HEART, Style()).transpose(Image.Transpose.TRANSPOSE)
    assert clues_of(scan(saved(stored, "JPEG", exif=exif)).puzzle) == clues_of(HEART)


@pytest.mark.parametrize(
    ("mode", "format"),
    [("1", "BMP"), ("P", "GIF"), ("CMYK", "JPEG"), ("L", "TIFF")],
)
def test_every_kind_of_file(mode, format):
    image = (
        drawn(HEART, Style(cell=40))
        .point(lambda tone: tone**2 // 255)
        .convert(mode, dither=Image.Dither.NONE)
    )
    assert clues_of(scan(saved(image, format)).puzzle) == clues_of(HEART)


def test_a_transparent_page_is_white():
    image = drawn(HEART, Style())
    clear = Image.new("RGBA", image.size, "black")
    clear.putalpha(image.convert("L").point(lambda tone: 255 - tone))
    assert reading(clear) == clues_of(HEART)


def blotted(puzzle, rows):
    """With the last number of each of these rows scribbled over."""
    image = drawn(puzzle, Style())
    left, top = first_cell(image, puzzle)
    for row in rows:
        x, y = left - 15, top + 30 * row + 15
        ImageDraw.Draw(image).ellipse((x - 5, y - 7, x + 5, y + 7), "#111")
    return image


def test_a_blotted_number_is_worked_out_and_reported():
    result = scan(saved(blotted(CAT, [4])))
    assert clues_of(result.puzzle) == clues_of(CAT)
    assert [(fix.axis, fix.index, fix.clue) for fix in result.corrections] == [
        ("row", 4, CAT.rows[4])
    ]


def test_blots_that_cover_a_row_clue_and_a_column_clue_are_no_colour():
    result = scan(Path(__file__).with_name("blotted.png"))
    assert result.status is Status.FAILED and result.doubtful == (("row", 3), ("column", 3))


def test_a_clear_misprint_is_not_corrected():
    printed = misprinted(CAT, 7, [*CAT.rows[7][:-1], CAT.rows[7][-1] - 1])
    result = scan(saved(drawn(printed, Style())))
    assert (result.status, result.puzzle) == (Status.FAILED, None)
    assert clues_of(result.draft) == clues_of(printed)
    assert ("row", 7) in result.doubtful and "add up to" in result.reason


def test_two_readings_that_each_have_a_solution_are_a_doubt():
    def line(*lengths):
        return [Alternative(0.5 * at, (n,), (Box(0, 0, 9, 9),)) for at, n in enumerate(lengths)]

    # The corner cell may be filled or not, and the totals agree either way.
    lines = [line(2), line(1, 2), line(2), line(1, 2)]
    verdict = proofread(lines, set(), set(), 2, Options.start())
    assert verdict[1:] == ([1, 3], "two readings each have a solution")


def test_the_preview_marks_what_is_in_doubt():
    def reddened(image):
        colours = Image.open(io.BytesIO(scan(saved(image), preview=True).preview)).getcolors(
            1 << 24
        )
        return any(red > green + 150 for _, (red, green, _) in colours)

    assert not reddened(drawn(HEART, Style()))
    assert reddened(drawn(misprinted(HEART, 3, [2]), Style()))


@pytest.mark.parametrize("layout", ["boxed", "text"])
def test_coloured_clues_are_refused_by_name(layout):
    with pytest.raises(FormatError, match="the clues are in colour"):
        scan(saved(photographed(drawn(FLOWER, Style(layout)), 2)))


@pytest.mark.parametrize("colour", ["#664433", "#888888"])
def test_a_dull_second_ink_is_known_by_its_totals(colour):
    rows = ["##...aaa", "###..aaa", ".###..aa", "..###..a", "...####.", "....####"]
    two = Puzzle.from_grid(rows, palette={"a": colour})
    with pytest.raises(FormatError, match="the clues are in colour"):
        scan(saved(drawn(two, Style())))


def test_finished_and_selected_lines_may_be_tinted():
    assert reading(tinted(HEART, "#22aa44", [(-1, 1), (-2, 1), (0, -1), (3, -1)])) == clues_of(
        HEART
    )


def test_faded_clues_are_read_even_if_they_would_cancel_out():
    puzzle = Puzzle.from_grid(["#" + "." * HEART.width, *("." + row for row in answer(HEART))])
    assert reading(tinted(puzzle, "#d4d4d4", [(-1, 0), (0, -1)])) == clues_of(puzzle)


@pytest.mark.parametrize(("hairline", "cut"), [("#c4c4c4", -1), ("white", 1)])
def test_broken_digits_are_not_dirt_even_if_they_would_cancel_out(hairline, cut):
    blank = "." * HEART.width
    rows = ["#..." + blank, "#.#." + blank, "...." + blank, "..#." + blank]
    puzzle = Puzzle.from_grid([*rows, *("...." + row for row in answer(HEART))])
    image = drawn(puzzle, Style("slots"))
    left, top = first_cell(image, puzzle)
    for x, y in (left - 15, top + 45), (left + 75, top - 15):
        ImageDraw.Draw(image).rectangle((x - 9, y + cut, x + 9, y + 9), "white")
        ImageDraw.Draw(image).line((x, y + cut, x, y + 5), hairline, 2)
        ImageDraw.Draw(image).line((x - 4, y + 6, x + 4, y + 6), "#111")
    assert reading(image) == clues_of(puzzle)


def test_a_cut_through_an_empty_line():
    image = drawn(Puzzle.from_grid([*answer(HEART), "." * HEART.width]), Style("slots"))
    with pytest.raises(FormatError, match="cut off at the bottom"):
        scan(saved(image.crop((0, 0, image.width, image.height - 37))))


def test_one_ink_of_any_hue_is_black():
    grey = drawn(HEART, Style()).convert("L")
    assert reading(
        Image.merge("RGB", (grey, grey, grey.point(lambda tone: 160 + tone // 3)))
    ) == clues_of(HEART)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ((0, 0, 0.7, 1), "cut off at the right"),
        ((0.45, 0, 1, 1), "no clues left of the grid"),
        ((0, 0.45, 1, 1), "no clues above the grid"),
        ((0.45, 0.45, 1, 1), "there is a grid, but no clues"),
    ],
)
def test_part_of_a_puzzle(part, words):
    image = drawn(HEART, Style())
    with pytest.raises(FormatError, match=words):
        scan(
            saved(
                image.crop([share * side for share, side in zip(part, image.size * 2, strict=True)])
            )
        )


def test_several_puzzles():
    page = Image.new("RGB", (1400, 800), "white")
    page.paste(drawn(CAT, Style("slots")), (0, 0))
    page.paste(drawn(HEART, Style()), (850, 130))
    with pytest.raises(FormatError, match="holds 2 puzzles"):
        scan(saved(page))


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (9000, 2), "white"),
        Image.new("RGB", (400, 300), "grey"),
        Image.open(SAMPLES.parent / "docs/pictures/planet.jpg"),
    ],
    ids=["dot", "strip", "plain", "art"],
)
def test_no_grid(image):
    with pytest.raises(FormatError, match="no ruled grid"):
        scan(saved(image))


def test_a_damaged_file():
    with pytest.raises(FormatError, match="damaged"):
        scan(saved(drawn(HEART, Style()), "JPEG")[:3000])


def test_the_limit_on_pixels_holds_before_decoding():
    header_alone = saved(Image.new("1", (12_000, 12_000)))[:100]
    with pytest.raises(LimitError, match="limit"):
        scan(header_alone)


def test_running_out_of_time_is_a_failure_with_its_reason():
    result = scan(saved(drawn(noise(30, 30), Style())), time_limit=0.01)
    assert (result.status, result.puzzle) == (Status.FAILED, None)
    assert "time" in result.reason


def test_a_chosen_model_is_the_one_used(monkeypatch):
    monkeypatch.setenv("NONOSOLVE_SCAN_MODEL", str(SAMPLES / "cat.non"))
    with pytest.raises(OptionError, match=r"cat\.non is not a PP-OCR recogniser"):
        scan(saved(drawn(HEART, Style())))
