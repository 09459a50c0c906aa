"""The shapes that a grid or a picture takes in JSON: strings, matrices, flat lists and indices."""

import re
from collections.abc import Mapping
from math import isqrt
from typing import Any, NamedTuple

from nonosolve.errors import GridError, NonogramError, quoted
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of
from nonosolve.formats.common.marks import grid_from_marks
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.notes import Note, Notes
from nonosolve.palette import WHITE_RGB, Palette, read_colour
from nonosolve.puzzle import Puzzle

_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}(?:[0-9a-fA-F]{2})?")
_NOTHING = (None, -1, "-1", "", "transparent")
_INDEX_0_IS_PAPER = Note("colours", "the index 0 was read as the background")
_NUMBERS_ARE_INKS = Note("colours", "0 was read as empty, and each other number as a colour")


class Picture(NamedTuple):
    grid: Grid
    from_matrix: bool = False
    colours: Mapping[str, Any] = {}  # the palette and the background, if it brings its own
    notes: Notes = ()


def sizes_of(puzzle: Puzzle | None) -> dict[str, int]:
    return {"width": puzzle.width, "height": puzzle.height} if puzzle else {}


def has_booleans(rows: list[Any]) -> bool:
    return any(cell is True for row in rows if isinstance(row, list) for cell in row)


def rows_in(value: object, sizes: Mapping[str, int]) -> list[Any] | None:
    """The rows of a value, even ragged ones. A flat one needs a size, or is square."""
    if isinstance(value, str) and len(value) < 3 * MAX_SIDE**2:
        parts = re.split(r"[\s/|;,]++", value.strip())
        value = parts if len(parts) > 1 else list(value)
    if not isinstance(value, list) or not value:
        return None
    if isinstance(value[0], list):
        return value if all(isinstance(row, list) for row in value) else None
    if not all(map(is_a_cell, value)):
        return value if all(isinstance(row, str) for row in value) else None
    width = sizes.get("width") or len(value) // sizes.get("height", isqrt(len(value)))
    height = sizes.get("height", len(value) // width if sizes and width else width)
    if len(value) < 2 or len(value) != width * height:
        return None
    return [value[at : at + width] for at in range(0, len(value), width)]


def is_a_cell(cell: object) -> bool:
    if isinstance(cell, str):
        return len(cell) < 2 or cell in _NOTHING or bool(_HEX.fullmatch(cell))
    return cell is None or isinstance(cell, int) or (isinstance(cell, float) and cell.is_integer())


def is_drawn(value: object, sizes: Mapping[str, int] = {}) -> bool:
    """Whether it is meant as a picture, sound or not, unlike words, a file's name or measures."""
    rows = rows_in(value, sizes)
    if rows is None or not any(rows):
        return False
    if isinstance(rows[0], list) and not isinstance(value, str):
        return all(is_a_cell(cell) or str(cell).isdecimal() for row in rows for cell in row)
    cells = "".join(map("".join, rows))
    if isinstance(value, str) and len(rows) < 2:
        return False
    marks = set(cells)
    is_repetitive = len(marks) <= 2 or 2 * len(marks - {"."}) <= len(cells)
    return is_repetitive or not any(map(str.isalpha, marks))


def drawn_rows(value: object, puzzle: Puzzle | None) -> list[Any]:
    """The rows of a value that is meant as a picture, and otherwise none."""
    sizes = sizes_of(puzzle)
    return (rows_in(value, sizes) or []) if is_drawn(value, sizes) else []


def is_two_tone(value: object, sizes: Mapping[str, int] = {}) -> bool:
    """Whether it can hardly be anything but a picture: a rectangle of two marks."""
    rows = rows_in(value, sizes) if isinstance(value, list) or sizes else None
    if not rows or (not sizes and rows is not value) or not is_drawn(value, sizes):
        return False
    cells = {str(cell) for row in rows for cell in row}
    is_a_rectangle = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    return is_a_rectangle and len(cells) <= 2 and not re.search("[2-9]", "".join(cells))


def colours_in(palette: object) -> dict[str, str | None]:
    """A game's palette by index: a list, or an object with numbers as keys. None is transparent."""
    if isinstance(palette, list):
        palette = dict(enumerate(palette))
    if not isinstance(palette, dict) or not all(str(key).isdecimal() for key in palette):
        return {}
    return {str(key): colour_of(value) for key, value in palette.items()}


def colour_of(value: object) -> str | None:
    if isinstance(value, dict):
        codes = [item for item in value.values() if _HEX.fullmatch(str(item))]
        value = codes[0] if codes else [value.get(part) for part in "rgb"]
    channels: list[Any] = value if isinstance(value, list) and len(value) > 2 else [None]
    if all(type(channel) is int and 0 <= channel < 256 for channel in channels):
        return hex_of(channels[:3])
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
    check_size(max(map(len, rows)), len(rows))
    if isinstance(rows[0], str) and not colours and not re.search("[2-9]", "".join(rows)):
        return Picture(*grid_in(rows, key, black, puzzle))
    if has_booleans(rows):
        if not all(cell is None or isinstance(cell, bool) for row in rows for cell in row):
            raise GridError(f'"{key}" mixes true and false with other values')
        return Picture(Grid("".join("#" if cell else "." for cell in row) for row in rows))
    cells = [["" if cell in _NOTHING else cell_text(cell) for cell in row] for row in rows]
    used = {cell for row in cells for cell in row}
    if any(map(_HEX.fullmatch, used)):
        return _in_colours(cells, {cell: colour_of(cell) for cell in used - {"0", "."}}, key)
    if not all(cell.isdecimal() for cell in used - {"", "."}):
        return Picture(*grid_in(rows, key, black, puzzle))
    if colours:
        return _by_index(cells, used, colours, key)
    if used <= {"0", "1", "."}:
        return Picture(*grid_in(rows, key, black, puzzle))
    inks = sorted(used - {"", ".", "0"} or used - {"", "."})
    if len(inks) < 2:
        return Picture(Grid("".join("#" if c in inks else "." for c in row) for row in cells))
    picture = _inked(cells, dict.fromkeys(inks, Colour(None)))
    return picture._replace(notes=(_NUMBERS_ARE_INKS,))


def _by_index(
    cells: list[list[str]], used: set[str], colours: dict[str, str | None], key: str
) -> Picture:
    if used & {"", "."} or {None, WHITE_RGB} & set(colours.values()):
        return _in_colours(cells, colours, key)
    # Nothing else could be the background.
    if "0" in colours and not used <= colours.keys():  # the indices count from 1
        colours = {str(int(index) + 1): colour for index, colour in colours.items()}
    picture = _in_colours(cells, colours | {"0": None}, key)
    paper = {"background": colours.get("0") or WHITE_RGB}
    return picture._replace(colours={**picture.colours, **paper}, notes=(_INDEX_0_IS_PAPER,))


def _in_colours(cells: list[list[str]], colours: dict[str, str | None], key: str) -> Picture:
    used = {cell for row in cells for cell in row}
    if strangers := used - colours.keys() - {"", ".", "0"}:
        raise GridError(f"the palette has no colour {quoted(min(strangers))}", at=key)
    paper = (None,) if "" in used else (None, WHITE_RGB)
    inks = [cell for cell in sorted(used & colours.keys()) if colours[cell] not in paper]
    return _inked(cells, {cell: Colour(colours[cell]) for cell in inks})


def _inked(cells: list[list[str]], inks: dict[str, Colour]) -> Picture:
    letters, palette = assign_letters(inks) if inks else ({}, Palette())
    grid = Grid("".join(letters.get(cell, ".") for cell in row) for row in cells)
    return Picture(grid, colours={"palette": palette})


def cell_text(cell: object) -> str:
    if isinstance(cell, NonogramError):
        raise cell
    if isinstance(cell, str):
        return cell.strip()
    return str(int(cell)) if type(cell) is float and cell.is_integer() else quoted(cell)


def grid_in(value: object, key: str, black: int, puzzle: Puzzle | None) -> tuple[Grid, bool]:
    """Rows of marks, or of 0 and 1; and whether it was the latter."""
    if isinstance(value, str) and len(value) < 2 * MAX_SIDE**2:
        value = value.split()
    if not isinstance(value, list):
        raise GridError(f'"{key}" must be a list of rows, not {quoted(value)}')
    check_size(1, len(value))
    rows = [_row_text(row, f"{key} row {number}") for number, row in enumerate(value, 1)]
    if all(row[1::2].isspace() for row in rows) and any(set(row) & set(".01") for row in rows):
        rows = [row[::2] for row in rows]  # the spaces only separate the cells
    return grid_from_marks(rows, black, puzzle, name=key)


def _row_text(row: object, place: str) -> str:
    if isinstance(row, str):
        return row
    if not isinstance(row, list):
        raise GridError(f"{place} is {cell_text(row)}, not a string or a list")
    check_size(len(row), 1)
    cells = [cell_text(cell) or " " for cell in row]
    for at, cell in enumerate(cells):
        if len(cell) != 1 or cell in "23456789":
            cause = f"{quoted(row[at])} is not 0, 1 or one character"
            raise GridError(cause, at=f"{place}, column {at + 1}")
    return "".join(cells)
