"""Recognising the same puzzle, however it is mirrored, turned or recoloured."""

import hashlib
from array import array
from collections.abc import Iterator
from operator import itemgetter

from nonosolve.grid import lines_of
from nonosolve.logic.problem import Problem

_END = array("I", [0])  # of a line


def fingerprint(problem: Problem) -> bytes:
    """A digest that is equal for the eight mirror images and turns of a puzzle."""
    return min(_digests(problem))


def _digests(problem: Problem) -> Iterator[bytes]:
    # Flat arrays, since a large puzzle has millions of blocks.
    lines = [
        (array("I", map(itemgetter(0), clue or ())), bytes(map(itemgetter(1), clue or ())))
        for clue in problem.lines
    ]
    rows, columns = lines[: problem.height], lines[problem.height :]
    givens = lines_of(problem.givens, problem.width)[: problem.height] if problem.givens else []
    for turn in range(8):
        if turn % 2:
            givens = lines_of(b"".join(givens), len(columns))[len(rows) :] if givens else []
            rows, columns = columns, rows
        else:
            rows, columns = [(lengths[::-1], inks[::-1]) for lengths, inks in rows], columns[::-1]
            givens = [row[::-1] for row in givens]
        digest = hashlib.blake2b(len(rows).to_bytes(2), digest_size=16)
        for lengths, _ in rows + columns:
            digest.update(lengths + _END)
        # Inks are numbered in order of appearance, since letters differ from file to file.
        inks = b"".join([*(inks for _, inks in rows + columns), *givens])
        used = sorted((ink for ink in range(1, problem.values) if ink in inks), key=inks.index)
        digest.update(inks.translate(bytes.maketrans(bytes(used), bytes(range(1, len(used) + 1)))))
        yield digest.digest()
