"""`nonosolve print`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any, cast, get_args

import click

from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.guard import Guard
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Answer
from nonosolve.commands.table import Print, Printed
from nonosolve.errors import FormatError, NonogramError, error_of, note_of, placed
from nonosolve.formats.document import Document
from nonosolve.formats.reading import binary_format
from nonosolve.formats.sources import content_of
from nonosolve.notes import Note
from nonosolve.render.signatures import PRINTED
from nonosolve.text import counted, one_line

if TYPE_CHECKING:
    from nonosolve.publish.printing import Proof
    from nonosolve.publish.printing.edition import Edition


@declared(Print)
@click.argument("paths", nargs=-1, required=True, metavar="PUZZLE...")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="OUT",
    help="A .pdf, an .html page to play, for one puzzle .svg or .png, or a folder for --to.",
)
@click.option(
    "--to",
    type=click.Choice(get_args(Printed), case_sensitive=False),
    help="Without it, OUT's suffix says. With svg or png, OUT may be a folder.",
)
@force_flag
def command(paths: tuple[str, ...], output: str, force: bool, **flags: Any) -> None:
    """A puzzle that is not proved unique is an error and is left out; the rest are printed."""
    from nonosolve.publish.printing import print_edition

    edition = _edition_of(output, flags)
    guard = partial(Guard(force, paths).before_rendering, signature=PRINTED[edition.suffix])
    guard(output)
    run = Run(Print, flags | {"to": edition.suffix[1:]})
    questions = list(run.questions(paths))
    replies: list[Answer[Proof]] = [Answer(error=question.error) for question in questions]
    warnings: list[list[str]] = [[] for _ in questions]

    def prove_each(places: list[int]) -> Iterator[Proof | NonogramError]:
        with closing(run.answers(questions[place] for place in places)) as answers:
            for place, (_, reply) in zip(places, answers, strict=True):
                replies[place] = reply
                yield reply.result or error_of(cast(Note, reply.error))

    def tell(place: int | None, remark: str | NonogramError) -> None:
        if place is None:
            for own in warnings:
                own.append(str(remark))
            note(f"warning: {output}: {remark}")
        elif isinstance(remark, str):
            warnings[place].append(remark)
            note(f"warning: {questions[place].name}: {remark}")
        else:
            error = replies[place].error or note_of(remark, questions[place].name)
            replies[place] = replies[place]._replace(result=None, error=error)

    pages = 0
    try:
        if any(puzzles := [question.content for question in questions]):
            pages = print_edition(puzzles, edition, prove_each, tell, None, guard)
    except NonogramError as error:
        replies = [r._replace(result=None, error=r.error or note_of(error)) for r in replies]
    for problem in dict.fromkeys(reply.error for reply in replies if reply.error):
        note(f"error: {problem}")
    for question, reply, some in zip(questions, replies, warnings, strict=True):
        printed = {} if reply.error else {"status": "printed", "output": output}
        run.report(question, reply, None, warnings=some, **printed)
    if pages and not run.as_json:
        click.echo(_summary(edition, pages, len(questions), run.statuses["error"]))
    run.exit()


def _summary(edition: Edition, pages: int, puzzles: int, left_out: int) -> str:
    summary = f"{one_line(edition.path)}: printed {counted(puzzles - left_out, 'puzzle')}"
    if edition.is_folder:
        summary += f" as {counted(pages, 'file')}"
    elif edition.suffix == ".pdf":
        summary += f" on {counted(pages, 'page')}"
    return f"{summary}, {left_out:,} left out" if left_out else summary


def _edition_of(output: str, flags: dict[str, Any]) -> Edition:
    from nonosolve.publish.printing.edition import Edition

    settings = {field.name: flags[field.name] for field in fields(Edition) if field.name != "path"}
    if flags["intro"] is not None:
        settings["intro"] = _text_of(flags["intro"])
    return Edition(output, **settings)


def _text_of(path: str) -> str:
    with placed(f"--intro {path}"):
        if os.path.isdir(path) or binary_format(document := Document.of(content_of(path), path)):
            raise FormatError("the introduction must be a file of plain text")
        return document.text
