"""What each cell of a pictured entry holds. The clues have no say in it."""

import cv2
import numpy as np

from nonosolve.errors import GridError
from nonosolve.grid import Grid
from nonosolve.palette import rgb
from nonosolve.puzzle import Puzzle, colours_of
from nonosolve.scanning.layout import Body
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import Sheet
from nonosolve.text import counted

# Half-way between a cell's centre and each of its sides, where neither a cross nor a dot reaches.
_NEAR, _FAR, _MIDDLE = np.s_[6:10], np.s_[22:26], np.s_[13:19]
_SPOTS = (_MIDDLE, _NEAR), (_MIDDLE, _FAR), (_NEAR, _MIDDLE), (_FAR, _MIDDLE)
_EMPTY, _FILLED = 0.32, 0.6  # on a scale from the paper to the fill
_LEAST_STEP = 0.14  # in the log of the brightness, between neighbours that differ
_MOST_NAMED = 5


def cells_in(
    sheet: Sheet, body: Body, puzzle: Puzzle, light_clues: bool | None, in_progress: bool
) -> tuple[Grid, str]:
    """The grid and a note. `light_clues` is None if the picture shows no clues.

    In a grid `in_progress`, a cell without a fill, a cross or a dot is undecided.
    """
    blocks = sheet.blocks[body.area]
    spots = np.stack([blocks[:, :, ys, xs].mean(axis=(2, 3)) for ys, xs in _SPOTS], axis=2)
    tones = spots.min(axis=3)  # so that yellow is as much a fill as black
    centres = blocks[:, :, 14:18, 14:18].min(axis=4).mean(axis=(2, 3))
    marked = abs(centres - tones.mean(axis=2)) > 50
    if puzzle.palette:
        cells, how = _in_colour(spots, puzzle), "each cell as the nearest of the puzzle's colours"
    else:
        dark = _darkness(tones)
        light = _light_is_filled(
            dark.mean(axis=2) > 0.5, tones, marked, light_clues, _surround(sheet, body)
        )
        cells = _in_black(_darkness(255 - tones) if light else dark)
        how = f"the {'lighter' if light else 'darker'} cells as filled"
    if len(doubtful := np.argwhere(cells == "?")):
        named = [f"row {row + 1}, column {column + 1}" for row, column in doubtful[:_MOST_NAMED]]
        more = [f"and {counted(len(doubtful) - _MOST_NAMED, 'other')}"] * (
            len(doubtful) > _MOST_NAMED
        )
        raise GridError(f"the picture does not show clearly what is in {'; '.join(named + more)}")
    if in_progress:
        cells[(cells == ".") & ~marked] = "?"
    return Grid(map("".join, cells)), f"the grid was read from a picture, with {how}"


def _darkness(tones: Array) -> Array:
    """Each spot from 0, the paper near it, to 1, the fill. Light may vary, but only gradually."""
    cells = tones.mean(axis=2) + 10
    logs = np.log(cells)
    if max(abs(np.diff(logs, axis=axis)).max(initial=0) for axis in (0, 1)) < _LEAST_STEP:
        return np.full_like(tones, np.median(cells) < 80)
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


def _in_black(darkness: Array) -> Array:
    mean = darkness.mean(axis=2)
    empty = (abs(mean) < _EMPTY) & (darkness.max(axis=2) < _FILLED)
    filled = (mean > _FILLED) & (darkness.min(axis=2) > _EMPTY)
    return np.select([empty, filled], [".", "#"], "?")


def _surround(sheet: Sheet, body: Body) -> float | None:
    """The tone just outside the grid, if the image goes that far."""
    ring = np.zeros_like(sheet.inside)
    ring[max(0, body.top - 1) : body.bottom + 1, max(0, body.left - 1) : body.right + 1] = True
    ring[body.area] = False
    ring &= sheet.inside
    return float(np.median(sheet.blocks[ring].min(axis=-1))) if ring.any() else None


def _light_is_filled(
    dark: Array, tones: Array, marked: Array, light_clues: bool | None, surround: float | None
) -> bool:
    """In a dark theme the dark cells are empty: they hold the crosses, or match the page."""
    if not dark.any():
        return False
    if marked.sum() > 1 and (marked & dark).any() != (marked & ~dark).any():
        return bool((marked & dark).any())
    if surround is None or abs(surround - np.median(tones[dark])) > 40 or light_clues is False:
        return False
    if light_clues is None:
        raise GridError(
            "on a dark page, either the light or the dark cells could be the filled ones;"
            " show the clues too, or cross some empty cells"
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
    clear = (nearest == nearest[..., :1]).all(axis=2) & (best < 0.5 * second) & (best < 70)
    return np.where(clear, np.array(list(known))[nearest[..., 0]], "?")
