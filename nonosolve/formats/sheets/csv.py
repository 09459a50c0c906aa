"""A sheet as CSV. Reading works out whether commas, semicolons or tabs separate the cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import partial

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.choice import adds_up
from nonosolve.formats.common.lines import MAX_LINES, PAST_SIDE
from nonosolve.formats.contract import Choices, Codec, Found, Reading, Submission, attempt
from nonosolve.formats.document import Document
from nonosolve.formats.sheets.border import layout, read_sheet
from nonosolve.formats.sheets.table import (
    MAX_EXTENT,
    Table,
    check_extent,
    is_caption,
    is_number,
    line_and_cell,
)
from nonosolve.grid import Grid
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle

_BLANK_LINES = Note("layout", "blank lines were read as empty rows")


def _could_read(text: str) -> object:
    """Blank fields tell a sheet from lines of clues that have commas."""
    if re.search(r"(?m)^(?: *[,;]|\t)|[,;] *[,;]", text):
        return re.search(r"[,;]|\S\t+\S|\t\t\d", text)
    widths = {len(re.split(r"[,;\t]", line)) for line in text.splitlines() if line.strip()}
    is_of_bits = re.fullmatch(r"[01,;\s-]*", text) and re.search(r"1[,;\t] *0|0[,;\t] *[01]", text)
    return len(widths) == 1 and (
        is_of_bits or (widths != {1} and not re.search(r"[\d[]|\w\w", text))
    )


def is_a_sheet(text: str, is_named: bool) -> bool:
    """Whether an entry's text is a table of cells, unlike a message that has commas."""
    if re.match(r"\W*(?:0\W+1\W+2|A\W+B\W+C|V1\W+V2)\b", text):  # as pandas and R head the columns
        return False
    if is_named or not re.search(r"(?m)^[,;\t]|[,;\t] *[,;\t]|(?<!\w\w)[,;\t] *$", text):
        return is_named and bool(re.search(r"[,;\t] *[^\n]", text))
    lines = [re.split(r"[,;\t]", line) for line in text.splitlines() if line.strip()]
    cells = sum(all(len(f.strip()) < 2 or is_number(f) for f in own) for own in lines if own[1:])
    return 2 * cells >= len(lines) and not re.search(r'(?m)[][(){}|]|",$', text)


def with_delimiter(text: str, best: Callable[[str], str]) -> tuple[str, str]:
    """The text without Excel's own hint, and its delimiter."""
    if stated := re.match(r'(?i)"?sep=([^\s"]|\t)"?[,;\t ]*\n', text):
        return "\n" + text[stated.end() :], stated[1]
    return text, best(text[: 1 << 18])


def _delimiter(head: str) -> str:
    """The one on most lines. Commas lose a tie, since titles and clues have them too."""
    lines = re.sub(r'"[^"]*+"', "", head).splitlines()
    spread = {mark: sum(mark in line for line in lines) for mark in ";\t,"}
    if not any("\t" in line.strip() for line in lines) and (spread[";"] or spread[","]):
        del spread["\t"]  # only indents and trailing space
    return max(spread, key=spread.__getitem__)


def _tables(text: str) -> tuple[Table, Table]:
    """Without the lines that lack even a delimiter, and with the inner ones as empty rows."""
    text, delimiter = with_delimiter(text, _delimiter)
    if text.count("\n") > MAX_LINES or text.count(delimiter) > MAX_EXTENT**2:
        raise LimitError(f"a table of so many cells is {PAST_SIDE}")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise FormatError(f"not valid CSV: {error}", line=reader.line_num) from None
    rows = [(number, cells) for number, cells in lines if cells[1:] or any(cells)]
    check_extent(max((len(cells) for _, cells in rows), default=0), len(rows))
    numbers = [number for number, cells in rows if not is_caption(cells)] or [0]
    padded = [
        (n, cells) for n, cells in lines if cells[1:] or any(cells) or numbers[0] < n < numbers[-1]
    ]
    return Table(rows, line_and_cell), Table(padded[:MAX_EXTENT], line_and_cell)


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    table, padded = _tables(document.text)
    found = read_sheet(table, choices)
    if len(padded.rows) > len(table.rows) and found.puzzle and not adds_up(found.puzzle):
        other = attempt(read_sheet, padded, choices)
        if isinstance(other, Found) and other.puzzle and adds_up(other.puzzle):
            found = other._replace(is_guessed=True).noting(_BLANK_LINES)
    yield found


def submission_in(text: str, choices: Choices, puzzle: Puzzle) -> Submission:
    """Blank lines are rows if rows are missing, and are otherwise spacing."""
    from nonosolve.formats.sheets.entries import grid_in_sheet

    table, padded = _tables(text)
    is_short = sum(not is_caption(cells) for _, cells in padded.rows) <= puzzle.height
    rows = padded.rows if is_short else table.rows
    numbers = dict(enumerate((number for number, _ in rows), 1))
    cells = list(enumerate((cells for _, cells in rows), 1))
    sheet = Table(cells, lambda n, at: line_and_cell(numbers.get(n, n), at))
    return grid_in_sheet(sheet, choices, puzzle)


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
TABS = Codec(read, partial(write, delimiter="\t"), could_read=_could_read)
CODEC = Codec(read, write, could_read=_could_read)
