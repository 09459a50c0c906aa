"""The closed table of keys, and what an object's sizes and credits are."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from nonosolve.formats.common.names import Axis, axis_of, side_of, words_in
from nonosolve.formats.contract import Keys
from nonosolve.puzzle import CREDITS

# A key has a role if it has one of these words. Among pictures, the earlier word wins.
GIVENS = {"given", "givens", "prefilled", "preset", "revealed", "fixed", "locked", "known"}
GOALS = ["goal", "solution", "answer", "target", "picture", "image", "pixels", "pattern", "bitmap"]
_PICTURES = [*GOALS, "field", "grid", "matrix", "cells", "tiles", "board", "data", "map", "art"]
_PICTURES += ["layout", "level", "puzzle", "rows"]
PALETTES = {"palette", "colors", "colours"}
PACKS = {"puzzles", "levels", "stages"}
SUBMISSIONS = ("grid", "matrix", "content", "submission")  # by their whole names
# In one web solver `ver` is the list that runs down the side. Other programs disagree.
_SHORT_AXES = {"ver": Axis(is_rows=True, sure=False), "hor": Axis(is_rows=False, sure=False)}
_SYNONYMS = {"by": "author", "creator": "author", "artist": "author", "licence": "license"}
_SYNONYMS |= {"name": "title", "label": "title"}


class Key(NamedTuple):
    name: str  # its words in lower case, joined, without any number
    words: frozenset[str]
    axis: Axis | None
    rank: tuple[int, int] | None  # as a picture's; the lowest is the most telling

    @property
    def has_a_role(self) -> bool:
        return bool(self.axis or self.rank or self.words & {*GIVENS, *PALETTES, *SUBMISSIONS})


@lru_cache(maxsize=1024)
def key_of(text: str | int) -> Key:
    words = [word for word in words_in(str(text)) if not word.isdigit()]
    name = "".join(words)
    rank = min(((_PICTURES.index(w), len(words)) for w in words if w in _PICTURES), default=None)
    return Key(name, frozenset([*words, name]), _SHORT_AXES.get(name) or axis_of(str(text)), rank)


class Field(NamedTuple):
    keys: Keys
    value: Any

    @property
    def key(self) -> Key:
        return key_of(self.keys[-1])

    @property
    def label(self) -> str:
        """As a programmer would write it. The first step only numbers the file's values."""
        steps = (f"[{key}]" if isinstance(key, int) else f".{key[:40]}" for key in self.keys[1:])
        return "".join(steps).removeprefix(".")

    def children(self) -> "list[Field]":
        items = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [Field((*self.keys, key), item) for key, item in items]


def named(fields: list[Field], *names: str) -> Any:
    """The first value under one of these names."""
    return next((f.value for f in fields if f.key.name in names and f.value is not None), None)


def sizes_in(fields: list[Field]) -> dict[str, int]:
    """The width and the height, where a key states one, or `size` does."""
    size = named(fields, "size", "gridsize")
    if isinstance(size, dict):
        stated = {{"x": "width", "y": "height"}.get(key, key): own for key, own in size.items()}
    else:
        numbers = re.findall(r"\d+", str(size)[:20])
        stated = {"width": numbers[0], "height": numbers[-1]} if 0 < len(numbers) < 3 else {}
    pairs = [*stated.items(), *((field.key.name, field.value) for field in reversed(fields))]
    sizes = ((side_of(name), own) for name, own in pairs if type(own) in (int, float, str))
    return {
        side: int(float(n))
        for side, n in sizes
        if side and re.fullmatch(r"[1-9]\d{0,8}(\.0)?", str(n))
    }


def credits_in(fields: list[Field]) -> dict[str, Any]:
    """Keywords for `Puzzle`. A key's own name comes before a synonym, and then comes `meta`."""
    meta = named(fields, "meta", "metadata", "info")
    found = credits_in(Field((), meta).children()) if isinstance(meta, dict) else {}
    for names in (_SYNONYMS, {name: name for name in CREDITS}):
        for field in reversed(fields):
            is_a_number = type(field.value) is int and field.value.bit_length() < 64
            if field.key.name in names and (isinstance(field.value, str) or is_a_number):
                found[names[field.key.name]] = str(field.value).replace("\xa0", " ").strip()
    return found
