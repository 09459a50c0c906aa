"""`nonosolve audit`."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.evidence import REPAIR_ADVICE
from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.reporting import report_flag, reporting
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Question
from nonosolve.commands.reports import AUDITS, audited, grade_words
from nonosolve.commands.table import Audit
from nonosolve.render.terminal import Marks
from nonosolve.results import Status
from nonosolve.text import one_line

if TYPE_CHECKING:
    from nonosolve.publish.auditing import AuditResult

_REGION_LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@declared(Audit)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@report_flag
@force_flag
def command(paths: tuple[str, ...], force: bool, **flags: Any) -> None:
    """A report named .json is a level pack: the fit puzzles, with their pictures and grades."""
    from nonosolve.publish.auditing import Duplicates

    report = flags["report"]
    run = Run(Audit, flags)
    duplicates = Duplicates()
    flaws: Counter[str] = Counter()
    flawed = 0
    with (
        reporting(report, AUDITS, paths, force) as add,
        closing(run.answers(run.questions(paths))) as answers,
    ):
        for question, reply in answers:
            if (result := reply.result) is not None:
                reply = reply._replace(result=(result := duplicates.noted(result, question.name)))
                flaws.update(flaw.kind for flaw in result.problems)
            flawed += result is None or bool(result.problems)
            run.report(question, reply, _show)
            if add:
                add(audited(question, reply))
    kinds = ", ".join(
        f"{number:,} {kind.replace('_', ' ')}" for kind, number in flaws.most_common()
    )
    summary = f"{run.summary('puzzle')}; {flawed:,} with problems" + (
        f" ({kinds})" if kinds else ""
    )
    (note if run.as_json else click.echo)(summary)
    run.exit()


def _show(run: Run[AuditResult], question: Question, result: AuditResult) -> str:
    detail = None if result.status is Status.UNSOLVABLE else result.reason
    if result.difficulty:
        detail = ", ".join(grade_words(result.difficulty))
    lines = [run.headline(question, result, detail)]
    lines += [f"  problem: {one_line(flaw.message)}" for flaw in result.problems]
    lines += [f"  warning: {text}" for text in result.warnings]
    if result.status is Status.UNSOLVABLE:
        lines.append(REPAIR_ADVICE)
    if result.ambiguous:
        cells: dict[tuple[int, int], str] = dict.fromkeys(result.unsettled, "~")
        for number, region in enumerate(result.regions):
            cells |= dict.fromkeys(region, _REGION_LABELS[number % len(_REGION_LABELS)])
        unsettled = ", and ~ a cell that time left unsettled" * bool(result.unsettled)
        lines.append(f"  a capital letter marks each region{unsettled}")
        lines.append(run.screen.draw(question.puzzle, result.solutions[0], Marks(cells)))
    return "\n".join(lines)
