"""Whether clues are in colour. One ink on one paper is black and white, whatever their hues."""

from functools import reduce

import cv2
import numpy as np

from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import CELL

_STRANGE = 20  # a distance in the a and b of Lab
_FEWEST_PIXELS = 12


def is_coloured(candidate: Candidate) -> bool:
    """An ink shows in the clues of a row and of a column, which a stain or a highlight need not."""
    lab = cv2.cvtColor(cv2.blur(candidate.sheet.pixels, (3, 3)), cv2.COLOR_RGB2LAB)
    zones = [_zone(candidate, line).area for line in range(len(candidate.lines))]
    seen = [lab[zone].reshape(-1, 3).astype(float) for zone in zones]
    inked = np.concatenate([candidate.ink.mask[zone].ravel() for zone in zones])
    if inked.all() or not inked.any():
        return False
    paper, ink = (np.median(np.concatenate(seen)[part], axis=0) for part in (~inked, inked))
    contrast = np.copysign(max(20, abs(ink[0] - paper[0])), ink[0] - paper[0])

    def is_strange(pixels: Array) -> bool:
        share = ((pixels[:, :1] - paper[0]) / contrast).clip(0, 1.3)
        off = np.hypot(*(pixels - paper - share * (ink - paper))[:, 1:].T)
        return bool((off > _STRANGE).sum() > _FEWEST_PIXELS)

    rows, columns = seen[: candidate.height], seen[candidate.height :]
    return any(map(is_strange, rows)) and any(map(is_strange, columns))


def _zone(candidate: Candidate, at: int) -> Box:
    x, y = candidate.cells_of(at)[:2]
    x, y = (x - CELL, y) if at < candidate.height else (x, y - CELL)
    line = candidate.lines[at]
    return reduce(
        Box.joined, line.marks[: line.close], Box(x + 6, y + 6, x + CELL - 6, y + CELL - 6)
    )
