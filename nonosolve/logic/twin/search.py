"""A plain depth-first search with line logic. It is for short runs; CP-SAT takes the long ones."""

from collections.abc import Iterator

from nonosolve.logic.interface import Check, Outcome
from nonosolve.logic.twin.board import Board, is_open
from nonosolve.logic.twin.lines import set_bits


class Search:
    def __init__(self, board: Board, check: Check) -> None:
        self._root = board.copy()
        self._check = check
        self._forbidden: set[bytes] = set()
        self._preferred = bytes(len(board.domains))
        self._solution = b""
        self._begin(None)

    def run(self, work: int, check: Check) -> int:
        return self._resume(None, work, check)

    def run_without(self, cell: int, value: int, work: int, check: Check) -> int:
        return self._resume((cell, value), work, check)

    def solution(self) -> bytes:
        return self._solution

    def forbid(self, grid: bytes) -> None:
        self._forbidden.add(grid)

    def prefer(self, grid: bytes) -> None:
        self._preferred = grid

    def aim_at(self, grid: bytes, check: Check) -> None:
        self._preferred = grid

    def steer(self, course: int) -> None:
        """This search never drifts."""

    def _begin(self, banned: tuple[int, int] | None) -> None:
        self._banned = banned
        self._board = self._root.copy()
        self._nodes = self._walk()

    def _resume(self, banned: tuple[int, int] | None, work: int, check: Check) -> int:
        self._check = check
        if banned != self._banned:
            self._begin(banned)
        stop = self._board.work + work
        for outcome in self._nodes:
            if outcome == Outcome.FOUND or self._board.work >= stop:
                return outcome
        return Outcome.EXHAUSTED

    def _walk(self) -> Iterator[int]:
        board = self._board
        if self._banned and not board.narrow(self._banned[0], ~(1 << self._banned[1])):
            return
        # Each entry: the mark to return to, a cell, and the values to keep there.
        pending = [(board.mark(), 0, -1)]
        while pending:
            yield Outcome.PAUSED
            mark, cell, allowed = pending.pop()
            board.undo(mark)
            if not (board.narrow(cell, allowed) and board.propagate(self._check)):
                continue
            later = range(cell, len(board.domains))
            branch = next((other for other in later if is_open(board.domain(other))), None)
            if branch is None:
                self._solution = board.grid()
                while self._solution not in self._forbidden:
                    yield Outcome.FOUND
                continue
            domain = board.domain(branch)
            first = domain & 1 << self._preferred[branch] or 1 << next(set_bits(domain))
            pending += [(board.mark(), branch, ~first), (board.mark(), branch, first)]
