"""The flag `--report`."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, TypeAlias

import click

from nonosolve.errors import FormatError
from nonosolve.formats.sources import is_link

if TYPE_CHECKING:
    from nonosolve.render.report import Item, Layout

Reporting: TypeAlias = "AbstractContextManager[Callable[[Item], None] | None]"

report_flag = click.option(
    "--report", metavar="FILE", help="Also write a report, as .csv or .html."
)


def reporting(report: str | None, layout: "Layout", paths: Sequence[str], force: bool) -> Reporting:
    if report is None:
        return nullcontext()
    from nonosolve.cli.guard import Guard
    from nonosolve.render.report import open_report

    writing, signature = open_report(report, layout)
    Guard(force, paths).before_rendering(report, signature)
    # A mistyped path must not cost the last report.
    for path in paths if os.path.isfile(report) else ():
        if path != "-" and not os.path.exists(path) and not is_link(path):
            raise FormatError(f"no such file or folder; {report} is left as it was", at=path)
    return writing
