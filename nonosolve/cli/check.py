"""`nonosolve check`."""

import os
from contextlib import closing
from typing import Any

import click

from nonosolve.cli.evidence import marked_differences
from nonosolve.cli.flags import declared, force_flag, quiet_flag
from nonosolve.cli.reporting import report_flag, reporting
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.reports import CHECKS, checked, faults
from nonosolve.commands.table import Check
from nonosolve.notes import sentence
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
@report_flag
@force_flag
@quiet_flag
def command(
    paths: tuple[str, ...], each: bool, quiet: bool, report: str | None, force: bool, **flags: Any
) -> None:
    """Without a GRID, the submission is taken from the puzzle's own file. If PUZZLE holds
    several puzzles, they are paired in order with as many grids.
    """
    run = Run(Check, flags)
    if each or len(paths) == 1:
        questions = run.questions(paths, every_file=True)
    else:
        questions = run.submissions(paths[0], paths[1:])
    with reporting(report, CHECKS, paths, force) as add, closing(run.answers(questions)) as answers:
        for question, reply in answers:
            if report and os.path.realpath(
                question.grid_source or question.source
            ) == os.path.realpath(report):
                continue  # the last report, in the folder of entries
            run.report(question, reply, _verdict if quiet else _show)
            if add:
                add(checked(question, reply, sentence(run.command.notes(question, reply.result))))
    run.finish()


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
    lines += [f"  {fault}" for fault in faults(verdict)]
    lines += [f"  {remark}" for remark in Check.near_misses(question, result)]
    if not verdict.ok:
        marks = Marks(
            {(cell.row, cell.column): "*" for cell in verdict.broken_givens},
            rows={wrong.index for wrong in verdict.mismatches if wrong.axis == "row"},
            columns={wrong.index for wrong in verdict.mismatches if wrong.axis == "column"},
        )
        lines.append(run.screen.draw(puzzle, grid, marks))
    return "\n".join(lines)
