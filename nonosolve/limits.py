"""The limits on input."""

from nonosolve.errors import LimitError, PuzzleError

MAX_SIDE = 1024
MAX_COLOURS = 32
MAX_FILE_BYTES = 64 * 2**20
MAX_IMAGE_PIXELS = 50_000_000
MAX_PRINTED_MARKS = 100_000
MAX_PLACEMENTS = 10_000
MAX_BLOCK_LENGTH = 2**31 - 1


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise LimitError(f"{width}x{height} is past the limit of {MAX_SIDE:,} cells a side")
    if min(width, height) < 1:
        raise PuzzleError("there must be at least one row and one column")


def check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise LimitError(f"the content is past the limit of {MAX_FILE_BYTES >> 20} MB a file")
