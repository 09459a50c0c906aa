"""`nonosolve repair`."""

from dataclasses import replace
from typing import Any

import click

from nonosolve.cli.flags import force_flag, reading_flags, require_flag, search_flags
from nonosolve.cli.repairs import Outputs, output_flags, run_repair
from nonosolve.cli.running import Run
from nonosolve.formats import read_grids


@click.command("repair")
@click.argument("puzzle")
@click.option("-o", "--output", metavar="OUT", help="Write the repaired puzzle here.")
@require_flag
@click.option("--keep", metavar="MASK", help="A grid whose filled cells must be left alone.")
@click.option("--givens", is_flag=True, help="Reveal a few cells instead of changing the picture.")
@output_flags
@force_flag
@reading_flags
@search_flags
def command(puzzle: str, keep: str | None, **flags: Any) -> None:
    """Make an ambiguous puzzle unique, or find the typo in an impossible one."""
    outputs = Outputs.taken_from(flags, inputs=[puzzle, keep] if keep else [puzzle])
    run = Run("repair", flags)
    question = run.only_question(puzzle)
    if keep and not question.error:
        mask = next(read_grids(keep, None, run.black))
        settings = {**question.settings, "keep": mask.submission}
        question = replace(question, settings=settings, error=mask.error)
    run_repair(run, question, outputs)
