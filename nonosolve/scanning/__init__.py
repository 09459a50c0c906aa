"""Reading a puzzle's clues, or an entry, from a photo or a screenshot.

Every module beside this one needs the extra `scan`, and is imported only when it is used.
"""

import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeAlias, Unpack

from nonosolve.clues import Clue
from nonosolve.errors import FormatError, NoGrid, OutOfTime
from nonosolve.formats.sources import content_of
from nonosolve.grid import Grid
from nonosolve.options import DEFAULT_TIME_LIMIT, Keywords, Options
from nonosolve.puzzle import Puzzle, require_puzzle
from nonosolve.results import SearchResult, Status

if TYPE_CHECKING:
    from nonosolve.scanning.picture import Array

_Image: TypeAlias = str | os.PathLike[str] | bytes
_NEEDS = "cv2", "onnxruntime", "rapidocr"


@dataclass(frozen=True)
class Correction:
    """A line whose likeliest reading, `read`, left the puzzle without a solution."""

    axis: str
    index: int
    read: Clue
    clue: Clue


@dataclass(frozen=True)
class ScanResult(SearchResult):
    status: Status
    puzzle: Puzzle | None = None  # only when it is scanned
    corrections: tuple[Correction, ...] = ()
    draft: Puzzle | None = None  # the likeliest reading, when that could not be confirmed
    doubtful: tuple[tuple[str, int], ...] = ()
    reason: str | None = None
    preview: bytes | None = field(default=None, repr=False)  # a PNG file's content


def scan(image: _Image, *, preview: bool = False, **keywords: Unpack[Keywords]) -> ScanResult:
    """Read the clues of a black-and-white puzzle from a picture, given as a path or as bytes."""
    options = Options.start(**keywords)
    try:
        return _scan(_pixels(image, options), preview, options)
    except OutOfTime as stop:
        return ScanResult(Status.FAILED, reason=f"{stop} before the picture was read")


def scan_grid(
    puzzle: Puzzle, image: _Image, *, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> Grid:
    """Read a filled-in grid of the puzzle's size from a picture. A cell in doubt is a GridError."""
    return entry_of(puzzle, image, Options.start(time_limit=time_limit, workers=1))[0]


def entry_of(
    puzzle: Puzzle, image: _Image, options: Options, in_progress: bool = False
) -> tuple[Grid, str]:
    require_puzzle(puzzle)
    pixels = _pixels(image, options)
    from nonosolve.scanning.entries import entry_in

    return entry_in(pixels, puzzle, in_progress, options.deadline)


def _pixels(image: _Image, options: Options) -> "Array":
    if not all(map(find_spec, _NEEDS)):
        raise NoGrid("reading a photo or a screenshot needs the extra: pip install '.[scan]'")
    data = image if isinstance(image, bytes) else content_of(os.fspath(image))
    from nonosolve.scanning.picture import pixels_of

    options.deadline.check()
    return pixels_of(data.encode() if isinstance(data, str) else data, options.workers)


def _scan(pixels: "Array", wants_preview: bool, options: Options) -> ScanResult:
    from nonosolve.scanning.clues import the_puzzle
    from nonosolve.scanning.preview import preview
    from nonosolve.scanning.proofreading import Proofread, proofread

    found = the_puzzle(pixels, options.deadline)
    chances = found.chances(options.deadline)
    lines, height = found.alternatives(chances), found.height
    likeliest = [line[0] for line in lines]
    try:
        reading, doubtful, reason = proofread(lines, height, options)
    except OutOfTime as stop:
        reading, doubtful, reason = Proofread(
            likeliest, (), f"{stop} before a solution confirmed the reading"
        )
    # An empty last line changes no solution, so only its print can vouch for it.
    ends = height - 1, len(lines) - 1
    if not reason and (
        odd := [at for at in ends if found.lines[at].marks and not reading[at].boxes]
    ):
        doubtful, reason = odd, "it is not clear where the grid ends"
    clues = [line.clue for line in reading]
    if reason and (cut := found.cut_sides(chances)):
        raise FormatError(f"this is only part of a puzzle: it is cut off at the {' or '.join(cut)}")
    puzzle = Puzzle(clues[:height], clues[height:])
    corrected = [at for at, line in enumerate(likeliest) if line.clue != clues[at]]
    picture = preview(found, reading, corrected, doubtful) if wants_preview else None

    def position(line: int) -> tuple[str, int]:
        return ("row", line) if line < height else ("column", line - height)

    if reason:
        named = tuple(map(position, doubtful))
        return ScanResult(Status.FAILED, None, (), puzzle, named, reason, picture)
    corrections = (Correction(*position(at), likeliest[at].clue, clues[at]) for at in corrected)
    return ScanResult(Status.SCANNED, puzzle, tuple(corrections), preview=picture)
