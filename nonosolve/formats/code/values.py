"""What the parser gives besides JSON's own values."""

from typing import Any

from nonosolve.errors import FormatError

ANONYMOUS = "value #"  # begins the key of a literal that has no name


class Unread(FormatError):
    """A value that only running the code would tell. `written` is the literal that took part."""

    kind = "not_evaluated"
    written: object = None


class Record(dict[str, Any]):
    """Keys or variables, with the line of each."""

    def __init__(self, is_code: bool) -> None:
        super().__init__()
        self.is_code = is_code  # variables, among which there may be any number of puzzles
        self.lines: dict[str, int] = {}


def unread(cause: str, line: int, written: object = None) -> Unread:
    error = Unread(cause, line=line)
    error.written = written
    return error


def as_written(value: object) -> Any:
    return value.written if isinstance(value, Unread) else value


def is_table(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, list) for item in value)


def is_data(value: object) -> bool:
    """Whether it could hold clues or a picture, as a number or a list of numbers cannot."""
    value = as_written(value)
    if isinstance(value, list):
        return any(isinstance(item, list | dict | str) for item in value)
    return isinstance(value, dict) and bool(value)


def is_code(value: object) -> bool:
    return isinstance(value, Record) and value.is_code
