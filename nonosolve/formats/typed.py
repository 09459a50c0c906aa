"""Clues typed by a person: a title, the headings `rows` and `columns`, and no sizes."""

import re
from collections.abc import Iterator

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats import lines as ln
from nonosolve.formats.captions import captions, read_captions
from nonosolve.formats.entry import Found, Outcome, Source
from nonosolve.formats.lines import Line, RawClue
from nonosolve.formats.recognition import HEADING
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE
from nonosolve.puzzle import Puzzle


def read(source: Source) -> Iterator[Outcome]:
    prose, blocks = _split(ln.stripped(source.text))
    details = read_captions(text for _, text in prose)
    for name in ("rows", "columns"):
        if not blocks.get(name):
            raise FormatError(f"there is no heading '{name}' with clues under it")
    rows, columns = blocks["rows"], blocks["columns"]
    puzzle = Puzzle(
        ln.clues(ln.filled(rows), _clue), ln.clues(ln.filled(columns), _clue), **details
    )
    blanks = [number for number, text in rows + columns if not text]
    if not blanks or () in puzzle.rows + puzzle.columns or max(len(rows), len(columns)) > MAX_SIDE:
        yield Found(puzzle)
        return
    if not ln.plausible(puzzle):
        with_blanks = Puzzle(ln.clues(rows, _clue), ln.clues(columns, _clue), **details)
        double_spaced = not any(text for _, text in rows[1::2] + columns[1::2])
        if not double_spaced or ln.plausible(with_blanks):
            note = f"line {blanks[0]} is blank and was read as an empty clue"
            yield Found(with_blanks, note=note)
            return
    yield Found(puzzle, note=f"line {blanks[0]} is blank and was skipped; an empty clue is 0")


def _split(lines: list[Line]) -> tuple[list[Line], dict[str, list[Line]]]:
    """The lines above the first heading, and those under each, without blanks at either end."""
    prose: list[Line] = []
    blocks: dict[str, list[Line]] = {}
    current = prose
    for number, text in lines:
        if heading := re.match(HEADING, text, re.IGNORECASE):
            name = "rows" if heading[1].lower() == "row" else "columns"
            if blocks.get(name):
                raise FormatError(f"line {number}: a second heading '{name}'")
            current = blocks[name] = []
            text = (heading[2] or "").strip()
        if current is prose:
            prose.append((number, text))
        elif (text or current) and not re.match(r"#|//|[-=_]{3,}$", text):
            parts = re.split("[/;|]", text.removesuffix(";"), maxsplit=MAX_SIDE)
            current += [(number, part.strip() or ("0" if text else "")) for part in parts]
            if len(current) > ln.MAX_LINES:
                raise LimitError(f"line {number}: so many clues are {ln.PAST_SIDE}")
    for block in blocks.values():
        while block and not block[-1][1]:
            block.pop()
    return prose, blocks


def _clue(text: str) -> RawClue:
    return () if text in ("-", "–", "—") else ln.clue(text, ln.lettered_block)


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    prose = captions(puzzle)
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([*prose, *[""] * bool(prose), "rows", *rows, "", "columns", *columns])
