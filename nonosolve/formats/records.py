"""The records of a table, by their fields: JSON Lines, a JSON list, CSV or a workbook."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any, TypeAlias

from nonosolve.errors import FormatError, LimitError, NonogramError, quoted
from nonosolve.formats.content import tidy_text, unpacked
from nonosolve.formats.json.text import unique_keys
from nonosolve.formats.sources import content_of
from nonosolve.limits import MAX_FILE_BYTES

Record: TypeAlias = dict[str, object]


def records_in(path: str, field: str | None = None) -> Iterator[Record | NonogramError]:
    """A bad record is yielded as its error, and so is a fault that ends the file.

    `field` is a key of the records, which tells them from an object around them.
    """
    try:
        if _is_plain_lines(path, field):
            yield from _streamed(path)
        else:
            yield from _whole(content_of(path), field)
    except NonogramError as error:
        yield error
    except OSError as error:
        yield FormatError(f"cannot read: {error.strerror or error}")


def _is_plain_lines(path: str, field: str | None) -> bool:
    """Such a file is read a line at a time, so it may have any length."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as stream:
        first = stream.readline(MAX_FILE_BYTES)
    if b"\0" in first:  # UTF-16, or binary
        return False
    is_a_record = isinstance(record := _record(first), dict) and not _listed(record, field)
    return is_a_record or path.lower().endswith((".jsonl", ".ndjson"))


def _streamed(path: str) -> Iterator[Record | NonogramError]:
    with open(path, "rb") as stream:
        while line := stream.readline(MAX_FILE_BYTES):
            if len(line) == MAX_FILE_BYTES:
                raise LimitError("a record is past the limit for a whole file")
            if line.strip():
                yield _record(line)


def _record(line: str | bytes) -> Record | NonogramError:
    value = _decoded(line)
    return value if isinstance(value, NonogramError) else _as_record(value)


def _decoded(text: str | bytes) -> object:
    try:
        return json.loads(text, object_pairs_hook=unique_keys, strict=False)
    except NonogramError as error:
        return error
    except (ValueError, RecursionError) as error:
        return FormatError(f"not valid JSON: {getattr(error, 'msg', error)}", kind="syntax")


def _as_record(value: object) -> Record | NonogramError:
    return value if isinstance(value, dict) else FormatError("this is not an object with fields")


def _listed(value: object, field: str | None) -> list[object]:
    """The records in a list, or in the one list of them that an object holds."""
    lists = [value]
    if isinstance(value, dict) and len(value) == 1:
        lists = list(value.values())
    elif isinstance(value, dict) and field not in value:
        lists = [own for own in value.values() if any(field in r for r in _objects_in(own))]
    (only,) = lists if len(lists) == 1 else [None]
    return only if isinstance(only, list) and _objects_in(only) else []


def _objects_in(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _whole(content: bytes | str, field: str | None) -> Iterable[Record | NonogramError]:
    data = unpacked(content.encode() if isinstance(content, str) else content)
    if data.startswith(b"PK"):
        from nonosolve.formats.sheets.xlsx import first_sheet_as_text

        return _under_header(first_sheet_as_text(data))
    text = tidy_text(data).lstrip()
    if not text.startswith(("{", "[")):
        return _under_header(_csv_rows(text))
    value = _decoded(text)
    if isinstance(value, NonogramError) and text.startswith("{") and "\n{" in text:
        return map(_record, filter(str.strip, text.split("\n")))
    if isinstance(value, NonogramError):
        raise value
    return map(_as_record, _listed(value, field) or [value])


def _csv_rows(text: str) -> Iterator[list[str] | NonogramError]:
    def rows(delimiter: str, strict: bool) -> Any:
        return csv.reader(io.StringIO(text), delimiter=delimiter, strict=strict)

    def fit(delimiter: str) -> tuple[bool, int]:
        """Whether the header and the first record have as many cells, and how many."""
        widths = [len(row) for row in islice(rows(delimiter, strict=False), 2)] or [0]
        return widths[0] == widths[-1] > 1, widths[0]

    csv.field_size_limit(MAX_FILE_BYTES)  # a reply that thinks aloud passes the usual limit
    reader = rows(max(",;\t", key=fit), strict=True)
    while True:
        try:
            yield from reader
            return
        except csv.Error as error:  # it goes on from the next line
            yield FormatError(f"not valid CSV: {error}", line=reader.line_num)


def _under_header(
    rows: Iterable[Sequence[str] | NonogramError],
) -> Iterator[Record | NonogramError]:
    rows = iter(rows)
    header = next((row for row in rows if isinstance(row, NonogramError) or _is_used(row)), [])
    if isinstance(header, NonogramError):
        raise header
    names = [name.strip() for name in header]
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise FormatError(f"two columns are named {quoted(repeated[0])}", kind="ambiguous")
    for row in rows:
        if isinstance(row, NonogramError):
            yield row
        elif _is_used(row[len(names) :]):
            yield FormatError("this record has more cells than the header has names")
        elif _is_used(row) or len(row) == len(names) == 1:  # there, a blank is an empty answer
            yield dict(zip_longest(names, row[: len(names)], fillvalue=""))


def _is_used(cells: Sequence[str]) -> bool:
    return bool("".join(cells).strip())
