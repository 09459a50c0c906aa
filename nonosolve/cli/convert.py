"""`nonosolve convert`: the same puzzles in another format."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Answer, Question
from nonosolve.commands.table import Convert, Converted
from nonosolve.errors import FormatError, NonogramError
from nonosolve.files import refuse_to_overwrite
from nonosolve.formats import FORMATS, Format, source_files
from nonosolve.formats.writing import joined, left_out, loss_note, output_format, save
from nonosolve.render.terminal import Screen
from nonosolve.text import counted, one_line


@declared(Convert, epilog=f"Formats: {', '.join(FORMATS)}.")
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@force_flag
def command(source: str, output: str, force: bool, **flags: Any) -> None:
    """IN is a file, a folder, a Pattern id, a puzz.link URL, or - for standard input. OUT is a
    file, a folder that gets a file for each puzzle, or - for standard output.
    """
    if output == "-" and flags["json"]:
        raise click.UsageError("--json and an OUT of - cannot share standard output")
    to_folder = output != "-" and os.path.isdir(output)
    if output.endswith(("/", os.sep)) and not to_folder:
        raise FormatError("there is no such folder", at=output)
    name = flags["to"] or ("non" if output == "-" or to_folder else None)
    target = output_format(output, name, "--to")
    if output == "-" and target.binary and Screen.of(sys.stdout) != Screen():
        raise click.UsageError(f"{target.name} is binary; name a file or redirect the output")
    run = Run(Convert, flags | {"to": target.name})
    if run.black and target.name == "matrix":
        note("note: --black applies to the input; a matrix is written with 0 as black")
    answered, lost = [], dict[str, None]()
    for question, reply in run.answers(run.questions([source])):
        if reply.result:
            lost |= dict.fromkeys(left_out(question.puzzle, target, question.grid, flags["filled"]))
        answered.append((replace(question, content=None), reply))
    if remark := loss_note(lost, target):
        note(f"note: {remark}")
    inputs = [] if force else list(source_files([source]))
    if to_folder:
        paths = names_in(output, [question for question, _ in answered], target)
        files = [(path, [pair]) for path, pair in zip(paths, answered, strict=True)]
    else:
        files = [(output, answered)]
    for path, pairs in files:
        failure = _write([reply.result for _, reply in pairs], target, path, inputs)
        for error in filter(None, dict.fromkeys(reply.error or failure for _, reply in pairs)):
            note(f"error: {error}")
        for question, reply in pairs:
            if failure and not reply.error:
                reply = Answer(error=failure)
            run.report(question, reply, None, output=None if reply.error else path)
    if (written := run.statuses["converted"]) and output != "-" and not run.as_json:
        click.echo(one_line(f"converted {counted(written, 'puzzle')} to {output}"))
    run.exit()


def names_in(folder: str, questions: list[Question], target: Format) -> Iterator[str]:
    """A different path for each puzzle, named after its file."""
    several = {question.source for question in questions if question.index}
    taken: set[str] = set()
    for question in questions:
        name = os.path.basename(question.source) if os.path.isfile(question.source) else "puzzle"
        stem = os.path.splitext(name.removesuffix(".gz"))[0]
        stem += f"-{question.index + 1}" if question.source in several else ""
        while stem.lower() in taken:
            stem += f"-{len(taken) + 1}"
        if not question.error:
            taken.add(stem.lower())
        yield os.path.join(folder, stem + (*target.suffixes, ".txt")[0])


def _write(
    results: list[Converted | None], target: Format, output: str, inputs: list[str]
) -> str | None:
    """Write those that were converted, or say why not."""
    if not (parts := [result.part for result in results if result]):
        return None
    if len(parts) < len(results) and output != "-" and os.path.isfile(output):
        # Part of a collection must not take the place of the whole.
        return f"{output}: left as it was, since not every puzzle could be converted"
    try:
        content = joined(parts, target)
    except NonogramError as error:
        return f"{output}: {error}; or name a folder as OUT"
    try:
        if output == "-":
            click.echo(content.encode() if isinstance(content, str) else content, nl=False)
        else:
            refuse_to_overwrite(output, inputs)
            save(content, output)
    except NonogramError as error:
        return str(error)
    return None
