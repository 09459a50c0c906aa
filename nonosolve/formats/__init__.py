"""Reading and writing puzzles. A format's code is imported when it is first needed."""

from nonosolve.formats.contract import Entry
from nonosolve.formats.reading import parse_entries
from nonosolve.formats.registry import FORMATS, Format
from nonosolve.formats.sources import load, load_all, loads, read_grids, source_files
from nonosolve.formats.submitted import read_grid
from nonosolve.formats.writing import dump, dumps

__all__ = [
    "FORMATS",
    "Entry",
    "Format",
    "dump",
    "dumps",
    "load",
    "load_all",
    "loads",
    "parse_entries",
    "read_grid",
    "read_grids",
    "source_files",
]
