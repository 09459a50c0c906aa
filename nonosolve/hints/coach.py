"""Choosing the easiest next step for marks that some solution fits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from nonosolve.grid import UNDECIDED, lines_of, place
from nonosolve.hints import what_if
from nonosolve.hints.lines import Lines, needed, with_only
from nonosolve.hints.wording import Wording, listed
from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.results import Cell, Line, LineStep, Logic, Pictured, SearchResult, Status, Technique
from nonosolve.solving.ladder import Ladder
from nonosolve.solving.variation import Variation

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board


@dataclass(frozen=True)
class Hint(SearchResult, Pictured):
    status: Status
    reason: str
    cells: tuple[Cell, ...] = ()  # for a step, what to mark; for a mistake, the marks to undo
    logic: Logic | None = None
    line: Line | None = None
    technique: Technique | None = None
    because: tuple[Cell, ...] = ()  # the marks that the step cannot do without
    marks: str | None = None  # of its line: those that the argument speaks of
    placements: tuple[str, ...] = ()  # that line's blocks, pushed to the start and to the end
    assumed: Cell | None = None  # what a what-if supposes
    chain: tuple[LineStep, ...] = ()  # what follows from that, up to a line that cannot fit

    @property
    def line_step(self) -> LineStep | None:
        """Itself, if it is an argument within one line."""
        return LineStep._make(vars(self)[name] for name in LineStep._fields) if self.marks else None


class Coach:
    def __init__(
        self, problem: Problem, palette: Mapping[str, str], solution: bytes, options: Options
    ) -> None:
        """The marks are the problem's givens, and `solution` fits them."""
        self._problem, self._solution, self._options = problem, solution, options
        self._check = options.deadline.check
        self._lines = Lines(problem, Wording(problem, palette))
        self._state = self._lines.wording.state
        self._marks = bytearray(problem.with_givens({}).givens)
        self._by_line = list(lines_of(bytes(self._marks), problem.width))
        self._ease: dict[int, tuple[int, int, int]] = {}  # of what each line offers; low is easy
        self._stale = set(range(len(problem.lines)))

    def next_step(self) -> Hint:
        if UNDECIDED not in self._marks:
            return Hint(Status.DONE, "the grid is complete and fits every clue")
        for way in (self._from_one_line, self._from_shared_ink):
            if (step := way()) is not None:
                return step
        return self._from_several_lines()

    def play_step(self) -> Hint:
        """Take the next step, making a free choice where there is one."""
        step, problem = self.next_step(), self._problem
        if step.status is Status.AMBIGUOUS:
            cell = self._marks.index(UNDECIDED)
            choice = f"{step.reason}; make it {self._state(self._solution[cell])}"
            step = replace(step, reason=choice, cells=self._solved(cell))
        for row, column, _ in step.cells:
            cell = row * problem.width + column
            self._marks[cell] = self._solution[cell]
            self._stale.update(problem.lines_through(cell))
        return step

    def _from_one_line(self) -> Hint | None:
        for line in self._stale:
            self._check()
            cells = self._problem.cells_in(line)
            marks = self._by_line[line] = bytes(self._marks[cells.start : cells.stop : cells.step])
            self._ease.pop(line, None)
            if techniques := [own.technique for own in self._lines.findings(line, marks)]:
                easiest, blocks = min(techniques), len(self._problem.lines[line] or ())
                self._ease[line] = easiest, blocks, -techniques.count(easiest)
        self._stale.clear()
        if not self._ease:
            return None
        line = min(self._ease, key=lambda line: (self._ease[line], line))
        marks = self._by_line[line]
        step = self._lines.step(line, marks, next(self._lines.offers(line, marks)))
        return Hint(Status.STEP, logic=Logic.LINE, **step._asdict())

    def _open_cells(self) -> Iterator[int]:
        return (cell for cell, mark in enumerate(self._marks) if mark == UNDECIDED)

    def _allowed(self, cell: int, marks: bytes | None = None) -> list[set[int]]:
        """The values that its row allows a cell, and its column; `marks` are both lines'."""
        row, column = self._problem.lines_through(cell)
        width, marks = self._problem.width, marks or self._by_line[row] + self._by_line[column]
        studies = self._lines.study(row, marks[:width]), self._lines.study(column, marks[width:])
        domains = (own[0][at] for own, at in zip(studies, (cell % width, row), strict=True) if own)
        return [{v for v in range(self._problem.values) if domain >> v & 1} for domain in domains]

    def _options_of(self, cell: int, marks: bytes | None = None) -> set[int]:
        return set.intersection(*self._allowed(cell, marks))

    def _narrowing(self, cell: int) -> tuple[bytes, set[Cell]]:
        """The marks of its row and column that leave a cell its options, and those as cells."""
        problem, options = self._problem, self._options_of(cell)
        row, column = problem.lines_through(cell)
        places = [*problem.cells_in(row), *problem.cells_in(column)]
        marks = self._by_line[row] + self._by_line[column]
        kept = needed(marks, range(len(marks)), lambda own: self._options_of(cell, own) == options)
        return with_only(marks, kept), {problem.to_cell(places[at], marks[at]) for at in kept}

    def _from_shared_ink(self) -> Hint | None:
        cells = self._open_cells() if self._problem.values > 2 else ()
        if (cell := next((c for c in cells if len(self._options_of(c)) == 1), None)) is None:
            return None
        marks, because = self._narrowing(cell)
        sentences, width = [], self._problem.width
        lines, halves = self._problem.lines_through(cell), (marks[:width], marks[width:])
        for line, own, values in zip(lines, halves, self._allowed(cell, marks), strict=True):
            cited = (at for at, mark in enumerate(own) if mark != UNDECIDED)
            states = " or ".join(map(self._state, sorted(values, reverse=True)))
            premise = self._lines.wording.premise(line, own, cited)
            sentences.append(f"{premise} It lets the cell be {states}.")
        where = place(cell, self._problem.width)
        premise = f"Look at {where}. {' '.join(sentences)} Only one choice suits both."
        step = self._step(cell, Logic.LINE, Technique.SHARED_INK, premise)
        return replace(step, because=tuple(sorted(because)))

    def _from_several_lines(self) -> Hint:
        ladder = Ladder(replace(self._problem, givens=bytes(self._marks)), self._options)
        assert ladder.after_lines, "a solution fits the marks"
        # In colour, line logic also carries from line to line which inks a cell cannot have.
        logic = Logic.LINE if (cells := self._decided(ladder.after_lines)) else Logic.PROBING
        if cells := cells or list(self._refutable(ladder.after_lines.copy())):
            step = self._what_if(cells, logic)
            return self._cases(cells[0], logic) if step is None else step
        for cell in self._decided(ladder.after_all_probing):
            premise = "No one what-if is enough. Trying several cells each way, the cases agree."
            return self._step(cell, Logic.PROBING, Technique.CASES, premise)
        variation = Variation(ladder, [self._solution])
        variation.settle(until_one_is_fixed=True)
        for cell in self._decided(variation.board):
            premise = "No short argument decides anything, but a search rules out all else."
            return self._step(cell, Logic.SEARCH, Technique.SEARCH, premise)
        where = place(self._marks.index(UNDECIDED), self._problem.width)
        return Hint(Status.AMBIGUOUS, f"the clues decide nothing more: {where} is a free choice")

    def _refutable(self, board: Board) -> Iterator[int]:
        mark = board.mark()
        for cell in self._open_cells():
            board.narrow(cell, ~(1 << self._solution[cell]))
            fails = not board.propagate(self._check)
            board.undo(mark)
            if fails:
                yield cell

    def _what_if(self, cells: list[int], logic: Logic) -> Hint | None:
        """It decides a cell only if that has just one other choice."""
        wrong = ((cell, self._options_of(cell) - {self._solution[cell]}) for cell in cells)
        suppositions = [(cell, min(values)) for cell, values in wrong if len(values) == 1]
        found = what_if.shortest(self._lines, self._by_line, suppositions, self._check)
        if found is None:
            return None
        cell, value, chain = found
        problem, (axis, index) = self._problem, chain[-1].line
        cited = {own for link in chain for own in link.because}
        real = {c for c in cited if self._marks[c.row * problem.width + c.column] != UNDECIDED}
        premise = f"What if {place(cell, problem.width)} were {self._state(value)}?"
        if problem.values > 2:
            real |= self._narrowing(cell)[1]
            premise += " Its row and column allow only one other choice."
        premise += f" Then {axis} {index + 1} could not be finished."
        return replace(
            self._step(cell, logic, Technique.WHAT_IF, premise),
            because=tuple(sorted(real)),
            assumed=problem.to_cell(cell, value),
            chain=tuple(chain),
        )

    def _cases(self, cell: int, logic: Logic) -> Hint:
        """A what-if for each of a coloured cell's other choices."""
        cases = []
        for value in sorted(self._options_of(cell) - {self._solution[cell]}):
            board = new_board(replace(self._problem, givens=bytes(self._marks)))
            board.narrow(cell, 1 << value)
            board.propagate(self._check)
            cases.append(f"{self._state(value)} fails in {self._problem.name(board.failed_line())}")
        where = place(cell, self._problem.width)
        premise = f"Try each choice at {where}, and follow the lines: {listed(cases)}."
        return self._step(cell, logic, Technique.CASES, premise)

    def _decided(self, board: Board | None) -> list[int]:
        grid = board.grid() if board else self._marks
        return [cell for cell in self._open_cells() if grid[cell] != UNDECIDED]

    def _solved(self, cell: int) -> tuple[Cell]:
        return (self._problem.to_cell(cell, self._solution[cell]),)

    def _step(self, cell: int, logic: Logic, technique: Technique, premise: str) -> Hint:
        where, state = place(cell, self._problem.width), self._state(self._solution[cell])
        reason = f"{premise} So {where} is {state}."
        return Hint(Status.STEP, reason, self._solved(cell), logic, technique=technique)
