"""puzz.link URLs. Each line has a fixed number of slots, which list its last block first."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from nonosolve.errors import FormatError, quoted
from nonosolve.formats import lines as ln
from nonosolve.formats.entry import Found, Outcome, Source
from nonosolve.grid import Grid
from nonosolve.limits import check_size
from nonosolve.puzzle import Puzzle

_LONGEST_GAP = 20  # "z"


def read(source: Source) -> Iterator[Outcome]:
    return ln.one_a_line(source.text, _read_link)


def _slot_counts(width: int, height: int) -> list[int]:
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def _read_link(text: str) -> Found:
    match = re.search(
        r"\?nonogram/(?:[^/0-9][^/?]*+/){0,4}([0-9]+)/([0-9]+)(?:/([^/&#]*)|$)", text.lower()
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
            raise FormatError(f"{where}: there are more clues than the size has room for")
        if token == ".":
            raise FormatError(f"{where}: blotted clues ('?', of unknown length) are not supported")
        if len(token) > 1 or token in "0123456789abcdef":
            slots.append(int(token.lstrip("-+"), 16))
        elif "g" <= token <= "z":
            slots += [0] * (ord(token) - ord("f"))
        else:
            raise FormatError(f"{where}: {quoted(token)} is not part of a clue")
    return slots


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    slots: list[int] = []
    counts = _slot_counts(puzzle.width, puzzle.height)
    for at, (clue, count) in enumerate(zip(puzzle.columns + puzzle.rows, counts, strict=True)):
        lengths = [block for block in reversed(clue) if isinstance(block, int)]
        if len(lengths) > count or max(lengths, default=0) > 0xFFF:
            line = f"column {at + 1}" if at < puzzle.width else f"row {at - puzzle.width + 1}"
            raise FormatError(f"{line}: the puzzlink format has no room for so long a clue")
        slots += lengths + [0] * (count - len(lengths))
    data = []
    for length, run in groupby(slots):
        repeats = len(list(run))
        if length:
            token = f"{length:x}"
            data.append((("", "-", "+")[len(token) - 1] + token) * repeats)
        else:
            whole, rest = divmod(repeats, _LONGEST_GAP)
            data.append("z" * whole + (chr(ord("f") + rest) if rest else ""))
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{''.join(data)}"


def join(parts: Sequence[str]) -> str:
    return ln.text_of(parts)
