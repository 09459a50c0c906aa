"""JSON text: one value, a list of objects, or one value a line. A list is decoded lazily."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count, islice
from typing import Any, TypeAlias

from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted
from nonosolve.formats.common.lines import PAST_SIDE, sections
from nonosolve.formats.contract import Keys, attempt

_Placed: TypeAlias = tuple[Keys, int | None, Any]  # a value's place, its line among several, and it

_LIST = re.compile(r"\s*\[\s*(?=\{)")
_BETWEEN = re.compile(r"\s*,\s*")
_NEXT_VALUE = r"(?<=[^,\[:\s/])\s*\n(?=[{\[])"
COMMENTS_ABOVE = re.compile(r"\A(?:\s|//.*\n)*")
_MOST_CLUES, _MOST_JSON5 = 2200, 1 << 24
_OVERLONG = rf"\[\s*+(?:\[[^][]*+\]\s*+,\s*+){{{_MOST_CLUES}}}"


def values_in(text: str) -> Iterator[_Placed]:
    """A broken value among several is given as its error."""
    if text.count("[") > _MOST_CLUES * (1 + text.count("{")) and re.search(_OVERLONG, text):
        raise LimitError(f"so many values are {PAST_SIDE}")
    text = COMMENTS_ABOVE.sub(lambda above: "\n" * above[0].count("\n"), text)
    if opening := _LIST.match(text):
        yield from _members(text, opening.end())
        return
    parts = sections(text, _NEXT_VALUE)
    if len(head := list(islice(parts, 2))) == 1:
        yield (0,), None, decoded(text)
        return
    for number, (line, part) in enumerate(chain(head, parts)):
        yield (number,), line, attempt(decoded, part, line)


def decoded(text: str, line: int = 1, is_strict: bool = False) -> Any:
    """What is not strict JSON gets a second chance as JSON5."""
    try:
        with _our_errors(line):
            return _DECODER.decode(text)
    except FormatError as error:
        from nonosolve.formats.code.literals import json5_value

        is_worth_it = error.kind == "syntax" and not is_strict and len(text) <= _MOST_JSON5
        if not is_worth_it or (value := json5_value(text)) is None:
            raise
        return value


def _members(text: str, at: int) -> Iterator[_Placed]:
    line = 1 + text.count("\n", 0, at)
    for number in count():
        try:
            value, end = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError):
            break
        yield (0, number), line, value
        if not (comma := _BETWEEN.match(text, end)):
            if text[end:].strip() == "]":
                return
            number += 1
            break
        line, at = line + text.count("\n", at, comma.end()), comma.end()
    # The whole text says what is wrong, or is JSON5.
    yield from (((0, own), None, value) for own, value in enumerate(decoded(text)) if own >= number)


@contextmanager
def _our_errors(line: int) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        cause, where = f"not valid JSON: {error.msg.removesuffix(' at')}", f"column {error.colno}"
        raise FormatError(cause, line=line + error.lineno - 1, at=where, kind="syntax") from None
    except NonogramError as error:
        raise on_line(error, line) from None
    except (ValueError, RecursionError):
        raise LimitError("a number, or the nesting, is past the limit", line=line) from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key, value in pairs if len(found) < len(pairs) else ():
        if found[key] != value:
            raise FormatError(f"the key {quoted(key)} is given twice", kind="ambiguous")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, strict=False)


def records_in(text: str, is_a_record: Callable[[Any], object] = bool) -> Iterator[_Placed]:
    """As `values_in`. An object whose only key holds objects stands for them."""
    for place, line, value in values_in(text):
        ((key, inner),) = value.items() if type(value) is dict and len(value) == 1 else [("", 0)]
        if (
            isinstance(inner, list)
            and inner
            and isinstance(inner[0], dict)
            and is_a_record(inner[0])
        ):
            yield from (((*place, key, at), line, own) for at, own in enumerate(inner))
        else:
            yield place, line, value
