"""Gathering a text's rows into the blocks that are meant as grids, sound or not."""

import re
from dataclasses import dataclass

from nonosolve.errors import LimitError
from nonosolve.formats.common.marks import CROSSES, EMPTY, FILLED
from nonosolve.formats.entries.rows import Cutter, Row, plain_text, unquoted
from nonosolve.puzzle import Puzzle

_TABLE_RULE = re.compile(r"(?=.*[-─━═]{2})(?=.*[+|─━═])[-=+|:─━═┼┌┐└┘├┤┬┴╔╗╚╝ ]*")
_TAG = r"(?:think(?:ing)?|thought)(?: [^<>\n]{0,99})?[]>]"
_THINKING = re.compile(rf"(?ims)^[ \t]*[<\[]{_TAG}.*?(?:[<\[]/{_TAG}|\Z)")  # not a mere mention
_THOUGHT = re.compile(rf"(?ims)\A.*(?:^[ \t]*</{_TAG}|</{_TAG}$)")  # some models omit the opening
_REMARKS, _NUMBERED_REMARKS = 3, 15  # the most lines of them between two rows of one grid
_LEAST_TEXT, _TEXT_A_CELL = 2**20, 32  # an entry's limit, in characters


@dataclass
class Block:
    rows: list[Row]
    remarks: int = 1  # the lines of prose between it and the block before

    @property
    def line(self) -> int:
        return self.rows[0].line

    @property
    def marks(self) -> set[str]:
        return set("".join(row.cells for row in self.rows))

    @property
    def is_blank(self) -> bool:
        return len(marks := self.marks - {" "}) < 2 and marks <= set(EMPTY + "?")

    @property
    def is_numbered(self) -> bool:
        return all(row.margin for row in self.rows)

    def is_large(self, puzzle: Puzzle) -> bool:
        """Whether it is most of a grid, as a few rows within sentences are not."""
        height, cells = puzzle.height, sum(len(row.cells) for row in self.rows)
        if all(row.is_worded for row in self.rows):
            return (
                len(self.rows) >= max(min(2, height), height - 1) or cells > puzzle.width * height
            )
        return 2 * len(self.rows) > height or 2 * cells > puzzle.width * height


def lines_of(text: str, puzzle: Puzzle) -> list[str]:
    """Plain lines, with those of a model's <think> left blank."""
    most = _LEAST_TEXT + _TEXT_A_CELL * puzzle.width * puzzle.height
    if len(text) > most:
        raise LimitError(f"an entry of more than {most:,} characters is past the limit")
    for thinking in (_THINKING, _THOUGHT) if re.search("(?i)" + _TAG, text) else ():
        text = thinking.sub(lambda thought: "\n" * thought[0].count("\n"), text)
    return plain_text(text).split("\n")


def blocks_in(lines: list[str], puzzle: Puzzle) -> list[Block]:
    cutter = Cutter(puzzle)
    blocks: list[Block] = []
    for run in _neighbours(lines, cutter, puzzle):
        for block in _without_sentences(run, puzzle.height):
            if blocks and _goes_on(blocks[-1], block, puzzle):
                blocks[-1].rows += block.rows
            else:
                blocks.append(block)
    return [block for block in blocks if _could_be_cells(block, cutter.variety, puzzle)]


def _neighbours(lines: list[str], cutter: Cutter, puzzle: Puzzle) -> list[Block]:
    """Rows on neighbouring lines. A rule between two of them is no break."""
    texts = [
        (n, line) for n, line in enumerate(lines, 1) if not _TABLE_RULE.fullmatch(unquoted(line))
    ]
    found = [(line, list(cutter.rows_in(number, line))) for number, line in texts]
    mixed = (
        row for _, rows in found for row in rows if row.words[1:] or row.cells.strip(row.cells[0])
    )
    drawn = {mark for row in mixed if not row.is_worded for mark in set(row.cells)}
    blocks: list[Block] = []
    remarks, is_open = 0, False
    for line, rows in found:
        if not rows:
            remarks, is_open = remarks + bool(line.strip("> \t,[]")), False
        elif not (len(rows) == 1 and _is_a_rule(rows[0], drawn, puzzle.width)):
            is_whole = len(rows) >= puzzle.height > 1
            if is_open and not is_whole and _is_next(blocks[-1].rows, rows[0], puzzle):
                blocks[-1].rows += rows
            else:
                blocks.append(Block(rows, remarks))
            remarks, is_open = 0, not is_whole
    return blocks


def _is_a_rule(row: Row, drawn: set[str], width: int) -> bool:
    """A line of dashes or stars is a row only in a grid that has that mark."""
    mark = row.cells[0]
    if row.cells == "..." and width > len("...") + 1:
        return True
    if mark not in "-–—_*=~" or row.cells.strip(mark):
        return False
    if mark not in drawn:
        return bool(drawn) or len(row.cells) != width
    return mark in EMPTY and abs(len(row.cells) - width) > 1


def _is_next(rows: list[Row], row: Row, puzzle: Puzzle) -> bool:
    last = rows[-1]
    starts_again = len(rows) >= puzzle.height and row.margin[:1] == rows[0].margin[:1] != ()
    if not _are_alike(last, row) or starts_again:
        return False
    if last.is_sure == row.is_sure:
        return True
    stranger, other = (row, last) if last.is_sure else (last, row)
    if stranger.cells.replace(" ", "").isdigit():  # clues, or the numbers of the columns
        return _is_bits(stranger) and _is_bits(other)
    return len(stranger.cells) == puzzle.width or not set(stranger.cells).isdisjoint(other.cells)


def _is_bits(row: Row) -> bool:
    """Apart from its first word, which may be its number."""
    return row.cells.isdigit() and not "".join(row.words[1:] or row.words).strip("01")


def _are_alike(one: Row, other: Row) -> bool:
    """Whether two rows could be of one grid: not, say, one of 0 and 1 and the other of # and ."""
    for bits, symbols in ((one, other), (other, one)):
        is_blank = len(bits.cells) > 1 and not bits.cells.strip("0")
        is_numbers = bits.cells.replace(" ", "").isdigit() and not is_blank
        if is_numbers and not set(symbols.cells).isdisjoint(FILLED + CROSSES):
            return False
    return one.is_quoted == other.is_quoted


def _without_sentences(block: Block, height: int) -> list[Block]:
    """A sentence that mentions a row is no part of a whole grid right above or below it."""
    rows = block.rows
    own = [at for at, row in enumerate(rows) if not row.is_worded]
    if len(rows) <= height or len(own) < max(1, height - 1):
        return [block]
    end = own[-1] + 1
    start = max(0, min(own[0], end - height))  # the first row may follow "Answer:"
    parts = [Block(part) for part in (rows[:start], rows[start:end], rows[end:]) if part]
    parts[0].remarks = block.remarks
    return parts


def _goes_on(one: Block, other: Block, puzzle: Puzzle) -> bool:
    """Blank lines and a few remarks may stand between the rows of one grid."""
    last, first = one.rows[-1], other.rows[0]
    is_same_dress = (last.is_worded, bool(last.margin)) == (first.is_worded, bool(first.margin))
    has_room = len(one.rows) + len(other.rows) <= puzzle.height
    if not (has_room and is_same_dress and _is_next(one.rows, first, puzzle)):
        return False
    return other.remarks <= (_NUMBERED_REMARKS if first.margin else _REMARKS)


def _could_be_cells(block: Block, variety: int, puzzle: Puzzle) -> bool:
    """Unknown marks must come from an alphabet that is small enough for a grid."""
    # A row's number may lead its cells.
    cells = ["".join(row.words[1:] if row.words[2:] else row.words[-1:]) for row in block.rows]
    is_ragged = len(set(map(len, cells))) > 2 or len(cells) < puzzle.height - 1
    marks = set("".join(cells))
    if "".join(marks).isdigit() and marks - {"0", "1"}:  # most likely a list of clues
        return not is_ragged and len(marks - {"0"}) < variety
    is_few = len(marks) <= variety + 1 and not (is_ragged and "".join(marks).isdigit())
    return is_few or any(row.is_sure for row in block.rows)
