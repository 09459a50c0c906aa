"""Which cells really differ between solutions, as opposed to those where logic merely stalls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nonosolve.errors import OutOfTime
from nonosolve.grid import UNDECIDED
from nonosolve.logic import kernel
from nonosolve.logic.interface import Outcome
from nonosolve.solving.ladder import Ladder

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board


class Variation:
    """Every cell is varying (a solution shows it), fixed (proved), or still unsettled."""

    def __init__(self, ladder: Ladder, solutions: Sequence[bytes]) -> None:
        self._ladder = ladder
        self._base = solutions[0]
        self.varying: set[int] = set()
        self.unsettled = set(range(ladder.problem.size))
        self.board: Board | None = None  # knows every cell proved fixed so far
        self.witnesses = 1  # how many different solutions are known
        for solution in solutions[1:]:
            self._witness(solution)

    def settle(self, until_one_is_fixed: bool = False) -> None:
        """Empty `unsettled`, or raise OutOfTime with everything so far kept."""
        check = self._ladder.options.deadline.check
        for rung in ("after_lines", "after_probing"):
            board: Board = getattr(self._ladder, rung).copy()
            self._keep_open(board)
            self.board = board
        if not self.unsettled:
            return
        if board.freedom(check) > kernel().tuning.most_freedom:
            raise OutOfTime("what logic leaves open is too large to search in memory")
        if kernel().compiled:
            self._hunt(board)
        search = kernel().techniques.Search(board, check)
        work = kernel().tuning.step
        while self.unsettled:
            for cell in sorted(self.unsettled):
                if cell not in self.unsettled:
                    continue
                search.prefer(self._base)
                outcome = search.run_without(cell, self._base[cell], work, check)
                if outcome == Outcome.FOUND:
                    self._witness(self._ladder.verified(search.solution()))
                elif outcome == Outcome.EXHAUSTED:
                    mark = board.mark()
                    self.board = None  # in case time runs out halfway through
                    board.narrow(cell, 1 << self._base[cell])
                    board.propagate(check)
                    self.board = board
                    self.unsettled -= {
                        other for other, _ in board.removals(mark) if _is_decided(board, other)
                    }
                    if until_one_is_fixed:
                        return
            work *= 4

    def _keep_open(self, board: Board) -> None:
        grid = board.grid()
        self.unsettled = {cell for cell in self.unsettled if grid[cell] == UNDECIDED}

    def _hunt(self, board: Board) -> None:
        """Small switches are far cheaper to find in windows than by a search of the whole grid."""
        options = self._ladder.options
        hunt = kernel().techniques.Hunt(board, self._base, options.seed, options.deadline.check)
        misses = 0
        while misses < 10 and self.unsettled:
            misses += 1
            if hunt.run(kernel().tuning.step // 10, options.deadline.check) == Outcome.FOUND:
                solution = hunt.solution()
                if any(solution[cell] != self._base[cell] for cell in self.unsettled):
                    self._witness(self._ladder.verified(solution))
                    misses = 0

    def _witness(self, solution: bytes) -> None:
        differing = {cell for cell in self.unsettled if solution[cell] != self._base[cell]}
        self.witnesses += bool(differing)
        self.varying |= differing
        self.unsettled -= differing


def _is_decided(board: Board, cell: int) -> bool:
    return board.domain(cell).bit_count() == 1
