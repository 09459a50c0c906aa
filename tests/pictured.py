"""Pictures for the tests, drawn by the benchmark's tools."""

import pytest
from PIL import ImageOps
from support import SAMPLES

from nonosolve import Puzzle, Status, load, scan, solve

pytest.importorskip("cv2", reason="the extra 'scan' is not installed")

from photos import LAYOUTS, Style, drawn, photographed, saved, scanned

__all__ = ["LAYOUTS", "Style", "drawn", "photographed", "saved", "scanned"]

CAT, HEART, FLOWER = (load(SAMPLES / f"{name}.non") for name in ("cat", "heart", "flower"))


def clues_of(puzzle):
    return puzzle and (puzzle.rows, puzzle.columns)


def answer(puzzle, empty="."):
    return [row.replace(".", empty) for row in solve(puzzle).grid]


def misprinted(puzzle, row, clue):
    return Puzzle([*puzzle.rows[:row], clue, *puzzle.rows[row + 1 :]], puzzle.columns)


def first_cell(image, puzzle):
    """Its top left corner, at the default size of cell."""
    return image.width - 21 - 30 * puzzle.width, image.height - 21 - 30 * puzzle.height


def reading(image):
    result = scan(saved(image), workers=1)
    assert result.status is Status.SCANNED, result.reason
    return clues_of(result.puzzle)


def tinted(puzzle, colour, cells):
    """With `colour` for the ink of each clue's slot in `cells`, counted from the grid's corner."""
    image = drawn(puzzle, Style("slots"))
    left, top = first_cell(image, puzzle)
    for x, y in cells:
        box = left + 30 * x + 3, top + 30 * y + 3, left + 30 * x + 27, top + 30 * y + 27
        image.paste(ImageOps.colorize(image.crop(box).convert("L"), colour, "white"), box)
    return image
