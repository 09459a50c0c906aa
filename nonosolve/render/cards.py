"""A figure under its title and credits: the unit that pages and pictures are made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from nonosolve.grid import Grid
from nonosolve.palette import BLACK_RGB, WHITE_RGB
from nonosolve.puzzle import Puzzle
from nonosolve.render.drawing import MM, Box, Drawing, Shape, Text, frame
from nonosolve.render.figure import Figure
from nonosolve.render.typeface import text_width, tidied, words_of, wrapped

GREY = "#555555"
_LEADING = 1.3
_NOTE_SIZE = 7.5
_BELOW_CAPTION = 5.0
_SWATCH, _SWATCH_GAP = 9.0, 3.0
_LONGEST_WORD = 60 * MM  # a longer one is no reason for a wider card
PICTURE_CELL = 18.0  # 24 pixels on a screen
_PICTURE_MARGIN = 5 * MM
_LEAST_CAPTION_WIDTH = 70 * MM


@dataclass(frozen=True)
class Card:
    figure: Figure
    title: str = ""
    notes: tuple[str, ...] = ()
    background: str | None = None  # shown as a swatch, since a blank grid stays white to write in
    title_size: float = 12
    inks: tuple[str, ...] = ()  # shown as a key

    def largest_cell(self, width: float, height: float) -> float:
        room = height - self.caption_height(width)
        return min(width / self.figure.across, room / self.figure.down)

    def caption_width(self) -> float:
        """The width that the caption would take without wrapping."""
        widths = [text_width(tidied(note), _NOTE_SIZE) for note in self.notes]
        key = sum(_key_width(label) for _, label in self._key())
        return max(text_width(tidied(self.title), self.title_size, bold=True), key, *widths)

    @cached_property
    def least_width(self) -> float:
        """The width at which no word of the title is broken."""
        widths = (text_width(word, self.title_size, bold=True) for word in words_of(self.title))
        return min(max(widths, default=0), _LONGEST_WORD)

    def caption_height(self, width: float) -> float:
        return self._caption(0, 0, width)[1]

    def shapes(
        self, x: float, y: float, width: float, cell: float, reach: float = 0
    ) -> Iterator[Shape]:
        """The card, centred in a slot that starts at (x, y), and at least `reach` high."""
        figure_width = self.figure.across * cell
        indent = (width - min(width, max(figure_width, self.caption_width()))) / 2
        caption, height = self._caption(x + indent, y, width)
        yield from caption
        top = y + max(height, reach - self.figure.down * cell)
        yield from self.figure.shapes(x + (width - figure_width) / 2, top, cell)

    def _caption(self, x: float, y: float, width: float) -> tuple[list[Shape], float]:
        shapes: list[Shape] = []
        height = 0.0
        for line in wrapped(self.title, width, self.title_size, 3, bold=True):
            shapes.append(Text(x, y + height + self.title_size, line, self.title_size, bold=True))
            height += _LEADING * self.title_size
        for note in self.notes:
            for line in wrapped(note, width, _NOTE_SIZE, 3):
                shapes.append(Text(x, y + height + _NOTE_SIZE, line, _NOTE_SIZE, GREY))
                height += _LEADING * _NOTE_SIZE
        along = width  # so that the key begins a line
        for colour, label in self._key():
            if along + _key_width(label) > width + 1e-6:
                along, height = 0, height + _SWATCH + _SWATCH_GAP
            swatch = Box(x + along, y + height - _SWATCH - 1, _SWATCH, _SWATCH, colour)
            shapes += [swatch, *frame(swatch._replace(colour=BLACK_RGB), 0.3)]
            if label:
                beside = swatch.x + _SWATCH + _SWATCH_GAP
                shapes.append(Text(beside, swatch.y + _NOTE_SIZE, label, _NOTE_SIZE, GREY))
            along += _key_width(label)
        return shapes, height + _BELOW_CAPTION * bool(shapes)

    def _key(self) -> list[tuple[str, str]]:
        """Swatches, each with the words that follow it."""
        key = [(ink, "") for ink in self.inks]
        if key:
            key[-1] = self.inks[-1], "inks" if self.inks[1:] else "ink"
        return [*key, (self.background, "background")] if self.background else key


def _key_width(label: str) -> float:
    words = text_width(label, _NOTE_SIZE) + 2 * _SWATCH_GAP if label else 0
    return _SWATCH + _SWATCH_GAP + words


def notice_of(holder: str) -> str:
    signed = any(sign in holder.lower() for sign in ("©", "(c)", "copyright"))
    return holder if signed else f"© {holder}"


def credits_of(puzzle: Puzzle) -> str:
    notice = puzzle.copyright and notice_of(puzzle.copyright)
    parts = (puzzle.author and f"by {puzzle.author}", notice, puzzle.license)
    return " · ".join(part for part in parts if part)


def puzzle_card(puzzle: Puzzle, title: str, grid: Grid | None = None, remark: str = "") -> Card:
    size = f"{puzzle.width} × {puzzle.height}"
    facts = " · ".join(part for part in (size, remark, credits_of(puzzle)) if part)
    tinted = grid is None and puzzle.background != WHITE_RGB
    return Card(Figure(puzzle, grid), title, (facts,), puzzle.background if tinted else None)


def side_by_side(cards: list[Card]) -> Drawing:
    """A picture just large enough for the cards, with the bottoms of their grids level."""
    cell, margin = PICTURE_CELL, _PICTURE_MARGIN
    widths = [
        max(card.figure.across * cell, min(card.caption_width(), _LEAST_CAPTION_WIDTH))
        for card in cards
    ]
    slots = list(zip(cards, widths, strict=True))
    height = max(card.caption_height(width) + card.figure.down * cell for card, width in slots)
    shapes: list[Shape] = []
    x = margin
    for card, width in slots:
        shapes += card.shapes(x, margin, width, cell, height)
        x += width + 2 * margin
    return Drawing(x - margin, height + 2 * margin, shapes)
