"""The `nonosolve` command. Each subcommand is a module with a `command`, loaded when it is run."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

import click

from nonosolve.errors import NonogramError
from nonosolve.text import one_line

_COMMANDS = (
    "check",
    "solve",
    "unique",
    "count",
    "convert",
    "audit",
    "repair",
    "make",
    "print",
    "hint",
    "serve",
)
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


@contextmanager
def _interrupted_only_once() -> Iterator[None]:
    """A second Ctrl-C must not break the clean-up that the first one started."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    in_main_thread = threading.current_thread() is threading.main_thread()
    if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _discard_output() -> None:
    """Python would otherwise try the failed write again as it exits, and complain."""
    with suppress(OSError):  # it may be no real file
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"nonosolve.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        # Left to click or to Python, each of these would exit with 1, which here means "no".
        try:
            with _interrupted_only_once():
                super().invoke(ctx)
        except NonogramError as error:
            click.echo(f"error: {one_line(str(error))}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            if "nonosolve.engines.cpsat" in sys.modules:
                os._exit(INTERRUPTED)  # a normal exit would wait for CP-SAT to finish loading
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _discard_output()
            ctx.exit(PIPE_CLOSED)
        except OSError as error:
            click.echo(f"error: {one_line(str(error))}", err=True)
            _discard_output()
            ctx.exit(BAD_INPUT)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception:
            sys.excepthook(*sys.exc_info())
            ctx.exit(BAD_INPUT)


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from nonosolve import __version__
        from nonosolve.logic import COMPILED

        kernel = "compiled kernel" if COMPILED else "Python twin; the compiled kernel is missing"
        click.echo(f"nonosolve {__version__} ({kernel})")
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
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
