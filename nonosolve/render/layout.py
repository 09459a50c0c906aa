"""Arranging cards on pages, in order, as many to a page as keep their cells large enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nonosolve.errors import OptionError, quoted
from nonosolve.render.cards import Card
from nonosolve.render.drawing import MM

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
MARGIN = 13 * MM
HEAD = 21 * MM
FOOT = 18 * MM
_GUTTER = 8 * MM


class Packing(NamedTuple):
    """`divisions` are (columns, rows), the roomiest first."""

    divisions: tuple[tuple[int, int], ...]
    least_shared_cell: float
    largest_cell: float


PUZZLES = Packing(((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (2, 3)), 4.5 * MM, 9 * MM)
ANSWERS = Packing(((1, 1), (1, 2), (2, 2), (2, 3), (3, 4), (4, 5)), 0.9 * MM, 4 * MM)


class Placed(NamedTuple):
    card: Card
    x: float
    y: float
    width: float
    cell: float


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    cards: tuple[Placed, ...]

    @property
    def smallest_cell(self) -> float:
        return min(placed.cell for placed in self.cards)


def paper_size(paper: str) -> tuple[float, float]:
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise OptionError(f"the paper {quoted(paper)} is not one of {', '.join(PAPERS)}")
    return PAPERS[paper.lower()]


def paginate(cards: Sequence[Card], paper: str, packing: Packing) -> Iterator[Page]:
    size = paper_size(paper)
    start = 0
    while start < len(cards):
        page = _next_page(cards, start, size, packing)
        start += len(page.cards)
        yield page


def _next_page(
    cards: Sequence[Card], start: int, size: tuple[float, float], packing: Packing
) -> Page:
    shared = []
    for columns, rows in packing.divisions:
        page = _fill(cards[start : start + columns * rows], size, columns, rows, packing)
        cramped = (placed.cell < packing.least_shared_cell for placed in page.cards)
        count = next((at for at, too_small in enumerate(cramped) if too_small), len(page.cards))
        if count > 1:
            shared.append(Page(*size, page.cards[:count]))
    if shared:
        return max(shared, key=lambda page: (len(page.cards), page.smallest_cell))
    upright, turned = (_fill([cards[start]], way, 1, 1, packing) for way in (size, size[::-1]))
    # A reader has to turn the book, which is only worth it for a real gain.
    tight = upright.smallest_cell < packing.least_shared_cell
    return turned if tight and turned.smallest_cell > 1.1 * upright.smallest_cell else upright


def _fill(
    cards: Sequence[Card], size: tuple[float, float], columns: int, rows: int, packing: Packing
) -> Page:
    width = (size[0] - 2 * MARGIN + _GUTTER) / columns - _GUTTER
    height = (size[1] - HEAD - FOOT + _GUTTER) / rows - _GUTTER
    placed = []
    for at, card in enumerate(cards):
        row, column = divmod(at, columns)
        x, y = MARGIN + column * (width + _GUTTER), HEAD + row * (height + _GUTTER)
        cell = min(card.largest_cell(width, height), packing.largest_cell)
        placed.append(Placed(card, x, y, width, cell))
    return Page(*size, tuple(placed))
