"""Reducing images to puzzles."""

import io
import random
from itertools import combinations
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from nonosolve import NonogramError, check, make
from nonosolve.palette import lab, rgb
from nonosolve.publish.making.reduction import Reducer
from nonosolve.render.colours import confusions


def reduce_image(*arguments, **keywords):
    return Reducer.of(*arguments, **keywords).reduced()


IMAGES = Path(__file__).parents[2] / "docs" / "pictures"
ELL = ("#...", "#...", "#...", "####")


def encoded(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()


def ell(mode="RGB", paper="white", ink="black"):
    """An L, well off centre."""
    image = Image.new(mode, (500, 400), paper)
    image.paste(ink, (40, 60, 80, 220))
    image.paste(ink, (40, 180, 200, 220))
    return image


def rows(image, width=4, height=4, colors=1):
    return reduce_image(encoded(image), width, height, colors).goal.rows


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [
        ("RGB", "white", "black"),
        ("RGB", "black", "white"),
        ("RGB", "white", "yellow"),
        ("RGB", "#ff0000", "#008200"),
        ("L", 140, 115),
        ("1", 1, 0),
        ("I;16", 60000, 20000),
        ("RGBA", (0, 0, 0, 0), (0, 0, 0, 255)),
        ("RGBA", (255, 255, 255, 0), (255, 255, 255, 255)),
        ("LA", (0, 0), (0, 90)),
    ],
)
def test_the_subject_is_found_and_cropped(mode, paper, ink):
    assert rows(ell(mode, paper, ink)) == ELL


def test_a_transparent_palette_entry_is_background():
    image = ell("P", 0, 1)
    image.putpalette([0, 0, 0, 0, 0, 0])
    assert reduce_image(encoded(image, transparency=0), 4, 4).goal.rows == ELL


def test_exif_rotation_is_respected():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encoded(ell().rotate(90, expand=True), "JPEG", exif=exif)
    assert reduce_image(data, 4, 4).goal.rows == ELL


def test_the_picture_is_centred_and_not_stretched():
    assert rows(ell(), 8, 4) == tuple(f"..{row}.." for row in ELL)
    assert rows(ell(), 4, 6) == ("....", *ELL, "....")


def test_dust_does_not_spoil_the_crop():
    image = ell()
    image.paste("black", (450, 350, 452, 352))
    assert rows(image) == ELL


def test_pixel_art_is_kept_cell_for_cell():
    picture = ("#.#..", "#####", ".#.#.", "#...#")
    image = Image.frombytes("L", (5, 4), bytes(255 * (c == ".") for c in "".join(picture)))
    assert rows(ImageOps.expand(image, 1, 255), 5, 4) == picture


@pytest.mark.parametrize("paper", ["white", "black", "unevenly lit"])
def test_hairlines_stay_whole_and_one_cell_wide(paper):
    image = Image.new("L", (2000, 2000), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((300, 300, 1700, 1700), outline=0)
    pen.line((300, 300, 1700, 1700), 0)
    if paper == "black":
        image = ImageOps.invert(image)
    elif paper == "unevenly lit":
        light = Image.linear_gradient("L").resize(image.size).point(lambda v: 240 - v // 3)
        image = ImageChops.multiply(image, light)
    assert rows(image, 12, 12) == tuple(
        "".join("#" if r == c or {r, c} & {0, 11} else "." for c in range(12)) for r in range(12)
    )


def test_dark_markings_on_a_light_subject_survive():
    image = Image.new("RGB", (400, 400), "white")
    image.paste("yellow", (50, 50, 350, 350))
    image.paste("black", (110, 110, 170, 170))
    image.save(stream := io.BytesIO(), "PNG")
    outline, filled = (make(stream.getvalue(), 10, style=style) for style in ("outline", "filled"))
    assert [made.puzzle.goal[3][3] + made.puzzle.goal[6][6] for made in (outline, filled)] == [
        "#.",
        ".#",
    ]


def test_a_picture_without_a_backdrop_is_split_as_a_whole():
    image = Image.new("RGB", (400, 400), "#a0c8f0")
    image.paste("#c0b060", (0, 200, 400, 300))
    image.paste("#103010", (0, 300, 400, 400))
    assert rows(image) == ("....", "....", "....", "####")
    puzzle = reduce_image(encoded(image), 4, 4, 2)
    assert dist(rgb(puzzle.background), rgb("#a0c8f0")) < 8
    assert [len(clue) for clue in puzzle.rows] == [0, 0, 1, 1]
    assert puzzle.rows[2] != puzzle.rows[3]


def test_colours_are_the_pictures_own_and_no_more_than_it_has():
    data = (IMAGES / "balloon.png").read_bytes()
    puzzle = reduce_image(data, 30, 30, 8)
    expected = {"b": "#1f5fbf", "d": "#6b4420", "r": "#d62828", "y": "#ffd23f"}
    assert puzzle.palette.keys() == expected.keys()
    assert all(dist(rgb(puzzle.palette[k]), rgb(expected[k])) < 8 for k in expected)
    assert puzzle.background == "#ffffff"
    assert len(reduce_image(data, 30, 30, 2).palette) == 2


@pytest.mark.parametrize("seed", range(6))
def test_no_two_inks_look_alike_nor_any_like_the_background(seed):
    dice = random.Random(seed)
    tones = bytes(base + dice.randrange(70) for _ in range(64) for base in (120, 90, 60))
    photo = Image.frombytes("RGB", (8, 8), tones).resize((200, 200), Image.Resampling.BICUBIC)
    puzzle = reduce_image(encoded(photo), 20, 20, 12)
    looks = [lab(rgb(colour)) for colour in (*puzzle.palette.values(), puzzle.background)]
    assert any(puzzle.rows) and all(dist(*pair) >= 22 for pair in combinations(looks, 2))


def test_a_white_subject_gets_an_ink_that_shows_on_paper():
    puzzle = reduce_image(encoded(ell("RGBA", (0, 0, 0, 0), "white")), 4, 4, 2)
    assert (len(puzzle.palette), confusions(puzzle)) == (1, [])


@pytest.mark.parametrize("name", ["balloon.png", "planet.jpg", "rabbit.png"])
def test_the_sample_images(name):
    puzzle = reduce_image((IMAGES / name).read_bytes(), 30, 25)
    assert (puzzle.width, puzzle.height, dict(puzzle.palette)) == (30, 25, {})
    assert check(puzzle, puzzle.goal)
    assert 0.15 < str(puzzle.goal).count("#") / 750 < 0.6


def test_any_image_gives_a_puzzle_of_the_size_asked_for_or_our_error():
    dice = random.Random(1)
    made = 0
    for _ in range(40):
        mode = dice.choice(["L", "LA", "RGB", "RGBA"])
        size = dice.choice([1, 2, 7, 500]), dice.choice([1, 3, 9])
        image = Image.frombytes(mode, size, dice.randbytes(size[0] * size[1] * len(mode)))
        width, height, colors = dice.randint(1, 12), dice.randint(1, 12), dice.choice([1, 2, 32])
        try:
            puzzle = reduce_image(encoded(image), width, height, colors)
        except NonogramError:
            continue
        made += 1
        assert (puzzle.width, puzzle.height) == (width, height)
        assert len(puzzle.palette) <= colors
    assert made > 20


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("colour", ["white", "black", "#808080", (9, 9, 9, 0)])
def test_a_blank_picture_is_an_error(colour, colors):
    with pytest.raises(NonogramError, match="blank"):
        reduce_image(encoded(Image.new("RGBA", (50, 50), colour)), 10, 10, colors)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((0, 5), "width"), ((5, 2000), "1,024"), ((5, 5, 0), "colours"), ((5, 5, 33), "32")],
)
def test_bad_settings(arguments, message):
    with pytest.raises(NonogramError, match=message):
        reduce_image(encoded(ell()), *arguments)


def test_a_damaged_image_is_an_error():
    with pytest.raises(NonogramError, match="damaged"):
        reduce_image(encoded(ell())[:200], 5, 5)
