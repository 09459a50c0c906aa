"""Finding the grid of a known puzzle in a sheet: under its clues, or alone at any offset.

The clues show where a form's grid lies. Whether the marks fit them is never asked, and a mark
anywhere else on the sheet is an error.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product

from nonosolve.checking import fitted_entry
from nonosolve.clues import Clue, clue_words
from nonosolve.errors import FormatError
from nonosolve.formats.common.marks import CROSSES, EMPTY, FILLED
from nonosolve.formats.common.saved import as_saved
from nonosolve.formats.contract import Choices, Submission
from nonosolve.formats.entries.blocks import blocks_in, lines_of
from nonosolve.formats.entries.legend import as_explained
from nonosolve.formats.sheets.border import read_sheet
from nonosolve.formats.sheets.cells import exact_grid
from nonosolve.formats.sheets.table import Position, Table, is_caption, is_number, is_text
from nonosolve.notes import Note
from nonosolve.palette import WHITE_RGB, brightness, rgb
from nonosolve.puzzle import Puzzle

_MOST_TRIES = 8


def grid_in_sheet(table: Table, choices: Choices, puzzle: Puzzle) -> Submission:
    _refuse_a_grid_in_words(table, puzzle)
    written, fills = _without_notes(table)
    numbers = {cell: text for cell, text in written.items() if is_number(text) and text != "0"}
    labels = [[(n + 1,) for n in range(side)] for side in (puzzle.height, puzzle.width)]
    corner = _under(numbers, puzzle.rows, puzzle.columns) or _under(numbers, *labels)
    origin = corner or next(_alone(written, fills, table, puzzle), None)
    if origin is None:  # its clues stand elsewhere or are another puzzle's, or it has another size
        found = read_sheet(table, choices)
        picture = found.puzzle.goal if found.puzzle else None
        saved = as_saved(found._replace(submission=found.submission or picture), puzzle)
        assert isinstance(saved, Submission)
        return saved
    top, left = origin
    texts, columns = dict(table.rows), list(range(left, left + puzzle.width))
    rows = [
        (n, texts.get(n, []) + [""] * (columns[-1] + 1)) for n in range(top, top + puzzle.height)
    ]
    beside = {table.fills.get((n, at)) for n, row in rows for at in range(left) if not row[at]}
    entry = exact_grid(rows, columns, table, choices, puzzle, beside)
    if not entry:
        raise FormatError("no cell of its grid is marked", kind="no_grid")
    clued = [cell for cell in numbers if cell[0] < top + puzzle.height and cell[1] <= columns[-1]]
    form = _Form(
        range(top, top + puzzle.height), range(left, columns[-1] + 1), clued if corner else []
    )
    where = table.error(top, left, "").places[0]
    for cell in chain(_stray_text(written, form), _stray_paint(fills, written, form)):
        raise table.error(
            *cell, f"this mark is outside the grid that begins at {where}", "left_over"
        )
    if not corner and origin != (table.rows[0][0], 0):
        entry = entry._replace(
            notes=(Note("place", f"the grid was taken to begin at {where}"), *entry.notes)
        )
    entry = entry._replace(grid=fitted_entry(puzzle, entry.grid))
    words = chain.from_iterable(cells for _, cells in table.rows)
    return as_explained(entry, puzzle, words) if choices.black is None else entry


def _refuse_a_grid_in_words(table: Table, puzzle: Puzzle) -> None:
    """A cell of text, or a column of them, may spell out another grid."""
    cells = [
        (at, n, cell)
        for n, row in table.rows
        for at, cell in enumerate(row)
        if cell[1:] and not is_number(cell)
    ]
    lines = [(at, n, line) for at, n, cell in sorted(cells) for line in cell.split("\n")]
    for block in blocks_in(lines_of("\n".join(line for _, _, line in lines), puzzle), puzzle):
        first = block.rows[0]
        if block.is_large(puzzle) or (
            first.is_sure and len(first.cells) == puzzle.width and not first.cells.isdigit()
        ):
            at, number, _ = lines[block.line - 1]
            raise table.error(
                number, at, "this text holds a grid; write one mark in each cell", "left_over"
            )


class _Form:
    """The cells of a grid, and the border of clues above it and to its left, if it has one."""

    def __init__(self, rows: range, columns: range, clues: list[Position]) -> None:
        self.rows, self.columns, self.has_clues = rows, columns, bool(clues)
        self.grid = set(product(rows, columns))
        self._top = min([rows.start, *(number for number, _ in clues)])
        self._left = min([columns.start, *(at for _, at in clues)])

    def __contains__(self, cell: Position) -> bool:
        return self._top <= cell[0] < self.rows.stop and self._left <= cell[1] < self.columns.stop

    def would_extend(self, cell: Position) -> bool:
        """Whether it is in the grid with one more row and one more column."""
        rows, columns = self.rows, self.columns
        return rows.start <= cell[0] <= rows.stop and columns.start <= cell[1] <= columns.stop


def _stray_text(written: dict[Position, str], form: _Form) -> Iterator[Position]:
    """The marks outside the grid. Numbers and letters that label it are none."""
    has_digits = any(written.get(cell) in ("0", "1") for cell in form.grid)
    for cell, text in written.items():
        if text not in ("0", "1"):
            is_a_label = is_number(text) or text == "-" or (text.isupper() and text not in CROSSES)
        else:  # a clue or a count, unless it could be a cell of a matrix
            is_above = form.has_clues and cell[0] < form.rows.start
            is_a_label = cell in form or is_above or not (has_digits or form.would_extend(cell))
        if cell not in form.grid and not is_a_label:
            yield cell


def _stray_paint(
    fills: dict[Position, str], written: dict[Position, str], form: _Form
) -> Iterator[Position]:
    """A cell of each fill outside the form, unless that fill only decorates."""
    outside = defaultdict(list)
    for cell, fill in fills.items():
        if cell not in form and cell not in written:
            outside[fill].append(cell)
    inside = Counter(fills.get(cell) for cell in form.grid)
    lightest = max(inside, key=lambda fill: brightness(rgb(fill or WHITE_RGB)))
    for fill, cells in outside.items():
        if fill != lightest and (fill in inside or not _is_a_panel(cells, form)):
            yield cells[0]


def _is_a_panel(cells: list[Position], form: _Form) -> bool:
    """Whether they fill a rectangle, apart from the form, as a banner or a frame does."""
    numbers, columns = zip(*cells, strict=True)
    box = product(range(min(numbers), max(numbers) + 1), range(min(columns), max(columns) + 1))
    return sum(cell not in form for cell in box) == len(cells)


def _without_notes(table: Table) -> tuple[dict[Position, str], dict[Position, str]]:
    """What is written and painted, apart from words and the values and banners beside them."""
    written, banners = dict[Position, str](), set()
    for number, cells in table.rows:
        words = [at for at, cell in enumerate(cells) if cell and is_text(cell)]
        rest = {(number, at): cell for at, cell in enumerate(cells) if cell and not is_text(cell)}
        is_a_value = words and all(
            at - 1 in words and cell not in FILLED + CROSSES for (_, at), cell in rest.items()
        )
        written |= {} if is_a_value else rest
        banners |= {(number, table.fills.get((number, at))) for at in words}
    return written, {
        cell: fill for cell, fill in table.fills.items() if (cell[0], fill) not in banners
    }


def _under(
    numbers: dict[Position, str], rows: Sequence[Clue], columns: Sequence[Clue]
) -> Position | None:
    """Where the grid begins, if these clues stand to its left and above it."""
    down, across = (
        next((at for at, clue in enumerate(axis) if clue), 0) for axis in (rows, columns)
    )
    # The first row clue is a number that stands left of all those above it.
    tops, leftmost, previous = [], None, None
    for number, at in numbers:  # in the order of the sheet
        if number != previous and leftmost is not None and at < leftmost:
            tops.append((number - down, leftmost - across))
        leftmost, previous = min(at, at if leftmost is None else leftmost), number
    for top, left in tops[:_MOST_TRIES]:
        found: list[list[str]] = [[] for _ in (*rows, *columns)]
        for (number, at), text in numbers.items():
            if at < left and 0 <= number - top < len(rows):
                found[number - top] += text.replace(",", " ").split()
            elif number < top and 0 <= at - left < len(columns):
                found[len(rows) + at - left] += text.replace(",", " ").split()
        if left > 0 and all(map(_reads_as, found, (*rows, *columns))):
            return top, left
    return None


def _reads_as(words: list[str], clue: Clue) -> bool:
    """A colour may be painted instead of written."""
    wanted = clue_words(clue) if clue else []
    return words in (wanted, ["".join(filter(str.isdigit, word)) for word in wanted])


def _alone(
    written: dict[Position, str],
    fills: dict[Position, str],
    table: Table,
    puzzle: Puzzle,
) -> Iterator[Position]:
    """The corner of each box of the puzzle's size that the marks, or rules around them, span."""
    if any(len(text) > 1 or text in "23456789" for text in written.values()):
        return
    backdrop = Counter(fills.values()).most_common(1)[0][0] if fills else None
    marks = [*written, *(cell for cell, fill in fills.items() if fill != backdrop)]
    for cells in ([*written, *fills], [*written, *fills, *table.ruled], marks):
        if cells:
            numbers, columns = zip(*cells, strict=True)
            size = max(columns) - min(columns) + 1, max(numbers) - min(numbers) + 1
            if size == (puzzle.width, puzzle.height):
                yield min(numbers), min(columns)
    # A spreadsheet keeps no record of blank last rows and columns, so such a grid begins at A1.
    if (cells := [*written, *fills]) and not set(written.values()) & set(EMPTY + "0"):
        rows = [number for number, own in table.rows if not is_caption(own)]
        lowest = max(rows[0], rows[-1] - puzzle.height + 1)  # a blank row may follow a title
        top = min(min(cells)[0], lowest) if rows[0] > 1 else 1
        if max(cells)[0] < top + puzzle.height and max(at for _, at in cells) < puzzle.width:
            yield top, 0
