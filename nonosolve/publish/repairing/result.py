"""What repairing and making return."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from nonosolve.clues import Clue
from nonosolve.grid import Grid
from nonosolve.publish.difficulty import Difficulty
from nonosolve.puzzle import Puzzle
from nonosolve.results import Cell, Line, SearchResult, Status
from nonosolve.serialising import NOT_IN_JSON, Key


class Edit(NamedTuple):
    row: int
    column: int
    before: Annotated[str, Key("from")]
    after: Annotated[str, Key("to")]


@dataclass(frozen=True)
class Fix:
    """A new clue for one line that makes the puzzle solvable."""

    axis: str
    index: int
    clue: Clue
    slip: str  # the mistake that it would undo
    unique: bool  # the corrected puzzle is proved to have exactly one solution


@dataclass(frozen=True)
class Miscount:
    """A line that was left out, and would have this index, or one that is there in excess."""

    axis: str
    index: int
    slip: str  # "missing" or "extra"
    clue: Clue = ()  # that fits there, or that is too many
    likely: bool = True  # it gives a better picture than any of the `fixes` does


class Candidate(NamedTuple):
    """One way to make a picture."""

    style: str
    size: int  # as `make` would be given it
    grade: str | None
    likeness: float
    result: Annotated["RepairResult", NOT_IN_JSON]


@dataclass(frozen=True)
class RepairResult(SearchResult):
    status: Status
    puzzle: Annotated[Puzzle | None, Key("repaired")] = None  # proved, if repaired or unchanged
    before: Annotated[Grid | None, NOT_IN_JSON] = None  # the picture that the repair started from
    edits: tuple[Edit, ...] = ()
    givens: tuple[Cell, ...] = ()
    fixes: tuple[Fix, ...] = ()  # alternatives, the likeliest first
    backwards: str | None = None  # the axis whose clues are all entered backwards
    conflict: tuple[Line, ...] = ()  # lines whose clues cannot all hold
    reason: str | None = None
    warnings: tuple[str, ...] = ()  # about a picture that was made
    _source: bytes = field(default=b"", repr=False, compare=False)  # a small PNG of the original
    miscounts: tuple[Miscount, ...] = ()  # alternatives, each of which makes the clues solvable
    likeness: float | None = None  # of a picture that was made to its source, from 0 to 1
    difficulty: Difficulty | None = None  # of `puzzle`
    style: str | None = None  # of a picture that was made
    candidates: tuple[Candidate, ...] = field(default=(), repr=False)  # all that `make` chose from
