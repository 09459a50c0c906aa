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
from nonosolve.publish.repairing.result import RepairResult
from nonosolve.results import Status

_POOR = 0.65  # a likeness under which most pictures are hard to recognise
_GOOD = 0.7  # for a size that is recommended, so that it does not merely scrape through
_SIZE_STEP = 5
_ENLARGEMENTS = 1.2, 1.5, 2, 3
_ADVICE_SECONDS = 15
_SMALLEST_ADVICE = 10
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
        choose = partial(best_puzzle, logic=logic, givens=givens, keywords=keywords)
        result = choose(reducer, options)
    except OutOfTime as stop:
        return RepairResult(Status.FAILED, reason=f"{stop} before the SVG was drawn")
    except NonogramError as error:
        raise (error if isinstance(image, bytes) else within(error, os.fspath(image))) from None
    result = replace(result, _source=reducer.thumbnail())
    if not result.puzzle:
        return result
    warnings = [featureless(result.puzzle)]
    if (result.likeness or 0) < _POOR:
        brief = options.within(min(options.deadline.remaining(), _ADVICE_SECONDS))
        if size := _better_size(reducer, multiple, choose, brief):
            advice = f"it survives at --size {size}"
        else:
            soon = " in time" * (brief.deadline.remaining() <= 0)
            remedy = "--givens" if result.edits else "a simpler picture"
            advice = f"no better size was found{soon}; try {remedy}"
        warnings.append(f"much of the picture is lost (likeness {result.likeness:.2f}); {advice}")
    puzzle = replace(result.puzzle, title=title or None, author=author, license=license)
    return replace(result, puzzle=puzzle, warnings=tuple(filter(None, warnings)))


def _better_size(
    reducer: Reducer,
    multiple: int,
    choose: Callable[[Reducer, Options], RepairResult],
    options: Options,
) -> int | None:
    """A larger size at which the picture was really made, and came out well."""
    step = multiple if multiple > 1 else _SIZE_STEP
    least = max(reducer.side, _SMALLEST_ADVICE)
    tried: dict[int, float] = {}
    for side in sorted({ceil(least * factor / step) * step for factor in _ENLARGEMENTS}):
        is_found = max(tried.values(), default=0) >= _GOOD
        if is_found or side > _LARGEST_ADVICE or options.deadline.remaining() <= 0:
            break
        tried[side] = choose(reducer.resized(side, multiple), options).likeness or 0
    return max(
        (side for side in tried if tried[side] >= _POOR), key=tried.__getitem__, default=None
    )
