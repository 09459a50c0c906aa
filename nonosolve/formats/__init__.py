"""Reading and writing puzzles. Each format is a module of its own, imported when it is needed."""

from nonosolve.formats.contract import Entry
from nonosolve.formats.reading import parse_entries, parse_grids
from nonosolve.formats.registry import FORMATS, Format
from nonosolve.formats.sources import (
    load,
    load_all,
    loads,
    passed_over,
    read_entries,
    read_grids,
    source_files,
)
from nonosolve.formats.writing import dump, dumps

__all__ = [
    "FORMATS",
    "Entry",
    "Format",
    "dump",
    "dumps",
    "entry_from_json",
    "load",
    "load_all",
    "loads",
    "parse_entries",
    "parse_grids",
    "passed_over",
    "read_entries",
    "read_grids",
    "source_files",
]


def entry_from_json(value: object, name: str = "input", black: int = 0) -> Entry:
    """One decoded JSON puzzle, in any known shape. A bad one gives an entry with an error."""
    from nonosolve.formats.contract import Source, attempt, entry_of
    from nonosolve.formats.json.shapes import from_json

    return entry_of(attempt(from_json, value, Source(black=black)), name, 0)
