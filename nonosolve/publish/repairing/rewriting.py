"""A file's content with some of its puzzles repaired and all else kept, or else a refusal."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from nonosolve.checking import check
from nonosolve.clues import parts_of
from nonosolve.errors import FormatError
from nonosolve.formats.contract import Choices, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.formats.reading import items_of, puzzles_in, recognised
from nonosolve.formats.registry import Format, format_named
from nonosolve.formats.writing import is_same_content, joined, left_out, part_of
from nonosolve.grid import Grid
from nonosolve.publish.repairing.patching import UNKNOWN_SHAPE, patched
from nonosolve.puzzle import Puzzle


def rewritten(path: str, repaired: Mapping[int, Puzzle], choices: Choices, to: str | None) -> bytes:
    """`repaired` is by each puzzle's place in the file."""
    document = Document.of(stored := Path(path).read_bytes(), path)
    if stored != document.data and not path.lower().endswith(".gz"):
        raise FormatError("it is gzipped, which its name does not say")
    data, (own, found) = document.data, recognised(document, choices)
    before = [item.reading for item in items_of(found, path, choices)]
    if own.name == "typed" and any(isinstance(one, Found) and one.origin for one in before):
        raise FormatError("it is source code")
    format = format_named(to) if to else own
    in_json = [
        (found, repaired[at])
        for at, found in enumerate(before)
        if at in repaired and isinstance(found, Found) and found.origin
    ]
    if len(in_json) == len(repaired) and format.name in ("json", "jsonl"):
        if broken := next((r for r in before if getattr(r, "kind", "") == "syntax"), None):
            raise FormatError(f"a part of it is broken ({broken})")
        # Bytes that are not UTF-8 pass through unchanged.
        text = patched(data.decode(errors="surrogateescape"), in_json)
        content = text.encode(errors="surrogateescape")
    else:
        content = _written_again(data, _all_found(before), repaired, own, format)
    reread = puzzles_in(content, path, choices._replace(format=to or choices.format))
    after = (item.reading for item in reread)
    wanted = [_essence(repaired.get(at, reading)) for at, reading in enumerate(before)]
    if list(map(_essence, after)) != wanted:
        raise FormatError(UNKNOWN_SHAPE)
    return content


def _essence(reading: Reading | Puzzle) -> object:
    """The puzzle, whatever letters its colours have, and whether its goal is at fault."""
    puzzle = reading.puzzle if isinstance(reading, Found) else reading
    if not isinstance(puzzle, Puzzle):
        return None
    clues = [
        [(length, puzzle.palette.get(ink)) for length, ink in parts_of(clue)]
        for clue in puzzle.rows + puzzle.columns
    ]
    return clues, puzzle.height, puzzle.givens, not puzzle.goal or check(puzzle, puzzle.goal).ok


def _all_found(readings: list[Reading]) -> list[tuple[Puzzle, Grid | None]]:
    found = []
    for number, reading in enumerate(readings, 1):
        if not (isinstance(reading, Found) and reading.puzzle):
            raise FormatError(f"its part {number} is no puzzle")
        found.append((reading.puzzle, reading.submission))
    return found


def _written_again(
    data: bytes,
    before: list[tuple[Puzzle, Grid | None]],
    repaired: Mapping[int, Puzzle],
    own: Format,
    format: Format,
) -> bytes:
    """A file that is just as we write it is written anew. In any other text, lines are replaced."""

    def written(puzzles: Mapping[int, Puzzle], format: Format) -> bytes:
        parts = [
            part_of(puzzles.get(at, old), format, cells) for at, (old, cells) in enumerate(before)
        ]
        content = joined(parts, format)
        return content.encode() if isinstance(content, str) else content

    unrepaired = written({}, own)
    if is_same_content(data, unrepaired):
        lost = [name for old, cells in before for name in left_out(old, format, cells, False)]
        if lost:
            raise FormatError(f"the {format.name} format has no place for its {lost[0]}")
        return written(repaired, format)
    if own.binary or format is not own:
        raise FormatError("its formatting, and anything in it but puzzles, would be lost")
    # A goal that the file lacks would have no line to go on.
    alike = {at: p if before[at][0].goal else replace(p, goal=None) for at, p in repaired.items()}
    return _with_lines_replaced(data, unrepaired, written(alike, own))


def _with_lines_replaced(data: bytes, old: bytes, new: bytes) -> bytes:
    """Where our texts `old` and `new` differ, the same line of `data` changes. No other does."""
    lines, old_lines, new_lines = data.splitlines(keepends=True), old.splitlines(), new.splitlines()
    if len(old_lines) != len(new_lines):
        raise FormatError(UNKNOWN_SHAPE)
    places = defaultdict(list)  # of each wording, the last first
    for at in reversed(range(len(lines))):
        places[_wording(lines[at])].append(at)
    for was, now in zip(old_lines, new_lines, strict=True):
        place = places[_wording(was)].pop() if places[_wording(was)] else None
        if was != now:
            if place is None or not was.strip():
                raise FormatError(UNKNOWN_SHAPE)
            lines[place] = lines[place].replace(lines[place].strip(), now.strip())
    return b"".join(lines)


def _wording(line: bytes) -> tuple[bytes, ...]:
    return tuple(re.findall(rb'[^\s,"]+', line))
