"""`nonosolve line`."""

from typing import Any

import click

from nonosolve.cli.evidence import step_lines
from nonosolve.cli.flags import declared
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.table import OneLine
from nonosolve.hints.one_line import LineResult
from nonosolve.text import counted


@declared(OneLine)
@click.argument("clue")
@click.argument("cells")
def command(**flags: Any) -> None:
    """CLUE is such as "3 1", or "2r 1b" in colour. CELLS is a length, or marks: "??#.???"."""
    Run(OneLine, flags).report_all([Question("line")], _show)


def _show(run: Run[LineResult], question: Question, result: LineResult) -> str:
    if result.placements:
        detail = counted(len(result.placements), "placement")
        return "\n".join([*result.placements, run.headline(question, result, detail)])
    steps = [step_lines(step, f"{n:4}. ") for n, step in enumerate(result.steps, 1)]
    headline = run.headline(question, result, result.reason)
    return "\n".join([*steps, headline, *filter(None, [result.forced])])
