"""A command's flags, from its entry in the table."""

import inspect
import re
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

import click

from nonosolve.commands.command import About, Command, Search

quiet_flag = click.option(
    "-q", "--quiet", is_flag=True, help="Print one line for each result, without drawings."
)
force_flag = click.option(
    "--force",
    is_flag=True,
    help="Let the output replace a file that differs.",
)


def _size(text: str, ranges: bool) -> dict[str, int]:
    match = re.fullmatch(r"(?:(\d{1,9})[-–])?(\d{1,9})(?:[xX×](\d{1,9}))?", text)
    if not match or (match[1] and (match[3] or not ranges)):
        raise click.BadParameter("write the width and the height like 30x20, or one side alone")
    sides = zip(("smallest", "width", "height"), match.groups(), strict=True)
    return {name: int(side) for name, side in sides if side}


def size_flag(
    default: int, help: str, *, ranges: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--size",
        default=str(default),
        show_default=True,
        metavar="WxH|N",
        callback=lambda _context, _parameter, text: _size(text, ranges),
        help=help,
    )


_FORMAT = About("Read this format instead of recognising it.", "NAME")
_BLACK = About(
    "The number that means filled. Without it, 0 in a bare matrix and 1 in a game's level.",
    "0|1",
    0,
    1,
)
_FIRST = About("Which axis comes first, in a file that does not say.")
_WORKERS = About("All the threads and processes used.  [default: every core]", "N", 1)
_JSON = About("Print one JSON object for each puzzle, one a line.")


def declared(
    command: type[Command[Any]], epilog: str | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """Makes a function that command. Its docstring adds to the summary; `Run` takes the flags."""
    settings = command.settings("flag")[::-1]
    if issubclass(command, Search):
        settings.append(("workers", int, None, _WORKERS))
    if command.takes.startswith("puzzle"):
        settings += [
            ("format", str, None, _FORMAT),
            ("black", int, None, _BLACK),
            ("first", Literal["rows", "columns"], None, _FIRST),
        ]
    settings.append(("json", bool, False, _JSON))

    def decorate(function: Callable[..., None]) -> click.Command:
        text = f"{command.__doc__}\n\n{inspect.getdoc(function) or ''}"
        made = click.command(command.name, help=text, epilog=epilog)(function)
        made.params += [_option(*setting) for setting in settings]
        return made

    return decorate


def _option(name: str, kind: Any, default: object, about: About) -> click.Option:
    flag = name.replace("_", "-")
    if kind is bool:
        spelling = f"--{flag}/--no-{flag}" if default else f"--{flag}"
        return click.Option([spelling], is_flag=True, default=default, help=about.help)
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    if get_origin(kind) is Literal:
        kind = click.Choice(get_args(kind), case_sensitive=False)
    elif about.low is not None:
        kind = (click.IntRange if kind is int else click.FloatRange)(about.low, about.high)
    return click.Option(
        [f"--{flag}"],
        type=kind,
        default=default,
        show_default=True,
        metavar=about.metavar,
        help=about.help,
    )
