"""The records of a table, by their fields: JSON Lines, a JSON list, CSV or a workbook."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, count, dropwhile, islice, zip_longest
from typing import Any, TypeAlias

from nonosolve.errors import FormatError, LimitError, NonogramError, quoted
from nonosolve.formats.contract import attempt
from nonosolve.formats.document import Document
from nonosolve.formats.json.text import decoded, values_in
from nonosolve.formats.sheets.csv import with_delimiter
from nonosolve.formats.sheets.table import check_extent
from nonosolve.formats.sources import content_of
from nonosolve.limits import MAX_FILE_BYTES

Record: TypeAlias = dict[str, object]

_MOST_NAMED = 12  # fields, in a message
_TITLE_ROWS = 20  # the most that may stand above the header


def steps_of(field: str, names: Container[str]) -> list[str]:
    """A field is a path, divided by dots, unless a key or a column has just that name."""
    return [field] if field in names else field.split(".")


def value_at(record: Record, field: str) -> object:
    value: Any = record
    for step in steps_of(field, record):
        is_a_place = isinstance(value, list) and re.fullmatch(r"-?\d{1,9}", step)
        if is_a_place and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict) and step in value:
            value = value[step]
        else:
            others = f", only {names_of(value)}" if isinstance(value, dict) else ""
            raise FormatError(f"there is no field {quoted(step)}{others}", kind="no_field")
    return value


def names_of(record: Record) -> str:
    return ", ".join(map(quoted, islice(record, _MOST_NAMED)))


def records_in(path: str, field: str = "") -> Iterator[Record | NonogramError]:
    """A bad record is yielded as its error, and so is a fault that ends the file.

    `field` tells the records from an object around them, and the header from a title.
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


def _is_plain_lines(path: str, field: str) -> bool:
    """Such a file is read a line at a time, so it may have any length."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as stream:
        first = stream.readline(MAX_FILE_BYTES)
    # UTF-16, old line ends, or a list.
    if re.search(rb"\0|\r.|^(?:\xef\xbb\xbf)?\s*\[\s*(?:\{|$)", first.rstrip()):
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


def _record(line: bytes) -> Record | NonogramError:
    text = line.decode("utf-8-sig", "replace").rstrip().removesuffix(",")
    return _as_record(attempt(decoded, text, is_strict=True))


def _as_record(value: Any) -> Record | NonogramError:
    is_known = isinstance(value, dict | NonogramError)
    return value if is_known else FormatError("this is not an object with fields")


def _listed(value: object, field: str) -> list[object]:
    """The records in a list, or in the one list of them that an object holds."""
    lists = [value]
    if isinstance(value, dict):
        is_the_record = steps_of(field, value)[0] in value
        lists = [
            own
            for own in value.values()
            if not is_the_record
            and any(not field or steps_of(field, r)[0] in r for r in _objects_in(own))
        ]
    (only,) = lists if len(lists) == 1 else [None]
    return only if isinstance(only, list) and _objects_in(only) else []


def _objects_in(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _whole(content: bytes | str, field: str) -> Iterable[Record | NonogramError]:
    document = Document.of(content, "table")
    if document.data.startswith(b"PK\x03\x04"):
        from nonosolve.formats.sheets.xlsx import first_sheet_as_text

        return _under_header(first_sheet_as_text(document.data), field)
    text = document.text.lstrip()
    if not text.startswith(("{", "[")):
        return _under_header(_csv_rows(text, field), field)
    return (
        _as_record(own) for *_, value in values_in(text) for own in _listed(value, field) or [value]
    )


def _csv_rows(text: str, field: str) -> Iterator[list[str] | NonogramError]:
    def fit(head: str, delimiter: str) -> tuple[bool, bool, int]:
        """Whether it shows the field, and as many cells in the header as in the first record."""
        rows = list(islice(csv.reader(io.StringIO(head), delimiter=delimiter), _TITLE_ROWS)) or [[]]
        shows = any(field in map(str.strip, row) for row in rows)
        return shows, len(rows[0]) == len(rows[:2][-1]) > 1, len(rows[0])

    csv.field_size_limit(MAX_FILE_BYTES)  # a reply that thinks aloud passes the usual limit
    text, delimiter = with_delimiter(text, lambda head: max(",;\t", key=partial(fit, head)))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    while True:
        try:
            yield from reader
            return
        except csv.Error as error:  # it goes on from the next line
            yield FormatError(f"not valid CSV: {error}", line=reader.line_num)


def _under_header(
    rows: Iterable[Sequence[str] | NonogramError], field: str
) -> Iterator[Record | NonogramError]:
    rows = dropwhile(lambda row: not isinstance(row, NonogramError) and not _is_used(row), rows)
    head = list(islice(rows, _TITLE_ROWS)) or [[]]
    names_it = (
        isinstance(row, list) and field in map(str.strip, row) and bool(field) for row in head
    )
    header, *first = head[next(compress(count(), names_it), 0) :]
    rows = chain(first, rows)
    if isinstance(header, NonogramError):
        raise header
    names = [name.strip() for name in header]
    check_extent(len(names), 1)
    if repeated := [name for name, times in Counter(names).items() if name and times > 1]:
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
