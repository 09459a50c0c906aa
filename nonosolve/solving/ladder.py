"""The ladder: arithmetic, line logic, probing, and then the schedule of searching methods."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Self

from nonosolve.checking import check
from nonosolve.clues import cells_needed, ink_totals
from nonosolve.errors import OutOfTime
from nonosolve.grid import UNDECIDED
from nonosolve.logic import UNLIMITED, kernel, new_board
from nonosolve.logic.interface import Outcome
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.puzzle import Puzzle
from nonosolve.results import Logic, Prover

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board


_SMALL = 10_000  # cells
_MISTRANSLATED = "the solvers were given another puzzle than yours; please report it"


@contextmanager
def within_memory() -> Iterator[None]:
    """Running out of memory leaves a question undecided, as running out of time does."""
    try:
        yield
    except MemoryError:
        raise OutOfTime("memory ran out") from None
    except RuntimeError as error:
        if not str(error).startswith("Could not allocate"):  # how pybind11 says it
            raise
        raise OutOfTime("memory ran out") from None


class Ladder:
    """The work on one problem. Each rung runs at most once, whichever question asks for it."""

    def __init__(
        self,
        problem: Problem,
        options: Options,
        effort: int = UNLIMITED,
        puzzle: Puzzle | None = None,
    ) -> None:
        """`effort` bounds the search in work, for callers that try many problems repeatably.

        A ladder whose answers reach a caller comes from `of`, and holds them to `puzzle`.
        """
        self.problem, self.options, self._effort, self.puzzle = problem, options, effort, puzzle
        self._check = options.deadline.check
        # Who showed that the solutions had run out. The arithmetic counts as the kernel's.
        self.proved_by: tuple[Prover, ...] = ("kernel",)

    @classmethod
    def of(cls, puzzle: Puzzle, options: Options) -> Self:
        problem = Problem.of(puzzle)
        # A translation that adds a demand loses solutions, which no check of a grid can notice.
        if not problem.translates_back_to(puzzle):
            raise RuntimeError(_MISTRANSLATED)
        return cls(problem, options, puzzle=puzzle)

    def with_givens(self, more: Mapping[int, int]) -> Self:
        """The same puzzle with more cells given. They must agree with its own."""
        return type(self)(self.problem.with_givens(more), self.options, puzzle=self.puzzle)

    def solutions(self, known: Collection[bytes] = ()) -> Generator[bytes, None, None]:
        """Each solution outside `known`, checked by run encoding.

        It ends only when there is provably no other, and raises OutOfTime otherwise.
        """
        self._check()
        # The arithmetic can only explain a failure, and most small puzzles end on the first rung.
        quick = self.options.engine == "auto" and self.problem.size <= _SMALL
        if not (quick and _is_solved(self.after_lines)) and self._miscount:
            return
        with within_memory(), closing(self._engine(known)) as found:
            for grid in found:
                yield self.verified(grid)

    def cross_check(self, solutions: Collection[bytes]) -> None:
        """Have CP-SAT prove again, from the bare clues, that there are no others."""
        if self.proved_by == ("cpsat",):
            return
        from nonosolve.engines import cpsat

        try:
            with (
                within_memory(),
                closing(cpsat.solutions(self.problem, self.options, solutions)) as found,
            ):
                other = next(found, None)
        except OutOfTime as stop:
            raise OutOfTime(f"{stop} before CP-SAT had proved it again") from None
        if other is not None:
            grid = " ".join(self.problem.to_grid(self.verified(other)))
            raise RuntimeError(
                f"the cross-check failed: CP-SAT found a solution that {self.proved_by[0]} had"
                f" ruled out; please report it: {grid}"
            )
        self.proved_by = (self.proved_by[0], "cpsat")

    def verified(self, grid: bytes) -> bytes:
        problem, puzzle = self.problem, self.puzzle
        if puzzle and problem.allows(grid) and check(puzzle, problem.to_grid(grid)).ok:
            return grid
        if not problem.accepts(grid, self._check):
            raise RuntimeError("a solver returned a grid that breaks the clues; please report it")
        if puzzle:
            raise RuntimeError(_MISTRANSLATED)
        return grid

    def _engine(self, known: Collection[bytes]) -> Generator[bytes, None, None]:
        if self.options.engine == "cpsat":
            from nonosolve.engines import cpsat

            self.proved_by = ("cpsat",)
            return cpsat.solutions(self.problem, self.options, known)
        if self.options.engine == "constraint":
            from nonosolve.engines import second_opinion

            self.proved_by = ("constraint",)
            return second_opinion.solutions(self.problem, self.options, known)
        return self._climb(known)

    def _climb(self, known: Collection[bytes]) -> Generator[bytes, None, None]:
        board = self.after_probing
        if board is None:
            return
        grid = board.grid()
        if UNDECIDED in grid:
            from nonosolve.solving.schedule import Schedule

            schedule = Schedule(self.problem, board, self.options, self._effort)
            yield from schedule.solutions(known)
            self.proved_by = tuple(dict.fromkeys(("kernel", schedule.prover)))
        elif grid not in known:
            yield grid

    @cached_property
    def _lines(self) -> tuple[Board, bool]:
        board = new_board(self.problem)
        return board, board.propagate(self._check)

    @property
    def after_lines(self) -> Board | None:
        """What line logic decides, or None if it meets a contradiction."""
        board, consistent = self._lines
        return board if consistent else None

    @cached_property
    def after_probing(self) -> Board | None:
        """The same, after a bounded amount of probing."""
        return self._probed(self.after_lines, min(kernel().tuning.probing_work, self._effort // 4))

    @cached_property
    def after_all_probing(self) -> Board | None:
        return self._probed(self.after_probing, UNLIMITED)

    def _probed(self, board: Board | None, work: int) -> Board | None:
        if board is None or _is_solved(board):
            return board
        board = board.copy()
        return (
            None
            if kernel().techniques.Prober(board).run(work, self._check) == Outcome.EXHAUSTED
            else board
        )

    def is_solved_by(self, logic: Logic) -> bool:
        """Whether that reasoning is enough for a problem known to have exactly one solution."""
        with within_memory():
            if _is_solved(self.after_lines) or logic is Logic.SEARCH:
                return True
            return logic is Logic.PROBING and _is_solved(self.after_all_probing)

    def reason(self) -> str:
        """Why there is no solution, once that is known."""
        if self._miscount:
            return self._miscount
        try:
            if self.after_lines is None:
                line = self.problem.name(self._lines[0].failed_line())
                cause = "the crossing lines" + (" and the givens" if self.problem.givens else "")
                return f"line logic fails at {line}: its clue cannot fit what {cause} force"
        except OutOfTime as stop:
            return f"no grid fits every clue; {stop} before the cause was found"
        return "each line can be filled, but no way of filling them all agrees"

    @cached_property
    def _miscount(self) -> str | None:
        return next(self._miscounts(), None)

    def _miscounts(self) -> Iterator[str]:
        problem = self.problem
        for line, clue in enumerate(problem.lines):
            self._check()
            needed, size = cells_needed(clue or ()), len(problem.cells_in(line))
            if needed > size:
                yield f"the clue of {problem.name(line)} needs {needed} cells, but it has {size}"
        totals = (
            ink_totals(problem.lines[: problem.height]),
            ink_totals(problem.lines[problem.height :]),
        )
        for value in range(1, problem.values):
            across, down = totals[0][value], totals[1][value]
            if across != down and None not in problem.lines:
                symbol = problem.symbol(value)
                kind = "filled cells" if symbol == "#" else f"cells of colour {symbol}"
                yield f"the totals differ: {across} {kind} by the rows, {down} by the columns"


def _is_solved(board: Board | None) -> bool:
    return board is not None and UNDECIDED not in board.grid()
