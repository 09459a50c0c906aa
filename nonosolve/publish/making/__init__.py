"""Making a puzzle from a picture: of several reductions, the most alike once it is repaired."""

import os
from dataclasses import replace
from math import ceil
from typing import NamedTuple, Unpack

from nonosolve.errors import FormatError, NonogramError, OutOfTime, within
from nonosolve.formats.sources import content_of
from nonosolve.grid import EMPTY, Grid, cells_of
from nonosolve.limits import check_length
from nonosolve.logic.problem import Problem
from nonosolve.options import Keywords, Options
from nonosolve.publish.difficulty import required_logic
from nonosolve.publish.features import featureless
from nonosolve.publish.making.likeness import pieces
from nonosolve.publish.making.reduction import Reducer
from nonosolve.publish.making.tracing import Cut
from nonosolve.publish.repair_result import RepairResult
from nonosolve.publish.repairing import mend
from nonosolve.publish.repairing.requirement import open_cells
from nonosolve.puzzle import Puzzle
from nonosolve.results import Status
from nonosolve.solving.ladder import Ladder

# Costs, in likeness. A stray cell is more jarring than the little that it changes.
_EDIT_COST = 1.6  # for changing as many cells as are filled
_PIECE_COST = 0.012  # for each stroke that is broken, and each hole that is closed
_SHIFT_COST = 0.025  # it trims one edge of the picture
_MOST_PIECES = 8
_OPEN_CELLS_AN_EDIT = 15
_MOST_REPAIRS = 4
_FAITHFUL, _DETAILED = 0.78, 0.7


class _Draft(NamedTuple):
    cut: Cut
    puzzle: Puzzle
    likeness: float
    prospect: float  # its likeness, less what its repair is likely to cost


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
    **keywords: Unpack[Keywords],
) -> RepairResult:
    """Reduce a picture, a photo or an SVG to a grid, and repair it until line logic solves it.

    Without a height, `width` is the longer side and the grid takes the picture's shape.
    """
    options = Options.start(**keywords)
    logic = required_logic(require or "line")
    try:
        data = image if isinstance(image, bytes) else content_of(os.fspath(image))
        check_length(len(data))
        content = data.encode() if isinstance(data, str) else data
        pad = height is not None
        height = width if height is None else height
        reducer = Reducer(content, width, height, colors, pad, options.deadline.check)
        judge = _Judge(reducer)
    except OutOfTime as stop:
        return RepairResult(Status.FAILED, reason=f"{stop} before the SVG was drawn")
    except NonogramError as error:
        raise (error if isinstance(image, bytes) else within(error, os.fspath(image))) from None
    result = RepairResult(Status.FAILED)
    best = float("-inf")
    for draft in judge.drafts(options.within(options.deadline.remaining() / 2))[:_MOST_REPAIRS]:
        if draft.likeness <= best or (result.puzzle and draft.prospect < best - _PIECE_COST):
            continue
        keywords["time_limit"] = max(0, options.deadline.remaining())
        puzzle = replace(draft.puzzle, title=title or None, author=author, license=license)
        outcome = mend(puzzle, logic, None, givens, keywords, connected=True)
        if outcome.puzzle:
            changes = len(outcome.edits) + len(outcome.givens) / 4
            likeness = judge.likeness(outcome.puzzle, draft.cut) - _cost(changes, puzzle)
            if likeness > best:
                best, result = likeness, outcome
        elif not result.puzzle:
            result = outcome
    warnings = [featureless(result.puzzle)] if result.puzzle else []
    if result.puzzle and (best < _FAITHFUL or reducer.detail_kept() < _DETAILED):
        warnings.append("much of the picture is lost; try a larger size, more colours or --givens")
    return replace(result, warnings=tuple(filter(None, warnings)), _source=reducer.thumbnail())


class _Judge:
    def __init__(self, reducer: Reducer) -> None:
        self._reducer, self._plain = reducer, reducer.reduced()
        self._cuts = reducer.cuts()
        plain = _goal(self._plain)
        self._pieces = (pieces(plain), pieces(plain, False)) if self._cuts[1:] else None

    def likeness(self, puzzle: Puzzle, cut: Cut) -> float:
        faults = 0
        if self._pieces:
            shapes, holes = self._pieces
            faults += abs(pieces(_goal(puzzle)) - shapes)
            faults += max(0, holes - pieces(_goal(puzzle), False))
        cost = _PIECE_COST * min(faults, _MOST_PIECES) + _SHIFT_COST * any(cut.shift)
        return self._reducer.likeness(puzzle, cut) - cost

    def drafts(self, options: Options) -> list[_Draft]:
        """The most promising first."""
        drafts: dict[Grid, _Draft] = {}
        for cut in self._cuts:
            try:
                puzzle = self._reducer.reduced(cut) if drafts else self._plain
                stalled = len(open_cells(Ladder(Problem.of(puzzle), options).after_lines))
                options.deadline.check()
            except FormatError:  # nothing is left of it
                continue
            except OutOfTime:
                break
            if _goal(puzzle) not in drafts:
                likeness = self.likeness(puzzle, cut)
                prospect = likeness - _cost(ceil(stalled / _OPEN_CELLS_AN_EDIT), puzzle)
                drafts[_goal(puzzle)] = _Draft(cut, puzzle, likeness, prospect)
        unjudged = _Draft(self._cuts[0], self._plain, 1, 1)
        return sorted(drafts.values(), key=lambda draft: -draft.prospect) or [unjudged]


def _cost(changes: float, puzzle: Puzzle) -> float:
    cells = cells_of(_goal(puzzle))
    return _EDIT_COST * changes / (len(cells) - cells.count(EMPTY))


def _goal(puzzle: Puzzle) -> Grid:
    assert puzzle.goal
    return puzzle.goal
