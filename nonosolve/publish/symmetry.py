"""Recognising the same puzzle, however it is mirrored, turned or recoloured."""

import hashlib
import marshal
from collections.abc import Iterator
from typing import Any

from nonosolve.grid import UNDECIDED
from nonosolve.problem import Problem


def fingerprint(problem: Problem) -> bytes:
    """A digest that is equal for the eight mirror images and turns of a puzzle."""
    # Version 2 writes no references, so equal values give equal bytes.
    forms = min(_orientations(problem))
    return hashlib.blake2b(marshal.dumps(forms, 2), digest_size=16).digest()


def _orientations(problem: Problem) -> Iterator[tuple[Any, ...]]:
    lines = [clue or () for clue in problem.lines]
    rows, columns = lines[: problem.height], lines[problem.height :]
    width, height = problem.width, problem.height
    givens = [(*divmod(c, width), v) for c, v in enumerate(problem.givens) if v != UNDECIDED]
    for turn in range(8):
        if turn % 2:
            rows, columns, width, height = columns, rows, height, width
            givens = [(column, row, value) for row, column, value in givens]
        else:
            rows, columns = [clue[::-1] for clue in rows], columns[::-1]
            givens = [(row, width - 1 - column, value) for row, column, value in givens]
        if problem.values == 2:
            yield rows, columns, sorted(givens)
            continue
        # Inks are numbered in order of appearance, since letters differ from file to file.
        order = {0: 0}
        renamed = [
            [
                tuple((length, order.setdefault(ink, len(order))) for length, ink in clue)
                for clue in axis
            ]
            for axis in (rows, columns)
        ]
        yield *renamed, sorted((row, column, order.get(v, v)) for row, column, v in givens)
