"""Whether clues are in colour. Apps tint numbers for many reasons, but only an ink adds up."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np

from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array

COLOURED = "the clues are in colour, and only black-and-white puzzles are read from pictures"
_MOST_INKS = 10
_LEAST_STEP = 4  # between two tints, in the a and b of Lab
_LEAST_CLARITY = 3  # that step, over the scatter within a tint
_LIGHTNESS_WEIGHT = 0.25  # since blur and shade change it far more than they do a hue
_FADED_AWAY = 70 * _LIGHTNESS_WEIGHT  # from the darkest tint
_MISREAD_SHARE = 0.1  # of the inks' totals, allowed where no solution has checked the numbers
_FEWEST_UNCHECKED = 6  # numbers of the rarer tints. Fewer, in such a reading, agree by chance


def has_balanced_inks(found: Candidate, reading: Sequence[Alternative], solved: bool) -> bool:
    """Whether the numbers' tints fall into groups, each with one total in rows and in columns."""
    numbers = [
        (at, length, box)
        for at, line in enumerate(reading)
        for length, box in zip(line.clue, line.boxes, strict=False)
    ]
    if not numbers:
        return False
    lines, lengths = np.array([number[:2] for number in numbers]).T
    surplus = np.where(lines < found.height, lengths, -lengths)
    tints = np.array([_tint(found, box) for _, _, box in numbers], np.float32)
    for inks, centres in _groupings(tints):
        rarer = inks != np.bincount(inks, lengths).argmax()
        is_paler = np.ptp(centres[:, 1:], axis=0).max() < _LEAST_STEP
        is_whole_lines = not set(lines[rarer]) & set(lines[~rarer])
        is_by_digits = len(set(rarer == (lengths >= 10))) == 1
        # Apps tint a 12, and fade a finished line until it is too pale for an ink.
        is_faded = is_paler and is_whole_lines
        if is_by_digits or (is_faded and np.ptp(centres[:, 0]) > _FADED_AWAY):
            continue
        imbalance = abs(np.bincount(inks, surplus)).max()
        if imbalance == 0 and _holds_in_colour(found, lines, lengths, inks):
            return True
        is_near = imbalance <= _MISREAD_SHARE * lengths[rarer].sum() / 2
        if not (solved or is_faded) and is_near and rarer.sum() >= _FEWEST_UNCHECKED:
            return True
    return False


def _holds_in_colour(found: Candidate, lines: Array, lengths: Array, inks: Array) -> bool:
    """Totals may agree by chance, as those of a selected row and column do. Line logic won't."""
    blocks = tuple(
        tuple(zip(lengths[lines == at].tolist(), (inks[lines == at] + 1).tolist(), strict=True))
        for at in range(len(found.lines))
    )
    problem = Problem(*found.body.size, bytes(range(inks.max() + 2)), blocks, b"")
    return new_board(problem).propagate(lambda: None)


def _groupings(tints: Array) -> Iterator[tuple[Array, Array]]:
    """Each clear way to group the tints: the group of each, and the groups' mean tints."""
    # A dull ink differs from black in lightness, and its hue is lost in the noise.
    views = [(tints[:, :1].copy(), 2), *((tints, count) for count in range(2, _MOST_INKS + 1))]
    for view, count in views:
        if count >= len(tints):
            return
        cv2.setRNGSeed(0)
        rounds = cv2.TERM_CRITERIA_MAX_ITER, 20, 0
        squares, inks, means = cv2.kmeans(
            view, count, np.empty(0), rounds, 3, cv2.KMEANS_PP_CENTERS
        )
        step = min(np.linalg.norm(one - other) for one, other in combinations(means, 2))
        if step > max(_LEAST_STEP, _LEAST_CLARITY * np.sqrt(squares / len(tints))):
            yield inks.ravel(), np.array([tints[inks.ravel() == at].mean(0) for at in range(count)])


def _tint(found: Candidate, box: Box) -> Array:
    """The Lab of a number's ink, as if on white, and then of its ground."""
    around = box.grown(2).area
    pixels = found.sheet.pixels[around].reshape(-1, 3).astype(np.float32)
    ground = np.median(pixels[~found.ink.mask[around].ravel()], axis=0)
    if pixels.mean() > ground.mean():  # light writing
        pixels, ground = 255 - pixels, 255 - ground
    # A screen's coloured fringes cancel out over the whole stroke, so the hue is taken from that.
    shade = 1 - pixels / ground.clip(1)
    depth = np.percentile(shade.mean(axis=1), 95) / max(0.01, shade.mean())
    both = np.array([[1 - depth * shade.mean(axis=0), ground / 255]], np.float32).clip(0, 1)
    tint: Array = cv2.cvtColor(both, cv2.COLOR_RGB2LAB) * (_LIGHTNESS_WEIGHT, 1, 1)
    return tint.ravel()
