"""Which lines' clues the picture does not show clearly."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.sheet import CELL, MIDDLE

_BLURRED = 0.7  # of the usual sharpness
_COVERED = 0.03  # the least change in tone, as a share of the most that the paper leaves room for
_ABOVE_USUAL = 5  # times the change that light and grain make in most lines
_SHADOW = 0.2  # a change that is no cover, if the lines beside it have it too
_SLIVER = CELL // 4  # the edge of a blot may be read as a 1
_WIDEST_DIGIT = 1.5  # of its height. The middle of a blot may be read as a 1 too
_LEAST_COVER = CELL * 2 // 5
_NEIGHBOURS = 7  # lines, that show what the paper is like nearby


def blurred(found: Candidate, reading: Sequence[Alternative]) -> set[int]:
    grey = grey_of(found.sheet.pixels).astype(np.float32)
    sharpness = {
        at: min(_sharpness(grey[box.grown(2).area]) for box in line.boxes)
        for at, line in enumerate(reading)
        if line.boxes
    }
    usual = np.percentile(list(sharpness.values()) or [0], 75)
    return {at for at, own in sharpness.items() if own < _BLURRED * usual}


def _sharpness(patch: Array) -> float:
    """The steepest slope as a share of the contrast, so a faded number is as sharp as any."""
    slopes = np.hypot(*(cv2.Sobel(patch, cv2.CV_32F, *order) for order in ((1, 0), (0, 1))))
    return float(slopes.max() / max(1, np.ptp(patch)))


def covered(found: Candidate, reading: Sequence[Alternative]) -> set[int]:
    """The lines with something on a number, or in the place of one more."""
    grey = grey_of(found.sheet.pixels).astype(np.float32)
    height = found.height
    rows = [list(line.boxes) for line in reading[:height]]
    columns = [[box.transposed for box in line.boxes] for line in reading[height:]]
    flags = _covered_rows(rows, found.cells_of(0), grey)
    flags += _covered_rows(columns, found.cells_of(height).transposed, grey.T)
    return {at for at, line in enumerate(reading) if flags[at] or _is_misshapen(line)}


def _is_misshapen(line: Alternative) -> bool:
    numbers = zip(line.clue, line.boxes, strict=False)  # a 0 has a box but is no run
    return any(box.wide > _WIDEST_DIGIT * box.high * len(str(run)) for run, box in numbers)


def _covered_rows(rows: list[list[Box]], first_cells: Box, grey: Array) -> list[bool]:
    edge = first_cells.left
    bands = grey[first_cells.top :][: len(rows) * CELL, :edge].reshape(len(rows), CELL, edge)
    tones = np.median(bands[:, MIDDLE], axis=1)  # by row and x
    most_rows = np.median(tones, axis=0)
    # Each row is looked at from the place of one more number, apart from its own numbers.
    starts = [max(0, min([edge, *(box.left for box in boxes)]) - CELL) for boxes in rows]
    is_bare = np.arange(edge) >= np.array(starts)[:, None]
    for at, boxes in enumerate(rows):
        for box in boxes:
            if box.wide > _SLIVER:
                is_bare[at, box.grown(1).area[1]] = False
    is_near = is_bare & (np.arange(edge) >= np.add(starts, CELL * 3 // 4)[:, None])
    papers = {
        at: np.median(tones[at, near]) for at, near in enumerate(is_near) if rows[at] and near.any()
    }
    if not papers:
        return [True] * len(rows)
    light = _smoothed(tones)

    def oddness(at: int) -> float:
        near = sorted(papers, key=lambda other: abs(other - at))[:_NEIGHBOURS]
        paper = np.median([papers[other] for other in near])
        page = np.median([tones[other, starts[other]] for other in near])  # around boxed clues
        # The page shows only past a row's numbers, so its tone is no excuse nearer the grid.
        beyond = np.where(np.arange(edge) < starts[at] + CELL, page, paper)
        change = np.min([_change(tones[at], usual) for usual in (paper, beyond, most_rows)], axis=0)
        is_shadow = (change < _SHADOW) & (_change(tones[at], light[at]) < change / 3)
        odd = _lasting(change * (is_bare[at] & ~is_shadow))
        # A selected line has a tone of its own, but all along.
        own = _change(tones[at], papers.get(at, paper))
        return min(odd, _lasting(own * is_bare[at]))

    odds = list(map(oddness, range(len(rows))))
    return [odd > max(_COVERED, _ABOVE_USUAL * float(np.median(odds))) for odd in odds]


def _smoothed(tones: Array) -> Array:
    """Each row's median with its neighbours. By Tukey's rule, a slope goes on past the ends."""
    before, after = 3 * tones[1] - 2 * tones[2], 3 * tones[-2] - 2 * tones[-3]
    padded = np.vstack([before, tones, after])
    return np.asarray(np.median(sliding_window_view(padded, 3, axis=0), axis=-1))


def _change(tones: Array, usual: Array | np.floating) -> Array:
    return np.asarray(abs(tones - usual) / np.maximum(usual, 255 - usual))


def _lasting(changes: Array) -> float:
    """The greatest change that goes on for the width of a cover."""
    return float(sliding_window_view(changes, _LEAST_COVER).min(axis=1).max())
