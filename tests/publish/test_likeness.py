"""What `make` keeps of a picture, and what it says about it."""

import io
import json
import re

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from nonosolve import OptionError, Puzzle, make
from nonosolve.cli import main
from nonosolve.palette import rgb
from nonosolve.render.colours import confusions


def drawn(draw, size=(400, 400)):
    image, stream = Image.new("RGBA", size), io.BytesIO()
    draw(ImageDraw.Draw(image))
    image.save(stream, "PNG")
    return stream.getvalue()


def rings(pen):
    for inset in range(10, 200, 36):
        pen.ellipse((inset, inset, 400 - inset, 400 - inset), outline="black", width=12)


def diamond(pen):
    pen.polygon([(200, 5), (331, 200), (200, 395), (70, 200)], outline="black", width=14)


def face(pen, wink=False):
    pen.ellipse((10, 60, 391, 390), outline="black", width=14)
    pen.ellipse((90, 150, 140, 200), "black")
    pen.ellipse((261, 170 if wink else 150, 341 if wink else 311, 200), "black")
    pen.arc((100, 180, 301, 330), 20, 160, "black", 14)


def test_a_blob_is_warned_of_with_a_size_at_which_it_is_none():
    poor = make(drawn(rings), 12)
    size = int(re.search(r"survives at --size (\d+)", poor.warnings[-1])[1])
    good = make(drawn(rings), size)
    assert 0 <= poor.likeness < 0.65 < good.likeness <= 1 and not good.warnings


def test_pixel_art_at_its_own_size_loses_nothing():
    def sprite(pen):
        for x, y in ((0, 0), (2, 0), *((x, 1) for x in range(5)), (1, 2), (3, 2), (1, 3)):
            pen.rectangle((80 * x, 80 * y, 80 * x + 79, 80 * y + 79), "black")

    result = make(drawn(sprite), 5)
    assert (result.likeness, result.warnings) == (1, ())


def test_the_review_page_begins_with_the_worst_picture(tmp_path, no_advice):
    pictures = {"a": face, "b": rings, "c": diamond}
    for name, picture in pictures.items():
        (tmp_path / f"{name}.png").write_bytes(drawn(picture))
    options = ["-o", str(tmp_path / "out"), "--report", str(tmp_path / "review.html")]
    options += ["--workers", "1"]
    result = CliRunner().invoke(main, ["make", str(tmp_path), *options, "--size", "16", "--json"])
    scores = [json.loads(line)["likeness"] for line in result.stdout.splitlines()]
    shown = re.findall(r"· likeness ([\d.]+)", (tmp_path / "review.html").read_text("utf-8"))
    assert list(map(float, shown)) == sorted(scores) != scores


@pytest.mark.parametrize("size", [(15,), (20,), (21, 20), (24, 19)])
def test_symmetric_art_stays_symmetric(size, no_advice):
    both, upright = (make(drawn(picture), *size).puzzle.goal.rows for picture in (diamond, face))
    assert all(row == row[::-1] for row in both + upright)
    assert both == both[::-1] and upright != upright[::-1]


def test_a_repair_changes_mirror_images_together(no_advice):
    def cross(pen):
        pen.line((0, 0, 399, 399), "black", 10)
        pen.line((0, 399, 399, 0), "black", 10)

    results = [make(drawn(cross), 10), make(drawn(diamond), 16, style="outline")]
    assert all(result.edits for result in results)
    assert all(row == row[::-1] for result in results for row in result.puzzle.goal.rows)


def test_a_wink_is_not_made_symmetric(no_advice):
    rows = make(drawn(lambda pen: face(pen, wink=True)), 25).puzzle.goal.rows
    assert any(row != row[::-1] for row in rows)


def test_near_blacks_are_one_ink_and_a_main_light_grey_is_kept():
    def slider(pen):
        pen.rectangle((60, 0, 340, 399), "#d0cfce", "black", 20)
        pen.rectangle((120, 160, 280, 240), "#3d3d3d")

    puzzle = make(drawn(slider), 20, colors=4).puzzle
    dark, light = sorted(max(rgb(ink)) for ink in puzzle.palette.values())
    assert dark < 64 and 170 < light < 208 and not confusions(puzzle)


def test_print_warns_of_two_near_blacks():
    puzzle = Puzzle.from_grid(["ab"], palette={"a": "#000000", "b": "#3d3d3d"})
    assert confusions(puzzle) == ["the colours a and b are hard to tell apart"]


@pytest.mark.parametrize("height", range(100, 401, 30))
def test_a_multiple_is_reached_by_scale_and_few_empty_lines(height):
    oval = drawn(lambda pen: pen.ellipse((0, 0, 399, height - 1), "black"))
    puzzle = make(oval, 32, multiple=5).puzzle
    assert puzzle.width in (25, 30) and puzzle.height % 5 == 0
    assert sum(not clue for clue in puzzle.rows + puzzle.columns) <= 3


@pytest.mark.parametrize(("size", "multiple"), [((22, 20), 5), ((4,), 5), ((20,), 0)])
def test_a_size_that_is_no_multiple_is_refused(size, multiple):
    with pytest.raises(OptionError, match="multiple"):
        make(drawn(face), *size, multiple=multiple)


def test_art_that_is_mirrored_by_hand_comes_out_exactly_so():
    def uneven(pen):
        face(pen)
        pen.ellipse((264, 153, 315, 205), "black")
        pen.ellipse((165, 230, 185, 250), "black")
        pen.ellipse((221, 232, 241, 252), "black")

    assert all(row == row[::-1] for row in make(drawn(uneven), 20).puzzle.goal.rows)


def test_symmetric_pixel_art_is_not_stretched_to_the_middle():
    def tee(pen):
        pen.rectangle((0, 0, 299, 99), "black")
        pen.rectangle((100, 0, 199, 299), "black")

    assert make(drawn(tee), 4, 3).puzzle.goal.rows == ("###.", ".#..", ".#..")


def test_the_soft_edges_of_a_small_icon_are_no_lost_detail():
    page, stream = Image.new("RGBA", (400, 400), "white"), io.BytesIO()
    face(ImageDraw.Draw(page))
    page.resize((72, 72), Image.Resampling.LANCZOS).save(stream, "PNG")
    assert not make(stream.getvalue(), 30).warnings


def test_a_repair_that_spoils_the_picture_lowers_its_likeness(no_advice):
    cross = drawn(lambda pen: [pen.line((0, y, 399, 399 - y), "black", 6) for y in (0, 399)])
    assert make(cross, 15).likeness < make(cross, 15, givens=True).likeness
