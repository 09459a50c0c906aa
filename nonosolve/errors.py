"""What the library raises. Clues that nothing satisfies are a result, not an error."""

from typing import TypeVar

from nonosolve.text import one_line


class NonogramError(ValueError):
    """Malformed input. The message is one line: the `places`, outermost first, then the `cause`."""

    # The content, if it is a picture that scanning may yet read.
    picture: bytes | None = None

    def __init__(self, cause: object = "", *, line: int | None = None, at: str = "") -> None:
        self.cause, self.line = str(cause), line
        where = ", ".join(filter(None, (f"line {line}" if line else "", at)))
        self.places: tuple[str, ...] = (where,) if where else ()
        super().__init__(": ".join((*self.places, self.cause)))


class PuzzleError(NonogramError):
    """A malformed clue, palette or credit."""


class GridError(NonogramError):
    """A malformed grid, or one that does not belong to the puzzle."""


class FormatError(NonogramError):
    """A file that cannot be read, or a puzzle that a format cannot hold."""


class NoGrid(FormatError):
    """A picture that was to be scanned shows no ruled grid, or the means to scan are missing."""


class LimitError(NonogramError):
    """Input past a documented limit."""


class OptionError(NonogramError):
    """A setting outside its range."""


class UnprovedError(NonogramError):
    """A puzzle that is not proved unique was to be printed."""


class OutOfTime(TimeoutError):
    """The time limit, or the guard on memory, ended a search before it had an answer."""


class OutOfEffort(OutOfTime):
    """One search among many used up its share of the work, though there is time left."""


_Error = TypeVar("_Error", bound=NonogramError)


def within(error: _Error, place: str) -> _Error:
    """The error, with `place` before the places that it has."""
    error.places = (one_line(place), *error.places)
    error.args = (": ".join((*error.places, error.cause)),)
    return error


def pictured(error: _Error, data: bytes) -> _Error:
    error.picture = data
    return error


def on_line(error: _Error, line: int) -> _Error:
    """The error, placed on `line` unless it knows its own."""
    if error.line is None:
        within(error, f"line {line}").line = line
    return error


def quoted(value: object) -> str:
    """A short, single-line, escape-free rendering of untrusted input for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if isinstance(value, list | tuple | dict):
        return "a list" if not isinstance(value, dict) else "an object"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
