"""`nonosolve convert`: the same puzzles in another format."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.output import Output, Parcel, source_stems
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Question
from nonosolve.commands.table import Convert, Converted
from nonosolve.formats import FORMATS
from nonosolve.formats.writing import left_out, loss_note, part_of
from nonosolve.render.terminal import Screen
from nonosolve.text import counted, one_line


class _Conversions(Output[Converted]):
    prints_results = False

    def __init__(self, flags: dict[str, Any]) -> None:
        super().__init__(flags)
        self.format = self.format_for(Question(""))
        self._filled, self._lost = flags["filled"], dict[str, None]()

    def part(self, question: Question, result: Converted) -> object:
        arguments = question.puzzle, self.format, question.grid, self._filled
        part = part_of(*arguments)
        self._lost |= dict.fromkeys(left_out(*arguments))
        return part

    def delivered(self, parcels: Iterable[Parcel[Converted]]) -> Iterator[Parcel[Converted]]:
        """The reading is the work, so there is no plan. Only the parts wait in memory."""
        light = [own._replace(question=replace(own.question, content=None)) for own in parcels]
        if remark := loss_note(self._lost, self.format):
            note(f"note: {remark}")
        if self.is_folder:
            questions = [parcel.question for parcel in light]
            self.name_files(questions, source_stems(questions))
        return super().delivered(light)

    def conclude(self, run: Run[Converted], written: int) -> None:
        if written and self.path != "-":
            click.echo(one_line(f"converted {counted(written, 'puzzle')} to {self.path}"))


@declared(Convert, epilog=f"Formats: {', '.join(FORMATS)}.")
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@force_flag
def command(source: str, **flags: Any) -> None:
    """IN is a file, a folder, a Pattern id, a puzz.link URL, or - for standard input. OUT is a
    file, a folder that gets a file for each puzzle, or - for standard output.
    """
    if not flags["output"]:
        raise click.UsageError("OUT is empty")
    output = _Conversions(flags)
    if output.path == "-" and flags["json"]:
        raise click.UsageError("--json and an OUT of - cannot share standard output")
    if output.path == "-" and output.format.binary and Screen.of(sys.stdout) != Screen():
        raise click.UsageError(f"{output.format.name} is binary; name a file or redirect it")
    run = Run(Convert, flags)
    if run.choices.black and output.format.name == "matrix":
        note("note: --black applies to the input; a matrix is written with 0 as black")
    output.write(run, run.answers(run.questions([source])), lambda *_: "")
    run.exit()
