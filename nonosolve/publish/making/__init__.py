"""Making a puzzle from a picture, and saying how much of the picture is left."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Unpack

from nonosolve.errors import NonogramError, OutOfTime, within
from nonosolve.formats.sources import content_of
from nonosolve.limits import check_length
from nonosolve.options import Keywords, Options
from nonosolve.publish.difficulty import required_logic
from nonosolve.publish.features import featureless
from nonosolve.publish.making.choosing import best_puzzle
from nonosolve.publish.making.reduction import Reducer
from nonosolve.publish.repair_result import RepairResult
from nonosolve.results import Status

_POOR = 0.65  # a likeness under which most pictures are hard to recognise
_GOOD = 0.7  # for a size that is recommended, so that it does not merely scrape through
_SIZE_STEP = 5
_ENLARGEMENTS = 1.2, 1.5, 2, 2.5
_LARGEST_ADVICE = 100  # cells: few would solve a larger one on paper


def make(
    image: str | os.PathLike[str] | bytes,
    width: int,
    height: int | None = None,
    *,
    colors: int = 1,
    title: str | None = None,
    author: str | None = None,
    license: str | None = None,
    require: str | None = "line",
    givens: bool = False,
    multiple: int = 1,
    **keywords: Unpack[Keywords],
) -> RepairResult:
    """Reduce a picture, a photo or an SVG to a grid, and repair it until line logic solves it.

    Without a height, `width` is the longer side and the grid takes the picture's shape. Both
    sides are a multiple of `multiple`.
    """
    options = Options.start(**keywords)
    logic = required_logic(require or "line")
    try:
        data = image if isinstance(image, bytes) else content_of(os.fspath(image))
        check_length(len(data))
        content = data.encode() if isinstance(data, str) else data
        reducer = Reducer.of(content, width, height, colors, multiple, options.deadline.check)
        choose = partial(
            best_puzzle, logic=logic, givens=givens, options=options, keywords=keywords
        )
        result = choose(reducer)
    except OutOfTime as stop:
        return RepairResult(Status.FAILED, reason=f"{stop} before the SVG was drawn")
    except NonogramError as error:
        raise (error if isinstance(image, bytes) else within(error, os.fspath(image))) from None
    result = replace(result, _source=reducer.thumbnail())
    if not result.puzzle:
        return result
    warnings = [featureless(result.puzzle)]
    if (result.likeness or 0) < _POOR:
        advice = _advice(reducer, multiple, choose, options)
        warnings.append(f"much of the picture is lost (likeness {result.likeness:.2f}); {advice}")
    puzzle = replace(result.puzzle, title=title or None, author=author, license=license)
    return replace(result, puzzle=puzzle, warnings=tuple(filter(None, warnings)))


def _advice(
    reducer: Reducer, multiple: int, choose: Callable[[Reducer], RepairResult], options: Options
) -> str:
    """A larger size at which the picture was really made, and came out well."""
    step = multiple if multiple > 1 else _SIZE_STEP
    sides = sorted({ceil(reducer.side * factor / step) * step for factor in _ENLARGEMENTS})
    tried = reducer.side
    for side in (side for side in sides if side <= _LARGEST_ADVICE):
        if (choose(reducer.resized(side, multiple)).likeness or 0) >= _GOOD:
            return f"it survives at --size {side}"
        if options.deadline.remaining() <= 0:
            return "time ran out before a better size was found"
        tried = side
    return f"no size that was tried, up to {tried}, keeps it; try --givens, or a bolder picture"
