"""The one grid of a message. Every other piece must be accounted for, or the entry is an error.

The answer is the last piece that is most of a grid, leaving aside a checklist of the one before it.
Earlier pieces must lead to it, unless the last is picked, and later ones must change nothing in it.
Whether a grid fits the clues never has a say.
"""

import re
from collections import Counter
from functools import cached_property

from nonosolve.checking import fitted_entry
from nonosolve.errors import FormatError, GridError, NonogramError
from nonosolve.formats.contract import PICK_LAST, Found, Source
from nonosolve.formats.entries import surroundings
from nonosolve.formats.entries.cells import bare_rows, grid_of_piece, is_blank, marks_of
from nonosolve.formats.entries.legend import legend_in
from nonosolve.formats.entries.pieces import Piece, pieces_in
from nonosolve.formats.entries.rows import Row
from nonosolve.grid import Grid, transposed
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle

_ASSIGNMENT = re.compile(r"\w *+= *+[\w.]*+[\[({]")
_ATTRIBUTION = re.compile(r"(?m)wrote:[ \t]*+$")
_NAMES_A_LINE = re.compile(r"(?i)\b(?:row|line|col|column)s?\b")


def grid_within(text: str, source: Source) -> Found:
    assert source.puzzle
    return _Message(text, source.puzzle, source.black, source.pick == "last").answer()


class _Message:
    def __init__(self, text: str, puzzle: Puzzle, black: int, picks_last: bool) -> None:
        self._picks_last = picks_last
        self._text, self._lines, self._puzzle = text, text.split("\n"), puzzle
        self._pieces = pieces_in(text, puzzle)
        # A reply stands above what it quotes, but was written after it. Markdown's > is only style.
        if not picks_last or _ATTRIBUTION.search(text):
            self._pieces.sort(key=lambda piece: not piece.is_quoted)
        self._legend = legend_in("" if puzzle.palette else text, black)
        lines = {row.line for piece in self._pieces for row in piece.rows}
        self._is_bare = len(lines) == len(re.findall(r"(?m)^[ \t]*+\S", text))

    def answer(self) -> Found:
        final = self._final
        if line := surroundings.later_announcement(final, self._lines):
            raise GridError(f"{self._no_grid} in the final answer", line=line, kind="left_over")
        place = self._pieces.index(final)
        others = [(piece, at < place) for at, piece in enumerate(self._pieces) if at != place]
        if self._picks_last:
            others = [(piece, is_earlier) for piece, is_earlier in others if not is_earlier]
        try:
            grid, from_matrix = self._read(final)
        except GridError as error:
            for piece, _ in others:
                if self._is_large(piece) and not is_blank(piece, self._puzzle):
                    raise self._rivalry(piece, final) from None
            raise GridError(f"{self._no_grid}: {error}") from None
        is_called_final = surroundings.is_called_final(final, self._lines)
        for piece, is_earlier in others:
            is_working = is_earlier and is_called_final and not self._is_whole(piece)
            if not (is_working or self._is_accounted_for(piece, is_earlier, grid)):
                raise self._rivalry(piece, final)
        self._refuse_other_words(final, grid)
        notes = (
            [] if self._is_bare else [Note("place", f"the grid was taken from line {final.line}")]
        )
        for mark in sorted(self._legend.filled.keys() & final.marks):
            meaning = "filled" if self._legend.filled[mark] else "empty"
            notes.append(Note("legend", f"the text says that {mark} is {meaning}"))
        return Found(None, grid, from_matrix, tuple(notes))

    @property
    def _no_grid(self) -> str:
        return f"there is no grid of {self._puzzle.height} rows of {self._puzzle.width} cells"

    @cached_property
    def _final(self) -> Piece:
        """The last piece that is most of a grid. Unless it is picked, a blank form is no answer."""
        drawn = [piece for piece in self._pieces if not self._is_a_mention(piece)]
        large = [piece for piece in drawn if self._is_large(piece)] or drawn
        if not large:
            raise FormatError(self._no_grid, kind="no_grid")
        own = [piece for piece in large if piece.is_quoted == large[-1].is_quoted]
        while len(own) > 1 and self._is_checked_by(own[-2], own[-1]):
            own.pop()
        inked = [piece for piece in own if not is_blank(piece, self._puzzle)]
        answers = own[-1:] if self._picks_last else inked
        if answers and all(surroundings.is_called_an_example(p, self._lines) for p in answers):
            cause = "the only grid that can be read is called an example"
            raise GridError(cause, line=answers[-1].line, kind="no_grid")
        return (answers or own)[-1]

    def _is_checked_by(self, piece: Piece, later: Piece) -> bool:
        is_finished = self._is_whole(piece) and "?" not in piece.marks
        return is_finished and surroundings.is_a_checklist(later, self._lines)

    def _refuse_other_words(self, final: Piece, grid: Grid) -> None:
        """Prose and code are never read as cells, but they may show that the grid is not all."""
        start = final.line if self._picks_last else 0
        rest = [""] * start + self._lines[start:]
        if line := surroundings.grid_in_words(rest, self._pieces, self._puzzle):
            raise GridError("these words look like another grid", line=line, kind="several_grids")
        if line := surroundings.change_in_words(self._lines, final.rows[-1].line, grid):
            cause = f"these words seem to change the grid at line {final.line}"
            raise GridError(cause, line=line, kind="left_over")
        if _ASSIGNMENT.search(self._text):
            from nonosolve.formats.code.literals import refuse_if_computed

            refuse_if_computed(self._text, final.line)

    def _is_whole(self, piece: Piece) -> bool:
        """Whether it has about as many rows as a grid: one a line, or all on one line."""
        lines = Counter(row.line for row in piece.rows if row.is_sure)
        return max(len(lines), *lines.values(), 0) >= self._puzzle.height - 1

    def _is_large(self, piece: Piece) -> bool:
        cells = sum(len(row.cells) for row in piece.rows)
        is_tall = 2 * len(piece.rows) > self._puzzle.height
        is_large = is_tall or 2 * cells > self._puzzle.width * self._puzzle.height
        return is_large and not self._is_a_mention(piece)

    def _is_a_mention(self, piece: Piece) -> bool:
        """Whether it is only a few rows within sentences."""
        cells = sum(len(row.cells) for row in piece.rows)
        width, height = self._puzzle.width, self._puzzle.height
        is_few = len(piece.rows) < max(min(2, height), height - 1) and cells < width * (height - 1)
        return is_few and all(row.is_inline for row in piece.rows)

    def _read(self, piece: Piece) -> tuple[Grid, bool]:
        is_all = self._is_bare and len(self._pieces) == 1
        grid, from_matrix = grid_of_piece(piece, self._puzzle, self._legend, is_all)
        return fitted_entry(self._puzzle, grid), from_matrix

    def _is_accounted_for(self, piece: Piece, is_earlier: bool, grid: Grid) -> bool:
        """As a blank form, a repeat, an earlier stage, or working that agrees with the grid."""
        is_one_row = [len(row.cells) for row in piece.rows] == [self._puzzle.width]
        if is_blank(piece, self._puzzle) and (is_earlier or not is_one_row):
            return True
        if not is_earlier and self._is_checked_by(self._final, piece):
            return self._rows_agree(piece, grid) or self._rows_agree(piece, transposed(grid))
        if self._is_large(piece):
            try:
                other, _ = self._read(piece)
            except GridError:
                return is_earlier and _is_numbered(piece) and self._rows_agree(piece, grid)
            return other == grid or (is_earlier and _leads_to(str(other), str(grid)))
        if is_earlier:
            is_one_try = _is_numbered(piece) and len(piece.rows) == 1  # "Row 2: ##..."
            return is_one_try or self._is_a_mention(piece) or self._rows_agree(piece, grid)
        return self._changes_nothing(piece, grid)

    def _changes_nothing(self, piece: Piece, grid: Grid) -> bool:
        """Whether a small piece after the grid only checks it or signs it, and corrects nothing."""
        if _is_numbered(piece):  # "Row 2 is ##.##"
            return self._rows_agree(piece, grid)
        if any(_NAMES_A_LINE.search(row.text) for row in piece.rows if row.is_sure):
            # "Make the last row ##.##" may change it; "the row took 100 minutes" cannot.
            return all(self._is_a_number(row) for row in piece.rows)
        if len(piece.rows) == 1 and piece.marks.isdisjoint(self._final.marks):  # an ID, or kisses
            is_set_apart = piece.remarks > 0 and len(piece.rows[0].cells) != self._puzzle.width
            return is_set_apart or piece.rows[0].is_inline
        is_numbers = all(map(self._is_a_number, piece.rows))
        return self._is_a_mention(piece) and (is_numbers or self._rows_agree(piece, grid))

    def _is_a_number(self, row: Row) -> bool:
        return row.is_inline and row.is_numbers and len(row.cells) != self._puzzle.width

    def _rows_agree(self, piece: Piece, grid: Grid) -> bool:
        """Whether each row is the line of the grid that it names, or else is some line."""
        rows, columns = grid.rows, transposed(grid).rows
        for row in bare_rows(piece, self._puzzle):
            try:
                (cells,) = marks_of([row], self._puzzle, self._legend)[0]
            except GridError:
                return False
            lines = columns if row.is_column else rows
            named = lines + columns if row.number is None else lines[row.number - 1 : row.number]
            if not any(_leads_to(cells, line) for line in named):
                return False
        return True

    def _rivalry(self, piece: Piece, final: Piece) -> NonogramError:
        if self._is_large(piece):
            first, second = sorted((piece.line, final.line))
            cause = f"there are two different grids, at lines {first} and {second}; keep one"
            return GridError(cause, kind="several_grids", advice=PICK_LAST)
        cause = f"these marks are no part of the grid at line {final.line}"
        return GridError(cause, line=piece.line, kind="left_over")


def _is_numbered(piece: Piece) -> bool:
    return all(row.number is not None for row in piece.rows)


def _leads_to(draft: str, final: str) -> bool:
    pairs = zip(draft, final, strict=False)
    return len(draft) == len(final) and all(mark in ("?", cell) for mark, cell in pairs)
