"""`nonosolve check`."""

from typing import Any

import click

from nonosolve.cli.evidence import marked_differences
from nonosolve.cli.flags import quiet_flag, reading_flags, search_flags
from nonosolve.cli.running import Run, headline
from nonosolve.clues import clue_text
from nonosolve.puzzle import fitted
from nonosolve.questions import Question
from nonosolve.render.terminal import Marks, Screen
from nonosolve.results import CheckResult, ConfirmResult, Status
from nonosolve.text import counted
from nonosolve.wire import inversion_note

_UNIQUENESS = {
    Status.UNIQUE: "and the only answer",
    Status.MULTIPLE: "but not the only answer",
    Status.UNKNOWN: "but time ran out before it was shown to be the only answer",
}


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE [GRID]...")
@click.option("--each", is_flag=True, help="Every path is a puzzle that holds its own submission.")
@click.option("--unique", is_flag=True, help="Also ask whether the grid is the only answer.")
@quiet_flag
@reading_flags
@search_flags
def command(paths: tuple[str, ...], each: bool, quiet: bool, **flags: Any) -> None:
    """Check submitted grids against the clues.

    Without a GRID, the submission is taken from the puzzle's own file. If PUZZLE holds
    several puzzles, they are paired in order with as many grids.
    """
    searches = flags["unique"]
    run = Run("check", flags)
    if each or len(paths) == 1:
        questions = run.questions(paths)
    else:
        questions = run.submissions(paths[0], paths[1:])
    # A plain check is quicker than the journey to a worker process.
    run.report_all(questions, _verdict if quiet else _show, parallel=searches)


def _verdict(question: Question, result: CheckResult | ConfirmResult, _: Screen) -> str:
    if isinstance(result, ConfirmResult) and result.uniqueness:
        return headline(question, result, _UNIQUENESS[result.uniqueness])
    undecided = str(question.grid).count("?")
    return headline(question, result, counted(undecided, "undecided cell") if undecided else None)


def _show(question: Question, result: CheckResult | ConfirmResult, screen: Screen) -> str:
    assert question.puzzle and question.grid
    puzzle, grid = question.puzzle, fitted(question.puzzle, question.grid)
    lines = [_verdict(question, result, screen)]
    if isinstance(result, ConfirmResult) and result.other:
        lines.append(marked_differences(screen, puzzle, grid, result.other))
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
    if remark := inversion_note(question, verdict):
        lines.append(f"  {remark}")
    if not verdict.ok:
        marks = Marks(
            {(cell.row, cell.column): "*" for cell in verdict.broken_givens},
            rows={wrong.index for wrong in verdict.mismatches if wrong.axis == "row"},
            columns={wrong.index for wrong in verdict.mismatches if wrong.axis == "column"},
        )
        lines.append(screen.draw(puzzle, grid, marks))
    return "\n".join(lines)
