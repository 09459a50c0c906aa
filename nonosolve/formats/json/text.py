"""JSON text: one value, a list of puzzles, or one value a line. Lists are decoded lazily."""

import json
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted
from nonosolve.formats.common.lines import PAST_SIDE, text_of
from nonosolve.formats.contract import Claim, Codec, Found, Path, Reading, Source
from nonosolve.formats.json.shapes import from_json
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
    kind = "syntax"


def claim(source: Source) -> Claim:
    uncommented = re.sub(r"(?s)\A(?://[^\n]*+\s*+|/\*.*?\*/\s*+)++", "", source.head)
    if re.match(r'(?:\[\s*+)?\{\s*+"', uncommented):
        return Claim.SURE
    if re.match(r"(?:\[\s*+)?\{\s*+(?:'?[^\W\d]|/)", uncommented):
        return Claim.SURE.when(_lenient(source.text))
    if not uncommented.startswith("["):
        return Claim.NONE
    if source.wants_grid:
        return Claim.SURE.when(_is_only_grids(source.text))
    # Lines of `[1, 2]` are typed clues, and so are two tables unless they are of 0 and 1.
    is_a_line = re.match(r"\[[\d\s,]*+\]", uncommented)
    has_tables = re.search(r"\]\s*+\n\s*+\[\s*+\[", uncommented)
    is_of_bits = re.search(r"\b1, ?0|\b0, ?1\b", uncommented) and not re.search(
        "[2-9]", uncommented
    )
    return Claim.LIKELY.when(not is_a_line and (is_of_bits or not has_tables))


def _is_only_grids(text: str) -> bool:
    """Anything else beside them makes it a message."""
    cursor = _Cursor(text)
    try:
        while cursor.at < len(text):
            value = cursor.value()
            if not (isinstance(value, list) and value and isinstance(value[0], list | str)):
                return False
            if isinstance(value[0], str) and len(value[0]) == 1 and cursor.at < len(text):
                return False  # a row on each line
    except _Malformed:
        return False
    return True


def read(source: Source) -> Iterator[Reading]:
    """Strict JSON streams. At its first fault, the whole text gets a second chance as JSON5."""
    done = 0
    try:
        for reading in _read_strictly(source):
            yield reading
            done += 1
    except _Malformed:
        if (values := _lenient(source.text)) is None:
            raise
        readings = (r for at, value in enumerate(values) for r in from_json(value, source, (at,)))
        yield from islice(readings, done, None)


def _lenient(text: str) -> list[Any] | None:
    from nonosolve.formats.code.literals import lenient_values

    return lenient_values(text) if len(text) <= _MAX_LENIENT else None


def _read_strictly(source: Source) -> Iterator[Reading]:
    cursor = _Cursor(source.text)
    if opening := _LIST.match(source.text, cursor.at):
        cursor.move(opening.end())
        yield from _read_list(cursor, source, (0, "puzzles") if opening[1] else (0,))
        return
    one_a_line = bool(_TWO_LINES.search(source.text, 0, 1 << 20))
    for number in count():
        if cursor.at >= len(source.text):
            return
        line = cursor.line
        try:
            value = cursor.value()
        except NonogramError as error:
            if not one_a_line or (number == 0 and not _NEXT_LINE.search(source.text)):
                raise
            source.begin_record(None)
            yield error
            following = _NEXT_LINE.search(source.text, cursor.at)
            cursor.move(following.end() if following else len(source.text))
            continue
        if not one_a_line and cursor.at < len(source.text) and not cursor.sees("{["):
            raise cursor.unexpected()
        yield from _placed(value, source, (number,), line if one_a_line else None)


def _read_list(cursor: "_Cursor", source: Source, path: Path) -> Iterator[Reading]:
    for number in count():
        line = cursor.line
        yield from _placed(cursor.value(), source, (*path, number), line)
        if not cursor.sees(",]"):
            raise cursor.unexpected()
        closed = cursor.sees("]")
        cursor.move(cursor.at + 1)
        if closed:
            break
    # Whatever follows the list might be more puzzles, so it gets the slower reading of the whole.
    if cursor.text[cursor.at :].strip() != "}" * (len(path) - 1):
        raise cursor.unexpected()


def _placed(value: object, source: Source, path: Path, line: int | None) -> Iterator[Reading]:
    source.begin_record(value)
    for reading in from_json(value, source, path):
        yield reading if isinstance(reading, Found) or not line else on_line(reading, line)


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key, value in pairs if len(found) < len(pairs) else ():
        if found[key] != value:
            raise FormatError(f"the key {quoted(key)} is given twice", kind="ambiguous")
    return found


class _Cursor:
    """A place in JSON text. It decodes through a window, so one value cannot take all memory."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.line = text, 0, 1
        self.decode = json.JSONDecoder(object_pairs_hook=unique_keys, strict=False).raw_decode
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
    return puzzle.to_json() | ({"grid": list(cells)} if cells else {})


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
CODEC = Codec(read, write, join, claim)
