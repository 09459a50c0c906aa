"""One input to a command, and its answer, in forms that can travel to a worker process."""

from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from nonosolve.errors import NonogramError, error_of, note_of
from nonosolve.formats.contract import SUBMISSION_UNREAD, Entry, Photo, RecordId
from nonosolve.grid import Grid
from nonosolve.notes import Note, Notes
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
    id: RecordId = None  # of the record that held the grid, or else the puzzle

    @classmethod
    def of(cls, entry: Entry, scans: bool = False) -> Self:
        """Unless the command `scans` clues, a photo of them is an error."""
        photo = entry.photo if scans else None
        return cls(
            entry.source,
            entry.index,
            entry.puzzle,
            None if photo else entry.fault,
            entry.submission,
            entry.from_matrix,
            entry.notes,
            photo=photo,
            id=entry.id,
        )

    def with_grid(self, entry: Entry, own_file: bool = True) -> Self:
        # An entry is scanned for a grid of the puzzle's size, so that must be known.
        photo = entry.photo if self.content else None
        own_notes = [note for note in self.notes if note.kind != SUBMISSION_UNREAD]
        return replace(
            self,
            grid=entry.submission,
            error=self.error or (None if photo else entry.fault),
            grid_photo=photo,
            from_matrix=entry.from_matrix,
            notes=(*own_notes, *entry.notes),
            grid_source=entry.source if own_file else None,
            grid_index=entry.index,
            id=entry.id,
        )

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
