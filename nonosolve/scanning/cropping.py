"""Whether a picture holds all of its puzzle. The solver would not notice a lost empty line."""

import numpy as np

from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.layout import Body
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import CELL, are_ruled_apart

_INSIDE_RULES = np.s_[CELL // 5 : -(CELL // 5)]
_WRITING = 60  # its least contrast, in tone


def cut_sides(found: Candidate, confirmed: bool) -> list[str]:
    sheet, body = found.sheet, found.body
    ends = {
        "bottom": (body, sheet.inside, sheet.blocks),
        "right": (body.transposed, sheet.inside.T, sheet.blocks_across),
    }
    return [side for side, parts in ends.items() if _runs_off(*parts, confirmed)]


def _runs_off(body: Body, inside: Array, blocks: Array, confirmed: bool) -> bool:
    """Whether the rules go on below the body, to the image's edge. So do those of graph paper."""
    below, across = body.bottom, np.s_[body.left + 1 : body.right]
    if below >= len(inside) or inside[below + 1 : below + 2, across].sum() == body.size[0] - 1:
        return False
    has_clue = (
        np.ptp(blocks[below, body.left - 1, _INSIDE_RULES, _INSIDE_RULES].mean(axis=-1)) > _WRITING
    )
    return bool(are_ruled_apart(blocks[below, across]) and (has_clue or not confirmed))
