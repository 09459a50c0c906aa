"""From names to puzzles: files, folders, standard input, and ids given in place of a name."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeAlias

from nonosolve.errors import FormatError, LimitError, NonogramError, error_of, within
from nonosolve.formats.contract import Choices, Photo, attempt
from nonosolve.formats.reading import Item, puzzles_in
from nonosolve.formats.registry import format_of_suffix, vetted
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
    likeliest: bool = False,
) -> Puzzle:
    """The one puzzle in a file, or in a Pattern id or puzz.link URL.

    With `likeliest`, a guessed layout is taken even if it has no solution, as `repair` needs.
    """
    every = load_all(path, format=format, black=black, first=first, likeliest=likeliest)
    return _only(every, os.fspath(path))


def load_all(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    black: int | None = None,
    first: _First = None,
    likeliest: bool = False,
) -> Iterator[Puzzle]:
    """Every puzzle in a file or folder, lazily. It raises on reaching a bad one."""
    choices = vetted(Choices(format, black, first, likeliest=likeliest))
    return map(_puzzle_of, puzzles_at(files_at(os.fspath(path)), choices))


def loads(
    data: str | bytes,
    *,
    format: str | None = None,
    black: int | None = None,
    first: _First = None,
    likeliest: bool = False,
) -> Puzzle:
    """The one puzzle in a string or in bytes."""
    choices = vetted(Choices(format, black, first, likeliest=likeliest))
    return _only(map(_puzzle_of, puzzles_in(data, "input", choices)), "input")


def _puzzle_of(item: Item) -> Puzzle:
    if isinstance(reading := item.reading, Photo):
        family = LimitError if reading.refusal.kind == LimitError.kind else FormatError
        reading = error_of(reading.refusal._replace(place=""), family)
    if isinstance(reading, NonogramError):
        raise within(reading, item.source)
    assert reading.puzzle
    return reading.puzzle


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first = next(puzzles)
    if next(puzzles, None):
        raise FormatError("it holds several puzzles; load_all reads them all", at=one_line(name))
    return first


def puzzles_at(names: Iterable[str], choices: Choices) -> Iterator[Item]:
    for name in names:
        if isinstance(content := attempt(content_of, name), NonogramError):
            yield Item(name, 0, content)
        else:
            yield from puzzles_in(content, name, choices)


def source_files(paths: Iterable[str]) -> Iterator[str]:
    """The files that reading `paths` would open."""
    for path in map(os.fspath, paths):
        if path != "-":
            yield from filter(os.path.isfile, files_at(path))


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
