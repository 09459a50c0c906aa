"""Reading a puzzle's clues, or an entry, from a photo or a screenshot.

The steps: `lattice` finds cells, `sheet` redraws them flat, `ink` parts the writing from the paper,
`layout` says which cells are the grid, and `finding` picks the puzzle. `marks` cuts up its clues,
`alternatives` lists what they could be, and `proofreading` has the solver choose. `reading` leads
those steps for clues, and `entries` leads `outline`, `comb` and `shading` for a filled-in grid.

Every module beside this one needs the extra `scan`, and is imported only when it is used.
"""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeAlias, Unpack

from nonosolve.errors import NoGrid, OutOfTime
from nonosolve.formats.sources import content_of
from nonosolve.grid import Grid
from nonosolve.options import DEFAULT_TIME_LIMIT, Keywords, Options, searching
from nonosolve.puzzle import Puzzle, require_puzzle
from nonosolve.results import Status
from nonosolve.scanning.result import ScanResult as ScanResult

if TYPE_CHECKING:
    from nonosolve.scanning.picture import Array

_Image: TypeAlias = str | os.PathLike[str] | bytes
_NEEDS = "cv2", "onnxruntime", "rapidocr"


@searching
def scan(image: _Image, *, preview: bool = False, **keywords: Unpack[Keywords]) -> ScanResult:
    """Read the clues of a black-and-white puzzle from a picture, given as a path or as bytes."""
    options = Options.start(**keywords)
    try:
        pixels = _pixels(image, options)
        from nonosolve.scanning.reading import clues_in

        return clues_in(pixels, preview, options)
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
        raise NoGrid(
            "reading a photo or a screenshot needs the extra: pip install 'nonosolve[scan]'",
            kind="needs_extra",
        )
    data = image if isinstance(image, bytes) else content_of(os.fspath(image))
    from nonosolve.scanning.picture import pixels_of

    options.deadline.check()
    return pixels_of(data.encode() if isinstance(data, str) else data, options.workers)
