"""The submitted grid under one of an object's documented keys. No other key's name is trusted."""

from collections.abc import Iterator
from itertools import filterfalse

from nonosolve.checking import fitted_entry
from nonosolve.errors import GridError
from nonosolve.formats.contract import Choices, Submission
from nonosolve.formats.json import grids
from nonosolve.formats.json.keys import SUBMISSIONS, Field
from nonosolve.grid import Grid
from nonosolve.puzzle import CREDITS, Puzzle

_CONTENT = {"1": "#", "-1": ".", "0": "?"}
REFERENCES = ("goal", "givens", "puzzle")
_NO_RIVALS = (*REFERENCES, "id", "palette", "background", *CREDITS)


def is_a_submission(field: Field) -> bool:
    is_a_chat = field.key.name == "content" and isinstance(field.value, str)
    return field.key.name in SUBMISSIONS and not is_a_chat


def submission_among(fields: list[Field], puzzle: Puzzle, choices: Choices) -> Submission | None:
    """Any other grid among the fields must be the same."""
    for field in filter(is_a_submission, fields):
        if grids.marks_in(field.value, grids.sizes_of(puzzle)) or holders([field], puzzle, choices):
            entry = grid_of(field, puzzle, choices)
            others = [other for other in fields if other is not field]
            for other in holders(others, puzzle, choices, entry.grid):
                cause = f'"{field.label}" and {other} hold different submissions; keep one'
                raise GridError(cause, kind="several_grids")
            return entry
    return None


def grid_of(field: Field, puzzle: Puzzle, choices: Choices) -> Submission:
    if isinstance(field.value, str):
        from nonosolve.formats.entries.message import Message

        return Message(field.value, puzzle, choices).submission()
    rows = grids.rows_in(field.value, grids.sizes_of(puzzle)) or field.value
    if field.key.name == "content" and rows is not field.value:
        rows = [[_CONTENT.get(grids.cell_text(cell), cell) for cell in row] for row in rows]
    entry = grids.grid_in(rows, field.label or "grid", choices.black or 0, puzzle)
    return entry._replace(grid=fitted_entry(puzzle, entry.grid))


def holders(
    fields: list[Field], puzzle: Puzzle, choices: Choices, unlike: Grid | None = None
) -> list[str]:
    """The fields with a grid at any depth, sound or not, that is not `unlike` or a stage of it."""
    found = []
    for field in fields:
        for text in texts_in(field):
            from nonosolve.formats.entries.message import Message

            if Message(text, puzzle, choices).has_a_grid(unlike):
                found.append(f'"{field.label}"')
                break
    return found


def texts_in(field: Field) -> Iterator[str]:
    """Each string, and each list of rows, as lines."""
    value = field.value
    if field.key.name in _NO_RIVALS or len(field.keys) > 24 or not value:
        return
    if isinstance(value, str) or (isinstance(value, list) and all(map(grids.is_a_cell, value))):
        yield str(value)
    elif isinstance(value, list | dict):
        children = [own for own in field.children() if own.key.name not in _NO_RIVALS]
        label = "{}: " if isinstance(value, dict) else ""
        rows = filterfalse(_has_objects, children)
        yield "\n".join(label.format(own.keys[-1]) + str(own.value) for own in rows)
        yield from (text for own in filter(_has_objects, children) for text in texts_in(own))


def _has_objects(field: Field) -> bool:
    value = field.value
    return isinstance(value, dict) or (isinstance(value, list) and dict in map(type, value))
