"""Pictures of characters, one line a row. Every line must be a row, or a heading above some."""

import re
from collections.abc import Iterator
from itertools import filterfalse, groupby

from nonosolve.errors import FormatError, LimitError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import read_captions
from nonosolve.formats.common.lines import Line
from nonosolve.formats.common.marks import EMPTY, grid_from_marks
from nonosolve.formats.contract import (
    Choices,
    Codec,
    Found,
    Reading,
    Submission,
    attempt,
    picture_puzzle,
)
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.notes import Advice, Note
from nonosolve.puzzle import Puzzle

_SIZE = re.compile(r"\b(\d{1,4}) *[ x×] *(\d{1,4})\b")
_GROUP = 5  # rows, between the blank lines of a picture that is spaced for the eye


def _could_read(text: str) -> bool:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    rows = ["".join(line.split()) for line in lines if not _is_words(line)]
    if not rows or (re.fullmatch(r"[01,;]+", "".join(rows)) and len(rows) == len(lines)):
        return False
    if any(
        re.fullmatch(r"[\d\W]*[2-9][\d\W]*", line)
        for line in lines[1:]
        if not _SIZE.fullmatch(line)
    ):
        return False  # it is a clue
    # Any word is a row of colours, so a lettered picture must show more: rows and a background.
    is_lettered = re.search(r"(?i)(?![bowx])[a-z]", "".join(rows))
    could_be_words = is_lettered and (len(rows) < 2 or all(r.rstrip("!?").isalpha() for r in rows))
    return not could_be_words and 2 * len(rows) >= len(lines)


def _could_be_a_matrix(text: str) -> bool:
    """Lines that are all 1, or that hold one digit, may be clues. A blank line then settles it."""
    plain = re.sub(r"\.0+(?:e\+00)?\b", "", text)
    if not re.fullmatch(r"[01\s]+", plain):
        return False
    lines = ["".join(line.split()) for line in plain.strip().split("\n")]
    if re.search(r"\d\d|1[ \t]+0|0[ \t]+[01]", plain):
        return len(set(map(len, filter(None, lines)))) == 1
    return len(set(map(len, lines[:: 1 + (not any(lines[1::2]))]))) == 1


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    text = document.text
    if all(line[0] == line[-1] == "|" for line in map(str.strip, text.split("\n")) if line):
        text = text.replace("|", "")
    lines = ln.numbered(text)
    for number, line in lines:
        if len(line.strip()) > 4 * MAX_SIDE:
            raise LimitError(f"its length is {ln.PAST_SIDE}", line=number)
    written = [(number, line.rstrip()) for number, line in lines if line.strip()]
    if _spaces_are_cells(written):
        yield _picture([], _padded(lines, written), choices)
        return
    for heading, rows in _pictures(written):
        yield attempt(_picture, heading, [(n, "".join(row.split())) for n, row in rows], choices)


def _is_words(line: str) -> bool:
    return bool(re.search(r"[A-Za-z]{2} [A-Za-z]|[a-z] [A-Za-z]{2}|[A-Z][a-z]{2}|\w: |[2-9]", line))


def _pictures(written: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each one's heading and rows. A heading or a blank line starts the next."""
    # A word in lower case is a heading only above a picture that has no colours.
    plain = [line for _, line in written if not line.isalpha()]
    has_colours = not plain or bool(
        re.search(r"(?i)(?![bowx])[a-z]", "".join(filterfalse(_is_words, plain)))
    )

    def is_heading(line: Line) -> bool:
        is_a_word = line[1].isalpha() and len(set(line[1].lower()) - set("bowx")) > 1
        return _is_words(line[1]) or (is_a_word and not has_colours)

    heading: list[Line] = []
    for are_words, group in groupby(written, is_heading):
        if are_words:
            heading = list(group)
            continue
        for rows in _blocks(list(group)):
            yield heading, rows
            heading = []
    if heading:
        raise FormatError(f"{quoted(heading[0][1])} is no row of a picture", line=heading[0][0])


def _blocks(rows: list[Line]) -> list[list[Line]]:
    runs = groupby(enumerate(rows), lambda pair: pair[1][0] - pair[0])
    blocks = [[row for _, row in run] for _, run in runs]
    widths = {len("".join(row.split())) for _, row in rows}
    is_grouped = len(widths) == 1 and widths.pop() > _GROUP >= len(blocks[-1])
    is_spaced = all(len(block) == 1 for block in blocks)
    is_one = is_spaced or (is_grouped and all(len(block) == _GROUP for block in blocks[:-1]))
    return [rows] if is_one else blocks


def _picture(heading: list[Line], rows: list[Line], choices: Choices) -> Found:
    check_size(1, len(rows))
    numbers, texts = zip(*rows, strict=True)
    grid, from_matrix = grid_from_marks(texts, choices.black or 0, None, numbers)
    if heading and grid.height < 2:
        raise FormatError("one row under a heading is no picture", line=numbers[0])
    for number, text in heading:
        if (size := _SIZE.search(text)) and sorted(map(int, size.groups())) != sorted(
            (grid.width, grid.height)
        ):
            cause = f"the heading says {size[0]}, but the picture is {grid.width}x{grid.height}"
            raise FormatError(cause, line=number, kind="size")
        if not size and not re.search(r"[^\W\d_]{2}", text):
            raise FormatError(f"{quoted(text)} is no row of a picture", line=number)
    notes = tuple(Note("place", f"line {n} was read as a heading") for n, _ in heading[:1])
    credits = read_captions(_SIZE.sub("", text) for _, text in heading)
    return picture_puzzle(Submission(grid, from_matrix, notes), choices.black, **credits)


def _spaces_are_cells(written: list[Line]) -> bool:
    """Whether the space is the background, as it is when nothing else could be."""
    used = set("".join(line for _, line in written))
    if " " not in used or len(used - set(" ?")) != 1 or used & set(EMPTY + "0") - {" "}:
        return False
    widths = {len("".join(line.split())) for _, line in written}
    is_a_matrix = "1" in used and len(widths) == 1 and not any("11" in line for _, line in written)
    return not is_a_matrix


def _padded(lines: list[Line], written: list[Line]) -> list[Line]:
    """Restore the spaces, and the blank rows, that an editor trims from such a picture."""
    first, last = written[0][0], written[-1][0]
    width = max(len(line) for _, line in written)
    if len(lengths := {len(line) for _, line in lines}) == 1:
        first, last, width = 1, len(lines), lengths.pop()
    check_size(width, last - first + 1)
    return [(number, line.rstrip().ljust(width)) for number, line in lines[first - 1 : last]]


def write(puzzle: Puzzle, picture: Grid | None) -> str:
    assert picture
    return ln.text_of(picture)


def _read_matrix(document: Document, choices: Choices) -> Iterator[Reading]:
    text = re.sub(r"(?<=\d)\.0++(?:e\+00)?\b", "", document.text)  # as NumPy saves it
    if stranger := re.search(r"[^01?\s,;]", text):
        number = text.count("\n", 0, stranger.start()) + 1
        raise FormatError(f"{quoted(stranger[0])} is not 0 or 1", line=number)
    if not choices.format and not re.search(r"\d[ \t,;]*\d", text):
        cause = "a single column of 0 and 1 can be read as matrix or as typed"
        raise FormatError(cause, kind="ambiguous", advice=Advice("choose with {}", "format"))
    rows = ln.filled(ln.numbered(re.sub(r"[ \t,;]", "", text)))
    return (attempt(_picture, [], block, choices) for block in (_blocks(rows) if rows else ()))


def _write_matrix(puzzle: Puzzle, picture: Grid | None) -> str:
    assert picture
    return ln.text_of(" ".join(row.replace("#", "0").replace(".", "1")) for row in picture)


MATRIX = Codec(_read_matrix, _write_matrix, could_read=_could_be_a_matrix)
CODEC = Codec(read, write, could_read=_could_read)
