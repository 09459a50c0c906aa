"""`nonosolve count`."""

from typing import Any

import click

from nonosolve.cli.flags import declared
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.table import Count
from nonosolve.results import CountResult
from nonosolve.text import digits


@declared(Count)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
def command(paths: tuple[str, ...], **flags: Any) -> None:
    run = Run(Count, flags)
    run.report_all(run.questions(paths), _show)


def _show(run: Run[CountResult], question: Question, result: CountResult) -> str:
    reason = f" ({result.reason})" if result.reason else ""
    noun = "solution" if result.count == 1 else "solutions"
    headline = run.headline(question, result) + "," * result.exact
    return f"{headline} {digits(result.count)} {noun}{reason}"
