"""Which two lists of an object are a puzzle's clues: by their names, or else by being two."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import Any, TypeAlias

from nonosolve.errors import FormatError
from nonosolve.formats.code.values import is_data, is_table
from nonosolve.formats.common.choice import ONE_AXIS
from nonosolve.formats.contract import Path
from nonosolve.formats.json.grids import is_two_tone
from nonosolve.formats.json.keys import Field, Level, Role

_Tag: TypeAlias = tuple[str, ...]  # what a name has besides its axis: "2" in rows2, or "easy"
_USUAL = re.compile(r"rows|columns|cols|ver|hor|(?:row|col|column)(?:clues|hints)")


def named_pairs(fields: list[Field], path: Path, is_code: bool) -> list[Level]:
    """Lists pair up by their tags. Beside a pair, one without a partner is an error."""
    tagged: dict[_Tag, list[Field]] = defaultdict(list)
    for field in fields:
        if field.key.axis and _could_be_clues(opened := _opened(field)):
            tagged[_tag(field)].append(opened)
    pairs = {tag: own for tag, own in tagged.items() if _has_both_axes(own)}
    lone = [field for tag, own in tagged.items() if tag not in pairs for field in own]
    if not pairs and len(lone) == 2 and _has_both_axes(lone):
        pairs, lone = {(): lone}, []
    if () in pairs and not is_code and _has_both_axes(_usual(pairs[()])):
        pairs, lone = {(): pairs[()]}, []  # the documented keys settle it
    elif () in pairs:  # `row_colors` and the like are no further puzzle
        pairs = {tag: own for tag, own in pairs.items() if not tag or _is_a_puzzle(own)}
    levels = []
    by_number: dict[_Tag, list[Field]] = defaultdict(list)
    for field in fields if len(pairs) > 1 else ():
        by_number[_numbers(field)[:1]].append(field)
    for tag, own in pairs.items():
        near = by_number[()] + (by_number[tag[:1]] if tag else [])
        shared = [f for f in near if _goes_with(f, tag)] if len(pairs) > 1 else list(fields)
        levels.append(_level(own, shared, path))
    return levels + lone_axes([field for field in lone if levels and _is_a_puzzle([field])])


def lone_axes(fields: list[Field]) -> list[Level]:
    levels = []
    for field in fields:
        if field.key.axis and is_clues(field.shape):
            missing = "columns" if field.key.axis.is_rows else "rows"
            cause = f'there is no list of "{missing}" beside "{field.label}"; {ONE_AXIS}'
            fault = field.unread or field.placed(FormatError(cause, kind="one_axis"))
            levels.append(Level(field.path, [], fault=fault))
    return levels


def _opened(field: Field) -> Field:
    """An axis may be an object: of clues by their numbers, or with its list under one key."""
    if not isinstance(field.shape, dict) or not field.shape:
        return field
    if all(key.isdecimal() for key in field.shape):
        numbers = sorted(field.shape, key=lambda key: (len(key), key))
        return field._replace(shape=[field.shape[number] for number in numbers])
    tables = [key for key, item in field.shape.items() if is_table(item)]
    if len(tables) == 1:
        return field._replace(path=(*field.path, tables[0]), shape=field.shape[tables[0]])
    return field


def _could_be_clues(field: Field) -> bool:
    if isinstance(field.shape, str):
        return bool(re.fullmatch(r"[\d\s,a-zA-F-]*+[/;|\n][\w\s,/;|-]*+", field.shape))
    is_in_code = field.line is not None  # where `rows = []` only begins a list
    return isinstance(field.shape, list) and bool(field.shape or not is_in_code)


def _tag(field: Field) -> _Tag:
    return *_numbers(field), *(field.key.axis.extra if field.key.axis else ())


def _numbers(field: Field) -> _Tag:
    return tuple(filter(str.isdigit, field.key.words))


def _is_rows(field: Field) -> bool:
    return bool(field.key.axis and field.key.axis.is_rows)


def _has_both_axes(fields: list[Field]) -> bool:
    """In code, `rows = [n for ...]` and the like are only a program's own variables."""
    is_written_out = any(
        f.unread or f.line is None or is_data(f.shape) or type(f.shape) is str for f in fields
    )
    return len(set(map(_is_rows, fields))) == 2 and is_written_out


def _usual(fields: list[Field]) -> list[Field]:
    return [field for field in fields if _USUAL.fullmatch(field.key.name)]


def _is_a_puzzle(fields: list[Field]) -> bool:
    return all(is_clues(field.shape) and field.key.role is not Role.PALETTE for field in fields)


def _goes_with(field: Field, tag: _Tag) -> bool:
    """`matrix1` goes with `rows1` and with `rows1_2`, and a plain `matrix` with every pair."""
    numbers = _numbers(field)
    if numbers != tag[: len(numbers)]:
        return False
    is_one_word = len(field.key.words) == len(numbers) + 1
    has_the_tag = bool(tag) and set(tag) <= set(field.key.words)
    return has_the_tag or (is_one_word and not field.key.side)


def _level(candidates: list[Field], fields: list[Field], path: Path) -> Level:
    chosen = []
    for is_rows in (True, False):
        own = [field for field in candidates if _is_rows(field) == is_rows]
        if len(own) > 1:
            own = _usual(own) or [field for field in own if is_table(field.shape)] or own
        if len(own) > 1:
            cause = f'"{own[0].label}" and "{own[1].label}" both hold clues; keep one'
            return Level(path, [], fault=FormatError(cause, kind="ambiguous"))
        chosen.append(own[0].path)
    one, two = (field for field in candidates if field.path in chosen)
    return Level(path, fields, (one, two))


def unnamed_pairs(fields: list[Field], path: Path) -> list[Level]:
    """Two tables that are not both pictures. Of more, each two that have the same total."""
    tables = [field for field in fields if is_clues(field.shape)]
    if len(tables) == 2 and not all(_is_a_picture(table.shape) for table in tables):
        return [Level(path, list(fields), (tables[0], tables[1]), is_a_guess=True)]
    levels = pairs_that_add_up(tables, path)
    taken = {axis.path for level in levels for axis in level.axes or ()}
    for table in tables:
        if taken and table.path not in taken and not _is_a_picture(table.shape):
            error = FormatError(f"these clues add up with no list beside them; {ONE_AXIS}")
            levels.append(Level(table.path, [], fault=table.placed(error)))
    return levels


def pairs_that_add_up(fields: list[Field], path: Path) -> list[Level]:
    """Each two neighbouring lists of clues that have the same total."""
    tables = [field for field in fields if is_clues(field.shape) and not _is_a_picture(field.shape)]
    levels, taken = [], None
    for one, two in pairwise(tables):
        if one is not taken and _total(one.shape) == _total(two.shape):
            levels.append(Level(path, [], (one, two), is_a_guess=True))
            taken = two
    return levels


def _total(table: list[Any]) -> int:
    return sum(map(int, re.findall(r"\d{1,9}", str(table))))


def is_clues(value: object) -> bool:
    """Whether it is a list of lists of whole numbers, or of such numbers as text."""
    if not isinstance(value, list) or not value:
        return False
    if all(type(clue) is str for clue in value):
        return all(re.fullmatch(r"(?:\d{1,3}[a-z]?(?:[ ,]+|$))*+", clue) for clue in value)
    blocks = [block for clue in value if isinstance(clue, list) for block in clue]
    kinds = set(map(type, blocks))
    return (
        int in kinds
        and kinds.isdisjoint((list, dict, float, bool))
        and min(b for b in blocks if type(b) is int) > -2
    )


def _is_a_picture(table: list[Any]) -> bool:
    """Clues that are all 1 are no picture: one has both marks in some row."""
    return is_two_tone(table) and any(len(set(row)) > 1 for row in table)
