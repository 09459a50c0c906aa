"""`nonosolve check`."""

from typing import Any

import click

from nonosolve.cli.evidence import marked_differences
from nonosolve.cli.flags import declared, quiet_flag
from nonosolve.cli.running import Run
from nonosolve.clues import clue_text
from nonosolve.commands.question import Question
from nonosolve.commands.table import Check
from nonosolve.puzzle import fitted
from nonosolve.render.terminal import Marks
from nonosolve.results import CheckResult, ConfirmResult, Status
from nonosolve.text import counted

_UNIQUENESS = {
    Status.UNIQUE: "and the only answer",
    Status.MULTIPLE: "but not the only answer",
    Status.UNKNOWN: "but time ran out before it was shown to be the only answer",
}


@declared(Check)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE [GRID]...")
@click.option("--each", is_flag=True, help="Every path is a puzzle that holds its own submission.")
@quiet_flag
def command(paths: tuple[str, ...], each: bool, quiet: bool, **flags: Any) -> None:
    """Without a GRID, the submission is taken from the puzzle's own file. If PUZZLE holds
    several puzzles, they are paired in order with as many grids.
    """
    run = Run(Check, flags)
    if each or len(paths) == 1:
        questions = run.questions(paths)
    else:
        questions = run.submissions(paths[0], paths[1:])
    run.report_all(questions, _verdict if quiet else _show)


def _verdict(
    run: Run[CheckResult | ConfirmResult], question: Question, result: CheckResult | ConfirmResult
) -> str:
    if isinstance(result, ConfirmResult) and result.uniqueness:
        return run.headline(question, result, _UNIQUENESS[result.uniqueness])
    undecided = str(question.grid).count("?")
    return run.headline(
        question, result, counted(undecided, "undecided cell") if undecided else None
    )


def _show(
    run: Run[CheckResult | ConfirmResult], question: Question, result: CheckResult | ConfirmResult
) -> str:
    assert question.grid
    puzzle, grid = question.puzzle, fitted(question.puzzle, question.grid)
    lines = [_verdict(run, question, result)]
    if isinstance(result, ConfirmResult) and result.other:
        lines.append(marked_differences(run.screen, puzzle, grid, result.other))
    verdict = result if isinstance(result, CheckResult) else result.check
    lines += [
        f"  {wrong.axis} {wrong.index + 1}: expected {clue_text(wrong.expected)},"
        f" found {clue_text(wrong.found)}"
        for wrong in verdict.mismatches
    ]
    lines += [
        f"  row {cell.row + 1}, column {cell.column + 1}: given as {cell.value}"
        for cell in verdict.broken_givens
    ]
    if remark := Check.near_miss(question, result):
        lines.append(f"  {remark}")
    if not verdict.ok:
        marks = Marks(
            {(cell.row, cell.column): "*" for cell in verdict.broken_givens},
            rows={wrong.index for wrong in verdict.mismatches if wrong.axis == "row"},
            columns={wrong.index for wrong in verdict.mismatches if wrong.axis == "column"},
        )
        lines.append(run.screen.draw(puzzle, grid, marks))
    return "\n".join(lines)
