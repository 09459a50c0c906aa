"""`nonosolve make`."""

import os
import re
from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.flags import force_flag, json_flag, search_flags
from nonosolve.cli.repairs import Outputs, output_flags, run_repair
from nonosolve.cli.running import Run
from nonosolve.errors import NonogramError
from nonosolve.limits import MAX_COLOURS
from nonosolve.questions import Question


def _size(_context: click.Context, _parameter: click.Parameter, text: str) -> list[int]:
    match = re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text)
    if not match:
        raise click.BadParameter("write the width and the height like 30x20, or the longer side")
    return [int(side) for side in match.groups() if side]


@click.command("make")
@click.argument("image")
@click.option("-o", "--output", metavar="OUT", required=True, help="Write the puzzle here.")
@click.option(
    "--size",
    default="30",
    show_default=True,
    metavar="WxH|N",
    callback=_size,
    help="The grid's size, or only its longer side.",
)
@click.option(
    "--colors",
    type=click.IntRange(1, MAX_COLOURS),
    default=1,
    metavar="N",
    help="The most inks to use, besides the background.  [default: 1, black]",
)
@click.option("--title", help="[default: the image's name]")
@output_flags
@force_flag
@json_flag
@search_flags
def command(image: str, size: list[int], colors: int, title: str | None, **flags: Any) -> None:
    """Turn a picture or a photo into a puzzle that line logic solves."""
    from nonosolve.publish.repairing import picture_puzzle

    outputs = Outputs.taken_from(flags, inputs=[image])
    run = Run("make", flags)
    question = Question("make", None, settings=run.keywords, source=image)
    try:
        title = title or os.path.splitext(os.path.basename(image))[0]
        puzzle = picture_puzzle(image, size[0], size[-1], colors, pad=len(size) == 2)
        question = replace(question, puzzle=replace(puzzle, title=title))
    except NonogramError as error:
        question = replace(question, error=str(error))
    run_repair(run, question, outputs)
