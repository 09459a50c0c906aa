"""`nonosolve convert`: the same puzzles in another format."""

import sys
from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.destination import Destination, Parcel, source_stems
from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.running import Run, note
from nonosolve.commands.table import Convert
from nonosolve.formats import FORMATS, source_files
from nonosolve.formats.writing import left_out, loss_note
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
    destination = Destination(output, flags["to"], () if force else source_files([source]), False)
    target = destination.format
    if output == "-" and target.binary and Screen.of(sys.stdout) != Screen():
        raise click.UsageError(f"{target.name} is binary; name a file or redirect the output")
    run = Run(Convert, flags | {"to": target.name})
    if run.choices.black and target.name == "matrix":
        note("note: --black applies to the input; a matrix is written with 0 as black")
    answered, lost = [], dict[str, None]()
    for question, reply in run.answers(run.questions([source])):
        if reply.result:
            lost |= dict.fromkeys(left_out(question.puzzle, target, question.grid, flags["filled"]))
        parcel = Parcel(replace(question, content=None), reply)
        answered.append(
            parcel._replace(format=target, part=reply.result.part) if reply.result else parcel
        )
    if remark := loss_note(lost, target):
        note(f"note: {remark}")
    said: set[object] = {None}
    for parcel in destination.deliver(answered, source_stems(p.question for p in answered)):
        if parcel.reply.error not in said:
            said.add(parcel.reply.error)
            note(f"error: {parcel.reply.error}")
        run.report(parcel.question, parcel.reply, None, output=parcel.output)
    if (written := run.statuses["converted"]) and output != "-" and not run.as_json:
        click.echo(one_line(f"converted {counted(written, 'puzzle')} to {output}"))
    run.exit()
