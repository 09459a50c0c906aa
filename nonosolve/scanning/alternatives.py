"""The clues that a line's marks could be, each with a cost: minus the log of its likelihood."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from nonosolve.options import Deadline
from nonosolve.scanning.marks import Box, Line
from nonosolve.scanning.picture import Array

REACH = 12.0  # a clue that costs this much more than the likeliest is not kept
_KEPT, _KEPT_IN_COLOUR = 300, 5  # in colour only the likeliest is looked at
_UNREADABLE = 1e-3  # the chance of each number, for a mark that looks like none
_DIRT_IN_A_GAP = 4.0  # the cost of taking a fair-sized mark, amid a clue, for dirt
_MOST_MISFIT = 6.0  # the cost of a mark of quite another size, or past an unusual gap
_SAME_HEIGHT = 0.2  # the log of a ratio that costs nothing
_MISFIT_SLOPE = 15
_DIRT, _DIRT_RELIEF = 3.0, 1.5  # the cost of taking a mark for dirt, and what its misfit takes off
_MOST_DIGITS, _MOST_SPACING = 3, 9.0  # of one number; the cost of the gaps within it


class Alternative(NamedTuple):
    cost: float
    clue: tuple[int, ...]
    boxes: tuple[Box, ...]  # of its numbers, a 0 included
    guessed: bool = False  # one of them looks nothing like its mark


Alternatives: TypeAlias = list[Alternative]


def groups(line: Line) -> Iterator[tuple[int, int, Box, float]]:
    """Each run of marks that could be one number, its box, and what its gaps cost."""
    for start, box in enumerate(line.marks):
        cost = 0.0
        for last in range(start, min(start + _MOST_DIGITS, len(line.marks))):
            box = box.joined(line.marks[last])
            odds = line.joins[last]
            yield start, last + 1, box, cost + float(np.logaddexp(0, odds))
            cost += float(np.logaddexp(0, -odds))
            if cost > _MOST_SPACING:
                break


def alternatives(
    line: Line,
    chances: Mapping[Box, Array],
    length: int,
    gap: int,
    height: float,
    deadline: Deadline,
) -> Alternatives:
    """The likeliest first, at a cost of 0. `length` is the line's, in cells."""
    # For each count of marks, the readings of those nearest the grid.
    partial: list[Alternatives] = [[Alternative(0, (), ())], *([] for _ in line.marks)]
    for start, end, box, spacing in groups(line):
        deadline.check()
        partial[start] = so_far = _likeliest(partial[start])[: _KEPT if gap else _KEPT_IN_COLOUR]
        # Only what could be one digit was read whole. Other runs are read digit by digit.
        parts = [box] if box in chances else line.marks[start:end]
        chance = chances[box] if box in chances else _spelt([chances[part] for part in parts])
        misfit = max(_misfit(part, height) for part in parts) + _MOST_MISFIT * (start >= line.close)
        no_number = max(0.0, 1 - float(chance.sum()))
        # A number that cannot stand here is a misreading, as likely of one number as of another.
        impossible = chance[length + 1 :].sum() + chance[0] * (end - start < len(line.marks))
        costs = spacing + misfit - np.log(chance + (no_number + impossible) * _UNREADABLE + 1e-12)
        for number in np.flatnonzero(
            costs[: length + 1] < costs[: length + 1].min() + REACH
        ).tolist():
            partial[end] += [
                Alternative(
                    cost + costs[number],
                    (number, *clue),
                    (box, *boxes),
                    guessed or chance[number] < _UNREADABLE,
                )
                for cost, clue, boxes, guessed in so_far
                # A 0 stands alone, and the blocks must fit.
                if not (clue and 0 in (number, *clue))
                and sum(clue) + gap * len(clue) + number <= length
            ]
        if end == start + 1:
            stray = max(0.0, -math.log(no_number + 1e-5) + _DIRT - _DIRT_RELIEF * misfit)
            if end < line.close and box.high > height / 2:
                stray += _DIRT_IN_A_GAP
            partial[end] += [reading._replace(cost=reading.cost + stray) for reading in so_far]
    found = _likeliest([r._replace(clue=tuple(filter(None, r.clue))) for r in partial[-1]])
    return [reading._replace(cost=float(reading.cost - found[0].cost)) for reading in found]


def _spelt(digits: list[Array]) -> Array:
    """The chance of each number, from those of its digits: the units, the tens, and so on."""
    numbers = np.arange(len(digits[0]))
    each = [chance[numbers // 10**place % 10] for place, chance in enumerate(digits)]
    first = numbers // 10 ** (len(digits) - 1)
    return np.asarray(np.prod(each, axis=0) * (first > 0) * (first < 10))


def _misfit(box: Box, height: float) -> float:
    """Clues are all of one size, so a mark of another is more likely dirt, or a caption."""
    return min(
        _MOST_MISFIT, _MISFIT_SLOPE * max(0.0, abs(math.log(box.high / height)) - _SAME_HEIGHT)
    )


def _likeliest(readings: Alternatives) -> Alternatives:
    distinct: dict[tuple[int, ...], Alternative] = {}
    for reading in sorted(readings):
        distinct.setdefault(reading.clue, reading)
    kept = list(distinct.values())[:_KEPT]
    return [reading for reading in kept if reading.cost < kept[0].cost + REACH]
