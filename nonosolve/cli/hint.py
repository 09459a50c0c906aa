"""`nonosolve hint`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.evidence import REPAIR_ADVICE
from nonosolve.cli.flags import reading_flags, search_flags
from nonosolve.cli.running import Run, headline
from nonosolve.grid import Grid
from nonosolve.puzzle import fitted
from nonosolve.questions import Question
from nonosolve.render.terminal import Marks, Screen
from nonosolve.results import Status

if TYPE_CHECKING:
    from nonosolve.hints import Hint


@click.command("hint")
@click.argument("puzzle")
@click.argument("grid", required=False)
@click.option(
    "--reveal",
    type=click.Choice(["cells", "line"]),
    default="cells",
    show_default=True,
    help="With line, say only where to look.",
)
@reading_flags
@search_flags
def command(puzzle: str, grid: str | None, **flags: Any) -> None:
    """Say whether a grid in progress is on track, and what comes next.

    GRID has ? for each undecided cell. Without it, the puzzle's saved grid or a blank one is used.
    """
    run = Run("hint", flags)
    question = run.only_question(puzzle)
    run.report_all(run.with_grids(question, [grid]) if grid else [question], _show)


def _show(question: Question, result: Hint, screen: Screen) -> str:
    assert question.puzzle
    puzzle = question.puzzle
    lines = [headline(question, result), f"  {result.reason}"]
    if result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    if result.status is Status.MISTAKE:
        lines += [f"  row {row + 1}, column {column + 1}" for row, column, _ in result.cells]
    if result.cells or result.line:
        blank = ["?" * puzzle.width] * puzzle.height
        rows = [list(row) for row in fitted(puzzle, question.grid or puzzle.givens or blank)]
        if result.status is Status.STEP:
            for row, column, value in result.cells:
                rows[row][column] = value
        axis, index = result.line or ("", 0)
        marks = Marks(
            {(cell.row, cell.column): "*" for cell in result.cells},
            rows=[index] * (axis == "row"),
            columns=[index] * (axis == "column"),
        )
        lines.append(screen.draw(puzzle, Grid(map("".join, rows)), marks))
    return "\n".join(lines)
