"""One line by itself: what its clue forces and why, and every way to place it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from nonosolve.clues import read_clues
from nonosolve.errors import GridError, LimitError, quoted
from nonosolve.grid import UNDECIDED, Grid
from nonosolve.hints.lines import Lines
from nonosolve.hints.wording import Wording
from nonosolve.limits import MAX_PLACEMENTS, check_size
from nonosolve.logic.problem import Problem
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.results import LineStep, Status
from nonosolve.serialising import Serialisable


@dataclass(frozen=True)
class LineResult(Serialisable):
    status: Status  # step; done; ambiguous, if it forces nothing more; or unsolvable
    forced: str | None = None  # the marks, with all that the clue forces
    steps: tuple[LineStep, ...] = ()
    placements: tuple[str, ...] | None = None  # if they were asked for
    reason: str | None = None


def solve_line(clue: Iterable[Any], cells: str) -> str | None:
    """What one line's clue forces in `cells`, or None if nothing fits. `?` is undecided."""
    lines, marks = _line(clue, cells)
    return lines.text(_forced(lines, marks)) if marks and lines.study(0, marks) else None


def explain_line(clue: Iterable[Any], cells: str | int, *, all: bool = False) -> LineResult:
    """The steps that a clue allows in `cells`, which are marks or a length.

    With `all`, also every placement that fits the marks.
    """
    if isinstance(cells, int):
        if cells < 1:
            raise GridError(f"a line has 1 cell or more, not {cells}")
        check_size(cells, 1)
        cells = "?" * cells
    lines, marks = _line(clue, cells)
    if not marks or not lines.study(0, marks):
        reason = "no placement of the clue fits"
        return LineResult(Status.UNSOLVABLE, placements=() if all else None, reason=reason)
    placements = tuple(islice(_placements(lines, marks), MAX_PLACEMENTS + 1)) if all else None
    if placements and len(placements) > MAX_PLACEMENTS:
        raise LimitError(f"a list of more than {MAX_PLACEMENTS:,} placements is past the limit")
    steps, now = [], bytearray(marks)
    while found := next(lines.offers(0, bytes(now)), None):
        steps.append(lines.step(0, bytes(now), found))
        for own in found:
            now[own.cell] = own.value
    if steps or UNDECIDED not in now:
        status = Status.STEP if steps else Status.DONE
        return LineResult(status, lines.text(bytes(now)), tuple(steps), placements)
    return LineResult(Status.AMBIGUOUS, cells, (), placements, "the clue forces no further cell")


def _line(clue: Iterable[Any], cells: str) -> tuple[Lines, bytes]:
    """There are no marks if one is in an ink that the clue lacks."""
    if not isinstance(cells, str):
        raise GridError(f"the cells are a string such as ??#.?, not {quoted(cells)}")
    (blocks,) = read_clues([clue], "row")
    marks = Grid([cells])
    puzzle = Puzzle([blocks], [[]] * marks.width)
    problem = Problem.of(puzzle)
    lines = Lines(problem, Wording(problem, puzzle.palette, "the line"))
    try:
        return lines, problem.to_values(fitted(puzzle, marks))
    except GridError:
        return lines, b""


def _forced(lines: Lines, marks: bytes) -> bytes:
    found = {own.cell: own.value for own in lines.findings(0, marks)}
    return bytes(found.get(at, mark) for at, mark in enumerate(marks))


def _placements(lines: Lines, marks: bytes) -> Iterator[str]:
    """From the leftmost. Line logic is exact, so no branch is a dead end."""
    pending = [marks]
    while pending:
        marks = _forced(lines, pending.pop())
        if (at := marks.find(UNDECIDED)) < 0:
            yield lines.text(marks)
            continue
        study = lines.study(0, marks)
        values = (v for v in range(lines.problem.values) if study and study[0][at] >> v & 1)
        pending += [marks[:at] + bytes([value]) + marks[at + 1 :] for value in values]
