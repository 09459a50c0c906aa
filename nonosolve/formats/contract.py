"""What a reader is told, what it finds, and what a format provides."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar

from nonosolve.errors import NonogramError, error_of
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.notes import Advice, Note, Notes
from nonosolve.puzzle import Puzzle

ZERO_IS_BLACK = Note("black", "0 was read as black", Advice("{} reads it as white", "black", 1))
PICK_LAST = Advice("{} takes the last", "pick", "last")
SUBMISSION_UNREAD = "submission_unread"  # the kind of a note
ID_KEY = "id"

Keys: TypeAlias = tuple[str | int, ...]  # the way to a value in JSON, by keys and positions
RecordId: TypeAlias = str | int | float | None
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Part = TypeVar("_Part")


class Choices(NamedTuple):
    """What the caller says about how to read."""

    format: str | None = None
    black: int | None = None  # the number that means filled, if the caller states one
    first: str | None = None  # the axis that comes first, in a file that does not say
    pick: str | None = None  # which of an entry's grids is its answer
    id_key: str = ID_KEY  # the key or column that names a record
    likeliest: bool = False  # take a guessed layout even if it has no solution, to seek a typo


class Origin(NamedTuple):
    """Where a puzzle's parts lie in a JSON file. The first step numbers the file's values."""

    level: Keys
    rows: Keys | None
    columns: Keys | None
    goal: Keys | None
    givens: Keys | None = None


class Submission(NamedTuple):
    grid: Grid
    from_matrix: bool = False  # it was of 0 and 1, so `black` would invert it
    notes: Notes = ()


class Found(NamedTuple):
    """A puzzle, and any grid saved with it. Without a puzzle, the grid is a bare picture."""

    puzzle: Puzzle | None
    submission: Grid | None = None
    from_matrix: bool = False
    notes: Notes = ()
    origin: Origin | None = None
    is_guessed: bool = False  # the reader had to choose how the clues are laid out

    def noting(self, *notes: Note) -> "Found":
        return self._replace(notes=notes + self.notes) if notes else self


class Photo(NamedTuple):
    """A picture that only scanning can read."""

    data: bytes
    refusal: Note  # for a command that does not scan


# A reader yields the error of one bad puzzle and goes on. It raises when the rest is lost too.
Reading: TypeAlias = Found | Photo | NonogramError
EntryReader: TypeAlias = Callable[[Puzzle], Submission | Photo]


class Identified(NamedTuple):
    reading: Reading
    id: RecordId  # of the record that held it


class Codec(NamedTuple, Generic[_Part]):
    """A format's code. Each puzzle is written as a part, and the parts are joined into a file."""

    read: Callable[[Document, Choices], Iterator[Reading | Identified]]
    write: Callable[[Puzzle, Grid | None], _Part]  # with a saved grid, or else the bare picture
    join: Callable[[Sequence[_Part]], str | bytes] = itemgetter(0)
    could_read: Callable[[str], object] | None = None  # asked of a text that has no signature


def picture_puzzle(picture: Submission, black: int | None, **details: Any) -> Found:
    notes = (ZERO_IS_BLACK,) if picture.from_matrix and not black else ()
    return Found(Puzzle.from_grid(picture.grid, **details), notes=picture.notes + notes)


def refuse_if_unread(notes: Notes) -> None:
    """A submission that could not be read is only a note, until a command wants it."""
    for note in notes:
        if note.kind == SUBMISSION_UNREAD:
            raise error_of(note)


def id_in(record: object, key: str) -> RecordId:
    """A column's name may differ in case. A spreadsheet may have made 1 into 1.0."""
    fields = record if isinstance(record, dict) else {}
    names = (name for name in fields if name.lower() == key.lower())
    value = fields[key] if key in fields else fields.get(next(names, None))
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        return value.strip() or None
    return value if isinstance(value, int | float) and abs(value) < float("inf") else None


def attempt(
    read: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result | NonogramError:
    try:
        return read(*args, **kwargs)
    except NonogramError as error:
        return error
