"""`nonosolve scan`."""

import os
from contextlib import closing
from itertools import starmap
from typing import Any

import click

from nonosolve.cli.destination import Destination, Parcel, distinct_stems, to_flag
from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.images import image_questions
from nonosolve.cli.running import Run, note
from nonosolve.commands.pictures import correction_words, doubt_words
from nonosolve.commands.question import Answer, Question, failure
from nonosolve.commands.table import Scan
from nonosolve.errors import NonogramError, OptionError
from nonosolve.files import refuse_to_overwrite, replacing
from nonosolve.formats import dumps
from nonosolve.formats.writing import part_of
from nonosolve.scanning import ScanResult
from nonosolve.text import counted


@declared(Scan)
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option(
    "-o", "--output", metavar="OUT", help="A file, or a folder. Without it, the clues are shown."
)
@to_flag
@click.option("--preview", metavar="PNG", help="Also draw the reading over one picture.")
@force_flag
def command(
    images: tuple[str, ...],
    output: str | None,
    to: str | None,
    preview: str | None,
    force: bool,
    **flags: Any,
) -> None:
    """An IMAGE may be a folder of them. It needs the extra `scan`."""
    questions = image_questions(images)
    inputs = [] if force else [question.source for question in questions]
    _vet(output, preview, inputs, len(questions))
    destination = (
        Destination(output, to, inputs, create=True, sparing=not force) if output else None
    )
    if destination:
        destination.check_count(len(questions))
    run = Run(Scan, flags | {"previews": bool(preview)})

    def parcel(question: Question, reply: Answer[ScanResult]) -> Parcel[ScanResult]:
        result = reply.result
        try:
            if result is not None and preview and result.preview:
                with replacing(preview) as stream:
                    stream.write(result.preview)
            if result is not None and destination and result.puzzle:
                format = destination.format
                return Parcel(question, reply, format, part_of(result.puzzle, format))
        except NonogramError as error:
            reply = failure(error, question.name)
        return Parcel(question, reply)

    written = 0
    with closing(run.answers(questions)) as answers:
        parcels = starmap(parcel, answers)
        delivered = (
            destination.deliver(parcels, distinct_stems(questions)) if destination else parcels
        )
        for question, reply, _, _, path in delivered:
            run.report(question, reply, _summary if path else _with_clues, output=path)
            written += bool(path)
    if written and not run.as_json:
        note(f"wrote {counted(written, 'puzzle')} to {output}")
    run.finish()


def _vet(output: str | None, preview: str | None, inputs: list[str], count: int) -> None:
    if output == "-":
        raise OptionError("-o takes a file name; without it the clues are on standard output")
    if preview and not preview.lower().endswith(".png"):
        raise OptionError(f"{preview}: a preview's name ends in .png")
    if preview and count > 1:
        raise OptionError("--preview draws one picture; name only one")
    if preview and output and os.path.realpath(preview) == os.path.realpath(output):
        raise OptionError("the puzzle and the preview need different names", at=output)
    for target in filter(None, (output, preview)):
        refuse_to_overwrite(target, inputs)


def _summary(run: Run[ScanResult], question: Question, result: ScanResult) -> str:
    puzzle = result.puzzle
    detail = f"{puzzle.width}x{puzzle.height}" if puzzle else doubt_words(result)
    corrections = [f"  {words}" for words in correction_words(result)]
    return "\n".join([run.headline(question, result, detail), *corrections])


def _with_clues(run: Run[ScanResult], question: Question, result: ScanResult) -> str:
    lines = [_summary(run, question, result)]
    if result.puzzle:
        lines.append(str(dumps(result.puzzle, "typed")).rstrip())
    elif result.draft_text:
        lines.append("Check this draft against the picture, and save it as a text file:")
        lines.append(result.draft_text.rstrip())
    return "\n".join(lines)
