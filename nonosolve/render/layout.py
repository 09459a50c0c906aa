"""Arranging cards on pages: in rows, as many to a page as keep their cells large enough."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from nonosolve.errors import OptionError, quoted
from nonosolve.render.cards import Card
from nonosolve.render.drawing import INCH, MM, Shape

Size: TypeAlias = tuple[float, float]

PAPERS = {"a4": (210 * MM, 297 * MM), "a5": (148 * MM, 210 * MM), "letter": (612.0, 792.0)}
_TRIM = re.compile(
    r"(\d{1,4}(?:[.,]\d{1,4})?) *(?:in|mm|cm)? *[x×] *(\d{1,4}(?:[.,]\d{1,4})?) *(in|mm|cm)"
)
_UNITS = {"in": INCH, "mm": MM, "cm": 10 * MM}
_LEAST_SIDE, _MOST_SIDE = 100, 1200  # mm
_GAP = 7 * MM
_LEAST_SLOT = 26 * MM  # so that a narrow figure leaves room for its caption


class Packing(NamedTuple):
    most_cards: int
    least_shared_cell: float
    largest_cell: float


PUZZLES = Packing(6, 4.5 * MM, 9 * MM)
ANSWERS = Packing(30, 0.9 * MM, 4 * MM)


class Placed(NamedTuple):
    card: Card
    x: float
    y: float
    width: float
    cell: float


@dataclass(frozen=True)
class Page:
    """Cards, from the corner of the area inside the margins. A turned one is read sideways."""

    cards: tuple[Placed, ...]
    turned: bool = False

    @property
    def cell(self) -> float:
        return self.cards[0].cell


def paper_size(paper: str) -> Size:
    name = paper.strip().lower() if isinstance(paper, str) else ""
    if name in PAPERS:
        return PAPERS[name]
    if not (trim := _TRIM.fullmatch(name)):
        raise OptionError(
            f"the paper {quoted(paper)} is not one of {', '.join(PAPERS)},"
            " or a size like 6x9in or 148x210mm"
        )
    width, height = (float(side.replace(",", ".")) * _UNITS[trim[3]] for side in trim.groups()[:2])
    if not all(_LEAST_SIDE <= round(side / MM) <= _MOST_SIDE for side in (width, height)):
        raise OptionError(f"a side of the paper must be from {_LEAST_SIDE} to {_MOST_SIDE:,} mm")
    return width, height


def paginate(
    cards: Sequence[Card], area: Size, turned_area: Size, packing: Packing, reach: int = 1
) -> Iterator[Page]:
    """A page is filled from the next `reach` cards, so with 1 the order is kept."""
    waiting = list(cards)
    while waiting:
        chosen, at = [waiting.pop(0)], 0
        while at < min(reach, len(waiting)) and len(chosen) < packing.most_cards:
            together = [*chosen, waiting[at]]
            if _placed(together, area, _least_cell(together, packing)):
                chosen.append(waiting.pop(at))
            else:
                at += 1
        page = Page(_largest(chosen, area, packing))
        if len(chosen) == 1 and page.cell < 0.999 * _least_cell(chosen, packing):
            # A reader has to turn the book, which is only worth it for a real gain.
            turned = Page(_largest(chosen, turned_area, packing), turned=True)
            saves_type = page.cell < chosen[0].figure.least_cell <= turned.cell
            page = turned if saves_type or turned.cell > 1.1 * page.cell else page
        yield page


def _least_cell(cards: list[Card], packing: Packing) -> float:
    return max(packing.least_shared_cell, *(card.figure.least_cell for card in cards))


def _largest(cards: list[Card], area: Size, packing: Packing) -> tuple[Placed, ...]:
    if len(cards) == 1:
        cell = max(1e-3, min(cards[0].largest_cell(*area), packing.largest_cell))
        return (Placed(cards[0], 0, 0, area[0], cell),)
    low, high = _least_cell(cards, packing), packing.largest_cell
    for _ in range(9):
        middle = (low + high) / 2
        low, high = (middle, high) if _placed(cards, area, middle) else (low, middle)
    return _placed(cards, area, low)


def _placed(cards: list[Card], area: Size, cell: float) -> tuple[Placed, ...]:
    """Rows of cards with the spare room shared out, or none if they do not fit."""
    rows: list[list[tuple[Card, float]]] = []
    for card in cards:
        width = max(card.figure.across * cell, card.least_width, _LEAST_SLOT)
        if not rows or sum(w + _GAP for _, w in rows[-1]) + width > area[0]:
            rows.append([])
        rows[-1].append((card, width))
    placed, y = [], 0.0
    for number, row in enumerate(rows):
        spare = (area[0] + _GAP - sum(w + _GAP for _, w in row)) / len(row)
        x = height = 0.0
        for card, width in row:
            placed.append((number, Placed(card, x, y, width + spare, cell)))
            height = max(height, card.caption_height(width + spare) + card.figure.down * cell)
            x += width + spare + _GAP
        y += height + _GAP
        if spare < 0 or y - _GAP > area[1]:
            return ()
    lead = min(2 * _GAP, (area[1] + _GAP - y) / len(rows))
    return tuple(each._replace(y=each.y + number * lead) for number, each in placed)


def page_shapes(page: Page, left: float, top: float) -> Iterator[Shape]:
    for card, x, y, width, cell in page.cards:
        yield from card.shapes(left + x, top + y, width, cell)
