"""A place in a picture where a puzzle may be: its cells, and the marks beside each line."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from nonosolve.options import Deadline
from nonosolve.scanning.alternatives import Alternatives, alternatives, groups
from nonosolve.scanning.ink import Ink
from nonosolve.scanning.layout import Body
from nonosolve.scanning.marks import Box, Line, picture_of
from nonosolve.scanning.picture import Array
from nonosolve.scanning.recogniser import likelihoods
from nonosolve.scanning.sheet import CELL, MAX_LINES, Sheet


@dataclass(frozen=True)
class Candidate:
    sheet: Sheet
    ink: Ink
    body: Body
    lines: list[Line]
    digit_height: float
    # The share of rows, and of columns, that have a number beside them.
    numbered: tuple[float, float]

    @property
    def height(self) -> int:
        return self.body.bottom - self.body.top

    @property
    def is_puzzle(self) -> bool:
        return min(self.numbered) > 0.4 and min(self.height, len(self.lines) - self.height) > 2

    @property
    def extent(self) -> Box:
        marks = [box for line in self.lines for box in line.marks[: line.close]]
        return reduce(Box.joined, marks, Box(*(side * CELL for side in self.body)))

    @property
    def outline(self) -> Array:
        """Of the cells and the clues, in the image."""
        left, top, right, bottom = self.extent
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return np.array([self.sheet.place(*corner) for corner in corners], np.float32)

    def cells_of(self, line: int) -> Box:
        whole = Box(*(side * CELL for side in self.body))
        if line < self.height:
            return whole._replace(top=whole.top + line * CELL, bottom=whole.top + (line + 1) * CELL)
        left = whole.left + (line - self.height) * CELL
        return whole._replace(left=left, right=left + CELL)

    def chances(self, deadline: Deadline) -> dict[Box, Array]:
        boxes = [box for line in self.lines for _, _, box, _ in groups(line)]
        pictures = [picture_of(box, self.ink) for box in boxes]
        return dict(zip(boxes, likelihoods(pictures, deadline), strict=True))

    def alternatives(self, chances: dict[Box, Array]) -> list[Alternatives]:
        width, height = self.body.size
        return [
            alternatives(line, chances, width if at < height else height, self.digit_height)
            for at, line in enumerate(self.lines)
        ]

    def cut_sides(self, chances: dict[Box, Array]) -> list[str]:
        """Unlike a tight crop, a cut leaves the totals apart, in a way that its side explains."""
        if not (touched := self._touched_sides()):
            return []
        sums = [
            sum(alternatives(line, chances, MAX_LINES, self.digit_height)[0].clue)
            for line in self.lines
        ]
        rows, columns = sum(sums[: self.height]), sum(sums[self.height :])
        losing = ("bottom", "left") if rows < columns else ("right", "top")
        far_apart = abs(rows - columns) > 0.05 * max(rows, columns)
        return [side for side in touched if far_apart and side in losing]

    def _touched_sides(self) -> list[str]:
        inside, (left, top, right, bottom) = self.sheet.inside, self.body
        first_column, first_row = (side // CELL - 1 for side in self.extent[:2])
        beyond = {
            "right": inside[top:bottom, right : right + 1],
            "bottom": inside[bottom : bottom + 1, left:right],
            "left": inside[top:bottom, max(0, first_column) : first_column + 1],
            "top": inside[max(0, first_row) : first_row + 1, left:right],
        }
        return [side for side, cells in beyond.items() if not (cells.size and cells.all())]
