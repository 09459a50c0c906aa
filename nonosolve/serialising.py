"""The JSON of every result, and the keys that OpenAPI describes, from the result's declaration.

Each public field is a key of the same name, unless its type is annotated with a `Key`. A property
is a key only if it is annotated so. In JSON, positions count from 1, so the keys `row`, `column`
and `index` have 1 added.
"""

from functools import cache
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from nonosolve.grid import Grid

_POSITIONS = ("row", "column", "index")


class Key(NamedTuple):
    name: str | None


NOT_IN_JSON = Key(None)
SPREAD = Key("*")  # the value's own keys take its place


class Member(NamedTuple):
    attribute: str  # with dots, if it is within a field
    kind: Any


class Serialisable:
    def to_json(self) -> dict[str, Any]:
        """Its own keys of the command's JSON, as plain values. Positions count from 1."""
        return _as_object(self)


@cache
def members(owner: type) -> dict[str, Member]:
    """The keys of a dataclass or a named tuple."""
    kinds = get_type_hints(owner, include_extras=True)
    for name, value in vars(owner).items():
        if isinstance(value, property):
            returned = get_type_hints(value.fget, include_extras=True)["return"]
            kinds |= {name: returned} if get_origin(returned) is Annotated else {}
    found = {}
    for name, kind in kinds.items():
        kind, key = get_args(kind) if get_origin(kind) is Annotated else (kind, Key(name))
        if key == SPREAD:
            for inner, member in members(kind).items():
                found[inner] = Member(f"{name}.{member.attribute}", member.kind)
        elif key.name and not key.name.startswith("_"):
            found[key.name] = Member(name, kind)
    return found


def plain(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str):
        return str(value)  # an enum's value
    if isinstance(value, Grid):
        return list(value)
    if type(value) in (tuple, list):
        return list(map(plain, value))
    return value.to_json() if hasattr(value, "to_json") else _as_object(value)


def _as_object(value: Any) -> dict[str, Any]:
    found = {}
    for key, member in members(value.__class__).items():
        item = attrgetter(member.attribute)(value)
        found[key] = item + 1 if key in _POSITIONS else plain(item)
    return found
