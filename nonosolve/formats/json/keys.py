"""Finding the parts of a puzzle in a JSON object, by each key's meaning and its value's shape."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common.names import Axis, axis_of, side_of, words_in
from nonosolve.formats.json.grids import rows_in
from nonosolve.puzzle import CREDITS

Fields: TypeAlias = dict[str, Any]  # each key is its words, in lower case

# In one web solver `ver` is the list that runs down the side. Other programs disagree.
_SHORT = {"ver": Axis(True, False, True), "hor": Axis(False, False, True)}
_GOALS = ("goal", "solution", "answer", "solved", "target", "picture", "image")
_PICTURES = (
    *_GOALS,
    "grid",
    "matrix",
    "pixels",
    "cells",
    "tiles",
    "pattern",
    "bitmap",
    "board",
    "data",
    "map",
    "art",
    "layout",
    "level",
    "puzzle",
    "rows",
)
_SYNONYMS = {
    "title": ("name", "label"),
    "author": ("by", "creator", "artist"),
    "license": ("licence",),
}
_KEPT_WHOLE = ("palette", "colors", "colours")
_MAX_DEPTH = 4


def fields_of(value: dict[Any, Any]) -> Fields:
    fields: Fields = {}
    for key, item in value.items():
        if item is not None:
            if (name := words_in(str(key)[:80])) in fields:
                raise FormatError(f"the key {quoted(key)} is given twice")
            fields[name] = item
    return fields


def flattened(fields: Fields, depth: int = _MAX_DEPTH) -> Fields:
    """With the members of inner objects, such as `size` or `clues`, where no outer key is alike."""
    for name, item in list(fields.items()):
        if isinstance(item, dict) and axis_of(name) and all(str(key).isdecimal() for key in item):
            fields[name] = [item[key] for key in sorted(item, key=lambda key: (len(key), key))]
        elif isinstance(item, dict) and depth and name not in _KEPT_WHOLE:
            prefix = f"{name} " if axis_of(name) else ""
            inner = flattened(fields_of(item), depth - 1)
            if not prefix and not re.search(
                "size|dim|grid|board|puzzle|level|meta|clue|hint|info|data", name
            ):
                inner = {key: value for key, value in inner.items() if not side_of(key)}
            if name == "size":
                inner = {{"x": "width", "y": "height"}.get(key, key): v for key, v in inner.items()}
            fields = {prefix + key: value for key, value in inner.items()} | fields
    return fields


def members_of(fields: Fields, depth: int = _MAX_DEPTH) -> Iterator[tuple[str, object]]:
    """The puzzles of a pack, each with the key that it is under. A single puzzle has none."""
    if not depth or holds_a_puzzle(fields):
        return
    for name, item in fields.items():
        if (
            isinstance(item, list)
            and _is_bits(item)
            and len(fields) > 1
            and name not in _KEPT_WHOLE
            and isinstance(item[0], list)
        ):
            yield name, {"grid": item}
        for member in item if isinstance(item, list) else [item]:
            if isinstance(member, dict):
                own = fields_of(member)
                inner = list(members_of(own, depth - 1))
                if len(inner) > 1 or (inner and inner[0][1] not in own.values()):
                    yield from inner
                elif inner or holds_a_puzzle(own) or (name == "puzzles" and member is not item):
                    yield name if member is item else "", member
            elif isinstance(member, list) and (name == "puzzles" or rows_in(member, {}) is member):
                yield "", member


def holds_a_puzzle(fields: Fields) -> bool:
    has_clues = any(_axis(name) and _is_clues(item) for name, item in fields.items())
    return (
        has_clues
        or "field" in fields
        or picture_key(fields, sizes_in(flattened(fields))) is not None
    )


def _axis(name: str) -> Axis | None:
    return _SHORT.get(name) or axis_of(name)


def _is_clues(item: object) -> bool:
    return isinstance(item, list | tuple) or (
        isinstance(item, str) and bool(set(item) & set("/;|,\n"))
    )


def clue_keys(fields: Fields) -> list[tuple[str, Axis | None]]:
    """The keys of the two axes, or of the one that is there, in the order of the file."""
    named = [
        (name, axis) for name, item in fields.items() if (axis := _axis(name)) and _is_clues(item)
    ]
    chosen = set()
    for is_rows in (True, False):
        own = [(name, axis) for name, axis in named if axis.is_rows == is_rows]
        if len(own) > 1:
            own = [
                (name, axis) for name, axis in own if axis.exact and _has_numbers(fields[name])
            ] or own[:1]
            own = [
                pair
                for pair in own
                if pair[0] in ("rows", "columns", "cols") or pair[0].endswith(("clues", "hints"))
            ] or own
        if len(own) > 1:
            raise FormatError(f'"{own[0][0]}" and "{own[1][0]}" both hold clues; keep one')
        chosen |= set(own)
    if chosen:
        return [pair for pair in named if pair in chosen]
    unnamed = [
        name
        for name, item in fields.items()
        if _has_numbers(item) and set(name.split()).isdisjoint((*_PICTURES, *_KEPT_WHOLE))
    ]
    return (
        [(name, None) for name in unnamed]
        if len(unnamed) == 2 and not all(_is_bits(fields[name]) for name in unnamed)
        else []
    )


def _is_bits(item: object) -> bool:
    cells = [cell for row in rows_in(item, {}) or () for cell in row]
    return 0 in cells and all(cell in (0, 1) for cell in cells)


def _has_numbers(item: object) -> bool:
    return isinstance(item, list) and all(isinstance(clue, list) for clue in item) and any(item)


def picture_key(fields: Fields, sizes: dict[str, int], beside_clues: bool = False) -> str | None:
    """Beside clues, `grid` and the like may be a player's marks, so fewer names mean the goal."""
    for word in (*_GOALS, "pixels", "pattern", "bitmap") if beside_clues else _PICTURES:
        for name, item in fields.items():
            if word in name.split() and (name == "goal" or rows_in(item, sizes)):
                return name
    drawn = (
        name
        for name, item in fields.items()
        if sizes
        and isinstance(item, list)
        and len(item) > 2
        and rows_in(item, sizes)
        and name not in _KEPT_WHOLE
    )
    return None if beside_clues or len(sizes) < 2 else next(drawn, None)


def sizes_in(fields: Fields) -> dict[str, int]:
    sizes = {}
    for name, item in fields.items():
        if (
            isinstance(item, int | float | str)
            and (side := side_of(name))
            and (side == name or side not in sizes)
        ):
            sizes[side] = item
    if not sizes and isinstance(
        size := fields.get("size", fields.get("grid size")), int | str | list
    ):
        parts = size if isinstance(size, list) else str(size).lower().split("x")
        sizes = {"width": parts[0], "height": parts[-1]} if 0 < len(parts) < 3 else {}
    texts = {
        side: str(size)[:12].removesuffix(".0")
        for side, size in sizes.items()
        if not isinstance(size, int) or abs(size) < 10**9
    }
    return {side: int(text) for side, text in texts.items() if text.isdecimal() and int(text)}


def details_in(fields: Fields) -> dict[str, Any]:
    """Keywords for `Puzzle`."""
    details: dict[str, Any] = {key: fields[key] for key in ("background",) if key in fields}
    for name in CREDITS:
        others = (
            fields[key] for key in _SYNONYMS.get(name, ()) if isinstance(fields.get(key), str)
        )
        text = fields.get(name, next(others, None))
        if type(text) is int and text.bit_length() < 64:
            text = str(text)
        details[name] = text.replace("\xa0", " ").strip() if isinstance(text, str) else text
    return details


def palette_in(fields: Fields) -> Any:
    return next(
        (fields[name] for name in _KEPT_WHOLE if isinstance(fields.get(name), list | dict)),
        fields.get("palette"),
    )
