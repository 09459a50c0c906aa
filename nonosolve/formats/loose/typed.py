"""Clues typed by a person: a title, the headings `rows` and `columns`, and no sizes."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import captions, read_captions
from nonosolve.formats.common.lines import HEADING, Line, RawClue
from nonosolve.formats.contract import Codec, Found, Reading, Source
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE
from nonosolve.puzzle import Puzzle

_Axes: TypeAlias = list[list[Line]]  # the lines of the rows, and those of the columns
_DIVIDER = "[/;|]"


def read(source: Source) -> Iterator[Reading]:
    prose, axes = _split(ln.stripped(source.text))
    details = read_captions(text for _, text in prose)
    texts = [text for lines in axes for _, text in ln.filled(lines)]
    if all(re.match(r"[\[\]]", text) for text in texts):
        yield Found(_puzzle([_bracketed(lines) for lines in axes], details))
        return
    divider = _DIVIDER
    if not any(re.search(_DIVIDER, text) for text in texts):
        divider = "," if len(texts) == 2 else divider  # a whole axis on one line
    elif _may_divide_blocks(axes):
        joined = [[(n, re.sub(_DIVIDER, " ", text)) for n, text in lines] for lines in axes]
        found = _with_or_without_blanks(joined, details)
        if found.puzzle and ln.plausible(found.puzzle):
            yield found._replace(note=found.note or "each line was read as one clue")
            return
    yield _with_or_without_blanks([_divided(lines, divider) for lines in axes], details)


def _split(lines: list[Line]) -> tuple[list[Line], _Axes]:
    """The lines above the first heading, and those under each, without blanks at either end."""
    prose: list[Line] = []
    blocks: dict[str, list[Line]] = {}
    beside: dict[str, str] = {}
    current = prose
    for number, text in lines:
        if heading := re.match(HEADING, text, re.IGNORECASE):
            name = "rows" if heading[1].lower() == "row" else "columns"
            if blocks.get(name):
                raise FormatError(f"a second heading '{name}'", line=number)
            current = blocks[name] = []
            text = beside[name] = (heading[2] or "").strip(" \t*")
        if current is prose:
            prose.append((number, text))
        elif (text or current) and not re.match(r"#|//|[-=_]{3,}$", text):
            current.append((number, text))
    for name in ("rows", "columns"):
        if not blocks.get(name):
            raise FormatError(f"there is no heading '{name}' with clues under it")
        while not blocks[name][-1][1]:
            blocks[name].pop()
    if all(beside[name] == str(len(ln.filled(block)) - 1) != "0" for name, block in blocks.items()):
        blocks = {name: ln.filled(block)[1:] for name, block in blocks.items()}  # "Rows: 3"
    return prose, [blocks["rows"], blocks["columns"]]


def _may_divide_blocks(axes: _Axes) -> bool:
    """Whether `2;1` may be one clue: each axis has several lines, and none is like `2 1 / 3`."""
    texts = [[text.strip("| ") for _, text in ln.filled(lines)] for lines in axes]
    return (
        min(map(len, texts)) > 1
        and any(re.search(_DIVIDER + r" *\d", text) for text in texts[0] + texts[1])
        and not any(re.search(r"\w[ \t,]++\d", text) for text in texts[0] + texts[1])
    )


def _divided(lines: list[Line], divider: str) -> list[Line]:
    """A line for each clue. A divider at either end of a line adds no clue."""
    clues: list[Line] = []
    for number, text in lines:
        parts = re.split(divider, re.sub(f"^{divider}|{divider}$", "", text), maxsplit=MAX_SIDE)
        clues += [(number, part.strip() or ("0" if text else "")) for part in parts]
        if len(clues) > ln.MAX_LINES:
            raise LimitError(f"so many clues are {ln.PAST_SIDE}", line=number)
    return clues


def _bracketed(lines: list[Line]) -> list[Line]:
    """The clues of `[[2, 1], [], [3]]`, as source code has them."""
    clues: list[Line] = []
    for number, text in lines:
        gaps_and_clues = re.split(r"\[([^\[\]]*+)\]", text, maxsplit=MAX_SIDE + 1)
        clues += [(number, clue.strip() or "0") for clue in gaps_and_clues[1::2]]
        if len(clues) > MAX_SIDE:
            raise LimitError(f"so many clues are {ln.PAST_SIDE}", line=number)
        if any(gap.strip("[],; \t") for gap in gaps_and_clues[::2]):
            raise FormatError("each clue needs its own brackets, as in [[2,1],[3]]", line=number)
    return clues


def _with_or_without_blanks(axes: _Axes, details: dict[str, Any]) -> Found:
    puzzle = _puzzle([ln.filled(lines) for lines in axes], details)
    blanks = [number for lines in axes for number, text in lines if not text]
    if not blanks or () in puzzle.rows + puzzle.columns or max(map(len, axes)) > MAX_SIDE:
        return Found(puzzle)
    if not ln.plausible(puzzle):
        with_blanks = _puzzle(axes, details)
        double_spaced = not any(text for lines in axes for _, text in lines[1::2])
        if not double_spaced or ln.plausible(with_blanks):
            note = f"line {blanks[0]} is blank and was read as an empty clue"
            return Found(with_blanks, note=note)
    return Found(puzzle, note=f"line {blanks[0]} is blank and was skipped; an empty clue is 0")


def _puzzle(axes: _Axes, details: dict[str, Any]) -> Puzzle:
    return Puzzle(ln.clues(axes[0], _clue), ln.clues(axes[1], _clue), **details)


def _clue(text: str) -> RawClue:
    return () if text in ("-", "–", "—") else ln.clue(text, ln.lettered_block)


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    prose = captions(puzzle)
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([*prose, *[""] * bool(prose), "rows", *rows, "", "columns", *columns])


CODEC = Codec(read, write)
