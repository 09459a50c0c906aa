"""The evidence that several commands show with a verdict."""

import textwrap
from typing import TYPE_CHECKING

from nonosolve.grid import Grid, differences
from nonosolve.puzzle import Puzzle
from nonosolve.render.terminal import Marks, Screen
from nonosolve.results import LineStep, Technique
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve.hints import Hint

_PROSE_WIDTH = 100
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


def wrapped(reason: str, lead: str) -> str:
    indent = " " * len(lead)
    return textwrap.fill(reason, _PROSE_WIDTH, initial_indent=lead, subsequent_indent=indent)


def step_lines(step: LineStep, lead: str) -> str:
    """Its reason, and its line drawn unless that is only being finished."""
    from nonosolve.render.steps import step_text

    if step.technique is Technique.FINISHED:
        return wrapped(step.reason, lead)
    return f"{wrapped(step.reason, lead)}\n{step_text(step, ' ' * (len(lead) + 2))}"


def hint_lines(hint: "Hint", lead: str) -> str:
    if step := hint.line_step:
        return step_lines(step, lead)
    links = (step_lines(link, " " * len(lead) + "- ") for link in hint.chain)
    return "\n".join([wrapped(hint.reason, lead), *links])
