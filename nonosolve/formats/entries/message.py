"""The one grid of a text. Every other block must be set aside by a rule, or the entry is an error.

No reading is chosen because it fits the clues. If another one would fit, that can only be an error.
"""

import re
from typing import NamedTuple

from nonosolve.checking import check, fitted_entry
from nonosolve.errors import GridError
from nonosolve.formats.common.marks import CROSSES, FILLED, grid_from_marks
from nonosolve.formats.contract import PICK_LAST, Choices, Submission
from nonosolve.formats.entries.blocks import Block, blocks_in, lines_of
from nonosolve.formats.entries.cells import rows_of, without_margins
from nonosolve.formats.entries.legend import SAY_BLACK, UNREAD, legend_in, refuse_if_inverted
from nonosolve.formats.entries.rows import WORD, Row
from nonosolve.grid import Grid, transposed
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle

# Outlook quotes without `>`, under three headers or more, of which one has a time or an address.
_EARLIER_MAIL = re.compile(
    r"(?m)^(?=(?:[^\d\n:>]{1,20}:.+\n){3})(?:.*\n){0,2}.*(?:\d[:.]\d\d\b|\w@\w)"
)


class _Judged(NamedTuple):
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    marks: set[str]  # as they were written


class Message:
    def __init__(self, text: str, puzzle: Puzzle, choices: Choices) -> None:
        self._puzzle, self._black, self._picks_last = puzzle, choices.black, bool(choices.pick)
        self._lines = lines_of(text, puzzle)
        self._legend = legend_in([] if puzzle.palette else self._lines)
        self._blocks = blocks_in(self._lines, puzzle)
        if self._picks_last and (starts := [b.line for b in self._blocks if self._is_large(b)]):
            between = filter(str.strip, self._lines[starts[0] : starts[-1]])
            self._picks_last = not _EARLIER_MAIL.search("\n".join(between))
        self._advice = None if choices.pick else PICK_LAST
        if any(not own.rows[0].is_quoted and self._is_large(own) for own in self._blocks):
            self._blocks = [block for block in self._blocks if not block.rows[0].is_quoted]
        # A reply stands above what it quotes, but was written after it.
        self._blocks.sort(key=lambda block: not block.rows[0].is_quoted)

    def submission(self) -> Submission:
        place = self._place_of_answer()
        answer, others = self._blocks[place], list(enumerate(self._blocks))
        others = others[place + 1 :] if self._picks_last else others[:place] + others[place + 1 :]
        try:
            grid, from_matrix = self._read(answer)
        except GridError as error:
            for other in (own for _, own in others if self._is_large(own) and not own.is_blank):
                raise self._rivalry(other, answer) from None
            raise GridError(f"{self._no_grid}: {error}", kind=error.kind) from None
        judged = _Judged(grid.rows, transposed(grid).rows, answer.marks)
        for at, other in others:
            if not self._is_set_aside(other, judged, is_earlier=at < place):
                raise self._rivalry(other, answer)
        self._refuse_if_misread(answer, grid, from_matrix)
        return Submission(grid, from_matrix, self._notes(answer))

    def has_a_grid(self, unlike: Grid | None) -> bool:
        """Whether it holds one other than `unlike`, a blank form or an earlier stage."""
        grids = filter(self._is_large, self._blocks)
        judged = _Judged(unlike.rows, transposed(unlike).rows, set()) if unlike else None
        return any(not (judged and self._is_set_aside(own, judged, True)) for own in grids)

    @property
    def _no_grid(self) -> str:
        return f"there is no grid of {self._puzzle.height} rows of {self._puzzle.width} cells"

    def _is_large(self, block: Block) -> bool:
        return block.is_large(self._puzzle)

    def _place_of_answer(self) -> int:
        """The last grid that is no checklist of one before. Unless picked, a blank form is none."""
        places = [at for at, block in enumerate(self._blocks) if self._is_large(block)]
        places = places or [
            at
            for at, own in enumerate(self._blocks)
            if own.rows[0].is_sure and not own.is_blank
            if not own.rows[0].is_worded and (own.rows[1:] or len(own.marks) > 1)
        ]
        if not places:
            raise GridError(self._no_grid, kind="no_grid")
        if not self._picks_last:
            places = [at for at in places if not self._blocks[at].is_blank] or places
        while len(places) > 1 and self._is_a_checklist(*(self._blocks[at] for at in places[-2:])):
            places.pop()
        return places[-1]

    def _is_a_checklist(self, earlier: Block, block: Block) -> bool:
        if not block.is_numbered or "?" in earlier.marks:
            return False
        if all(row.is_checked for row in block.rows) and len(earlier.rows) >= self._puzzle.height:
            return True
        columns = map("".join, zip(*(row.cells for row in earlier.rows), strict=False))
        return [row.cells for row in block.rows] == list(columns)

    def _read(self, block: Block) -> tuple[Grid, bool]:
        grid, from_matrix = self._cells(rows_of(block.rows, self._lines, self._puzzle))
        return fitted_entry(self._puzzle, grid), from_matrix

    def _cells(self, rows: list[Row]) -> tuple[Grid, bool]:
        texts = self._legend.applied([row.cells for row in rows])
        return grid_from_marks(texts, self._black or 0, self._puzzle, [row.line for row in rows])

    def _is_set_aside(self, block: Block, judged: _Judged, is_earlier: bool) -> bool:
        """As a blank form, an earlier stage, a repeat, working, or an ornament."""
        first, width = block.rows[0], self._puzzle.width
        is_one_row = len(block.rows) == 1 and len(first.cells) == width
        if block.is_blank and (is_earlier or not is_one_row):
            return True
        if block.is_numbered and self._repeats_lines(block, judged):
            return True
        if self._is_large(block):
            try:
                other, _ = self._read(block)
            except GridError:
                return False
            is_a_stage = is_earlier and all(map(_leads_to, other, judged.rows))
            return is_a_stage or other.rows == judged.rows
        if len(block.marks) == 1 and all(len(row.cells) != width for row in block.rows):
            return True
        is_in_its_marks = block.marks <= judged.marks
        is_drawn = first.is_sure and not block.marks.isdisjoint(FILLED + CROSSES[1:])
        is_drawn |= is_one_row and block.is_numbered and block.marks == {"0", "1"}
        is_working = is_earlier and all(row.is_worded for row in block.rows)
        # What is neither in the grid's marks nor in known ones is a word, such as "Hmm" or "1010".
        return is_working or not (is_in_its_marks or is_drawn)

    def _repeats_lines(self, block: Block, judged: _Judged) -> bool:
        """Whether each row is the grid's row of that number, or each is its column."""
        try:
            rows = without_margins(block.rows, self._puzzle)
            texts = [(row.margin[0], self._cells([row])[0][0]) for row in rows]
        except GridError:
            return False
        fits = [
            [0 < n <= len(lines) and _leads_to(cells, lines[n - 1]) for n, cells in texts]
            for lines in (judged.rows, judged.columns)
        ]
        # In a square, a corrected row could pass for a column by chance.
        can_mix = self._puzzle.width != self._puzzle.height
        return any(map(all, fits)) or (can_mix and all(map(any, zip(*fits, strict=True))))

    def _rivalry(self, other: Block, answer: Block) -> GridError:
        if self._is_large(other):
            first, second = sorted((other.line, answer.line))
            cause = f"there are two different grids, at lines {first} and {second}; keep one"
            return GridError(cause, kind="several_grids", advice=self._advice)
        cause = f"these marks are no part of the grid at line {answer.line}"
        return GridError(cause, line=other.line, kind="left_over")

    def _refuse_if_misread(self, answer: Block, grid: Grid, from_matrix: bool) -> None:
        """Words may say which number is filled, or that the lines are columns. We read none."""
        prose = [line for line in self._lines if WORD.search(line)]
        is_assumed = from_matrix and self._black is None and bool(prose)
        if is_assumed and self._legend.is_unread:
            raise GridError(UNREAD, kind="black", advice=SAY_BLACK)
        named = set(re.split(r"[\s=,;:()]+", " ".join(prose))) - self._legend.filled.keys()
        is_explained = not from_matrix and not answer.rows[-1].is_worded and answer.marks & named
        if is_assumed or (is_explained and not self._puzzle.palette):
            refuse_if_inverted(grid, self._puzzle)
        is_labelled = answer.is_numbered and answer.rows[-1].is_worded and grid.width == grid.height
        if is_labelled and not check(self._puzzle, grid) and check(self._puzzle, transposed(grid)):
            raise GridError("the grid fits only if its lines are columns; give rows", kind="axes")

    def _notes(self, answer: Block) -> tuple[Note, ...]:
        notes = []
        first, last = answer.line, answer.rows[-1].line
        if any(map(str.strip, self._lines[: first - 1] + self._lines[last:])):
            lines = f"lines {first} to {last}" if last > first else f"line {first}"
            notes.append(Note("place", f"the grid was taken from {lines}"))
        for mark in sorted(self._legend.filled.keys() & answer.marks):
            meaning = "filled" if self._legend.filled[mark] else "empty"
            notes.append(Note("legend", f"the text says that {mark} is {meaning}"))
        return tuple(notes)


def _leads_to(draft: str, final: str) -> bool:
    """A full stop may follow the draft, in a sentence."""
    pairs = zip(draft, final, strict=False)
    is_as_long = len(draft) == len(final) or draft[len(final) :] == "."
    return is_as_long and all(mark in ("?", cell) for mark, cell in pairs)
