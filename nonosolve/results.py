"""One frozen result for each question. Positions count from 0."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, NoReturn, Self, TypeAlias

from nonosolve.clues import Clue
from nonosolve.grid import Grid
from nonosolve.serialising import SPREAD, Key, Serialisable
from nonosolve.text import digits

if TYPE_CHECKING:
    from nonosolve.puzzle import Puzzle


class Status(StrEnum):
    VALID = auto()
    INVALID = auto()
    INCOMPLETE = auto()
    SOLVED = auto()
    UNIQUE = auto()
    MULTIPLE = auto()
    UNSOLVABLE = auto()
    UNKNOWN = auto()
    EXACT = auto()
    AT_LEAST = auto()
    PRINTED = auto()
    REPAIRED = auto()
    UNCHANGED = auto()
    SUGGESTED = auto()
    FAILED = auto()
    STEP = auto()
    MISTAKE = auto()
    DONE = auto()
    AMBIGUOUS = auto()
    GENERATED = auto()
    SCANNED = auto()
    UNUSED = auto()


class Logic(StrEnum):
    """The deepest reasoning that a puzzle, or a step, needs."""

    LINE = auto()
    PROBING = auto()
    SEARCH = auto()

    def harder_than(self, other: "Logic") -> bool:
        return list(Logic).index(self) > list(Logic).index(other)


class Technique(StrEnum):
    """The argument for a step, the easiest first."""

    FINISHED = auto()
    OVERLAP = auto()
    OUT_OF_REACH = auto()
    WHOLE_BLOCK = auto()
    TOO_SMALL = auto()
    GLUE = auto()
    TOO_LONG = auto()
    WHOLE_LINE = auto()
    SHARED_INK = auto()
    WHAT_IF = auto()
    CASES = auto()
    SEARCH = auto()


TECHNIQUES = tuple(Technique)
Prover: TypeAlias = Literal["kernel", "cpsat", "constraint"]


class Position(NamedTuple):
    row: int
    column: int


class Line(NamedTuple):
    axis: str  # "row" or "column"
    index: int  # type: ignore[assignment]  # it hides the tuple's method

    @classmethod
    def numbered(cls, line: int, height: int) -> "Line":
        """Solvers number the rows first, and then the columns."""
        return cls("row", line) if line < height else cls("column", line - height)


class Cell(NamedTuple):
    row: int
    column: int
    value: str


class LineStep(NamedTuple):
    """An argument within one line. One without cells shows that the line cannot be finished."""

    line: Line
    technique: Technique
    because: tuple[Cell, ...]  # the marks that it cannot do without
    cells: tuple[Cell, ...]
    reason: str
    marks: str  # the line, with those that the argument speaks of
    placements: tuple[str, ...]  # its blocks, pushed to the start and to the end


@dataclass(frozen=True)
class Mismatch:
    axis: str
    index: int
    expected: Clue
    found: Clue


class Pictured:
    """A result that a notebook draws on the grid that it is about."""

    def _about(self, puzzle: "Puzzle", grid: Grid | None) -> Self:
        vars(self)["_subject"] = puzzle, grid
        return self

    def __getstate__(self) -> dict[str, object]:
        """A pickle must not carry the puzzle, which may hold its answer."""
        return {name: value for name, value in vars(self).items() if name != "_subject"}

    def _repr_html_(self) -> str | None:
        from nonosolve.render.notebook import result_html

        return result_html(self, *vars(self)["_subject"]) if "_subject" in vars(self) else None


@dataclass(frozen=True)
class CheckResult(Serialisable, Pictured):
    status: Status
    mismatches: tuple[Mismatch, ...]
    broken_givens: tuple[Cell, ...]  # each with the value that it was given

    @property
    def ok(self) -> bool:
        return self.status is Status.VALID

    def __bool__(self) -> bool:
        return self.ok


class SearchResult(Serialisable):
    """A result that may be undecided, and so is neither true nor false."""

    def __bool__(self) -> NoReturn:
        advice = "use its ok" if hasattr(self, "ok") else "compare its status"
        raise TypeError(f"this {type(self).__name__} may be undecided; {advice} instead")


@dataclass(frozen=True)
class SolveResult(SearchResult):
    status: Status
    grid: Grid | None = None
    reason: str | None = None
    proved_by: tuple[Prover, ...] | None = None  # None where nothing needed proof


@dataclass(frozen=True)
class UniquenessResult(SearchResult):
    status: Status
    solutions: tuple[Grid, ...] = ()
    logic: Logic | None = None
    reason: str | None = None
    proved_by: tuple[Prover, ...] | None = None


@dataclass(frozen=True)
class ConfirmResult(SearchResult):
    check: Annotated[CheckResult, SPREAD]
    uniqueness: Status | None = None  # None unless the grid is valid
    other: Grid | None = None
    proved_by: tuple[Prover, ...] | None = None

    @property
    def status(self) -> Status:
        return self.check.status


@dataclass(frozen=True)
class CountResult(SearchResult):
    status: Status
    count: int
    reason: str | None = None  # why there is no solution, or why the count was cut short
    proved_by: tuple[Prover, ...] | None = None

    @property
    def exact(self) -> bool:
        return self.status is Status.EXACT

    @property
    def count_text(self) -> Annotated[str, Key("count_text")]:
        """The count in digits, since JavaScript rounds past 2^53."""
        return digits(self.count)
