"""The bordered field as text: cells between spaces, with `-` where the border has no number."""

import re
from collections.abc import Iterator
from typing import Any

from nonosolve.errors import FormatError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.formats.sheets.border import layout, read_sheet
from nonosolve.formats.sheets.table import MAX_EXTENT, Table, check_extent, line_and_cell
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def _could_read(text: str) -> object:
    return re.search(r"(?m)^[ \t]*-(?: ++\d++\w?| ++-)+[ \t]*$", text) and re.search(
        r"\d|- +\.", text
    )


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    lines = ln.filled(ln.stripped(document.text))
    check_extent(1, len(lines))
    start = next((at for at, (_, line) in enumerate(lines) if line.startswith("-")), 0)
    rows = [(number, [line]) for number, line in lines[:start]]
    for number, line in lines[start:]:
        rows.append((number, line.split(None, MAX_EXTENT)))
        check_extent(len(rows[-1][1]), 1)
    table = Table(rows, line_and_cell)
    table.require_rectangle()
    yield read_sheet(table, choices)


def is_a_field(rows: Any) -> bool:
    """In JSON. Its corner is `-`. So may a bare grid's be, but that has no numbers and no `.`."""
    if not (
        isinstance(rows, list) and set(map(type, rows)) == {list} and rows[0][:1] in (["-"], [""])
    ):
        return False
    return any(cell == "." or str(cell)[:1].isdigit() for row in rows for cell in row)


def in_lists(rows: Any, choices: Choices) -> Found:
    if not isinstance(rows, list) or set(map(type, rows)) != {list}:
        raise FormatError("a field is a list of rows, each a list of strings")
    check_extent(max(map(len, rows)), len(rows))
    cells = [(number, [str(cell).strip() for cell in row]) for number, row in enumerate(rows, 1)]
    table = Table(cells, lambda row, column: (None, f"field row {row}, column {column + 1}"))
    table.require_rectangle()
    return read_sheet(table, choices)


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    table, _, _ = layout(puzzle, cells, "-", (puzzle.width + 1) // 2)
    width = max(len(cell) for row in table for cell in row)
    return ln.text_of(" ".join((cell or "?").rjust(width) for cell in row) for row in table)


CODEC = Codec(read, write, could_read=_could_read)
