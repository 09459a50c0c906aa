"""A puzzle's grid and clues as shapes."""

import re
from collections.abc import Collection, Iterator
from itertools import accumulate, zip_longest

from nonosolve.clues import Clue, parts_of
from nonosolve.errors import LimitError
from nonosolve.grid import UNDECIDED, Grid, cells_of
from nonosolve.limits import MAX_PRINTED_MARKS
from nonosolve.palette import BLACK_RGB, legible_on, rgb
from nonosolve.puzzle import Puzzle, colours_of
from nonosolve.render.drawing import Box, Line, Shape, Text, frame
from nonosolve.render.typeface import DIGIT_HEIGHT, DIGIT_WIDTH

_THIN_GREY = "#8c8c8c"
_GUIDE_GREY = "#c8c8c8"
_MARK_GREY = "#555555"
_UNDECIDED_GREY = "#d4d4d4"
_HIGHLIGHT = "#ff2d1a"
_HALO = "#ffffff"

# In cells.
_NUMBER_SIZE = 0.62
_NUMBER_PADDING = 0.26  # beside a column's number, on both sides together
_TIGHT_NUMBER_SIZE, _TIGHT_PADDING = 0.67, 0.14  # past these, neighbours would read as one number
_CLUE_HEIGHT = 0.9
_CLUE_GAP = 0.12
_CLUE_PADDING = 0.34
_CHIP_INSET = 0.05


def check_legible(puzzle: Puzzle) -> None:
    givens = cells_of(puzzle.givens) if puzzle.givens else b""
    marks = sum(map(len, puzzle.rows + puzzle.columns)) + len(givens) - givens.count(UNDECIDED)
    if marks > MAX_PRINTED_MARKS:
        raise LimitError(
            f"{marks:,} clue numbers and given cells are past the limit of"
            f" {MAX_PRINTED_MARKS:,} for a drawing, and could not be read on any page"
        )


class Figure:
    """A blank or filled grid with its clues. `across` and `down` are its whole size in cells.

    Numbers grow towards `least_type`, and reach it in cells of `least_cell`.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        grid: Grid | None = None,
        highlights: Collection[tuple[int, int]] = (),
        *,
        clues: bool = True,
        least_type: float = 0,
        lines: Collection[tuple[str, int]] = (),
    ) -> None:
        if clues:
            check_legible(puzzle)
        self._puzzle, self._grid, self._highlights, self._clues = puzzle, grid, highlights, clues
        self._colours, self._lines = colours_of(puzzle), lines
        self._inks = {colour: legible_on(colour) for colour in self._colours.values()}
        self._rows = [_numbers(clue, puzzle) for clue in puzzle.rows] if clues else []
        self._columns = [_numbers(clue, puzzle) for clue in puzzle.columns] if clues else []
        # Row clues line up in slots, counted from the grid, each as wide as its longest number.
        self._slots = [
            max(len(text) for text, _ in slot) * DIGIT_WIDTH * _NUMBER_SIZE + _CLUE_PADDING
            for slot in zip_longest(*self._rows, fillvalue=("", None))
        ]
        if puzzle.palette:
            self._slots = [max(width, _CLUE_HEIGHT) for width in self._slots]
        deepest = max(map(len, self._columns), default=0)
        self._left = sum(self._slots) + _CLUE_GAP * clues
        self._top = deepest * _CLUE_HEIGHT + _CLUE_GAP * clues
        self.across = self._left + puzzle.width
        self.down = self._top + puzzle.height
        digits = max((len(text) for numbers in self._columns for text, _ in numbers), default=1)
        self._least_type = least_type
        self.least_cell = least_type / _tight_size(digits, 1)

    def shapes(self, x: float, y: float, cell: float) -> Iterator[Shape]:
        """The figure with its top left corner at (x, y)."""
        left, top = x + self._left * cell, y + self._top * cell
        if self._grid:
            yield from self._picture(self._grid, left, top, cell)
        elif self._puzzle.givens:
            yield from self._givens(self._puzzle.givens, left, top, cell)
        if self._clues:
            yield from self._rules(left, top, cell)
            yield from self._row_clues(left, top, cell)
            yield from self._column_clues(left, top, cell)
        else:
            width, height = self.across * cell, self.down * cell
            yield from frame(Box(left, top, width, height, _THIN_GREY), 0.5)
        for axis, index in self._lines:
            across = Box(x, top + index * cell, self.across * cell, cell, _HIGHLIGHT)
            down = Box(left + index * cell, y, cell, self.down * cell, _HIGHLIGHT)
            yield from frame(across if axis == "row" else down, 0.08 * cell)
        for colour, weight in ((_HALO, 0.3), (_HIGHLIGHT, 0.17)):
            for row, column in self._highlights:
                box = Box(left + column * cell, top + row * cell, cell, cell, colour)
                yield from frame(box, weight * cell)

    def _picture(self, grid: Grid, left: float, top: float, cell: float) -> Iterator[Shape]:
        colours = {**self._colours, "?": _UNDECIDED_GREY}
        yield Box(left, top, grid.width * cell, grid.height * cell, colours["."])
        for row, symbols in enumerate(grid):
            # Reaching into the next row, which is drawn later, hides a viewer's hairline seams.
            height = cell * (1.5 if row < grid.height - 1 else 1)
            for run in re.finditer(r"(.)\1*", symbols):
                x, width = left + run.start() * cell, len(run[0]) * cell
                yield Box(x, top + row * cell, width, height, colours[run[1]])

    def _givens(self, givens: Grid, left: float, top: float, cell: float) -> Iterator[Shape]:
        for row, symbols in enumerate(givens):
            for given in re.finditer(r"[^?]", symbols):
                x, y = left + given.start() * cell, top + row * cell
                if given[0] == ".":
                    near, far, weight = 0.3 * cell, 0.7 * cell, 0.06 * cell
                    yield Line(x + near, y + near, x + far, y + far, weight, _MARK_GREY)
                    yield Line(x + near, y + far, x + far, y + near, weight, _MARK_GREY)
                else:
                    square = Box(x, y, cell, cell, self._colours[given[0]])
                    yield from self._chip(square, 0.12 * cell, cell)

    def _rules(self, left: float, top: float, cell: float) -> Iterator[Shape]:
        """The grid's lines, every fifth one heavier, each running on between the clues."""
        width, height = self._puzzle.width, self._puzzle.height
        right, bottom = left + width * cell, top + height * cell
        far_left, far_top = left - self._left * cell, top - self._top * cell
        thin = min(0.5, 0.04 * cell)
        for heavy, weight, colour, guide in (
            (False, thin, _THIN_GREY, _GUIDE_GREY),
            (True, 2.6 * thin, BLACK_RGB, _MARK_GREY),
        ):
            guide_weight = 1.4 * thin if heavy else thin
            for row in range(height + 1):
                if heavy == (row % 5 == 0 or row == height):
                    y = top + row * cell
                    yield Line(far_left, y, left, y, guide_weight, guide)
                    yield Line(left, y, right, y, weight, colour)
            for column in range(width + 1):
                if heavy == (column % 5 == 0 or column == width):
                    x = left + column * cell
                    yield Line(x, far_top, x, top, guide_weight, guide)
                    yield Line(x, top, x, bottom, weight, colour)

    def _row_clues(self, left: float, top: float, cell: float) -> Iterator[Shape]:
        starts = [left - (_CLUE_GAP + reach) * cell for reach in accumulate(self._slots)]
        for row, numbers in enumerate(self._rows):
            for slot, (text, colour) in reversed(list(enumerate(numbers))):
                place = starts[slot], top + row * cell, self._slots[slot] * cell, cell
                yield from self._number(text, colour, place, cell)

    def _column_clues(self, left: float, top: float, cell: float) -> Iterator[Shape]:
        for column, numbers in enumerate(self._columns):
            for slot, (text, colour) in reversed(list(enumerate(numbers))):
                y = top - (_CLUE_GAP + (slot + 1) * _CLUE_HEIGHT) * cell
                place = left + column * cell, y, cell, _CLUE_HEIGHT * cell
                yield from self._number(text, colour, place, cell)

    def _number(
        self, text: str, colour: str | None, place: tuple[float, float, float, float], cell: float
    ) -> Iterator[Shape]:
        x, y, width, height = place
        if colour:
            yield from self._chip(Box(*place, colour), _CHIP_INSET * cell, cell)
        size = min(_NUMBER_SIZE * cell, (width - _NUMBER_PADDING * cell) / len(text) / DIGIT_WIDTH)
        size = max(size, min(self._least_type, _tight_size(len(text), width / cell) * cell))
        baseline = y + (height + DIGIT_HEIGHT * size) / 2
        ink = self._inks[colour] if colour else BLACK_RGB
        yield Text(x + width / 2, baseline, text, size, ink, centred=True)

    def _chip(self, box: Box, inset: float, cell: float) -> Iterator[Shape]:
        """A patch of ink. A light one is outlined, or it would be lost on the paper."""
        x, y, width, height, colour = box
        patch = Box(x + inset, y + inset, width - 2 * inset, height - 2 * inset, colour)
        yield patch
        if self._inks[colour] == BLACK_RGB:
            yield from frame(patch._replace(colour=_MARK_GREY), min(0.3, 0.025 * cell))


def _tight_size(digits: int, width: float) -> float:
    """The largest type for a number in a place of this width, both in cells."""
    return min(_TIGHT_NUMBER_SIZE, (width - _TIGHT_PADDING) / (digits * DIGIT_WIDTH))


def _numbers(clue: Clue, puzzle: Puzzle) -> list[tuple[str, str | None]]:
    """The text and colour of each block, the one next to the grid first."""
    parts = reversed(parts_of(clue or (0,)))
    inks = list(puzzle.palette.values())
    is_black = len(inks) == 1 and max(rgb(inks[0])) < 48
    return [(str(n), None if is_black else puzzle.palette.get(symbol)) for n, symbol in parts]
