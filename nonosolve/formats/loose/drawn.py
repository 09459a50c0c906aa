"""A puzzle drawn in characters, with or without rules. It is cut into cells and read as a sheet."""

import re
from bisect import bisect

from nonosolve.errors import FormatError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import adds_up
from nonosolve.formats.common.lines import Line
from nonosolve.formats.contract import Choices, Found, attempt
from nonosolve.formats.sheets.border import read_sheet
from nonosolve.formats.sheets.table import Row, Table, check_extent, is_text, line_and_cell

_BOXES = str.maketrans("│┃║─━═┼╋╬├┤┬┴┌┐└┘╔╗╚╝╠╣╦╩", "|||---" + "+" * 19)


def read(text: str, choices: Choices) -> Found:
    text = text.translate(_BOXES).expandtabs().replace("<br>", " ")
    lines = [line for line in ln.numbered(text) if not _is_rule(line[1])]
    check_extent(max((len(text) for _, text in lines), default=0) // 8, len(lines))
    prose = [(number, [text.strip()]) for number, text in lines if is_text(text.strip())]
    lines = [line for line in lines if not is_text(line[1].strip())]
    readings = [
        attempt(read_sheet, Table(sorted(prose + rows), line_and_cell), choices)
        for rows in (_between_bars(lines), _by_position(lines))
        if rows
    ]
    bordered = [r for r in readings if isinstance(r, Found) and r.puzzle and not r.puzzle.goal]
    sound = [found for found in bordered if found.puzzle and adds_up(found.puzzle)]
    if chosen := sound or bordered * ("|" in text):
        return chosen[0]
    errors = (reading for reading in readings if not isinstance(reading, Found))
    raise next(errors, FormatError("there is no grid with clues beside it"))


def _is_rule(text: str) -> bool:
    if re.search(r"--|==|\+-|-\+", text):
        return not text.strip("-=+|: ")
    return not text.strip(" ") or (not text.strip("_ ") and "___" in text)


def _between_bars(lines: list[Line]) -> list[Row]:
    """Every line has the same bars, though they need not line up, as in Markdown."""
    rows = [(number, [cell.strip(" _") for cell in text.split("|")]) for number, text in lines]
    if len({len(cells) for _, cells in rows}) != 1 or len(rows[0][1]) < 3:
        return []
    # What lies outside the outer bars is no cell.
    start, end = (not any(cells[at] for _, cells in rows) for at in (0, -1))
    return [(number, cells[start : len(cells) - end]) for number, cells in rows]


def _by_position(lines: list[Line]) -> list[Row]:
    """A column is a stretch that is written on, between stretches that are blank in every line."""
    if not lines:
        return []
    ruled = max((text for _, text in lines), key=lambda text: text.count("|"))
    taken = bytearray(max(len(text) for _, text in lines) + 1)
    for _, text in lines:
        for word in re.finditer(r"[^\s|]+", text):
            taken[word.start() : word.end()] = b"\1" * len(word[0])
    for cell in re.finditer(r"(?<=\|) +(?=\|)", ruled):  # a column with no clue and no mark
        if 1 not in taken[cell.start() : cell.end()]:
            taken[cell.start()] = 1
    starts = [run.start() for run in re.finditer(b"\1+", taken)]
    rows = []
    for number, text in lines:
        cells = [""] * len(starts)
        for word in re.finditer(r"[^\s|_]+", text):
            at = bisect(starts, word.start()) - 1
            cells[at] = f"{cells[at]} {word[0]}".strip()
        rows.append((number, cells))
    return rows
