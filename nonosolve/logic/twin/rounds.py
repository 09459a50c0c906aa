"""Line logic as a careful person does it: plain overlaps while there are any, and only then more.

A round takes every line's step at once, so no order of the lines, and neither axis, is favoured.
"""

from typing import TypeAlias

from nonosolve.grid import UNDECIDED, lines_of
from nonosolve.logic.interface import Check
from nonosolve.logic.twin.board import Board

_Removals: TypeAlias = list[tuple[int, int]]


def careful_rounds(board: Board, check: Check) -> list[tuple[bool, int, int]]:
    rounds: list[tuple[bool, int, int]] = []
    offers: dict[int, tuple[_Removals, _Removals]] = {}
    stale = set(range(len(board.clues)))
    while True:
        for line in stale:
            check()
            mark = board.mark()
            board.revise(line)
            if removals := board.removals(mark):
                offers[line] = _plain(board, line, removals), removals
            else:
                offers.pop(line, None)
            board.undo(mark)
        plain = [steps for steps, _ in offers.values() if steps]
        if not (taken := plain or [steps for _, steps in offers.values()]):
            return rounds
        unfinished = sum(UNDECIDED in line for line in lines_of(board.grid(), board.width))
        rounds.append((bool(plain), len(taken), unfinished))
        stale = set()
        for steps in taken:
            check()
            for cell, value in steps:
                board.narrow(cell, ~(1 << value) & (1 << board.values) - 1)
                stale.update((cell // board.width, board.height + cell % board.width))


def _plain(board: Board, line: int, removals: _Removals) -> _Removals:
    """What follows from pushing the blocks to each end: overlaps, and cells that none can reach."""
    overlap, reach = 0, [-1] + [0] * (board.values - 1)
    for (length, value), (first, last) in zip(
        board.clues[line] or (), board.start_ranges(line), strict=True
    ):
        reach[value] |= (1 << last + length) - (1 << first)
        overlap |= max(0, (1 << first + length) - (1 << last))
    along = 1 if line < board.height else 0  # which of a cell's row and column is its place
    return [
        (c, v) for c, v in removals if (overlap | ~reach[v]) >> divmod(c, board.width)[along] & 1
    ]
