"""The `nonosolve` command. Each subcommand is a module with a `command`, loaded when it is run."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from nonosolve.cli.streams import (
    discard_output,
    is_a_closed_pipe,
    prepare_streams,
    stopping_cleanly,
)
from nonosolve.commands.command import Verdict
from nonosolve.commands.table import COMMANDS
from nonosolve.errors import NonogramError, note_of
from nonosolve.text import one_line

INTERRUPTED = 130
PIPE_CLOSED = 141
_NAMES = (*COMMANDS, "serve")


@contextmanager
def _exit_codes() -> Iterator[None]:
    """Left to click or to Python, each of these would exit with 1, which here means "no"."""
    try:
        with stopping_cleanly():
            yield
    except KeyboardInterrupt:
        click.echo("interrupted", err=True)
        if "ortools" in sys.modules:
            os._exit(INTERRUPTED)  # a normal exit would wait for a solver that cannot be stopped
        sys.exit(INTERRUPTED)
    except (NonogramError, OSError) as error:
        if is_a_closed_pipe(error):
            discard_output()
            sys.exit(PIPE_CLOSED)
        told = note_of(error) if isinstance(error, NonogramError) else error
        click.echo(f"error: {one_line(str(told))}", err=True)
        if isinstance(error, OSError):
            discard_output()
        sys.exit(Verdict.BAD_INPUT.value)
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(Verdict.BAD_INPUT.value)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:
            return None
        command: click.Command = import_module(f"nonosolve.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_streams()
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with _exit_codes():
            super().invoke(ctx)


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from nonosolve import __version__
        from nonosolve.logic import kernel

        name = (
            "compiled kernel"
            if kernel().compiled
            else "Python twin; the compiled kernel is missing"
        )
        click.echo(f"nonosolve {__version__} ({name})")
        ctx.exit()


@click.group("nonosolve", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and which kernel is in use.",
)
def main() -> None:
    """Check, solve, count, repair and print nonograms.

    Exit codes: 0 yes, 1 no, 2 bad input, 3 undecided, 130 interrupted.
    """
