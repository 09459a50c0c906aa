"""Excel workbooks, one puzzle a worksheet. A cell's fill counts as a mark."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from nonosolve.errors import FormatError, LimitError, NonogramError, placed, quoted
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.colours import hex_of
from nonosolve.formats.common.lines import PAST_SIDE
from nonosolve.formats.contract import Choices, Codec, Found, Reading, Submission, attempt
from nonosolve.formats.document import Document
from nonosolve.formats.pictures.images import third_party
from nonosolve.formats.sheets.border import layout, read_sheet
from nonosolve.formats.sheets.entries import grid_in_sheet
from nonosolve.formats.sheets.table import MAX_EXTENT, Position, Row, Table, check_extent
from nonosolve.grid import Grid
from nonosolve.limits import check_length
from nonosolve.palette import BLACK_RGB, WHITE_RGB, legible_on, rgb
from nonosolve.puzzle import Puzzle, colours_of

_Read = TypeVar("_Read")
_THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)))
_ASIDE = re.compile(r"(?i)\b(?:example|sample|expected|key)\b")


class _Archive(NamedTuple):
    has_formulas: bool
    is_uncomputed: bool  # it asks to have its formulas computed when it is opened
    indexed: list[str]


class _Colours(NamedTuple):
    theme: list[str]
    indexed: list[str]


class _Sheet(NamedTuple):
    name: str  # empty for the only one
    table: Table | NonogramError

    def read(self, reader: Callable[..., _Read], *args: object) -> _Read:
        with placed(self.name):
            if isinstance(self.table, NonogramError):
                raise self.table
            return reader(self.table, *args)

    def cells_and_words(self) -> tuple[int, int]:
        """One that could not be loaded may have held cells."""
        if isinstance(table := self.table, NonogramError):
            return 1, 0
        lengths = [len(cell) for _, row in table.rows for cell in row if cell]
        words = sum(length > 2 for length in lengths)
        return len(lengths) - words + max(0, len(table.fills) - 4 * words), words


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    """A cover or a blank sheet matters only if there is no other."""
    aside: list[Reading] = []
    found = False
    for sheet in _sheets(document.data, for_entries=False):
        reading = attempt(sheet.read, read_sheet, choices)
        if isinstance(reading, Found) or sheet.cells_and_words()[0]:
            found = True
            yield reading
        else:
            aside.append(reading)
    yield from aside[: not found]


def entries_of(data: bytes, choices: Choices) -> list[Callable[[Puzzle], Submission]]:
    """Each sheet, but for notes and the blank form."""

    def is_an_entry(sheet: _Sheet) -> bool:
        cells, words = sheet.cells_and_words()
        form = attempt(read_sheet, sheet.table, choices) if isinstance(sheet.table, Table) else None
        if isinstance(form, Found) and form.puzzle and not (form.submission or form.puzzle.goal):
            return False
        return cells > words

    sheets = list(_sheets(data, for_entries=True))
    answered = list(filter(is_an_entry, sheets)) if sheets[1:] else sheets
    return [partial(own.read, grid_in_sheet, choices) for own in answered or sheets[:1]]


def _sheets(data: bytes, for_entries: bool) -> Iterator[_Sheet]:
    with third_party("workbook"):
        archive = _vetted(data)
        book = _open(data, results=True)
        colours = _Colours(_theme(book.loaded_theme or b""), archive.indexed)
        sheets = book.worksheets
        if for_entries:  # a form may come with its answer on a hidden sheet, or an example
            shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
            sheets = [sheet for sheet in shown if not _ASIDE.search(sheet.title)] or shown
        formulas = _open(data, results=False) if archive.has_formulas else None

    @third_party("workbook")
    def table_of(sheet: Any) -> Table:
        table = _table(sheet, colours)
        if formulas:
            _require_results(sheet, formulas[sheet.title], archive.is_uncomputed)
        return table

    for own in sheets:
        yield _Sheet(f"sheet {quoted(own.title)}" if sheets[1:] else "", attempt(table_of, own))


def first_sheet_as_text(data: bytes) -> list[list[str]]:
    """The rows of a workbook that is a table of records."""
    with third_party("workbook"):
        _vetted(data)
        sheet = next(s for s in _open(data, results=True).worksheets if s.sheet_state == "visible")
        sheet.reset_dimensions()
        rows = []
        for row in filter(None, sheet.iter_rows(values_only=True)):
            rows.append(list(map(_text, row[:MAX_EXTENT])))
            check_extent(len(row) * any(row[MAX_EXTENT:]), 1)
        return rows


def _open(data: bytes, results: bool) -> Any:
    return load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _require_results(results: Any, formulas: Any, is_uncomputed: bool) -> None:
    """A script saves a formula without its result, or with 0, which would pass for a cell."""
    formulas.reset_dimensions()
    for rows in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
        for result, formula in zip(*rows, strict=True):
            is_missing = result.value is None or (is_uncomputed and result.value == 0)
            if formula.data_type == "f" and is_missing and result.data_type == "n":
                raise FormatError(
                    "the formula has no saved result;"
                    " open the workbook in a spreadsheet program and save it",
                    at=f"cell {formula.coordinate}",
                )


def _vetted(data: bytes) -> _Archive:
    """Refuse what is unsafe to load."""
    has_formulas, is_uncomputed, own = False, False, []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        # zipfile never unpacks more than a member's stated size, if it is deflated or stored.
        check_length(sum(member.file_size for member in members))
        if "[Content_Types].xml" not in archive.namelist():
            raise FormatError("this is a zip archive but not an .xlsx workbook")
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FormatError("this is a zip archive but not an .xlsx workbook")
            with archive.open(member) as stream:
                content = stream.read(member.file_size)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise LimitError("a workbook that declares its own XML entities is refused")
            has_formulas = has_formulas or bool(re.search(rb"</(?:\w{1,9}:)?f>", content))
            is_uncomputed = is_uncomputed or b'fullCalcOnLoad="1"' in content
            if member.filename.endswith("styles.xml"):
                own = re.findall(r'rgbColor rgb="(\w{6,8})"', content.decode("latin-1"))
    # After the table come the system's text colour, and then its background.
    return _Archive(has_formulas, is_uncomputed, [*own[:64], *COLOR_INDEX[len(own) : 64], "000000"])


def _theme(xml: bytes) -> list[str]:
    colours = []
    for slot in _THEME_SLOTS:
        pattern = rf':{slot}>\s*+<[^>]{{0,99}}?(?:val|lastClr)="([0-9A-Fa-f]{{6}})"'
        match = re.search(pattern.encode(), xml)
        default = WHITE_RGB if slot.startswith("lt") else BLACK_RGB
        colours.append(f"#{match[1].decode().lower()}" if match else default)
    return colours


def _table(sheet: Any, colours: _Colours) -> Table:
    sheet.reset_dimensions()  # the stated size may be wrong, or vast
    rows: list[Row] = []
    fills, fonts, ruled = {}, {}, set()
    # Programs write empty rows and cells far beyond the last that is used.
    for number, cells in filter(itemgetter(1), enumerate(sheet.iter_rows(), 1)):
        texts, length = [], 0
        for column, cell in enumerate(cells):
            texts.append(_text(cell.value))
            styled = getattr(cell, "has_style", False)
            if styled and (colour := _fill(cell.fill, colours)):
                fills[number, column] = colour
            if styled and texts[-1] and cell.font.color:
                fonts[number, column] = _shade(cell.font.color, colours)
            if styled and _is_ruled(cell.border):  # which shows how far a blank grid reaches
                ruled.add((number, column))
            if texts[-1] or (number, column) in fills or (number, column) in ruled:
                length = column + 1
        if length:
            check_extent(length, number)
            rows += [(blank, []) for blank in range(len(rows) + 1, number)]
            rows.append((number, texts[:length]))
    with sheet._get_source() as xml:  # a sheet that is only read keeps no record of merges
        ranges = re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml.read())
    boxes: list[Any] = [range_boundaries(text.decode()) for text in ranges]
    merged = {(y1, x1 - 1): (y2 - y1 + 1, x2 - x1 + 1) for x1, y1, x2, y2 in boxes}
    table = Table(rows, _cell_name, fills, fonts, ruled, merged)
    _spread_marks(table, fills)
    return table


def _spread_marks(table: Table, fills: dict[Position, str]) -> None:
    """The mark or the fill of a merged cell stands in each of the cells that it covers."""
    if sum(down * across for down, across in table.merged.values()) > MAX_EXTENT**2:
        raise LimitError(f"so many merged cells are {PAST_SIDE}")
    for (top, left), (down, across) in table.merged.items():
        text = "".join(table.rows[top - 1][1][left : left + 1]) if top <= len(table.rows) else ""
        fill = fills.get((top, left))
        if text[1:] or text.isdigit() or not (text or fill):
            continue
        check_extent(left + across, top + down)
        table.rows += [(number, []) for number in range(len(table.rows) + 1, top + down)]
        for number, cells in table.rows[top - 1 : top - 1 + down]:
            cells += [""] * (left - len(cells))
            cells[left : left + across] = [text] * across
            fills |= {(number, left + at): fill for at in range(across) if fill}


def _cell_name(row: int, column: int) -> tuple[None, str]:
    return None, f"cell {get_column_letter(column + 1)}{row}"


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unescape(str(value)).replace("\xa0", " ").strip()


def _is_ruled(border: Any) -> bool:
    return all(side and side.style for side in (border.right, border.bottom))


def _fill(fill: Any, colours: _Colours) -> str | None:
    if getattr(fill, "patternType", None) != "solid":
        return None
    shade = _shade(fill.fgColor, colours)
    return None if shade == WHITE_RGB else shade


def _shade(colour: Any, colours: _Colours) -> str:
    theme, known = colours
    if colour.type == "theme":
        base = theme[colour.theme] if 0 <= colour.theme < len(theme) else BLACK_RGB
    elif colour.type == "indexed":
        base = "#" + known[colour.indexed][-6:] if colour.indexed < len(known) else WHITE_RGB
    else:
        base = "#" + colour.rgb[-6:] if colour.type == "rgb" else BLACK_RGB
    towards = 255 if colour.tint > 0 else 0
    return hex_of(round(value + (towards - value) * abs(colour.tint)) for value in rgb(base))


def write(puzzle: Puzzle, cells: Grid | None) -> tuple[Puzzle, Grid | None]:
    return puzzle, cells


def join(parts: Sequence[tuple[Puzzle, Grid | None]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for number, (puzzle, cells) in enumerate(parts, 1):
        _draw(book.create_sheet(f"Puzzle {number}"), puzzle, cells)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _draw(sheet: Any, puzzle: Puzzle, cells: Grid | None) -> None:
    prose = captions(puzzle)
    for number, line in enumerate(prose, 1):
        sheet.cell(number, 1, line)
    table, top, left = layout(puzzle, cells)
    thin = Side("thin")
    centred, ruled = Alignment("center", "center"), Border(thin, thin, thin, thin)
    paints = {
        symbol: (
            PatternFill("solid", colour[1:]),
            Font(color=legible_on(colour)[1:]),
        )
        for symbol, colour in colours_of(puzzle).items()
        if symbol != "."
    }
    for at, row in enumerate(table):
        for column, text in enumerate(row):
            in_grid = at >= top and column >= left
            if text or in_grid:
                value = int(text) if text.isdigit() else text or None
                cell = sheet.cell(len(prose) + at + 1, column + 1, value)
                cell.alignment = centred
                if in_grid:
                    cell.border = ruled
                if text[-1:] in paints:
                    cell.fill, cell.font = paints[text[-1]]
    for column in range(1, len(table[0]) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 3.5


CODEC = Codec(read, write, join)
