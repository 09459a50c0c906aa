"""A puzzle as it looks on paper: a table with clues above the grid and to its left.

CSV, xlsx and the bordered field all reduce to a `Table`, and share this reading of it.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from nonosolve.clues import clue_words
from nonosolve.errors import FormatError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import read_captions
from nonosolve.formats.common.choice import MEGA, adds_up, is_refuted
from nonosolve.formats.contract import Choices, Found, attempt
from nonosolve.formats.sheets.cells import bare_grid, bordered_grid
from nonosolve.formats.sheets.painted_clues import with_painted_clues
from nonosolve.formats.sheets.table import (
    MARGIN,
    MAX_EXTENT,
    Position,
    Row,
    Table,
    is_caption,
    is_number,
    is_text,
)
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.notes import Note, Notes
from nonosolve.puzzle import Puzzle

_BLANK = ("", "-")


class _Frame(NamedTuple):
    head: list[Row]  # with the column clues
    body: list[Row]
    side: range  # the columns with the row clues
    columns: list[int]


def read_sheet(table: Table, choices: Choices) -> Found:
    rows, details = _without_captions(table.rows)
    width = max((len(cells) for _, cells in rows), default=0)
    if not width:
        raise FormatError("the table has neither clues nor a grid")
    values = {cell for _, cells in rows for cell in cells}
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    numeric = set(filter(is_number, values))
    readings = []
    for frame in _frames(rows, numeric, values):
        readings.append(found := attempt(_bordered, frame, table, details))
        if isinstance(found, Found) and found.puzzle and adds_up(found.puzzle):
            return found
    if readings and (len(readings) == 1 or _corner(rows, numeric, values)):
        if isinstance(readings[0], Found):
            return readings[0]
        raise readings[0]
    if max(width, len(rows)) > MAX_SIDE + MARGIN:
        check_size(width, len(rows))
    if numeric <= {"0", "1"}:
        return bare_grid(rows, table, choices, details)
    raise _misplaced(rows, numeric, table)


def _frames(rows: list[Row], numeric: set[str], values: set[str]) -> Iterator[_Frame]:
    """Each way to see a border: the usual one first, then with clues below or to the right."""
    width = len(rows[0][1])
    for below, right in product((False, True), repeat=2):
        view = [(n, cells[::-1]) for n, cells in rows] if right else rows
        if corner := _corner(view[::-1] if below else view, numeric, values):
            top, left = corner
            head, body = (rows[-top:], rows[:-top]) if below else (rows[:top], rows[top:])
            side = range(width - left, width) if right else range(left)
            yield _Frame(head, body, side, [at for at in range(width) if at not in side])
        if numeric <= {"0", "1"}:  # more likely a grid of ones
            return


def _without_captions(rows: list[Row]) -> tuple[list[Row], dict[str, Any]]:
    """Take the prose from above and below the table, and a title from its corner."""
    start, end, prose = 0, len(rows), []
    for at, (_, cells) in enumerate(rows):
        if is_caption(cells):
            start = at + 1
            prose.append(" ".join(filter(None, cells)))
        elif any(cells):
            alone = len(cells[0]) > 1 and not any(cells[1:]) and len(rows[-1][1]) > 1
            if alone or is_text(cells[0]):
                prose.append(cells[0])
                rows = [*rows[:at], (rows[at][0], ["", *cells[1:]]), *rows[at + 1 :]]
            break
    for at in reversed(range(start, len(rows))):
        # A lone word right under the table is more likely a mistyped clue than a footer.
        apart = not any(rows[at - 1][1]) or " " in " ".join(rows[at][1]).strip()
        if apart and is_caption(rows[at][1]):
            end = at
        elif any(rows[at][1]):
            if end < len(rows):
                end = at + 1  # blank rows before a footer are only spacing
            break
    # An apostrophe keeps a spreadsheet from running a title as a formula.
    return rows[start:end], read_captions(re.sub(r"^'(?=[=+@-])", "", line) for line in prose)


def _corner(rows: list[Row], numeric: set[str], values: set[str]) -> tuple[int, int] | None:
    """The row and column at which the grid begins, if the table has a clue border."""
    if rows[0][1][0] in numeric:
        return None
    if "-" in values and "" not in values and (corner := _dashed_corner(rows, numeric)):
        return corner
    spans = []
    for at, (_, cells) in enumerate(rows):
        if columns := [column for column, cell in enumerate(cells) if cell in numeric]:
            spans.append((at, columns[0], columns[-1]))
    # Every column clue lies above and to the right of every row clue.
    rightmost = [0] * (len(spans) + 1)
    for i in reversed(range(len(spans))):
        rightmost[i] = max(rightmost[i + 1], spans[i][2])
    leftmost = MAX_EXTENT
    for i, (at, first, _) in enumerate(spans[:-1]):
        leftmost = min(leftmost, first)
        if leftmost > rightmost[i + 1]:
            return at + 1, rightmost[i + 1] + 1
    return None


def _dashed_corner(rows: list[Row], numeric: set[str]) -> tuple[int, int] | None:
    """Where dashes pad the border, the grid is the rectangle without dashes or numbers."""
    border = numeric | {"-"}
    top = next((at for at, (_, cells) in enumerate(rows) if not border.issuperset(cells)), 0)
    left = next((at for at, cell in enumerate(rows[top][1]) if cell not in border), 0)
    if top and left and all(border.isdisjoint(cells[left:]) for _, cells in rows[top:]):
        return top, left
    return None


def _misplaced(rows: list[Row], numeric: set[str], table: Table) -> FormatError:
    """Blame the lowest number under the row that has the most, which is likely the column clues."""
    found = [(n, [at for at, cell in enumerate(row) if cell in numeric]) for n, row in rows]
    left = max((columns for _, columns in found), key=len)[0]
    number, columns = next(row for row in reversed(found) if row[1] and row[1][-1] >= left)
    return table.error(
        number,
        columns[-1],
        "this number has no place in a sheet: clues stand beside the grid and above or below"
        " it, around an empty corner, and its own cells take '#', 'X' or '.'",
    )


def _bordered(frame: _Frame, table: Table, details: dict[str, Any]) -> Found:
    head, side = frame.head, frame.side
    for number, cells in head:
        for at in side:
            if cells[at] not in _BLANK and not is_text(cells[at]):
                raise table.error(number, at, "the corner must be empty")
    body, columns, notes = _without_spacing(frame, table)
    found = _with_clues(frame._replace(body=body, columns=columns), table, details).noting(*notes)
    if notes and found.puzzle and is_refuted((found.puzzle.rows, found.puzzle.columns)):
        used = _used(frame, table)
        for rows, own in (used[0], columns), (body, used[1]), used:
            spaced = _with_clues(frame._replace(body=rows, columns=own), table, details)
            if spaced.puzzle and not is_refuted((spaced.puzzle.rows, spaced.puzzle.columns)):
                return spaced.noting(Note("layout", "blank rows or columns were read as spacing"))
    return found._replace(is_guessed=bool(notes))


def _with_clues(frame: _Frame, table: Table, details: dict[str, Any]) -> Found:
    head, body, side, columns = frame
    notes: Notes = ()
    check_size(len(columns), len(body))
    border = [[(n, at, row[at]) for at in side] for n, row in body]
    border += [[(n, at, row[at]) for n, row in head] for at in columns]
    for line, cells_of_clue in enumerate(border) if table.merged else ():
        for n, at, cell in cells_of_clue:
            if is_number(cell) and table.merged.get((n, at), (1, 1))[line >= len(body)] == 2:
                raise table.error(n, at, MEGA)
    clues = [_clue(cells, table) for cells in border]
    puzzle = Puzzle(clues[: len(body)], clues[len(body) :], **details)
    # A fill that blank cells have too is the border's backdrop.
    blanks = ((n, at) for cells in border for n, at, cell in cells if cell in _BLANK)
    backdrops = set(map(table.fills.get, blanks)) if table.fills else set()
    if (table.fills or table.fonts) and not puzzle.palette:
        fills = {cell: fill for cell, fill in table.fills.items() if fill not in backdrops}
        places = [_block_places(cells) for cells in border]
        puzzle, reading = with_painted_clues(puzzle, places, fills, table.fonts)
        notes += (Note("colours", reading),) if reading else ()
    return bordered_grid(body, columns, table, puzzle, backdrops).noting(*notes)


def _used(frame: _Frame, table: Table) -> tuple[list[Row], list[int]]:
    """The rows and the columns that are not wholly blank."""
    rows, painted = frame.head + frame.body, {at for _, at in table.fills}
    painted_rows = {number for number, _ in table.fills}
    used = [at for at in frame.columns if at in painted or any(row[at] for _, row in rows)]
    return [row for row in frame.body if any(row[1]) or row[0] in painted_rows], used


def _without_spacing(frame: _Frame, table: Table) -> tuple[list[Row], list[int], Notes]:
    """Tell a wholly blank row or column that is spacing from one whose clue is empty."""
    body, columns, rows = frame.body, frame.columns, frame.head + frame.body
    used_rows, used = _used(frame, table)
    if not used_rows or not used or (len(used_rows), len(used)) == (len(body), len(columns)):
        return body, columns, ()
    cells = [row[at] for _, row in used_rows for at in used]
    if all(cells) and "." in cells:
        return used_rows, used, ()
    if any("0" in row for _, row in rows):
        # This sheet writes its empty clues, so blanks before the first or after the last are none.
        body = body[body.index(used_rows[0]) : body.index(used_rows[-1]) + 1]
        columns = columns[columns.index(used[0]) : columns.index(used[-1]) + 1]
    if all((n, at) in table.ruled for n, _ in used_rows for at in used):
        body = [row for row in body if (row[0], used[0]) in table.ruled]
        return body, [at for at in columns if (used_rows[0][0], at) in table.ruled], ()
    if (len(used_rows), len(used)) == (len(body), len(columns)):
        return body, columns, ()
    words = f"blank rows or columns were read as empty clues: {len(columns)}x{len(body)}"
    return body, columns, (Note("layout", words),)


def _clue(cells: list[tuple[int, int, str]], table: Table) -> ln.RawClue:
    blocks: list[Any] = []
    written = [cell for cell in cells if cell[2] not in _BLANK]
    try:
        for cell in written:
            blocks += map(ln.lettered_block, ln.words_of(cell[2]))
        return ln.without_zero(ln.unpadded(blocks))
    except FormatError as error:
        raise table.error(*cell[:2], error.cause) from None


def _block_places(cells: list[tuple[int, int, str]]) -> list[Position]:
    written = (cell for cell in cells if cell[2] not in _BLANK)
    return [(n, at) for n, at, text in written for word in ln.words_of(text) if int(word)]


def layout(
    puzzle: Puzzle, cells: Grid | None, padding: str = "", depth: int = 1
) -> tuple[list[list[str]], int, int]:
    """The table of a puzzle, and the row and column at which its grid begins."""
    rows, columns = ([clue_words(c) for c in clues] for clues in (puzzle.rows, puzzle.columns))
    top, left = max(depth, *map(len, columns)), max(depth, *map(len, rows))
    stacks = [[padding] * (top - len(words)) + words for words in columns]
    table = [[padding] * left + [stack[at] for stack in stacks] for at in range(top)]
    for at, words in enumerate(rows):
        marks = list(cells[at]) if cells else [""] * puzzle.width
        table.append([padding] * (left - len(words)) + words + marks)
    return table, top, left
