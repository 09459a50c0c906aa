"""Finding a grid of a known size in a picture. Only the size is taken from the puzzle."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nonosolve.errors import GridError, LimitError
from nonosolve.grid import Grid
from nonosolve.options import Deadline
from nonosolve.puzzle import Puzzle
from nonosolve.scanning.comb import combed
from nonosolve.scanning.ink import ink_on
from nonosolve.scanning.lattice import lattices
from nonosolve.scanning.layout import Body, bodies
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.shading import cells_in
from nonosolve.scanning.sheet import MAX_LINES, Sheet, flattened


def entry_in(pixels: Array, puzzle: Puzzle, deadline: Deadline) -> tuple[Grid, str]:
    """The grid, and a note on how it was read."""
    size = puzzle.width, puzzle.height
    if max(size) > MAX_LINES:
        raise LimitError(f"the grid is past the limit of {MAX_LINES} cells a side in a picture")
    grids = lattices(grey_of(pixels), deadline)
    ruled = [grid for grid in grids if len(grid) > 0.25 * size[0] * size[1]]

    def sheets() -> Iterator[Sheet]:
        for grid in ruled:
            yield flattened(pixels, grid)
        for grid in combed(pixels, *size, deadline):
            with suppress(LimitError):  # a pitch that is far too fine
                yield flattened(pixels, grid)

    doubt: GridError | None = None
    readings: list[tuple[Grid, str]] = []
    other_size = ""
    for at, sheet in enumerate(sheets()):
        if readings and at >= len(ruled):
            break
        deadline.check()
        body, light_clues = _beside_clues(sheet)
        if body is None or _size_of(body) != size:
            found = body or _found_part(sheet)
            if (
                at == 0
                and ruled
                and sheet.found[found.top : found.bottom, found.left : found.right].mean() > 0.8
            ):
                other_size = "; there is one of {}x{}".format(*_size_of(found))
            body, light_clues = _window(sheet, *size, pixels.shape), None
        if body:
            try:
                readings.append(cells_in(sheet, body, puzzle, light_clues))
            except GridError as error:
                doubt = doubt or error
                if (
                    at < len(ruled)
                    and sheet.found[body.top : body.bottom, body.left : body.right].mean() > 0.8
                ):
                    raise
    if len({grid for grid, _ in readings}) > 1:
        raise GridError("the picture holds several grids of the puzzle's size; crop it to one")
    if readings:
        return readings[0]
    raise doubt or GridError(
        f"no grid of {size[0]}x{size[1]} with clear edges is in the picture{other_size}"
    )


def _size_of(body: Body) -> tuple[int, int]:
    return body.right - body.left, body.bottom - body.top


def _found_part(sheet: Sheet) -> Body:
    rows, columns = np.nonzero(sheet.found)
    return Body(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)


def _beside_clues(sheet: Sheet) -> tuple[Body | None, bool | None]:
    """The cells that have writing above and to their left, and whether that is light on dark."""
    best: tuple[float, Body | None, bool | None] = 0.5, None, None
    for light in (False, True):
        ink = ink_on(sheet, light)
        for body in bodies(sheet, ink, most=1):
            left, top, right, bottom = body
            rows = ink.lettered[top:bottom, max(0, left - 2) : left].any(axis=1).mean()
            columns = ink.lettered[max(0, top - 2) : top, left:right].any(axis=0).mean()
            if min(rows, columns) > best[0]:
                best = min(rows, columns), body, light
    return best[1:]


def _window(sheet: Sheet, width: int, height: int, shape: tuple[int, ...]) -> Body | None:
    """The one place of this size that holds the most edges, and has an end on every side."""
    inside = sheet.inside
    if inside.shape[0] <= height + 1 or inside.shape[1] <= width + 1:
        return None
    lefts, tops = sheet.edges
    lefts, tops = lefts & (inside | np.roll(inside, 1, 1)), tops & (inside | np.roll(inside, 1, 0))

    def sums(flags: Array, high: int, wide: int) -> Array:
        rows = sliding_window_view(flags, wide, axis=1).sum(axis=-1)
        totals: Array = sliding_window_view(rows, high, axis=0).sum(axis=-1)[
            : len(flags) - height, : flags.shape[1] - width
        ]
        return totals

    held = sums(lefts, height, width + 1) + sums(tops, height + 1, width)
    held[sums(inside, height, width) < width * height] = -1
    held[0] = held[:, 0] = -1
    tones = np.median(sheet.blocks[:, :, 8:-8:2, 8:-8:2].min(axis=4), axis=(2, 3))
    places = [
        Body(x, y, x + width, y + height)
        for y, x in np.argwhere(held == max(0, held.max())).tolist()
    ]
    fitting = []
    for body in places:
        ends = [
            *_ends(body, lefts, tops, inside, tones),
            *_ends(body.transposed, tops.T, lefts.T, inside.T, tones.T),
        ]
        if "goes on" not in ends and ("open" not in ends or _is_centred(sheet, body, shape)):
            fitting.append(body)
    return fitting[0] if len(fitting) == 1 else None


def _ends(body: Body, lefts: Array, tops: Array, inside: Array, tones: Array) -> Iterator[str]:
    """What the left side and the right side of a place are like."""
    rows = np.s_[body.top : body.bottom]
    for side, beyond in ((body.left, body.left - 1), (body.right, body.right)):
        crossing = tops[body.top + 1 : body.bottom, beyond]
        steps = abs(np.diff(tones[rows, beyond])) > 50
        if not inside[rows, beyond].any():
            yield "closed"
        elif crossing.sum() > len(crossing) / 2 or (crossing & steps).any():
            yield "goes on"
        else:
            yield "closed" if lefts[rows, side].any() else "open"


def _is_centred(sheet: Sheet, body: Body, shape: tuple[int, ...]) -> bool:
    """An even margin all round shows where a grid without rules ends."""
    first, last = sheet.centres[body.top, body.left], sheet.centres[body.bottom - 1, body.right - 1]
    pitch = np.hypot(*(sheet.centres[body.top, body.left + 1] - first))
    return bool(np.ptp([*first, shape[1] - 1 - last[0], shape[0] - 1 - last[1]]) < 0.25 * pitch)
