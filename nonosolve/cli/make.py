"""`nonosolve make`."""

import os
import re
from typing import Any

import click

from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.repairs import Outputs, output_flags, run_repair
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.table import Make


def _size(_context: click.Context, _parameter: click.Parameter, text: str) -> list[int]:
    match = re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text)
    if not match:
        raise click.BadParameter("write the width and the height like 30x20, or the longer side")
    return [int(side) for side in match.groups() if side]


@declared(Make)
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
@output_flags
@force_flag
def command(image: str, size: list[int], **flags: Any) -> None:
    outputs = Outputs.taken_from(flags, inputs=[image])
    flags["title"] = flags["title"] or os.path.splitext(os.path.basename(image))[0]
    run = Run(Make, flags | dict(zip(("width", "height"), size, strict=False)))
    run_repair(run, Question(image, image=image), outputs)
