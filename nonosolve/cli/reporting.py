"""The flag `--report`."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import click

from nonosolve.errors import FormatError
from nonosolve.files import refuse_to_overwrite
from nonosolve.formats import source_files
from nonosolve.formats.sources import is_link

if TYPE_CHECKING:
    from nonosolve.render.report import Item, Layout

report_flag = click.option(
    "--report", metavar="FILE", help="Also write a report, as .csv or .html."
)


def reporting(
    report: str | None, layout: "Layout", paths: Sequence[str], force: bool
) -> "AbstractContextManager[Callable[[Item], None] | None]":
    from nonosolve.render.report import open_report

    if report is None:
        return nullcontext()
    if not force:
        refuse_to_overwrite(report, source_files(paths))
    # A mistyped path must not cost the last report.
    for path in paths if os.path.isfile(report) else ():
        if path != "-" and not os.path.exists(path) and not is_link(path):
            raise FormatError(f"no such file or folder; {report} is left as it was", at=path)
    return open_report(report, layout)
