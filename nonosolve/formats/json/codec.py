"""Puzzles as JSON and as JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from nonosolve.errors import NonogramError, on_line, within
from nonosolve.formats.common.lines import text_of
from nonosolve.formats.contract import ID_KEY, Choices, Codec, Identified, id_in
from nonosolve.formats.document import Document
from nonosolve.formats.json.keys import Field
from nonosolve.formats.json.level import puzzles_in
from nonosolve.formats.json.text import COMMENTS_ABOVE, records_in
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle


def _could_read(text: str) -> object:
    """Lines of `[1, 2]` are typed clues, and so are two tables unless they are of 0 and 1."""
    text = COMMENTS_ABOVE.sub("", text)
    is_of_bits = re.search(r"\b1, ?0|\b0, ?1\b", text) and not re.search("[2-9]", text)
    is_typed = re.match(r"\[[\d\s,]*\]", text) or (
        re.search(r"\] *\n\s*\[\s*\[", text) and not is_of_bits
    )
    return re.match(r"\[|\{\s*(?:'?[^\W\d]|[\"/])|/\*", text) and not is_typed


def read(document: Document, choices: Choices) -> Iterator[Identified]:
    for place, line, value in records_in(document.text):
        own_id = id_in(value, choices.id_key)
        own_id = id_in(value, ID_KEY) if own_id is None else own_id  # the other may be the answers'
        is_broken = isinstance(value, NonogramError)
        for reading in [value] if is_broken else puzzles_in(value, choices, place):
            if isinstance(reading, NonogramError) and (line or place[1:]):
                on_line(reading, line) if line else within(reading, Field(place, value).label)
            yield Identified(reading, own_id)


def json_object(puzzle: Puzzle, cells: Grid | None) -> dict[str, Any]:
    return puzzle.to_json() | ({"grid": list(cells)} if cells else {})


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    """One key a line, and one row of a grid a line, so that the picture shows."""
    members = []
    for key, value in json_object(puzzle, cells).items():
        text = json.dumps(value, indent=4 if key in ("goal", "givens", "grid") else None)
        members.append(f'  "{key}": ' + text.replace("\n]", "\n  ]"))
    return "{\n" + ",\n".join(members) + "\n}"


def with_member(part: str, key: str, value: object) -> str:
    """What `write` gave, or a line of JSON Lines, with one more key."""
    gap, end = ("\n  ", "\n") if "\n" in part else (" ", "")
    return f"{part[:-1].rstrip()},{gap}{json.dumps(key)}: {json.dumps(value)}{end}}}"


def join(parts: Sequence[str]) -> str:
    return f"{parts[0]}\n" if len(parts) == 1 else "[\n" + ",\n".join(parts) + "\n]\n"


LINES = Codec(read, lambda puzzle, cells: json.dumps(json_object(puzzle, cells)), text_of)
CODEC = Codec(read, write, join, _could_read)
