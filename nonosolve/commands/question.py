"""One input to a command, and its answer, in forms that can travel to a worker process."""

from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from nonosolve.errors import LimitError, NonogramError, error_of, note_of
from nonosolve.formats.contract import SUBMISSION_UNREAD, Found, Photo, RecordId
from nonosolve.formats.reading import Item
from nonosolve.formats.submitted import Entry
from nonosolve.grid import Grid
from nonosolve.limits import MAX_COLOURS
from nonosolve.notes import Note, Notes
from nonosolve.palette import BLACK_RGB, black_letter, free_letter
from nonosolve.puzzle import Puzzle
from nonosolve.text import numbered


class Outcome(Protocol):
    @property
    def status(self) -> str: ...

    def to_json(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=Outcome)


@dataclass(frozen=True)
class Question:
    source: str
    index: int = 0
    content: Puzzle | None = None
    error: Note | None = None  # why the input is bad
    grid: Grid | None = None
    from_matrix: bool = False  # the grid was a bare matrix, which --black 1 would invert
    notes: Notes = ()  # what the readers had to choose
    grid_source: str | None = None
    grid_index: int = 0
    keep: Grid | None = None
    image: bytes | str = b""  # the content, or a path
    # In place of the puzzle or of the grid, until it is scanned.
    photo: Photo | None = None
    grid_photo: Photo | None = None
    entry: Entry | None = None  # it waits until the photo of its puzzle is scanned
    id: RecordId = None  # of the record that held the grid, or else the puzzle

    @classmethod
    def of(cls, item: Item, scans: bool = False) -> Self:
        """Unless the command `scans` clues, a photo of them is an error."""
        source, index, found, own_id = item
        if isinstance(found, Found):
            return cls(
                source,
                index,
                found.puzzle,
                None,
                found.submission,
                found.from_matrix,
                found.notes,
                id=own_id,
            )
        if isinstance(found, Photo) and scans:
            return cls(source, index, photo=found)
        error = error_of(found.refusal) if isinstance(found, Photo) else found
        return cls(source, index, error=note_of(error, source), id=own_id)

    def answered(self, entry: Entry, own_file: bool = True) -> Self:
        """With the entry's grid, which can be read only once the puzzle is known."""
        notes = tuple(note for note in self.notes if note.kind != SUBMISSION_UNREAD)
        source = entry.source if own_file else None
        named = replace(
            self, grid=None, notes=notes, grid_source=source, grid_index=entry.number, id=entry.id
        )
        if self.content is None:
            return replace(named, entry=entry) if self.photo else named
        try:
            found = entry.read(self.content)
        except (NonogramError, MemoryError) as error:
            known = error if isinstance(error, NonogramError) else LimitError("memory ran out")
            is_placed = numbered(entry.source, entry.number) in known.places[:1]
            why = self._explained(note_of(known, "" if is_placed else entry.source))
            return replace(named, error=self.error or why)
        if isinstance(found, Photo):
            return replace(named, grid_photo=found)
        return replace(named, grid=found.grid, from_matrix=found.from_matrix).noting(*found.notes)

    def keeping(self, mask: Entry) -> Self:
        """With the cells that a repair must leave alone. Any ink marks them, and so does `#`."""
        if self.content is None:
            return self
        palette = dict(self.content.palette)
        if palette and not black_letter(palette) and len(palette) < MAX_COLOURS:
            palette[free_letter(palette)] = BLACK_RGB
        blank = Puzzle([[]] * self.content.height, [[]] * self.content.width, palette=palette)
        read = Question(self.source, content=blank).answered(mask)
        error = read.error or (read.grid_photo and read.grid_photo.refusal)
        return replace(self, keep=read.grid, error=error)

    def _explained(self, error: Note) -> Note:
        if error.kind == "transposed" and self.assumed_axes:
            return error._replace(kind="axes", advice=self.assumed_axes.advice)
        return error

    @property
    def assumed_axes(self) -> Note | None:
        return next((note for note in self.notes if note.kind == "axes"), None)

    def noting(self, *notes: Note) -> Self:
        return replace(self, notes=self.notes + notes)

    @property
    def puzzle(self) -> Puzzle:
        if self.content is None:
            raise error_of(self.error) if self.error else NonogramError("there is no puzzle")
        return self.content

    @property
    def name(self) -> str:
        return numbered(self.source, self.index)

    @property
    def subject(self) -> str:
        """The name of the submitted grid if it has a file of its own, else that of the puzzle."""
        return numbered(self.grid_source, self.grid_index) if self.grid_source else self.name

    @property
    def label(self) -> str:
        """The subject, with the id of a submission's record."""
        is_named = self.id is not None and (self.grid or self.grid_source)
        return f"{self.subject} [{self.id}]" if is_named else self.subject


class Answer(NamedTuple, Generic[Result]):
    """Either what the library returned, or an error."""

    result: Result | None = None
    error: Note | None = None
    seconds: float = 0.0
    scanned: Question | None = None  # the question, with its picture read

    @property
    def status(self) -> str:
        return "error" if self.result is None else str(self.result.status)


def failure(error: NonogramError, name: str = "") -> Answer[Any]:
    return Answer(error=note_of(error, name))
