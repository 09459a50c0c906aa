"""A book's interior for print on demand: one page size, mirrored margins, a section a grade."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil
from typing import NamedTuple

from nonosolve.puzzle import Puzzle
from nonosolve.render import matter, press
from nonosolve.render.book import Item
from nonosolve.render.cards import GREY, Card, notice_of, puzzle_card
from nonosolve.render.colours import used_inks
from nonosolve.render.drawing import INCH, MM, Drawing, Line, Shape, Text, moved
from nonosolve.render.figure import Figure
from nonosolve.render.layout import Packing, Page, Placed, Size, page_shapes, paginate, paper_size
from nonosolve.render.pdf import to_pdf
from nonosolve.render.typeface import text_width, wrapped
from nonosolve.text import counted

# Everything printed, page numbers too, is half an inch from every edge, and a little more.
# The most pages for each inner margin, which is a twentieth of an inch more than printers ask for.
_INNER_MARGINS = ((300, 0.55), (500, 0.675), (700, 0.8), (float("inf"), 0.925))
_OUTER, _HEAD, _FOOT = 0.52 * INCH, 0.95 * INCH, 0.76 * INCH
_HEAD_BASELINE, _HEAD_RULE, _FOLIO_BASELINE = 0.76 * INCH, 0.85 * INCH, 0.54 * INCH
PUZZLES = Packing(6, 4 * MM, 11 * MM, saves_paper=False, reach=12)
_ANSWERS = Packing(30, 1.1 * MM, 4 * MM)
_SECTIONS = {
    "easy": ("Easy", "A next step is never far"),
    "medium": ("Medium", "Some steps take a little finding"),
    "hard": ("Hard", "Steps are few and far between"),
    "expert": ("Expert", "These need what-ifs"),
    "mixed": ("Puzzles", ""),
    None: ("Ungraded", "These may need trial and error"),
}


class _Leaf(NamedTuple):
    content: Page | Iterable[Shape] = ()
    heading: str = ""  # without one, it has no page number either
    opens: bool = False  # it begins a part of the book
    remark: str = ""


def areas(size: Size, pages: float) -> tuple[Size, Size]:
    """The room for cards in a book of so many pages, upright and turned."""
    area = size[0] - _inner_margin(pages) - _OUTER, size[1] - _HEAD - _FOOT
    return area, area[::-1]


def _inner_margin(pages: float) -> float:
    return next(inches for most, inches in _INNER_MARGINS if pages <= most) * INCH


def anonymous_card(item: Item, solved: bool = False) -> Card:
    """Neither a title nor a credit may give the picture away."""
    puzzle = replace(item.puzzle, author=None, copyright=None, license=None)
    grid = item.answer if solved else None
    inks = tuple(used_inks(puzzle).values())
    return replace(
        puzzle_card(puzzle, "Puzzle 000", grid, item.remark),
        figure=Figure(puzzle, grid, least_type=press.LEAST_TYPE),
        inks=inks if inks[1:] or _in_colour(puzzle) else (),
    )


def trim_for(card: Card, size: Size, area: Size) -> str:
    """The least trim, from this one upwards, on which the card's clues are large enough."""
    cell = card.figure.least_cell
    across = card.figure.across * cell
    needs = sorted((across, card.figure.down * cell + card.caption_height(across)))
    width, height = (max(s, s - a + n) for s, a, n in zip(size, area, needs, strict=True))
    return (
        f"{ceil(width / MM)}x{ceil(height / MM)}mm"
        f" ({ceil(width / INCH * 4) / 4:g}x{ceil(height / INCH * 4) / 4:g}in)"
    ) + ("" if press.takes_trim(width, height) else ", which is more than KDP takes")


def _in_colour(puzzle: Puzzle) -> bool:
    return not all(map(press.is_grey, (puzzle.background, *used_inks(puzzle).values())))


class Interior:
    """Items in the order of their grades get a section for each. With `strict`, none moves up."""

    def __init__(
        self,
        items: Sequence[Item],
        paper: str,
        front: matter.Front,
        answers: bool,
        solved: bool,
        per_page: int | None,
        strict: bool,
    ) -> None:
        self._size, self._words = paper_size(paper), front
        packing = PUZZLES.at_most(per_page)._replace(reach=1 if strict else PUZZLES.reach)
        for most, _ in _INNER_MARGINS:
            self._inner, self._areas = _inner_margin(most), areas(self._size, most)
            self._items: list[Item] = []  # in the order of their numbers
            self.cramped: list[tuple[Item, str]] = []  # with why each breaks the rule for type
            puzzles = list(self._sections(items, solved, packing))
            credits = matter.credit_pages(self._areas[0], [item.puzzle for item in self._items])
            self._leaves = [
                *self._front(bool(credits)),
                *puzzles,
                *(self._key() if answers and not solved else ()),
                *(_Leaf(page, "Credits", not at) for at, page in enumerate(credits)),
            ]
            self._leaves += [_Leaf()] * (len(self._leaves) % 2)  # a sheet has two sides
            if self.pages <= most:
                break

    @property
    def pages(self) -> int:
        return len(self._leaves)

    def drawings(self) -> Iterator[Drawing]:
        return map(self._drawn, self._leaves, range(1, self.pages + 1))

    def pdf(self) -> bytes:
        return to_pdf(self.drawings(), press=True)

    def warnings(self) -> Iterator[str]:
        """What a printer would hold against the book as a whole."""
        yield from press.objections(*self._size, self.pages)
        if self._words.isbn and not press.is_isbn(self._words.isbn):
            yield "its ISBN does not have ten or thirteen digits that fit their check digit"
        coloured = sum(_in_colour(item.puzzle) for item in self._items)
        if 0 < coloured < len(self._items):
            yield (
                f"with {counted(coloured, 'colour puzzle')} among {len(self._items):,},"
                " every page will be printed at the colour price"
            )

    def _front(self, credited: bool) -> Iterator[_Leaf]:
        area, (title, author, copyright, isbn, intro) = self._areas[0], self._words
        holder = copyright or author
        subtitle = counted(len(self._items), "nonogram")
        yield _Leaf(list(matter.title_page(area, title, subtitle, author or "")))
        notices = [
            title,
            notice_of(holder) if holder else "Copyright remains with the makers.",
        ]
        notices += ["The pictures keep their own licences; see Credits."] * credited
        if not any(item.answer_remark for item in self._items):
            notices.append("Every puzzle has been proved to have exactly one solution.")
        notices += [isbn if isbn.upper().startswith("ISBN") else f"ISBN {isbn}"] if isbn else []
        yield _Leaf(list(matter.copyright_page(area, notices)))
        for at, page in enumerate(matter.intro_pages(area, intro or "")):
            yield _Leaf(page, "Introduction", not at)
        rules = matter.rules_pages(area, [item.puzzle for item in self._items])
        yield from (_Leaf(page, "How to play", not at) for at, page in enumerate(rules))

    def _sections(self, items: Sequence[Item], solved: bool, packing: Packing) -> Iterator[_Leaf]:
        runs = [grade for grade, _ in groupby(item.grade for item in items)]
        is_mixed = len(set(runs)) < len(runs)
        for grade, group in groupby(items, lambda item: "mixed" if is_mixed else item.grade):
            owners = {anonymous_card(item, solved): item for item in group}
            heading, remark = _SECTIONS[grade]
            for at, page in enumerate(paginate(list(owners), *self._areas, packing)):
                numbered = []
                for placed in page.cards:
                    self._items.append(owners[placed.card])
                    if placed.cell < placed.card.figure.least_cell:
                        self.cramped.append((owners[placed.card], self._small_type(placed)))
                    card = replace(placed.card, title=f"Puzzle {len(self._items)}")
                    numbered.append(placed._replace(card=card))
                yield _Leaf(replace(page, cards=tuple(numbered)), heading, not at, remark)

    def _small_type(self, placed: Placed) -> str:
        points = press.LEAST_TYPE * placed.cell / placed.card.figure.least_cell
        return (
            f"as puzzle {len(self._items)} it has clues of {int(points * 10) / 10} pt, and KDP asks"
            f" for {press.LEAST_TYPE:g}; it needs a trim of"
            f" {trim_for(placed.card, self._size, self._areas[0])}"
        )

    def _key(self) -> Iterator[_Leaf]:
        cards = [
            Card(
                Figure(item.puzzle, item.answer, clues=False),
                f"{number}. {item.puzzle.title}" if item.puzzle.title else f"Puzzle {number}",
                (item.answer_remark,),
                title_size=8,
            )
            for number, item in enumerate(self._items, 1)
            if item.answer
        ]
        pages = paginate(cards, *self._areas, _ANSWERS)
        return (_Leaf(page, "Answers", not at) for at, page in enumerate(pages))

    def _drawn(self, leaf: _Leaf, number: int) -> Drawing:
        width, height = self._size
        left = self._inner if number % 2 else _OUTER
        shapes: list[Shape] = []
        sideways: list[Shape] = []
        if not isinstance(leaf.content, Page):
            shapes += (moved(shape, left, _HEAD) for shape in leaf.content)
        elif leaf.content.turned:
            sideways += page_shapes(leaf.content, _FOOT, left)
        else:
            shapes += page_shapes(leaf.content, left, _HEAD)
        if leaf.heading:
            shapes += self._furniture(leaf, number, left, left + self._areas[0][0])
        return Drawing(width, height, shapes, sideways=sideways)

    def _furniture(self, leaf: _Leaf, number: int, left: float, right: float) -> Iterator[Shape]:
        size, baseline, rule = 18 if leaf.opens else 9, _HEAD_BASELINE, _HEAD_RULE
        yield Text(left, baseline, leaf.heading, size, bold=leaf.opens)
        room = right - left - text_width(leaf.heading, size, True) - 4 * MM
        for line in wrapped(leaf.remark if leaf.opens else self._words.title, room, 8, 1):
            yield Text(right - text_width(line, 8), baseline, line, 8, GREY)
        yield Line(left, rule, right, rule, 1 if leaf.opens else 0.4, GREY)
        x = right - text_width(str(number), 9) if number % 2 else left
        yield Text(x, self._size[1] - _FOLIO_BASELINE, str(number), 9, GREY)
