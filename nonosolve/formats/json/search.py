"""One walk that finds the levels in a value: the objects that hold clues, or else a picture.

A wrapper lends its keys to the one level within it, and a pack its palette and its credits.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.common.choice import ONE_AXIS
from nonosolve.formats.json import keys
from nonosolve.formats.json.clues import is_clues, opened
from nonosolve.formats.json.grids import is_a_cell, is_two_tone, marks_in, rows_in
from nonosolve.formats.json.keys import Field

NO_PUZZLE = 'there are no lists of "rows" and "columns", and no picture'
_DEEPEST = 24
_LENT = (*keys.PALETTES, "author", "copyright", "license")
_DIRECTIONS = {"left", "top", "down", "side"}
_ABOUT = ("meta", "metadata", "info", "pack")
_USUAL = re.compile(r"rows|columns|cols|ver|hor|(?:row|col|column)(?:clues|hints)")


class Level(NamedTuple):
    """Where one puzzle lies. Its `parts` are two axes in the order of the file, or one picture."""

    whole: Field
    fields: list[Field]  # its own, and then those that it was lent
    parts: list[Field]
    fault: NonogramError | None = None


def levels_in(whole: Field, sizes: Mapping[str, int] = {}) -> list[Level]:
    """`sizes` are those that an object around it states."""
    is_a_table = isinstance(whole.value, list) and all(map(_is_a_row, whole.value))
    if len(whole.keys) > _DEEPEST or is_a_table or not isinstance(whole.value, dict | list):
        return []
    fields = whole.children()
    if axes := named_axes(fields):
        # The other keys are the owner's business, unless they say "levels".
        packs = [field for field in fields if field.key.words & keys.PACKS]
        return [Level(whole, fields, axes), *_within(whole, packs, fields, {})]
    sizes = keys.sizes_in(fields) or sizes
    inner, pictures = _within(whole, fields, fields, sizes), _pictures(fields, sizes)
    has_clues = any(level.parts[1:] for level in inner)
    if (
        len(inner) == 1
        and (has_clues or not pictures)
        and int not in map(type, inner[0].whole.keys[len(whole.keys) :])
    ):
        return [inner[0]._replace(fields=inner[0].fields + fields)]
    is_a_pack = has_clues or any(field.key.words & keys.PACKS for field in fields)
    if inner and (is_a_pack or not pictures):
        if not has_clues and all(map(_is_bare, inner)):
            return _with_tables_beside(inner, whole, fields, sizes)
        return inner
    if not pictures and (pairs := _unnamed(whole, fields)):
        return pairs
    tables = [own for own in fields if is_two_tone(own.value, sizes)]
    if not tables[1:] and not inner:  # by itself, a table under an axis's name is half of the clues
        tables = [own for own in tables if not own.key.axis]
    # Deep in a file, one table of 0 and 1 could be anything.
    if pictures := pictures or (tables if tables[1:] or sizes or not whole.keys[1:] else []):
        members = {own.keys for own in pictures + _peers(fields, tables, pictures)}
        pictures = [own for own in fields if own.keys in members]
        if len(pictures) == 1 and isinstance(whole.value, dict):
            return [Level(whole, fields, pictures)]
        return _bare_levels(pictures, fields)
    return [_lone(field) for field in fields if field.key.axis and is_clues(field.value)][:1]


def _bare_levels(pictures: list[Field], fields: list[Field]) -> list[Level]:
    lent = _lendable(fields)
    return [Level(own, lent + _title(own), [own]) for own in pictures]


def _with_tables_beside(
    groups: list[Level], whole: Field, fields: list[Field], sizes: Mapping[str, int]
) -> list[Level]:
    """A table beside groups of bare pictures is one more, in the order of the file."""
    tables = [own for own in fields if is_two_tone(own.value, sizes)]
    beside = [own for own in tables if _is_rows(own) and not own.key.has_a_role]
    places = {own.keys: at for at, own in enumerate(fields)}
    every = groups + _bare_levels(beside, fields)
    return sorted(every, key=lambda level: places[level.whole.keys[: len(whole.keys) + 1]])


def _peers(fields: list[Field], tables: list[Field], pictures: list[Field]) -> list[Field]:
    """The tables that are levels too, whatever their names, and no player's state or mask."""
    first, plain = pictures[0], [own for own in tables if not own.key.has_a_role]
    is_numbered = str(first.keys[-1])[-1].isdigit()
    if pictures[1:] or plain[1:] or is_numbered or (plain and len(tables) == len(fields)):
        drawn = (own for own in fields if isinstance(own.value, list) and marks_in(own.value))
        return tables + [own for own in drawn if not own.key.has_a_role and _is_rows(own)]
    return [own for own in tables if _is_rows(first) and len(own.value) != len(first.value)]


def _is_blank(field: Field, sizes: Mapping[str, int]) -> bool:
    marks = marks_in(field.value, sizes)
    return field.key.name != "goal" and len(marks) == 1 and not marks & {"1", "#"}


def _is_rows(field: Field) -> bool:
    return rows_in(field.value, {}) is field.value


def _is_a_row(value: object) -> bool:
    if isinstance(value, list):
        return all(map(is_a_cell, value))
    return not isinstance(value, dict)


def named_axes(fields: list[Field]) -> list[Field]:
    """The lists of both axes, or none. More than two are a fault, which reading reports."""
    named = [(f.key, opened(f)) for f in fields if f.key.axis and not f.key.words & keys.PALETTES]
    chosen = []
    for is_rows in (True, False):
        own = [
            f
            for key, f in named
            if key.axis and key.axis.is_rows == is_rows and is_clues(f.value, True)
        ]
        own = [field for field in own if _USUAL.fullmatch(field.key.name)] or own
        if not own:
            return []
        chosen += [field for field in own if is_clues(field.value)] or own if own[1:] else own
    if any(f.key.words & _DIRECTIONS for f in chosen) and all(is_two_tone(f.value) for f in chosen):
        has_peers = sum(is_two_tone(f.value) and not f.key.rank for f in fields) > len(chosen)
        if has_peers or any(f.key.axis and f.key.axis.extra for f in chosen):
            return []  # pictures with names such as "arrow left" and "top hat"
    return [field for _, field in named if any(field is own for own in chosen)]


def _lone(field: Field) -> Level:
    missing = "columns" if field.key.axis and field.key.axis.is_rows else "rows"
    cause = f'there is no list of "{missing}" beside "{field.label}"; {ONE_AXIS}'
    return Level(field._replace(keys=field.keys[:-1]), [], [], FormatError(cause, kind="one_axis"))


def _unnamed(whole: Field, fields: list[Field]) -> list[Level]:
    """Tables of clues without telling names pair up in their order."""
    tables = [field for field in fields if is_clues(field.value)]
    if len(tables) != 2 or all(is_two_tone(table.value) for table in tables):
        tables = [table for table in tables if not is_two_tone(table.value)]
    pairs = [tables[at : at + 2] for at in range(0, len(tables), 2)] if tables[1:] else []
    return [
        Level(whole, [] if pairs[1:] else fields, own) if own[1:] else _lone(*own) for own in pairs
    ]


def _within(
    whole: Field, members: list[Field], fields: list[Field], sizes: Mapping[str, int]
) -> list[Level]:
    """Once one member holds a puzzle, each that is like it gives a puzzle or an error."""
    found = [(own, levels_in(own, sizes)) for own in members if own.key.name not in keys.PALETTES]
    holders = [member for member, own in found if own and own[0].whole.keys == member.keys]
    has_clues = any(level.parts[1:] for _, own in found for level in own)
    is_a_pack = isinstance(whole.value, list) or whole.key.words & keys.PACKS
    has_pictures = not has_clues and any(_is_bare(level) for _, own in found for level in own)
    levels, lendable = [], _lendable(fields)
    for member, own in found:
        if has_pictures and not own and isinstance(member.value, list):  # a group of only one
            own = [Level(f, [], [f]) for f in member.children() if is_two_tone(f.value)]
        is_in_doubt = not own and holders and isinstance(member.value, dict)
        if has_clues and member.key.name in (*keys.GOALS, *keys.SUBMISSIONS):
            own = [level for level in own if level.parts[1:]]  # its grids belong to those clues
        elif is_in_doubt and (is_a_pack or _is_like(member, holders)):
            own = [Level(member, [], [], FormatError(NO_PUZZLE, kind="no_puzzle"))]
        lent = lendable + (_title(member) if holders[1:] else [])
        levels += [level._replace(fields=level.fields + lent) for level in own]
    return levels


def _is_like(member: Field, holders: list[Field]) -> bool:
    """Whether an object without a puzzle resembles the first of those that hold one."""
    shared = [own for own in holders[0].children() if own.keys[-1] in member.value]
    if holders[1:] and shared and member.key.name not in _ABOUT:
        return True
    lists = (own.keys[-1] for own in shared if isinstance(own.value, list))
    shares_a_list = any(isinstance(member.value[key], list) for key in lists)
    return shares_a_list or member.key.name == holders[0].key.name != ""


def _is_bare(level: Level) -> bool:
    return isinstance(level.whole.value, list)


def _lendable(fields: list[Field]) -> list[Field]:
    return [field for field in fields if field.key.name in _LENT]


def _title(member: Field) -> list[Field]:
    """One of several members takes its key as its title."""
    return [Field(("name",), member.keys[-1])] if member.key.name else []


def _pictures(fields: list[Field], sizes: Mapping[str, int]) -> list[Field]:
    """The drawn values whose names are the most telling. In a pack, any drawn value."""

    def rank(field: Field) -> tuple[int, int] | None:
        is_listed = isinstance(field.keys[-1], int) and isinstance(field.value, list)
        if is_listed and (not field.keys[2:] or keys.key_of(field.keys[-2]).words & keys.PACKS):
            is_drawn = marks_in(field.value) <= {"0", "1"} or not is_clues(field.value)
            return (0, 0) if is_drawn else None
        if field.key.name in ("goal", "field") and isinstance(field.value, list):
            return field.key.rank  # documented, so even a bad one counts
        are_clues = field.key.axis and is_clues(field.value)
        is_named = field.key.rank and not are_clues
        return field.key.rank if is_named and marks_in(field.value, sizes) else None

    ranks = list(map(rank, fields))
    # A blank one beside a picture is the player's board.
    drawn = (own for f, own in zip(fields, ranks, strict=True) if own and not _is_blank(f, sizes))
    best = min(drawn, default=min(filter(None, ranks), default=()))
    return [field for field, own in zip(fields, ranks, strict=True) if own == best]
