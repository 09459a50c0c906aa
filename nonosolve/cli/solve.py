"""`nonosolve solve`."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.evidence import REPAIR_ADVICE
from nonosolve.cli.flags import reading_flags, search_flags
from nonosolve.cli.running import Run, headline
from nonosolve.errors import NonogramError, OutOfTime
from nonosolve.options import Keywords
from nonosolve.questions import Answer, Question
from nonosolve.render.terminal import Screen
from nonosolve.results import SolveResult, Status
from nonosolve.solving import start

if TYPE_CHECKING:
    from nonosolve.hints import Explanation


@click.command("solve")
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@click.option("--all", "every", is_flag=True, help="List every solution, as it is found.")
@click.option("--explain", is_flag=True, help="Print the steps that a person could follow.")
@reading_flags
@search_flags
def command(paths: tuple[str, ...], every: bool, explain: bool, **flags: Any) -> None:
    """Solve puzzles from their clues."""
    if every and explain:
        raise click.UsageError("--all and --explain cannot be combined")
    run = Run("explain" if explain else "solve", flags)
    if not every:
        run.report_all(run.questions(paths), _show_steps if explain else _show)
    for question in run.questions(paths):
        for number, reply in enumerate(_every_solution(question, run.keywords), 1):
            solved = reply.result is not None and reply.result.grid is not None
            run.report(question, reply, _show, solution=number if solved else None)
    run.exit()


def _every_solution(question: Question, keywords: Keywords) -> Iterator[Answer]:
    """An answer for each solution, then one more if there was none or the list is cut short."""
    if question.puzzle is None:
        yield Answer(error=question.error)
        return
    started = time.perf_counter()
    ladder = start(question.puzzle, keywords)

    def timed(result: SolveResult) -> Answer:
        return Answer(result, seconds=time.perf_counter() - started)

    values = None
    try:
        with closing(ladder.solutions()) as found:
            for values in found:
                yield timed(SolveResult(Status.SOLVED, ladder.problem.to_grid(values)))
        if values is None:
            yield timed(SolveResult(Status.UNSOLVABLE, reason=ladder.reason()))
    except OutOfTime as stop:
        yield timed(SolveResult(Status.UNKNOWN, reason=f"{stop}; there may be more solutions"))
    except NonogramError as error:
        yield Answer(error=f"{question.name}: {error}")


def _show(question: Question, result: SolveResult | Explanation, screen: Screen) -> str:
    assert question.puzzle
    lines = [headline(question, result, result.reason)]
    if result.grid:
        lines.append(screen.draw(question.puzzle, result.grid))
    elif result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    return "\n".join(lines)


def _show_steps(question: Question, result: Explanation, screen: Screen) -> str:
    steps = [f"{number:4}. {step.reason}" for number, step in enumerate(result.steps, 1)]
    return "\n".join([*steps, _show(question, result, screen)])
