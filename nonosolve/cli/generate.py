"""`nonosolve generate`."""

import time
from collections.abc import Iterator
from typing import Any

import click

from nonosolve.cli.destination import Destination, Parcel, to_flag
from nonosolve.cli.flags import declared, force_flag, size_flag
from nonosolve.cli.running import Run, note
from nonosolve.commands import forms
from nonosolve.commands.question import Answer, Question
from nonosolve.commands.reports import grade_words
from nonosolve.commands.table import Generate
from nonosolve.errors import OptionError
from nonosolve.formats.json.text import with_member
from nonosolve.formats.writing import part_of
from nonosolve.publish.generating import GenerateResult
from nonosolve.text import counted


@declared(Generate)
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder.")
@size_flag(15, "The grid's size, or the side of a square.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.")
@to_flag
@force_flag
def command(
    output: str, size: dict[str, int], count: int, to: str | None, force: bool, **flags: Any
) -> None:
    """The same seed gives the same puzzles everywhere, so --seed 20270101 is a daily puzzle."""
    if output == "-":
        raise OptionError("-o takes a file name; with --json the puzzle is on standard output")
    destination = Destination(output, to, (), create=True, sparing=not force)
    destination.check_count(count)
    run, format = Run(Generate, flags | size), destination.format
    assert isinstance(run.command, Generate)
    results = run.command.several(count, run.workers)

    def parcels() -> Iterator[Parcel[GenerateResult]]:
        for index in range(count):
            started, result = time.perf_counter(), next(results)
            reply = Answer(result, seconds=time.perf_counter() - started)
            parcel = Parcel(Question("generate", index, result.puzzle), reply)
            if result.puzzle:
                part = part_of(result.puzzle, format)
                if format.name in ("json", "jsonl"):
                    part = with_member(part, "difficulty", forms.difficulty(result))
                parcel = parcel._replace(format=format, part=part)
            yield parcel

    # Runs with other settings can share a folder without replacing each other's files.
    settings = ["x".join(map(str, size.values())), flags["grade"], f"seed{flags['seed']}"]
    settings += [f"inks{flags['colors']}"] * (flags["colors"] > 1)
    name, digits = "-".join(filter(None, settings)), max(3, len(str(count)))
    for parcel in destination.deliver(parcels(), lambda q: f"{name}-{q.index + 1:0{digits}}"):
        run.report(parcel.question, parcel.reply, _show, output=parcel.output)
    if (written := run.statuses["generated"]) and not run.as_json:
        note(f"wrote {counted(written, 'puzzle')} to {output}")
    run.finish()


def _show(run: Run[GenerateResult], question: Question, result: GenerateResult) -> str:
    detail = ", ".join(grade_words(result.difficulty)[:2]) if result.difficulty else result.reason
    return run.headline(question, result, detail)
