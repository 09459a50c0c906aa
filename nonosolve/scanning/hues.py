"""Whether clues are in colour. One ink on one paper is black and white, whatever their hues."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import CELL

COLOURED = "the clues are in colour, and only black-and-white puzzles are read from pictures"
_STRANGE = 20  # a distance in the a and b of Lab
_FEWEST_PIXELS = 12
# If a reading has no solution and under this share of its numbers look odd, those are blots.
_BLOTS = 0.15
_LEAST_STEPS = 25, 5, 5  # in L, a and b, between two inks or two grounds


def is_coloured(candidate: Candidate) -> bool:
    """An ink shows in rows and in columns, and mixes with others, as a highlight does not."""
    lab = cv2.cvtColor(cv2.blur(candidate.sheet.pixels, (3, 3)), cv2.COLOR_RGB2LAB)
    zones = [_zone(candidate, line).area for line in range(len(candidate.lines))]
    seen = [lab[zone].reshape(-1, 3).astype(float) for zone in zones]
    inked = [candidate.ink.mask[zone].ravel() for zone in zones]
    usual = _paper_and_ink(np.concatenate(seen), np.concatenate(inked))
    strange = [_is_strange(pixels, *usual) for pixels in seen]
    mixed = (_is_strange(own[0], *_paper_and_ink(*own)) for own in zip(seen, inked, strict=True))
    return any(strange[: candidate.height]) and any(strange[candidate.height :]) and any(mixed)


def has_balanced_inks(candidate: Candidate, reading: Sequence[Alternative], solved: bool) -> bool:
    """Whether some numbers look different, and add up alike in rows and columns, as an ink's do."""
    numbers = [
        (at, length, box)
        for at, line in enumerate(reading)
        for length, box in zip(line.clue, line.boxes, strict=False)
    ]
    if len(numbers) < 4:
        return False
    lines, lengths = np.array([number[:2] for number in numbers]).T
    surplus = np.where(lines < candidate.height, lengths, -lengths)
    looks = np.array([_look(candidate, box) for _, _, box in numbers])
    for at, values in enumerate(looks.T):
        splits = [values.round() > value for value in np.unique(values.round())[:-1]]
        upper = min(splits, key=lambda side: _scatter(values, side), default=None)
        if upper is None or (not solved and min(upper.mean(), (~upper).mean()) < _BLOTS):
            continue
        step = values[upper].mean() - values[~upper].mean()
        is_distinct = step > max(_LEAST_STEPS[at % 3], 4 * _scatter(values, upper))
        slack = 0.1 * min(lengths[upper].sum(), lengths[~upper].sum()) / 2
        is_mixed = bool(set(lines[upper]) & set(lines[~upper]))
        # Apps fade whole lines that are done.
        if is_distinct and abs(surplus[upper].sum()) <= slack * is_mixed and (is_mixed or at % 3):
            return True
    return False


def _scatter(values: Array, upper: Array) -> float:
    squares = sum(part.var() * len(part) for part in (values[upper], values[~upper]))
    return float(np.sqrt(squares / len(values)))


def _look(candidate: Candidate, box: Box) -> list[float]:
    """The Lab of a number's ink, as if on white, and then of its ground."""
    around = Box(max(0, box.left - 2), max(0, box.top - 2), box.right + 2, box.bottom + 2).area
    pixels = candidate.sheet.pixels[around].reshape(-1, 3).astype(np.float32)
    pixels = 255 - pixels if candidate.ink.light else pixels
    strength = candidate.ink.strength[around].ravel()
    ink = pixels[strength >= np.percentile(strength, 88)].mean(axis=0)
    ground = np.median(pixels[strength <= np.percentile(strength, 30)], axis=0)
    both = np.array([[ink / ground.clip(1), ground / 255]], np.float32).clip(0, 1)
    lab: list[float] = cv2.cvtColor(both, cv2.COLOR_RGB2LAB).ravel().tolist()
    return lab


def _paper_and_ink(pixels: Array, inked: Array) -> tuple[Array, Array]:
    paper, ink = (np.median(pixels[p] if p.any() else pixels, axis=0) for p in (~inked, inked))
    return paper, ink


def _is_strange(pixels: Array, paper: Array, ink: Array) -> bool:
    """Whether enough pixels are no blend of the paper and the ink."""
    contrast = np.copysign(max(20, abs(ink[0] - paper[0])), ink[0] - paper[0])
    share = ((pixels[:, :1] - paper[0]) / contrast).clip(0, 1.3)
    off = np.hypot(*(pixels - paper - share * (ink - paper))[:, 1:].T)
    return bool((off > _STRANGE).sum() > _FEWEST_PIXELS)


def _zone(candidate: Candidate, at: int) -> Box:
    x, y = candidate.cells_of(at)[:2]
    x, y = (x - CELL, y) if at < candidate.height else (x, y - CELL)
    line = candidate.lines[at]
    return reduce(
        Box.joined, line.marks[: line.close], Box(x + 6, y + 6, x + CELL - 6, y + CELL - 6)
    )
