"""How colours look to the eye."""

from itertools import combinations
from math import dist

from nonosolve.clues import ink_totals, parts_of
from nonosolve.palette import lab, rgb
from nonosolve.puzzle import Puzzle

# In CIELAB, where about 2 is the least that can be seen with the two colours side by side.
_CONFUSABLE = 8


def confusable_inks(puzzle: Puzzle) -> list[tuple[str, str]]:
    """The pairs of letters in the clues that a reader could take for each other."""
    used = ink_totals(map(parts_of, puzzle.rows))
    looks = {letter: lab(rgb(ink)) for letter, ink in puzzle.palette.items() if letter in used}
    return [(a, b) for a, b in combinations(looks, 2) if dist(looks[a], looks[b]) < _CONFUSABLE]
