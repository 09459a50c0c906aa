"""The shapes that a grid or a picture takes in JSON: strings, matrices, flat lists and indices."""

import re
from math import isqrt
from typing import Any, NamedTuple

from nonosolve.errors import GridError, quoted
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of
from nonosolve.formats.common.marks import grid_from_marks
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.palette import WHITE_RGB, Palette, read_colour
from nonosolve.puzzle import Puzzle

_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}(?:[0-9a-fA-F]{2})?")
_NOTHING = (None, -1, "-1", "", "transparent")


class Picture(NamedTuple):
    grid: Grid
    from_matrix: bool = False
    details: dict[str, Any] = {}  # noqa: RUF012
    note: str | None = None


def rows_in(value: object, sizes: dict[str, int]) -> list[Any] | None:
    """The rows of a value that has a picture's shape. A flat one needs a size, or is square."""
    if isinstance(value, str) and len(value) < 3 * MAX_SIDE**2:
        if not re.fullmatch(r"[^a-zA-Z]*+|[^\sc-np-vyzC-NP-VYZ]*+|(?:\S++\n)++\S*+", value):
            return None
        parts = re.split(r"[\s/|;,]++", value.strip())
        value = parts if len(parts) > 1 else list(value)
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(row, list) for row in value):
        flat = all(not isinstance(cell, list | dict) for row in value for cell in row)
        return value if flat and len(set(map(len, value))) == 1 and value[0] else None
    if (
        all(isinstance(row, str) for row in value)
        and len(value[0]) > 1
        and not any(map(_HEX.fullmatch, value))
    ):
        return value if len(set(map(len, value))) == 1 else None
    if any(
        isinstance(cell, list | dict)
        or (
            isinstance(cell, str)
            and len(cell) > 2
            and not _HEX.fullmatch(cell)
            and cell not in _NOTHING
        )
        for cell in value
    ):
        return None
    width = sizes.get("width") or len(value) // sizes.get("height", isqrt(len(value)))
    if not width or len(value) != width * sizes.get(
        "height", len(value) // width if sizes else width
    ):
        return None
    return (
        [value[at : at + width] for at in range(0, len(value), width)] if len(value) > 1 else None
    )


def colours_in(palette: object) -> dict[str, str | None]:
    """A game's palette by index: a list, or an object with numbers as keys. None is transparent."""
    if isinstance(palette, list):
        palette = dict(enumerate(palette))
    if not isinstance(palette, dict) or not all(str(key).isdecimal() for key in palette):
        return {}
    return {str(key): _colour(value) for key, value in palette.items()}


def _colour(value: object) -> str | None:
    if isinstance(value, dict):
        value = next(
            (item for item in value.values() if _HEX.fullmatch(str(item))),
            [value.get(part) for part in "rgb"],
        )
    if (
        isinstance(value, list)
        and len(value) > 2
        and all(type(n) is int and 0 <= n < 256 for n in value)
    ):
        return hex_of(value[:3])
    if value in _NOTHING or (isinstance(value, str) and len(value) == 9 and value.endswith("00")):
        return None
    if isinstance(value, str) and value.isalpha():
        from PIL import ImageColor

        if value.lower() in ImageColor.colormap:
            return hex_of(ImageColor.getrgb(value)[:3])
    return read_colour(value[:7] if isinstance(value, str) else value, "palette")


def picture_of(
    rows: list[Any], key: str, colours: dict[str, str | None], black: int, puzzle: Puzzle | None
) -> Picture:
    """`colours` is a palette by index, and `puzzle` supplies one by letter."""
    check_size(len(rows[0]), len(rows))
    if any(cell is True for row in rows for cell in row):
        return Picture(Grid("".join(".#"[cell is True] for cell in row) for row in rows))
    cells = [["" if cell in _NOTHING else cell_text(cell) for cell in row] for row in rows]
    used = {cell for row in cells for cell in row}
    by_index = all(cell.isdecimal() for cell in used - {"", "."})
    if not any(map(_HEX.fullmatch, used)) and not (
        by_index and (colours or not used <= {"0", "1", "."})
    ):
        return Picture(*grid_in(rows, key, black, puzzle))
    note, background = None, WHITE_RGB
    if not by_index:
        colours = {cell: _colour(cell) for cell in used - {"0", "."}}
    elif colours and not used & {"", "."} and not {None, WHITE_RGB} & set(colours.values()):
        if "0" in colours and not used <= colours.keys():  # the indices count from 1
            colours = {str(int(index) + 1): colour for index, colour in colours.items()}
        background, note = colours.get("0") or WHITE_RGB, "the index 0 was read as the background"
        colours = colours | {"0": None}
    if colours:
        if strangers := used - colours.keys() - {"", ".", "0"}:
            raise GridError(f"the palette has no colour {quoted(min(strangers))}", at=key)
        paper = (None, WHITE_RGB) if "" not in used else (None,)
        inks = {
            index: Colour(colours[index])
            for index in sorted(used & colours.keys())
            if colours[index] not in paper
        }
    else:
        inks = {index: Colour(None) for index in sorted(used - {"", ".", "0"} or used - {"", "."})}
        note = "0 was read as empty, and each other number as a colour" if len(inks) > 1 else None
    letters, palette = assign_letters(inks)
    if len(inks) == 1 and not colours:
        letters, palette = dict.fromkeys(inks, "#"), Palette()
    grid = Grid("".join(letters.get(cell, ".") for cell in row) for row in cells)
    return Picture(grid, False, {"palette": palette, "background": background}, note)


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    return str(int(cell)) if type(cell) is float and cell.is_integer() else quoted(cell)


def grid_in(value: object, key: str, black: int, puzzle: Puzzle | None) -> tuple[Grid, bool]:
    if isinstance(value, str) and len(value) < 2 * MAX_SIDE**2:
        value = value.split()
    if not isinstance(value, list):
        raise GridError(f'"{key}" must be a list of rows, not {quoted(value)}')
    check_size(len(value[0]) if value and isinstance(value[0], list) else 1, len(value))
    rows = []
    for number, row in enumerate(value, 1):
        if isinstance(row, list):
            check_size(len(row), len(value))
            cells = [cell_text(cell) or " " for cell in row]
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
