"""What a format provides, what its reader is given and finds, and the entry that callers see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Generic, NamedTuple, ParamSpec, Protocol, TypeAlias, TypeVar

from nonosolve.errors import NonogramError, OptionError, quoted
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle
from nonosolve.text import one_line

BLACK_NOTE = "0 was read as black; --black 1 reads it as white"
_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True)
class Entry:
    """One puzzle or submitted grid of a file, or the reason why it could not be read."""

    source: str
    index: int
    puzzle: Puzzle | None = None
    error: str | None = None
    submission: Grid | None = None
    from_matrix: bool = False
    note: str | None = None
    picture: bytes | None = None  # with an error: the content, which scanning may yet read


class Found(NamedTuple):
    puzzle: Puzzle | None
    submission: Grid | None = None
    from_matrix: bool = False
    note: str | None = None


# A reader yields the error of one bad puzzle and goes on. It raises when the rest is lost too.
Reading: TypeAlias = Found | NonogramError


class Choices(NamedTuple):
    """What the caller says about how to read."""

    format: str | None = None
    black: int = 0
    first: str | None = None  # the axis that comes first, in a file that does not say


class Source:
    """A file's content, and what the caller wants from it."""

    def __init__(
        self, choices: Choices, wants_grid: bool = False, puzzle: Puzzle | None = None
    ) -> None:
        self.format, self.black, self.first = choices
        if self.black not in (0, 1):
            raise OptionError(f"black must be 0 or 1, not {quoted(self.black)}")
        if self.first not in (None, "rows", "columns"):
            raise OptionError(f"first must be rows or columns, not {quoted(self.first)}")
        self.wants_grid = wants_grid
        self.puzzle = puzzle  # the one that a wanted grid answers, if it is known
        self.data = b""  # for binary formats
        self.text = ""  # for the others, with "\n" between lines

    def picture(
        self, grid: Grid, from_matrix: bool = False, note: str | None = None, **details: Any
    ) -> Found:
        """A grid without clues: a submission if one is wanted, otherwise a puzzle's goal."""
        if self.wants_grid:
            return Found(None, grid, from_matrix, note)
        if from_matrix and not self.black:
            note = BLACK_NOTE
        return Found(Puzzle.from_grid(grid, **details), note=note)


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


def notes(*remarks: str | None) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def attempt(
    read: Callable[_Arguments, Found], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> Reading:
    try:
        return read(*args, **kwargs)
    except NonogramError as error:
        return error


def entry_of(outcome: Reading, name: str, index: int) -> Entry:
    if isinstance(outcome, Found):
        puzzle, submission, from_matrix, note = outcome
        return Entry(name, index, puzzle, None, submission, from_matrix, note)
    return Entry(name, index, error=one_line(f"{name}: {outcome}"), picture=outcome.picture)
