"""`repair` with an input as its output: each file is changed where it lies, or left alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from nonosolve.cli.destination import Parcel, delivered
from nonosolve.cli.running import note
from nonosolve.errors import FormatError, NonogramError, within
from nonosolve.formats.contract import Choices
from nonosolve.formats.writing import save
from nonosolve.results import Status

if TYPE_CHECKING:
    from nonosolve.publish.repair_result import RepairResult


def in_place(
    parcels: Iterable[Parcel[RepairResult]],
    only_file: str | None,
    choices: Choices,
    to: str | None,
) -> Iterator[Parcel[RepairResult]]:
    """`only_file` is the output if it is a file; in a folder, each source is its own."""

    def write(own: list[Parcel[RepairResult]], path: str) -> None:
        from nonosolve.publish.repairing.rewriting import rewritten

        if len({parcel.question.source for parcel in own}) > 1:
            raise FormatError("left as it was; repair it alone, or name another output", at=path)
        results = {parcel.question.index: parcel.reply.result for parcel in own}
        repaired = {
            index: result.puzzle
            for index, result in results.items()
            if result is not None and result.status is Status.REPAIRED and result.puzzle
        }
        try:
            content, loss = rewritten(path, repaired, choices, to)
        except NonogramError as error:
            error.cause = f"not replaced, since {error.cause}; repair it to a file of its own"
            raise within(error, path) from None
        save(content, path)
        if loss:
            note(f"note: {path}: {loss}")

    for path, group in groupby(parcels, lambda parcel: only_file or parcel.question.source):
        # Only a puzzle that has changed is a reason to touch its file.
        own = [
            parcel if parcel.reply.status == Status.REPAIRED else parcel._replace(format=None)
            for parcel in group
        ]
        yield from delivered(own, path, write)
