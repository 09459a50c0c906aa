"""Probing: try each value of an open cell, run line logic, and undo.

A value that ends in a contradiction goes, and so does whatever all the surviving values rule out
elsewhere. The fixed point does not depend on the order of the probes.
"""

from nonosolve.logic.interface import Check, Outcome
from nonosolve.logic.twin.board import Board, is_open
from nonosolve.logic.twin.lines import set_bits


class Prober:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._cell = 0
        self._quiet = 0  # cells passed since the last deduction

    def run(self, work: int, check: Check) -> int:
        board = self._board
        stop = board.work + work
        while self._quiet < len(board.domains):
            if is_open(board.domain(self._cell)):
                if board.work >= stop:
                    return Outcome.PAUSED
                before = board.mark()
                if not self._probe(self._cell, check):
                    return Outcome.EXHAUSTED
                if board.mark() != before:
                    self._quiet = -1
            self._quiet += 1
            self._cell = (self._cell + 1) % len(board.domains)
        return Outcome.FOUND

    def _probe(self, cell: int, check: Check) -> bool:
        board = self._board
        mark = board.mark()
        outcomes = []
        for value in set_bits(board.domain(cell)):
            if board.narrow(cell, 1 << value) and board.propagate(check):
                outcomes.append(set(board.removals(mark)))
            board.undo(mark)
        if not outcomes:
            return False
        for other, value in sorted(set.intersection(*outcomes)):
            board.narrow(other, ~(1 << value))
        return board.propagate(check)
