"""What the library raises. Clues that nothing satisfies are a result, not an error."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from nonosolve.notes import Advice, Note, as_keyword
from nonosolve.text import one_line


class NonogramError(ValueError):
    """Malformed input. The message is one line: the `places`, outermost first, then the `cause`."""

    kind = "bad_input"
    advice: Advice | None = None

    def __init__(
        self,
        cause: object = "",
        *,
        line: int | None = None,
        at: str = "",
        kind: str = "",
        advice: Advice | None = None,
    ) -> None:
        self.cause, self.line, self.advice = str(cause), line, advice
        self.kind = kind or self.kind
        where = ", ".join(filter(None, (f"line {line}" if line else "", at)))
        self.places: tuple[str, ...] = (where,) if where else ()
        super().__init__(note_of(self).told(as_keyword))


class PuzzleError(NonogramError):
    """A malformed clue, palette or credit."""

    kind = "bad_puzzle"


class GridError(NonogramError):
    """A malformed grid, or one that does not belong to the puzzle."""

    kind = "bad_grid"


class FormatError(NonogramError):
    """A file that cannot be read, or a puzzle that a format cannot hold."""

    kind = "bad_file"


class NoGrid(FormatError):
    """A picture that was to be scanned shows no ruled grid, or the means to scan are missing."""

    kind = "no_ruled_grid"


class LimitError(NonogramError):
    """Input past a documented limit."""

    kind = "past_limit"


class OptionError(NonogramError):
    """A setting outside its range."""

    kind = "bad_option"


class UnprovedError(NonogramError):
    """A puzzle that is not proved unique was to be printed."""

    kind = "unproved"


class OutOfTime(TimeoutError):
    """The time limit, or the guard on memory, ended a search before it had an answer."""


class OutOfEffort(OutOfTime):
    """One search among many used up its share of the work, though there is time left."""


_Error = TypeVar("_Error", bound=NonogramError)


def within(error: _Error, place: str) -> _Error:
    """The error, with `place` before the places that it has."""
    error.places = (one_line(place), *error.places)
    error.args = (note_of(error).told(as_keyword),)
    return error


def note_of(error: NonogramError, name: str = "") -> Note:
    """The error as data, placed within `name` unless it is there already."""
    places = error.places if name in ("", *error.places[:1]) else (name, *error.places)
    return Note(error.kind, one_line(error.cause), error.advice, one_line(": ".join(places)))


def error_of(note: Note, family: type[NonogramError] = NonogramError) -> NonogramError:
    return family(note.words, at=note.place, kind=note.kind, advice=note.advice)


def on_line(error: _Error, line: int) -> _Error:
    """The error, placed on `line` unless it knows its own."""
    if error.line is None:
        within(error, f"line {line}").line = line
    return error


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Puts any error `within` the place, if that has a name."""
    try:
        yield
    except NonogramError as error:
        raise (within(error, place) if place else error) from None


def quoted(value: object) -> str:
    """A short, single-line, escape-free rendering of untrusted input for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if isinstance(value, list | tuple | dict):
        return "a list" if not isinstance(value, dict) else "an object"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
