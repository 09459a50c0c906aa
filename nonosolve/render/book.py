"""Pages for a desk printer: a title page, the puzzles, and the answer key at the back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle
from nonosolve.render.cards import GREY, Card, puzzle_card
from nonosolve.render.drawing import MM, Drawing, Line, Shape, Text
from nonosolve.render.figure import Figure
from nonosolve.render.layout import ANSWERS, PUZZLES, Page, Size, page_shapes, paginate, paper_size
from nonosolve.render.pdf import to_pdf
from nonosolve.render.typeface import wrapped
from nonosolve.text import counted

MARGIN, _HEAD, _FOOT = 13 * MM, 21 * MM, 18 * MM


def areas(size: Size) -> tuple[Size, Size]:
    """The room for cards on an upright page, and on a landscape one."""
    upright, turned = ((w - 2 * MARGIN, h - _HEAD - _FOOT) for w, h in (size, size[::-1]))
    return upright, turned


@dataclass(frozen=True)
class Item:
    puzzle: Puzzle
    answer: Grid | None = None
    remark: str = ""  # printed with the puzzle
    answer_remark: str = ""  # printed with its answer
    grade: str | None = None


class Book:
    """Items laid out on pages. `solved` fills each grid in, and then there is no answer key."""

    def __init__(
        self,
        items: Sequence[Item],
        paper: str = "a4",
        title: str | None = None,
        answers: bool = True,
        solved: bool = False,
        per_page: int | None = None,
    ) -> None:
        self._size = paper_size(paper)
        self._title = title or ""
        self._count = len(items)
        cards, key = [], []
        for number, item in enumerate(items, 1):
            name = item.puzzle.title or ""
            if len(items) > 1:
                name = f"{number}. {name}" if name else f"Puzzle {number}"
            grid = item.answer if solved else None
            cards.append(puzzle_card(item.puzzle, name, grid, item.remark))
            if answers and item.answer and not solved:
                figure = Figure(item.puzzle, item.answer, clues=False)
                key.append(Card(figure, name, (item.answer_remark,), title_size=8))
        self._name = title or (cards[0].title if len(cards) == 1 else "") or "Nonograms"
        self._puzzle_pages = paginate(cards, *areas(self._size), PUZZLES.at_most(per_page))
        self._answer_pages = paginate(key, *areas(self._size), ANSWERS)
        self._has_title_page = bool(title) and len(items) > 1

    @property
    def pages(self) -> int:
        return self._has_title_page + len(self._puzzle_pages) + len(self._answer_pages)

    def drawings(self) -> Iterator[Drawing]:
        """One page at a time, so that a long book never holds all its shapes."""
        if self._has_title_page:
            yield self._title_page()
        number = 1 + self._has_title_page
        for page in self._puzzle_pages:
            names = [placed.card.title for placed in page.cards if placed.card.title]
            yield self._page(page, number, self._title, names)
            number += 1
        for at, page in enumerate(self._answer_pages):
            heading = "Answers" if self._count > 1 else "Answer"
            yield self._page(page, number + at, heading, [] if at else [heading])

    def pdf(self) -> bytes:
        return to_pdf(self.drawings(), self._name)

    def _title_page(self) -> Drawing:
        width, height = self._size
        y = height / 3
        shapes: list[Shape] = []
        for line in wrapped(self._title, width - 4 * MARGIN, 28, 8, bold=True):
            shapes.append(Text(width / 2, y, line, 28, centred=True, bold=True))
            y += 36
        shapes.append(Text(width / 2, y + 6, counted(self._count, "nonogram"), 13, GREY, True))
        return Drawing(width, height, shapes)

    def _page(self, page: Page, number: int, heading: str, bookmarks: list[str]) -> Drawing:
        width, height = self._size[::-1] if page.turned else self._size
        shapes: list[Shape] = []
        for line in wrapped(heading, width - 2 * MARGIN, 10, 1):
            shapes.append(Text(MARGIN, 15 * MM, line, 10, GREY))
            shapes.append(Line(MARGIN, 17 * MM, width - MARGIN, 17 * MM, 0.4, GREY))
        shapes += page_shapes(page, MARGIN, _HEAD)
        if self.pages > 1:
            shapes.append(Text(width / 2, height - 11 * MM, str(number), 9, GREY, True))
        return Drawing(width, height, shapes, bookmarks)
