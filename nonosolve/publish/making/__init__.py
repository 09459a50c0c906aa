"""Making a puzzle from a picture."""

import os
from dataclasses import replace
from typing import Unpack

from nonosolve.errors import NonogramError, within
from nonosolve.formats.sources import content_of
from nonosolve.limits import check_length
from nonosolve.options import Keywords, Options
from nonosolve.publish.making.reduction import reduce_image
from nonosolve.publish.repair_result import RepairResult
from nonosolve.publish.repairing import repair


def make(
    image: str | os.PathLike[str] | bytes,
    width: int,
    height: int | None = None,
    *,
    colors: int = 1,
    title: str | None = None,
    require: str | None = "line",
    givens: bool = False,
    **keywords: Unpack[Keywords],
) -> RepairResult:
    """Reduce a picture or photo to a grid, and repair it until line logic solves it.

    Without a height, `width` is the longer side and the grid takes the picture's shape.
    """
    deadline = Options.start(**keywords).deadline
    try:
        data = image if isinstance(image, bytes) else content_of(os.fspath(image))
        check_length(len(data))
        content = data.encode() if isinstance(data, str) else data
        puzzle = reduce_image(
            content, width, width if height is None else height, colors, height is not None
        )
    except NonogramError as error:
        raise (error if isinstance(image, bytes) else within(error, os.fspath(image))) from None
    keywords["time_limit"] = max(0, deadline.remaining())
    return repair(
        replace(puzzle, title=title), require=require or "line", givens=givens, **keywords
    )
