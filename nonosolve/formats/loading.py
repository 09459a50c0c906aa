"""The library's readers, which give puzzles and raise on bad input."""

import os
from collections.abc import Iterator

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.entry import Outcome, Source
from nonosolve.formats.parsing import outcomes
from nonosolve.formats.reading import read_outcomes
from nonosolve.formats.registry import format_named
from nonosolve.puzzle import Puzzle
from nonosolve.text import one_line


def load(path: str | os.PathLike[str], *, format: str | None = None, black: int = 0) -> Puzzle:
    """The one puzzle in a file, or in a Pattern id or puzz.link URL."""
    return _only(load_all(path, format=format, black=black), os.fspath(path))


def load_all(
    path: str | os.PathLike[str], *, format: str | None = None, black: int = 0
) -> Iterator[Puzzle]:
    """Every puzzle in a file or folder, lazily. It raises on reaching a bad one."""
    files = read_outcomes(os.fspath(path), None if format is None else format_named(format), black)
    return (puzzle for name, found in files for puzzle in _puzzles(found, name))


def loads(data: str | bytes, *, format: str | None = None, black: int = 0) -> Puzzle:
    """The one puzzle in a string or in bytes."""
    forced = None if format is None else format_named(format)
    return _only(_puzzles(outcomes(data, "input", forced, Source(black=black)), "input"), "input")


def _puzzles(found: Iterator[Outcome], name: str) -> Iterator[Puzzle]:
    for outcome in found:
        if isinstance(outcome, NonogramError):
            raise type(outcome)(one_line(f"{name}: {outcome}"))
        if outcome.puzzle:
            yield outcome.puzzle


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first = next(puzzles)
    if next(puzzles, None):
        raise FormatError(one_line(f"{name}: it holds several puzzles; load_all reads them all"))
    return first
