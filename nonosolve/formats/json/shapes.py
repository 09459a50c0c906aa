"""The shapes that a puzzle or a grid takes as a decoded JSON value."""

from typing import Any

from nonosolve.clues import clue_json
from nonosolve.errors import (
    FormatError,
    GridError,
    LimitError,
    NonogramError,
    quoted,
    within,
)
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.marks import grid_from_marks
from nonosolve.formats.contract import Found, Source
from nonosolve.grid import Grid, place
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.palette import WHITE_RGB, Palette
from nonosolve.puzzle import CREDITS, Puzzle, fitted

# Keys are compared in lower case, without "_", "-" or spaces.
_ROWS = ("rows", "rowclues", "rowhints", "ver")
_COLUMNS = ("columns", "cols", "columnclues", "colclues", "columnhints", "colhints", "hor")
_CONTENT = {"1": "#", "-1": ".", "0": "?"}


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    value: dict[str, Any] = {name: text for name in CREDITS if (text := getattr(puzzle, name))}
    for key, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        value[key] = list(map(clue_json, clues))
    if puzzle.palette:
        value["palette"] = dict(puzzle.palette)
    if puzzle.background != WHITE_RGB:
        value["background"] = puzzle.background
    for key, grid in (("givens", puzzle.givens), ("goal", puzzle.goal)):
        if grid:
            value[key] = list(grid)
    return value


def from_json(value: object, source: Source) -> Found:
    if isinstance(value, list):
        if _is_field(value):
            return _field(value, source)
        return source.picture(*_grid(value, "grid", source.black, source.puzzle))
    if not isinstance(value, dict):
        raise FormatError(f'expected an object with "rows" and "columns", not {quoted(value)}')
    fields = _fields(value)
    for wrapper in ("puzzle", "clues"):
        if isinstance(fields.get(wrapper), dict):
            fields = _fields(fields[wrapper]) | fields
    if "field" in fields:
        return _field(fields["field"], source, fields.get("size"))
    row_key, column_key = _clue_key(fields, _ROWS), _clue_key(fields, _COLUMNS)
    if row_key and column_key:
        return _with_clues(fields, row_key, column_key, source.black)
    if row_key or column_key:
        raise FormatError(f'there is no list of "{"columns" if row_key else "rows"}"')
    return _without_clues(fields, source)


def _fields(value: dict[Any, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, item in value.items():
        name = "".join(str(key).lower().replace("_", "").replace("-", "").split())
        if item is not None:
            if name in fields:
                raise FormatError(f"the key {quoted(key)} is given twice")
            fields[name] = item
    return fields


def _clue_key(fields: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    present = [key for key in keys if isinstance(fields.get(key), list | tuple)]
    if len(present) > 1:
        raise FormatError(f'"{present[0]}" and "{present[1]}" both hold clues; keep one')
    return present[0] if present else None


def _details(fields: dict[str, Any]) -> dict[str, Any]:
    details: dict[str, Any] = {k: fields[k] for k in ("palette", "background") if k in fields}
    for name in CREDITS:
        text = fields.get(name, fields.get("by") if name == "author" else None)
        if type(text) is int and text.bit_length() < 64:
            text = str(text)
        details[name] = text.replace("\xa0", " ").strip() if isinstance(text, str) else text
    return details


def _with_clues(fields: dict[str, Any], row_key: str, column_key: str, black: int) -> Found:
    check_size(len(fields[column_key]), len(fields[row_key]))
    rows, columns = _clues(fields[row_key], "row"), _clues(fields[column_key], "column")
    details = _details(fields)
    puzzle = Puzzle(rows, columns, **details)
    _check_sizes(fields, puzzle)
    if "given" in fields:  # ignoring it would change the verdict
        raise FormatError('the key for given cells is "givens", not "given"')
    if pictures := [key for key in ("givens", "goal") if key in fields]:
        details |= {key: _grid(fields[key], key, black, puzzle)[0] for key in pictures}
        puzzle = Puzzle(puzzle.rows, puzzle.columns, **details)
    note = '"ver" was read as the rows and "hor" as the columns' if row_key == "ver" else None
    grid, from_matrix = _submission(fields, black, puzzle)
    return Found(puzzle, fitted(puzzle, grid) if grid else None, from_matrix, note)


def _without_clues(fields: dict[str, Any], source: Source) -> Found:
    details = _details(fields)
    if "goal" in fields and not (source.wants_grid and fields.keys() & {"grid", "matrix"}):
        goal = _drawing(fields["goal"], "goal", source.black, details)[0]
        puzzle = Puzzle.from_grid(goal, **details)
        if "givens" in fields:
            givens = _grid(fields["givens"], "givens", source.black, puzzle)[0]
            puzzle = Puzzle.from_grid(goal, givens=givens, **details)
        grid, from_matrix = _submission(fields, source.black, puzzle)
        return Found(puzzle, fitted(puzzle, grid) if grid else None, from_matrix)
    for key in ("grid", "matrix"):
        if key in fields and source.wants_grid:
            return source.picture(*_grid(fields[key], key, source.black, source.puzzle))
        if key in fields:
            return source.picture(*_drawing(fields[key], key, source.black, details), **details)
    wanted = '"grid" or "matrix"' if source.wants_grid else 'lists of "rows" and "columns"'
    raise FormatError(f"the object has no {wanted}")


def _drawing(value: object, key: str, black: int, details: dict[str, Any]) -> tuple[Grid, bool]:
    """A picture whose letters, if a palette comes with it, are that palette's."""
    palette = Palette(details.get("palette"))
    return _grid(value, key, black, Puzzle([[]], [[]], palette=palette) if palette else None)


def _check_sizes(fields: dict[str, Any], puzzle: Puzzle) -> None:
    sizes = dict.fromkeys(("width", "columns", "cols"), puzzle.width)
    for key, actual in (sizes | dict.fromkeys(("height", "rows"), puzzle.height)).items():
        stated = fields.get(key)
        if isinstance(stated, int | float | str) and stated not in (actual, str(actual)):
            raise FormatError(f'"{key}" is {quoted(stated)}, but the clues make it {actual}')


def _clues(clues: list[Any], axis: str) -> list[Any]:
    found = []
    for number, clue in enumerate(clues, 1):
        try:
            found.append(_clue(clue))
        except NonogramError as error:
            raise within(error, f"{axis} {number}") from None
    return found


def _clue(clue: object) -> object:
    """Undo strings and padding. The model vets what is left."""
    if isinstance(clue, str):
        clue = ln.words_of(clue)
    if not isinstance(clue, list):
        return clue
    if len(clue) > 2 * MAX_SIDE:
        raise LimitError(f"a clue of {len(clue):,} blocks is {ln.PAST_SIDE}")
    if all(type(block) is int and block for block in clue):
        return clue
    return ln.unpadded([_block(block) for block in clue])


def _block(block: Any) -> object:
    if isinstance(block, str):
        return ln.lettered_block(block.strip() or "0")
    if isinstance(block, list) and len(block) == 2 and isinstance(block[0], str):
        return [ln.whole_number(block[0].strip()), block[1]]
    return 0 if isinstance(block, float) and not block else block


def _submission(fields: dict[str, Any], black: int, puzzle: Puzzle) -> tuple[Grid | None, bool]:
    if grids := [_grid(fields[k], k, black, puzzle) for k in ("grid", "matrix") if k in fields]:
        if grids[0][0] != grids[-1][0]:
            raise FormatError('"grid" and "matrix" hold different submissions; keep one')
        return grids[0]
    content = fields.get("content")
    if not isinstance(content, list) or not content:
        return None, False
    if len(content) != puzzle.width * puzzle.height:
        raise GridError(
            f'"content" has {len(content):,} cells, not {puzzle.width * puzzle.height:,}'
        )
    symbols = [_CONTENT.get(_cell(cell)) for cell in content]
    if None in symbols:
        at = symbols.index(None)
        where = place(at, puzzle.width)
        raise GridError(f'"content" {where}: {quoted(content[at])} is not 1, -1 or 0')
    text = "".join(filter(None, symbols))
    return Grid(text[at : at + puzzle.width] for at in range(0, len(text), puzzle.width)), False


def _cell(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    return str(int(cell)) if type(cell) is float and cell.is_integer() else quoted(cell)


def _grid(value: object, key: str, black: int, puzzle: Puzzle | None) -> tuple[Grid, bool]:
    if isinstance(value, str) and len(value) < 2 * MAX_SIDE**2:
        value = value.split()
    if not isinstance(value, list):
        raise GridError(f'"{key}" must be a list of rows, not {quoted(value)}')
    check_size(len(value[0]) if value and isinstance(value[0], list) else 1, len(value))
    rows = []
    for number, row in enumerate(value, 1):
        if isinstance(row, list):
            check_size(len(row), len(value))
            cells = [_cell(cell) or " " for cell in row]
            for at, cell in enumerate(cells):
                if len(cell) != 1 or cell in "23456789":
                    where = f"{key} row {number}, column {at + 1}"
                    raise GridError(f"{quoted(row[at])} is not 0, 1 or one character", at=where)
            row = "".join(cells)
        if not isinstance(row, str):
            raise GridError(f"{key} row {number} is {quoted(row)}, not a string or a list")
        rows.append(row)
    if all(row[1::2].isspace() for row in rows) and any(set(row) & set(".01") for row in rows):
        rows = [row[::2] for row in rows]  # the spaces only separate the cells
    return grid_from_marks(rows, black, puzzle, name=key)


def _is_field(rows: list[Any]) -> bool:
    """A field's corner is `-`. So may a bare grid's be, but that has no numbers and no `.`."""
    if not rows or not isinstance(rows[0], list) or rows[0][:1] not in (["-"], [""]):
        return False
    cells = (_cell(cell) for row in rows if isinstance(row, list) for cell in row)
    return any(cell == "." or cell[:1].isdigit() for cell in cells)


def _field(rows: object, source: Source, size: object = None) -> Found:
    from nonosolve.formats.sheets.border import read_sheet
    from nonosolve.formats.sheets.table import Table, check_extent

    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) for row in rows):
        raise FormatError("a field is a list of rows, each a list of strings")
    check_extent(max(map(len, rows)), len(rows))
    cells = [(number, [_cell(cell) for cell in row]) for number, row in enumerate(rows, 1)]
    table = Table(cells, lambda row, column: (None, f"field row {row}, column {column + 1}"))
    table.require_rectangle()
    found = read_sheet(table, source)
    if found.puzzle and size is not None:
        _check_sizes({"width": size, "height": size}, found.puzzle)
    return found
