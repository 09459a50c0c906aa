"""The text that puzz.link's editor saves: the height, the width, then a bordered table."""

import re
from collections.abc import Iterator

from nonosolve.errors import FormatError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_SYMBOLS = {"#": "#", "+": ".", ".": "."}


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    lines = ln.filled(ln.stripped(document.text.replace("/", "\n")))
    if len(lines) < 4 or not re.fullmatch(r"pzprv3(\.1)? nonogram", f"{lines[0][1]} {lines[1][1]}"):
        raise FormatError("expected pzprv3, nonogram, the height and the width")
    height, width = ln.size(lines[2][1], "height", 3), ln.size(lines[3][1], "width", 4)
    top, left = (height + 1) // 2, (width + 1) // 2
    table = [(number, ln.words_of(text)) for number, text in lines[4 : 4 + top + height]]
    if [len(cells) for _, cells in table] != [left + width] * (top + height):
        raise FormatError(f"{width}x{height} needs {top + height} lines of {left + width} cells")
    texts = [(number, " ".join(cells[:left])) for number, cells in table[top:]]
    texts += [
        (5, " ".join(cells[at] for _, cells in table[:top])) for at in range(left, left + width)
    ]
    # A clue that the player has ticked off is led by a "c".
    rows, columns = (
        ln.clues(axis, lambda text: ln.clue(re.sub("[.c]", "", text).replace("-", "?")))
        for axis in (texts[:height], texts[height:])
    )
    marks = [ln.coded_row((n, " ".join(cells[left:])), width, _SYMBOLS) for n, cells in table[top:]]
    yield Found(Puzzle(rows, columns), Grid(marks) if "#" in "".join(marks) else None)


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    top, left = (puzzle.height + 1) // 2, (puzzle.width + 1) // 2
    if max(map(len, puzzle.rows)) > left or max(map(len, puzzle.columns)) > top:
        raise FormatError("the pzprv3 format has no room for a clue that does not fit its line")
    stacks = [["."] * (top - len(clue)) + [*map(str, clue)] for clue in puzzle.columns]
    table = [["."] * left + list(level) for level in zip(*stacks, strict=True)]
    table += [
        ["."] * (left - len(clue)) + [*map(str, clue)] + ["."] * puzzle.width
        for clue in puzzle.rows
    ]
    head = ["pzprv3", "nonogram", str(puzzle.height), str(puzzle.width)]
    return ln.text_of(head + [" ".join(row) + " " for row in table])


CODEC = Codec(read, write)
