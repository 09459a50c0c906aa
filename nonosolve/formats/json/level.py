"""Reading one level: its clues or its picture, and then its givens, its goal and a submission."""

import re
from typing import Any

from nonosolve.checking import check
from nonosolve.errors import FormatError, NonogramError, note_of
from nonosolve.formats.code.values import is_table
from nonosolve.formats.common.choice import MEGA
from nonosolve.formats.common.colours import in_letters_of
from nonosolve.formats.common.names import check_sizes
from nonosolve.formats.contract import SUBMISSION_UNREAD, ZERO_IS_BLACK, Found, Origin, Path, Source
from nonosolve.formats.json import keys
from nonosolve.formats.json.clues import puzzle_of, rows_and_columns
from nonosolve.formats.json.grids import (
    Picture,
    cell_text,
    colours_in,
    drawn_rows,
    grid_in,
    has_booleans,
    is_drawn,
    picture_of,
    rows_in,
    sizes_of,
)
from nonosolve.formats.json.keys import Field, Level, Role
from nonosolve.formats.json.submission import DOCUMENTED, submission_in
from nonosolve.grid import Grid, inverted
from nonosolve.notes import Advice, Note, Notes
from nonosolve.palette import Palette
from nonosolve.puzzle import Puzzle, fitted, with_pictures

_ONE_IS_FILLED = Note("black", "1 was read as filled", Advice("{} reads 0 as black", "black", 0))
_MEGA = re.compile(r"(is)?mega(picross|rows?|col\w*?|clues?)*")


def read_level(level: Level, source: Source) -> Found:
    if level.fault:
        raise level.fault
    for field in level.fields:
        kind = field.shape if field.key.name in ("type", "mode", "kind") else None
        says_mega = isinstance(kind, str) and "mega" in keys.key_of(kind).words
        if says_mega or (field.shape and _MEGA.fullmatch(field.key.name)):
            raise FormatError(MEGA, kind="unsupported")
    if level.picture and (level.picture.key.name == "field" or is_field(level.picture.shape)):
        return _field(level, source)
    reader = _Reader(level, source)
    return reader.with_clues() if level.axes else reader.without_clues()


class _Reader:
    def __init__(self, level: Level, source: Source) -> None:
        self._level, self._source, self._fields = level, source, level.fields
        self._details = keys.credits_in(level.fields)
        self._colours: dict[str, str | None] = {}  # a palette by index
        self._notes: Notes = ()
        if (paper := keys.named(level.fields, "background")) and str(paper.shape).startswith("#"):
            self._details["background"] = paper.shape
        palettes = [f for f in level.fields if f.key.role is Role.PALETTE and len(f.key.words) == 1]
        if palette := next((f for f in palettes if isinstance(f.shape, list | dict)), None):
            self._colours = colours_in(palette.shape)
            if not self._colours and palette.key.name == "palette" and palette.shape:
                self._details["palette"] = palette.shape

    def with_clues(self) -> Found:
        rows, columns, self._notes = rows_and_columns(self._level, self._source.first)
        puzzle, notes = puzzle_of(
            rows, columns, self._colours, self._details, self._level.is_a_guess
        )
        self._notes += notes
        self._check_sizes(puzzle)
        self._refuse_colours_apart()
        goal, givens = self._goal_field(puzzle), self._givens_field(puzzle)
        if goal or givens:
            puzzle = with_pictures(puzzle, self._givens(givens, puzzle), self._goal(goal, puzzle))
        origin = Origin(self._level.path, rows.path, columns.path, _path(goal), _path(givens))
        return self._with_submission(puzzle, origin, self._fields)

    def without_clues(self) -> Found:
        field = self._level.picture
        assert field
        picture = self._picture(field)
        self._notes += picture.notes
        puzzle = Puzzle.from_grid(picture.grid, **self._details | dict(picture.colours))
        if field.key.name not in DOCUMENTED:
            self._check_sizes(puzzle)
        if givens := self._givens_field(puzzle):
            puzzle = with_pictures(puzzle, self._givens(givens, puzzle), puzzle.goal)
        origin = Origin(self._level.path, None, None, field.path, _path(givens))
        others = [own for own in self._fields if own.path != field.path]
        return self._with_submission(puzzle, origin, others if field.key.role is Role.GOAL else [])

    def _check_sizes(self, puzzle: Puzzle) -> None:
        check_sizes(keys.sizes_in([f for f in self._fields if "size" not in f.key.name]), puzzle)

    def _refuse_colours_apart(self) -> None:
        """Ignoring `rowColors` would read a colour puzzle as black."""
        for field in self._fields:
            if field.key.axis and field.key.role is Role.PALETTE and is_table(field.shape):
                inks = {str(ink) for clue in field.shape if isinstance(clue, list) for ink in clue}
                if len(inks - {"0"}) > 1:
                    cause = f'"{field.label}" holds colours apart from their blocks'
                    raise FormatError(f'{cause}; write a block as [2, "r"]', kind="unsupported")

    def _picture(self, field: Field) -> Picture:
        """With no clues to tell, 1 is filled in a game's level, and 0 in a bare matrix."""
        is_bare = "matrix" in field.key.words or all(isinstance(step, int) for step in field.path)
        stated = self._source.stated_black
        black = int(not is_bare) if stated is None else stated
        name = field.path[-1] if isinstance(field.path[-1], str) and field.key.name else "grid"
        palette = self._details.get("palette")
        lettered = Puzzle([[]], [[]], palette=Palette(palette)) if palette else None
        rows = rows_in(field.value, keys.likely_sizes(self._fields))
        # In a bare matrix a 2 is a slip, where in a level it is a colour.
        is_strict = (
            is_bare and rows is field.value and not (self._colours or has_booleans(rows or []))
        )
        if rows and not is_strict:
            picture = picture_of(rows, name, self._colours, black, lettered)
        else:
            picture = Picture(*grid_in(field.value, name, black, lettered))
        if picture.from_matrix and stated is None:
            self._notes += (ZERO_IS_BLACK if is_bare else _ONE_IS_FILLED,)
        return picture

    def _goal_field(self, puzzle: Puzzle) -> Field | None:
        sizes = sizes_of(puzzle)
        goals = [field for field in self._fields if field.key.role is Role.GOAL]
        for field in sorted(goals, key=lambda field: field.key.rank):
            is_documented = field.key.name == "goal" and isinstance(field.shape, list)
            if is_documented or is_drawn(field.shape, sizes):
                return field
        return None

    def _goal(self, field: Field | None, puzzle: Puzzle) -> Grid | None:
        """No verdict rests on it, so under an undocumented key a bad one is only left out."""
        try:
            return _goal(field, self._colours, puzzle) if field else None
        except NonogramError as error:
            if not field or field.key.name == "goal":
                raise
            self._notes += (Note("left_out", f'"{field.label}" was left out: {error.cause}'),)
            return None

    def _givens_field(self, puzzle: Puzzle) -> Field | None:
        """Ignoring given cells would change the verdict, so those that cannot be read refuse it."""
        for field in self._fields:
            if field.key.role is not Role.GIVENS or not isinstance(field.shape, list | str):
                continue
            if field.key.name == "givens":
                return field
            marks = {str(cell) for row in drawn_rows(field.shape, puzzle) for cell in row}
            if "?" in marks and len(marks) > 1:
                self._notes += (Note("place", f'"{field.label}" was read as the given cells'),)
                return field
            is_blank = len(marks) == 1 and len(field.shape) >= puzzle.height
            has_places = any(isinstance(item, list | dict) for item in field.shape)
            if (marks or has_places) and not is_blank:
                cause = f'"{field.label}" seems to hold given cells; write them under "givens"'
                raise FormatError(f"{cause}, with ? for the others", kind="left_over")
        return None

    def _givens(self, field: Field | None, puzzle: Puzzle) -> Grid | None:
        return grid_in(field.value, "givens", self._source.black, puzzle)[0] if field else None

    def _with_submission(self, puzzle: Puzzle, origin: Origin, fields: list[Field]) -> Found:
        if len(origin.level) > 1 and isinstance(origin.level[-1], str):
            where = f'the puzzle was found at "{keys.label_of(origin.level)}"'
            self._notes += (Note("place", where),)
        found = Found(puzzle, notes=self._notes, origin=origin)
        try:
            if entry := submission_in(fields, puzzle, self._source, beside_clues=True):
                assert entry.submission
                grid, notes = fitted(puzzle, entry.submission), found.notes + entry.notes
                return Found(puzzle, grid, entry.from_matrix, notes, origin)
        except NonogramError as error:
            # It matters only to a command that wants the submission, unless the file is ours.
            own = keys.named(fields, *DOCUMENTED)
            is_ours = own and own.line is None and origin.rows and own.path[:-1] == origin.rows[:-1]
            if is_ours and error.kind == "bad_grid":
                raise
            unread = note_of(error)._replace(kind=SUBMISSION_UNREAD)
            return found._replace(notes=(*found.notes, unread))
        return found


def _path(field: Field | None) -> Path | None:
    return field.path if field else None


def _goal(field: Field, colours: dict[str, str | None], puzzle: Puzzle) -> Grid:
    rows = rows_in(field.value, sizes_of(puzzle))
    if not rows:
        return fitted(puzzle, grid_in(field.value, field.label, 1, puzzle)[0], field.label)
    grid, from_matrix, own, _ = picture_of(rows, field.label, colours, 1, puzzle)
    if own and not puzzle.palette:  # the colours are revealed after a black-and-white game
        grid = Grid(re.sub("[^.]", "#", row) for row in grid)
    elif own:
        grid = in_letters_of(puzzle, grid, own["palette"])
    if from_matrix and not puzzle.palette:  # the clues tell which number is black
        return min(grid, inverted(grid), key=lambda goal: len(check(puzzle, goal).mismatches))
    return fitted(puzzle, grid, field.label)


def is_field(rows: Any) -> bool:
    """A field's corner is `-`. So may a bare grid's be, but that has no numbers and no `.`."""
    if not (isinstance(rows, list) and rows and isinstance(rows[0], list)):
        return False
    cells = (cell_text(cell) for row in rows if isinstance(row, list) for cell in row)
    return rows[0][:1] in (["-"], [""]) and any(cell == "." or cell[:1].isdigit() for cell in cells)


def _field(level: Level, source: Source) -> Found:
    from nonosolve.formats.sheets.border import read_sheet
    from nonosolve.formats.sheets.table import Table, check_extent

    rows = level.picture.value if level.picture else None
    if not rows or not all(isinstance(row, list) for row in rows):
        raise FormatError("a field is a list of rows, each a list of strings")
    check_extent(max(map(len, rows)), len(rows))
    cells = [(number, [cell_text(cell) for cell in row]) for number, row in enumerate(rows, 1)]
    table = Table(cells, lambda row, column: (None, f"field row {row}, column {column + 1}"))
    table.require_rectangle()
    found = read_sheet(table, source)
    if found.puzzle:
        check_sizes(keys.sizes_in(level.fields), found.puzzle)
    return found
