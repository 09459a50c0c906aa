"""What a reader is given, what it finds, and the entry that callers see."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, ParamSpec, TypeAlias

from nonosolve.errors import NonogramError, OptionError, quoted
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle
from nonosolve.text import one_line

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


class Found(NamedTuple):
    puzzle: Puzzle | None
    submission: Grid | None = None
    from_matrix: bool = False
    note: str | None = None


# A reader yields the error of one bad puzzle and goes on. It raises when the rest is lost too.
Outcome: TypeAlias = Found | NonogramError


class Source:
    """A file's content, and what the caller wants from it."""

    def __init__(
        self, *, black: int = 0, wants_grid: bool = False, puzzle: Puzzle | None = None
    ) -> None:
        if black not in (0, 1):
            raise OptionError(f"black must be 0 or 1, not {quoted(black)}")
        self.black = black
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
            note = "0 was read as black; --black 1 reads it as white"
        return Found(Puzzle.from_grid(grid, **details), note=note)


def notes(*remarks: str | None) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def attempt(
    read: Callable[_Arguments, Found], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> Outcome:
    try:
        return read(*args, **kwargs)
    except NonogramError as error:
        return error


def located(error: NonogramError, place: str) -> NonogramError:
    """The same error, starting with `place` unless it already names a line."""
    return error if str(error).startswith("line ") else type(error)(f"{place}: {error}")


def entry_of(outcome: Outcome, name: str, index: int) -> Entry:
    if isinstance(outcome, Found):
        puzzle, submission, from_matrix, note = outcome
        return Entry(name, index, puzzle, None, submission, from_matrix, note)
    return Entry(name, index, error=one_line(f"{name}: {outcome}"))
