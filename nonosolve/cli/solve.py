"""`nonosolve solve`."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.evidence import REPAIR_ADVICE
from nonosolve.cli.flags import declared
from nonosolve.cli.running import Run
from nonosolve.commands.question import Answer, Question, failure
from nonosolve.commands.table import Explain, Solve
from nonosolve.errors import NonogramError
from nonosolve.results import SolveResult, Status
from nonosolve.solving import solve_all

if TYPE_CHECKING:
    from nonosolve.hints import Explanation


@declared(Solve)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@click.option("--all", "every", is_flag=True, help="List every solution, as it is found.")
@click.option("--explain", is_flag=True, help="Print the steps that a person could follow.")
def command(paths: tuple[str, ...], every: bool, explain: bool, **flags: Any) -> None:
    if every and explain:
        raise click.UsageError("--all and --explain cannot be combined")
    if explain:
        explaining = Run(Explain, flags)
        explaining.report_all(explaining.questions(paths), _show_steps)
    run = Run(Solve, flags)
    if not every:
        run.report_all(run.questions(paths), _show)
    for question in run.questions(paths):
        if question.photo:  # the first answer scans it, or says why it cannot
            [(question, first)] = run.answers([question])
            if not first.scanned:
                run.report(question, first, _show, solution=None)
                continue
        for number, reply in enumerate(_every_solution(run, question), 1):
            run.report(
                question, reply, _show, solution=number if reply.status == "solved" else None
            )
    run.exit()


def _every_solution(run: Run[SolveResult], question: Question) -> Iterator[Answer[SolveResult]]:
    assert isinstance(run.command, Solve)
    started = time.perf_counter()
    try:
        for result in solve_all(question.puzzle, **run.command.keywords(run.workers)):
            yield Answer(result, seconds=time.perf_counter() - started)
    except NonogramError as error:
        yield failure(error, question.name) if not question.error else Answer(error=question.error)


def _show(run: Run[Any], question: Question, result: SolveResult | Explanation) -> str:
    lines = [run.headline(question, result, result.reason)]
    if result.grid:
        lines.append(run.screen.draw(question.puzzle, result.grid))
    elif result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    return "\n".join(lines)


def _show_steps(run: Run[Explanation], question: Question, result: Explanation) -> str:
    steps = [f"{number:4}. {step.reason}" for number, step in enumerate(result.steps, 1)]
    return "\n".join([*steps, _show(run, question, result)])
