"""Finding the one puzzle in a picture, and the likely clues of each of its lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from nonosolve.errors import FormatError, NoGrid
from nonosolve.options import Deadline
from nonosolve.scanning.alternatives import Alternatives, alternatives, groups
from nonosolve.scanning.ink import Ink, ink_on
from nonosolve.scanning.lattice import lattices
from nonosolve.scanning.layout import Body, bodies
from nonosolve.scanning.marks import Box, Line, lines_beside, picture_of
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.recogniser import likelihoods
from nonosolve.scanning.sheet import CELL, Sheet, flattened

_SAMPLES = 6
_COLOUR_GAP = 24  # in the a and b of Lab
_COLOURED = "the clues are in colour, and only black-and-white puzzles are read from pictures"


@dataclass(frozen=True)
class Candidate:
    """A place where a puzzle may be."""

    sheet: Sheet
    ink: Ink
    body: Body
    lines: list[Line]
    digit_height: float
    numbered: tuple[
        float, float
    ]  # the share of rows, and of columns, that have a number beside them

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

    def alternatives(self, deadline: Deadline) -> list[Alternatives]:
        boxes = [box for line in self.lines for _, _, box, _ in groups(line)]
        pictures = [picture_of(box, self.ink) for box in boxes]
        chances = dict(zip(boxes, likelihoods(pictures, deadline), strict=True))
        width = len(self.lines) - self.height
        return [
            alternatives(
                line, chances, width if at < self.height else self.height, self.digit_height
            )
            for at, line in enumerate(self.lines)
        ]

    def cut_sides(self) -> list[str]:
        """The edges of the image that the puzzle touches, beyond which it may go on."""
        inside, (left, top, right, bottom) = self.sheet.inside, self.body
        first_column, first_row = (side // CELL - 1 for side in self.extent[:2])
        beyond = {
            "right": inside[top:bottom, right : right + 1],
            "bottom": inside[bottom : bottom + 1, left:right],
            "left": inside[top:bottom, max(0, first_column) : first_column + 1],
            "top": inside[max(0, first_row) : first_row + 1, left:right],
        }
        return [side for side, cells in beyond.items() if not (cells.size and cells.all())]


def the_puzzle(pixels: Array, deadline: Deadline) -> Candidate:
    grids = lattices(grey_of(pixels), deadline)
    puzzles: list[Candidate] = []
    others: list[Candidate] = []
    for grid in grids:
        middle = sum(grid.values()) / len(grid)
        if any(
            cv2.pointPolygonTest(p.outline, (middle.real, middle.imag), False) > 0 for p in puzzles
        ):
            continue
        found = _likeliest(flattened(pixels, grid), deadline, turning=not puzzles)
        if found and not any(
            cv2.intersectConvexConvex(p.outline, found.outline)[0] for p in puzzles
        ):
            (puzzles if found.is_puzzle else others).append(found)
    if len(puzzles) > 1:
        raise FormatError(f"the picture holds {len(puzzles)} puzzles; crop it to one")
    if any(map(_is_coloured, puzzles or others[:1])):
        raise FormatError(_COLOURED)
    if puzzles:
        return puzzles[0]
    if others and max(others[0].numbered) > 0.4:
        rows, columns = others[0].numbered
        missing = "left of" if rows < columns else "above"
        raise FormatError(f"this is only part of a puzzle: there are no clues {missing} the grid")
    if grids and len(grids[0]) >= 20:
        raise FormatError("there is a grid, but no clues can be read above it or to its left")
    raise NoGrid("there is no ruled grid in the picture; `make` turns a picture into a puzzle")


def _likeliest(sheet: Sheet, deadline: Deadline, turning: bool) -> Candidate | None:
    best = None
    for quarters in range(4 if turning else 1):
        found = list(_candidates(sheet.turned(quarters), deadline))
        one = max(found, key=lambda one: (one.is_puzzle, round(sum(one.numbered), 1)), default=None)
        if one and one.is_puzzle:
            return one
        best = best or one
    return best


def _candidates(sheet: Sheet, deadline: Deadline) -> Iterator[Candidate]:
    for light in (False, True):
        deadline.check()
        ink = ink_on(sheet, light)
        for body in bodies(sheet, ink, most=3):
            lines, digit_height = lines_beside(body, ink)
            height = body.bottom - body.top
            rows, columns = (
                _numbered(half, ink, deadline) for half in (lines[:height], lines[height:])
            )
            yield Candidate(sheet, ink, body, lines, digit_height, (rows, columns))
            if min(rows, columns) > 0.7:
                return


def _numbered(lines: list[Line], ink: Ink, deadline: Deadline) -> float:
    nearest = [line.marks[0] for line in lines if line.marks]
    sample = nearest[:: max(1, len(nearest) // _SAMPLES)][:_SAMPLES]
    if not sample:
        return 0.0
    chances = likelihoods([picture_of(box, ink) for box in sample], deadline)
    return float(chances.sum(axis=1).mean()) * len(nearest) / len(lines)


def _is_coloured(candidate: Candidate) -> bool:
    """Whether the clues of rows and of columns both show a hue that is not their ink or paper."""
    lab = cv2.cvtColor(cv2.blur(candidate.sheet.pixels, (3, 3)), cv2.COLOR_RGB2LAB)
    hues = lab[..., 1].astype(np.float32) + 1j * lab[..., 2].astype(np.float32)
    zones = []
    for at, line in enumerate(candidate.lines):
        x, y = candidate.cells_of(at)[:2]
        x, y = (x - CELL, y) if at < candidate.height else (x, y - CELL)
        nearest = Box(x + 6, y + 6, x + CELL - 6, y + CELL - 6)
        zones.append(reduce(Box.joined, line.marks[: line.close], nearest).area)
    inked = np.concatenate([candidate.ink.mask[zone].ravel() for zone in zones])
    seen = np.concatenate([hues[zone].ravel() for zone in zones])
    paper, ink = (
        complex(np.median(part.real), np.median(part.imag)) if len(part) else 128 + 128j
        for part in (seen[~inked], seen[inked])
    )
    blends = np.linspace(paper, paper + 1.5 * (ink - paper), 7)
    strange = [
        (abs(hues[zone][..., None] - blends).min(axis=-1) > _COLOUR_GAP).sum() > 12
        for zone in zones
    ]
    return any(strange[: candidate.height]) and any(strange[candidate.height :])
