"""An interior that a print-on-demand service accepts."""

import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from nonosolve import LimitError, OptionError, Puzzle, generate, print_puzzles, solve
from nonosolve.render import matter
from nonosolve.render.book import Item
from nonosolve.render.drawing import INCH, Box, Line
from nonosolve.render.interior import Interior
from nonosolve.render.typeface import text_width

WIDE = Puzzle.from_grid(["#" * 45] * 12, title="Wall")


def corners(shape):
    if isinstance(shape, Line):
        return [(shape.x1, shape.y1), (shape.x2, shape.y2)]
    if isinstance(shape, Box):
        return [(shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)]
    width = text_width(shape.text, shape.size, shape.bold)
    left = shape.x - width / 2 * shape.centred
    return [(left, shape.y - shape.size), (left + width, shape.y + shape.size / 4)]


@pytest.mark.parametrize(
    ("paper", "count", "inner"), [("6x9in", 3, 0.5), ("148x210mm", 300, 0.625), ("4x6in", 1, 0.5)]
)
def test_margins_are_mirrored_and_grow_with_the_book(paper, count, inner):
    items = [Item(replace(WIDE, author="A " * 200), WIDE.goal, grade="easy")] * count
    settings = {"answers": True, "solved": False, "strict": False, "copyright": None}
    book = Interior(items, paper=paper, title="Long " * 60, author="Name " * 40, **settings)
    pages = list(book.drawings())
    assert len({(page.width, page.height) for page in pages}) == 1 and len(pages) % 2 == 0
    assert any(page.sideways for page in pages)
    for number, page in enumerate(pages, 1):
        points = [point for shape in page.shapes for point in corners(shape)]
        points += [(y, page.height - x) for shape in page.sideways for x, y in corners(shape)]
        left, right = (inner, 0.5) if number % 2 else (0.5, inner)
        for x, y in points:
            assert left * INCH <= x <= page.width - right * INCH
            assert 0.5 * INCH <= y <= page.height - 0.5 * INCH


def test_the_parts_of_a_book(tmp_path):
    puzzles = [
        replace(
            generate(12, grade=grade)[0].puzzle, title=f"Secret{at}", author="Ann", license="CC0"
        )
        for at, grade in enumerate(("hard", "easy", "expert", "easy"))
    ]
    path = tmp_path / "book.pdf"
    result = print_puzzles(puzzles, path, book=True, paper="6x9in", title="Ours", author="Us")
    reader = PdfReader(path)
    texts = [page.extract_text() for page in reader.pages]
    parts = ["How to play", "Easy", "Hard", "Expert", "Answers", "Credits"]
    starts = [
        next(at for at, text in enumerate(texts) if re.search(f"^{part}", text, re.M))
        for part in parts
    ]
    assert starts == sorted(set(starts)) and len(texts) == result.pages
    assert (
        "Ours" in texts[0] and "© Us" in texts[1] and "By Ann · CC0\nPuzzles 1–4" in "".join(texts)
    )
    assert all(("Secret" in text) == ("Answers" in text) for text in texts)
    assert "3. Secret0" in "".join(texts)
    for page in reader.pages:
        assert tuple(page.mediabox) == (0, 0, 432, 648)
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font.get_object()["/FontDescriptor"]


def test_a_puzzle_too_large_names_a_trim_that_is_enough(tmp_path):
    large = Puzzle.from_grid(["#" * 70] * 60)
    with pytest.raises(LimitError, match="puzzle 2") as refusal:
        print_puzzles([WIDE, large], tmp_path / "a.pdf", book=True, paper="6x9in")
    for trim in re.findall(r"[\d.]+x[\d.]+(?:mm|in)", str(refusal.value))[1:]:
        result = print_puzzles([WIDE, large], tmp_path / "a.pdf", book=True, paper=trim)
        assert not any("clues of" in warning for warning in result.warnings)
    assert (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize("paper", ["6x9", "1x1in", "0x9in", "9999x9in", "b7"])
def test_bad_paper(tmp_path, paper):
    with pytest.raises(OptionError, match="paper"):
        print_puzzles(WIDE, tmp_path / "a.pdf", paper=paper)


def test_the_worked_example_is_true():
    answer = "".join(solve(matter.EXAMPLE).grid)
    for cells, _ in matter.STAGES:
        assert all(mark in ("?", cell) for mark, cell in zip("".join(cells), answer, strict=True))
    assert "".join(matter.STAGES[-1][0]) == answer
