"""Clues that are printed again, right of the grid and below it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nonosolve.scanning.alternatives import REACH, Alternatives
from nonosolve.scanning.ink import Ink
from nonosolve.scanning.layout import Body
from nonosolve.scanning.marks import Box, Line, lines_beside


def without_repeats(body: Body, ink: Ink, are_numbers: Callable[[Body], bool]) -> Body:
    """The last lines are no part of the grid if they have no clue, and begin with numbers."""
    bottom = _last_clued_row(body, ink.lettered) + 1
    right = _last_clued_row(body.transposed, ink.lettered.T) + 1
    rows = (body._replace(top=y, bottom=y + 1, right=right) for y in range(bottom, body.bottom))
    columns = (body._replace(left=x, right=x + 1, bottom=bottom) for x in range(right, body.right))
    return body._replace(
        bottom=next((row.top for row in rows if are_numbers(row)), body.bottom),
        right=next((column.left for column in columns if are_numbers(column)), body.right),
    )


def _last_clued_row(body: Body, lettered: np.ndarray) -> int:
    clued = np.flatnonzero(lettered[body.area[0], body.left - 1])
    return body.top + int(clued[-1]) if len(clued) else body.bottom


def lines_beyond(body: Body, ink: Ink) -> list[Line]:
    """What `lines_beside` finds with the sheet upside down, put the right way up again."""
    rows, columns = ink.lettered.shape
    high, wide = ink.mask.shape
    turned = Body(columns - body.right, rows - body.bottom, columns - body.left, rows - body.top)
    lines, _ = lines_beside(turned, replace(ink, mask=np.flip(ink.mask)))

    def upright(line: Line) -> Line:
        marks = [
            Box(wide - box.right, high - box.bottom, wide - box.left, high - box.top)
            for box in reversed(line.marks[: line.close])
        ]
        return Line(marks, [*reversed(line.joins[: line.close - 1]), -np.inf], len(marks))

    height = body.size[1]
    return [upright(line) for half in (lines[:height], lines[height:]) for line in reversed(half)]


def agreed(first: Alternatives, second: Alternatives) -> Alternatives:
    """A line's readings, by both of its copies. A copy that shows no number has no say."""
    if not (first[0].boxes and second[0].boxes):
        return second if second[0].boxes else first
    costs = [{one.clue: one.cost for one in copy} for copy in (first, second)]
    both = sorted(
        one._replace(cost=sum(cost.get(one.clue, REACH) for cost in costs))
        for one in {one.clue: one for one in (*second, *first)}.values()
    )
    return [one._replace(cost=one.cost - both[0].cost) for one in both]
