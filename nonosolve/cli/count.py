"""`nonosolve count`."""

from typing import Any

import click

from nonosolve.cli.flags import reading_flags, search_flags
from nonosolve.cli.running import Run, headline
from nonosolve.questions import Question
from nonosolve.render.terminal import Screen
from nonosolve.results import CountResult
from nonosolve.text import digits


@click.command("count")
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop at this many.")
@reading_flags
@search_flags
def command(paths: tuple[str, ...], **flags: Any) -> None:
    """Count the solutions of puzzles."""
    run = Run("count", flags)
    run.report_all(run.questions(paths), _show)


def _show(question: Question, result: CountResult, _: Screen) -> str:
    reason = f" ({result.reason})" if result.reason else ""
    noun = "solution" if result.count == 1 else "solutions"
    return f"{headline(question, result)}{',' * result.exact} {digits(result.count)} {noun}{reason}"
