"""What a format provides, what its reader is given and finds, and the entry that callers see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, ParamSpec, Protocol, TypeAlias, TypeVar

from nonosolve.errors import NonogramError, OptionError, error_of, note_of, quoted
from nonosolve.grid import Grid
from nonosolve.notes import Advice, Note, Notes, sentence
from nonosolve.puzzle import Puzzle

ZERO_IS_BLACK = Note("black", "0 was read as black", Advice("{} reads it as white", "black", 1))
PICK_LAST = Advice("{} takes the last", "pick", "last")
SUBMISSION_UNREAD = "submission_unread"  # the kind of a note
ID_KEY = "id"
_HEAD = 1 << 18  # every format shows itself within this many characters
_Arguments = ParamSpec("_Arguments")

Path: TypeAlias = tuple[str | int, ...]  # of keys and positions, in JSON
RecordId: TypeAlias = str | int | float | None


class Origin(NamedTuple):
    """Where a puzzle's parts lie in a JSON file. The first step numbers the file's values."""

    level: Path
    rows: Path | None
    columns: Path | None
    goal: Path | None
    givens: Path | None


class Found(NamedTuple):
    puzzle: Puzzle | None
    submission: Grid | None = None
    from_matrix: bool = False  # the submission was of 0 and 1, so `black` would invert it
    notes: Notes = ()
    origin: Origin | None = None

    def noting(self, *notes: Note) -> "Found":
        return self._replace(notes=notes + self.notes) if notes else self


class Photo(NamedTuple):
    """A picture that only scanning can read."""

    data: bytes
    refusal: Note  # for a command that does not scan


# A reader yields the error of one bad puzzle and goes on. It raises when the rest is lost too.
Reading: TypeAlias = Found | Photo | NonogramError


@dataclass(frozen=True)
class Entry:
    """One puzzle or submitted grid of a file, a photo of one, or why it could not be read."""

    source: str
    index: int
    puzzle: Puzzle | None = None
    submission: Grid | None = None
    from_matrix: bool = False
    notes: Notes = ()
    fault: Note | None = None  # beside a photo, it holds for a command that does not scan
    photo: Photo | None = None
    id: RecordId = None  # of the record that held it

    @property
    def error(self) -> str | None:
        return str(self.fault) if self.fault else None

    @property
    def note(self) -> str | None:
        return sentence(self.notes)


class Choices(NamedTuple):
    """What the caller says about how to read."""

    format: str | None = None
    black: int | None = None  # the number that means filled, if the caller states one
    first: str | None = None  # the axis that comes first, in a file that does not say
    pick: str | None = None  # which of an entry's grids is its answer
    id_key: str = ID_KEY  # the key or column that names a record


class Source:
    """A file's content, and what the caller wants from it."""

    def __init__(self, choices: Choices, wants_grid: bool = False) -> None:
        self.format, self.stated_black, self.first, self.pick, self._id_key = choices
        if self.stated_black not in (None, 0, 1):
            raise OptionError(f"black must be 0 or 1, not {quoted(self.stated_black)}")
        if self.first not in (None, "rows", "columns"):
            raise OptionError(f"first must be rows or columns, not {quoted(self.first)}")
        if self.pick not in (None, "last"):
            raise OptionError(f"pick must be last, not {quoted(self.pick)}")
        self.black = self.stated_black or 0  # in a bare matrix
        self.wants_grid = wants_grid
        self.puzzle: Puzzle | None = None  # the one that a wanted grid answers, if it is known
        self.hint: str | None = None  # the format of the file's suffix
        self.read_as: str | None = None  # the format that it was read in, or "code"
        self.data = b""  # for binary formats
        self.text = ""  # for the others, with "\n" between lines
        self.record_id: RecordId = None  # of the record that is being read
        self.puzzle_of: Callable[[RecordId], Puzzle | None] | None = None

    def begin_record(self, value: object) -> None:
        """A record's id may say which puzzle it answers."""
        self.record_id = id_in(value, self._id_key)
        if self.record_id is None and self._id_key != ID_KEY and not self.wants_grid:
            self.record_id = id_in(value, ID_KEY)  # the other key may be the answers' alone
        if self.puzzle_of:
            self.puzzle = self.puzzle_of(self.record_id)

    @cached_property
    def head(self) -> str:
        return self.text[:_HEAD].lstrip()

    def picture(
        self, grid: Grid, from_matrix: bool = False, notes: Notes = (), **details: Any
    ) -> Found:
        """A grid without clues: a submission if one is wanted, otherwise a puzzle's goal."""
        if self.wants_grid:
            return Found(None, grid, from_matrix, notes)
        if from_matrix and not self.black:
            notes += (ZERO_IS_BLACK,)
        return Found(Puzzle.from_grid(grid, **details), notes=notes)


class Claim(IntEnum):
    """How strongly a text looks like a format's own. No other format is tried after SURE."""

    NONE = 0
    LAST_RESORT = auto()
    POSSIBLE = auto()
    LIKELY = auto()
    SURE = auto()

    def when(self, evidence: object) -> "Claim":
        return self if evidence else Claim.NONE


_Part = TypeVar("_Part")
_Written = TypeVar("_Written", covariant=True)


class Reader(Protocol):
    def __call__(self, source: Source, /) -> Iterator[Reading]: ...


class Writer(Protocol[_Written]):
    def __call__(self, puzzle: Puzzle, cells: Grid | None, /) -> _Written:
        """`cells` is a grid to store beside the clues, or the picture where there are none."""


class Codec(NamedTuple, Generic[_Part]):
    """A format's code. Each puzzle is written as a part, and the parts are joined into a file."""

    read: Reader
    write: Writer[_Part]
    join: Callable[[Sequence[_Part]], str | bytes] = itemgetter(0)
    claim: Callable[[Source], Claim] | None = None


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
    read: Callable[_Arguments, Found], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> Found | NonogramError:
    try:
        return read(*args, **kwargs)
    except NonogramError as error:
        return error


def entry_of(outcome: Reading, name: str, index: int) -> Entry:
    if isinstance(outcome, Found):
        puzzle, submission, from_matrix, notes, _ = outcome
        return Entry(name, index, puzzle, submission, from_matrix, notes)
    if isinstance(outcome, Photo):
        return Entry(name, index, fault=note_of(error_of(outcome.refusal), name), photo=outcome)
    return Entry(name, index, fault=note_of(outcome, name))
