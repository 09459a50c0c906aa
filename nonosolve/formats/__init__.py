"""Reading and writing puzzles. A format's code is imported when it is first needed."""

from nonosolve.formats.registry import FORMATS, Format
from nonosolve.formats.sources import load, load_all, loads
from nonosolve.formats.submitted import read_grid
from nonosolve.formats.writing import dump, dumps

__all__ = ["FORMATS", "Format", "dump", "dumps", "load", "load_all", "loads", "read_grid"]
