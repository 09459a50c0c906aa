"""From names to puzzles: files, folders, standard input, and ids given in place of a name."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator

from nonosolve.errors import FormatError, NonogramError, within
from nonosolve.formats.contract import Entry, Reading, Source, entry_of
from nonosolve.formats.reading import Answered, entries, outcomes, parse_grids
from nonosolve.formats.recognition import is_link, is_puzzlink
from nonosolve.formats.registry import Format, format_named, format_of_suffix
from nonosolve.limits import MAX_FILE_BYTES, check_length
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


def _puzzles(found: Iterator[Reading], name: str) -> Iterator[Puzzle]:
    for outcome in found:
        if isinstance(outcome, NonogramError):
            raise within(outcome, name)
        if outcome.puzzle:
            yield outcome.puzzle


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first = next(puzzles)
    if next(puzzles, None):
        raise FormatError("it holds several puzzles; load_all reads them all", at=one_line(name))
    return first


def read_entries(
    paths: Iterable[str], format_name: str | None = None, black: int = 0
) -> Iterator[Entry]:
    """Every puzzle under `paths`, one at a time. Bad input is an entry with an error."""
    format = None if format_name is None else format_named(format_name)
    Source(black=black)  # a bad option is refused now, not at the first puzzle
    return (
        entry
        for path in paths
        for name, found in read_outcomes(os.fspath(path), format, black)
        for entry in entries(found, name)
    )


def read_grids(path: str, puzzle: Answered = None, black: int = 0) -> Iterator[Entry]:
    """The submitted grids in a file, or in the files of a folder."""
    for name in _files_or_folder(os.fspath(path)):
        try:
            data = content_of(name)
        except NonogramError as error:
            yield entry_of(error, name, 0)
        else:
            yield from parse_grids(data, name, puzzle, black)


def source_files(paths: Iterable[str]) -> Iterator[str]:
    """The files that reading `paths` would open."""
    for path in map(os.fspath, paths):
        if path != "-":
            yield from filter(os.path.isfile, _files_or_folder(path))


def passed_over(path: str) -> list[str]:
    """The files in a folder that reading it skips for their suffix."""
    is_folder = path != "-" and os.path.isdir(path)
    return _walk(path, lambda name: not format_of_suffix(name)) if is_folder else []


def read_outcomes(
    path: str, format: Format | None, black: int
) -> Iterator[tuple[str, Iterator[Reading]]]:
    for name in _files_or_folder(path):
        try:
            data = content_of(name)
        except NonogramError as error:
            yield name, iter([error])
        else:
            yield name, outcomes(data, name, format, Source(black=black))


def _files_or_folder(path: str) -> list[str]:
    """The files at `path`. A folder without any stands for itself, and fails when it is read."""
    return (_walk(path) if path != "-" and os.path.isdir(path) else []) or [path]


def _walk(root: str, wanted: Callable[[str], object] = format_of_suffix) -> list[str]:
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
            if "://" in name and not is_puzzlink(name) and "#" not in name:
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
