"""Finding a grid of a known size in a message, among prose, quote marks and row numbers.

Only the size guides the search. Whether a grid fits the clues never does.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from nonosolve.errors import FormatError, GridError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.lines import Line
from nonosolve.formats.common.marks import CROSSES, EMPTY, FILLED, grid_from_marks
from nonosolve.formats.contract import Found, Source, notes
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_MOST_GRIDS = 200
_BREAKS = re.compile(r"""[][(){}"'`<>:=→←]|//""")
_LABEL = re.compile(
    r"^[\s>|*]*+(?:(?i:row|line|r)\s*+)?\d++\**+(?:[.:)]\**+|(?=[\s|]))|^[\s>]*+[-*•](?= )"
)


def _bars_as_cells(text: str) -> str:
    return re.sub(r"(?<=\|) *+(?=\|)", ".", text)


# Ways to undress a line. Each is tried on the whole text.
_VIEWS: tuple[Callable[[str], str], ...] = (
    str,
    lambda text: _LABEL.sub("", text),
    lambda text: text.replace("|", ":"),
    _bars_as_cells,
    lambda text: _bars_as_cells(re.sub(r"^\s*\|[^|]*", "", text)),
)


def grid_within(source: Source) -> Found:
    """Raises GridError if there are two, and FormatError if there is none."""
    puzzle = source.puzzle
    assert puzzle
    text = re.sub(
        r"\[(\S| )\](?= ?\[.\])|(?<=\] )\[(\S| )\]|(?<=\])\[(\S| )\]",
        _boxed,
        source.text.replace("\ufe0f", "").replace("│", "|"),
    )
    lines = [
        line
        for line in ln.numbered(text)
        if not re.fullmatch(r"[\s>]*+[|+][-=+|: ]*?--[-=+|: ]*+", line[1])
    ]
    letters = "".join(puzzle.palette) + "".join(puzzle.palette).upper()
    symbols = FILLED + EMPTY.strip() + CROSSES + "?" + (letters or "BWOo")
    found: dict[Grid, tuple[int, bool]] = {}
    read: set[int] = set()
    legend = re.search(
        r"(?i)\b([01])s? *(?:=|:|is|are|for|means?) *(?:a )?(?:filled|black|shaded)", text
    )
    black = int(legend[1]) if legend else source.black
    doubtful: dict[int, set[int]] = {}  # the lines of each stretch that is nearly a grid
    for view in _VIEWS:
        for alphabet in (symbols, "01?", "1._-?"):
            for block in _blocks([(n, view(text)) for n, text in lines], alphabet, puzzle):
                with suppress(GridError):
                    if len(block) == puzzle.height:
                        grid, from_matrix = grid_from_marks(
                            [row for _, row in block], black, puzzle
                        )
                        found.setdefault(grid, (block[0][0], from_matrix))
                        if len(found) > _MOST_GRIDS:
                            raise FormatError("there are many different grids; keep one")
                        read.update(number for number, _ in block)
                        continue
                if len(block) >= max(2, puzzle.height - 1) and block[0][0] not in doubtful:
                    doubtful[block[0][0]] = {number for number, _ in block}
    # A blank form is nobody's answer, and nor is a step on the way to another grid.
    drafts = {grid for grid in found for other in found if grid != other and _leads_to(grid, other)}
    starts = {number for grid, (number, _) in found.items() if grid not in drafts}
    spoilt = [first for first, numbers in doubtful.items() if numbers.isdisjoint(read)]
    if len(found) - len(drafts) > 1 or (starts and spoilt):
        first, second = (sorted({*starts, *spoilt}) * 2)[:2]
        raise GridError(f"there are two different grids, at lines {first} and {second}; keep one")
    if not starts:
        near = f"; the one at line {spoilt[0]} has another size, or unclear marks" if spoilt else ""
        raise FormatError(f"there is no grid of {puzzle.height} rows of {puzzle.width} cells{near}")
    found = {grid: place for grid, place in found.items() if grid not in drafts}
    ((grid, (number, from_matrix)),) = found.items()
    said = f"the text says that {black} is filled" if legend and from_matrix else None
    return Found(None, grid, from_matrix, notes(f"the grid was taken from line {number}", said))


def _leads_to(draft: Grid, grid: Grid) -> bool:
    marks = str(draft).replace("\n", "")
    if not marks.strip(".?"):
        return bool(str(grid).strip(".?\n")) or marks > str(grid)
    return all(mark in ("?", cell) for mark, cell in zip(marks, "".join(grid), strict=True))


def _boxed(match: re.Match[str]) -> str:
    return (match[1] or match[2] or match[3]).replace(" ", ".")


def _blocks(lines: list[Line], alphabet: str, puzzle: Puzzle) -> Iterator[list[Line]]:
    """Each unbroken stretch of rows of the puzzle's width. Blank lines break only a whole one."""
    width, height = puzzle.width, puzzle.height
    block: list[Line] = []
    for number, text in [*lines, (0, "end")]:
        runs = list(_runs(text, alphabet))
        for run in runs:
            if len(run) == width * height > width:
                yield [(number, run[at : at + width]) for at in range(0, len(run), width)]
        rows = [(number, run) for run in runs if len(run) == width]
        # A row of another width belongs to the grid, and spoils it.
        ragged = (
            block
            and not rows
            and len(runs) == 1
            and abs(len(runs[0]) - width) <= 1 < len(set(runs[0]))
        )
        block += rows or [(number, "")] * bool(ragged) * (height + 1)
        if block and not rows and not ragged and (text.strip("> \t") or len(block) >= height):
            yield _without_rules(block, height)
            block = []


def _runs(text: str, alphabet: str) -> Iterator[str]:
    """The marks of each stretch of a line that has nothing else but separators."""
    for part in _BREAKS.split(text):
        words = re.split(r"[\s,;|/&\\]++", part)
        for marks, run in groupby(filter(None, words), key=lambda word: not word.strip(alphabet)):
            if marks:
                yield "".join(run)


def _without_rules(block: list[Line], height: int) -> list[Line]:
    """A line above or below, in a character that the grid does not use, only looks like a row."""
    for edge, rest in ((0, block[1:]), (-1, block[:-1])):
        used = set(block[edge][1])
        if (
            len(block) > height
            and used <= set("-_*")
            and used.isdisjoint("".join(row for _, row in block[1:-1]))
            and used
        ):
            return _without_rules(rest, height)
    return block
