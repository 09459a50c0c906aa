"""Finding the levels in a value: the objects that hold a pair of clue lists, or a picture.

Keys never move up out of an object. Those of a wrapper apply to the one level within it, and a
pack lends its palette and its credits.
"""

import re
from collections.abc import Mapping

from nonosolve.errors import FormatError
from nonosolve.formats.code.values import is_code, is_table
from nonosolve.formats.contract import Path
from nonosolve.formats.json.grids import is_a_cell, is_drawn, is_two_tone
from nonosolve.formats.json.keys import Field, Level, Role, fields_of, key_of, likely_sizes
from nonosolve.formats.json.pairs import lone_axes, named_pairs, pairs_that_add_up, unnamed_pairs

_DEEPEST = 24
_LENT = ("palette", "colors", "colours", "author", "copyright", "license")
_PICTURES = (Role.GOAL, Role.SUBMISSION, Role.PICTURE)
_PARTS = (Role.ASIDE, Role.GIVENS, Role.GOAL, Role.SUBMISSION)


def levels_in(field: Field, sizes: Mapping[str, int] = {}) -> list[Level]:
    """`sizes` are those that an object around it states."""
    if len(field.path) > _DEEPEST or not isinstance(field.shape, dict | list):
        return []
    levels = _in_object(field, sizes) if isinstance(field.shape, dict) else _in_list(field)
    return [Level(field.path, [], fault=field.unread)] if levels and field.unread else levels


def _in_object(whole: Field, sizes: Mapping[str, int]) -> list[Level]:
    fields, path = fields_of(whole.shape, whole.path), whole.path
    if clued := named_pairs(fields, path, is_code(whole.shape)):
        # The other keys are the owner's business, unless they are variables or say "levels".
        others = [f for f in fields if f.key.role is Role.PACK or is_code(whole.shape)]
        others = [field for field in others if not field.key.axis]
        nameless = pairs_that_add_up([f for f in others if f.key.role is Role.OTHER], path)
        return clued + nameless + _within(others, fields, {}, beside_clues=True)
    sizes = likely_sizes(fields) or sizes
    inner, pictures = _within(fields, fields, sizes, beside_clues=False), _pictures(fields, sizes)
    if len(inner) == 1 and _is_wrapped(inner[0], path) and (inner[0].axes or not pictures):
        inner[0].fields.extend(field for field in fields if field.key.name not in _LENT)
        return inner
    is_a_pack = any(level.axes or _is_under(Role.PACK, level.path, path) for level in inner)
    if pictures and not is_a_pack:
        return _of_pictures(pictures, fields, path) + (inner if is_code(whole.shape) else [])
    return inner or _unnamed(fields, path) or lone_axes(fields)[:1]


def _is_wrapped(level: Level, path: Path) -> bool:
    return not level.fault and all(isinstance(step, str) for step in level.path[len(path) :])


def _is_under(role: Role, inner: Path, outer: Path) -> bool:
    return key_of(str(inner[len(outer)])).role is role


def _within(
    children: list[Field], fields: list[Field], sizes: Mapping[str, int], beside_clues: bool
) -> list[Level]:
    """The levels in some of an object's `fields`."""
    found = [(c, levels_in(c, sizes)) for c in children if c.key.role is not Role.PALETTE]
    beside_clues = beside_clues or any(level.axes for _, own in found for level in own)
    members = [child for child, own in found if [level.path for level in own] == [child.path]]
    lent = [field for field in fields if field.key.name in _LENT]
    levels = []
    for child, own in found:
        if beside_clues and child.key.role in _PARTS:
            own = [level for level in own if level.axes]  # its grids are no puzzles of their own
        elif not own and members and _is_a_sibling(child, members[0]):
            own = [_no_puzzle(child)]
        for level in own:
            level.fields.extend(lent)
            if level.path == child.path and len(members) > 1 and not is_code(child.shape):
                level.fields.append(_key_as_title(child))
        levels += own
    return levels


def _key_as_title(member: Field) -> Field:
    return Field(member.path, key_of("name"), member.path[-1])


def _is_a_sibling(child: Field, member: Field) -> bool:
    """Whether an object that holds no puzzle was meant to, by its place, its name or its keys."""
    if not (isinstance(child.shape, dict) and isinstance(member.shape, dict)):
        return False
    if is_code(child.shape):
        return False
    is_in_a_pack = key_of(str(child.path[-2])).role is Role.PACK
    is_a_namesake = re.sub(r"\d", "", child.key.name) == re.sub(r"\d", "", member.key.name)
    lists = [key for key, item in member.shape.items() if isinstance(item, list)]
    has_its_keys = any(isinstance(child.shape.get(key, 0), list | None) for key in lists)
    has_its_goal = any(key in child.shape for key in lists if key_of(key).role is Role.GOAL)
    return is_in_a_pack or is_a_namesake or has_its_keys or has_its_goal


def _no_puzzle(member: Field) -> Level:
    cause = 'there are no lists of "rows" and "columns", and no picture'
    fault = member.unread or member.placed(FormatError(cause, kind="no_puzzle"))
    return Level(member.path, [], fault=fault)


def _in_list(whole: Field) -> list[Level]:
    """Once one member holds a puzzle, every member gives a puzzle or an error."""
    if not any(isinstance(item, dict) or _has_rows(item) for item in whole.shape):
        return []
    items = fields_of(whole.shape, whole.path)
    if pairs := unnamed_pairs(items, whole.path):
        return pairs
    is_a_pack = whole.key.role is Role.PACK or len(whole.path) == 1
    could_be_a_picture = is_drawn if is_a_pack or whole.key.role in _PICTURES else is_two_tone
    found = [
        [Level(item.path, [], picture=item)]
        if not (own := levels_in(item)) and _has_rows(item.shape) and could_be_a_picture(item.shape)
        else own
        for item in items
    ]
    levels = []
    for item, own in zip(items, found, strict=True):
        is_a_member = is_a_pack or (any(found) and isinstance(item.shape, dict | list))
        levels += own or ([_no_puzzle(item)] if is_a_member and not is_code(item.shape) else [])
    return levels


def _has_rows(value: object) -> bool:
    """Whether it is a list of anything larger than cells."""
    parts = value if isinstance(value, list) else ()
    return any(isinstance(part, list | dict | str) and not is_a_cell(part) for part in parts)


def _pictures(fields: list[Field], sizes: Mapping[str, int]) -> list[Field]:
    """The drawn values whose names are the most telling."""
    drawn = [field for field in fields if _is_a_picture(field, sizes)]
    if not drawn and len(sizes) == 2:
        drawn = [f for f in fields if f.key.role is Role.OTHER and is_two_tone(f.shape, sizes)]
    drawn = [field for field in drawn if field.key.role is Role.GOAL] or drawn
    best = min((field.key.rank for field in drawn), default=0)
    telling = [field for field in drawn if field.key.rank == best]
    # Beside `level1`, the variable `bonus` is another picture, where a key would be the owner's.
    is_numbered = any(word.isdigit() for field in telling for word in field.key.words)
    variables = [f for f in fields if is_numbered and f.line and f.key.role is Role.OTHER]
    return telling + [f for f in variables if f not in telling and is_two_tone(f.shape)]


def _is_a_picture(field: Field, sizes: Mapping[str, int]) -> bool:
    if field.key.name in ("goal", "field"):  # documented, so even a bad one counts
        return isinstance(field.shape, list) or is_drawn(field.shape, sizes)
    if field.key.role not in _PICTURES or not is_drawn(field.shape, sizes):
        return False
    # `rows` may be those of a picture.
    return not field.key.axis or not (is_table(field.shape) or re.search("[2-9 ]", field.shape[0]))


def _of_pictures(pictures: list[Field], fields: list[Field], path: Path) -> list[Level]:
    if len(pictures) == 1:
        return [Level(path, list(fields), picture=pictures[0])]
    lent = [field for field in fields if field.key.name in _LENT]
    return [Level(own.path, [*lent, _key_as_title(own)], picture=own) for own in pictures]


def _unnamed(fields: list[Field], path: Path) -> list[Level]:
    free = [field for field in fields if field.key.role in (Role.OTHER, Role.PICTURE)]
    if pairs := unnamed_pairs(free, path):
        return pairs
    named = [field for field in free if field.key.name and not field.key.axis]
    tables = [f for f in named if _has_rows(f.shape) and is_drawn(f.shape)]
    plain = sum(is_two_tone(table.shape) for table in tables)
    # Deep in a file, one table of 0 and 1 could be anything.
    least = 1 if len(path) == 1 else 2
    return _of_pictures(tables, fields, path) if plain >= least else []
