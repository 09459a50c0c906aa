"""An entry in JSON: a bare grid, a documented key, or an object's only key."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from nonosolve.errors import GridError, NonogramError
from nonosolve.formats.common.colours import in_letters_of
from nonosolve.formats.common.saved import as_saved
from nonosolve.formats.contract import Choices, EntryReader, Photo, RecordId, Submission, id_in
from nonosolve.formats.entries.legend import as_explained
from nonosolve.formats.json.grids import is_a_cell
from nonosolve.formats.json.keys import Field, named
from nonosolve.formats.json.level import puzzles_in
from nonosolve.formats.json.search import named_axes
from nonosolve.formats.json.submission import (
    REFERENCES,
    grid_of,
    holders,
    is_a_submission,
    submission_among,
    texts_in,
)
from nonosolve.formats.json.text import records_in
from nonosolve.formats.sheets.field import is_a_field
from nonosolve.notes import Advice
from nonosolve.puzzle import Puzzle

_MOST_NAMED = 8


def entries_of(text: str, choices: Choices) -> Iterator[tuple[EntryReader, RecordId]]:
    for _, _, value in records_in(text, _is_an_entry):
        for own in value if are_several_grids(value) else [value]:
            yield partial(_submission, own, choices), id_in(own, choices.id_key)


def _is_an_entry(value: dict[str, Any]) -> bool:
    """Unlike a turn of a chat, which may be the prompt."""
    fields = Field((), value).children()
    return any(map(is_a_submission, fields)) or bool(named_axes(fields))


def are_several_grids(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value and not is_a_field(value) else None
    return isinstance(first, list) and not all(map(is_a_cell, first[:1]))


def _words_in(fields: list[Field]) -> Iterator[str]:
    for field in fields:
        if field.key.name == "legend" and isinstance(field.value, dict):  # {"1": "filled"}
            yield from (f"{key} = {own}" for key, own in field.value.items())
        elif isinstance(field.value, str):
            yield field.value


def _submission(value: Any, choices: Choices, puzzle: Puzzle) -> Submission | Photo:
    if isinstance(value, NonogramError):
        raise value
    field = Field((0,), value)
    while isinstance(field.value, dict) and len(field.value) == 1:
        (only,) = field.children()
        if only.key.name in REFERENCES and not isinstance(only.value, dict):
            break
        field = only
    fields = field.children() if isinstance(field.value, dict) else []
    if named_axes(fields) or is_a_field(named(fields, "field") or field.value):
        return as_saved(next(puzzles_in(field.value, choices)), puzzle)
    if fields and all(key[-1:].isdigit() for key in field.value):  # as "row1" is
        return grid_of(field._replace(value=next(texts_in(field))), puzzle, choices)
    if isinstance(field.value, list) and dict in map(type, field.value):
        fields = field.children()
    elif isinstance(field.value, list | str):
        return grid_of(field, puzzle, choices)
    if entry := submission_among(fields, puzzle, choices):
        if choices.black is None:
            entry = as_explained(entry, puzzle, _words_in(fields))
        own = palette if isinstance(palette := named(fields, "palette"), dict) else {}
        stated = {ink: str(colour).lower() for ink, colour in own.items() if ink in puzzle.palette}
        return entry._replace(grid=in_letters_of(puzzle, entry.grid, stated))
    if keys := holders(fields, puzzle, choices):
        cause = f"there is a grid under {', '.join(keys[:_MOST_NAMED])}, but it may be a reference"
        raise GridError(cause, kind="no_field", advice=Advice("{} names the entry's key", "field"))
    for malformed in filter(is_a_submission, fields or [field]):
        return grid_of(malformed, puzzle, choices)
    goal = "; a goal is never a submission" if named(fields, "goal") else ""
    raise GridError(f'the object has no "grid" or "matrix"{goal}', kind="no_grid")
