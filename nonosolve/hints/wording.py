"""The reasons that hints give, in words that a player can check against the grid."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, auto

from nonosolve.clues import clue_text
from nonosolve.logic.problem import Problem

_MOST_BLOCKS_NAMED = 3


class Kind(IntEnum):
    """What a line offers, from the easiest to see to the hardest."""

    NO_BLOCKS = auto()
    ALL_BLOCKS_DONE = auto()
    FROM_THE_CLUE_ALONE = auto()
    FROM_MARKS = auto()


def state(problem: Problem, value: int) -> str:
    symbol = problem.symbol(value)
    return {".": "empty", "#": "filled"}.get(symbol, f"colour {symbol}")


def line_reason(
    problem: Problem,
    line: int,
    kind: Kind,
    decided: Mapping[int, int],
    ranges: Sequence[tuple[int, int]],
) -> str:
    """`decided` maps places along the line to values; `ranges` is where each block can start."""
    name, blocks = problem.name(line), problem.lines[line] or ()
    clue = clue_text(problem.to_clue(blocks))
    if kind is Kind.NO_BLOCKS:
        premise = f"{name} has no blocks"
    elif kind is Kind.ALL_BLOCKS_DONE:
        premise = f"{name} already shows its whole clue, {clue}"
    elif kind is Kind.FROM_THE_CLUE_ALONE:
        premise = f"{name} has the clue {clue} in {len(problem.cells_in(line))} cells"
    else:
        bounds = _bounds(problem, line, decided, ranges)
        premise = f"{name} has the clue {clue}; given its marks, {bounds}"
    conclusions = []
    for value in sorted(set(decided.values()), reverse=True):
        places = [place for place, own in decided.items() if own == value]
        verb = "is" if len(places) == 1 else "are"
        conclusions.append(f"{_cells(places)} {verb} {state(problem, value)}")
    return f"{premise}, so {_listed(conclusions)}"


def _bounds(
    problem: Problem, line: int, decided: Mapping[int, int], ranges: Sequence[tuple[int, int]]
) -> str:
    blocks = problem.lines[line] or ()
    reaches = [range(first, last + b[0]) for b, (first, last) in zip(blocks, ranges, strict=True)]
    out_of_reach = not any(place in reach for reach in reaches for place in decided)
    facts = []
    for number, (block, (earliest, latest)) in enumerate(zip(blocks, ranges, strict=True)):
        if out_of_reach or any(place in decided for place in range(latest, earliest + block[0])):
            label = clue_text(problem.to_clue((block,)))
            if blocks.count(block) > 1:
                label = f"{_ordinal(blocks[: number + 1].count(block))} {label}"
            verb = "can only be" if earliest == latest else "must lie within"
            facts.append(f"the {label} {verb} {_cells(reaches[number])}")
    if 0 < len(facts) <= _MOST_BLOCKS_NAMED:
        return _listed(facts)
    if out_of_reach:
        return "some cells are beyond the reach of every block"
    outcome = "agrees on some cells" if any(decided.values()) else "leaves some cells uncovered"
    return f"every way of fitting the clue {outcome}"


def _cells(places: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for place in sorted(places):
        if runs and runs[-1][-1] == place:
            runs[-1].append(place + 1)
        else:
            runs.append([place + 1])
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return ("cell " if sum(map(len, runs)) == 1 else "cells ") + _listed(parts)


def _listed(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
