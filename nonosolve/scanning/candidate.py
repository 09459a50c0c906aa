"""A place in a picture where a puzzle may be: its cells, and the marks beside each line."""

from dataclasses import dataclass, replace
from functools import reduce

import cv2
import numpy as np

from nonosolve.options import Deadline
from nonosolve.scanning.alternatives import Alternatives, alternatives, groups
from nonosolve.scanning.ink import CLEAR, FAINT, Ink, ink_on
from nonosolve.scanning.layout import Body
from nonosolve.scanning.marks import Box, Line, lines_beside, marks_in, picture_of
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.recogniser import likelihoods
from nonosolve.scanning.repeats import agreed
from nonosolve.scanning.sheet import CELL, Sheet

FEWEST_NUMBERED, _SURELY_NUMBERED = 0.4, 0.7  # shares of the rows, and of the columns
_SURELY_A_NUMBER = 0.98
_SCRAP = 0.6  # of a digit's height. A bit of a rule, enlarged, is a perfect 1
_FILLED_IN = 0.2  # the share of the cells that are dark
_MARKED = 0.05  # the share that hold a cross or a dot; fewer may be specks
_LEAST_BESIDE_CORNER = 0.15  # the body's cells, over those in the corner between the clues
_SHORTEST, _TALLEST = 0.8, 1.25  # a faint digit, over a clear one
_ABOVE_GRAIN = 8  # how much stronger than the paper's grain a faint mark is
_TINY, _ZOOM = CELL / 4, 6  # a digit so low has lost its shape on the sheet
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


@dataclass(frozen=True)
class Candidate:
    sheet: Sheet
    ink: Ink
    body: Body
    lines: list[Line]
    repeated: list[Line]  # their second copy, if there is one
    digit_height: float
    # The share of rows, and of columns, that have a number beside them.
    numbered: tuple[float, float]

    @property
    def height(self) -> int:
        return self.body.bottom - self.body.top

    @property
    def numbered_lines(self) -> int:
        """Unlike a share, this does not grow when an empty line is left out."""
        width, height = self.body.size
        return round(self.numbered[0] * height + self.numbered[1] * width)

    @property
    def is_puzzle(self) -> bool:
        # A few cells in a corner of the lattice are a block of boxed clues.
        width, height = self.body.size
        corner = self.sheet.found[: self.body.top, : self.body.left].sum()
        is_large = min(width, height) > 2 and width * height > _LEAST_BESIDE_CORNER * corner
        return min(self.numbered) > FEWEST_NUMBERED and bool(is_large)

    @property
    def is_sure(self) -> bool:
        return self.is_puzzle and min(self.numbered) > _SURELY_NUMBERED

    @property
    def is_filled_in(self) -> bool:
        return bool(self._dark_cells().mean() > _FILLED_IN)

    @property
    def has_marks(self) -> bool:
        return bool(self._dark_cells().any() or self.ink.lettered[self.body.area].mean() > _MARKED)

    def _dark_cells(self) -> Array:
        tones = np.median(self.sheet.blocks[self.body.area], axis=(2, 3, 4))
        return np.asarray(tones < tones.max() / 2)

    @property
    def area(self) -> float:
        """Of its cells and its clues, in the image."""
        return self.extent.wide * self.extent.high * (self.sheet.pitch / CELL) ** 2

    @property
    def cells(self) -> Box:
        return Box(*(side * CELL for side in self.body))

    @property
    def extent(self) -> Box:
        marks = [box for line in self.lines + self.repeated for box in line.marks[: line.close]]
        return reduce(Box.joined, marks, self.cells)

    def claims(self, point: complex) -> bool:
        """Whether a point of the image is its own. A logo's "clues" may be a real puzzle's."""
        own = self._in_image(self.cells if self.is_filled_in else self.extent)
        return cv2.pointPolygonTest(own, (point.real, point.imag), False) > 0

    def overlaps(self, other: "Candidate") -> bool:
        shared, _ = cv2.intersectConvexConvex(
            self._in_image(self.extent), other._in_image(other.extent)
        )
        return shared > 0

    def _in_image(self, box: Box) -> Array:
        left, top, right, bottom = box
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return np.array([self.sheet.place(*corner) for corner in corners], np.float32)

    def cells_of(self, line: int) -> Box:
        whole = self.cells
        if line < self.height:
            return whole._replace(top=whole.top + line * CELL, bottom=whole.top + (line + 1) * CELL)
        left = whole.left + (line - self.height) * CELL
        return whole._replace(left=left, right=left + CELL)

    def holds_a_number(self, line: int, deadline: Deadline) -> bool:
        """Then its cells are no part of the grid, whatever they look like."""
        box = self.cells_of(line)
        marks = marks_in(Body(*(side // CELL for side in box)), self.ink)
        lowest = _SCRAP * self.digit_height
        marks = [mark for mark in marks if mark.high > lowest and not mark.crosses_its_row]
        chances = likelihoods([picture_of(mark, self.ink) for mark in marks], deadline)
        return bool((chances[:, 1:].sum(axis=1) > _SURELY_A_NUMBER).any())

    def with_faint_marks(self) -> "Candidate | None":
        """The same place at a lower threshold, if that shows more digits."""
        within = self.extent.area
        grain = float(np.percentile(self.ink.strength[within][~self.ink.mask[within]], 75))
        if (faintest := max(FAINT, _ABOVE_GRAIN * grain)) >= CLEAR:
            return None
        return self._if_fuller(ink_on(self.sheet, self.ink.light, faintest))

    def with_both_tones(self) -> "Candidate | None":
        """With light numbers in dark boxes as well as the reverse, if that shows more digits."""
        return self._if_fuller(ink_on(self.sheet.on_white(), light=False))

    def _if_fuller(self, ink: Ink) -> "Candidate | None":
        def digits(lines: list[Line]) -> int:
            boxes = (box for line in lines for box in line.marks[: line.close])
            return sum(_SHORTEST < box.high / self.digit_height < _TALLEST for box in boxes)

        lines, digit_height = lines_beside(self.body, ink)
        fuller = replace(self, ink=ink, lines=lines, digit_height=digit_height)
        return fuller if digits(lines) > digits(self.lines) else None

    def chances(self, deadline: Deadline) -> dict[Box, Array]:
        """Of each mark, and of neighbours that are small enough together to be a broken digit."""
        boxes = [
            box
            for line in self.lines + self.repeated
            for start, end, box, _ in groups(line)
            if end == start + 1 or max(box.wide, box.high / _TALLEST) <= self.digit_height
        ]
        is_tiny = self.digit_height < _TINY and self.sheet.pitch > CELL
        pictures = [self._close_up(box) if is_tiny else picture_of(box, self.ink) for box in boxes]
        return dict(zip(boxes, likelihoods(pictures, deadline), strict=True))

    def _close_up(self, box: Box) -> Array:
        """A mark's ink, from the image itself."""
        corners = self._in_image(box.grown(1))
        size = np.array([box.wide + 2, box.high + 2]) * _ZOOM
        onto = cv2.getPerspectiveTransform(corners, (_SQUARE * size).astype(np.float32))
        grey = grey_of(cv2.warpPerspective(self.sheet.image, onto, size.tolist()))
        ink = abs(grey - np.median(grey[[0, -1]]))
        ink /= max(1, ink.max())
        left, top, wide, high = cv2.boundingRect((ink >= ink.max() / 2).astype(np.uint8))
        return np.asarray(ink[top : top + high, left : left + wide])

    def alternatives(
        self, chances: dict[Box, Array], deadline: Deadline, gap: int = 1
    ) -> list[Alternatives]:
        """Of each line. `gap` is the room between two blocks, which colours do without."""
        width, height = self.body.size
        lengths = [width] * height + [height] * width
        first, second = (
            [
                alternatives(line, chances, length, gap, self.digit_height, deadline)
                for line, length in zip(copy, lengths, strict=False)
            ]
            for copy in (self.lines, self.repeated)
        )
        return list(map(agreed, first, second)) if second else first
