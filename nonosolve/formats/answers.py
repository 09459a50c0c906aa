"""Tournament answers: `$k`, then rows in which 1 is filled, 0 empty and -1 undecided."""

from collections.abc import Iterator

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats import lines as ln
from nonosolve.formats.entry import Found, Outcome, Source, located
from nonosolve.formats.tournament import join as join
from nonosolve.formats.tournament import numbered_parts, require_square
from nonosolve.grid import Grid
from nonosolve.limits import check_size
from nonosolve.puzzle import Puzzle

_SYMBOLS = {"1": "#", "0": ".", "-1": "?"}


def read(source: Source) -> Iterator[Outcome]:
    for first, text in numbered_parts(source.text):
        try:
            yield from read_answer(ln.filled(ln.stripped(text, first)), source)
        except NonogramError as error:
            yield located(error, f"line {max(first - 1, 1)}")


def read_answer(lines: list[ln.Line], source: Source) -> Iterator[Found]:
    """One grid, or the two that show a puzzle to be ambiguous."""
    side = len(ln.words_of(lines[0][1])) if lines else 0
    check_size(side, side)
    if len(lines) not in (side, 2 * side):
        raise FormatError(f"an answer {side} wide has {side} rows, not {len(lines)}")
    rows = [ln.coded_row(line, side, _SYMBOLS) for line in lines]
    for start in range(0, len(rows), side):
        yield source.picture(Grid(rows[start : start + side]))


def write(puzzle: Puzzle, picture: Grid) -> str:
    require_square(puzzle, "answers")
    return ln.text_of("\t".join(row.replace("#", "1").replace(".", "0")) for row in picture)
