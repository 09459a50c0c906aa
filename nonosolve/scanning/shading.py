"""What each cell of a pictured entry holds. The clues can raise a doubt, but never settle one."""

from itertools import pairwise

import cv2
import numpy as np

from nonosolve.checking import check
from nonosolve.clues import parts_of
from nonosolve.errors import GridError
from nonosolve.grid import Grid
from nonosolve.palette import rgb
from nonosolve.puzzle import Puzzle, colours_of
from nonosolve.scanning.layout import Body
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import CELL, CENTRE, MIDDLE, Sheet
from nonosolve.text import counted

# Half-way between a cell's centre and each of its sides, where neither a cross nor a dot reaches.
_NEAR, _FAR, _MIDDLE = np.s_[6:10], np.s_[22:26], np.s_[13:19]
_SPOTS = (_MIDDLE, _NEAR), (_MIDDLE, _FAR), (_NEAR, _MIDDLE), (_FAR, _MIDDLE)
_WIDEST_MARK = 9
_EMPTY, _FILLED = 0.32, 0.6  # on a scale from the paper to the fill
_LEAST_STEP = 0.14  # in the log of the brightness, between neighbours that differ
_MOST_NAMED = 5
_LEAST_GAP = 0.12  # on that scale, between two tones that are not one pencil's
# In tone, out of 255.
_FLAT, _SAME_GROUND, _MARK, _LIGHT_CROSS = 8, 40, 50, 70
_DARK_FILL, _DARK_THEME, _FARTHEST_INK = 80, 90, 70


def cells_in(
    sheet: Sheet, body: Body, puzzle: Puzzle, light_clues: bool | None, in_progress: bool
) -> tuple[Grid, str]:
    """The grid and a note. `light_clues` is None if the picture shows no clues.

    In a grid `in_progress`, a cell without a fill, a cross or a dot is undecided.
    """
    blocks = sheet.blocks[body.area]
    spots = _spots(blocks)
    tones = spots.min(axis=3)  # so that yellow is as much a fill as black
    centres = blocks[:, :, CENTRE, CENTRE].min(axis=4).mean(axis=(2, 3))
    marked = abs(centres - tones.mean(axis=2)) > _MARK
    if puzzle.palette:
        cells, how = _in_colour(spots, puzzle), "each cell as the nearest of the puzzle's colours"
    else:
        plain = blocks.min(axis=4)
        is_dark = _darkness(tones).mean(axis=2) > 0.5
        light = _light_is_filled(
            is_dark, tones, marked, light_clues, _surround(sheet, body), puzzle
        )
        cells = _in_black(255 - plain if light else plain)
        how = f"the {'lighter' if light else 'darker'} cells as filled"
        if not in_progress and (cells == ".").all() and marked.any() and any(puzzle.rows):
            cells, how = _crossed(plain, puzzle), "its crosses as filled, since it has no fill"
    if len(doubtful := np.argwhere(cells == "?")):
        named = [f"row {row + 1}, column {column + 1}" for row, column in doubtful[:_MOST_NAMED]]
        more = [f"and {counted(len(doubtful) - _MOST_NAMED, 'other')}"] * (
            len(doubtful) > _MOST_NAMED
        )
        raise GridError(f"the picture does not show clearly what is in {'; '.join(named + more)}")
    if in_progress:
        cells[(cells == ".") & ~marked] = "?"
    return Grid(map("".join, cells)), f"the grid was read from a picture, with {how}"


def _crossed(blocks: Array, puzzle: Puzzle) -> Array:
    contrast = np.ptp(np.percentile(blocks[:, :, MIDDLE, MIDDLE], (3, 97), axis=(2, 3)), axis=0)
    wrong = [
        len(check(puzzle, list(map("".join, np.where(contrast > _MARK, *marks)))).mismatches)
        for marks in ("#.", ".#")
    ]
    if wrong[1] < wrong[0] or (contrast > _MARK).all():
        raise GridError("no cell is filled, and its marks may mean empty; fill the filled cells")
    return np.select([contrast > _MARK, contrast < _MARK / 2], ["#", "."], "?")


def _spots(blocks: Array) -> Array:
    return np.stack([blocks[:, :, ys, xs].mean(axis=(2, 3)) for ys, xs in _SPOTS], axis=2)


def _darkness(tones: Array) -> Array:
    """Each spot from 0, the paper near it, to 1, the fill. Light may vary, but only gradually."""
    cells = tones.mean(axis=2) + 10
    logs = np.log(cells)
    if max(abs(np.diff(logs, axis=axis)).max(initial=0) for axis in (0, 1)) < _LEAST_STEP:
        return np.full_like(tones, np.median(cells) < _DARK_FILL)
    paper = np.full_like(cells, cells.max())
    for _ in range(4):
        shares = cells / paper
        levels = (shares.clip(0, 1) * 255).astype(np.uint8)
        is_paper = cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[1].astype(float)
        near = [
            cv2.GaussianBlur(part, (0, 0), 1.2)
            + 0.001 * cv2.GaussianBlur(part, (0, 0), 4)
            + 1e-7 * part.mean()
            for part in (cells * is_paper, is_paper)
        ]
        paper = near[0] / near[1]
    fill = np.percentile((cells / paper)[is_paper == 0], 15) if not is_paper.all() else 0
    darkness: Array = (1 - (tones + 10) / paper[..., None]) / max(_LEAST_STEP, 1 - fill)
    return darkness


def _in_black(blocks: Array) -> Array:
    height, width = blocks.shape[:2]
    page = blocks.swapaxes(1, 2).reshape(height * CELL, -1).astype(np.float32)
    # Hatching runs together in the blur. Then a cross or a dot is too narrow to survive.
    blurred = cv2.GaussianBlur(page, (0, 0), 2)
    solid = cv2.morphologyEx(blurred, cv2.MORPH_CLOSE, np.ones((_WIDEST_MARK, _WIDEST_MARK)))
    shades = solid.reshape(height, CELL, width, CELL).swapaxes(1, 2)
    darkness = _darkness(_spots(shades))
    mean = darkness.mean(axis=2)
    empty = (abs(mean) < _EMPTY) & (darkness.max(axis=2) < _FILLED)
    filled = (mean >= _palest_fill(mean)) & (darkness.min(axis=2) > 0.4 * mean)
    # A light cross on a flat fill is how some games show a slip.
    is_flat = np.min([blocks[:, :, ys, xs].std(axis=(2, 3)) for ys, xs in _SPOTS], axis=0) < _FLAT
    middles = blocks[:, :, CENTRE, CENTRE].min(axis=(2, 3))
    filled &= ~(is_flat & (middles > _spots(blocks).min(axis=2) + _LIGHT_CROSS))
    return np.select([empty, filled], [".", "#"], "?")


def _palest_fill(darkness: Array) -> float:
    """A pencil's fills run from dark to pale. A tone on its own is some games' "undecided"."""
    levels = np.sort(darkness, axis=None)[::-1]
    for level, paler in pairwise([*levels[levels > _EMPTY / 2], _EMPTY / 2]):
        if paler < _FILLED and level - paler > _LEAST_GAP:
            return float(min(_FILLED, max(level, _EMPTY)))
    return _FILLED


def _surround(sheet: Sheet, body: Body) -> list[float]:
    """The tone just outside each side of the grid, where the image goes that far."""
    rows, columns = body.area
    sides = (
        (rows, body.left - 1),
        (rows, body.right),
        (body.top - 1, columns),
        (body.bottom, columns),
    )
    return [float(np.median(sheet.blocks[s].min(axis=-1))) for s in sides if sheet.inside[s].any()]


def _light_is_filled(
    dark: Array,
    tones: Array,
    marked: Array,
    light_clues: bool | None,
    surround: list[float],
    puzzle: Puzzle,
) -> bool:
    """In a dark theme the dark cells are empty: they hold the crosses, or match the page."""
    if not dark.any() or (marked[~dark].sum() > 1 and not marked[dark].any()):
        return False
    ground = np.median(tones[dark])
    crossed = marked & (abs(tones.mean(axis=2) - ground) < _SAME_GROUND)
    if crossed.sum() > max(1, dark.sum() / 2) and not marked[~dark].any() and ground < _DARK_THEME:
        return True
    if light_clues is False or not any(abs(side - ground) < _SAME_GROUND for side in surround):
        return False
    if marked[dark].sum() > 1 and not marked[~dark].any():
        return True
    # A white grid on a dark page looks the same. Its total may raise the doubt, but not settle it.
    total = sum(length for clue in puzzle.rows for length, _ in parts_of(clue))
    as_dark, as_light = (abs(cells.sum() - total) for cells in (dark, ~dark))
    if light_clues is None or ground < min(surround) - 15 or as_dark < min(as_light, total / 10):
        raise GridError(
            "on a dark page, either the light or the dark cells could be the filled ones;"
            " cross some empty cells, or crop the page away"
        )
    return True


def _in_colour(spots: Array, puzzle: Puzzle) -> Array:
    known = {symbol: colour for symbol, colour in colours_of(puzzle).items() if symbol != "#"}
    inks = np.array([rgb(colour) for colour in known.values()], float)
    # Dim or tinted light scales each channel, so the scale is fitted along with the reading.
    gain = np.percentile(spots, 98, axis=(0, 1, 2)).clip(1) / inks.max(axis=0).clip(1)
    for _ in range(3):
        distances = np.linalg.norm(spots[..., None, :] - inks * gain.clip(0.5, 1.2), axis=-1)
        nearest = distances.argmin(axis=-1)
        gain = spots.sum(axis=(0, 1, 2)).clip(1) / inks[nearest].sum(axis=(0, 1, 2)).clip(1)
    best, second = np.moveaxis(np.sort(distances.mean(axis=2))[..., :2], -1, 0)
    clear = (
        (nearest == nearest[..., :1]).all(axis=2) & (best < 0.5 * second) & (best < _FARTHEST_INK)
    )
    return np.where(clear, np.array(list(known))[nearest[..., 0]], "?")
