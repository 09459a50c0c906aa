"""What the compiled kernel offers. The Python twin offers all but the heuristic finders.

Cells are numbered row by row, and lines rows first. A grid is one byte a cell, 255 where it is
undecided. A domain has bit v set while its cell may take value v. A slice is an amount of work,
one unit being roughly ten nanoseconds of the kernel. `check` stops any call by raising, after
which the object must not be used again.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol, Self, TypeAlias

from nonosolve.logic.tuning import Temper

Check: TypeAlias = Callable[[], None]


class Outcome(IntEnum):
    """How any bounded search ends. The compiled kernel returns these as plain numbers."""

    PAUSED = 0  # undecided: it ran out of work, or gave up
    FOUND = 1
    EXHAUSTED = 2  # proved: there is no solution that was not forbidden


class Course(IntEnum):
    """Which value a search tries first."""

    SAVED = 0  # the one that it last had, which finds a solution soonest
    AIM = 1  # which finds one close to a known solution
    CONTRARY = 2  # the one that it did not last have, so that searches which share lessons differ


class Finding(NamedTuple):
    """A cell that a line forces. Its argument names some cells, and the length of a block."""

    technique: int  # its place in TECHNIQUES
    start: int
    end: int  # one past the last
    length: int
    cell: int  # along the line
    value: int


# The domain that a line allows each cell, each block's earliest and latest start, and the findings.
Study: TypeAlias = tuple[list[int], list[tuple[int, int]], list[tuple[int, ...]]]


class Board(Protocol):
    """What is known about each cell."""

    def copy(self) -> Self: ...

    def grid(self) -> bytes: ...

    def domain(self, cell: int, /) -> int: ...

    def narrow(self, cell: int, allowed: int, /) -> bool:
        """Keep only the allowed values. False, with nothing changed, if none would be left."""

    def propagate(self, check: Check, /) -> bool:
        """Run line logic to its fixed point. After False the board is good only for `undo`."""

    def revise(self, line: int, /) -> bool:
        """Run line logic on one line. False, with nothing changed, if no placement fits."""

    def sweeps(self, check: Check, /) -> list[int]:
        """How many lines would make progress in each sweep, when all are solved at once."""

    def freedom(self, check: Check, /) -> int:
        """The cells that movable blocks sweep, at a fixed point: a measure of what is left."""

    def removals(self, mark: int, /) -> list[tuple[int, int]]:
        """Each (cell, value) ruled out since the mark, in order."""

    def failed_line(self) -> int:
        """The line with no placement, after `propagate` returned False."""

    def mark(self) -> int:
        """A point to undo to. Take it only at a fixed point."""

    def undo(self, mark: int, /) -> None: ...

    def start_ranges(self, line: int, /) -> list[tuple[int, int]]:
        """The earliest and latest start of each block, at a fixed point."""

    def regions(self, cells: Sequence[int], check: Check, /) -> list[tuple[bytes, list[int]]]:
        """Split whole regions, in ascending order, into independent ones of open cells.

        Regions with equal keys have equal solutions.
        """


class Prober(Protocol):
    def run(self, work: int, check: Check, /) -> int:
        """FOUND at the fixed point of probing, EXHAUSTED on a contradiction, or PAUSED."""


class Search(Protocol):
    """An exact search that can be resumed."""

    def run(self, work: int, check: Check, /) -> int:
        """FOUND a solution, EXHAUSTED when only forbidden ones exist, or PAUSED."""

    def run_without(self, cell: int, value: int, work: int, check: Check, /) -> int:
        """The same, among the grids in which the cell does not have the value."""

    def solution(self) -> bytes:
        """The grid, straight after FOUND."""

    def forbid(self, grid: bytes, /) -> None: ...

    def prefer(self, grid: bytes, /) -> None:
        """Look near this grid first."""

    def aim_at(self, grid: bytes, check: Check, /) -> None:
        """Set what `steer` steers to. A solution must not have been forbidden yet."""

    def steer(self, course: Course, /) -> None:
        """Until `aim_at` has been called, the course stays SAVED."""

    def take_lessons(self) -> object:
        """Its best clauses since the last call. Only the compiled kernel has any."""

    def adopt(self, lessons: object, /) -> None:
        """Those of a search of the same board, which has forbidden no grid that this has not."""


class Belief(Protocol):
    """Belief propagation. It proves nothing."""

    def sweep_work(self) -> int: ...

    def restart(self) -> None: ...

    def run(self, sweeps: int, rate: float, damping: float, check: Check, /) -> bool:
        """Whether the guess is now a solution."""

    def guess(self) -> bytes: ...


class Finish(Search, Protocol):
    def start(self, belief: Belief, trust: float, /) -> None:
        """Make `run` complete the belief's guess, assuming that share of its open cells."""


class Projections(Protocol):
    """Alternating projections. They prove nothing, and may find a solution again."""

    def run(self, work: int, check: Check, /) -> int: ...

    def solution(self) -> bytes: ...


class Hunt(Protocol):
    """A local search for another solution near a known one. It proves nothing."""

    def run(self, work: int, check: Check, /) -> int: ...

    def solution(self) -> bytes: ...


_Board: TypeAlias = Board  # inside Techniques, the plain name means the attribute


class Techniques(Protocol):
    """The module itself. Each technique starts from a board at a fixed point of line logic."""

    Board: Callable[..., Board]
    # Of a clue, a line's marks and the number of values; None if the clue does not fit.
    study: Callable[[Sequence[tuple[int, int]], bytes, int], Study | None]
    # A person's solving, from a fresh board of a solvable puzzle until line logic stalls.
    # Each round is its technique, and the steps that it took.
    rounds: Callable[[_Board, Check], list[tuple[int, int]]]
    Prober: Callable[[_Board], Prober]
    Search: Callable[[_Board, Check], Search]
    Finish: Callable[[_Board, Check], Finish]
    Belief: Callable[[_Board, int, int, Check], Belief]
    Projections: Callable[[_Board, Temper, int, int, Check], Projections]
    Hunt: Callable[[_Board, bytes, int, Check], Hunt]
