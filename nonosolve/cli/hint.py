"""`nonosolve hint`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.evidence import REPAIR_ADVICE, hint_lines
from nonosolve.cli.flags import declared
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.table import GiveHint
from nonosolve.grid import with_cells
from nonosolve.puzzle import fitted, starting_grid
from nonosolve.render.terminal import Marks
from nonosolve.results import Status

if TYPE_CHECKING:
    from nonosolve.hints import Hint


@declared(GiveHint)
@click.argument("puzzle")
@click.argument("grid", required=False)
def command(puzzle: str, grid: str | None, **flags: Any) -> None:
    """GRID has ? for each undecided cell. Without it, a saved grid or a blank one is used."""
    run = Run(GiveHint, flags)
    question = run.only_question(puzzle)
    run.report_all(map(question.answered, run.entries([grid])) if grid else [question], _show)


def _show(run: Run[Hint], question: Question, result: Hint) -> str:
    lines = [run.headline(question, result), hint_lines(result, "  ")]
    if result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    if result.status is Status.MISTAKE:
        lines += [f"  row {row + 1}, column {column + 1}" for row, column, _ in result.cells]
    if result.cells or result.line:
        puzzle = question.puzzle
        grid = fitted(puzzle, question.grid or starting_grid(puzzle))
        if result.status is Status.STEP:
            grid = with_cells(grid, result.cells)
        axis, index = result.line or ("", 0)
        marks = Marks(
            {(cell.row, cell.column): "*" for cell in result.cells},
            rows=[index] * (axis == "row"),
            columns=[index] * (axis == "column"),
        )
        lines.append(run.screen.draw(puzzle, grid, marks))
    return "\n".join(lines)
