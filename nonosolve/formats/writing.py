"""Writing puzzles, and refusing a format that would turn one into a different puzzle."""

import io
import os
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias, overload

from nonosolve.errors import FormatError, NonogramError, OptionError
from nonosolve.formats.document import unpacked
from nonosolve.formats.registry import FORMATS, Format, format_named, format_of_suffix
from nonosolve.grid import Grid
from nonosolve.palette import BLACK_RGB
from nonosolve.puzzle import CREDITS, Puzzle

_PROPERTIES = "docProps/core.xml"
_Puzzles: TypeAlias = Puzzle | Iterable[Puzzle]
_TextFormat: TypeAlias = Literal[
    "non", "xml", "json", "jsonl", "g", "mk", "nin", "cwd", "gno", "tournament", "answers",
    "pattern", "puzzlink", "pzprv3", "typed", "csv", "csv-semicolon", "tsv", "field", "grid",
    "matrix", "pbm",
]  # fmt: skip


@overload
def dumps(puzzles: _Puzzles, format: _TextFormat = "non", *, filled: bool = False) -> str: ...
@overload
def dumps(puzzles: _Puzzles, format: Literal["png", "xlsx"], *, filled: bool = False) -> bytes: ...
@overload
def dumps(puzzles: _Puzzles, format: str, *, filled: bool = False) -> str | bytes: ...
def dumps(puzzles: _Puzzles, format: str = "non", *, filled: bool = False) -> str | bytes:
    """One puzzle or several as text, or as bytes for PNG and xlsx.

    `filled` puts the goal into the cells of a sheet, which are otherwise left blank.
    """
    target = format_named(format)
    if isinstance(puzzles, Puzzle) or not isinstance(puzzles, Iterable):
        puzzles = [puzzles]
    return joined([part_of(puzzle, target, filled=filled) for puzzle in puzzles], target)


def dump(
    puzzles: _Puzzles,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    filled: bool = False,
) -> None:
    """Write a file in the format of its suffix, or in `format`. A failure leaves it as it was."""
    name = os.fspath(path)
    save(dumps(puzzles, output_format(name, format, "format=").name, filled=filled), name)


def output_format(path: str, name: str | None, flag: str) -> Format:
    format = format_of_suffix(path) if name is None else format_named(name)
    if format is None:
        raise OptionError(
            f"{path}: the suffix names no format; give {flag} one of {', '.join(FORMATS)}"
        )
    return format


def save(content: str | bytes, path: str) -> None:
    from nonosolve.files import replacing

    data = content.encode() if isinstance(content, str) else content
    if path.lower().endswith(".gz"):
        import gzip

        data = gzip.compress(data, mtime=0)
    with replacing(path) as stream:
        stream.write(data)


def is_same_content(data: bytes, content: str | bytes) -> bool:
    """Whether a file's bytes are what saving `content` gives, packed or not."""
    new = content.encode() if isinstance(content, str) else content
    try:
        return _undated(unpacked(data)) == _undated(new)
    except NonogramError:
        return False


def _undated(data: bytes) -> object:
    """A workbook records when it was written, which makes no difference."""
    if not data.startswith(b"PK"):
        return data
    import zipfile

    try:
        book = zipfile.ZipFile(io.BytesIO(data))
        with book.open(_PROPERTIES) as part:
            properties = re.sub(rb"<dcterms:.*?</dcterms:\w+>", b"", part.read(1 << 20))
    except (zipfile.BadZipFile, KeyError):
        return data
    return {part.filename: part.CRC for part in book.infolist()} | {_PROPERTIES: properties}


def part_of(puzzle: Puzzle, format: Format, cells: Grid | None = None, filled: bool = False) -> Any:
    """One puzzle, ready for `joined`. `cells` is a submission, kept where the format has room."""
    if not isinstance(puzzle, Puzzle):
        raise FormatError(f"only a Puzzle can be written, not {type(puzzle).__name__}")
    if puzzle.palette and "colour" not in format.holds:
        if list(puzzle.palette.values()) != [BLACK_RGB]:
            raise _cannot_hold(format, "colour", "colours")
        from nonosolve.formats.common.colours import relettered

        puzzle, cells = relettered(puzzle, cells, dict.fromkeys(puzzle.palette, "#"))
    if puzzle.givens and "givens" not in format.holds:
        raise _cannot_hold(format, "givens", "given cells")
    if "square" in format.holds and puzzle.width != puzzle.height:
        size = f"{puzzle.width}x{puzzle.height}"
        raise FormatError(f"the {format.name} format holds only square puzzles, not {size}")
    if "clues" not in format.holds:
        cells = _true_goal(puzzle, f"the {format.name} format holds only a picture")
    elif filled and "goal" not in format.holds:
        if "cells" not in format.holds:
            raise FormatError(f"the {format.name} format has no grid to fill")
        cells = _true_goal(puzzle, "a filled grid needs a picture")
    return format.codec.write(puzzle, cells)


def joined(parts: Sequence[Any], format: Format) -> str | bytes:
    if not parts:
        raise FormatError("there is no puzzle to write")
    if len(parts) > 1:
        check_holds_several(format)
    return format.codec.join(parts)


def check_holds_several(format: Format) -> None:
    if "several" not in format.holds:
        raise _cannot_hold(format, "several", "several puzzles in one file")


def left_out(puzzle: Puzzle, format: Format, cells: Grid | None, filled: bool) -> list[str]:
    """What writing drops without changing the puzzle."""
    names = CREDITS if filled else (*CREDITS, "goal")
    lost = [name for name in names if getattr(puzzle, name) and name not in format.holds]
    return lost + (["submitted grid"] if cells and "cells" not in format.holds else [])


def loss_note(lost: Iterable[str], format: Format) -> str | None:
    return (
        f"the {format.name} format leaves out the {names}" if (names := ", ".join(lost)) else None
    )


def _cannot_hold(format: Format, feature: str, noun: str) -> FormatError:
    able = ", ".join(name for name, other in FORMATS.items() if feature in other.holds)
    return FormatError(f"the {format.name} format cannot hold {noun}; these can: {able}")


def _true_goal(puzzle: Puzzle, why: str) -> Grid:
    from nonosolve.checking import check

    if puzzle.goal is None:
        raise FormatError(f"{why}, and this puzzle has no goal")
    if not check(puzzle, puzzle.goal).ok:
        raise FormatError(f"{why}, and this puzzle's goal does not fit its clues")
    return puzzle.goal
