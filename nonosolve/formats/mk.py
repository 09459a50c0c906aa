"""`.mk`: the height and the width, the rows, a line `#`, the columns."""

from collections.abc import Iterator

from nonosolve.errors import FormatError
from nonosolve.formats import lines as ln
from nonosolve.formats.entry import Found, Outcome, Source
from nonosolve.formats.sized import take_sizes
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def read(source: Source) -> Iterator[Outcome]:
    (height, width), start, lines = take_sizes(ln.stripped(source.text), "height", "width")
    fence = next((at for at, (_, text) in enumerate(lines) if text == "#"), None)
    if fence is None:
        raise FormatError("no line '#' follows the rows, as in .mk; --format nin reads without one")
    rows = ln.exactly(lines[:fence], height, "row clue", start)
    columns = ln.exactly(lines[fence + 1 :], width, "column clue", lines[fence][0])
    yield Found(Puzzle(ln.clues(rows), ln.clues(columns)))


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([f"{puzzle.height} {puzzle.width}", *rows, "#", *columns])
