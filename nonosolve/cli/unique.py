"""`nonosolve unique`."""

from typing import Any

import click

from nonosolve.cli.evidence import LOGIC_WORDS, REPAIR_ADVICE, marked_differences
from nonosolve.cli.flags import quiet_flag, reading_flags, search_flags
from nonosolve.cli.running import Run, headline
from nonosolve.questions import Question
from nonosolve.render.terminal import Screen
from nonosolve.results import Status, UniquenessResult


@click.command("unique")
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@quiet_flag
@reading_flags
@search_flags
def command(paths: tuple[str, ...], quiet: bool, **flags: Any) -> None:
    """Prove that puzzles have exactly one solution."""
    run = Run("unique", flags)
    run.report_all(run.questions(paths), _verdict if quiet else _show)


def _verdict(question: Question, result: UniquenessResult, _: Screen) -> str:
    return headline(question, result, LOGIC_WORDS[result.logic] if result.logic else result.reason)


def _show(question: Question, result: UniquenessResult, screen: Screen) -> str:
    assert question.puzzle
    lines = [_verdict(question, result, screen)]
    if result.status is Status.MULTIPLE:
        lines.append(marked_differences(screen, question.puzzle, *result.solutions))
    elif result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    return "\n".join(lines)
