"""How colours look to the eye."""

from itertools import combinations
from math import dist

from nonosolve.clues import ink_totals, parts_of
from nonosolve.palette import WHITE_RGB, lab, rgb
from nonosolve.puzzle import Puzzle

PAPER = rgb(WHITE_RGB)
# In CIELAB. About 2 can be seen side by side, but clues are small and far apart.
LEAST_GAP = 22
_DARKEST_INK = 20  # the lightness of black on uncoated paper: all that is darker prints like it


def on_paper(colour: tuple[int, int, int]) -> tuple[float, float, float]:
    """Its place in CIELAB once printed."""
    lightness, a, b = lab(colour)
    return max(lightness, _DARKEST_INK), a, b


def alike(one: tuple[int, int, int], other: tuple[int, int, int]) -> bool:
    return dist(on_paper(one), on_paper(other)) < LEAST_GAP


def used_inks(puzzle: Puzzle) -> dict[str, str]:
    used = ink_totals(map(parts_of, puzzle.rows))
    return {letter: ink for letter, ink in puzzle.palette.items() if letter in used}


def confusions(puzzle: Puzzle) -> list[str]:
    """A warning for each ink that could be taken for the paper, the background or another ink."""
    inks = {letter: rgb(ink) for letter, ink in used_inks(puzzle).items()}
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
