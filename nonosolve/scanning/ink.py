"""Parting the writing on a sheet from its paper, its rules and its filled cells."""

from dataclasses import dataclass

import cv2
import numpy as np

from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.sheet import CELL, Sheet

_STROKE = CELL * 2 // 5 | 1  # nothing wider is writing
_RULE = CELL * 3 // 2 | 1  # nor is anything longer
CLEAR, FAINT = 0.22, 0.07  # of the usual contrast; apps fade the clues that are done
_FIRM, _HAIRLINE, _FRINGE = 0.42, 0.25, 0.6  # of the strongest ink nearby
_MOST_ON_A_RULE = 0.65  # the share of a mark, or it is the rule's fringe
_TILE, _GAP = 0.8 * CELL, CELL // 8  # a tile's least side, and its most inset
_LEAST_IN_CELLS = 0.1  # the share of a mark that is clear of such gaps
_DARKEST_PAPER, _LEAST_CONTRAST = 30, 0.08  # so that noise in the dark is not magnified
SPECK = CELL**2 // 170  # the least area of a mark
_LOWEST_DIGIT, _TALLEST_MARK = 0.16 * CELL, 2.2 * CELL
_MOST_SLANT = CELL // 5  # of a rule, in the length of _RULE
# A mark's width over its height, and the share of its box that it fills.
_THIN, _ROUND, _WIDEST_NUMBER = 0.6, 0.8, 2.2
_FULLEST, _FULLEST_IF_ROUND = 0.75, 0.64  # or it is a dot
_ON_DIAGONALS = 0.11  # the mean distance of a cross from them, in its own size


@dataclass(frozen=True)
class Ink:
    strength: Array  # about 1 in a stroke, and 0 on paper
    rules: Array  # on the same scale
    mask: Array
    lettered: Array  # for each cell, whether a mark of a digit's size is centred in it
    height: float  # of the usual mark
    light: bool  # on a dark ground


def ink_on(sheet: Sheet, light: bool, faintest: float = CLEAR) -> Ink:
    grey = grey_of(sheet.pixels)
    grey = cv2.GaussianBlur(255 - grey if light else grey, (0, 0), 0.6).astype(np.float32)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_STROKE, _STROKE)))
    marks = (paper - grey) / (paper + _DARKEST_PAPER)
    rules = _rules(marks)
    strength = np.maximum(marks - rules, 0)
    peaks = strength.reshape(-1, CELL, sheet.found.shape[1], CELL).max(axis=(1, 3))
    usual = max(_LEAST_CONTRAST, float(np.median(np.sort(peaks, axis=None)[-2 * len(peaks) :])))
    strength /= usual
    nearby = cv2.dilate(strength, np.ones((_STROKE, _STROKE)))
    mask = (strength > np.maximum(_FIRM * nearby, faintest)).astype(np.uint8)

    _, labels, boxes, centres = cv2.connectedComponentsWithStats(mask)
    wide, high, area = boxes[:, 2:].T
    is_speck = (area < SPECK) | (high < CELL // 8)
    kept = high < _TALLEST_MARK
    by_a_rule = cv2.dilate(rules, np.ones((3, 3))) > _FRINGE * usual * nearby
    kept &= np.bincount(labels[by_a_rule], minlength=len(area)) < _MOST_ON_A_RULE * area
    # The gap between two tiles is too short for a rule, but keeps to the border of its cell.
    in_cells = np.tile(np.pad(np.ones((CELL - 2 * _GAP,) * 2, bool), _GAP), sheet.found.shape) & (
        mask > 0
    )
    is_gap = np.bincount(labels[in_cells], minlength=len(area)) < _LEAST_IN_CELLS * area
    kept &= ~(is_gap & (np.maximum(wide, high) > _TILE))
    kept[0] = False
    # A digit may break at a hairline. What fainter ink joins to it is no speck.
    strokes = cv2.connectedComponents(
        (strength > np.maximum(_HAIRLINE * nearby, faintest)).astype(np.uint8)
    )[1]
    stroke_of = np.zeros(len(area), int)
    stroke_of[labels] = strokes
    kept &= np.isin(stroke_of, stroke_of[kept & ~is_speck])
    digit = kept & (high > _LOWEST_DIGIT) & (high < CELL) & (wide < _WIDEST_NUMBER * high)
    fullest = np.where(wide > _ROUND * high, _FULLEST_IF_ROUND, _FULLEST)
    digit &= (area < fullest * wide * high) | (wide < _THIN * high)
    digit &= ~_crosses(labels, boxes)
    lettered = np.zeros_like(sheet.found)
    lettered[tuple((centres[digit, ::-1] // CELL).astype(int).T)] = True
    height = float(np.median(high[digit])) if digit.any() else CELL / 2
    return Ink(strength, rules / usual, kept[labels], lettered & sheet.inside, height, light)


def _rules(marks: Array) -> Array:
    """What is long and straight. Beyond the lattice, a curved page leaves it a little slanted."""
    levels = (marks * 255).astype(np.uint8)
    rules = np.zeros_like(levels)
    for rise in range(-_MOST_SLANT, _MOST_SLANT + 1, 2):
        line = np.zeros((2 * abs(rise) + 1, _RULE), np.uint8)
        cv2.line(line, (0, abs(rise) - rise), (_RULE - 1, abs(rise) + rise), 1)
        for kernel in (line, line.T.copy()):
            rules = np.maximum(
                rules, cv2.dilate(cv2.erode(levels, kernel), kernel[::-1, ::-1].copy())
            )
    return cv2.dilate(rules, np.ones((3, 3))) / np.float32(255)


def _crosses(labels: Array, boxes: Array) -> Array:
    """For each mark, whether it is square and keeps to its diagonals."""
    ys, xs = np.nonzero(labels)
    left, top, wide, high = boxes[labels[ys, xs], :4].T
    off = abs(abs((xs + 0.5 - left) / wide - 0.5) - abs((ys + 0.5 - top) / high - 0.5))
    astray = np.bincount(labels[ys, xs], off, len(boxes)) / boxes[:, 4].clip(1)
    crosses: Array = (astray < _ON_DIAGONALS) & (boxes[:, 2] > _THIN * boxes[:, 3])
    return crosses
