"""Netpbm bitmaps, plain (`P1`) and raw (`P4`). A 1 is black."""

import re
from collections.abc import Iterator

from nonosolve.errors import FormatError, LimitError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid, grid_of
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.puzzle import Puzzle

_GAP = rb"(?>(?:\s|#[^\r\n]*)+)"
_HEADER = re.compile(rb"\s*+P([14])%s(\d++)%s(\d++)(?:#[^\r\n]*+)?\s" % (_GAP, _GAP))
_TO_INKS = bytes.maketrans(b"01", b"\0\1")
_LINE_LENGTH = 70


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    data, at = document.data if document.data.startswith(b"P4") else document.text.encode(), 0
    end = len(data.rstrip())
    while at < end:
        header = _HEADER.match(data, at)
        if not header:
            raise FormatError(f"byte {at + 1}: expected P1 or P4, the width and the height")
        width, height = (ln.whole_number(number.decode()) for number in header.group(2, 3))
        check_size(width, height)
        digits, at = (_plain if header[1] == b"1" else _raw)(data, header.end(), width, height)
        yield Found(None, grid_of(digits.translate(_TO_INKS), width))


def _plain(data: bytes, start: int, width: int, height: int) -> tuple[bytes, int]:
    """The pixels as digits, and where they end."""
    body = re.compile(rb"(?>(?:[01\s]+|#.*)*)").match(data, start)
    end = body.end() if body else start
    if end - start > 16 * MAX_SIDE**2:
        raise LimitError(f"so many pixels are {ln.PAST_SIDE}")
    if data[end : end + 1] not in (b"", b"P"):
        number, stranger = data.count(b"\n", 0, end) + 1, data[end : end + 1].decode("latin-1")
        raise FormatError(f"{quoted(stranger)} is not 0 or 1", line=number)
    digits = re.sub(rb"#.*", b"", data[start:end]).translate(None, b" \t\n\r\f\v")
    if len(digits) != width * height:
        raise FormatError(f"{width}x{height} needs {width * height:,} pixels, not {len(digits):,}")
    return digits, end


def _raw(data: bytes, start: int, width: int, height: int) -> tuple[bytes, int]:
    stride = (width + 7) // 8
    end = start + stride * height
    if end > len(data):
        raise FormatError(
            f"the pixels are cut short: {len(data) - start:,} of {end - start:,} bytes"
        )
    rows = (int.from_bytes(data[at : at + stride]) for at in range(start, end, stride))
    return "".join(f"{row:0{stride * 8}b}"[:width] for row in rows).encode(), end


def write(puzzle: Puzzle, picture: Grid | None) -> str:
    assert picture
    rows = [row.replace("#", "1").replace(".", "0") for row in picture]
    starts = range(0, puzzle.width, _LINE_LENGTH)
    pieces = [row[at : at + _LINE_LENGTH] for row in rows for at in starts]
    return ln.text_of(["P1", f"{puzzle.width} {puzzle.height}", *pieces])


CODEC = Codec(read, write)
