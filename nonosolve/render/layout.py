"""Arranging cards on pages: in rows, with one size of cell, and the pages evenly filled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, prod
from statistics import fmean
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
_GAP, _MOST_LEAD = 7 * MM, 40 * MM  # between cards; and the most that spare room adds between rows
_GROWTH = 1.15  # the most that one page's cells exceed the others', to fill it
_TRIAL_STEP = 1.06  # between the sizes of cell that are tried
_SAMPLE = 60  # cards on which they are tried
_LEAST_SLOT = 26 * MM  # so that a narrow figure leaves room for its caption


class Packing(NamedTuple):
    most_cards: int
    least_shared_cell: float
    largest_cell: float
    saves_paper: bool = True  # the fewest pages, rather than the fullest
    reach: int = 1  # a page is filled from so many of the next cards, so with 1 the order is kept

    def at_most(self, cards: int | None) -> "Packing":
        return self._replace(most_cards=cards, saves_paper=True) if cards else self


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


def paginate(cards: Sequence[Card], area: Size, turned_area: Size, packing: Packing) -> list[Page]:
    cell = _steady_cell(cards, area, packing)
    groups = _grouped(cards, area, cell, packing)
    while _even_out(groups, area, cell, packing):
        pass
    most = min(packing.largest_cell, _GROWTH * cell)
    return [
        _together(group, area, cell, most)
        if group[1:]
        else alone(group[0], area, turned_area, packing, most)
        for group in groups
    ]


def alone(card: Card, area: Size, turned_area: Size, packing: Packing, most: float = inf) -> Page:
    most = max(min(most, packing.largest_cell), card.figure.least_cell)
    upright, turned = (
        max(1e-3, min(card.largest_cell(*room), most)) for room in (area, turned_area)
    )
    # A reader has to turn the book, which is only worth it for a real gain.
    saves_type = upright < card.figure.least_cell <= turned
    if upright < 0.999 * _least_cell(card, packing) and (saves_type or turned > 1.1 * upright):
        return Page((Placed(card, 0, 0, turned_area[0], turned),), turned=True)
    return Page(_placed([card], area, upright) or (Placed(card, 0, 0, area[0], upright),))


def _least_cell(card: Card, packing: Packing) -> float:
    return max(packing.least_shared_cell, card.figure.least_cell)


def _steady_cell(cards: Sequence[Card], area: Size, packing: Packing) -> float:
    """A size that suits every card, apart from those too large to share a page at all."""
    limits = [(card.largest_cell(*area), _least_cell(card, packing)) for card in cards]
    sizes = [min([packing.largest_cell, *(most for most, least in limits if most >= least)])]
    while sizes[-1] > packing.least_shared_cell:
        sizes.append(max(packing.least_shared_cell, sizes[-1] / _TRIAL_STEP))
    sample = cards[:: 1 + len(cards) // _SAMPLE]

    def waste(cell: float) -> float:
        groups = _grouped(sample, area, cell, packing)
        if packing.saves_paper:
            return len(groups)
        # Squared, since one page that is half blank looks worse than five that are a tenth.
        return fmean((1 - _load(group) * cell**2 / prod(area)) ** 2 for group in groups)

    return min(sizes, key=waste)


def _load(cards: list[Card]) -> float:
    return sum(card.figure.across * card.figure.down for card in cards)


def _fit(cards: list[Card], area: Size, cell: float, packing: Packing) -> bool:
    is_legible = all(card.figure.least_cell <= cell for card in cards)
    return len(cards) <= packing.most_cards and is_legible and bool(_placed(cards, area, cell))


def _grouped(cards: Sequence[Card], area: Size, cell: float, packing: Packing) -> list[list[Card]]:
    waiting, groups = list(cards), []
    while waiting:
        chosen, at = [waiting.pop(0)], 0
        while at < min(packing.reach, len(waiting)):
            if _fit([*chosen, waiting[at]], area, cell, packing):
                chosen.append(waiting.pop(at))
            else:
                at += 1
        groups.append(chosen)
    return groups


def _even_out(groups: list[list[Card]], area: Size, cell: float, packing: Packing) -> bool:
    """Moves cards on from full pages to emptier ones, and says whether any moved."""
    moved, rest = False, 0.0
    for pages, (earlier, later) in enumerate(reversed(list(pairwise(groups))), 1):
        rest += _load(later)  # a page gives way to the next, or to the mean of all after it
        while _load(earlier[:-1]) > min(_load(later), rest / pages):
            if not _fit([earlier[-1], *later], area, cell, packing):
                break
            rest += _load(earlier[-1:])
            later.insert(0, earlier.pop())
            moved = True
    return moved


def _together(cards: list[Card], area: Size, low: float, high: float) -> Page:
    for _ in range(6):
        middle = (low + high) / 2
        low, high = (middle, high) if _placed(cards, area, middle) else (low, middle)
    return Page(_placed(cards, area, low))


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
    lead = min(_MOST_LEAD, (area[1] + _GAP - y) / (len(rows) + 1))
    return tuple(each._replace(y=each.y + (number + 1) * lead) for number, each in placed)


def page_shapes(page: Page, left: float, top: float) -> Iterator[Shape]:
    for card, x, y, width, cell in page.cards:
        yield from card.shapes(left + x, top + y, width, cell)
