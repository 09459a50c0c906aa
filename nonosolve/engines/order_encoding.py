"""The order encoding of a problem, as clauses for CP-SAT.

A cell has a Boolean for each ink it may take, and a block one for "starts at or before p". A cell
inside a block has the block's ink, and a cell between two consecutive blocks of one ink does not.
The cells determine every other variable, so enumeration meets each grid once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nonosolve.clues import Blocks, cells_needed
from nonosolve.logic.problem import Problem

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board, Check

# Literals are CP-SAT's: a variable's index, or its complement when negated.
TRUE, FALSE = 0, ~0


class Start(NamedTuple):
    latest: int
    # "It starts at or before this cell", for each cell from its earliest to the latest.
    by: list[int]


class OrderEncoding:
    """With a board, only what line logic left open is encoded; without one, everything is."""

    def __init__(self, problem: Problem, board: Board | None) -> None:
        self._problem, self._board = problem, board
        self.variables = 1
        self._cells: list[dict[int, int]] = []  # for each cell, the literal of each possible value
        self.starts: dict[int, list[Start]] = {}  # for each line, of each block

    def estimated_clauses(self, check: Check) -> int:
        problem = self._problem
        if self._board:
            return 3 * self._board.freedom(check)
        total = problem.size * problem.values
        for line in range(len(problem.lines)):
            check()
            total += 3 * sum(high - low for low, high in self._ranges(line) if high > low)
        return total

    def build(self, add: Callable[[list[int]], None], check: Check) -> None:
        def clause(*literals: int) -> None:
            if TRUE not in literals:
                add([literal for literal in literals if literal != FALSE])

        add([TRUE])
        for cell in range(self._problem.size):
            check()
            self._cells.append(self._encode_cell(self._domain(cell), clause))
        for line, clue in enumerate(self._problem.lines):
            if clue is not None:
                self._encode_line(line, clue, clause, check)

    def grid(self, assignment: Sequence[int]) -> bytes:
        def holds(literal: int) -> bool:
            return bool(assignment[literal]) if literal >= 0 else not assignment[~literal]

        return bytes([next(v for v, lit in cell.items() if holds(lit)) for cell in self._cells])

    def has(self, cell: int, value: int) -> int:
        return self._cells[cell].get(value, FALSE)

    def differs_from(self, grid: bytes) -> list[int]:
        literals = [~self.has(cell, value) for cell, value in enumerate(grid)]
        return [literal for literal in literals if literal != FALSE]

    def _new_variable(self) -> int:
        self.variables += 1
        return self.variables - 1

    def _domain(self, cell: int) -> int:
        if self._board:
            return self._board.domain(cell)
        given = self._problem.given(cell)
        if given is not None:
            return 1 << given
        domain = (1 << self._problem.values) - 1
        for line in self._problem.lines_through(cell):
            if (clue := self._problem.lines[line]) is not None and self._problem.values > 2:
                domain &= sum({1, *(1 << ink for _, ink in clue)})
        return domain

    def _ranges(self, line: int) -> list[tuple[int, int]]:
        clue = self._problem.lines[line]
        if clue is None:
            return []
        if self._board:
            return self._board.start_ranges(line)
        slack = len(self._problem.cells_in(line)) - cells_needed(clue)
        ranges, end, previous = [], 0, 0
        for length, ink in clue:
            start = end + (ink == previous)
            ranges.append((start, start + slack))
            end, previous = start + length, ink
        return ranges

    def _encode_cell(self, domain: int, clause: Callable[..., None]) -> dict[int, int]:
        values = [value for value in range(self._problem.values) if domain >> value & 1]
        if len(values) == 1:
            return {values[0]: TRUE}
        if len(values) == 2:
            variable = self._new_variable()
            return {values[0]: ~variable, values[1]: variable}
        literals = {value: self._new_variable() for value in values}
        clause(*literals.values())
        # At most one, by a ladder: `so_far` holds exactly when one of the values so far does.
        earlier, *middle, last = literals.values()
        for own in middle:
            so_far = self._new_variable()
            clause(~earlier, ~own)
            clause(~earlier, so_far)
            clause(~own, so_far)
            clause(~so_far, earlier, own)
            earlier = so_far
        clause(~earlier, ~last)
        return literals

    def _encode_line(
        self, line: int, clue: Blocks, clause: Callable[..., None], check: Check
    ) -> None:
        cells = [self._cells[cell] for cell in self._problem.cells_in(line)]
        if cells_needed(clue) > len(cells):
            clause()
            return
        ranges = self._ranges(line)
        order = [[self._new_variable() for _ in range(low, high)] for low, high in ranges]
        self.starts[line] = [Start(high, by) for (_, high), by in zip(ranges, order, strict=True)]

        def started(block: int, i: int) -> int:
            low, high = ranges[block]
            return FALSE if i < low else TRUE if i >= high else order[block][i - low]

        def ended(block: int, i: int) -> int:
            return started(block, i - clue[block][0])

        def forbid_between(before: int | None, after: int | None, ink: int) -> None:
            begin = 0 if before is None else ranges[before][0] + clue[before][0]
            for i in range(begin, len(cells) if after is None else ranges[after][1]):
                clause(
                    FALSE if before is None else ~ended(before, i),
                    FALSE if after is None else started(after, i),
                    ~cells[i].get(ink, FALSE),
                )

        last_of_ink: dict[int, int] = {}
        for block, ((length, ink), (low, high)) in enumerate(zip(clue, ranges, strict=True)):
            check()
            for i in range(low, high):
                clause(~started(block, i), started(block, i + 1))
                if block:
                    clause(~started(block, i), ended(block - 1, i - (clue[block - 1][1] == ink)))
            for i in range(low, high + length):
                clause(~started(block, i), ended(block, i), cells[i].get(ink, FALSE))
            forbid_between(last_of_ink.get(ink), block, ink)
            last_of_ink[ink] = block
        for ink in range(1, self._problem.values):
            check()
            forbid_between(last_of_ink.get(ink), None, ink)
