"""A sheet as CSV. Reading works out whether commas, semicolons or tabs separate the cells."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.choice import adds_up
from nonosolve.formats.common.lines import MAX_LINES, PAST_SIDE
from nonosolve.formats.contract import Claim, Codec, Found, Reading, Source, attempt
from nonosolve.formats.sheets.border import layout, read_sheet
from nonosolve.formats.sheets.table import (
    MAX_EXTENT,
    Row,
    Table,
    check_extent,
    is_caption,
    line_and_cell,
)
from nonosolve.grid import Grid
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle


def claim(source: Source) -> Claim:
    """Blank fields tell a sheet from lines of clues, or from a message, that have commas."""
    head = source.text[: len(source.head) + 1000]
    lines = [line for line in head.splitlines() if line.strip()]
    divided = [line for line in lines if re.search(r"[,;]|\S\t+\S|\t\t\d", line)]
    is_hinted = source.hint in ("csv", "tsv")
    if not divided and not is_hinted:
        return Claim.NONE
    if source.puzzle:
        is_of_cells = not re.search(r"[][(){}]|[^\s\w,;]{2}|[a-z]{2} [a-z]", "\n".join(divided))
        return Claim.LIKELY.when(is_hinted or (len(divided) >= len(lines) - 1 and is_of_cells))
    if re.search(r"(?m)^(?: *[,;]|\t)|[,;] *[,;]", head):
        return Claim.LIKELY
    if re.fullmatch(r"[01,;\s-]*", head):  # lines that are all 1 are clues
        is_even = len({len(re.split(r"[,;\t]", line)) for line in lines}) == 1
        return Claim.LIKELY.when(is_even and re.search(r"1[,;\t] *0|0[,;\t] *[01]", head))
    return Claim.LAST_RESORT


def read(source: Source) -> Iterator[Reading]:
    text = source.text
    if stated := re.match(r'(?i)"?sep=([^\s"]|\t)"?[,;\t ]*\n', text):  # Excel's own hint
        delimiter, text = stated[1], "\n" + text[stated.end() :]
    else:
        delimiter = _delimiter(text[: 1 << 18])
    if text.count("\n") > MAX_LINES or text.count(delimiter) > MAX_EXTENT**2:
        raise LimitError(f"a table of so many cells is {PAST_SIDE}")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    blanks: list[int] = []  # lines without even a delimiter
    try:
        for cells in reader:
            if len(cells) > 1 or "".join(cells).strip():
                check_extent(len(cells), len(rows))
                rows.append((reader.line_num, [cell.strip() for cell in cells]))
            else:
                blanks.append(reader.line_num)
    except csv.Error as error:
        raise FormatError(f"not valid CSV: {error}", line=reader.line_num) from None
    outcome = attempt(read_sheet, Table(rows, line_and_cell), source)
    yield _with_blank_lines(rows, blanks, outcome, source) or outcome


def _with_blank_lines(
    rows: list[Row], blanks: list[int], without: Reading, source: Source
) -> Found | None:
    """The reading in which blank lines inside the table are empty rows, if rows are missing."""
    if not blanks:
        return None
    numbers = [number for number, cells in rows if not is_caption(cells)]
    inner = [blank for blank in blanks if numbers and numbers[0] < blank < numbers[-1]]
    if not inner or len(rows) + len(inner) > MAX_EXTENT:
        return None
    padded = sorted(rows + [(number, []) for number in inner])
    found = attempt(read_sheet, Table(padded, line_and_cell), source)
    if not isinstance(found, Found):
        return None
    if not found.puzzle:
        needed = bool(source.puzzle and len(numbers) + len(inner) <= source.puzzle.height)
    else:
        unfit = isinstance(without, Found) and without.puzzle and not adds_up(without.puzzle)
        needed = bool(unfit and adds_up(found.puzzle))
    note = Note("layout", f"line {inner[0]} is blank and was read as an empty row")
    return found.noting(note) if needed else None


def _delimiter(head: str) -> str:
    """The one on most lines. Commas lose a tie, since titles and clues have them too."""
    lines = re.sub(r'"[^"]*+"', "", head).splitlines()
    spread = {mark: sum(mark in line for line in lines) for mark in ";\t,"}
    if not any("\t" in line.strip() for line in lines) and (spread[";"] or spread[","]):
        del spread["\t"]  # only indents and trailing space
    return max(spread, key=spread.__getitem__)


def write(puzzle: Puzzle, cells: Grid | None, delimiter: str = ",") -> str:
    table, _, _ = layout(puzzle, cells)
    # Quoted for any delimiter: opened with another, a caption must not split into a formula.
    prose = [
        '"' + line.replace('"', '""') + '"' if re.search(r'[",;]', line) else line
        for line in captions(puzzle)
    ]
    padding = [""] * (len(table[0]) - 1)
    return "".join(delimiter.join(row) + "\n" for row in [[c, *padding] for c in prose] + table)


SEMICOLONS = Codec(read, partial(write, delimiter=";"))
TABS = Codec(read, partial(write, delimiter="\t"), claim=lambda source: Claim.NONE)
CODEC = Codec(read, write, claim=claim)
