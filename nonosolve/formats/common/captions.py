"""Credits and colours as lines of prose, such as `Author: Ann`, for formats with room for text."""

import re
from collections.abc import Iterable
from typing import Any

from nonosolve.palette import WHITE_RGB
from nonosolve.puzzle import CREDITS, Puzzle
from nonosolve.text import one_line

_KEYS = {name: name for name in CREDITS} | {"by": "author", "licence": "license"}


def read_captions(lines: Iterable[str]) -> dict[str, Any]:
    """Keywords for `Puzzle`. The first line without a label is the title."""
    details: dict[str, Any] = {}
    for line in filter(None, map(str.strip, lines)):
        label = re.fullmatch(r'(?s)(\w++)(?: *+:\s*+(.*)| ++"(.*)")', line)
        if ink := re.fullmatch(r"(?i)colou?r ([a-z]):? ++(#[0-9a-f]{3,6})", line):
            letter = ink[1] if ink[1] in "ABCDEF" else ink[1].lower()
            details.setdefault("palette", {})[letter] = ink[2]
        elif paper := re.fullmatch(r"(?i)background:? ++(#[0-9a-f]{3,6})", line):
            details["background"] = paper[1]
        elif label and label[1].lower() in _KEYS:
            details[_KEYS[label[1].lower()]] = label[2] or label[3]
        elif any(map(str.isalnum, line)):  # not a rule under a heading
            details.setdefault("title", line)
    return details


def credit_captions(puzzle: Puzzle) -> list[str]:
    """One line a credit. The label keeps any text from passing for a formula, clue or heading."""
    credits = ((name, getattr(puzzle, name)) for name in CREDITS)
    return [f"{name.title()}: {one_line(text)}" for name, text in credits if text]


def captions(puzzle: Puzzle) -> list[str]:
    lines = credit_captions(puzzle)
    lines += [f"Colour {letter}: {colour}" for letter, colour in puzzle.palette.items()]
    if puzzle.background != WHITE_RGB:
        lines.append(f"Background: {puzzle.background}")
    return lines
