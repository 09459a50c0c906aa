"""From a decoded value to the puzzles or the submitted grids that it holds."""

from collections.abc import Iterator

from nonosolve.errors import FormatError, NonogramError, quoted, within
from nonosolve.formats.contract import Found, Origin, Path, Source, attempt
from nonosolve.formats.json.clues import as_they_stand
from nonosolve.formats.json.grids import grid_in, has_booleans, picture_of, rows_in
from nonosolve.formats.json.keys import Field, Level, Role, fields_of, key_of, label_of
from nonosolve.formats.json.level import is_field, read_level
from nonosolve.formats.json.search import levels_in
from nonosolve.formats.json.submission import submission_in
from nonosolve.puzzle import CREDITS

_OUR_KEYS = {"rows", "columns", "goal", "id", *CREDITS}


def from_json(value: object, source: Source, path: Path = (0,)) -> Iterator[Found | NonogramError]:
    """One puzzle or grid, or each of a pack. `path` is the value's place in its file."""
    whole = Field(path, key_of(""), value)
    if not source.wants_grid and (found := _as_we_write_it(value, path)):
        yield found
    elif source.wants_grid:
        levels = [] if is_field(value) else levels_in(whole)
        if _are_several_entries(whole, levels):
            yield from (
                attempt(_entry, _field_at(one.path, whole), [one], source) for one in levels
            )
        else:
            yield attempt(_entry, whole, levels, source)
    elif readings := [] if is_field(value) else list(puzzles_in(value, source, path)):
        yield from readings
    elif isinstance(value, list):
        yield attempt(read_level, Level(path, [], picture=whole), source)
    else:
        yield _nothing_in(value)


def _as_we_write_it(value: object, path: Path) -> Found | None:
    """A short cut for the commonest object. The search gives the same, and words any error."""
    if type(value) is not dict or not {"rows", "columns"} <= value.keys() <= _OUR_KEYS:
        return None
    details = {key: value[key] for key in CREDITS if key in value}
    if not all(type(text) is str and text == text.strip() for text in details.values()):
        return None
    rows, columns, goal = value["rows"], value["columns"], value.get("goal")
    if type(rows) is not list or type(columns) is not list or not isinstance(goal, list | None):
        return None
    try:
        puzzle = as_they_stand(rows, columns, details | {"goal": goal})
    except NonogramError:
        return None
    origin = Origin(
        path, (*path, "rows"), (*path, "columns"), (*path, "goal") if goal else None, None
    )
    return Found(puzzle, origin=origin) if puzzle else None


def puzzles_in(value: object, source: Source, path: Path = (0,)) -> Iterator[Found | NonogramError]:
    for level in levels_in(Field(path, key_of(""), value)):
        outcome = attempt(read_level, level, source)
        if isinstance(outcome, NonogramError) and not outcome.line and level.path != path:
            within(outcome, label_of(level.path))
        yield outcome


def _nothing_in(value: object) -> FormatError:
    if isinstance(value, dict):
        cause = 'the object has no lists of "rows" and "columns", and no picture'
    else:
        cause = f'expected an object with "rows" and "columns", not {quoted(value)}'
    return FormatError(cause, kind="no_puzzle")


def _are_several_entries(whole: Field, levels: list[Level]) -> bool:
    """A list holds several, and so do objects under names that say nothing of their grids."""
    if isinstance(whole.shape, list):
        return any(level.path != whole.path for level in levels)
    steps = {level.path[len(whole.path)] for level in levels if level.path != whole.path}
    for field in fields_of(whole.shape, whole.path) if len(levels) > 1 else ():
        is_a_grid = field.path[-1] in steps and any(level.picture == field for level in levels)
        if is_a_grid or field.key.role in (Role.ASIDE, Role.SUBMISSION, Role.GOAL):
            return False
    return len(levels) > 1


def _field_at(path: Path, whole: Field) -> Field:
    field = whole
    for step in path[len(whole.path) :]:
        field = Field((*field.path, step), key_of(""), field.shape[step])
    return field


def _entry(field: Field, levels: list[Level], source: Source) -> Found:
    value, puzzle = field.shape, source.puzzle
    for level in levels:
        if level.axes or (level.picture and level.picture.key.name == "field"):
            return read_level(level, source)
    if is_field(value):
        return read_level(Level(field.path, [], picture=field), source)
    if isinstance(value, list):
        rows = rows_in(value, {})
        if rows is value and has_booleans(value):
            return Found(None, picture_of(value, "grid", {}, source.black, puzzle).grid)
        return Found(None, *grid_in(value, "grid", source.black, puzzle))
    if not isinstance(value, dict):
        raise _nothing_in(value)
    if found := submission_in(fields_of(value, field.path), puzzle, source, beside_clues=False):
        return found
    if "grid" in value and not isinstance(value["grid"], str):
        grid_in(value["grid"], "grid", source.black, puzzle)  # to say what is wrong with it
    goal = "; a goal is never a submission" if "goal" in value else ""
    raise FormatError(f'the object has no "grid" or "matrix"{goal}', kind="no_grid")
