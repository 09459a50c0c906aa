"""Parting the writing on a sheet from its paper, its rules and its filled cells."""

from dataclasses import dataclass

import cv2
import numpy as np

from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.sheet import CELL, Sheet

_STROKE = CELL * 2 // 5 | 1  # nothing wider is writing
_RULE = CELL * 3 // 2 | 1  # nor is anything longer
CLEAR, FAINT = 0.22, 0.07  # of the usual contrast; apps fade the clues that are done


@dataclass(frozen=True)
class Ink:
    strength: Array  # about 1 in a stroke, and 0 on paper
    rules: Array  # on the same scale
    ground: Array  # the tone of whatever is too broad to be writing, light or dark
    mask: Array
    lettered: Array  # for each cell, whether a mark of a digit's size is centred in it
    height: float  # of the usual mark
    light: bool  # on a dark ground


def ink_on(sheet: Sheet, light: bool, faintest: float = CLEAR) -> Ink:
    grey = grey_of(sheet.pixels)
    grey = cv2.GaussianBlur(255 - grey if light else grey, (0, 0), 0.6).astype(np.float32)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_STROKE, _STROKE)))
    marks = (paper - grey) / (paper + 30)
    rules = _rules(marks)
    strength = np.maximum(marks - rules, 0)
    peaks = strength.reshape(-1, CELL, sheet.found.shape[1], CELL).max(axis=(1, 3))
    usual = max(0.08, float(np.median(np.sort(peaks, axis=None)[-2 * len(peaks) :])))
    strength /= usual
    nearby = cv2.dilate(strength, np.ones((_STROKE, _STROKE)))
    mask = (strength > np.maximum(0.42 * nearby, faintest)).astype(np.uint8)

    _, labels, boxes, centres = cv2.connectedComponentsWithStats(mask)
    wide, high, area = boxes[:, 2:].T
    is_speck = (area < 6) | (high < 4)
    kept = high < 2.2 * CELL
    kept &= (high < 0.85 * CELL) | (area > 0.2 * wide * high)  # not the outline of a box
    by_a_rule = cv2.dilate(rules, np.ones((3, 3))) > 0.6 * usual * nearby
    kept &= np.bincount(labels[by_a_rule], minlength=len(area)) < 0.65 * area  # nor a rule's fringe
    kept[0] = False
    # A digit may break at a hairline. What fainter ink joins to it is no speck.
    strokes = cv2.connectedComponents(
        (strength > np.maximum(0.25 * nearby, faintest)).astype(np.uint8)
    )[1]
    stroke_of = np.zeros(len(area), int)
    stroke_of[labels] = strokes
    kept &= np.isin(stroke_of, stroke_of[kept & ~is_speck])
    digit = kept & (high > 0.16 * CELL) & (high < CELL) & (wide < 2.2 * high)
    fullest = np.where(wide > 0.8 * high, 0.64, 0.75)  # the rounder, the likelier a dot
    digit &= (area < fullest * wide * high) | (wide < 0.6 * high)
    digit &= ~_crosses(labels, boxes)
    lettered = np.zeros_like(sheet.found)
    lettered[tuple((centres[digit, ::-1] // CELL).astype(int).T)] = True
    height = float(np.median(high[digit])) if digit.any() else CELL / 2
    return Ink(strength, rules / usual, paper, kept[labels], lettered & sheet.inside, height, light)


def _rules(marks: Array) -> Array:
    """What is long and straight. Beyond the lattice, a curved page leaves it a little slanted."""
    levels = (marks * 255).astype(np.uint8)
    rules = np.zeros_like(levels)
    for rise in range(-6, 7, 2):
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
    crosses: Array = (astray < 0.11) & (boxes[:, 2] > 0.6 * boxes[:, 3])
    return crosses
