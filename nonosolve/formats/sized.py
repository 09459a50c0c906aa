"""What `.mk`, `.nin` and `.cwd` share: a size, then the rows and the columns with no headings."""

from collections.abc import Sequence

from nonosolve.errors import FormatError, quoted
from nonosolve.formats import lines as ln
from nonosolve.formats.lines import Line
from nonosolve.puzzle import Puzzle


def take_sizes(lines: list[Line], *names: str) -> tuple[list[int], int, list[Line]]:
    """The sizes on the first line that is not blank, that line's number, and the lines after it."""
    at = next((at for at, (_, text) in enumerate(lines) if text), None)
    expected = "expected the " + " and the ".join(names)
    if at is None:
        raise FormatError(f"{expected}, but the file ends")
    number, text = lines[at]
    words = ln.words_of(text)
    if len(words) != len(names):
        raise FormatError(f"line {number}: {expected}, but found {quoted(text)}")
    sizes = [ln.size(word, name, number) for word, name in zip(words, names, strict=True)]
    return sizes, number, lines[at + 1 :]


def rows_then_columns(lines: Sequence[Line], height: int) -> Puzzle:
    return Puzzle(ln.clues(lines[:height]), ln.clues(lines[height:]))
