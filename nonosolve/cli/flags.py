"""The options that commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from nonosolve.options import DEFAULT_TIME_LIMIT, ENGINES

_Command = TypeVar("_Command", bound=Callable[..., Any])

json_flag = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object for each puzzle, one a line."
)
quiet_flag = click.option(
    "-q", "--quiet", is_flag=True, help="Print one line for each result, without drawings."
)
force_flag = click.option("--force", is_flag=True, help="Allow the output to replace an input.")
require_flag = click.option(
    "--require", type=click.Choice(["line", "probing"]), help="The hardest logic allowed."
)
format_flag = click.option(
    "--format", "format_name", metavar="NAME", help="Read this format instead of recognising it."
)
black_flag = click.option(
    "--black",
    type=click.IntRange(0, 1),
    default=0,
    show_default=True,
    metavar="0|1",
    help="The number that means black in a bare matrix.",
)


def reading_flags(command: _Command) -> _Command:
    """Adds the parameters `format_name`, `black` and `as_json`."""
    return format_flag(black_flag(json_flag(command)))


def search_flags(command: _Command) -> _Command:
    """Adds the library's search keywords: `engine`, `time_limit`, `workers` and `seed`."""
    options = [
        click.option("--engine", type=click.Choice(ENGINES), default="auto", show_default=True),
        click.option(
            "--time-limit",
            type=click.FloatRange(min=0),
            default=DEFAULT_TIME_LIMIT,
            show_default=True,
            metavar="SECONDS",
            help="For each puzzle.",
        ),
        click.option(
            "--workers",
            type=click.IntRange(min=1),
            metavar="N",
            help="All the threads and processes used.  [default: every core]",
        ),
        click.option("--seed", type=int, default=0, show_default=True, metavar="N"),
    ]
    for option in reversed(options):
        command = option(command)
    return command
