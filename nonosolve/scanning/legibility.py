"""Which lines' clues the picture does not show clearly."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.sheet import CELL

_BLURRED = 0.7  # of the usual sharpness
_COVERED = 0.25  # the change in tone, from the paper around the nearest numbers
_LEAST_COVER = CELL * 2 // 5
_INSET = CELL // 4  # keeps a slot clear of its rules


def obscured(found: Candidate, reading: Sequence[Alternative]) -> list[int]:
    """The lines that are blurred, or have something lying on a number or beyond the last."""
    grey = grey_of(found.sheet.pixels).astype(np.float32)
    sharpness = {
        at: min(_sharpness(grey[box.grown(2).area]) for box in line.boxes)
        for at, line in enumerate(reading)
        if line.boxes
    }
    usual = np.percentile(list(sharpness.values()) or [0], 75)
    blurred = {at for at, own in sharpness.items() if own < _BLURRED * usual}
    height = found.height
    rows = [list(line.boxes) for line in reading[:height]]
    columns = [[box.transposed for box in line.boxes] for line in reading[height:]]
    covered = _covered(rows, found.cells_of(0), found.ink.ground)
    covered += _covered(columns, found.cells_of(height).transposed, found.ink.ground.T)
    return [at for at, is_covered in enumerate(covered) if is_covered or at in blurred]


def _sharpness(patch: Array) -> float:
    """The steepest slope as a share of the contrast, so a faded number is as sharp as any."""
    slopes = np.hypot(*(cv2.Sobel(patch, cv2.CV_32F, *order) for order in ((1, 0), (0, 1))))
    return float(slopes.max() / max(1, np.ptp(patch)))


def _covered(rows: list[list[Box]], first_cells: Box, ground: Array) -> list[bool]:
    papers = {
        at: np.median(ground[reduce(Box.joined, boxes).area])
        for at, boxes in enumerate(rows)
        if boxes
    }
    if not papers:
        return [True] * len(rows)
    ends = [min([first_cells.left, *(box.left for box in boxes)]) for boxes in rows]
    covered = []
    for at, end in enumerate(ends):
        top, start = first_cells.top + at * CELL, max(0, end - CELL, min(ends) - _INSET)
        strip = ground[top + _INSET : top + CELL - _INSET, start : first_cells.left]
        paper = np.median([papers[near] for near in sorted(papers, key=lambda a: abs(a - at))[:5]])
        is_other = abs(np.median(strip, axis=0) - paper) > _COVERED * max(paper, 255 - paper)
        covered.append(is_other.sum() >= _LEAST_COVER)
    return covered
