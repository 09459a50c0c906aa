"""JSON text: one value, a list of puzzles, or one value a line. Lists are decoded lazily."""

import json
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted
from nonosolve.formats.common.lines import PAST_SIDE, text_of
from nonosolve.formats.contract import Codec, Found, Reading, Source
from nonosolve.formats.json.shapes import from_json, to_json
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE
from nonosolve.puzzle import Puzzle

_SPACE = re.compile(r"\s*")
_LIST = re.compile(r'(\{\s*+"puzzles"\s*+:\s*+)?\[\s*+(?=\{)')
_NEXT_LINE = re.compile(r"\n(?=\{)")
_TWO_LINES = re.compile(r"\}[ \t]*+\n\s*+\{|\A\s*+\{.*+\n\s*+\{")
# More clues or rows in a list, or more cells in an inner list, than any table has.
_OVERLONG = r'\[\s*+(?:(?:(?:\[[^][]*+\]|"[#.?a-z][^"]*+")\s*+,\s*+){2200}|\[(?:[^][,]*+,){2200})'
_WINDOW = 1 << 13
_MAX_LENIENT = 1 << 24


class _Malformed(FormatError):
    """A fault of syntax."""


def read(source: Source) -> Iterator[Reading]:
    """Strict JSON streams. At its first fault, the whole text gets a second chance as JSON5."""
    done = 0
    try:
        for reading in _read_strictly(source):
            yield reading
            done += 1
    except _Malformed as error:
        yield from islice(from_json(_lenient(source.text, error), source), done, None)


def _lenient(text: str, failure: FormatError) -> object:
    """The value in text with comments, trailing commas or bare keys, or in `levels = [...];`."""
    import pyjson5

    assigned = re.search(r"(?:=|export default)\s*+(?=[\[{])", text)
    starts = [0, assigned.end()] if assigned else [0]
    for start in starts if len(text) <= _MAX_LENIENT else ():
        with suppress(pyjson5.Json5Exception, ValueError):
            return pyjson5.decode(text[start:], some=start > 0)
    raise failure


def _read_strictly(source: Source) -> Iterator[Reading]:
    cursor = _Cursor(source.text)
    if opening := _LIST.match(source.text, cursor.at):
        cursor.move(opening.end())
        yield from _read_list(cursor, source, wrapped=bool(opening[1]))
        return
    one_a_line = bool(_TWO_LINES.search(source.text, 0, 1 << 20))
    while cursor.at < len(source.text):
        line = cursor.line
        try:
            value = cursor.value()
        except NonogramError as error:
            if not one_a_line:
                raise
            yield error
            if not (following := _NEXT_LINE.search(source.text, cursor.at)):
                return
            cursor.move(following.end())
            continue
        if not one_a_line and cursor.at < len(source.text) and not cursor.sees("{["):
            raise cursor.unexpected()
        yield from _placed(value, source, line if one_a_line else None)


def _read_list(cursor: "_Cursor", source: Source, wrapped: bool) -> Iterator[Reading]:
    while True:
        line = cursor.line
        yield from _placed(cursor.value(), source, line)
        if not cursor.sees(",]"):
            raise cursor.unexpected()
        closed = cursor.sees("]")
        cursor.move(cursor.at + 1)
        if closed:
            break
    if not wrapped and cursor.at < len(cursor.text):
        raise cursor.unexpected()


def _placed(value: object, source: Source, line: int | None) -> Iterator[Reading]:
    for reading in from_json(value, source):
        yield reading if isinstance(reading, Found) or not line else on_line(reading, line)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise FormatError(f"the key {quoted(key)} is given twice")
    return found


class _Cursor:
    """A place in JSON text. It decodes through a window, so one value cannot take all memory."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.line = text, 0, 1
        self.decode = json.JSONDecoder(object_pairs_hook=_object, strict=False).raw_decode
        self.move(0)

    def move(self, to: int) -> None:
        space = _SPACE.match(self.text, to)
        to = space.end() if space else to
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def sees(self, characters: str) -> bool:
        return self.text.startswith(tuple(characters), self.at)

    def unexpected(self) -> FormatError:
        what = quoted(self.text[self.at]) if self.at < len(self.text) else "end of the file"
        return _Malformed(f"not valid JSON: unexpected {what}", line=self.line)

    def value(self) -> object:
        size, last = _WINDOW, False
        while True:
            if self._too_much(size):
                sizes = range(0, size, size // 16)
                size, last = sizes[bisect(sizes, False, key=self._too_much) - 1], True
            window = self.text[self.at : self.at + size]
            try:
                value, end = self.decode(window)
            except json.JSONDecodeError as error:
                cut = error.pos > size - 16 or error.msg.startswith("Unterminated")
                if not cut or self.at + size >= len(self.text):
                    line, cause = self.line + error.lineno - 1, error.msg.removesuffix(" at")
                    where = f"column {error.colno}"
                    raise _Malformed(f"not valid JSON: {cause}", line=line, at=where) from None
            except RecursionError:
                raise LimitError("the nesting is past the limit", line=self.line) from None
            except NonogramError as error:
                raise on_line(error, self.line) from None
            except ValueError:
                raise LimitError("a number is past the limit", line=self.line) from None
            else:
                self.move(self.at + end)
                return value
            if last or re.search(_OVERLONG, window):
                raise LimitError(f"so many values are {PAST_SIDE}", line=self.line)
            size *= 2

    def _too_much(self, size: int) -> bool:
        """Whether a window holds more values than the largest puzzle has."""
        if size <= 8 * _WINDOW:
            return False
        commas, lists, objects, quotes = (
            self.text.count(char, self.at, self.at + size) for char in ',[{"'
        )
        # Only colour blocks make many lists, and each has a string and a second comma.
        blocks = min(quotes // 2, 2 * MAX_SIDE**2)
        return lists + objects > 200_000 + blocks or commas > 3 * MAX_SIDE**2 + blocks


def json_object(puzzle: Puzzle, cells: Grid | None) -> dict[str, Any]:
    return to_json(puzzle) | ({"grid": list(cells)} if cells else {})


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    """One key a line, and one row of a grid a line, so that the picture shows."""
    members = []
    for key, value in json_object(puzzle, cells).items():
        text = json.dumps(value, indent=4 if key in ("goal", "givens", "grid") else None)
        members.append(f'  "{key}": ' + text.replace("\n]", "\n  ]"))
    return "{\n" + ",\n".join(members) + "\n}"


def with_member(part: str, key: str, value: object) -> str:
    """What `write` gave, or a line of JSON Lines, with one more key."""
    gap, end = ("\n  ", "\n") if "\n" in part else (" ", "")
    return f"{part[:-1].rstrip()},{gap}{json.dumps(key)}: {json.dumps(value)}{end}}}"


def join(parts: Sequence[str]) -> str:
    return f"{parts[0]}\n" if len(parts) == 1 else "[\n" + ",\n".join(parts) + "\n]\n"


LINES = Codec(read, lambda puzzle, cells: json.dumps(json_object(puzzle, cells)), text_of)
CODEC = Codec(read, write, join)
