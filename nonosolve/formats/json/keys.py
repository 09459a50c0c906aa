"""The keys of an object, and what each one's words say that it holds."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from nonosolve.errors import NonogramError, on_line
from nonosolve.formats.code.values import ANONYMOUS, Record, Unread, as_written
from nonosolve.formats.common.names import Axis, axis_of, side_of, words_in
from nonosolve.formats.contract import Path
from nonosolve.puzzle import CREDITS


class Role(Enum):
    OTHER = auto()
    ASIDE = auto()  # a grid that is neither the picture nor the entrant's
    GIVENS = auto()
    SUBMISSION = auto()
    GOAL = auto()  # or, in an entry that has no clues, the submission
    PICTURE = auto()  # only where there are no clues
    PALETTE = auto()
    PACK = auto()


# The first role that shares a word with a key is the key's. For a picture, earlier words win.
_ROLES = [
    (role, word)
    for role, words in (
        (Role.GIVENS, "given givens prefilled preset revealed fixed locked known"),
        (Role.ASIDE, "example examples sample demo expected correct reference truth previous"),
        (Role.ASIDE, "history draft blank template mask other solutions thumbnail initial"),
        (Role.ASIDE, "reasoning thinking thought thoughts scratchpad"),
        (Role.SUBMISSION, "submission submitted attempt guess user player student my"),
        (Role.GOAL, "goal solution answer solved target picture image pixels pattern bitmap"),
        (Role.SUBMISSION, "grid matrix response reply entry"),
        (Role.PICTURE, "cells tiles board data map art layout level puzzle rows output"),
        (Role.PALETTE, "palette colors colours"),
        (Role.PACK, "puzzles levels stages"),
    )
    for word in words.split()
]
_RANKS = {word: rank for rank, (_, word) in enumerate(_ROLES)}
# In one web solver `ver` is the list that runs down the side. Other programs disagree.
_SHORT = {"ver": Axis(is_rows=True, sure=False), "hor": Axis(is_rows=False, sure=False)}
_SYNONYMS = {"by": "author", "creator": "author", "artist": "author", "licence": "license"}
_SYNONYMS |= {"name": "title", "label": "title"}


class Key(NamedTuple):
    name: str  # its words in lower case, joined
    words: tuple[str, ...]
    role: Role
    rank: int  # of the word that gave it its role
    axis: Axis | None
    side: str | None


@lru_cache(maxsize=1024)
def key_of(text: str) -> Key:
    words = () if text.startswith(ANONYMOUS) else words_in(text)
    name = "".join(words)
    rank = min((_RANKS[word] for word in (*words, name) if word in _RANKS), default=None)
    role = Role.OTHER if rank is None else _ROLES[rank][0]
    return Key(name, words, role, rank or 0, _SHORT.get(name) or axis_of(text), side_of(text))


class Field(NamedTuple):
    path: Path
    key: Key
    shape: Any  # the value; or if code would change it, the value as it is written
    unread: Unread | None = None
    line: int | None = None  # in code

    @property
    def value(self) -> Any:
        if self.unread:
            raise self.unread
        return self.shape

    @property
    def label(self) -> str:
        return label_of(self.path)

    def placed(self, error: NonogramError) -> NonogramError:
        return on_line(error, self.line) if self.line else error


class Level(NamedTuple):
    """Where one puzzle lies. It has `axes`, or a `picture`, or a `fault`."""

    path: Path
    fields: list[Field]  # its own, and then those of the objects around it
    axes: tuple[Field, Field] | None = None  # in the order of the file
    picture: Field | None = None
    fault: NonogramError | None = None
    is_a_guess: bool = False  # no name says that the axes are clues


def label_of(path: Path) -> str:
    """As a programmer would write it. The first step only numbers the file's values."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in path[1:])
    return "".join(steps).removeprefix(".")


def fields_of(value: dict[Any, Any] | list[Any], path: Path) -> list[Field]:
    if isinstance(value, list):
        return [_field((*path, at), "", item, None) for at, item in enumerate(value)]
    if isinstance(value, Record):
        return [
            _field((*path, key), key, item, value.lines.get(key)) for key, item in value.items()
        ]
    return [Field((*path, key), key_of(str(key)), item) for key, item in value.items()]


def _field(path: Path, key: str, item: object, line: int | None) -> Field:
    return Field(
        path, key_of(key), as_written(item), item if isinstance(item, Unread) else None, line
    )


def named(fields: Iterable[Field], *names: str) -> Field | None:
    return next((f for f in fields if f.key.name in names and f.shape is not None), None)


def sizes_in(fields: list[Field]) -> dict[str, int]:
    """The width and the height, where a key of these fields states one."""
    stated = {f.key.side: f.shape for f in reversed(fields) if f.key.side and _is_a_size(f.shape)}
    if not stated and (size := named(fields, "size", "gridsize")):
        parts = size.shape if isinstance(size.shape, list) else str(size.shape)[:20].split("x")
        if 0 < len(parts) < 3 and all(map(_is_a_size, parts)):
            stated = {"width": parts[0], "height": parts[-1]}
    return {side: int(float(size)) for side, size in stated.items()}


def likely_sizes(fields: list[Field]) -> dict[str, int]:
    """With those in an object such as `size`. They may shape a flat picture, but refuse nothing."""
    if sizes := sizes_in(fields):
        return sizes
    for field in sorted(fields, key=lambda field: field.key.name != "size"):
        if isinstance(field.shape, dict) and field.key.role is not Role.ASIDE:
            sides = {"x": "width", "y": "height"} if field.key.name == "size" else {}
            inner = {sides.get(key, key): item for key, item in field.shape.items()}
            if len(sizes := sizes_in(fields_of(inner, field.path))) == 2:
                return sizes
    return {}


def _is_a_size(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().isdecimal() and len(value) < 10 and int(value) > 0
    return type(value) in (int, float) and isinstance(value, int | float) and 1 <= value < 10**9


def credits_in(fields: list[Field]) -> dict[str, Any]:
    """Keywords for `Puzzle`. A key's own name comes before a synonym, and then comes `meta`."""
    found: dict[str, Any] = {}
    synonyms: dict[str, Any] = {}
    for field in fields:
        name, text = field.key.name, field.shape
        if name in CREDITS and type(text) is int and text.bit_length() < 64:
            text = str(text)
        if isinstance(text, str) and name in CREDITS:
            found.setdefault(name, text.replace("\xa0", " ").strip())
        elif isinstance(text, str) and name in _SYNONYMS:
            synonyms.setdefault(_SYNONYMS[name], text.strip())
        elif isinstance(text, dict) and name in ("meta", "metadata", "info"):
            synonyms = credits_in(fields_of(text, field.path)) | synonyms
    return synonyms | found
