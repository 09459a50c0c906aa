"""`nonosolve repair`."""

from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.flags import declared
from nonosolve.cli.repairs import Outputs, output_flags, run_repairs
from nonosolve.cli.running import Run
from nonosolve.commands.table import Repair
from nonosolve.formats import read_grids, source_files


@declared(Repair)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("-o", "--output", metavar="OUT", help="Write the results to this file or folder.")
@click.option("--keep", metavar="MASK", help="A grid whose filled cells must be left alone.")
@output_flags
def command(paths: tuple[str, ...], keep: str | None, **flags: Any) -> None:
    outputs = Outputs(flags, paths, list(source_files([*paths, keep] if keep else paths)))
    run = Run(Repair, flags)
    questions = list(run.questions(paths))
    if keep:
        mask = next(read_grids(keep, None, run.choices.black))
        questions = [
            replace(q, keep=mask.submission, error=q.error or mask.fault) for q in questions
        ]
    run_repairs(run, questions, outputs)
