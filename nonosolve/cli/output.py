"""The loop of every command that writes puzzles: a file for each in a folder, or one for all."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Any, Generic, NamedTuple

import click

from nonosolve.cli.guard import Guard
from nonosolve.cli.running import Run, Show, note
from nonosolve.commands.question import Answer, Question, Result, failure
from nonosolve.errors import FormatError, NonogramError, OptionError, note_of
from nonosolve.files import replacing
from nonosolve.formats import Format
from nonosolve.formats.writing import check_holds_several, joined, output_format, part_of, save
from nonosolve.puzzle import Puzzle
from nonosolve.render.signatures import PngKind, png_signature
from nonosolve.text import counted

to_flag = click.option("--to", metavar="NAME", help="Write this format, whatever OUT's suffix is.")
_OR_A_FOLDER = "or name a folder as OUT"


class Parcel(NamedTuple, Generic[Result]):
    """An answer on its way out. Once delivered, it has its `output` or its error."""

    question: Question
    reply: Answer[Result]
    part: Any = None  # of a file, if there is a puzzle to write
    output: str | None = None


class Output(Generic[Result]):
    """A command overrides the methods down to `conclude`, and perhaps `planned` and `delivered`."""

    prints_results = True  # then `-` is no output, and a new name without a suffix is a folder
    knows_format = True  # before the work, for each puzzle
    preview_kind: PngKind | None = None

    def __init__(self, flags: dict[str, Any], inputs: Iterable[str] = ()) -> None:
        """Takes its own flags out of `flags`, and vets them before any time is spent."""
        self.path: str = flags.pop("output") or ""
        self.to: str | None = flags.pop("to")
        self.preview: str | None = flags.pop("preview", None)
        self.guard = Guard(flags.pop("force"), inputs)
        self._planned = 0
        self._stems: dict[str, str] = {}  # by the name of each question
        self._extras = [self.preview, flags.get("report")]
        self._check_names([self.path])
        if self.path == "-" and self.prints_results:
            raise OptionError("-o takes a file name; with --json the puzzle is on standard output")
        if self.preview and self.preview_kind:
            if not self.preview.lower().endswith(".png"):
                raise OptionError("a preview's name ends in .png", at=self.preview)
            self.guard.before_rendering(self.preview, png_signature(self.preview_kind))
        has_slash = self.path.endswith(("/", os.sep))
        is_bare = not (self.to or os.path.splitext(self.path)[1] or os.path.exists(self.path))
        is_new_folder = self.prints_results and (has_slash or is_bare)
        self.is_folder = self.path != "-" and (os.path.isdir(self.path) or is_new_folder)
        if has_slash and not self.is_folder:
            raise FormatError("there is no such folder", at=self.path)

    def usual_format(self, question: Question, made: Puzzle | None) -> str:
        """It serves where neither --to nor a suffix names one."""
        return "non"

    def foreseen(self, question: Question) -> Mapping[str, object]:
        """The attributes of the coming puzzle that are known before the work."""
        return {}

    def part(self, question: Question, result: Any) -> object:
        """None if there is no puzzle to write."""
        return result.puzzle and part_of(result.puzzle, self.format_for(question, result))

    def picture(self, question: Question, result: Result) -> bytes | None:
        """What --preview shows."""
        return None

    def after(self, parcel: Parcel[Result]) -> None:
        """Called once its result has been printed."""

    def conclude(self, run: Run[Result], written: int) -> None:
        if written:
            note(f"wrote {counted(written, 'puzzle')} to {self.path}")
        elif "error" not in run.statuses:
            note(f"{self.path} was not written")

    def format_for(self, question: Question, result: object = None) -> Format:
        is_unnamed = self.path == "-" or self.is_folder
        usual = self.usual_format(question, getattr(result, "puzzle", None)) if is_unnamed else None
        return output_format(self.path, self.to or usual, "--to")

    def name_files(self, questions: Sequence[Question], stems: Iterable[str]) -> None:
        taken: set[str] = set()
        for question, stem in zip(questions, stems, strict=True):
            while stem.lower() in taken:
                stem += f"-{len(taken) + 1}"
            taken.add(stem.lower())
            self._stems.setdefault(question.name, stem)

    def path_for(self, question: Question, result: object = None) -> str:
        suffix = (*self.format_for(question, result).suffixes, ".txt")[0]
        return os.path.join(self.path, self._stems[question.name] + suffix)

    def _check_names(self, paths: Iterable[str]) -> None:
        targets = list(filter(None, [*self._extras, *set(paths)]))
        if len(set(map(os.path.realpath, targets))) < len(targets):
            raise OptionError("the puzzle, preview and report need different names", at=self.path)

    def check_preview(self, questions: Sequence[Question]) -> None:
        if questions[1:] and self.preview:
            raise OptionError(f"--preview draws one puzzle, not {len(questions):,}")

    def planned(self, questions: list[Question], stems: Iterable[str]) -> list[Question]:
        """Refuses what it can before the work. In a folder, that costs only the one question."""
        self.check_preview(questions)
        if not self.path:
            return questions
        if self.is_folder:
            self.name_files(questions, stems)
            self._check_names(map(self.path_for, questions))
            return list(map(self._spared, questions)) if self.knows_format else questions
        self._planned, format = len(questions), self.format_for(questions[0])
        try:
            if questions[1:]:
                check_holds_several(format)
        except FormatError as error:
            raise FormatError(f"{error}; {_OR_A_FOLDER}", at=self.path) from None
        self.guard.before_puzzles(self.path, format, list(map(self.foreseen, questions)))
        return questions

    def _spared(self, question: Question) -> Question:
        path, format = self.path_for(question), self.format_for(question)
        try:
            self.guard.before_puzzles(path, format, [self.foreseen(question)])
        except FormatError as error:
            return replace(question, error=question.error or note_of(error))
        return question

    def write(
        self,
        run: Run[Result],
        answers: Iterable[tuple[Question, Answer[Result]]],
        show: Show[Result],
    ) -> None:
        written = 0
        parcels = starmap(self._parcel, answers)
        for parcel in self.delivered(parcels) if self.path else parcels:
            run.report(parcel.question, parcel.reply, show, output=parcel.output)
            written += bool(parcel.output)
            self.after(parcel)
        if self.path and not run.as_json:
            self.conclude(run, written)

    def _parcel(self, question: Question, reply: Answer[Result]) -> Parcel[Result]:
        if (result := reply.result) is None:
            return Parcel(question, reply)
        try:
            if self.preview and (picture := self.picture(question, result)):
                with replacing(self.preview) as stream:
                    stream.write(picture)
            return Parcel(question, reply, self.part(question, result) if self.path else None)
        except NonogramError as error:
            return Parcel(question, failure(error, question.name))

    def delivered(self, parcels: Iterable[Parcel[Result]]) -> Iterator[Parcel[Result]]:
        """A folder gets each file as it comes, so an interruption keeps what was done."""
        gathered = []
        for parcel in parcels:
            if self.is_folder:
                path = self.path_for(parcel.question, parcel.reply.result)
                yield from saved([parcel], path, self._save)
                continue
            gathered.append(parcel)
            if len(gathered) < self._planned:
                self.guard.before_more(self.path, parcel.part)
        yield from saved(gathered, self.path, self._save)

    def _save(self, parcels: list[Parcel[Result]], path: str) -> None:
        parts = [parcel.part for parcel in parcels if parcel.part is not None]
        lacks_one = any(own.part is None and own.reply.status != "unused" for own in parcels)
        if lacks_one and path != "-" and os.path.isfile(path):
            # Part of a collection must not take the place of the whole.
            raise FormatError("left as it was, since not every puzzle could be written", at=path)
        try:
            content = joined(parts, self.format_for(parcels[0].question, parcels[0].reply.result))
        except NonogramError as error:
            raise FormatError(f"{error}; {_OR_A_FOLDER}", at=path) from None
        if path == "-":
            click.echo(content.encode() if isinstance(content, str) else content, nl=False)
            return
        self.guard.before_saving(path, content)
        if self.is_folder:
            os.makedirs(self.path, exist_ok=True)
        save(content, path)


def saved(
    parcels: list[Parcel[Result]], path: str, write: Callable[[list[Parcel[Result]], str], None]
) -> Iterator[Parcel[Result]]:
    """The parcels of one file, each with that file as its output or with why it was not written."""
    refusal = None
    try:
        if any(parcel.part is not None for parcel in parcels):
            write(parcels, path)
    except NonogramError as error:
        refusal = failure(error)
    for parcel in parcels:
        if parcel.part is None:
            yield parcel
        else:
            yield Parcel(parcel.question, refusal) if refusal else parcel._replace(output=path)


def source_stems(questions: Sequence[Question]) -> list[str]:
    """Names each puzzle after its file, with its number if the file holds several."""
    several = {question.source for question in questions if question.index}
    stems = []
    for question in questions:
        name = os.path.basename(question.source) if os.path.isfile(question.source) else "puzzle"
        stem = os.path.splitext(name.removesuffix(".gz"))[0]
        stems.append(f"{stem}-{question.index + 1}" if question.source in several else stem)
    return stems


def distinct_stems(questions: Sequence[Question]) -> Iterator[str]:
    """As `source_stems`. Namesakes add their suffix or folder, so no name depends on the order."""
    stems, sources = source_stems(questions), [Path(question.source) for question in questions]
    namesakes = defaultdict(set)
    for stem, source in zip(stems, sources, strict=True):
        namesakes[stem.lower()].add(source)
    for stem, source in zip(stems, sources, strict=True):
        others = namesakes[stem.lower()] - {source}
        if any(other.parent != source.parent for other in others):
            stem = f"{source.absolute().parent.name}-{stem}"
        if any(other.parent == source.parent for other in others):
            stem += source.suffix.replace(".", "-")
        yield stem
