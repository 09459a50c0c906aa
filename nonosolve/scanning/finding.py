"""Finding the one puzzle in a picture."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from nonosolve.errors import FormatError, NoGrid
from nonosolve.notes import Advice
from nonosolve.options import Deadline
from nonosolve.scanning.candidate import FEWEST_NUMBERED, Candidate
from nonosolve.scanning.ink import Ink, ink_on
from nonosolve.scanning.lattice import lattices
from nonosolve.scanning.layout import Body, bodies
from nonosolve.scanning.marks import Box, Line, lines_beside, marks_in, picture_of
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.recogniser import likelihoods
from nonosolve.scanning.repeats import lines_beyond, without_repeats
from nonosolve.scanning.sheet import CELL, INNER, Sheet, flattened

_SAMPLES = 6  # marks that are read, to tell whether a row of them is numbers
_SMALLEST_DIGIT = CELL / 6
_LOGO_PITCH = 0.9  # of a cell of the real puzzle
_LOGO_AREA = 0.25  # of its grid
_FEWEST_IN_A_GRID = 20  # cells


def the_puzzle(pixels: Array, deadline: Deadline) -> Candidate:
    grids = lattices(grey_of(pixels), deadline)
    puzzles: list[Candidate] = []
    others: list[Candidate] = []
    sheets: list[Sheet] = []
    for grid in grids:
        middle = sum(grid.values()) / len(grid)
        sure = [one for one in puzzles if one.is_sure]
        if any(one.claims(middle) for one in sure):
            continue
        sheets.append(flattened(pixels, grid))
        if found := likeliest(sheets[-1], deadline, turning=not sure):
            (puzzles if found.is_puzzle else others).append(found)
    puzzles = [one for one in puzzles if not _is_logo(one, puzzles, sheets)]
    apart = [one for at, one in enumerate(puzzles) if not any(map(one.overlaps, puzzles[:at]))]
    if len(apart) > 1:
        raise FormatError(f"the picture holds {len(apart)} puzzles; crop it to one")
    if apart:
        return apart[0]
    if others and others[0].digit_height < _SMALLEST_DIGIT and max(others[0].numbered):
        raise FormatError("the clues are too small to read: under a sixth of a cell high")
    if others and max(others[0].numbered) > FEWEST_NUMBERED:
        rows, columns = others[0].numbered
        missing = "left of" if rows < columns else "above"
        raise FormatError(f"this is only part of a puzzle: there are no clues {missing} the grid")
    if grids and len(grids[0]) >= _FEWEST_IN_A_GRID:
        raise FormatError("there is a grid, but no clues can be read above it or to its left")
    raise NoGrid(
        "there is no ruled grid in the picture",
        advice=Advice("`make` turns a picture into a puzzle"),
    )


def _is_logo(one: Candidate, puzzles: list[Candidate], sheets: list[Sheet]) -> bool:
    """A logo lies beside a coarser puzzle, or beside a much larger grid, read or not."""
    coarsest = max((other.sheet.pitch for other in puzzles if other.is_sure), default=0)
    if one.sheet.pitch < _LOGO_PITCH * coarsest:
        # Scraps of a logo, with the writing around it, can pass for a poorly numbered puzzle.
        return one.is_filled_in or not one.is_sure
    larger = (sheet.area for sheet in sheets if sheet.area > one.sheet.area)
    return one.is_filled_in and one.area < _LOGO_AREA * max(larger, default=0)


def likeliest(sheet: Sheet, deadline: Deadline, turning: bool = True) -> Candidate | None:
    """The place that is best lined with numbers, with the sheet turned to make them upright."""
    found: list[Candidate] = []
    for quarters in range(4 if turning else 1):
        found += _candidates(sheet.turned(quarters), deadline, only_puzzles=quarters > 0)
        if any(one.is_sure for one in found):
            break
    return max(found, key=lambda one: (one.is_puzzle, one.numbered_lines), default=None)


def _candidates(sheet: Sheet, deadline: Deadline, only_puzzles: bool) -> Iterator[Candidate]:
    for light, in_boxes in (False, False), (True, False), (False, True):
        deadline.check()
        ink = ink_on(sheet.on_white() if in_boxes else sheet, light)
        for whole in bodies(sheet, ink):
            if not in_boxes and _is_light(sheet, whole, ink) != light:
                continue
            body = without_repeats(whole, ink, partial(_are_numbers, ink, deadline))
            repeated = lines_beyond(body, ink) if min(np.subtract(whole.size, body.size)) else []
            lines, digit_height = lines_beside(body, ink)
            height = body.bottom - body.top
            halves = lines[:height], lines[height:]
            if only_puzzles and not all(map(_has_enough_marks, halves)):
                continue
            rows = _share_numbered(halves[0], ink, deadline)
            if only_puzzles and rows <= FEWEST_NUMBERED:
                continue
            numbered = rows, _share_numbered(halves[1], ink, deadline)
            found = Candidate(sheet, ink, body, lines, repeated, digit_height, numbered)
            if found.is_puzzle or not only_puzzles:
                yield found
            if found.is_sure:
                return


def _is_light(sheet: Sheet, body: Body, ink: Ink) -> bool:
    """Writing covers less than its ground. Otherwise the hole in a 0 would pass for a digit."""
    beside = np.zeros_like(ink.lettered)
    beside[body.area[0], body.left - 1] = beside[body.top - 1, body.area[1]] = True
    cells = sheet.blocks[beside & ink.lettered][:, INNER, INNER].mean(axis=-1)
    if not len(cells):
        return ink.light
    darkest, ground, lightest = np.percentile(cells, (3, 50, 97), axis=(1, 2))
    return bool(np.median(lightest + darkest - 2 * ground) > 0)


def _are_numbers(ink: Ink, deadline: Deadline, cells: Body) -> bool:
    """Whether most of these cells hold a number."""
    marks, half = marks_in(cells, ink), ink.lettered[cells.area].size / 2
    return len(marks) > half and _numbered(marks, ink, deadline) > half


def _has_enough_marks(lines: list[Line]) -> bool:
    """Reading is most of a scan's time, so it is spared where it could not find a puzzle."""
    return sum(bool(line.marks) for line in lines) > FEWEST_NUMBERED * len(lines)


def _share_numbered(lines: list[Line], ink: Ink, deadline: Deadline) -> float:
    firsts = [line.marks[0] for line in lines if line.marks]
    return _numbered(firsts, ink, deadline) / len(lines) if _has_enough_marks(lines) else 0


def _numbered(marks: list[Box], ink: Ink, deadline: Deadline) -> float:
    """How many of the marks are numbers, judged from a few."""
    marks = [box for box in marks if not box.crosses_its_row]
    sample = marks[:: max(1, len(marks) // _SAMPLES)][:_SAMPLES]
    chances = likelihoods([picture_of(box, ink) for box in sample], deadline)
    return float(chances.sum()) * len(marks) / max(1, len(sample))
