"""`nonosolve convert`: the same puzzles in another format."""

import os
import sys
import time
from dataclasses import dataclass
from typing import Any

import click

from nonosolve.cli import BAD_INPUT
from nonosolve.cli.flags import force_flag, reading_flags
from nonosolve.cli.running import note
from nonosolve.errors import FormatError, NonogramError
from nonosolve.files import refuse_to_overwrite
from nonosolve.formats import FORMATS, Entry, Format, read_entries, source_files
from nonosolve.formats.writing import joined, left_out, output_format, part_of, save
from nonosolve.text import counted, one_line


@dataclass(slots=True)
class _Result:
    source: str
    index: int
    seconds: float = 0.0
    error: str | None = None
    part: Any = None
    output: str | None = None


@click.command("convert", epilog=f"Formats: {', '.join(FORMATS)}.")
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@click.option("--to", metavar="NAME", help="Write this format, whatever the suffix of OUT.")
@click.option("--filled", is_flag=True, help="Put the goal into the cells of a sheet.")
@force_flag
@reading_flags
def command(
    source: str,
    output: str,
    to: str | None,
    filled: bool,
    force: bool,
    format_name: str | None,
    black: int,
    as_json: bool,
) -> None:
    """Write the same puzzles in another format.

    IN is a file, a folder, a Pattern id, a puzz.link URL, or - for standard input. OUT is a file,
    a folder that gets a file for each puzzle, or - for standard output.
    """
    if output == "-" and as_json:
        raise click.UsageError("--json and an OUT of - cannot share standard output")
    to_folder = output != "-" and os.path.isdir(output)
    if output.endswith(("/", os.sep)) and not to_folder:
        raise FormatError(f"{output}: there is no such folder")
    target = output_format(output, to or ("non" if output == "-" or to_folder else None), "--to")
    if output == "-" and target.binary and sys.stdout.isatty():
        raise click.UsageError(f"{target.name} is binary; name a file or redirect the output")
    if black and target.name == "matrix":
        note("note: --black applies to the input; a matrix is written with 0 as black")
    results = _convert(source, format_name, black, target, filled)
    inputs = [] if force else list(source_files([source]))
    if to_folder:
        _write_each(results, target, output, inputs)
    else:
        _write_together(results, target, output, inputs)
    _report(results, output, as_json)
    if any(result.error for result in results):
        sys.exit(BAD_INPUT)


def _convert(
    source: str, format_name: str | None, black: int, target: Format, filled: bool
) -> list[_Result]:
    results: list[_Result] = []
    lost: dict[str, None] = {}
    started = time.perf_counter()
    for entry in read_entries([source], format_name, black):
        result = _Result(entry.source, entry.index, error=entry.error)
        if entry.note:
            note(f"note: {_label(entry)}: {entry.note}")
        if entry.puzzle:
            try:
                result.part = part_of(entry.puzzle, target, entry.submission, filled)
                lost |= dict.fromkeys(left_out(entry.puzzle, target, entry.submission, filled))
            except NonogramError as error:
                result.error = f"{_label(entry)}: {error}"
        result.seconds = time.perf_counter() - started
        started += result.seconds
        results.append(result)
    if lost:
        note(f"note: the {target.name} format leaves out the {', '.join(lost)}")
    return results


def _label(entry: Entry) -> str:
    return f"{entry.source}: puzzle {entry.index + 1}" if entry.index else entry.source


def _write_together(results: list[_Result], target: Format, output: str, inputs: list[str]) -> None:
    good = [result for result in results if not result.error]
    if len(good) < len(results) and output != "-" and os.path.isfile(output):
        # Part of a collection must not take the place of the whole.
        for result in good:
            result.error = f"{output}: left as it was, since not every puzzle could be converted"
    elif good:
        _write(good, target, output, inputs)


def _write_each(results: list[_Result], target: Format, folder: str, inputs: list[str]) -> None:
    several = {result.source for result in results if result.index}
    taken: set[str] = set()
    for result in results:
        if result.error:
            continue
        name = os.path.basename(result.source) if os.path.isfile(result.source) else "puzzle"
        stem = os.path.splitext(name.removesuffix(".gz"))[0]
        stem += f"-{result.index + 1}" if result.source in several else ""
        while stem.lower() in taken:
            stem += f"-{len(taken) + 1}"
        taken.add(stem.lower())
        path = os.path.join(folder, stem + (*target.suffixes, ".txt")[0])
        _write([result], target, path, inputs)


def _write(results: list[_Result], target: Format, output: str, inputs: list[str]) -> None:
    try:
        try:
            content = joined([result.part for result in results], target)
        except NonogramError as error:
            raise type(error)(f"{output}: {error}; or name a folder as OUT") from None
        if output == "-":
            click.echo(content.encode() if isinstance(content, str) else content, nl=False)
        else:
            refuse_to_overwrite(output, inputs)
            save(content, output)
    except NonogramError as error:
        for result in results:
            result.error = str(error)
    else:
        for result in results:
            result.output = output


def _report(results: list[_Result], output: str, as_json: bool) -> None:
    if as_json:
        import json

        for result in results:
            record = {
                "source": result.source,
                "puzzle": result.index + 1,
                "status": "error" if result.error else "converted",
                "seconds": round(result.seconds, 6),
                "output": result.output,
            }
            click.echo(json.dumps(record | ({"message": result.error} if result.error else {})))
        return
    for error in dict.fromkeys(result.error for result in results if result.error):
        note(f"error: {error}")
    written = sum(not result.error for result in results)
    if written and output != "-":
        click.echo(one_line(f"converted {counted(written, 'puzzle')} to {output}"))
