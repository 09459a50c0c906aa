"""puzz.link URLs. Each line has a fixed number of slots, which list its last block first."""

import re
from collections.abc import Iterator
from itertools import groupby

from nonosolve.clues import parts_of
from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.limits import check_size
from nonosolve.puzzle import Puzzle

_LONGEST_GAP = 20  # "z"
_LONGEST_BLOCK = 255  # the site has no form for more, though `+` and three digits are still read


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    return ln.one_a_line(document.text, _read_link)


def _slot_counts(width: int, height: int) -> list[int]:
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def _read_link(text: str) -> Found:
    match = re.search(
        r"\?nonogram(?:_edit|_play)?/(?:[^/0-9][^/?]*+/){0,4}([0-9]+)/([0-9]+)(?:/([^/&#]*)|$)",
        text.lower(),
    )
    if not match:
        raise FormatError(f"{quoted(text)} is not a link with ?nonogram/WIDTH/HEIGHT/DATA")
    width, height = ln.whole_number(match[1]), ln.whole_number(match[2])
    check_size(width, height)
    counts = _slot_counts(width, height)
    slots, clues, at = _slots(match[3] or "", sum(counts)), [], 0
    for count in counts:
        clues.append([length for length in reversed(slots[at : at + count]) if length])
        at += count
    return Found(Puzzle(clues[width:], clues[:width]))


def _slots(data: str, total: int) -> list[int]:
    slots: list[int] = []
    for match in re.finditer(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.", data):
        token, where = match[0], f"character {match.start() + 1} of the data"
        if len(slots) >= total:
            raise FormatError("there are more clues than the size has room for", at=where)
        if token == ".":
            raise FormatError("blotted clues ('?', of unknown length) are not supported", at=where)
        if len(token) > 1 or token in "0123456789abcdef":
            slots.append(int(token.lstrip("-+"), 16))
        elif "g" <= token <= "z":
            slots += [0] * (ord(token) - ord("f"))
        else:
            raise FormatError(f"{quoted(token)} is not part of a clue", at=where)
    return slots


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    slots: list[int] = []
    counts = _slot_counts(puzzle.width, puzzle.height)
    for at, (clue, count) in enumerate(zip(puzzle.columns + puzzle.rows, counts, strict=True)):
        lengths = [length for length, _ in reversed(parts_of(clue))]
        if len(lengths) > count or max(lengths, default=0) > _LONGEST_BLOCK:
            line = f"column {at + 1}" if at < puzzle.width else f"row {at - puzzle.width + 1}"
            raise FormatError(
                f"the puzzlink format has no room for it; a block is at most {_LONGEST_BLOCK}",
                at=line,
            )
        slots += lengths + [0] * (count - len(lengths))
    data = []
    for length, run in groupby(slots):
        repeats = len(list(run))
        if length:
            data.append(f"{'-' * (length > 15)}{length:x}" * repeats)
        else:
            whole, rest = divmod(repeats, _LONGEST_GAP)
            data.append("z" * whole + (chr(ord("f") + rest) if rest else ""))
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{''.join(data)}"


CODEC = Codec(read, write, ln.text_of)
