"""The grid of a sheet, with or without a border of clues: marks, and cells that are painted."""

from collections.abc import Collection
from typing import Any

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common.colours import nearest
from nonosolve.formats.common.marks import CROSSES, FILLED, grid_from_marks
from nonosolve.formats.contract import Choices, Found, Submission, picture_puzzle
from nonosolve.formats.sheets.table import Row, Table, is_text
from nonosolve.notes import Note, Notes
from nonosolve.palette import WHITE_RGB, brightness, rgb
from nonosolve.puzzle import Puzzle, colours_of, fitted

_EMPTY = ".-_·☐⬜□"
_DARK, _PALE = 128, 200  # in brightness


def bordered_grid(
    body: list[Row],
    columns: list[int],
    table: Table,
    puzzle: Puzzle,
    backdrops: Collection[str | None],
) -> Found:
    """The puzzle, and the submission that its cells hold if any is marked."""
    meaning = dict.fromkeys(FILLED + CROSSES, "#") | dict.fromkeys(_EMPTY, ".") | {"?": "?", "": ""}
    meaning |= {a.upper(): a for a in puzzle.palette} | {a: a for a in puzzle.palette}
    for number, row in body:
        if stranger := [at for at in columns if row[at] not in meaning]:
            cell = quoted(row[stranger[0]])
            raise table.error(
                number, stranger[0], f"{cell} is not a grid mark such as '#', 'X', '.' or '?'"
            )
    marks, notes = _marks(body, columns, table, puzzle, backdrops)
    if not any(any(cells) for _, cells in marks):
        return Found(puzzle, notes=notes)
    rows = ["".join(meaning[cell] or "." for cell in cells) for _, cells in marks]
    return Found(puzzle, fitted(puzzle, rows), notes=notes)


def bare_grid(rows: list[Row], table: Table, choices: Choices, details: dict[str, Any]) -> Found:
    # Without clues there is no corner to hold a title, so a word beside marks is a bad cell.
    marked = {number for number, cells in rows if any(cells)}
    for number, cells in table.rows:
        if number in marked and is_text(cells[0]):
            raise table.error(number, 0, f"{quoted(cells[0])} is not a grid mark")
    columns = list(range(len(rows[0][1])))
    if (
        not {cell for _, cells in rows for cell in cells}.isdisjoint(_EMPTY + "0")
        and not table.fills
    ):
        # Empty cells have a mark of their own, so wholly blank rows and columns are margins.
        columns = [at for at in columns if any(cells[at] for _, cells in rows)]
        rows = [row for row in rows if any(row[1])]
    picture = exact_grid(rows, columns, table, choices, None, ())
    if picture is None:
        raise FormatError("the table has neither clues nor a marked cell", kind="no_grid")
    grid, notes = picture.grid, picture.notes
    if not (grid[0].strip(".") and grid[-1].strip(".") and any(row[-1] != "." for row in grid)):
        notes += (
            Note("layout", f"blank margins were read as empty cells: {grid.width}x{grid.height}"),
        )
    return picture_puzzle(picture._replace(notes=notes), choices.black, **details)


def exact_grid(
    rows: list[Row],
    columns: list[int],
    table: Table,
    choices: Choices,
    puzzle: Puzzle | None,
    backdrops: Collection[str | None],
) -> Submission | None:
    """The grid that fills just these cells, unless none is marked."""
    for number, at, cell in ((n, at, cells[at]) for n, cells in rows for at in columns):
        if len(cell) > 1 or (cell.isdigit() and (number, at) in table.merged):
            raise table.error(number, at, f"{quoted(cell)} is not the mark of one cell")
    marks, notes = _marks(rows, columns, table, puzzle, backdrops)
    used = {cell for _, cells in marks for cell in cells}
    for number, cells in marks if used == {"0", "1", ""} else ():
        if "" in cells:
            raise table.error(number, columns[cells.index("")], "expected 0 or 1, not nothing")
    if used == {""}:
        return None
    texts = ["".join(cell or " " for cell in cells) for _, cells in marks]
    return Submission(*grid_from_marks(texts, choices.black or 0, puzzle), notes)


def _marks(
    rows: list[Row],
    columns: list[int],
    table: Table,
    puzzle: Puzzle | None,
    backdrops: Collection[str | None],
) -> tuple[list[Row], Notes]:
    """What is written in each cell or else painted on it, and a note on any doubt."""
    inks = {*puzzle.palette, *map(str.upper, puzzle.palette)} if puzzle else set()
    crosses = set(CROSSES) - inks
    symbols, notes = (
        _fill_symbols(rows, columns, table, puzzle, backdrops) if table.fills else ({}, ())
    )

    # Numbers that only repeat the fills leave no doubt about which of them is black.
    pairs = (
        {(row[at], symbols.get(table.fills.get((n, at)), "")) for n, row in rows for at in columns}
        if symbols
        else set()
    )
    painted = pairs in ({("1", "#"), ("0", "")}, {("0", "#"), ("1", "")})

    # A fill that is a mark by itself cannot also be the ground of a cross.
    alone = {table.fills.get((n, at)) for n, row in rows for at in columns if not row[at]}
    marking = {fill for fill, symbol in symbols.items() if symbol and (inks or fill in alone)}

    def mark(number: int, at: int, cell: str) -> str:
        if cell in crosses and table.fills.get((number, at)) in marking:
            raise table.error(number, at, "it is both painted and crossed; keep one", "marks")
        if cell and not (painted and cell in "01"):
            return cell
        if (fill := table.fills.get((number, at))) and fill not in symbols:
            raise table.error(number, at, f"the puzzle has no colour {fill}")
        return symbols.get(fill, "")

    marks = [(n, [mark(n, at, row[at]) for at in columns]) for n, row in rows]
    if {cell for _, cells in marks for cell in cells}.isdisjoint({*FILLED, *inks}):
        return marks, notes
    return [(n, ["." if cell in crosses else cell for cell in cells]) for n, cells in marks], notes


def _fill_symbols(
    rows: list[Row],
    columns: list[int],
    table: Table,
    puzzle: Puzzle | None,
    backdrops: Collection[str | None],
) -> tuple[dict[str | None, str], Notes]:
    """The symbol that each fill stands for, which is nothing for that of the blank cells."""
    cells = [(table.fills.get((n, at)), row[at]) for n, row in rows for at in columns]
    light = {fill: brightness(rgb(fill or WHITE_RGB)) for fill, _ in cells}
    if puzzle and puzzle.palette:
        inks = {symbol: c for symbol, c in colours_of(puzzle).items() if symbol != "#"}
        symbols = {fill: nearest(fill or WHITE_RGB, inks) for fill in light if fill}
        return {fill: s.strip(".") for fill, s in symbols.items() if s}, ()
    written = {fill for fill, cell in cells if cell and cell in FILLED + CROSSES + "1"}
    greys = {
        fill
        for fill in light
        if light[fill] >= _PALE and max(rgb(fill or WHITE_RGB)) - min(rgb(fill or WHITE_RGB)) < 16
    }
    blank = {max(greys or light, key=light.__getitem__), *backdrops}
    # A fill that lies only under crosses is theirs, so it cannot be that of the blank cells too.
    if (
        None not in light
        and len(plain := {fill for fill, cell in cells if not cell}) == 1
        and written - plain
    ):
        return dict.fromkeys(plain - greys, "#") | dict.fromkeys(
            light.keys() - (plain - greys), ""
        ), ()
    if len(written) > 1 and "0" not in (cell for _, cell in cells):
        blank |= written  # stripes under written marks
    marked = {fill for fill in light if fill not in blank or light[fill] <= _DARK}
    if len(light) > 1 and max(light.values()) <= _DARK:
        marked.remove(max(light, key=light.__getitem__))
    # Beside a stronger mark, a pale grey is shading, or a player's note that a cell is empty.
    pale = {fill for fill in marked & greys if fill}
    notes: Notes = ()
    crossed = all(cell in CROSSES and fill not in pale for fill, cell in cells if cell) and all(
        cell or fill in pale for fill, cell in cells
    )
    if pale and not crossed and (written - pale or marked - pale):
        marked -= pale
        words = f"the pale fill {min(pale)} was read as empty, beside stronger marks"
        notes = (Note("marks", words),)
    return {fill: "#" * (fill in marked) for fill in light}, notes
