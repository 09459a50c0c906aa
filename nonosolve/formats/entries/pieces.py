"""Cutting a text into the stretches that are meant as grids, whether or not they are sound."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from nonosolve.errors import LimitError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.marks import CROSSES, FILLED
from nonosolve.formats.entries.rows import Cutter, Row
from nonosolve.puzzle import Puzzle

_RULE = re.compile(r"[\s>]*+[-=+|:─━═┼┌┐└┘├┤┬┴ ]*+")
_RULE_MARKS = "-_*~"
_CELL_A_LINE = re.compile(
    r"\[(?:[ \t]*+\n\s*+[^\s\[\],]{1,5}+,?){2,}+\s*+\]"
)  # as json.dumps indents
_REMARKS, _NUMBERED_REMARKS = 3, 15  # the most lines of them between two rows of one grid
_LEAST_TEXT, _TEXT_A_CELL = 2**20, 32  # an entry's limit, in characters


@dataclass
class Piece:
    rows: list[Row]
    remarks: int  # the lines of prose between it and the piece before

    def __post_init__(self) -> None:
        self.numbers = {row.number for row in self.rows} - {None}

    def extend(self, rows: list[Row]) -> None:
        self.rows += rows
        self.numbers |= {row.number for row in rows} - {None}

    @property
    def line(self) -> int:
        return self.rows[0].line

    @property
    def is_quoted(self) -> bool:
        return self.rows[0].is_quoted

    @property
    def marks(self) -> set[str]:
        return set("".join(row.cells for row in self.rows))


def pieces_in(text: str, puzzle: Puzzle) -> list[Piece]:
    most = _LEAST_TEXT + _TEXT_A_CELL * puzzle.width * puzzle.height
    if len(text) > most:
        raise LimitError(f"an entry of more than {most:,} characters is past the limit")
    pieces = _stretches(_CELL_A_LINE.sub(_on_one_line, text), puzzle)
    pieces = [part for piece in pieces for part in _without_sentences(piece, puzzle.height)]
    pieces = [piece for piece in pieces if not _is_a_list_of_clues(piece)]
    # Neighbouring lines are joined already. Blank lines part rows less than remarks do.
    for belong in (_are_spaced_out, _have_remarks_between):
        pieces = _merged(pieces, belong, puzzle)
    return [piece for piece in pieces if _is_meant_as_a_grid(piece, puzzle)]


def _on_one_line(cells: re.Match[str]) -> str:
    """The lines that follow keep their numbers."""
    return " ".join(cells[0].split()) + "\n" * cells[0].count("\n")


def _stretches(text: str, puzzle: Puzzle) -> list[Piece]:
    """Rows on neighbouring lines. A rule between two of them is no break."""
    cutter = Cutter(puzzle)
    lines = [(line, cutter.rows_in(number, line)) for number, line in ln.numbered(text)]
    drawn = {mark for _, rows in lines for row in rows if _is_drawn(row) for mark in row.cells}
    pieces: list[Piece] = []
    remarks, is_open = 0, False
    for line, rows in lines:
        if _is_a_rule(line, rows, drawn, puzzle.width):
            continue
        if not rows:
            remarks, is_open = remarks + bool(line.strip("> \t,")), False
            continue
        is_whole = len(rows) >= puzzle.height > 1
        if is_open and not is_whole and _continues(pieces[-1], rows[0], puzzle.width):
            pieces[-1].extend(rows)
        else:
            pieces.append(Piece(rows, remarks))
        remarks, is_open = 0, not is_whole
    return pieces


def _is_drawn(row: Row) -> bool:
    return row.is_sure and len(set(row.cells)) > 1 and not row.is_inline


def _is_a_rule(line: str, rows: list[Row], drawn: set[str], width: int) -> bool:
    """A line of dashes or stars is a row only in a grid that has that mark."""
    if line.strip() == "..." and width > len("...") + 1:
        return True
    mark = "".join(set("".join(row.cells for row in rows)))
    if len(mark) != 1 or mark not in _RULE_MARKS:  # it can only be a table's, such as +--+--+
        return bool(re.search("--|[─━═]", line) and _RULE.fullmatch(line))
    if mark not in drawn:
        return bool(drawn) or len(rows[0].cells) != width
    return mark != "*" and abs(len(rows[0].cells) - width) > 1  # a star fills a cell


def _continues(piece: Piece, row: Row, width: int) -> bool:
    last = piece.rows[-1]
    if not _are_alike(last, row) or row.number in piece.numbers:
        return False
    if last.is_sure == row.is_sure:
        return True
    stranger = row if last.is_sure else last
    if stranger.is_numbers and not _are_bits([last, row]):
        # Above a grid, or below one of symbols, they are its clues. Below 0 and 1, a slip.
        return stranger is row and last.is_numbers and len(row.cells) == width
    return len(stranger.cells) == width or set(stranger.cells) <= piece.marks | set("01")


def _are_bits(rows: list[Row]) -> bool:
    """By their last words, since a row's number may lead it."""
    return all(not row.words[-1].strip("01") for row in rows)


def _are_alike(one: Row, other: Row) -> bool:
    """Whether two rows could be of one grid: not, say, one of 0 and 1 and the other of # and ."""

    def is_bits(row: Row) -> bool:
        return "1" in row.cells and row.is_numbers

    def is_symbols(row: Row) -> bool:
        return not set(row.cells).isdisjoint(FILLED + CROSSES)

    if (one.is_quoted, one.is_column) != (other.is_quoted, other.is_column):
        return False
    return not ((is_bits(one) and is_symbols(other)) or (is_symbols(one) and is_bits(other)))


def _without_sentences(piece: Piece, height: int) -> list[Piece]:
    """A sentence that mentions a row is no part of a whole grid right above or below it."""
    rows = piece.rows
    own = [at for at, row in enumerate(rows) if not row.is_inline]
    if len(rows) <= height or len(own) < height - 1 or not own:
        return [piece]
    end = own[-1] + 1
    start = max(0, min(own[0], end - height))  # the first row may follow "Answer:"
    parts = [Piece(part, 1) for part in (rows[:start], rows[start:end], rows[end:]) if part]
    parts[0].remarks = piece.remarks
    return parts


def _is_a_list_of_clues(piece: Piece) -> bool:
    """Unlike a grid in unknown digits, it has lines of many lengths."""
    if any(row.is_sure or not row.is_numbers for row in piece.rows):
        return False
    return len({len(row.cells) for row in piece.rows}) > 2


def _merged(
    pieces: list[Piece], belong: Callable[[Piece, Piece, Puzzle], bool], puzzle: Puzzle
) -> list[Piece]:
    merged: list[Piece] = []
    for piece in pieces:
        first = piece.rows[0]
        if (
            merged
            and _are_alike(merged[-1].rows[-1], first)
            and first.number not in merged[-1].numbers
            and belong(merged[-1], piece, puzzle)
        ):
            merged[-1].extend(piece.rows)
        else:
            merged.append(piece)
    return merged


def _are_spaced_out(one: Piece, other: Piece, puzzle: Puzzle) -> bool:
    """Blank lines part two grids, but not a grid from a few more rows."""
    if other.remarks or one.rows[-1].is_inline or other.rows[0].is_inline:
        return False
    last, first = one.rows[-1], other.rows[0]
    if last.is_sure != first.is_sure and not _are_bits([last, first]):
        return False
    lengths = len(one.rows), len(other.rows)
    return sum(lengths) <= puzzle.height or 2 * min(lengths) <= puzzle.height


def _have_remarks_between(one: Piece, other: Piece, puzzle: Puzzle) -> bool:
    last, first = one.rows[-1], other.rows[0]
    if _dress(last) != _dress(first):
        return False
    most = _REMARKS if first.number is None else _NUMBERED_REMARKS
    return other.remarks <= most and len(one.rows) + len(other.rows) <= puzzle.height


def _dress(row: Row) -> tuple[bool, bool, bool]:
    return row.number is None, row.is_inline, row.is_sure


def _is_meant_as_a_grid(piece: Piece, puzzle: Puzzle) -> bool:
    """Unknown marks must make half a grid, from an alphabet that is small enough for one."""
    if any(row.is_sure for row in piece.rows):
        return True
    # A row's number may lead its cells, whether they are words or the letters of one.
    cells = [row.words[1:] if len(row.words) > 2 else list(row.words[-1]) for row in piece.rows]
    is_large = 2 * sum(map(len, cells)) >= (puzzle.width - 1) * puzzle.height
    alphabet = {cell for row in cells for cell in row}
    return is_large and 1 < len(alphabet) <= len(puzzle.palette or "#") + 3
