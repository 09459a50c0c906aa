"""Cutting the writing beside each line into marks, and saying which could be one number."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from nonosolve.scanning.ink import SPECK, Ink
from nonosolve.scanning.layout import Body
from nonosolve.scanning.picture import Array, runs_in
from nonosolve.scanning.sheet import CELL

_LONGEST_GAP = 1.5 * CELL
_WIDEST_USUAL_GAP, _GAP_SCATTER = 1.1 * CELL, 0.45 * CELL
_BORDER, _LEAST_WITHIN = 0.14, 0.15  # of a cell, on each side; and the share of a mark clear of it
_FULL_HEIGHT, _THICKEST_RULE = 0.8 * CELL, 0.3 * CELL
_INERTIA = 10 * CELL  # pixels of ink, so that a stray mark or two makes no drift
# In digit heights.
_LOWEST_MARK, _TALLEST_DIGIT = 0.3, 1.2
_NARROWEST_DIGIT, _USUAL_DIGIT, _WIDEST_DIGIT = 0.4, 0.6, 0.95  # apart from a 1
_LEAST_SPACE, _USUAL_SPLIT, _WIDEST_SPLIT = 0.33, 0.4, 0.5  # between numbers
_LETTER_SPACE = 0.14  # between the digits of one
_ODDS_OF_A_GAP, _SUREST_JOIN = 20, 6.0  # logs: for each digit height, and at most
_BLANK_LINE, _WRAPPED = 1.25, 2.0  # in digit heights; the log odds that close digits are one number


class Box(NamedTuple):
    """In pixels of the sheet."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def wide(self) -> int:
        return self.right - self.left

    @property
    def high(self) -> int:
        return self.bottom - self.top

    @property
    def crosses_its_row(self) -> bool:
        """As a piece of a rule or of the paper's edge does, which would be read as a 1."""
        return self.high > _FULL_HEIGHT and self.wide < _THICKEST_RULE

    @property
    def area(self) -> tuple[slice, slice]:
        return np.s_[self.top : self.bottom, self.left : self.right]

    @property
    def transposed(self) -> "Box":
        return Box(self.top, self.left, self.bottom, self.right)

    def grown(self, by: int) -> "Box":
        return Box(max(0, self.left - by), max(0, self.top - by), self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


@dataclass(frozen=True)
class Line:
    marks: list[Box]  # outwards from the grid
    joins: list[float]  # the log odds that each mark and the next are one number
    close: int  # how many marks come before an unusual gap, past which may be a caption or dirt


def lines_beside(body: Body, ink: Ink) -> tuple[list[Line], float]:
    """The rows and then the columns, and the height of a digit."""
    rows = _marks(body, ink.mask)
    columns = [[box.transposed for box in line] for line in _marks(body.transposed, ink.mask.T)]
    nearest = [line[0].high for line in rows + columns if line]
    height = float(np.median(nearest)) if nearest else ink.height
    columns = [_mended(line, height) for line in columns]
    rows, columns = (
        [[box for box in line if box.high > _LOWEST_MARK * height] for line in half]
        for half in (rows, columns)
    )
    joins = _joins(rows, height) + _wraps(columns, height)
    close = _close(rows, height) + _close(
        [[b.transposed for b in line] for line in columns], height
    )
    return list(map(Line, rows + columns, joins, close)), height


def marks_in(cells: Body, ink: Ink) -> list[Box]:
    """The writing in each of these cells that has any."""
    marks = []
    corners = np.add(np.argwhere(ink.lettered[cells.area]), (cells.top, cells.left)) * CELL
    for top, left in corners.tolist():
        inked = ink.mask[top : top + CELL, left : left + CELL].astype(np.uint8)
        x, y, wide, high = cv2.boundingRect(inked)
        marks.append(Box(left + x, top + y, left + x + wide, top + y + high))
    return marks


def picture_of(box: Box, ink: Ink) -> Array:
    """The ink in a box, with its soft edges, at full strength."""
    around = box.grown(1).area
    near = cv2.dilate(ink.mask[around].astype(np.uint8), np.ones((5, 5)))
    strength = ink.strength[around] * near
    scaled: Array = strength / max(0.1, float(np.percentile(strength, 95)))
    return scaled


def _marks(body: Body, mask: Array) -> list[list[Box]]:
    """What is written left of each row, as far as the first wide gap."""
    edge = body.left * CELL
    rows, columns = np.nonzero(mask[:, :edge])
    places = (rows + 0.5 - _drift(rows, columns, body)[columns]) / CELL
    # A mark that keeps to the border between two rows belongs to neither.
    labels: Array = cv2.connectedComponents(mask[:, :edge].astype(np.uint8))[1][rows, columns]
    within = np.bincount(labels, abs(places % 1 - 0.5) < 0.5 - _BORDER)
    is_central = within > _LEAST_WITHIN * np.bincount(labels)
    owners = np.where(is_central[labels], places // 1, -1)
    lines = []
    for row in range(body.top, body.bottom):
        ys, xs = rows[owners == row], columns[owners == row]
        marks, reached = [], edge - CELL // 4
        for left, right in reversed(runs_in(np.bincount(xs, minlength=edge))):
            if reached - right > _LONGEST_GAP:
                break
            own = ys[(xs >= left) & (xs < right)]
            if len(own) >= SPECK:
                marks.append(Box(left, int(own.min()), right, int(own.max()) + 1))
                reached = left
        lines.append(marks)
    return lines


def _drift(rows: Array, columns: Array, body: Body) -> Array:
    """How far the writing has left its rows, at each x, as a page curls beyond the rules."""
    beside = (rows >= body.top * CELL) & (rows < body.bottom * CELL)
    # A cell's height is one turn, so the angle of a sum says how far off centre the ink lies.
    turns = np.exp(2j * np.pi * ((rows[beside] + 0.5) / CELL - 0.5))
    slabs = columns[beside] // CELL
    drifts = [0.0]
    for slab in reversed(range(body.left)):
        further = turns[slabs == slab].sum() * np.exp(-2j * np.pi * drifts[-1])
        drifts.append(drifts[-1] + float(np.angle(further + _INERTIA) / 2 / np.pi))
    return np.repeat([drift * CELL for drift in drifts[:0:-1]], CELL)


def _mended(column: list[Box], height: float) -> list[Box]:
    """A serif 2 breaks at its hairline into two marks, one above the other."""
    mended: list[Box] = []
    for box in column:
        if mended and mended[-1].joined(box).high < _TALLEST_DIGIT * height:
            mended[-1] = mended[-1].joined(box)
        else:
            mended.append(box)
    return mended


def _close(rows: list[list[Box]], height: float) -> list[int]:
    gaps = [[inner.left - outer.right for inner, outer in pairwise(row)] for row in rows]
    nearest = [gap for row in gaps for gap in row[:2]]
    usual, wide = np.percentile(nearest or [CELL // 2], (50, 75))
    scatter = min(_GAP_SCATTER, height)
    # A wide gap is the usual one only if most lines have it. Otherwise it leads to a caption.
    is_common = sum(map(bool, gaps)) > len(rows) / 2
    widest = min(wide + scatter, max(_WIDEST_USUAL_GAP, (usual + scatter / 2) * is_common))
    return [1 + next((at for at, gap in enumerate(row) if gap > widest), len(row)) for row in gaps]


def _joins(rows: list[list[Box]], height: float) -> list[list[float]]:
    """Gaps are judged against the usual gap between numbers, which is the commoner kind."""
    widths = [box.wide / height for row in rows for box in row]
    digit = np.median([w for w in widths if _NARROWEST_DIGIT < w < _WIDEST_DIGIT] or [_USUAL_DIGIT])

    def gap(inner: Box, outer: Box) -> float:
        # A 1 is narrow, and most fonts give it a full digit's room.
        room = sum(max(0, digit - box.wide / height) for box in (inner, outer)) / 2
        return float((inner.left - outer.right) / height - room)

    gaps = [[gap(*pair) for pair in pairwise(row)] for row in rows]
    split = _USUAL_SPLIT
    if spaces := [own for row in gaps for own in row if own > _LEAST_SPACE]:
        split = min(_WIDEST_SPLIT, (_LETTER_SPACE + float(np.median(spaces))) / 2)
    return [
        [min(_SUREST_JOIN, (split - own) * _ODDS_OF_A_GAP) for own in row] + [-np.inf]
        for row in gaps
    ]


def _wraps(columns: list[list[Box]], height: float) -> list[list[float]]:
    """Where a blank line parts a column's numbers, digits that nearly touch are one number."""
    gaps = [[lower.top - upper.bottom for lower, upper in pairwise(line)] for line in columns]
    usual = np.percentile([line[0] for line in gaps if line] or [0], 75)
    split = usual / 2 if usual > _BLANK_LINE * height else 0
    return [[_WRAPPED if gap < split else -np.inf for gap in line] + [-np.inf] for line in gaps]
