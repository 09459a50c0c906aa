"""`.cwd`: the height, the width, the rows, one blank line, the columns."""

from collections.abc import Iterator

from nonosolve.formats import lines as ln
from nonosolve.formats.entry import Found, Outcome, Source
from nonosolve.formats.sized import rows_then_columns, take_sizes
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def read(source: Source) -> Iterator[Outcome]:
    (height,), _, lines = take_sizes(ln.stripped(source.text), "height")
    (width,), start, lines = take_sizes(lines, "width")
    # A blank line may also be an empty clue, so the separator is found by counting.
    if len(lines) > height and not lines[height][1]:
        del lines[height]
    yield Found(rows_then_columns(ln.exactly(lines, height + width, "clue", start), height))


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([str(puzzle.height), str(puzzle.width), *rows, "", *columns])
