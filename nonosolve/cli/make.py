"""`nonosolve make`."""

import os
from typing import Any

import click
from PIL import Image

from nonosolve.cli.flags import declared, size_flag
from nonosolve.cli.repairs import Outputs, output_flags, run_repairs
from nonosolve.cli.running import Run
from nonosolve.commands.question import Question
from nonosolve.commands.table import Make
from nonosolve.formats.sources import files_at


@declared(Make)
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder.")
@size_flag(30, "The grid's size, or only its longer side.")
@output_flags
def command(images: tuple[str, ...], size: dict[str, int], **flags: Any) -> None:
    """An IMAGE may be a folder of them."""
    files = [file for path in images for file in _pictures_at(path)]
    outputs = Outputs(flags, images, files)
    empty = "{}: there is no picture in this folder"
    questions = [
        Question(file, image=file, error=empty.format(file) if os.path.isdir(file) else None)
        for file in files
    ]
    run_repairs(Run(Make, flags | size), questions, outputs)


def _pictures_at(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    suffixes = {
        ".svg",
        ".svgz",
        *(s for s, name in Image.registered_extensions().items() if name in Image.OPEN),
    }
    files = files_at(path, every_file=True)
    return [file for file in files if os.path.splitext(file)[1].lower() in suffixes] or [path]
