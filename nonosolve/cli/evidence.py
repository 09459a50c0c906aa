"""The evidence that several commands show with a verdict."""

from nonosolve.grid import Grid, differences
from nonosolve.puzzle import Puzzle
from nonosolve.render.terminal import Marks, Screen
from nonosolve.text import counted

REPAIR_ADVICE = "  `nonosolve repair` looks for the mistyped clue"


def marked_differences(screen: Screen, puzzle: Puzzle, first: Grid, second: Grid) -> str:
    marks = Marks(dict.fromkeys(differences(first, second), "*"))
    return "\n".join(
        [
            f"  two solutions differ in {counted(len(marks.cells), 'cell')}, marked *",
            screen.draw(puzzle, first, marks),
            "",
            screen.draw(puzzle, second, marks),
        ]
    )
