"""A size, then the rows and the columns with no headings.

`.mk` has the height and the width, and `#` after the rows. `.nin` has the width and the height.
`.cwd` has the height and the width on a line each, and a blank line after the rows.
"""

from collections.abc import Iterator, Sequence

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.lines import Line
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.notes import Advice
from nonosolve.puzzle import Puzzle


def _take_sizes(lines: list[Line], *names: str) -> tuple[list[int], int, list[Line]]:
    """The sizes on the first line that is not blank, that line's number, and the lines after it."""
    at = next((at for at, (_, text) in enumerate(lines) if text), None)
    expected = "expected the " + " and the ".join(names)
    if at is None:
        raise FormatError(f"{expected}, but the file ends")
    number, text = lines[at]
    words = ln.words_of(text)
    if len(words) != len(names):
        raise FormatError(f"{expected}, but found {quoted(text)}", line=number)
    sizes = [ln.size(word, name, number) for word, name in zip(words, names, strict=True)]
    return sizes, number, lines[at + 1 :]


def _rows_then_columns(lines: Sequence[Line], height: int) -> Puzzle:
    return Puzzle(ln.clues(lines[:height]), ln.clues(lines[height:]))


def _read_mk(document: Document, choices: Choices) -> Iterator[Reading]:
    (height, width), start, lines = _take_sizes(ln.stripped(document.text), "height", "width")
    fence = next((at for at, (_, text) in enumerate(lines) if text == "#"), None)
    if fence is None:
        raise FormatError(
            "no line '#' follows the rows, as in .mk",
            advice=Advice("{} reads without one", "format", "nin"),
        )
    rows = ln.exactly(lines[:fence], height, "row clue", start)
    columns = ln.exactly(lines[fence + 1 :], width, "column clue", lines[fence][0])
    yield Found(Puzzle(ln.clues(rows), ln.clues(columns)))


def _write_mk(puzzle: Puzzle, cells: Grid | None) -> str:
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([f"{puzzle.height} {puzzle.width}", *rows, "#", *columns])


def _read_nin(document: Document, choices: Choices) -> Iterator[Reading]:
    (width, height), start, lines = _take_sizes(ln.stripped(document.text), "width", "height")
    yield Found(_rows_then_columns(ln.exactly(lines, height + width, "clue", start), height))


def _write_nin(puzzle: Puzzle, cells: Grid | None) -> str:
    clues = ln.clue_lines(puzzle.rows + puzzle.columns)
    return ln.text_of([f"{puzzle.width} {puzzle.height}", *clues])


def _read_cwd(document: Document, choices: Choices) -> Iterator[Reading]:
    (height,), _, lines = _take_sizes(ln.stripped(document.text), "height")
    (width,), start, lines = _take_sizes(lines, "width")
    # A blank line may also be an empty clue, so the separator is found by counting.
    if len(lines) > height and not lines[height][1]:
        del lines[height]
    yield Found(_rows_then_columns(ln.exactly(lines, height + width, "clue", start), height))


def _write_cwd(puzzle: Puzzle, cells: Grid | None) -> str:
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([str(puzzle.height), str(puzzle.width), *rows, "", *columns])


MK = Codec(_read_mk, _write_mk)
NIN = Codec(_read_nin, _write_nin)
CWD = Codec(_read_cwd, _write_cwd)
