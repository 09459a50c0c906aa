"""`nonosolve repair`."""

from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.repairs import Outputs, output_flags, run_repair
from nonosolve.cli.running import Run
from nonosolve.commands.table import Repair
from nonosolve.formats import read_grids


@declared(Repair)
@click.argument("puzzle")
@click.option("-o", "--output", metavar="OUT", help="Write the repaired puzzle here.")
@click.option("--keep", metavar="MASK", help="A grid whose filled cells must be left alone.")
@output_flags
@force_flag
def command(puzzle: str, keep: str | None, **flags: Any) -> None:
    outputs = Outputs.taken_from(flags, inputs=[puzzle, keep] if keep else [puzzle])
    run = Run(Repair, flags)
    question = run.only_question(puzzle)
    if keep and not question.error:
        mask = next(read_grids(keep, None, run.black))
        question = replace(question, keep=mask.submission, error=mask.error)
    run_repair(run, question, outputs)
