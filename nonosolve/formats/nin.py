"""`.nin`: the width and the height, the rows, the columns."""

from collections.abc import Iterator

from nonosolve.formats import lines as ln
from nonosolve.formats.entry import Found, Outcome, Source
from nonosolve.formats.sized import rows_then_columns, take_sizes
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def read(source: Source) -> Iterator[Outcome]:
    (width, height), start, lines = take_sizes(ln.stripped(source.text), "width", "height")
    yield Found(rows_then_columns(ln.exactly(lines, height + width, "clue", start), height))


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    clues = ln.clue_lines(puzzle.rows + puzzle.columns)
    return ln.text_of([f"{puzzle.width} {puzzle.height}", *clues])
