"""The cells of a CSV file, a worksheet or a bordered field, before they have any meaning."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common.lines import PAST_SIDE
from nonosolve.limits import MAX_SIDE

Row: TypeAlias = tuple[int, list[str]]  # its number in the file, and its cells
Position: TypeAlias = tuple[int, int]  # the row's number, and the column from 0
Paints: TypeAlias = Mapping[Position, str]

MARGIN = 64  # for captions and blank rows
MAX_EXTENT = 2 * MAX_SIDE + MARGIN  # in colour, a clue may be as long as its line


def check_extent(width: int, height: int) -> None:
    if max(width, height) > MAX_EXTENT:
        raise LimitError(f"a table of more than {MAX_EXTENT:,} rows or columns is {PAST_SIDE}")


@dataclass
class Table:
    """Rows of trimmed cells, and in a workbook how some of them are dressed."""

    rows: list[Row]
    place: Callable[[int, int], tuple[int | None, str]]  # a cell's line in the file, and its name
    fills: Paints = field(default_factory=dict)
    fonts: Paints = field(default_factory=dict)
    ruled: Collection[Position] = ()
    merged: Mapping[Position, tuple[int, int]] = field(default_factory=dict)  # rows and columns

    def __post_init__(self) -> None:
        values = {cell for _, cells in self.rows for cell in cells}
        if plain := {value: own for value in values if (own := _unformatted(value)) != value}:
            self.rows = [(n, [plain.get(cell, cell) for cell in cells]) for n, cells in self.rows]

    def error(self, number: int, column: int, cause: str, kind: str = "") -> FormatError:
        line, cell = self.place(number, column)
        return FormatError(cause, line=line, at=cell, kind=kind)

    def require_rectangle(self) -> None:
        rows = [row for row in self.rows if not is_caption(row[1])]
        for number, cells in rows:
            if len(cells) != len(rows[0][1]):
                raise self.error(
                    number,
                    min(len(cells), len(rows[0][1])),
                    f"the row has {len(cells)} cells, but the first has {len(rows[0][1])}",
                )


def _unformatted(cell: str) -> str:
    """Without full-width forms, and with a number that shows as `12.00` or `1.2E+01` in digits."""
    cell = unicodedata.normalize("NFKC", cell) if len(cell) < 3 else cell
    if re.fullmatch(r"\d{1,9}(?:[.,]0+|(?:[.,]\d+)?[eE]\+0?\d)?", cell):
        number = float(cell.replace(",", "."))
        return str(int(number)) if number.is_integer() else cell
    return {"true": "#", "false": "."}.get(cell.lower(), cell)  # a check box


def line_and_cell(number: int, column: int) -> tuple[int, str]:
    return number, f"cell {column + 1}"


def is_number(cell: str) -> bool:
    return cell[:1].isdigit() or (cell[:1] in "-+" and cell[1:2].isdigit())


@lru_cache(maxsize=4096)
def is_text(cell: str) -> bool:
    if len(cell) < 2 or cell.isdigit():
        return cell.isalpha() and not cell.isascii() and cell.lower() == cell.upper()  # as in 猫
    return bool(re.search(r"[^\W\d]{2}|[^\W\d][ .:]\s*[^\W\d]|[^\x00-\x7f]\w|\d{4}-\d\d", cell))


def is_caption(cells: list[str]) -> bool:
    written = [cell for cell in cells if cell]
    if not written or not is_text(written[0]):
        return False
    return written[0].endswith(":") or all(map(is_text, written))
