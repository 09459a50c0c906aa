"""Finding the one puzzle in a picture."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from nonosolve.errors import FormatError, NoGrid
from nonosolve.notes import Advice
from nonosolve.options import Deadline
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.hues import COLOURED, is_coloured
from nonosolve.scanning.ink import Ink, ink_on
from nonosolve.scanning.lattice import lattices
from nonosolve.scanning.layout import Body, bodies
from nonosolve.scanning.marks import Line, lines_beside, picture_of
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.recogniser import likelihoods
from nonosolve.scanning.sheet import CELL, Sheet, flattened

_SAMPLES = 6
_SURE = 0.7  # with this share of lines numbered, the search ends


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
        found = likeliest(flattened(pixels, grid), deadline, turning=not puzzles)
        if found and not any(
            cv2.intersectConvexConvex(p.outline, found.outline)[0] for p in puzzles
        ):
            (puzzles if found.is_puzzle else others).append(found)
    if len(puzzles) > 1:
        raise FormatError(f"the picture holds {len(puzzles)} puzzles; crop it to one")
    if any(is_coloured(one) for one in puzzles or others[:1]):
        raise FormatError(COLOURED)
    if puzzles:
        return puzzles[0]
    if others and max(others[0].numbered) > 0.4:
        rows, columns = others[0].numbered
        missing = "left of" if rows < columns else "above"
        raise FormatError(f"this is only part of a puzzle: there are no clues {missing} the grid")
    if grids and len(grids[0]) >= 20:
        raise FormatError("there is a grid, but no clues can be read above it or to its left")
    raise NoGrid(
        "there is no ruled grid in the picture",
        advice=Advice("`make` turns a picture into a puzzle"),
    )


def likeliest(sheet: Sheet, deadline: Deadline, turning: bool = True) -> Candidate | None:
    """The place that is best lined with numbers, with the sheet turned to make them upright."""
    found: list[Candidate] = []
    for quarters in range(4 if turning else 1):
        for one in _candidates(sheet.turned(quarters), deadline):
            if one.is_puzzle or not quarters:
                found.append(one)
        if any(one.is_puzzle and min(one.numbered) > _SURE for one in found):
            break
    return max(found, key=lambda one: (one.is_puzzle, one.numbered_lines), default=None)


def _candidates(sheet: Sheet, deadline: Deadline) -> Iterator[Candidate]:
    for light in (False, True):
        deadline.check()
        ink = ink_on(sheet, light)
        for body in bodies(sheet, ink):
            if _is_light(sheet, body, ink) != light or _begins_in_clues(body, ink, deadline):
                continue
            lines, digit_height = lines_beside(body, ink)
            height = body.bottom - body.top
            rows, columns = (
                _numbered(half, ink, deadline) for half in (lines[:height], lines[height:])
            )
            yield (found := Candidate(sheet, ink, body, lines, digit_height, (rows, columns)))
            if found.is_puzzle and min(rows, columns) > _SURE:
                return


def _is_light(sheet: Sheet, body: Body, ink: Ink) -> bool:
    """Writing covers less than its ground. Otherwise the hole in a 0 would pass for a digit."""
    beside = np.zeros_like(ink.lettered)
    beside[body.area[0], body.left - 1] = beside[body.top - 1, body.area[1]] = True
    cells = sheet.blocks[beside & ink.lettered][:, 3:-3, 3:-3].mean(axis=-1)
    if not len(cells):
        return ink.light
    darkest, ground, lightest = np.percentile(cells, (3, 50, 97), axis=(1, 2))
    return bool(np.median(lightest + darkest - 2 * ground) > 0)


def _begins_in_clues(body: Body, ink: Ink, deadline: Deadline) -> bool:
    """Boxed clues are cells too, so the body must be told from them by what they hold."""
    inner = Body(body.left + 1, body.top + 1, body.right, body.bottom)
    lettered = ink.lettered[body.area]
    if max(lettered[0].mean(), lettered[:, 0].mean()) <= 0.5:
        return False
    lines, _ = lines_beside(inner, ink)
    height, left, top = inner.size[1], body.left * CELL, body.top * CELL
    within = [
        replace(line, marks=[box for box in line.marks if box.left >= left and box.top >= top])
        for line in lines
    ]
    return any(_numbered(half, ink, deadline) > 0.5 for half in (within[:height], within[height:]))


def _numbered(lines: list[Line], ink: Ink, deadline: Deadline) -> float:
    nearest = [line.marks[0] for line in lines if line.marks]
    sample = nearest[:: max(1, len(nearest) // _SAMPLES)][:_SAMPLES]
    if not sample:
        return 0.0
    chances = likelihoods([picture_of(box, ink) for box in sample], deadline)
    return float(chances.sum(axis=1).mean()) * len(nearest) / len(lines)
