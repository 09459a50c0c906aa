"""`nonosolve repair`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from nonosolve.cli.flags import declared
from nonosolve.cli.output import Parcel, saved
from nonosolve.cli.repairs import Repairs, output_flags
from nonosolve.commands.question import Question
from nonosolve.commands.table import Repair
from nonosolve.errors import FormatError, NonogramError, within
from nonosolve.files import is_same_file
from nonosolve.formats.sources import source_files
from nonosolve.formats.writing import save
from nonosolve.results import Status

if TYPE_CHECKING:
    from nonosolve.publish.repairing.result import RepairResult


class _InPlace(Repairs):
    """The output is the input: each file is changed where it lies, or left alone."""

    def planned(self, questions: list[Question], stems: Iterable[str]) -> list[Question]:
        self.guard.before_changing(self.path)
        self.check_preview(questions)
        return questions

    def part(self, question: Question, result: RepairResult) -> object:
        """Only a puzzle that has changed is a reason to touch its file."""
        return result.puzzle if result.status is Status.REPAIRED else None

    def delivered(self, parcels: Iterable[Parcel[RepairResult]]) -> Iterator[Parcel[RepairResult]]:
        for path, own in groupby(parcels, lambda parcel: parcel.question.source):
            yield from saved(list(own), path, self._rewrite)

    def _rewrite(self, parcels: list[Parcel[RepairResult]], path: str) -> None:
        from nonosolve.publish.repairing.rewriting import rewritten

        repaired = {own.question.index: own.part for own in parcels if own.part}
        try:
            content = rewritten(path, repaired, self.run.choices._replace(likeliest=True), self.to)
        except NonogramError as error:
            error.cause = f"not replaced, since {error.cause}; repair it to a file of its own"
            raise within(error, path) from None
        save(content, path)


@declared(Repair)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("-o", "--output", metavar="OUT", help="Write the results to this file or folder.")
@click.option("--keep", metavar="MASK", help="A grid whose filled cells must be left alone.")
@output_flags
def command(paths: tuple[str, ...], keep: str | None, **flags: Any) -> None:
    path = flags["output"] or ""
    is_in_place = any(is_same_file(path, own) for own in (*paths, *source_files(paths)))
    if is_in_place and (paths[1:] or not is_same_file(path, paths[0])):
        raise FormatError("left as it was; repair it alone, or name another output", at=path)
    output = (_InPlace if is_in_place else Repairs)(Repair, flags, [*paths, *filter(None, [keep])])
    questions = list(output.run.questions(paths))
    if keep:
        mask = next(output.run.entries([keep]))
        questions = [question.keeping(mask) for question in questions]
    output.answer(questions)
