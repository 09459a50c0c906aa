"""An interior that a print-on-demand service accepts."""

import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from nonosolve import LimitError, OptionError, Puzzle, generate, print_puzzles, solve
from nonosolve.render import matter
from nonosolve.render.book import Item
from nonosolve.render.drawing import INCH, Box, Line
from nonosolve.render.interior import PUZZLES, Interior, anonymous_card, areas
from nonosolve.render.layout import paginate, paper_size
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
    front = matter.Front("Long " * 60, "Name " * 40)
    book = Interior(items, paper, front, answers=True, solved=False, per_page=None, strict=False)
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


def pages_of(sides, packing=PUZZLES):
    cards = [anonymous_card(Item(Puzzle.from_grid(["#" * side] * side))) for side in sides]
    return paginate(cards, *areas(paper_size("8.5x11in"), 100), packing)


def test_cells_keep_their_size_within_a_section():
    cells = [page.cell for page in pages_of([10, 10, 20, 15, 15, 25, 10, 20, 20, 15, 10, 10])]
    assert max(cells) < 1.16 * min(cells)


def test_the_last_page_is_not_left_nearly_empty():
    assert [len(page.cards) for page in pages_of([10] * 9, PUZZLES.at_most(4))] == [3, 3, 3]


@pytest.mark.parametrize("per_page", [1, 2, 3])
def test_so_many_puzzles_share_a_page(tmp_path, per_page):
    puzzles = [made.puzzle for made in generate(8, count=6, grade="easy")]
    print_puzzles(puzzles, tmp_path / "b.pdf", book=True, per_page=per_page, answers=False)
    counts = [page.extract_text().count("Puzzle ") for page in PdfReader(tmp_path / "b.pdf").pages]
    assert list(filter(None, counts)) == [per_page] * (6 // per_page)


def test_a_book_keeps_the_order_of_its_input_if_it_is_told_to(tmp_path):
    made = [
        generate(10, grade=grade, seed=n)[0] for n, grade in enumerate(["hard", "easy", "hard"])
    ]
    puzzles = [replace(own.puzzle, title=name) for own, name in zip(made, "ABC", strict=True)]

    def order(**settings):
        print_puzzles(puzzles, tmp_path / "b.pdf", book=True, **settings)
        text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "b.pdf").pages)
        return "".join(re.findall(r"\d\. ([ABC])\b", text))

    assert order(order="input") == "ABC" and order().startswith("B")


@pytest.mark.parametrize("to", ["svg", "png"])
def test_a_folder_gets_each_puzzle_and_each_answer(cli, saved, tmp_path, to):
    names = saved("a.non", replace(WIDE, title="../Wall")), saved("b.non", matter.EXAMPLE)
    assert cli("print", *names, "-o", "art", "--to", to).exit_code == 0
    files = ["1-wall-answer", "1-wall-puzzle", "2-answer", "2-puzzle"]
    assert sorted(path.name for path in (tmp_path / "art").iterdir()) == [
        f"{f}.{to}" for f in files
    ]
    assert cli("print", *names, "-o", "art", "--to", to).exit_code == 0
    assert "another edition" in cli("print", *names[::-1], "-o", "art", "--to", to).stderr
    saved(f"art/2-answer.{to}", "mine")
    assert cli("print", *names, "-o", "art", "--to", to).exit_code == 2
    assert (tmp_path / f"art/2-answer.{to}").read_text() == "mine"


@pytest.mark.parametrize(("to", "kind"), [("svg", "image/svg+xml"), ("png", "image/png")])
def test_the_service_returns_a_picture(client, to, kind):
    body = {"puzzle": matter.EXAMPLE.to_json(), "to": to}
    blank, solved = (client.post("/v1/print", json=body | {"solved": s}) for s in (False, True))
    assert blank.headers["content-type"] == kind and blank.content != solved.content
