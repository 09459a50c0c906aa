"""`nonosolve print`."""

from __future__ import annotations

import os
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.flags import force_flag, reading_flags, search_flags
from nonosolve.cli.running import BAD_INPUT, Run, note
from nonosolve.errors import FormatError, NonogramError
from nonosolve.files import refuse_to_overwrite
from nonosolve.formats import source_files
from nonosolve.options import Deadline
from nonosolve.questions import Question
from nonosolve.text import counted, one_line

if TYPE_CHECKING:
    from nonosolve.publish.printing import Edition, Proof


@dataclass
class _Outcome:
    question: Question
    seconds: float
    error: str | None
    proof: Proof | None = None
    warnings: list[str] = field(default_factory=list)


@click.command("print")
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@click.option(
    "-o", "--output", required=True, metavar="OUT", help="A .pdf, or for one puzzle .svg or .png."
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option(
    "--order",
    type=click.Choice(["input", "difficulty", "size"]),
    default="input",
    show_default=True,
    help="Easiest first, or smallest first.",
)
@click.option("--title", metavar="TEXT", help="The title of the book, or of the one picture.")
@click.option("--answers/--no-answers", default=True, help="An answer key at the back of a PDF.")
@click.option("--solved", is_flag=True, help="Fill the grids in, instead of an answer key.")
@click.option("--allow-unproved", is_flag=True, help="Also print puzzles not proved unique.")
@force_flag
@reading_flags
@search_flags
def command(
    paths: tuple[str, ...], output: str, allow_unproved: bool, force: bool, **flags: Any
) -> None:
    """Write pages to print, with answers.

    A puzzle that is not proved unique is an error and is left out; the rest are printed.
    """
    from nonosolve.publish.printing import Edition, write

    layout = {name: flags.pop(name) for name in ("paper", "order", "answers", "solved", "title")}
    edition = Edition(output, **layout)
    if not force:
        refuse_to_overwrite(output, source_files(paths))
    run = Run("unique", flags)
    outcomes = _prove_all(run, paths, edition, allow_unproved)
    accepted = [(outcome, outcome.proof) for outcome in outcomes if outcome.proof]
    if accepted:
        try:
            if len(accepted) < len(outcomes) and os.path.isfile(output):
                # Part of a collection must not take the place of the whole.
                raise FormatError(
                    f"{output}: left as it was, since not every puzzle can be printed"
                )
            pages, warnings = write([proof for _, proof in accepted], edition)
        except NonogramError as error:
            note(f"error: {error}")
            for outcome, _ in accepted:
                outcome.error = str(error)
        else:
            for (outcome, _), some in zip(accepted, warnings, strict=True):
                outcome.warnings = some
                for warning in some:
                    note(f"warning: {outcome.question.name}: {warning}")
            if not run.as_json:
                click.echo(_summary(edition, len(accepted), len(outcomes), pages))
    if run.as_json:
        for outcome in outcomes:
            click.echo(_json_line(outcome, output))
    if any(outcome.error for outcome in outcomes):
        raise click.exceptions.Exit(BAD_INPUT)


def _prove_all(
    run: Run, paths: tuple[str, ...], edition: Edition, allow_unproved: bool
) -> list[_Outcome]:
    from nonosolve.publish.printing import proof_of

    questions = list(run.questions(paths))
    if readable := sum(question.puzzle is not None for question in questions):
        edition.check_count(readable)
    outcomes = []
    with closing(run.answers(questions)) as answers:
        for question, reply in answers:
            outcome = _Outcome(question, reply.seconds, reply.error)
            outcomes.append(outcome)
            if reply.error or question.puzzle is None:
                continue
            deadline = Deadline((run.keywords["time_limit"] or 0) - reply.seconds)
            proof = proof_of(question.puzzle, reply.result, edition, deadline)
            if proof.doubt and not allow_unproved:
                outcome.error = f"{question.name}: {proof.doubt}; --allow-unproved prints it"
            else:
                outcome.proof = proof
    for outcome in outcomes:
        if outcome.error:
            note(f"error: {outcome.error}")
    return outcomes


def _summary(edition: Edition, printed: int, total: int, pages: int) -> str:
    extent = f" on {counted(pages, 'page')}" if edition.suffix == ".pdf" else ""
    left_out = f", {total - printed:,} left out" if printed < total else ""
    return f"{one_line(edition.path)}: printed {counted(printed, 'puzzle')}{extent}{left_out}"


def _json_line(outcome: _Outcome, output: str) -> str:
    import json

    record = {
        "source": outcome.question.source,
        "puzzle": outcome.question.index + 1,
        "status": "error" if outcome.error else "printed",
        "seconds": round(outcome.seconds, 6),
        "output": None if outcome.error else output,
        "warnings": outcome.warnings,
    }
    return json.dumps(record | ({"message": outcome.error} if outcome.error else {}))
