"""The TAAI and TCGA tournament format: `$k`, the columns, then the rows of a square puzzle.

An answer is `$k`, then rows in which 1 is filled, 0 empty and -1 undecided.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from nonosolve.errors import FormatError, NonogramError, on_line
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import adds_up
from nonosolve.formats.common.lines import Line
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.limits import check_size
from nonosolve.puzzle import Puzzle

_SYMBOLS = {"1": "#", "0": ".", "-1": "?"}
_HEADING = r"\$ *+\d++[ \t]*+(?:\n|\Z)"


def read(document: Document, choices: Choices, only_answers: bool = False) -> Iterator[Reading]:
    """What follows each `$k`. A single puzzle may come without one."""
    for at, (first, text) in enumerate(ln.sections(document.text, _HEADING)):
        try:
            written = ln.filled(lines := ln.stripped(text, first))
            if at or written:
                is_an_answer = only_answers or _is_answer(written)
                yield from _answer(written) if is_an_answer else [Found(_puzzle(lines))]
        except NonogramError as error:
            yield on_line(error, max(first - 1, 1))


def _is_answer(lines: list[Line]) -> bool:
    """No clue of a line of N cells has N blocks, unless N is 1."""
    side = len(ln.words_of(lines[0][1])) if lines else 0
    if not side or len(lines) not in ((side, 2 * side) if side > 1 else (1,)):
        return False
    rows = (ln.words_of(text) for _, text in lines)
    return all(len(row) == side and {"0", "1", "-1"}.issuperset(row) for row in rows)


def _puzzle(lines: list[Line]) -> Puzzle:
    written = ln.filled(lines)
    readings = [written]
    if len(written) < len(lines):
        # A blank line is an empty clue, or only untidiness. The totals tell which.
        end = lines.index(written[-1]) + 1 if written else 0
        blanks = [lines[: end + end % 2], lines[: len(lines) // 2 * 2]]
        has_zero = any(text == "0" for _, text in written)
        readings = [written, *blanks] if has_zero else [*blanks, written]
    halved = [r for r in readings if r and len(r) % 2 == 0 and len(ln.filled(r)) == len(written)]
    if not halved:
        raise FormatError(f"expected as many row clues as column clues, but found {len(written)}")
    puzzles = [_halves(reading) for reading in halved]
    return puzzles[0] if len(puzzles) == 1 else next(filter(adds_up, puzzles), puzzles[0])


def _halves(lines: list[Line]) -> Puzzle:
    side = len(lines) // 2
    columns = ln.clues(lines[:side])
    return Puzzle(ln.clues(lines[side:]), columns)


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    return ln.text_of(ln.clue_lines(puzzle.columns + puzzle.rows, "\t"))


def join(parts: Sequence[str]) -> str:
    return "".join(f"${number}\n{part}" for number, part in enumerate(parts, 1))


def _answer(lines: list[ln.Line]) -> Iterator[Found]:
    """One grid, or the two that show a puzzle to be ambiguous."""
    side = len(ln.words_of(lines[0][1])) if lines else 0
    check_size(side, side)
    if len(lines) not in (side, 2 * side):
        raise FormatError(f"an answer {side} wide has {side} rows, not {len(lines)}")
    rows = [ln.coded_row(line, side, _SYMBOLS) for line in lines]
    for start in range(0, len(rows), side):
        yield Found(None, Grid(rows[start : start + side]))


def _write_answer(puzzle: Puzzle, picture: Grid | None) -> str:
    assert picture
    return ln.text_of("\t".join(row.replace("#", "1").replace(".", "0")) for row in picture)


ANSWERS = Codec(partial(read, only_answers=True), _write_answer, join)
CODEC = Codec(read, write, join)
