"""Reading and writing puzzles. Each format is a module of its own, imported when it is needed."""

from typing import Any

from nonosolve.formats.entry import Entry
from nonosolve.formats.loading import load, load_all, loads
from nonosolve.formats.parsing import parse_entries, parse_grids
from nonosolve.formats.reading import passed_over, read_entries, read_grids, source_files
from nonosolve.formats.registry import FORMATS, Format
from nonosolve.formats.writing import dump, dumps
from nonosolve.puzzle import Puzzle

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
    "puzzle_to_json",
    "read_entries",
    "read_grids",
    "source_files",
]


def puzzle_to_json(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as a JSON object, without the keys that it does not use."""
    from nonosolve.formats.json_shapes import to_json

    return to_json(puzzle)


def entry_from_json(value: object, name: str = "input", black: int = 0) -> Entry:
    """One decoded JSON puzzle, in any known shape. A bad one gives an entry with an error."""
    from nonosolve.formats.entry import Source, attempt, entry_of
    from nonosolve.formats.json_shapes import from_json

    return entry_of(attempt(from_json, value, Source(black=black)), name, 0)
