"""The shapes that a grid or a picture takes in JSON: strings, matrices, flat lists and indices."""

import re
from collections.abc import Mapping
from math import isqrt
from typing import Any, TypeAlias

from nonosolve.errors import GridError, NonogramError, quoted
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of
from nonosolve.formats.common.marks import grid_from_marks
from nonosolve.formats.contract import Submission
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.notes import Note
from nonosolve.palette import WHITE_RGB, read_colour, rgb
from nonosolve.puzzle import Puzzle

Colours: TypeAlias = dict[str, str | None]  # a palette by index, in which None is transparent

_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}(?:[0-9a-fA-F]{2})?")
_OFF_WHITE = 0xE0  # in its darkest channel
_NOTHING = (None, -1, "-1", "", "transparent")


def sizes_of(puzzle: Puzzle) -> dict[str, int]:
    return {"width": puzzle.width, "height": puzzle.height}


def rows_in(value: object, sizes: Mapping[str, int]) -> list[Any]:
    """The rows of a value, even ragged ones. A flat one needs a size, or is square."""
    if isinstance(value, str) and len(value) < 3 * MAX_SIDE**2:
        parts = re.split(r"[\s/|;,]+", value.strip())
        value = parts if len(parts) > 1 else list(value)
    if not isinstance(value, list) or not value:
        return []
    if not all(map(is_a_cell, value)):
        return value if set(map(type, value)) in ({list}, {str}) else []
    width = sizes.get("width") or len(value) // sizes.get("height", isqrt(len(value)))
    height = sizes.get("height", len(value) // width if sizes and width else width)
    if not (value[1:] or sizes) or len(value) != width * height:
        return []
    return [value[at : at + width] for at in range(0, len(value), width)]


def is_a_cell(cell: object) -> bool:
    if isinstance(cell, str):
        return len(cell) < 2 or cell in _NOTHING or bool(_HEX.fullmatch(cell))
    return cell is None or isinstance(cell, int) or (isinstance(cell, float) and cell.is_integer())


def marks_in(value: object, sizes: Mapping[str, int] = {}) -> set[str]:
    """Those of what is meant as a picture, sound or not. Words and measures have none."""
    rows = rows_in(value, sizes)
    cells = [cell for row in rows for cell in row]
    if not all(is_a_cell(cell) or str(cell).isdecimal() for cell in cells):
        return set()
    marks = set(map(cell_text, cells))
    is_text = rows and (isinstance(rows[0], str) or isinstance(value, str))
    is_varied = len(marks) > 2 and 2 * len(marks - {"."}) > len(cells)
    return set() if is_text and is_varied and any(map(str.isalpha, marks)) else marks


def is_two_tone(value: object, sizes: Mapping[str, int] = {}) -> bool:
    """Whether it can hardly be anything but a picture: a rectangle with two marks in a row."""
    rows = rows_in(value, sizes)
    if (not sizes and rows is not value) or len(set(map(len, rows))) != 1:
        return False
    marks = marks_in(value, sizes)
    return (
        len(marks) == 2
        and not re.search("[2-9]", str(marks))
        and any(len(set(r)) > 1 for r in rows)
    )


def colours_in(palette: object) -> Colours:
    """A game's palette: a list, or an object with numbers as keys."""
    if isinstance(palette, list):
        palette = dict(enumerate(palette))
    if not isinstance(palette, dict) or not all(str(key).isdecimal() for key in palette):
        return {}
    return {str(key): colour_of(value) for key, value in palette.items()}


def colour_of(value: object) -> str | None:
    if isinstance(value, dict):
        codes = [item for item in value.values() if _HEX.fullmatch(str(item))]
        value = codes[0] if codes else [value.get(part) for part in "rgb"]
    if (
        isinstance(value, list)
        and value[2:]
        and all(type(n) is int and 0 <= n < 256 for n in value[:3])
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
    rows: list[Any], key: str, colours: Colours, black: int, puzzle: Puzzle | None, stated: str = ""
) -> tuple[Submission, dict[str, Any]]:
    """The picture, and any palette and background that it brings.

    `puzzle` has a palette by letter, and `stated` is the colour of the level's background.
    """
    if not isinstance(rows, list) or not {list, str}.issuperset(map(type, rows)):
        return grid_in(rows, key, black, puzzle), {}  # which words the fault
    check_size(max(map(len, rows)), len(rows))
    rows = _unspaced(rows) if all(type(row) is str for row in rows) else rows
    cells = [["" if cell in _NOTHING else cell_text(cell) for cell in row] for row in rows]
    used = {cell for row in cells for cell in row} - {"", "."}
    is_full = all(map(all, cells))
    paper, words = {}, ""
    if any(map(_HEX.fullmatch, used)):
        colours = {cell: colour_of(cell) for cell in used - {"0"}}
        if is_full and _lacks_paper(colours) and "0" not in used:
            paper = {"background": _paper_among({*filter(None, colours.values())}, stated, key)}
    elif not all(map(str.isdecimal, used)) or (not colours and used <= {"0", "1"} and is_full):
        return grid_in(rows, key, black, puzzle), {}
    elif colours and is_full and _lacks_paper(colours):
        if not used <= colours.keys():  # the indices count from 1
            colours = {str(int(index) + 1): colour for index, colour in colours.items()}
        if stated in map(colours.get, used) and used <= colours.keys():
            paper = {"background": stated}
        else:
            paper = {"background": colours.get("0") or WHITE_RGB}
            colours, words = colours | {"0": None}, "the index 0 was read as the background"
    if colours and (strangers := used - colours.keys() - {"0"}):
        raise GridError(f"the palette has no colour {quoted(min(strangers))}", at=key)
    if not colours and any(len(cell) > 2 for cell in used):
        raise GridError(
            "its numbers could be shades or colours; use 0 and 1, or a palette",
            at=key,
            kind="marks",
        )
    blank = (None, paper.get("background", WHITE_RGB)) if is_full else (None,)
    inks = {cell: Colour(colours[cell]) for cell in used if colours.get(cell) not in blank}
    if not colours:
        inks = dict.fromkeys(
            used - {"0"} or used, Colour(None if len(used - {"0"}) > 1 else "#000000")
        )
        words = "0 was read as empty, and each other number as a colour" * (len(inks) > 1)
    letters, palette = assign_letters(dict(sorted(inks.items())))
    grid = Grid("".join(letters.get(cell, ".") for cell in row) for row in cells)
    return Submission(grid, notes=(Note("colours", words),) if words else ()), {
        "palette": palette,
        **paper,
    }


def _lacks_paper(colours: Colours) -> bool:
    return {None, WHITE_RGB}.isdisjoint(colours.values())


def _paper_among(shades: set[str], stated: str, key: str) -> str:
    """A picture without an empty cell is no puzzle, so something must be its background."""
    palest = max(shades, key=lambda shade: min(rgb(shade)))
    if paper := stated or (palest if min(rgb(palest)) >= _OFF_WHITE else ""):
        return paper
    cause = 'no cell is white or transparent; give the level a "background"'
    raise GridError(cause, at=key, kind="marks")


def cell_text(cell: object) -> str:
    if isinstance(cell, NonogramError):
        raise cell
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return "#" if cell else "."
    return str(int(cell)) if type(cell) is float and cell.is_integer() else quoted(cell)


def grid_in(value: object, key: str, black: int, puzzle: Puzzle | None) -> Submission:
    """Rows of marks, or of 0 and 1."""
    if isinstance(value, str) and len(value) < 2 * MAX_SIDE**2:
        value = value.split()
    if not isinstance(value, list):
        raise GridError(f'"{key}" must be a list of rows, not {quoted(value)}')
    check_size(1, len(value))
    rows = [_row_text(row, f"{key} row {number}") for number, row in enumerate(value, 1)]
    return Submission(*grid_from_marks(_unspaced(rows), black, puzzle, name=key))


def _unspaced(rows: list[str]) -> list[str]:
    """Without spaces that only separate the cells."""
    is_spaced = all(row[1::2].isspace() for row in rows) and re.search("[.01]", "".join(rows))
    return [row[::2] for row in rows] if is_spaced else rows


def _row_text(row: object, place: str) -> str:
    if isinstance(row, str):
        return row
    if not isinstance(row, list):
        raise GridError(f"{place} is {cell_text(row)}, not a string or a list")
    check_size(len(row), 1)
    cells = [" " if cell is None else cell_text(cell) or " " for cell in row]
    for at, cell in enumerate(cells):
        if len(cell) != 1 or cell in "23456789":
            cause = f"{quoted(row[at])} is not 0, 1 or one character"
            raise GridError(cause, at=f"{place}, column {at + 1}")
    return "".join(cells)
