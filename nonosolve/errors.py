"""What the library raises. Clues that nothing satisfies are a result, not an error."""


class NonogramError(ValueError):
    """Malformed input. The message is one line: the place, then the cause."""


class PuzzleError(NonogramError):
    """A malformed clue, palette or credit."""


class GridError(NonogramError):
    """A malformed grid, or one that does not belong to the puzzle."""


class FormatError(NonogramError):
    """A file that cannot be read, or a puzzle that a format cannot hold."""


class LimitError(NonogramError):
    """Input past a documented limit."""


class OptionError(NonogramError):
    """A setting outside its range."""


class OutOfTime(TimeoutError):
    """The time limit, or the guard on memory, ended a search before it had an answer."""


class OutOfEffort(OutOfTime):
    """One search among many used up its share of the work, though there is time left."""


def quoted(value: object) -> str:
    """A short, single-line, escape-free rendering of untrusted input for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if isinstance(value, list | tuple | dict):
        return "a list" if not isinstance(value, dict) else "an object"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
