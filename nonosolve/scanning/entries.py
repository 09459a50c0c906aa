"""Reading an entry from a picture. Only the size and the palette are taken from the puzzle."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from nonosolve.errors import GridError, LimitError
from nonosolve.grid import Grid
from nonosolve.options import Deadline
from nonosolve.puzzle import Puzzle
from nonosolve.scanning.comb import combed
from nonosolve.scanning.finding import likeliest
from nonosolve.scanning.lattice import Lattice, lattices
from nonosolve.scanning.layout import Body
from nonosolve.scanning.outline import Outlines
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.shading import cells_in
from nonosolve.scanning.sheet import MAX_LINES, PAST_LINES, Sheet, flattened

_WHOLE = 0.8  # the share of its cells that a lattice must have, for its size to be believed
_PART = 0.2  # and for it to be tried
_ALL_NUMBERED = 0.9  # of its lines


class _Place(NamedTuple):
    sheet: Sheet  # turned upright, if it has clues
    body: Body | None
    light_clues: bool | None
    seen: Body  # the grid that seems to be there, of whatever size


def entry_in(
    pixels: Array, puzzle: Puzzle, in_progress: bool, deadline: Deadline
) -> tuple[Grid, str]:
    """The grid, and a note on how it was read."""
    size = puzzle.width, puzzle.height
    if max(size) > MAX_LINES:
        raise LimitError(PAST_LINES)
    grids = lattices(grey_of(pixels), deadline)
    ruled = [grid for grid in grids if len(grid) > _PART * size[0] * size[1]]
    readings: dict[Grid, str] = {}
    doubt: GridError | None = None
    other_size = ""
    for is_ruled, some in ((True, ruled), (False, combed(pixels, *size, deadline))):
        for flat in _sheets(pixels, some):
            sheet, body, light_clues, seen = _place(flat, size, pixels.shape, deadline)
            is_whole = is_ruled and sheet.found[(body or seen).area].mean() > _WHOLE
            if body is None:
                if is_whole and seen.size != size and not other_size:
                    other_size = "; there is one of {}x{}".format(*seen.size)
                continue
            try:
                readings.setdefault(*cells_in(sheet, body, puzzle, light_clues, in_progress))
            except GridError as error:
                if is_whole:
                    raise
                doubt = doubt or error
            if readings and not is_ruled:
                break
        if len(readings) > 1:
            raise GridError("the picture holds several grids of the puzzle's size; crop it to one")
        if readings:
            return readings.popitem()
    raise doubt or GridError(
        f"no grid of {size[0]}x{size[1]} with clear edges is in the picture{other_size}"
    )


def _sheets(pixels: Array, grids: Iterable[Lattice]) -> Iterator[Sheet]:
    for grid in grids:
        with suppress(LimitError):  # a pitch that is far too fine
            yield flattened(pixels, grid)


def _place(
    sheet: Sheet, size: tuple[int, int], shape: tuple[int, ...], deadline: Deadline
) -> _Place:
    if (clued := likeliest(sheet, deadline)) and clued.is_puzzle:
        left, top, _, _ = clued.body
        body = Body(left, top, left + size[0], top + size[1])
        fits = Outlines.of(clued.sheet).ends_at(body)
        if fits or min(clued.numbered) > _ALL_NUMBERED:  # with fewer, the "clues" may be dots
            return _Place(clued.sheet, body if fits else None, clued.ink.light, clued.body)
    rows, columns = np.nonzero(sheet.found)
    seen = Body(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    return _Place(sheet, Outlines.of(sheet).window(*size, shape), None, seen)
