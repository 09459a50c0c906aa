"""The bordered field as text: cells between spaces, with `-` where the border has no number."""

import re
from collections.abc import Iterator

from nonosolve.formats.common import lines as ln
from nonosolve.formats.contract import Claim, Codec, Reading, Source
from nonosolve.formats.sheets.border import layout, read_sheet
from nonosolve.formats.sheets.table import MAX_EXTENT, Table, check_extent, line_and_cell
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def claim(source: Source) -> Claim:
    padded = re.search(r"(?m)^[ \t]*+-(?: ++\d++\w?| ++-)++[ \t]*+$", source.head)
    if not padded or not re.search(r"\d|- ++\.", source.head):
        return Claim.NONE
    # Further down, such a line may be a bullet.
    return Claim.LIKELY if padded.start() or source.puzzle else Claim.SURE


def read(source: Source) -> Iterator[Reading]:
    lines = ln.filled(ln.stripped(source.text))
    check_extent(1, len(lines))
    start = next((at for at, (_, line) in enumerate(lines) if line.startswith("-")), 0)
    rows = [(number, [line]) for number, line in lines[:start]]
    for number, line in lines[start:]:
        rows.append((number, line.split(None, MAX_EXTENT)))
        check_extent(len(rows[-1][1]), 1)
    table = Table(rows, line_and_cell)
    table.require_rectangle()
    yield read_sheet(table, source)


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    table, _, _ = layout(puzzle, cells, "-", (puzzle.width + 1) // 2)
    width = max(len(cell) for row in table for cell in row)
    return ln.text_of(" ".join((cell or "?").rjust(width) for cell in row) for row in table)


CODEC = Codec(read, write, claim=claim)
