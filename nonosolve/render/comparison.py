"""Puzzles side by side with some cells marked, such as a picture before and after its repair."""

from collections.abc import Collection, Sequence

from nonosolve.errors import OptionError
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.render.cards import Card, side_by_side
from nonosolve.render.figure import Figure
from nonosolve.render.png import to_png


def comparison_png(
    panels: Sequence[tuple[str, Puzzle, Grid, Collection[tuple[int, int]]]],
) -> bytes:
    """Each panel is a caption, a puzzle, its grid, and the (row, column) cells to ring in red."""
    if not panels:
        raise OptionError("a comparison needs at least one panel")
    cards = [
        Card(Figure(puzzle, fitted(puzzle, grid), cells), caption, title_size=14)
        for caption, puzzle, grid, cells in panels
    ]
    return to_png(side_by_side(cards), "repair")
