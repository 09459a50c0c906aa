"""A bare matrix of 0 and 1, in which 0 is black unless the caller says otherwise."""

import re
from collections.abc import Iterator

from nonosolve.errors import FormatError, quoted
from nonosolve.formats import characters
from nonosolve.formats.entry import Outcome, Source
from nonosolve.formats.lines import text_of
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def read(source: Source) -> Iterator[Outcome]:
    if stranger := re.search(r"[^01?\s,;]", source.text):
        number = source.text.count("\n", 0, stranger.start()) + 1
        raise FormatError(f"line {number}: {quoted(stranger[0])} is not 0 or 1")
    source.text = source.text.replace(",", " ").replace(";", " ").replace(" ", "")
    return characters.read(source)


def write(puzzle: Puzzle, picture: Grid) -> str:
    return text_of(" ".join(row.replace("#", "0").replace(".", "1")) for row in picture)
