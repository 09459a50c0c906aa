"""What is drawn, and where: the shared description and its three back ends."""

import io
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from nonosolve import Puzzle, load
from nonosolve.grid import LETTERS
from nonosolve.render.book import Book, Item
from nonosolve.render.cards import puzzle_card, side_by_side
from nonosolve.render.comparison import comparison_png
from nonosolve.render.drawing import MM, Box, Line, Text
from nonosolve.render.figure import Figure
from nonosolve.render.png import to_png
from nonosolve.render.svg import to_svg
from nonosolve.render.terminal import Screen
from nonosolve.render.typeface import DIGIT_HEIGHT, text_width, wrapped

PUZZLES = Path(__file__).parents[2] / "puzzles"
SMALL = Puzzle.from_grid(["##.#", "....", "###."])


def noise(width, height, symbols="##.", **details):
    dice = random.Random(width * height)
    grid = ["".join(dice.choices(symbols, k=width)) for _ in range(height)]
    return Puzzle.from_grid(grid, **details)


def shapes(puzzle, kind):
    return [shape for shape in Figure(puzzle).shapes(0, 0, 10) if isinstance(shape, kind)]


def bounds(shape):
    if isinstance(shape, Line):
        return shape[:4]
    if isinstance(shape, Box):
        return shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    width = text_width(shape.text, shape.size, shape.bold)
    left = shape.x - width / 2 * shape.centred
    return left, shape.y - DIGIT_HEIGHT * shape.size, left + width, shape.y


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


AWKWARD = {
    "tiny": Puzzle([[]], [[]]),
    "wide": noise(120, 3),
    "tall": noise(3, 120),
    "three digits": Puzzle.from_grid(["#" * 101 + ".#"] * 2 + ["#." + "#" * 101]),
    "colour": noise(14, 14, "rgy."),
    "absurd clue": Puzzle([[2**31 - 1, 5]], [[123456]]),
    "long words": noise(5, 5, title="Ж" * 400, author="Émile " * 90, license="x" * 300),
}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nothing_is_clipped_and_no_text_collides(paper):
    items = [Item(puzzle, puzzle.goal) for puzzle in AWKWARD.values()]
    pages = list(Book(items, paper=paper, title="A long title " * 40).drawings())
    pictures = [side_by_side([puzzle_card(p, p.title or "")]) for p in AWKWARD.values()]
    for drawing in pages + pictures:
        for left, top, right, bottom in map(bounds, drawing.shapes):
            assert min(left, top) > 4 * MM
            assert right < drawing.width - 4 * MM and bottom < drawing.height - 4 * MM
        texts = [bounds(shape) for shape in drawing.shapes if isinstance(shape, Text)]
        assert not any(overlap(a, b) for a, b in combinations(texts, 2))


def test_the_clues_read_back_from_their_places():
    puzzle = noise(12, 7)
    figure = Figure(puzzle)
    left, top = (figure.across - 12) * 10, (figure.down - 7) * 10
    rows, columns = [[] for _ in range(7)], [[] for _ in range(12)]
    for text in sorted(shapes(puzzle, Text)):
        line = (
            rows[int((text.y - top) / 10)] if text.x < left else columns[int(text.x - left) // 10]
        )
        line.append(int(text.text))
    assert Puzzle(rows, columns) == replace(puzzle, goal=None)


def test_every_fifth_line_and_the_border_are_heavier():
    puzzle = noise(12, 7)
    rules = [s for s in shapes(puzzle, Line) if s.x1 == s.x2 and round(s.y2 - s.y1) == 70]
    weights = [rule.weight for rule in sorted(rules)]
    assert [at for at, weight in enumerate(weights) if weight > 2 * min(weights)] == [0, 5, 10, 12]


@pytest.mark.parametrize(
    ("ink", "digits"), [("#ffffff", "#000000"), ("#ffff00", "#000000"), ("#000080", "#ffffff")]
)
def test_colour_clues_contrast_with_their_ink(ink, digits):
    puzzle = Puzzle.from_grid(["a"], palette={"a": ink})
    assert {box.colour for box in shapes(puzzle, Box)} == {ink}
    assert {text.colour for text in shapes(puzzle, Text)} == {digits}


def test_givens_are_drawn_and_the_goal_is_not():
    assert not shapes(SMALL, Box)
    puzzle = replace(SMALL, givens=["#???", "?.??", "????"])
    assert len(shapes(puzzle, Box)) == 1
    assert len([s for s in shapes(puzzle, Line) if s.x1 != s.x2 and s.y1 != s.y2]) == 2


def test_small_puzzles_share_a_page_and_wide_ones_turn_it():
    assert Book([Item(noise(8, 8))] * 7).pages == 2
    assert Book([Item(noise(30, 30))] * 2).pages == 2
    (page,) = Book([Item(noise(60, 10))]).drawings()
    assert page.width > page.height


def test_wrapping_breaks_at_spaces_and_ends_with_an_ellipsis():
    width = text_width("one two t", 10)
    assert wrapped("one two three", width, 10, 2) == ["one two", "three"]
    assert wrapped("one two three " * 9, width, 10, 2)[-1].endswith("…")


def pdf_bytes(puzzle, answer=None, **options):
    return Book([Item(puzzle, answer)], **options).pdf()


def test_a_pdf_is_vector_and_carries_its_own_fonts():
    title = "Ёжик, cafe\u0301, Łódź (\\) <b>"
    data = pdf_bytes(replace(SMALL, title=title, author="Ωμέγα"), SMALL.goal, paper="letter")
    puzzle_page, answer_page = PdfReader(io.BytesIO(data)).pages
    assert "Ёжик, café, Łódź (\\) <b>" in puzzle_page.extract_text()
    assert "by Ωμέγα" in puzzle_page.extract_text()
    assert "Answer" in answer_page.extract_text()
    assert list(puzzle_page.mediabox) == [0, 0, 612, 792]
    assert not puzzle_page.images
    fonts = [font.get_object() for font in puzzle_page["/Resources"]["/Font"].values()]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_pdfs_are_the_same_from_several_threads():
    puzzles = [replace(SMALL, title=title) for title in ("Кот", "Ñandú", "Ψ", "plain")] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pdf_bytes, puzzles)) == [pdf_bytes(puzzle) for puzzle in puzzles]


def test_a_title_stays_text_in_svg():
    title = '</text><a href="x">&\x00\x1b'
    root = ElementTree.fromstring(to_svg(side_by_side([puzzle_card(SMALL, title)]), title))
    assert {node.tag.split("}")[1] for node in root} == {"title", "rect", "line", "text"}
    assert [node.text for node in root].count('</text><a href="x">&') == 2


def test_a_png_shows_each_cell_in_its_colour():
    puzzle = load(PUZZLES / "snowman.json")
    drawing = side_by_side([puzzle_card(puzzle, "", puzzle.goal)])
    image = Image.open(io.BytesIO(to_png(drawing)))
    grid = next(shape for shape in drawing.shapes if isinstance(shape, Box))
    scale, cell = image.width / drawing.width, grid.width / puzzle.width
    colours = {".": puzzle.background, **puzzle.palette}
    for row, symbols in enumerate(puzzle.goal):
        for column, symbol in enumerate(symbols):
            x, y = grid.x + (column + 0.5) * cell, grid.y + (row + 0.5) * cell
            found = image.getpixel((int(x * scale), int(y * scale)))
            assert "#" + bytes(found).hex() == colours[symbol]


def test_a_comparison_marks_only_the_cells_asked_for():
    panels = [("Before", SMALL, SMALL.goal, []), ("After", SMALL, SMALL.goal, [(1, 2)])]
    image = Image.open(io.BytesIO(comparison_png(panels)))
    red, green, _ = (band.tobytes() for band in image.split())
    marked = [at % image.width for at in range(len(red)) if red[at] - green[at] > 100]
    assert min(marked) > image.width / 2
    assert 36 <= max(marked) - min(marked) < 50


def test_a_lone_black_ink_is_printed_as_plain_numbers():
    shapes = [list(Figure(Puzzle.from_grid([ink])).shapes(0, 0, 10)) for ink in "k#"]
    digits = [{shape.colour for shape in own if isinstance(shape, Text)} for own in shapes]
    assert digits == [{"#000000"}] * 2


@pytest.mark.parametrize("letter", LETTERS.replace("k", ""))
def test_the_terminal_and_the_page_agree_on_legible_digits(letter):
    puzzle = Puzzle.from_grid([letter])
    digit = next(shape for shape in Figure(puzzle).shapes(0, 0, 10) if isinstance(shape, Text))
    drawn = Screen(colour=True).draw(puzzle, puzzle.goal)
    assert f"38;5;{16 if digit.colour == '#000000' else 231}m" in drawn.splitlines()[0]
