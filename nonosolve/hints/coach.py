"""Choosing the easiest next step for marks that some solution fits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from nonosolve.grid import UNDECIDED, place
from nonosolve.hints.wording import Kind, line_reason, state
from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.results import Cell, Line, Logic, SearchResult, Status
from nonosolve.solving.ladder import Ladder
from nonosolve.solving.variation import Variation

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board


@dataclass(frozen=True)
class Hint(SearchResult):
    status: Status
    reason: str
    cells: tuple[Cell, ...] = ()  # for a step, what to mark; for a mistake, the marks to undo
    logic: Logic | None = None
    line: Line | None = None


class _Offer(NamedTuple):
    """What one line decides. Easier offers sort first."""

    kind: Kind
    movable_blocks: int
    fewer_cells: int
    line: int
    decided: dict[int, int]
    ranges: list[tuple[int, int]]


class Coach:
    def __init__(self, problem: Problem, solution: bytes, options: Options) -> None:
        """The marks are the problem's givens, and `solution` fits them."""
        self._problem, self._solution, self._options = problem, solution, options
        self._check = options.deadline.check
        self._marks = bytearray(problem.with_givens({}).givens)
        self._board = new_board(problem)  # holds the marks and nothing deduced from them
        self._offers: dict[int, _Offer] = {}
        self._stale = set(range(len(problem.lines)))

    def next_step(self) -> Hint:
        if UNDECIDED not in self._marks:
            return Hint(Status.DONE, "the grid is complete and fits every clue")
        step = self._from_one_line()
        return self._from_several_lines() if step is None else step

    def play_step(self) -> Hint:
        """Take the next step, making a free choice where there is one."""
        step, problem = self.next_step(), self._problem
        if step.status is Status.AMBIGUOUS:
            cell = self._marks.index(UNDECIDED)
            choice = f"{step.reason}; make it {state(problem, self._solution[cell])}"
            step = replace(
                step, reason=choice, cells=(problem.to_cell(cell, self._solution[cell]),)
            )
        for row, column, _ in step.cells:
            cell = row * problem.width + column
            self._marks[cell] = self._solution[cell]
            self._board.narrow(cell, 1 << self._solution[cell])
            self._stale.update(problem.lines_through(cell))
        return step

    def _from_one_line(self) -> Hint | None:
        for line in self._stale:
            self._check()
            self._offers.pop(line, None)
            if offer := self._offer(line):
                self._offers[line] = offer
        self._stale.clear()
        if not self._offers:
            return None
        problem, best = self._problem, min(self._offers.values())
        cells = problem.cells_in(best.line)
        return Hint(
            Status.STEP,
            line_reason(problem, best.line, best.kind, best.decided, best.ranges),
            tuple(problem.to_cell(cells[i], value) for i, value in sorted(best.decided.items())),
            Logic.LINE,
            problem.position(best.line),
        )

    def _offer(self, line: int) -> _Offer | None:
        board, cells = self._board, self._problem.cells_in(line)
        mark = board.mark()
        board.revise(line)
        narrowed = {cell for cell, _ in board.removals(mark)}
        decided = {
            cells.index(cell): self._solution[cell]
            for cell in narrowed
            if board.domain(cell).bit_count() == 1
        }
        ranges = board.start_ranges(line) if decided else []
        board.undo(mark)
        if not decided:
            return None
        marks = self._marks[cells.start : cells.stop : cells.step]
        blocks = self._problem.lines[line] or ()
        filled = len(marks) - marks.count(UNDECIDED) - marks.count(0)
        if not blocks:
            kind = Kind.NO_BLOCKS
        elif filled == sum(length for length, _ in blocks):
            kind = Kind.ALL_BLOCKS_DONE
        elif marks.count(UNDECIDED) == len(marks):
            kind = Kind.FROM_THE_CLUE_ALONE
        else:
            kind = Kind.FROM_MARKS
        movable = sum(earliest < latest for earliest, latest in ranges)
        return _Offer(kind, movable, -len(decided), line, decided, ranges)

    def _from_several_lines(self) -> Hint:
        ladder = Ladder(replace(self._problem, givens=bytes(self._marks)), self._options)
        assert ladder.after_lines, "a solution fits the marks"
        if (cell := self._first_decided(ladder.after_lines)) is not None:
            premise = "taken together, the colours that the rows and columns allow leave one choice"
            return self._step(cell, Logic.LINE, premise)
        if (step := self._shortest_what_if(ladder.after_lines.copy())) is not None:
            return step
        if (cell := self._first_decided(ladder.after_all_probing)) is not None:
            premise = "this needs several what-ifs: trying cells each way leads to the same result"
            return self._step(cell, Logic.PROBING, premise)
        variation = Variation(ladder, [self._solution])
        variation.settle(until_one_is_fixed=True)
        if (cell := self._first_decided(variation.board)) is not None:
            premise = (
                "no short argument decides anything; a search shows that every solution agrees"
            )
            return self._step(cell, Logic.SEARCH, premise)
        where = place(self._marks.index(UNDECIDED), self._problem.width)
        return Hint(Status.AMBIGUOUS, f"the clues decide nothing more: {where} is a free choice")

    def _shortest_what_if(self, board: Board) -> Hint | None:
        problem, mark = self._problem, board.mark()
        shortest: tuple[int, int, int] | None = None
        for cell in (cell for cell, value in enumerate(self._marks) if value == UNDECIDED):
            board.narrow(cell, ~(1 << self._solution[cell]))
            if not board.propagate(self._check):
                attempt = (board.mark() - mark, cell, board.failed_line())
                shortest = min(shortest or attempt, attempt)
            board.undo(mark)
        if shortest is None:
            return None
        _, cell, failed = shortest
        value = self._solution[cell]
        wrong = state(problem, 1 - value) if problem.values == 2 else f"not {state(problem, value)}"
        premise = (
            f"this needs a what-if: if {place(cell, problem.width)} were {wrong},"
            f" following the lines would leave no way to fit the clue of {problem.name(failed)}"
        )
        return self._step(cell, Logic.PROBING, premise)

    def _first_decided(self, board: Board | None) -> int | None:
        pairs = enumerate(zip(board.grid() if board else b"", self._marks, strict=False))
        return next((cell for cell, (known, mark) in pairs if known != mark), None)

    def _step(self, cell: int, logic: Logic, premise: str) -> Hint:
        problem, value = self._problem, self._solution[cell]
        reason = f"{premise}, so {place(cell, problem.width)} is {state(problem, value)}"
        return Hint(Status.STEP, reason, (problem.to_cell(cell, value),), logic)
