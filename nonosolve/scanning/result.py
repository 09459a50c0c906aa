"""What a scan returns."""

from dataclasses import dataclass, field

from nonosolve.clues import Clue
from nonosolve.puzzle import Puzzle
from nonosolve.results import SearchResult, Status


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
    puzzle: Puzzle | None = None  # only when it is scanned
    corrections: tuple[Correction, ...] = ()
    draft: Puzzle | None = None  # an unconfirmed reading, if every line has one
    doubtful: tuple[tuple[str, int], ...] = ()
    reason: str | None = None
    preview: bytes | None = field(default=None, repr=False)  # a PNG file's content
    draft_text: str | None = None  # that reading to edit, with ? for a clue that was not read
