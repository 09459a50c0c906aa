"""`nonosolve unique`."""

from typing import Any

import click

from nonosolve.cli.evidence import REPAIR_ADVICE, marked_differences
from nonosolve.cli.flags import declared, quiet_flag
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.table import Unique
from nonosolve.results import Status, UniquenessResult

_LOGIC_WORDS = {
    "line": "line logic is enough",
    "probing": "line logic is not enough: it needs probing",
    "search": "line logic is not enough: it needs search",
}


@declared(Unique)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@quiet_flag
def command(paths: tuple[str, ...], quiet: bool, **flags: Any) -> None:
    run = Run(Unique, flags)
    run.report_all(run.questions(paths), _verdict if quiet else _show)


def _verdict(run: Run[UniquenessResult], question: Question, result: UniquenessResult) -> str:
    return run.headline(
        question, result, _LOGIC_WORDS[result.logic] if result.logic else result.reason
    )


def _show(run: Run[UniquenessResult], question: Question, result: UniquenessResult) -> str:
    lines = [_verdict(run, question, result)]
    if result.status is Status.MULTIPLE:
        lines.append(marked_differences(run.screen, question.puzzle, *result.solutions))
    elif result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    return "\n".join(lines)
