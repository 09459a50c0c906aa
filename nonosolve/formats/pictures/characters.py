"""A grid of characters, one line a row, with or without spaces between the cells."""

import re
from collections.abc import Iterator

from nonosolve.errors import FormatError, LimitError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.lines import Line
from nonosolve.formats.common.marks import EMPTY, grid_from_marks
from nonosolve.formats.contract import Codec, Reading, Source
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.puzzle import Puzzle


def read(source: Source) -> Iterator[Reading]:
    text = source.text.replace("\ufe0f", "")  # the selector after an emoji square is no cell
    if re.fullmatch(r"(?:\s*+[01]\.0++(?:e\+00)?(?!\S)){2,}+\s*+", text) and " " in text:
        text = re.sub(r"\.\S+", "", text)  # a matrix as NumPy saves it
    lines = ln.numbered(text)
    for number, line in lines:
        if len(line.strip()) > 4 * MAX_SIDE:
            raise LimitError(f"its length is {ln.PAST_SIDE}", line=number)
    written = [(number, line.rstrip()) for number, line in lines if line.strip()]
    if not written:
        raise FormatError("the file is empty")
    if not source.wants_grid and any(_is_prose(line) for _, line in written[:20]):
        raise FormatError("this is in no known puzzle format; --format forces one")
    check_size(1, len(written))
    rows = [(number, "".join(line.split())) for number, line in written]
    if _spaces_are_cells(written, source.puzzle):
        rows = _padded(lines, written, source.puzzle)
    numbers, texts = zip(*rows, strict=True)
    yield source.picture(*grid_from_marks(texts, source.black, source.puzzle, numbers))


def _is_prose(line: str) -> bool:
    return " " in line.strip() and bool(re.search(r"[A-Za-z]{2} [A-Za-z]|[a-z] [A-Za-z]{2}", line))


def _spaces_are_cells(written: list[Line], puzzle: Puzzle | None) -> bool:
    """Whether the space is the background, as it is when nothing else could be."""
    used = set("".join(line for _, line in written))
    if " " not in used or len(used - set(" ?")) != 1 or used & set(EMPTY + "0") - {" "}:
        return False
    widths = {len("".join(line.split())) for _, line in written}
    if "1" in used and len(widths) == 1 and not any("11" in line for _, line in written):
        return False  # a matrix that happens to have no 0
    return not (puzzle and widths == {puzzle.width})


def _padded(lines: list[Line], written: list[Line], puzzle: Puzzle | None) -> list[Line]:
    """Restore the spaces, and the blank rows, that an editor trims from such a picture."""
    first, last = written[0][0], written[-1][0]
    width = max(len(line) for _, line in written)
    if puzzle:
        width = max(width, puzzle.width)
        first, last = max(1, min(first, last - puzzle.height + 1)), max(last, puzzle.height)
    elif len(lengths := {len(line) for _, line in lines}) == 1:
        first, last, width = 1, len(lines), lengths.pop()
    check_size(width, last - first + 1)
    texts = dict(lines)
    return [(n, texts.get(n, "").rstrip().ljust(width)) for n in range(first, last + 1)]


def write(puzzle: Puzzle, picture: Grid | None) -> str:
    assert picture
    return ln.text_of(picture)


def _read_matrix(source: Source) -> Iterator[Reading]:
    if stranger := re.search(r"[^01?\s,;]", source.text):
        number = source.text.count("\n", 0, stranger.start()) + 1
        raise FormatError(f"{quoted(stranger[0])} is not 0 or 1", line=number)
    source.text = source.text.replace(",", " ").replace(";", " ").replace(" ", "")
    return read(source)


def _write_matrix(puzzle: Puzzle, picture: Grid | None) -> str:
    assert picture
    return ln.text_of(" ".join(row.replace("#", "0").replace(".", "1")) for row in picture)


MATRIX = Codec(_read_matrix, _write_matrix)
CODEC = Codec(read, write)
