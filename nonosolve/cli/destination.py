"""Where a command's puzzles go: a folder that gets a file for each, or one file for them all."""

import io
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Generic, NamedTuple

import click

from nonosolve.commands.question import Answer, Question, Result, failure
from nonosolve.errors import FormatError, NonogramError
from nonosolve.files import refuse_to_overwrite
from nonosolve.formats import Format
from nonosolve.formats.writing import check_holds_several, joined, output_format, save
from nonosolve.notes import Advice

to_flag = click.option("--to", metavar="NAME", help="Write this format, whatever OUT's suffix is.")


class Parcel(NamedTuple, Generic[Result]):
    """An answer on its way out. Once delivered, it has its `output` or its error."""

    question: Question
    reply: Answer[Result]
    format: Format | None = None
    part: object = None
    output: str | None = None


class Destination:
    def __init__(
        self, path: str, to: str | None, inputs: Iterable[str], create: bool, sparing: bool = False
    ) -> None:
        """With `create`, a new name that ends in a slash, or names no format, is a folder.

        With `sparing`, a file in that folder is not replaced by a different one.
        """
        self._sparing = sparing
        self.path, self._to, self._inputs = path, to, list(inputs)
        slash = path.endswith(("/", os.sep))
        bare = not (to or os.path.splitext(path)[1] or os.path.exists(path))
        self.is_folder = path != "-" and (os.path.isdir(path) or (create and (slash or bare)))
        if slash and not self.is_folder:
            raise FormatError("there is no such folder", at=path)
        self._taken: set[str] = set()
        self.format = self.format_for("non")

    def format_for(self, usual: str) -> Format:
        """`usual` serves where neither --to nor a suffix names one."""
        unnamed = self.path == "-" or self.is_folder
        return output_format(self.path, self._to or (usual if unnamed else None), "--to")

    def check_count(self, count: int) -> None:
        if count > 1 and not self.is_folder:
            try:
                check_holds_several(self.format)
            except FormatError as error:
                raise FormatError(f"{error}; or name a folder as OUT", at=self.path) from None

    def deliver(
        self, parcels: Iterable[Parcel[Result]], stem_of: Callable[[Question], str]
    ) -> Iterator[Parcel[Result]]:
        """A folder gets each file as it comes, so an interruption keeps what was done."""
        if not self.is_folder:
            yield from self._written(list(parcels), self.path)
            return
        for parcel in parcels:
            if parcel.format is None:
                yield parcel
                continue
            stem = stem_of(parcel.question)
            while stem.lower() in self._taken:
                stem += f"-{len(self._taken) + 1}"
            self._taken.add(stem.lower())
            name = stem + (*parcel.format.suffixes, ".txt")[0]
            os.makedirs(self.path, exist_ok=True)
            yield from self._written([parcel], os.path.join(self.path, name))

    def _written(self, parcels: list[Parcel[Result]], path: str) -> Iterator[Parcel[Result]]:
        return delivered(parcels, path, self._write)

    def _write(self, parcels: list[Parcel[Result]], path: str) -> None:
        ready = [parcel for parcel in parcels if parcel.format]
        if len(ready) < len(parcels) and path != "-" and os.path.isfile(path):
            # Part of a collection must not take the place of the whole.
            raise FormatError("left as it was, since not every puzzle could be written", at=path)
        try:
            content = joined([parcel.part for parcel in ready], ready[0].format or self.format)
        except NonogramError as error:
            raise FormatError(f"{error}; or name a folder as OUT", at=path) from None
        if path == "-":
            click.echo(content.encode() if isinstance(content, str) else content, nl=False)
            return
        refuse_to_overwrite(path, self._inputs)
        if self._sparing and self.is_folder and _holds_other(path, content):
            advice = Advice("{} allows replacing it", "force")
            raise FormatError("holds something else", at=path, advice=advice)
        save(content, path)


def delivered(
    parcels: list[Parcel[Result]], path: str, write: Callable[[list[Parcel[Result]], str], None]
) -> Iterator[Parcel[Result]]:
    """The parcels of one file, each with that file as its output or with why it was not written."""
    refusal = None
    try:
        if any(parcel.format for parcel in parcels):
            write(parcels, path)
    except NonogramError as error:
        refusal = failure(error)
    for parcel in parcels:
        if parcel.format and refusal:
            yield Parcel(parcel.question, refusal)
        else:
            yield parcel._replace(output=path if parcel.format else None)


def _holds_other(path: str, content: str | bytes) -> bool:
    data = content.encode() if isinstance(content, str) else content
    return os.path.isfile(path) and _undated(Path(path).read_bytes()) != _undated(data)


def _undated(data: bytes) -> object:
    """A workbook records when it was written, so only its other parts can be compared."""
    if not data.startswith(b"PK"):
        return data
    import zipfile

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except zipfile.BadZipFile:
        return data
    return {part.filename: part.CRC for part in parts if part.filename != "docProps/core.xml"}


def distinct_stems(questions: Sequence[Question]) -> Callable[[Question], str]:
    """As `source_stems`. Namesakes add their suffix or folder, so no name depends on the order."""
    plain = source_stems(questions)
    namesakes = defaultdict(set)
    for question in questions:
        namesakes[plain(question).lower()].add(Path(question.source))

    def stem_of(question: Question) -> str:
        stem, source = plain(question), Path(question.source)
        others = namesakes[stem.lower()] - {source}
        if any(other.parent != source.parent for other in others):
            stem = f"{source.absolute().parent.name}-{stem}"
        if any(other.parent == source.parent for other in others):
            stem += source.suffix.replace(".", "-")
        return stem

    return stem_of


def source_stems(questions: Iterable[Question]) -> Callable[[Question], str]:
    """Names a puzzle after its file, with its number if the file holds several."""
    several = {question.source for question in questions if question.index}

    def stem_of(question: Question) -> str:
        name = os.path.basename(question.source) if os.path.isfile(question.source) else "puzzle"
        stem = os.path.splitext(name.removesuffix(".gz"))[0]
        return f"{stem}-{question.index + 1}" if question.source in several else stem

    return stem_of
