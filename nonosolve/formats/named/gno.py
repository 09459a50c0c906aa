"""Gnonograms' `.gno`: sections under headings, of which only the first three letters count."""

from collections.abc import Iterator
from typing import Any

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.lines import Line, RawClue
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle
from nonosolve.text import one_line

_SYMBOLS = {"2": "#", "1": ".", "0": "?"}
_Sections = dict[str, list[Line]]  # each starts with its heading


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    sections = _sections(document.text)
    if "dim" not in sections:
        raise FormatError("there is no [Dimensions] section")
    sizes = [(number, word) for number, text in sections["dim"][1:] for word in text.split(None, 2)]
    if len(sizes) != 2:
        raise FormatError("expected the height and the width", line=sections["dim"][0][0])
    height, width = (
        ln.size(word, name, number)
        for (number, word), name in zip(sizes, ("height", "width"), strict=True)
    )
    goal, details = _grid(sections, "sol", width, height), _credits(sections)
    if goal and not sections.keys() & {"row", "col"}:
        puzzle = Puzzle.from_grid(goal, **details)
    else:
        rows, columns = _clues(sections, "row", height), _clues(sections, "column", width)
        puzzle = Puzzle(rows, columns, goal=goal if goal and goal.complete else None, **details)
    yield Found(puzzle, _grid(sections, "wor", width, height))


def _sections(text: str) -> _Sections:
    sections: _Sections = {}
    current: list[Line] = []
    for number, line in ln.stripped(text):
        if line.startswith("[") and line.endswith("]"):
            key = line[1:].lstrip()[:3].lower()
            if key in sections and key in ("dim", "row", "col", "wor"):
                raise FormatError(f"a second {quoted(line)}", line=number)
            current = sections[key] = []
        current.append((number, line))
    return sections


def _credits(sections: _Sections) -> dict[str, Any]:
    description = [text for _, text in sections.get("des", [])[1:]]
    if len(description) > 5 and not any(description[::2]):
        description = description[1::2]  # a double-spaced file
    title, author, *_ = *description, "", ""
    if author[:4].isdigit() and author[4:5] in ("-", "/"):
        author = ""  # the date, moved up by a dropped blank line
    license = next((text for _, text in ln.filled(sections.get("lic", [])[1:])), None)
    return {"title": title, "author": author, "license": license}


def _clues(sections: _Sections, axis: str, wanted: int) -> list[RawClue]:
    if axis[:3] not in sections:
        raise FormatError(f"there is no [{axis.title()} clues] section")
    heading, *lines = ln.filled(sections[axis[:3]])
    return ln.clues(ln.exactly(lines, wanted, f"{axis} clue", heading[0]))


def _grid(sections: _Sections, key: str, width: int, height: int) -> Grid | None:
    lines = ln.filled(sections.get(key, []))
    if len(lines) < 2:
        return None
    rows = ln.exactly(lines[1:], height, "grid row", lines[0][0])
    return Grid([ln.coded_row(line, width, _SYMBOLS) for line in rows])


def _text(credit: str | None) -> str:
    """A line that cannot pass for a heading, in a format with no escapes."""
    line = one_line(credit or "").strip()
    return line.replace("[", "(").replace("]", ")") if line.startswith("[") else line


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    lines = ["[Description]", _text(puzzle.title), _text(puzzle.author)]
    if puzzle.license:
        lines += ["[License]", _text(puzzle.license)]
    lines += ["[Dimensions]", str(puzzle.height), str(puzzle.width)]
    lines += ["[Row clues]", *ln.clue_lines(puzzle.rows, ", ")]
    lines += ["[Column clues]", *ln.clue_lines(puzzle.columns, ", ")]
    digits = str.maketrans("".join(_SYMBOLS.values()), "".join(_SYMBOLS))
    for heading, grid in (("[Solution grid]", puzzle.goal), ("[Working grid]", cells)):
        if grid:
            lines += [heading, *(" ".join(row.translate(digits)) for row in grid)]
    return ln.text_of(lines)


CODEC = Codec(read, write)
