"""What one line's marks force, and the easiest argument for each: kernel/techniques.h in Python."""

from collections.abc import Container
from typing import TypeAlias

from nonosolve.grid import UNDECIDED
from nonosolve.logic.interface import Study
from nonosolve.logic.twin.lines import Clue, set_bits, solve_line
from nonosolve.results import TECHNIQUES, Technique

_Argument: TypeAlias = tuple[Technique, range, int]  # with the cells and the length that it names
_NONE = range(0)


def study(clue: Clue, marks: bytes, values: int) -> Study | None:
    size = len(marks)
    may = [sum(1 << i for i in range(size) if marks[i] in (v, UNDECIDED)) for v in range(values)]
    if (solved := solve_line(clue, size, may)) is None:
        return None
    allowed = [sum((cells >> i & 1) << v for v, cells in enumerate(solved[0])) for i in range(size)]
    ranges = [(next(set_bits(starts)), starts.bit_length() - 1) for starts in solved[1]]
    line, findings = _Line(clue, marks, ranges), list[tuple[int, ...]]()
    for cell, domain in enumerate(allowed):
        if marks[cell] == UNDECIDED and domain.bit_count() == 1:
            technique, span, length = line.why(cell, value := domain.bit_length() - 1)
            rank = TECHNIQUES.index(technique)
            findings.append((rank, span.start, span.stop, length, cell, value))
    return allowed, ranges, findings


class _Line:
    def __init__(self, clue: Clue, marks: bytes, ranges: list[tuple[int, int]]) -> None:
        self._marks = marks
        self._blocks = [
            (length, ink, range(earliest, latest + length))
            for (length, ink), (earliest, latest) in zip(clue, ranges, strict=True)
        ]
        filled = len(marks) - marks.count(0) - marks.count(UNDECIDED)
        self._is_finished = filled == sum(length for length, _ in clue)

    def why(self, cell: int, value: int) -> _Argument:
        if self._is_finished:
            return Technique.FINISHED, _NONE, 0
        found = self._why_filled(cell, value) if value else self._why_empty(cell)
        return found or (Technique.WHOLE_LINE, _NONE, 0)

    def _around(self, cell: int, marks: Container[int]) -> range:
        start, end = cell, cell + 1
        while start and self._marks[start - 1] in marks:
            start -= 1
        while end < len(self._marks) and self._marks[end] in marks:
            end += 1
        return range(start, end)

    def _owners(self, run: range, ink: int) -> list[int]:
        """The lengths of the blocks that the run could belong to."""
        room = self._around(run.start, (ink, UNDECIDED))
        return [
            length
            for length, own, reach in self._blocks
            if own == ink and run[0] in reach and run[-1] in reach
            if len(run) <= length <= len(room)
        ]

    def _why_filled(self, cell: int, ink: int) -> _Argument | None:
        for length, _, reach in self._blocks:
            if reach.stop - length <= cell < reach.start + length:
                return Technique.OVERLAP, reach, length
        room = self._around(cell, (ink, UNDECIDED))
        for run in (self._around(at, (ink,)) for at in room if self._marks[at] == ink):
            least = min(self._owners(run, ink))
            if min(run.start, room.stop - least) <= cell < max(run.stop, room.start + least):
                return Technique.GLUE, run, least
        return None

    def _why_empty(self, cell: int) -> _Argument | None:
        if not (inks := {ink for _, ink, reach in self._blocks if cell in reach}):
            return Technique.OUT_OF_REACH, _NONE, 0
        ink, gap = min(inks), self._around(cell, range(1, UNDECIDED + 1))
        joined = self._around(cell, (ink,))
        for run in (range(joined.start, cell), range(cell + 1, joined.stop)):
            if run and len(inks) == 1 and max(self._owners(run, ink)) == len(run):
                return Technique.WHOLE_BLOCK, run, len(run)
        shared = ((min(r.stop, gap.stop) - max(r.start, gap.start), n) for n, _, r in self._blocks)
        if all(room < length for room, length in shared):
            return Technique.TOO_SMALL, gap, 0
        if len(inks) == 1 and len(joined) > 1 and not self._owners(joined, ink):
            return Technique.TOO_LONG, joined, 0
        return None
