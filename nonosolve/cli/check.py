"""`nonosolve check`."""

from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from typing import Any

import click

from nonosolve.checking import faults
from nonosolve.cli.evidence import marked_differences
from nonosolve.cli.flags import declared, force_flag, quiet_flag
from nonosolve.cli.reporting import report_flag, reporting
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Question
from nonosolve.commands.reports import CHECKS, checked
from nonosolve.commands.table import Check
from nonosolve.formats.contract import ID_KEY
from nonosolve.notes import Advice, Note, sentence
from nonosolve.puzzle import fitted
from nonosolve.render.terminal import Marks
from nonosolve.results import CheckResult, ConfirmResult, Status
from nonosolve.text import counted

_COUNTED = {name: name for name in Check.statuses} | {"error": "unreadable"}
_UNIQUENESS = {
    Status.UNIQUE: "and the only answer",
    Status.MULTIPLE: "but not the only answer",
    Status.UNKNOWN: "but time ran out before it was shown to be the only answer",
}


@declared(Check)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE [GRID]...")
@click.option("--each", is_flag=True, help="Every path is a puzzle that holds its own submission.")
@click.option(
    "--field",
    metavar="PATH",
    help="Grade this column or key of each record, as in reply or a.b.-1.",
)
@click.option(
    "--id", "id_key", metavar="NAME", default=ID_KEY, help="The key or column that names a record."
)
@click.option("--pick", type=click.Choice(["last"]), help="Of an entry's grids, grade the last.")
@report_flag
@force_flag
@quiet_flag
def command(
    paths: tuple[str, ...],
    each: bool,
    field: str | None,
    quiet: bool,
    force: bool,
    **flags: Any,
) -> None:
    """Without a GRID, the submission is taken from the puzzle's own file. If PUZZLE holds
    several puzzles, they are paired with the grids by id, or else in order.
    """
    report = flags["report"]
    run = Run(Check, flags)
    questions = _questions(run, paths, each or len(paths) == 1, field)
    with reporting(report, CHECKS, paths, force) as add, closing(run.answers(questions)) as answers:
        for question, reply in answers:
            if (
                reply.error
                and reply.error.kind not in ("unpaired", "black")
                and question.content
                and field is None
            ):
                advice = _advice(question.grid_source or question.source) or reply.error.advice
                reply = reply._replace(error=reply.error._replace(advice=advice))
            run.report(question, reply, _briefly if quiet else _show)
            if add:
                add(checked(question, reply, sentence(run.command.notes(question, reply.result))))
    if field is None:
        run.finish()
    else:
        counts = (f"{run.statuses[status]:,} {word}" for status, word in _COUNTED.items())
        note(f"{counted(run.statuses.total(), 'record')}: {', '.join(counts)}")
        run.exit()


def _questions(
    run: Run[CheckResult | ConfirmResult], paths: tuple[str, ...], each: bool, field: str | None
) -> Iterator[Question]:
    from nonosolve.commands.grading import Table, paired

    files = run.files(paths if each else paths[1:], every_file=True)
    table = None if field is None else Table(files, field, run.choices)
    if each:
        return table.with_own_puzzles() if table else run.questions(paths, every_file=True)
    questions = list(run.questions(paths[:1]))
    entries = table.entries() if table else run.entries(paths[1:])
    if questions[1:]:
        answered = paired(questions, list(entries), expects_ids=run.choices.id_key != ID_KEY)
    else:
        answered = map(questions[0].answered, entries)
    known = {own for question in questions for own in question.notes}
    return _with_notes_said(answered, known, is_a_table=bool(table))


def _with_notes_said(
    questions: Iterator[Question], said: set[Note], is_a_table: bool
) -> Iterator[Question]:
    """Each file's own. A table's are many, so most are left to its JSON and its report."""
    for question in questions:
        notes = [
            n for n in question.notes if n not in said and (n.kind == "no_id" or not is_a_table)
        ]
        said.update(own for own in notes if own.kind == "no_id")
        if notes:
            note(f"note: {question.subject}: {sentence(notes)}")
        yield question


@lru_cache(maxsize=1)
def _advice(path: str) -> Advice | None:
    from nonosolve.commands.grading import advice_for_a_table

    return advice_for_a_table(path)


def _briefly(
    run: Run[CheckResult | ConfirmResult], question: Question, result: CheckResult | ConfirmResult
) -> str:
    near_miss = sentence(Check.near_misses(question, result))
    return "; ".join(filter(None, (_verdict(run, question, result), near_miss)))


def _verdict(
    run: Run[CheckResult | ConfirmResult], question: Question, result: CheckResult | ConfirmResult
) -> str:
    if isinstance(result, ConfirmResult) and result.uniqueness:
        return run.headline(question, result, _UNIQUENESS[result.uniqueness])
    undecided = str(question.grid).count("?")
    return run.headline(
        question, result, counted(undecided, "undecided cell") if undecided else None
    )


def _show(
    run: Run[CheckResult | ConfirmResult], question: Question, result: CheckResult | ConfirmResult
) -> str:
    assert question.grid
    puzzle, grid = question.puzzle, fitted(question.puzzle, question.grid)
    lines = [_verdict(run, question, result)]
    if isinstance(result, ConfirmResult) and result.other:
        lines.append(marked_differences(run.screen, puzzle, grid, result.other))
    verdict = result if isinstance(result, CheckResult) else result.check
    lines += [f"  {fault}" for fault in faults(verdict)]
    lines += [f"  {remark}" for remark in Check.near_misses(question, result)]
    if not verdict.ok:
        marks = Marks(
            {(cell.row, cell.column): "*" for cell in verdict.broken_givens},
            rows={wrong.index for wrong in verdict.mismatches if wrong.axis == "row"},
            columns={wrong.index for wrong in verdict.mismatches if wrong.axis == "column"},
        )
        lines.append(run.screen.draw(puzzle, grid, marks))
    return "\n".join(lines)
