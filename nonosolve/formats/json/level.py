"""Reading each level: its clues or its picture, and then its givens, its goal and a submission."""

import re
from collections.abc import Iterator
from typing import Any

from nonosolve.checking import check
from nonosolve.errors import FormatError, NonogramError, note_of, within
from nonosolve.formats import contract
from nonosolve.formats.common.choice import MEGA, oriented
from nonosolve.formats.common.colours import in_letters_of
from nonosolve.formats.common.names import check_sizes
from nonosolve.formats.contract import Choices, Found, Keys, Origin, attempt
from nonosolve.formats.json import grids, keys
from nonosolve.formats.json.clues import as_they_stand, clue_list, puzzle_of
from nonosolve.formats.json.keys import Field
from nonosolve.formats.json.search import NO_PUZZLE, Level, levels_in
from nonosolve.formats.json.submission import submission_among
from nonosolve.formats.sheets.field import in_lists, is_a_field
from nonosolve.grid import Grid, inverted
from nonosolve.notes import Advice, Note
from nonosolve.puzzle import CREDITS, Puzzle, fitted, with_pictures

_ONE_IS_FILLED = Note("black", "1 was read as filled", Advice("{} reads 0 as black", "black", 0))
_TWO_LISTS = Note("layout", "the layout was guessed (two lists)")
_MEGA = re.compile(r"(is)?mega(picross|rows?|col\w*?|clues?)*")
_OUR_KEYS = {"rows", "columns", "goal", "id", *CREDITS}


def puzzles_in(value: Any, choices: Choices, place: Keys = (0,)) -> Iterator[Found | NonogramError]:
    """One puzzle, or each of a pack. `place` is the value's in its file."""
    if found := _as_we_write_it(value, place):
        return iter([found])
    whole = Field(place, value)
    fault = None if isinstance(value, list) else FormatError(NO_PUZZLE, kind="no_puzzle")
    levels = [] if is_a_field(value) else levels_in(whole)
    return (read(level, choices, place) for level in levels or [Level(whole, [], [whole], fault)])


def read(level: Level, choices: Choices, place: Keys = (0,)) -> Found | NonogramError:
    found = attempt(lambda: _Reader(level, choices).found())
    is_inner = level.whole.keys != place and not getattr(found, "line", None)
    if is_inner and isinstance(found, NonogramError):
        within(found, level.whole.label)
    return found


def _as_we_write_it(value: Any, place: Keys) -> Found | None:
    """A short cut for the commonest object. The search gives the same, and words any error."""
    if type(value) is not dict or not {"rows", "columns"} <= value.keys() <= _OUR_KEYS:
        return None
    details = {key: value[key] for key in CREDITS if key in value}
    rows, columns, goal = value["rows"], value["columns"], value.get("goal")
    is_tidy = all(type(text) is str and text == text.strip() for text in details.values())
    if not (is_tidy and type(rows) is type(columns) is list and isinstance(goal, list | None)):
        return None
    puzzle = attempt(as_they_stand, rows, columns, details | {"goal": goal})
    origin = Origin(
        place, (*place, "rows"), (*place, "columns"), (*place, "goal") if goal else None
    )
    return Found(puzzle, origin=origin) if isinstance(puzzle, Puzzle) else None


class _Reader:
    def __init__(self, level: Level, choices: Choices) -> None:
        self._level, self._fields, self._choices = level, level.fields, choices
        self._details = keys.credits_in(level.fields)
        if str(paper := keys.named(level.fields, "background")).startswith("#"):
            self._details["background"] = paper
        self._colours = grids.colours_in(keys.named(level.fields, *keys.PALETTES))
        stated = keys.named(level.fields, "background", "backgroundcolor", "backgroundindex")
        colour = self._colours.get(str(stated)) or attempt(grids.colour_of, stated)
        self._paper = colour if isinstance(colour, str) else ""  # it may name a scene instead
        if not self._colours and isinstance(palette := keys.named(level.fields, "palette"), dict):
            self._details["palette"] = palette

    def found(self) -> Found:
        if self._level.fault:
            raise self._level.fault
        self._refuse_what_is_not_supported()
        first, *others = self._level.parts
        if not others and (first.key.name == "field" or is_a_field(first.value)):
            found = in_lists(first.value, self._choices)
            check_sizes(keys.sizes_in(self._fields), found.puzzle)
            return found
        found = self._of_clues(first, *others) if others else self._of_picture(first)
        assert found.puzzle and found.origin
        puzzle, origin = found.puzzle, found.origin
        if others or first.key.name not in keys.SUBMISSIONS:
            check_sizes(
                keys.sizes_in([f for f in self._fields if "size" not in f.key.name]), puzzle
            )
        if givens := self._givens(puzzle):
            grid = grids.grid_in(givens.value, "givens", self._choices.black or 0, puzzle).grid
            puzzle, origin = (
                with_pictures(puzzle, grid, puzzle.goal),
                origin._replace(givens=givens.keys),
            )
        found = found._replace(puzzle=puzzle, origin=origin)
        # A picture that breaks the clues is no reference, so it may be someone's answer.
        is_a_rival = puzzle.goal and not check(puzzle, puzzle.goal)
        places = origin._replace(goal=None) if is_a_rival else origin
        taken = {own[:at] for own in places[1:] if own for at in range(len(own) + 1)}
        is_clued = others or first.key.words.intersection(keys.GOALS)
        rest = [field for field in self._fields if is_clued and field.keys not in taken]
        entry = attempt(submission_among, rest, puzzle, self._choices)
        if isinstance(entry, NonogramError):  # it matters only to a command that wants the grid
            return found.noting(note_of(entry)._replace(kind=contract.SUBMISSION_UNREAD))
        return (
            found._replace(submission=entry.grid, from_matrix=entry.from_matrix) if entry else found
        )

    def _refuse_what_is_not_supported(self) -> None:
        kind = keys.key_of(str(keys.named(self._fields, "type", "mode", "kind"))[:99])
        if "mega" in kind.words or any(
            f.value and _MEGA.fullmatch(f.key.name) for f in self._fields
        ):
            raise FormatError(MEGA, kind="unsupported")
        for field in self._fields:  # ignoring `rowColors` would read a colour puzzle as black
            is_apart = field.key.axis and field.key.words & keys.PALETTES
            if is_apart and len(set(re.findall(r"\w+", str(field.value))) - {"0"}) > 1:
                cause = f'"{field.label}" holds colours apart from their blocks'
                raise FormatError(f'{cause}; write a block as [2, "r"]', kind="unsupported")
        if (parts := self._level.parts)[2:]:
            labels = ", ".join(f'"{field.label}"' for field in parts[:4])
            raise FormatError(f"{labels} all hold clues; keep one pair", kind="ambiguous")

    def _of_clues(self, one: Field, two: Field) -> Found:
        lists = list(clue_list(one.value)), list(clue_list(two.value))
        depth = len(self._level.whole.keys)  # an axis may hold its list under a key of its own
        axis = keys.key_of(two.keys[depth]).axis and keys.key_of(one.keys[depth]).axis
        is_named = bool(axis) or all(
            re.match("[xy](clues|hints|$)", f.key.name) for f in (one, two)
        )
        columns_first, is_sure = bool(axis and not axis.is_rows), bool(axis and axis.sure)
        first = ("rows", "columns")[columns_first] if is_sure else self._choices.first
        sizes = {} if is_sure else keys.sizes_in(self._fields)
        name = f'"{one.keys[-1]}"' if is_named else "the first list"
        rows, columns, notes = oriented(lists, first, sizes, columns_first, name)
        puzzle, style = puzzle_of(rows, columns, self._colours, self._details, is_named)
        style += () if is_named else (_TWO_LISTS,)
        goals = [f for f in self._fields if f.key.words.intersection(keys.GOALS)]
        goals = [
            f
            for f in goals
            if grids.marks_in(f.value, grids.sizes_of(puzzle))
            or (f.key.name == "goal" and type(f.value) is list)
        ]
        if goal := min(goals, key=lambda field: field.key.rank or (0, 0), default=None):
            try:
                puzzle = with_pictures(puzzle, None, self._goal(goal, puzzle))
            except NonogramError as error:
                if goal.key.name == "goal":
                    raise
                notes += (Note("left_out", f'"{goal.label}" was left out: {error.cause}'),)
        places = (one.keys, two.keys) if rows is lists[0] else (two.keys, one.keys)
        origin = Origin(self._level.whole.keys, *places, goal.keys if goal else None)
        return Found(puzzle, notes=style + notes, origin=origin, is_guessed=bool(style))

    def _goal(self, field: Field, puzzle: Puzzle) -> Grid:
        rows = grids.rows_in(field.value, grids.sizes_of(puzzle)) or field.value or [""]
        picture, own = grids.picture_of(rows, field.label, self._colours, 1, puzzle, self._paper)
        grid, from_matrix, _ = picture
        if own and not puzzle.palette:  # the colours are revealed after a black-and-white game
            grid = Grid(re.sub("[^.]", "#", row) for row in grid)
        elif own:
            grid = in_letters_of(puzzle, grid, own["palette"])
        if from_matrix and not puzzle.palette:  # the clues tell which number is black
            return min(grid, inverted(grid), key=lambda goal: len(check(puzzle, goal).mismatches))
        return fitted(puzzle, grid, field.label)

    def _of_picture(self, field: Field) -> Found:
        """With no clues to tell, 1 is filled in a game's level, and 0 in a bare matrix."""
        is_bare = "matrix" in field.key.words or str not in map(type, field.keys)
        stated, name = self._choices.black, field.label or "grid"
        black = int(not is_bare) if stated is None else stated
        palette = self._details.get("palette")
        lettered = Puzzle([[]], [[]], palette=palette) if palette else None
        rows = self._rows_of(field)
        # In a bare matrix a 2 is a slip, where in a level it is a colour.
        if rows and (self._colours or not is_bare):
            picture, own = grids.picture_of(rows, name, self._colours, black, lettered, self._paper)
        else:
            picture, own = grids.grid_in(rows or field.value, name, black, lettered), {}
        puzzle = Puzzle.from_grid(picture.grid, **self._details | own)
        found = Found(
            puzzle,
            notes=picture.notes,
            origin=Origin(self._level.whole.keys, None, None, field.keys),
        )
        is_assumed = picture.from_matrix and stated is None
        return (
            found.noting(contract.ZERO_IS_BLACK if is_bare else _ONE_IS_FILLED)
            if is_assumed
            else found
        )

    def _rows_of(self, field: Field) -> list[Any]:
        """A flat picture is scrambled if it is cut at the wrong width."""
        rows = grids.rows_in(field.value, keys.sizes_in(self._fields))
        if not isinstance(keys.named(self._fields, "size", "gridsize"), list):
            return rows
        is_flat = rows is not field.value and rows != grids.rows_in(field.value, {})
        is_oblong = rows and is_flat and len(rows) != len(rows[0])
        others = [own for own in self._fields if "size" not in own.key.name]
        if is_oblong and not keys.sizes_in(others):
            cause = '"size" does not say which is the width; give "width" and "height"'
            raise FormatError(cause, kind="ambiguous")
        return rows

    def _givens(self, puzzle: Puzzle) -> Field | None:
        """Ignoring given cells would change the verdict, so those that cannot be read refuse it."""
        for field in self._fields:
            if not (field.key.words & keys.GIVENS and isinstance(field.value, list | str)):
                continue
            marks = grids.marks_in(field.value, grids.sizes_of(puzzle))
            if field.key.name == "givens" or ("?" in marks and len(marks) > 1):
                return field
            is_blank = len(marks) == 1 and len(field.value) >= puzzle.height
            if (marks or not {list, dict}.isdisjoint(map(type, field.value))) and not is_blank:
                cause = f'"{field.label}" seems to hold given cells; write them under "givens"'
                raise FormatError(f"{cause}, with ? for the others", kind="left_over")
        return None
