"""Excel workbooks, one puzzle a worksheet. A cell's fill counts as a mark."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import get_column_letter, range_boundaries

from nonosolve.errors import FormatError, LimitError, NonogramError, quoted, within
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.colours import hex_of
from nonosolve.formats.contract import Codec, Found, Reading, Source
from nonosolve.formats.pictures.images import third_party
from nonosolve.formats.sheets.border import layout, read_sheet
from nonosolve.formats.sheets.table import Row, Table, check_extent
from nonosolve.grid import Grid
from nonosolve.limits import check_length
from nonosolve.palette import BLACK_RGB, WHITE_RGB, legible_on, rgb
from nonosolve.puzzle import Puzzle, colours_of

_THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)))
_FEW_SHEETS = 8
_ASIDE = re.compile(r"(?i)\b(?:example|sample|expected|key)\b")


class _Colours(NamedTuple):
    theme: list[str]
    indexed: list[str]


def read(source: Source) -> Iterator[Reading]:
    with third_party("workbook"):
        has_formulas, indexed = _vet_archive(source.data)
        book = _open(source.data, results=True)
        colours, sheets = _Colours(_theme(book.loaded_theme or b""), indexed), book.worksheets
        if source.wants_grid:  # a form may come with its answer on a hidden sheet, or an example
            shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
            sheets = [sheet for sheet in shown if not _ASIDE.search(sheet.title)] or shown
        formulas = _open(source.data, results=False) if has_formulas else None

    def reading_of(sheet: Any) -> tuple[Reading, bool]:
        """And whether it matters even beside other sheets, as a cover or a blank one does not."""
        matters = True
        try:
            with third_party("workbook"):
                table = _table(sheet, colours)
                if formulas:
                    _require_results(sheet, formulas[sheet.title])
            lengths = [len(cell) for _, row in table.rows for cell in row if cell]
            short = sum(length < 3 for length in lengths)
            words = len(lengths) - short if source.wants_grid else 0
            matters = short + max(0, len(table.fills) - 4 * words) > words
            found = read_sheet(table, source)
            is_marked = source.puzzle and short + len(table.fills) >= source.puzzle.height
            return found, matters or bool(is_marked) or not source.wants_grid
        except NonogramError as error:
            return within(error, f"sheet {quoted(sheet.title)}") if len(
                sheets
            ) > 1 else error, matters

    if source.puzzle and 1 < len(sheets) <= _FEW_SHEETS:
        # The blank form is often left in beside the one that was filled in.
        answered = [
            r
            for r, matters in map(reading_of, sheets)
            if matters and not (isinstance(r, Found) and not r.submission)
        ]
        if len(answered) == 1:
            yield answered[0]
            return
    asides = []
    for reading, matters in map(reading_of, sheets):
        if matters:
            yield reading
        else:
            asides.append(reading)
    if len(asides) == len(sheets):
        yield from sorted(asides, key=lambda reading: not isinstance(reading, Found))[:1]


def first_sheet_as_text(data: bytes) -> list[list[str]]:
    """The rows of a workbook that is a table of records."""
    with third_party("workbook"):
        _vet_archive(data)
        sheet = next(s for s in _open(data, results=True).worksheets if s.sheet_state == "visible")
        sheet.reset_dimensions()
        rows = sheet.iter_rows(values_only=True)
        return [["" if cell is None else str(cell) for cell in row] for row in rows]


def _open(data: bytes, results: bool) -> Any:
    return load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)


def _require_results(results: Any, formulas: Any) -> None:
    """A script saves a formula without its result, and the cell would pass for blank."""
    formulas.reset_dimensions()
    for rows in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
        for result, formula in zip(*rows, strict=True):
            if formula.data_type == "f" and result.value is None and result.data_type == "n":
                raise FormatError(
                    "the formula has no saved result;"
                    " open the workbook in a spreadsheet program and save it",
                    at=f"cell {formula.coordinate}",
                )


def _vet_archive(data: bytes) -> tuple[bool, list[str]]:
    """Refuse what is unsafe to load. Says if there may be formulas, and the indexed colours."""
    has_formulas, own = False, []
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
            if member.filename.endswith("styles.xml"):
                own = re.findall(r'rgbColor rgb="(\w{6,8})"', content.decode("latin-1"))
    # After the table come the system's text colour, and then its background.
    return has_formulas, [*own[:64], *COLOR_INDEX[len(own) : 64], "000000"]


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
    return Table(rows, _cell_name, fills, fonts, ruled, merged)


def _cell_name(row: int, column: int) -> tuple[None, str]:
    return None, f"cell {get_column_letter(column + 1)}{row}"


def _text(value: object) -> str:
    if isinstance(value, bool):  # a check box
        return "#" if value else "."
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("\xa0", " ").strip()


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
