"""`nonosolve make`."""

from typing import Any

import click

from nonosolve.cli.flags import declared, size_flag
from nonosolve.cli.images import image_questions
from nonosolve.cli.repairs import Repairs, output_flags
from nonosolve.commands.table import Make


@declared(Make)
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder.")
@size_flag(30, "The grid's size, or only its longer side.")
@output_flags
def command(images: tuple[str, ...], size: dict[str, int], **flags: Any) -> None:
    """An IMAGE may be a folder of them."""
    questions = image_questions(images, ".svg", ".svgz")
    Repairs(Make, flags | size, [question.source for question in questions]).answer(questions)
