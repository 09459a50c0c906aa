"""One input to a command, and its answer, in forms that can travel to a worker process."""

from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from nonosolve.errors import NonogramError
from nonosolve.formats.contract import Entry, notes
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle
from nonosolve.text import numbered


class HasStatus(Protocol):
    @property
    def status(self) -> str: ...


Result = TypeVar("Result", bound=HasStatus)


@dataclass(frozen=True)
class Question:
    source: str
    index: int = 0
    content: Puzzle | None = None
    error: str | None = None  # why the input is bad
    grid: Grid | None = None
    from_matrix: bool = False  # the grid was a bare matrix, which --black 1 would invert
    note: str | None = None  # what the readers had to choose
    grid_source: str | None = None
    grid_index: int = 0
    keep: Grid | None = None
    image: bytes | str = b""  # the content, or a path
    # With an error: the puzzle or the grid is this picture, which some commands go on to scan.
    pictured: bytes | None = None
    pictured_grid: bytes | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            entry.source,
            entry.index,
            entry.puzzle,
            entry.error,
            entry.submission,
            entry.from_matrix,
            entry.note,
            pictured=entry.picture,
        )

    def with_grid(self, entry: Entry, own_file: bool = True) -> Self:
        return replace(
            self,
            grid=entry.submission,
            error=(self.pictured and entry.error) or self.error or entry.error,
            pictured=None if entry.error else self.pictured,
            pictured_grid=None if self.error else entry.picture,
            from_matrix=entry.from_matrix,
            note=notes(self.note, entry.note),
            grid_source=entry.source if own_file else None,
            grid_index=entry.index,
        )

    @property
    def puzzle(self) -> Puzzle:
        if self.content is None:
            raise NonogramError(self.error)
        return self.content

    @property
    def name(self) -> str:
        return numbered(self.source, self.index)

    @property
    def subject(self) -> str:
        """The name of the submitted grid if it has a file of its own, else that of the puzzle."""
        return numbered(self.grid_source, self.grid_index) if self.grid_source else self.name


class Answer(NamedTuple, Generic[Result]):
    """Either what the library returned, or an error."""

    result: Result | None = None
    error: str | None = None
    seconds: float = 0.0
    scanned: Question | None = None  # the question, with its picture read

    @property
    def status(self) -> str:
        return "error" if self.result is None else str(self.result.status)
