"""`nonosolve solve`."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NoReturn

import click

from nonosolve.cli.evidence import REPAIR_ADVICE, hint_lines
from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.running import Run
from nonosolve.commands.question import Answer, Question, failure
from nonosolve.commands.table import Solve
from nonosolve.errors import NonogramError
from nonosolve.results import SolveResult, Status
from nonosolve.solving import solve_all

if TYPE_CHECKING:
    from nonosolve.hints import Explanation


@declared(Solve)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@click.option("--all", "every", is_flag=True, help="List every solution, as it is found.")
@click.option("--report", metavar="FILE", help="Write the worked solution as an .html page.")
@force_flag
def command(paths: tuple[str, ...], every: bool, force: bool, **flags: Any) -> None:
    report = flags["report"]
    if flags["explain"] and every:
        raise click.UsageError("--all and --explain cannot be combined")
    if report and not flags["explain"]:
        raise click.UsageError("--report needs --explain")
    run = Run(Solve, flags)
    if report:
        _write_worked_solutions(run, paths, report, force)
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


def _write_worked_solutions(
    run: Run[Any], paths: Sequence[str], path: str, force: bool
) -> NoReturn:
    from nonosolve.cli.reporting import reporting
    from nonosolve.commands.worked import WORKED, worked

    answers = closing(run.answers(run.questions(paths)))
    with reporting(path, WORKED, paths, force) as add, answers as found:
        assert add
        for question, reply in found:
            run.report(question, reply, _show)
            for item in worked(question, reply):
                add(item)
    run.finish()


def _every_solution(run: Run[Any], question: Question) -> Iterator[Answer[Any]]:
    assert isinstance(run.command, Solve)
    started = time.perf_counter()
    try:
        for result in solve_all(question.puzzle, **run.command.keywords(run.workers)):
            yield Answer(result, seconds=time.perf_counter() - started)
    except NonogramError as error:
        yield failure(error, question.name) if not question.error else Answer(error=question.error)


def _show(run: Run[Any], question: Question, result: SolveResult | Explanation) -> str:
    steps = enumerate(() if isinstance(result, SolveResult) else result.steps, 1)
    lines = [hint_lines(step, f"{number:4}. ") for number, step in steps]
    lines.append(run.headline(question, result, result.reason))
    if result.grid:
        lines.append(run.screen.draw(question.puzzle, result.grid))
    elif result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    return "\n".join(lines)
