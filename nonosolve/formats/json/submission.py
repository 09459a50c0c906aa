"""The one submitted grid among an object's keys. Any other that could be it must be the same."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from nonosolve.errors import FormatError, GridError, quoted
from nonosolve.formats.code.values import is_code
from nonosolve.formats.contract import Found, Source
from nonosolve.formats.json.grids import (
    cell_text,
    drawn_rows,
    grid_in,
    has_booleans,
    is_drawn,
    picture_of,
    rows_in,
    sizes_of,
)
from nonosolve.formats.json.keys import Field, Key, Role, fields_of, key_of, named
from nonosolve.grid import Grid, place
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle

DOCUMENTED = ("grid", "matrix", "content")
_CONTENT = {"1": "#", "-1": ".", "0": "?"}
# Such a key is the entrant's even if it holds no grid, so that `solution` cannot stand in for it.
_ENTRANTS = ("submission", "attempt", "guess", "grid", "matrix")
_REPLIES = ("answer", "response", "reply", "prediction", "output", "moves", "cells", "mine")
_NAMED = (Role.SUBMISSION, Role.GOAL)  # the key itself says that it holds a grid
_DEEPEST = 12
_SLACK = 2  # cells: a nameless grid that is this close to the puzzle's size is a rival


def submission_in(
    fields: list[Field], puzzle: Puzzle | None, source: Source, beside_clues: bool
) -> Found | None:
    """Beside clues, `solution` and the like are the goal; in an entry alone they are the answer."""
    leaves = list(_leaves(fields, beside_clues))
    grids = [leaf for leaf in leaves if _is_a_grid(leaf, puzzle, beside_clues)]
    if not any(grid.key.role is Role.SUBMISSION or grid.key.name == "content" for grid in grids):
        if beside_clues or not grids:
            return None
        _refuse_a_stand_in(grids, leaves)
    for leaf in leaves if source.pick else ():
        if "final" in leaf.key.words and leaf not in grids:
            raise FormatError(f'"{leaf.label}" holds no grid', kind="no_grid")
    first, *others = sorted(grids, key=lambda grid: grid.key.name not in DOCUMENTED)
    is_settled = first.key.name in DOCUMENTED and first.path[:-1] == fields[0].path[:-1]
    if is_settled:
        others = [grid for grid in others if _is_plainly_a_submission(grid)]
    if puzzle and not beside_clues:
        _refuse_other_colours(fields, puzzle)
    found = _read(first, puzzle, source)
    for other in others:
        if _read(other, puzzle, source).submission != found.submission:
            cause = f'"{first.label}" and "{other.label}" hold different submissions; keep one'
            raise FormatError(cause, kind="several_grids")
    if is_settled:
        return found
    return found.noting(Note("place", f'the submission was taken from "{first.label}"'))


def _is_plainly_a_submission(grid: Field) -> bool:
    keys = [key_of(str(step)) for step in grid.path]
    return any(key.role is Role.SUBMISSION or key.name in (*_REPLIES, "content") for key in keys)


def _refuse_a_stand_in(grids: list[Field], leaves: list[Field]) -> None:
    """`solution` is the answer only if no key that is more surely the entrant's lacks a grid."""
    around = {key_of(str(step)).name for grid in grids for step in grid.path}
    surer = {*_ENTRANTS, *(_REPLIES if around.isdisjoint(_REPLIES) else ())} - around
    for leaf in leaves:
        names = {key_of(str(step)).name for step in leaf.path}
        if names & surer and (len(leaf.path) > 2 or not isinstance(leaf.shape, int | float)):
            raise FormatError(f'"{leaf.label}" holds no grid', kind="no_grid")


def _refuse_other_colours(fields: list[Field], puzzle: Puzzle) -> None:
    palette = named(fields, "palette")
    own = palette.shape if palette and isinstance(palette.shape, dict) else {}
    for ink, colour in puzzle.palette.items():
        stated = str(own.get(ink, colour)).lower()
        if stated != colour and stated in puzzle.palette.values():
            raise GridError(f'its "palette" makes {ink} {stated}, but the puzzle has it {colour}')


def _is_a_prompt(item: object) -> bool:
    return isinstance(item, dict) and item.get("role") in ("user", "system")


def _leaves(fields: list[Field], beside_clues: bool) -> Iterator[Field]:
    """Every value at any depth, but for those whose key says that they are something else."""
    for field in fields:
        key, shape = field.key, field.shape
        is_a_goal = key.role is Role.GOAL and (beside_clues or key.name in ("goal", "target"))
        is_clues = key.axis and (beside_clues or key.name != "rows")
        if is_a_goal or is_clues or key.role in (Role.ASIDE, Role.GIVENS, Role.PALETTE):
            continue
        if len(field.path) > _DEEPEST or is_code(shape):
            continue
        if rows := _numbered_rows(shape):
            yield field._replace(shape=rows)
        elif isinstance(shape, dict):
            yield from _leaves(fields_of(shape, field.path), beside_clues)
        elif isinstance(shape, list) and any(map(_is_more_than_a_row, shape)):
            items = [item._replace(key=key) for item in fields_of(shape, field.path)]
            items = [item for item in items if not _is_a_prompt(item.shape)] or items  # of a chat
            yield from _leaves(items, beside_clues)
        else:
            yield field


def _numbered_rows(value: object) -> list[object]:
    """Those of an object such as {"row1": "##.", "row2": ".#."}, in order."""
    if not isinstance(value, dict) or any(map(_is_more_than_a_row, value.values())):
        return []
    matches = [re.fullmatch(r"(?i)(?:r|row|line)?[ _-]?(\d{1,4})", str(key)) for key in value]
    numbers = [int(match[1]) for match in matches if match]
    if sorted(numbers) not in (list(range(len(value))), list(range(1, len(value) + 1))):
        return []
    rows = dict(zip(numbers, value.values(), strict=True))
    ordered = [rows[number] for number in sorted(rows)]
    return ordered if is_drawn(ordered) else []


def _is_more_than_a_row(item: object) -> bool:
    first = item[0] if isinstance(item, list) and item else None
    return (
        isinstance(item, dict) or isinstance(first, list) or (type(first) is str and len(first) > 2)
    )


def _is_a_grid(leaf: Field, puzzle: Puzzle | None, beside_clues: bool) -> bool:
    """Whether it is meant as one, sound or not: by its key's name, or else by its shape."""
    key, shape = leaf.key, leaf.shape
    if key.name == "content" and beside_clues:
        return isinstance(shape, list) and bool(shape)
    if isinstance(shape, str) and puzzle:
        return _holds_a_grid(shape, key, puzzle)
    is_a_variable = leaf.line is not None  # in code, `grid` may be anything
    if key.name in _ENTRANTS and isinstance(shape, list) and not is_a_variable:
        return bool(shape) and not _has_measures(shape)
    rows = drawn_rows(shape, puzzle)
    if not rows or key.role in _NAMED or not puzzle:
        return bool(rows)
    return _could_answer(rows, puzzle)


def _holds_a_grid(text: str, key: Key, puzzle: Puzzle) -> bool:
    is_a_message = key.role in (*_NAMED, Role.PICTURE) or key.name == "content"
    if not (is_a_message or ("\n" in text and is_drawn(text))):
        return False
    from nonosolve.formats.entries.pieces import pieces_in

    return bool(pieces_in(text, puzzle))


def _has_measures(rows: list[Any]) -> bool:
    return any(type(n) is float and n % 1 for row in rows if type(row) is list for n in row)


def _could_answer(rows: list[Any], puzzle: Puzzle) -> bool:
    """Whether a nameless grid has about the puzzle's size and number of colours."""
    marks = {cell for row in rows for cell in row}
    is_near = max(abs(len(rows) - puzzle.height), abs(len(rows[0]) - puzzle.width)) <= _SLACK
    return is_near and len(marks) <= len(puzzle.palette or "#") + 2


def _read(leaf: Field, puzzle: Puzzle | None, source: Source) -> Found:
    value = leaf.value
    if puzzle and isinstance(value, str):
        from nonosolve.formats.entries.message import grid_within

        answering = copy(source)
        answering.puzzle = puzzle
        return grid_within(value, answering)
    if puzzle and leaf.key.name == "content" and not isinstance(value[0], list | str):
        return Found(None, _content(value, puzzle))
    rows = rows_in(value, sizes_of(puzzle))
    if not rows or (leaf.key.name in DOCUMENTED and rows is value and not has_booleans(rows)):
        return Found(None, *grid_in(value, leaf.label, source.black, puzzle))
    grid, from_matrix, _, notes = picture_of(rows, leaf.label, {}, source.black, puzzle)
    return Found(None, grid, from_matrix, notes)


def _content(cells: list[object], puzzle: Puzzle) -> Grid:
    width, area = puzzle.width, puzzle.width * puzzle.height
    if len(cells) != area:
        raise GridError(f'"content" has {len(cells):,} cells, not {area:,}')
    for at, cell in enumerate(cells):
        if cell_text(cell) not in _CONTENT:
            raise GridError(f'"content" {place(at, width)}: {quoted(cell)} is not 1, -1 or 0')
    text = "".join(_CONTENT[cell_text(cell)] for cell in cells)
    return Grid(text[at : at + width] for at in range(0, area, width))
