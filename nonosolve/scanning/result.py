"""What a scan returns."""

from dataclasses import dataclass, field
from typing import Annotated

from nonosolve.clues import Clue
from nonosolve.puzzle import Puzzle
from nonosolve.results import Line, SearchResult, Status
from nonosolve.serialising import NOT_IN_JSON, Key


@dataclass(frozen=True)
class Correction:
    """A line whose likeliest reading, `read`, left the puzzle without a solution."""

    axis: str
    index: int
    read: Clue
    clue: Clue


@dataclass(frozen=True)
class ScanResult(SearchResult):
    status: Status
    puzzle: Annotated[Puzzle | None, Key("scanned")] = None  # only when it is scanned
    corrections: tuple[Correction, ...] = ()
    # An unconfirmed reading, if every line has one.
    draft: Annotated[Puzzle | None, NOT_IN_JSON] = None
    doubtful: tuple[Line, ...] = ()
    reason: str | None = None
    preview: Annotated[bytes | None, NOT_IN_JSON] = field(default=None, repr=False)  # a PNG
    # That reading to edit, with ? for a clue that was not read.
    draft_text: Annotated[str | None, Key("draft")] = None
    warnings: tuple[str, ...] = ()
