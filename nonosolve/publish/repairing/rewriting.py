"""A file's content with some of its puzzles repaired, and all else kept or said to be dropped."""

import re
from collections.abc import Mapping
from pathlib import Path

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.content import tidy_text, unpacked
from nonosolve.formats.contract import Choices, Found, Reading
from nonosolve.formats.reading import readings, source_of
from nonosolve.formats.registry import FORMATS, Format, format_named, format_of_suffix
from nonosolve.formats.writing import joined, left_out, part_of
from nonosolve.publish.repairing.patching import UNKNOWN_SHAPE, patched
from nonosolve.puzzle import Puzzle
from nonosolve.text import counted

_MOST_NAMED = 3


def rewritten(
    path: str, repaired: Mapping[int, Puzzle], choices: Choices, to: str | None
) -> tuple[bytes, str | None]:
    """The new content, and what it drops. `repaired` is by each puzzle's place in the file."""
    data, source = unpacked(Path(path).read_bytes()), source_of(choices)
    before = list(readings(data, path, source))
    if source.read_as == "code":
        raise FormatError("it is source code")
    format = format_named(to or str(source.read_as))
    changes = [(found, repaired[at]) for at, found in enumerate(before) if at in repaired]
    changed = [(found, new) for found, new in changes if isinstance(found, Found) and found.origin]
    if len(changed) == len(changes) and format.name in ("json", "jsonl"):
        if broken := next((r for r in before if getattr(r, "kind", "") == "syntax"), None):
            raise FormatError(f"a part of it is broken ({broken})")
        # Bytes that are not UTF-8 pass through unchanged.
        text = patched(data.decode(errors="surrogateescape"), changed)
        content, loss = text.encode(errors="surrogateescape"), None
    else:
        content, loss = _anew(data, before, repaired, format, FORMATS[str(source.read_as)])
        if loss and not _is_named_as_a_puzzle(path):
            raise FormatError("it holds more than puzzles, and its name is not a puzzle file's")
    after = readings(content, path, source_of(choices._replace(format=to or choices.format)))
    wanted = [_essence(repaired.get(at, reading)) for at, reading in enumerate(before)]
    if list(map(_essence, after)) != wanted:
        raise FormatError(UNKNOWN_SHAPE)
    return content, loss


def _is_named_as_a_puzzle(path: str) -> bool:
    has_a_suffix = Path(path.lower().removesuffix(".gz")).suffix
    return not has_a_suffix or format_of_suffix(path) is not None


def _essence(reading: Reading | Puzzle) -> object:
    """The puzzle, whatever letters its colours have."""
    puzzle = reading.puzzle if isinstance(reading, Found) else reading
    if not isinstance(puzzle, Puzzle):
        return None
    clues = [
        [
            block if isinstance(block, int) else (block[0], puzzle.palette[block[1]])
            for block in clue
        ]
        for clue in puzzle.rows + puzzle.columns
    ]
    return clues, puzzle.height, puzzle.givens


def _anew(
    data: bytes, before: list[Reading], repaired: Mapping[int, Puzzle], format: Format, own: Format
) -> tuple[bytes, str | None]:
    parts, lost = [], dict[str, None]()
    for at, found in enumerate(before):
        if not (isinstance(found, Found) and found.puzzle):
            raise FormatError(f"its puzzle {at + 1} cannot be read")
        parts.append(part_of(repaired.get(at, found.puzzle), format, found.submission))
        lost |= dict.fromkeys(left_out(found.puzzle, format, found.submission, filled=False))
        if any(note.kind == "left_out" for note in found.notes):
            lost["parts that the reader left out"] = None
    content = joined(parts, format)
    content = content.encode() if isinstance(content, str) else content
    dropped = [f"the {name}" for name in lost]
    if own.binary or format.binary or data.startswith(b"P4"):
        dropped.append("its formatting, and anything in it but puzzles")
    else:
        dropped += _lost_lines(tidy_text(data), content.decode())
    return (
        content,
        f"written anew as {format.name}, dropping {', '.join(dropped)}" if dropped else None,
    )


def _lost_lines(old: str, new: str) -> list[str]:
    """Those with a word that the new text lacks, such as comments and unknown keywords."""

    def words(text: str) -> set[str]:
        found = re.findall(r"(?m)[^\W\d_]{2,}|^[#%;/]++ ?\d.*", text.lower())
        return {word for word in found if len(set(word)) > 1}

    kept = words(new)
    lines = [(n, line) for n, line in enumerate(old.split("\n"), 1) if not words(line) <= kept]
    named = [f"line {number} ({quoted(line.strip())})" for number, line in lines[:_MOST_NAMED]]
    more = len(lines) - len(named)
    return [*named, f"{counted(more, 'more line')}"] if more else named
