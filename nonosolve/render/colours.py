"""How colours look to the eye."""

from itertools import combinations
from math import dist

from nonosolve.palette import BLACK_RGB, WHITE_RGB, rgb
from nonosolve.puzzle import Puzzle

# In CIELAB, where about 2 is the least that can be seen with the two colours side by side.
_CONFUSABLE = 8


def lab(colour: tuple[int, int, int]) -> tuple[float, float, float]:
    """An sRGB colour in CIELAB, where distance is roughly the difference that one sees."""
    red, green, blue = (
        value / 3294.6 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4
        for value in colour
    )
    x, y, z = (
        share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116
        for share in (
            (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505,
            0.2126 * red + 0.7152 * green + 0.0722 * blue,
            (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089,
        )
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def legible_on(colour: str) -> str:
    """Black or white, whichever reads better on `colour`."""
    return BLACK_RGB if lab(rgb(colour))[0] > 59 else WHITE_RGB


def confusable_inks(puzzle: Puzzle) -> list[tuple[str, str]]:
    """The pairs of letters in the clues that a reader could take for each other."""
    used = {block[1] for clue in puzzle.rows for block in clue if isinstance(block, tuple)}
    looks = {letter: lab(rgb(ink)) for letter, ink in puzzle.palette.items() if letter in used}
    return [(a, b) for a, b in combinations(looks, 2) if dist(looks[a], looks[b]) < _CONFUSABLE]
