"""A sheet as CSV with tabs."""

from nonosolve.formats import csv_sheet
from nonosolve.formats.csv_sheet import read as read
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    return csv_sheet.write(puzzle, cells, "\t")
