"""The grid of a sheet, with or without a border of clues: marks, and cells that are painted."""

import re
from typing import Any

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common.colours import nearest
from nonosolve.formats.common.marks import CROSSES, FILLED, grid_from_marks
from nonosolve.formats.contract import Found, Source, notes
from nonosolve.formats.sheets.table import Row, Table, is_text
from nonosolve.palette import brightness, rgb
from nonosolve.puzzle import Puzzle, colours_of, fitted

_EMPTY = ".-_·☐⬜□"
_DARK, _PALE = 128, 210  # a fill between these may well have been meant as a mark


def bordered_grid(body: list[Row], columns: list[int], table: Table, puzzle: Puzzle) -> Found:
    """The puzzle, and the submission that its cells hold if any is marked."""
    meaning = dict.fromkeys(FILLED + CROSSES, "#") | dict.fromkeys(_EMPTY, ".") | {"?": "?", "": ""}
    meaning |= {a.upper(): a for a in puzzle.palette} | {a: a for a in puzzle.palette}
    for number, row in body:
        if stranger := [at for at in columns if row[at] not in meaning]:
            cell = quoted(row[stranger[0]])
            raise table.error(
                number, stranger[0], f"{cell} is not a grid mark such as '#', 'X', '.' or '?'"
            )
    marks, note = _marks(body, columns, table, puzzle)
    if not any(any(cells) for _, cells in marks):
        return Found(puzzle, note=note)
    rows = ["".join(meaning[cell] or "." for cell in cells) for _, cells in marks]
    return Found(puzzle, fitted(puzzle, rows), note=note)


def bare_grid(rows: list[Row], table: Table, source: Source, details: dict[str, Any]) -> Found:
    puzzle = source.puzzle
    # Without clues there is no corner to hold a title, so a word beside marks is a bad cell.
    marked = {number for number, cells in rows if any(cells)}
    for number, cells in table.rows:
        if number in marked and is_text(cells[0]):
            raise table.error(number, 0, f"{quoted(cells[0])} is not a grid mark")
    for number, cells in rows:
        for at, cell in enumerate(cells):
            if len(cell) > 1:
                raise table.error(number, at, f"{quoted(cell)} is not a grid mark")
    marks, note = _marks(rows, list(range(len(rows[0][1]))), table, puzzle)
    used = {cell for _, cells in marks for cell in cells}
    if used == {""}:
        raise FormatError(notes("the table has neither clues nor a marked cell", note))
    bits = used <= {"0", "1", "?", ""} and ("0" in used or "" not in used)
    if bits or not used.isdisjoint(_EMPTY):
        # Empty cells have a mark of their own, so wholly blank rows and columns are margins.
        columns = [at for at in range(len(marks[0][1])) if any(row[at] for _, row in marks)]
        marks = [(number, row) for number, row in marks if any(row)]
        for number, row in marks:
            if gaps := [at for at in columns if bits and not row[at]]:
                raise table.error(number, gaps[0], "expected 0 or 1, not nothing")
        texts = ["".join(row[at] or " " for at in columns) for _, row in marks]
    else:
        texts = ["".join(cell or " " for cell in row) for _, row in marks]
        if puzzle:
            texts = _resized(texts, puzzle, titled=bool(details))
        elif not (texts[0].strip() and texts[-1].strip() and any(t[-1] != " " for t in texts)):
            size = f"{len(texts[0])}x{len(texts)}"
            note = notes(note, f"blank margins were read as empty cells: {size}")
    if not (puzzle and puzzle.palette) and not any(map(str.isalpha, used - set(CROSSES))):
        texts = [re.sub(f"[{CROSSES}]", "#", text) for text in texts]
    return source.picture(*grid_from_marks(texts, source.black, puzzle), note, **details)


def _marks(
    rows: list[Row], columns: list[int], table: Table, puzzle: Puzzle | None
) -> tuple[list[Row], str | None]:
    """What is written in each cell or else painted on it, and a note on any doubt."""
    inks = {*puzzle.palette, *map(str.upper, puzzle.palette)} if puzzle else set()
    crosses = set(CROSSES) - inks

    def mark(number: int, at: int, cell: str) -> str:
        return cell if cell and cell not in crosses else _paint(table, number, at, puzzle) or cell

    marks = [(n, [mark(n, at, row[at]) for at in columns]) for n, row in rows]
    note = None if inks else _faint_fill(marks, columns, table)
    used = {cell for _, cells in marks for cell in cells}
    if used.isdisjoint(crosses) or used.isdisjoint({*FILLED, *inks}):
        return marks, note
    if not used.isdisjoint({"", *_EMPTY}):
        return marks, notes(note, "crosses were read as filled cells; an empty one is '.'")
    # Nothing else could stand for an empty cell.
    return [(n, ["." if cell in crosses else cell for cell in cells]) for n, cells in marks], note


def _paint(table: Table, number: int, column: int, puzzle: Puzzle | None) -> str:
    """The symbol that a cell's fill stands for, or nothing."""
    fill = table.fills.get((number, column))
    if fill is None:
        return ""
    if puzzle and puzzle.palette:
        symbols = {symbol: c for symbol, c in colours_of(puzzle).items() if symbol != "#"}
        symbol = nearest(fill, symbols)
        if symbol is None:
            raise table.error(number, column, f"the puzzle has no colour {fill}")
        return symbol.strip(".")
    return "#" if brightness(rgb(fill)) <= _DARK else ""


def _faint_fill(marks: list[Row], columns: list[int], table: Table) -> str | None:
    for number, cells in marks if table.fills else ():
        for at, cell in zip(columns, cells, strict=True):
            fill = table.fills.get((number, at))
            if fill and not cell and brightness(rgb(fill)) < _PALE:
                return str(
                    table.error(number, at, f"the fill {fill} is too light to count as filled")
                )
    return None


def _resized(rows: list[str], puzzle: Puzzle, titled: bool) -> list[str]:
    """A spreadsheet keeps no record of blank last rows and columns, so the puzzle supplies it."""
    rows = [row.rstrip() for row in rows]
    while titled and len(rows) > puzzle.height and not rows[0]:
        del rows[0]  # the space under a title
    while rows and not rows[-1]:
        rows.pop()
    width = max([puzzle.width, *map(len, rows)])
    return [row.ljust(width) for row in rows + [""] * (puzzle.height - len(rows))]
