"""How colours look to the eye."""

from itertools import combinations
from math import dist

from nonosolve.clues import ink_totals, parts_of
from nonosolve.palette import WHITE_RGB, lab, rgb
from nonosolve.puzzle import Puzzle

PAPER = rgb(WHITE_RGB)
# In CIELAB. About 2 can be seen side by side, but clues are small and far apart.
LEAST_GAP = 22


def alike(one: tuple[int, int, int], other: tuple[int, int, int]) -> bool:
    return dist(lab(one), lab(other)) < LEAST_GAP


def confusions(puzzle: Puzzle) -> list[str]:
    """A warning for each ink that could be taken for the paper, the background or another ink."""
    used = ink_totals(map(parts_of, puzzle.rows))
    inks = {letter: rgb(ink) for letter, ink in puzzle.palette.items() if letter in used}
    grounds = {rgb(puzzle.background): "background", PAPER: "paper"}
    return [
        f"the colours {a} and {b} are hard to tell apart"
        for a, b in combinations(inks, 2)
        if alike(inks[a], inks[b])
    ] + [
        f"the colour {letter} is hard to tell from the {name}"
        for letter, ink in inks.items()
        for ground, name in grounds.items()
        if alike(ink, ground)
    ]
