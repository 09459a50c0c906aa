"""Clues with a line too few or too many, which no correction of one clue explains."""

from collections.abc import Iterator
from dataclasses import replace

from nonosolve.clues import Blocks, ink_totals
from nonosolve.logic.problem import Problem
from nonosolve.publish.repairing.result import Miscount


def recounted(problem: Problem) -> Iterator[tuple[Miscount, Problem]]:
    """The problem with one line added or taken out, wherever the totals would then agree."""
    rows, columns = problem.lines[: problem.height], problem.lines[problem.height :]
    for axis, own, across in (("row", rows, columns), ("column", columns, rows)):
        surplus = ink_totals(own)
        surplus.subtract(ink_totals(across))
        variants: list[tuple[Miscount, tuple[Blocks | None, ...]]] = []
        if not +surplus and (-surplus).total() <= len(across):
            variants += [
                (Miscount(axis, at, "missing"), (*own[:at], None, *own[at:]))
                for at in range(len(own) + 1)
            ]
        variants += [
            (Miscount(axis, at, "extra", problem.to_clue(clue or ())), own[:at] + own[at + 1 :])
            for at, clue in enumerate(own)
            if len(own) > 1 and ink_totals([clue]) == surplus
        ]
        for miscount, lines in variants:
            if axis == "row":
                yield miscount, replace(problem, height=len(lines), lines=lines + columns)
            else:
                yield miscount, replace(problem, width=len(lines), lines=rows + lines)
