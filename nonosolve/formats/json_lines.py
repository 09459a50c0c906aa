"""JSON Lines: one puzzle a line."""

import json
from collections.abc import Sequence

from nonosolve.formats.json_text import json_object
from nonosolve.formats.json_text import read as read
from nonosolve.formats.lines import text_of
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    return json.dumps(json_object(puzzle, cells))


def join(parts: Sequence[str]) -> str:
    return text_of(parts)
