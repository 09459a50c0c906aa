"""Recognising the same puzzle, however it is mirrored, turned or recoloured."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from operator import itemgetter

from nonosolve.clues import Blocks
from nonosolve.grid import lines_of
from nonosolve.logic.problem import Problem

_END = bytes(array("I", [0]))  # of a line


def fingerprint(problem: Problem) -> bytes:
    """A digest that is equal for the eight mirror images and turns of a puzzle."""
    return min(_digests(problem))


def _both_ways(clues: Sequence[Blocks | None]) -> list[list[tuple[bytes, bytes]]]:
    """Each line's lengths and inks, forwards and backwards. Flat: there may be millions."""
    forwards, backwards = [], []
    for clue in clues:
        lengths = array("I", map(itemgetter(0), clue or ()))
        inks = bytes(map(itemgetter(1), clue or ()))
        forwards.append((bytes(lengths), inks))
        backwards.append((bytes(lengths[::-1]), inks[::-1]))
    return [forwards, backwards]


def _digests(problem: Problem) -> Iterator[bytes]:
    across, down = map(
        _both_ways, (problem.lines[: problem.height], problem.lines[problem.height :])
    )
    givens = lines_of(problem.givens, problem.width)[: problem.height] if problem.givens else []
    for turn in range(8):
        if turn % 2:
            givens = lines_of(b"".join(givens), len(down[0]))[len(across[0]) :] if givens else []
            across, down = down, across
        else:  # a mirror reverses each row, and the order of the columns
            across, down = across[::-1], [lines[::-1] for lines in down]
            givens = [row[::-1] for row in givens]
        lines = across[0] + down[0]
        digest = hashlib.blake2b(len(across[0]).to_bytes(2), digest_size=16)
        digest.update(_END.join(map(itemgetter(0), lines)) + _END)
        # Inks are numbered in order of appearance, since letters differ from file to file.
        inks = b"".join([*map(itemgetter(1), lines), *givens])
        used = sorted((ink for ink in range(1, problem.values) if ink in inks), key=inks.index)
        digest.update(inks.translate(bytes.maketrans(bytes(used), bytes(range(1, len(used) + 1)))))
        yield digest.digest()
