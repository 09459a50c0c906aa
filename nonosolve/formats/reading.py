"""From content in memory to entries. Nothing here touches a file or the network."""

from collections.abc import Iterator
from dataclasses import replace

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.content import tidy_text, unpacked
from nonosolve.formats.contract import Choices, Entry, Reading, Source, entry_of
from nonosolve.formats.recognition import binary_reading, text_reading
from nonosolve.formats.registry import format_named, format_of_suffix
from nonosolve.limits import check_length


def parse_entries(
    data: bytes | str,
    name: str = "input",
    format_name: str | None = None,
    black: int | None = None,
    first: str | None = None,
) -> Iterator[Entry]:
    """The puzzles in `data`, one at a time. The suffix of `name` breaks a tie between formats."""
    return entries_in(data, name, source_of(Choices(format_name, black, first)))


def source_of(choices: Choices) -> Source:
    """Bad choices are refused here, before any puzzle is read."""
    name = None if choices.format is None else format_named(choices.format).name
    return Source(choices._replace(format=name))


def entries_in(data: bytes | str, name: str, source: Source) -> Iterator[Entry]:
    return with_ids(entries(readings(data, name, source), name), source)


def with_ids(found: Iterator[Entry], source: Source) -> Iterator[Entry]:
    """Readers are lazy, so the source is still at the record of the entry that they gave."""
    return (e if source.record_id is None else replace(e, id=source.record_id) for e in found)


def entries(found: Iterator[Reading], name: str) -> Iterator[Entry]:
    return (entry_of(outcome, name, index) for index, outcome in enumerate(found))


def readings(data: bytes | str, name: str, source: Source) -> Iterator[Reading]:
    """At least one reading. Bad input is yielded, never raised."""
    empty = True
    try:
        for reading in _read(data, name, source):
            empty = False
            yield reading
        if empty:
            raise FormatError(f"there is no {'grid' if source.wants_grid else 'puzzle'} in it")
    except NonogramError as error:
        yield error


def _read(data: bytes | str, name: str, source: Source) -> Iterator[Reading]:
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise FormatError(f"expected text or bytes, not {type(data).__name__}")
    check_length(len(data))
    source.data = unpacked(data.encode(errors="replace") if isinstance(data, str) else bytes(data))
    if binary := binary_reading(source):
        return binary
    source.text = tidy_text(source.data)
    # Every kind of text is saved as .txt, so that suffix says nothing.
    if (suggested := format_of_suffix(name)) and suggested.name != "typed":
        source.hint = suggested.name
    return text_reading(source)
