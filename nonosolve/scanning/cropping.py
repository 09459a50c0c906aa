"""Whether a picture holds all of its puzzle. The solver cannot miss a line that is empty."""

from collections.abc import Sequence

import numpy as np

from nonosolve.scanning.alternatives import Alternative, alternatives
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.layout import Body
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import CELL, MAX_LINES, are_ruled_apart


def cut_sides(found: Candidate, chances: dict[Box, Array], confirmed: bool) -> list[str]:
    sheet, body = found.sheet, found.body
    ends = {
        "bottom": (body, sheet.inside, sheet.blocks),
        "right": (body.transposed, sheet.inside.T, sheet.blocks_across),
    }
    cut = [side for side, parts in ends.items() if _runs_off(*parts, confirmed)]
    return cut if cut or confirmed else _cut_clues(found, chances)


def unsure_ends(found: Candidate, reading: Sequence[Alternative]) -> list[int]:
    """The last row or column, if its only marks were taken for dirt: it may be no line at all."""
    ends = found.height - 1, len(reading) - 1
    return [at for at in ends if found.lines[at].marks and not reading[at].boxes]


def _runs_off(body: Body, inside: Array, blocks: Array, confirmed: bool) -> bool:
    """Whether the rules go on below the body, to the image's edge. So do those of graph paper."""
    below, across = body.bottom, np.s_[body.left + 1 : body.right]
    if below >= len(inside) or inside[below + 1 : below + 2, across].sum() == body.size[0] - 1:
        return False
    has_clue = np.ptp(blocks[below, body.left - 1, 6:-6, 6:-6].mean(axis=-1)) > 60
    return bool(are_ruled_apart(blocks[below, across]) and (has_clue or not confirmed))


def _cut_clues(found: Candidate, chances: dict[Box, Array]) -> list[str]:
    """Unlike a tight crop, a cut leaves the totals apart, in a way that its side explains."""
    inside, (rows, columns) = found.sheet.inside, found.body.area
    first_column, first_row = (side // CELL - 1 for side in found.extent[:2])
    sums = [
        sum(alternatives(line, chances, MAX_LINES, found.digit_height)[0].clue)
        for line in found.lines
    ]
    across, down = sum(sums[: found.height]), sum(sums[found.height :])
    if across < down:
        side, beyond = "left", inside[rows, max(0, first_column) : first_column + 1]
    else:
        side, beyond = "top", inside[max(0, first_row) : first_row + 1, columns]
    is_touched = not (beyond.size and beyond.all())
    return [side] if is_touched and abs(across - down) > 0.05 * max(across, down) else []
