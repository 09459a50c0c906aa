"""Jan Wolter's webpbn XML: a set of puzzles, each with colours, clues and pictures."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from html import escape
from typing import Any

from nonosolve.clues import blocks_of
from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.colours import Colour, assign_letters, with_letters
from nonosolve.formats.contract import Choices, Codec, Found, Reading, attempt
from nonosolve.formats.document import Document
from nonosolve.formats.named.xml_stream import Element, elements
from nonosolve.grid import SYMBOLS, Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.palette import BLACK_RGB, WHITE_RGB, read_colour
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.text import one_line

_TAG_OF = {
    "title": "title",
    "author": "author",
    "copyright": "copyright",
    "catalogue": "id",
    "description": "description",
}
_INHERITED = ("author", "copyright")
_LICENSE = "License: "  # there is no element for it, so it is a note
_UNDECIDED = ""  # in place of a colour's name


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    for root, element in elements(document.text, "puzzle"):
        outcome = attempt(_puzzle, element, root)
        yield outcome if isinstance(outcome, Found) else on_line(outcome, element.line)


def _puzzle(element: Element, root: Element) -> Found:
    if (kind := element.word("type", "grid")) != "grid":
        what = "triddlers (triangular grids)" if kind == "triddler" else f"{quoted(kind)} puzzles"
        raise FormatError(f"{what} are not supported")
    colours, names = _colours(element)
    background = element.word("backgroundcolor", "white")
    if background not in colours:
        raise FormatError(f"the background colour {quoted(background)} is not declared")
    paper = colours.pop(background).rgb
    clues = _clues(element, colours)
    images = _images(element, names)
    if not clues and "goal" not in images and "solution" in images:
        images["goal"] = images["solution"]
    used = {name for lines in clues.values() for line in lines for _, name in line}
    used.update(name for key in ("goal", "saved") for row in images.get(key, ()) for name in row)
    letters, palette = assign_letters({name: c for name, c in colours.items() if name in used})
    symbols = letters | {background: ".", _UNDECIDED: "?"}
    goal, saved = (
        Grid("".join(map(symbols.__getitem__, row)) for row in images[key])
        if key in images
        else None
        for key in ("goal", "saved")
    )
    details: dict[str, Any] = _credits(element, root) | {"palette": palette, "background": paper}
    if len(clues) == 2:
        rows, columns = (with_letters(clues[key], letters) for key in ("rows", "columns"))
        puzzle = Puzzle(rows, columns, goal=goal, **details)
    elif clues:
        raise FormatError(f"the puzzle has clues only for its {next(iter(clues))}")
    elif goal:
        puzzle = Puzzle.from_grid(goal, **details)
    else:
        raise FormatError("the puzzle has neither clues nor a goal")
    return Found(puzzle, fitted(puzzle, saved, "saved grid") if saved else None)


def _credits(element: Element, root: Element) -> dict[str, Any]:
    credits = {}
    for name, tag in _TAG_OF.items():
        if found := element.all(tag) or (root.all(tag) if name in _INHERITED else []):
            credits[name] = found[0].text.strip()
    for note in element.all("note"):
        if (text := note.text.strip()).startswith(_LICENSE):
            credits["license"] = text.removeprefix(_LICENSE)
    return credits


def _colours(element: Element) -> tuple[dict[str, Colour], dict[str, str]]:
    """The colours by name, and the name of each character in an image."""
    colours = {"white": Colour(WHITE_RGB, name="white"), "black": Colour(BLACK_RGB)}
    names = {".": "white", "X": "black", "x": "black", "?": _UNDECIDED}
    for colour in element.all("color"):
        if not (name := colour.word("name", "")):
            raise FormatError("a colour has no name", line=colour.line)
        char = colour.attributes.get("char", "")
        value = read_colour(colour.text.strip(), line=colour.line)
        colours[name] = Colour(value, char if name == _name(char) else "", name)
        names[char] = name
    return colours, names


def _clues(element: Element, inks: dict[str, Colour]) -> dict[str, list[ln.RawClue]]:
    default = element.word("defaultcolor", "black")
    if default not in inks and default == element.word("backgroundcolor", "white"):
        default = "black"  # some programs name the background here
    clues = {}
    block = cache(partial(_block, default=default, inks=inks))
    for group in element.all("clues"):
        axis = group.word("type", "")
        if axis not in ("rows", "columns") or axis in clues:
            raise FormatError("expected one set each of rows and columns", line=group.line)
        if len(group.children) > MAX_SIDE:
            raise LimitError(f"{len(group.children):,} clues are {ln.PAST_SIDE}", line=group.line)
        clues[axis] = [tuple(map(block, _only(line, "count"))) for line in _only(group, "line")]
    return clues


def _only(parent: Element, tag: str) -> list[Element]:
    """The children, since skipping a misspelt one would change the puzzle."""
    if parent.text.strip() or any(child.tag != tag for child in parent.children):
        raise FormatError(f"<{parent.tag}> may hold only <{tag}> elements", line=parent.line)
    return parent.children


def _block(count: Element, default: str, inks: dict[str, Colour]) -> tuple[int, str]:
    try:
        length, name = ln.whole_number(count.text.strip()), count.word("color", default)
        if not length:
            raise FormatError("blotted clues (a count of 0, of unknown length) are not supported")
        if name not in inks:
            raise FormatError(f"the colour {quoted(name)} is not a declared ink")
    except NonogramError as error:
        raise on_line(error, count.line) from None
    return length, name


def _images(element: Element, names: dict[str, str]) -> dict[str, list[list[str]]]:
    """The first picture of each type, as colour names."""
    images: dict[str, list[list[str]]] = {}
    for solution in element.all("solution"):
        for image in solution.all("image"):
            if (kind := solution.word("type", "goal")) not in images:
                try:
                    images[kind] = _image(image.text, names)
                except NonogramError as error:
                    raise on_line(error, image.line) from None
    return images


def _image(text: str, names: dict[str, str]) -> list[list[str]]:
    check_size(1, text.count("|") // 2)
    rows = []
    for number, row in enumerate(text.split("|")[1:-1:2], 1):
        if len(row) > 40 * MAX_SIDE:
            raise LimitError(f"image row {number} is {ln.PAST_SIDE}")
        row = re.sub(r"[^\S ]" if " " in names else r"\s", "", row)
        if "[" in row and "[" not in names:
            # A cell limited to several colours is undecided.
            row = re.sub(r"\[([^][]*+)\]", lambda m: m[1] if len(m[1]) == 1 else "?", row)
        check_size(len(row), 1)
        if strangers := set(row).difference(names):
            raise FormatError(
                f"image row {number}: no colour has the char {quoted(min(strangers))}"
            )
        rows.append([names[char] for char in row])
    return rows


def _text(text: str) -> str:
    return escape("\n".join(map(one_line, text.split("\n"))), quote=False)


def _name(symbol: str) -> str:
    """Names are compared without case, so a capital letter needs a longer one."""
    return "black" if symbol == "#" else f"ink-{symbol.lower()}" if symbol.isupper() else symbol


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    inks = puzzle.palette or {"#": BLACK_RGB}
    default = next(iter(inks))
    lines = [f'<puzzle type="grid" defaultcolor="{_name(default)}">']
    for name, tag in _TAG_OF.items():
        if text := getattr(puzzle, name):
            lines.append(f"<{tag}>{_text(text)}</{tag}>")
    if puzzle.license:
        lines.append(f"<note>{_LICENSE}{_text(puzzle.license)}</note>")
    lines.append(f'<color name="white" char=".">{puzzle.background[1:]}</color>')
    for symbol, colour in inks.items():
        char = symbol.replace("#", "X")
        lines.append(f'<color name="{_name(symbol)}" char="{char}">{colour[1:]}</color>')
    for axis, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        lines.append(f'<clues type="{axis}">')
        for clue in clues:
            counts = (
                f'<count color="{_name(SYMBOLS[ink])}">{length}</count>'
                if puzzle.palette
                else f"<count>{length}</count>"
                for length, ink in blocks_of(clue)
            )
            lines.append(f"<line>{''.join(counts)}</line>")
        lines.append("</clues>")
    for kind, grid in (("goal", puzzle.goal), ("saved", cells)):
        if grid:
            rows = (f"|{row.replace('#', 'X')}|" for row in grid)
            lines += [f'<solution type="{kind}"><image>', *rows, "</image></solution>"]
    return ln.text_of([*lines, "</puzzle>"])


def join(parts: Sequence[str]) -> str:
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n'
    return "".join([opening, *parts, "</puzzleset>\n"])


CODEC = Codec(read, write, join)
