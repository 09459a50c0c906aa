"""From names to puzzles: files, folders, standard input, and ids given in place of a name."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeAlias

from nonosolve.errors import FormatError, LimitError, NonogramError, error_of, within
from nonosolve.formats.contract import Choices, Entry, Photo, Reading, entry_of
from nonosolve.formats.reading import entries_in, readings, source_of
from nonosolve.formats.registry import format_of_suffix
from nonosolve.formats.submitted import Answered, grids_in
from nonosolve.limits import MAX_FILE_BYTES, check_length
from nonosolve.puzzle import Puzzle
from nonosolve.text import one_line

_First: TypeAlias = Literal["rows", "columns"] | None


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    black: int | None = None,
    first: _First = None,
) -> Puzzle:
    """The one puzzle in a file, or in a Pattern id or puzz.link URL."""
    return _only(load_all(path, format=format, black=black, first=first), os.fspath(path))


def load_all(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    black: int | None = None,
    first: _First = None,
) -> Iterator[Puzzle]:
    """Every puzzle in a file or folder, lazily. It raises on reaching a bad one."""
    source_of(choices := Choices(format, black, first))
    files = _read(os.fspath(path), choices)
    return (puzzle for name, found in files for puzzle in _puzzles(found, name))


def loads(
    data: str | bytes, *, format: str | None = None, black: int | None = None, first: _First = None
) -> Puzzle:
    """The one puzzle in a string or in bytes."""
    found = readings(data, "input", source_of(Choices(format, black, first)))
    return _only(_puzzles(found, "input"), "input")


def _puzzles(found: Iterator[Reading], name: str) -> Iterator[Puzzle]:
    for outcome in found:
        if isinstance(outcome, Photo):
            family = LimitError if outcome.refusal.kind == LimitError.kind else FormatError
            raise within(error_of(outcome.refusal._replace(place=""), family), name)
        if isinstance(outcome, NonogramError):
            raise within(outcome, name)
        if outcome.puzzle:
            yield outcome.puzzle


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first = next(puzzles)
    if next(puzzles, None):
        raise FormatError("it holds several puzzles; load_all reads them all", at=one_line(name))
    return first


def entries_at(names: Iterable[str], choices: Choices) -> Iterator[Entry]:
    source_of(choices)  # refuses bad choices at once
    return _in_files(names, lambda data, name: entries_in(data, name, source_of(choices)))


def read_grids(path: str, puzzle: Answered = None, black: int | None = None) -> Iterator[Entry]:
    """The submitted grids in a file, or in every file of a folder."""
    return grids_at(files_at(path, every_file=True), puzzle, Choices(black=black))


def grids_at(names: Iterable[str], puzzle: Answered, choices: Choices) -> Iterator[Entry]:
    return _in_files(names, lambda data, name: grids_in(data, name, puzzle, choices))


def _in_files(
    names: Iterable[str], read: Callable[[bytes | str, str], Iterator[Entry]]
) -> Iterator[Entry]:
    for name in names:
        try:
            data = content_of(name)
        except NonogramError as error:
            yield entry_of(error, name, 0)
        else:
            yield from read(data, name)


def source_files(paths: Iterable[str]) -> Iterator[str]:
    """The files that reading `paths` would open."""
    for path in map(os.fspath, paths):
        if path != "-":
            yield from filter(os.path.isfile, files_at(path))


def _read(path: str, choices: Choices) -> Iterator[tuple[str, Iterator[Reading]]]:
    for name in files_at(path):
        try:
            data = content_of(name)
        except NonogramError as error:
            yield name, iter([error])
        else:
            yield name, readings(data, name, source_of(choices))


def files_at(path: str, every_file: bool = False) -> list[str]:
    """The files at `path`. A folder without any stands for itself, and fails when it is read."""
    is_folder = path != "-" and os.path.isdir(path)
    return (_walk(path, bool if every_file else format_of_suffix) if is_folder else []) or [path]


def _walk(root: str, wanted: Callable[[str], object]) -> list[str]:
    files, waiting, seen = [], [root], set()
    while waiting:
        path = waiting.pop()
        if not os.path.isdir(path):
            # Opening a pipe would hang. A broken link is kept, so that it is reported.
            if wanted(path) and (os.path.isfile(path) or not os.path.exists(path)):
                files.append(path)
        elif (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError:
                files.append(path)
            else:
                # "~$" starts the lock file of an open workbook.
                waiting += [os.path.join(path, n) for n in names if not n.startswith((".", "~$"))]
    return files


def is_link(name: str) -> bool:
    """Whether a name stands for itself: a game id or a URL."""
    return bool(re.search(r"(?i)\A(?:\d+(x\d+)?[:#]|https?://)|\?nonogram\w*/", name))


def content_of(name: str) -> bytes | str:
    try:
        if name == "-":
            if sys.stdin is None:
                raise FormatError("standard input is closed")
            data: bytes | str = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_FILE_BYTES + 1)
            return data
        if os.path.isdir(name):
            os.listdir(name)
            raise FormatError("there is no puzzle in this folder: no file has a known suffix")
        if not os.path.exists(name) and is_link(name):
            if "://" in name and "?nonogram" not in name.lower() and "#" not in name:
                raise FormatError("not a puzz.link or Pattern link, and nothing is downloaded")
            return name
        if "\0" in name:
            raise FormatError("cannot read: the name is not valid")
        with open(name, "rb") as stream:
            length = os.fstat(stream.fileno()).st_size
            check_length(length)
            # A pipe or a device has no length, and may have no end.
            return stream.read() if length else stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FormatError(f"cannot read: {error.strerror or error}") from None
