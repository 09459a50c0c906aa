"""A book's pages of words: its title, its copyright, the rules and the credits."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import sqrt
from typing import Any, NamedTuple

from nonosolve.grid import as_grid
from nonosolve.palette import BLACK_RGB, WHITE_RGB
from nonosolve.puzzle import Puzzle
from nonosolve.render.cards import GREY, credits_of
from nonosolve.render.drawing import Box, Shape, Text, frame, moved
from nonosolve.render.figure import Figure
from nonosolve.render.layout import Size
from nonosolve.render.press import LEAST_TYPE
from nonosolve.render.typeface import words_of, wrapped

_LEADING = 1.45
_TITLE_LINES = 3
_PIECE = 500  # characters
_RULES = (
    "Each grid hides a picture. The numbers beside a row, or above a column, are the lengths of its"
    " blocks of filled cells, in order. At least one empty cell lies between two blocks.",
    "Fill the cells that must be filled, and cross those that must be empty. Each mark tells you"
    " something about the line that runs across it.",
)
_COLOUR_RULE = (
    "In a colour puzzle, each number has the colour of its block. Blocks of different colours may"
    " touch; blocks of one colour may not. The inks are shown above the puzzle."
)
_BACKGROUND_RULE = (
    "A swatch marked “background” is the colour of the empty cells in the finished picture. It has"
    " no numbers: paint it last, or leave those cells white."
)
_GIVENS_RULE = "Some puzzles begin with a few cells already marked. Those are right."
EXAMPLE = Puzzle.from_grid(["..#..", ".###.", "#####", ".#.#.", ".#.#."])
STAGES = (
    (
        ["?????", "?###?", "#####", "?#?#?", "?????"],
        "Start with long blocks. The 5 fills its row. Wherever a 4 lies, it covers the three middle"
        " cells of its column, and so the 3 of row 2 falls into place.",
    ),
    (
        [".???.", ".###.", "#####", ".#.#.", ".???."],
        "Cross what is left of each finished line. The outer columns have their 1, and row 4 has"
        " both of its blocks.",
    ),
    (
        ["..#..", ".###.", "#####", ".#.#.", ".#.#."],
        "The 3 of the middle column can only grow upwards, which finishes row 1. Both 4s must then"
        " reach the bottom row.",
    ),
)


class Front(NamedTuple):
    """What a book's first pages say."""

    title: str
    author: str | None = None
    copyright: str | None = None
    isbn: str | None = None
    intro: str | None = None


class _Block(NamedTuple):
    """What stays together on a page, from its own top."""

    shapes: Sequence[Shape]
    height: float


def _paragraph(
    text: str, x: float, y: float, width: float, size: float, most: int = 12, **style: Any
) -> list[Text]:
    """Lines whose first has its top at `y`."""
    lines = wrapped(text, width, size, most, style.get("bold", False))
    return [
        Text(x, y + size + at * _LEADING * size, t, size, **style) for at, t in enumerate(lines)
    ]


def _below(lines: Sequence[Text], y: float) -> float:
    return lines[-1].y + lines[-1].size * 1.1 if lines else y


def title_page(area: Size, title: str, subtitle: str, author: str) -> Iterator[Shape]:
    width, height = area
    size, y = min(width, height) / 14, height / 4
    for text, scale, style in (
        (title, 1, {"bold": True}),
        (subtitle, 0.42, {"colour": GREY}),
        (author, 0.5, {}),
    ):
        points = size * scale
        while points > LEAST_TYPE and not _is_whole(text, width, points, "bold" in style):
            points *= 0.95
        points = max(LEAST_TYPE, points)
        lines = _paragraph(text, width / 2, y, width, points, _TITLE_LINES, centred=True, **style)
        y = _below(lines, y)
        yield from lines


def _is_whole(text: str, width: float, size: float, bold: bool) -> bool:
    """Whether a title fits with no word broken or left out."""
    lines = wrapped(text, width, size, _TITLE_LINES, bold)
    return words_of(" ".join(lines)) == words_of(text)


def copyright_page(area: Size, notices: Sequence[str]) -> Iterator[Shape]:
    size, y = max(LEAST_TYPE, min(9, area[1] / 40)), 0.0
    lines: list[Text] = []
    for notice in notices:
        lines += _paragraph(notice, 0, y, area[0], size, 4)
        y = _below(lines, y)
    return (line._replace(y=line.y + area[1] - y) for line in lines)


def rules_pages(area: Size, puzzles: Sequence[Puzzle]) -> list[list[Shape]]:
    """The rules that these puzzles need, and an example. Only a small trim takes several pages."""
    width, height = area
    size = _body_size(area)
    rules = list(_RULES)
    rules += [_COLOUR_RULE] * any(puzzle.palette for puzzle in puzzles)
    rules += [_GIVENS_RULE] * any(puzzle.givens for puzzle in puzzles)
    blocks = [_text_block(rule, width, size) for rule in rules]
    if tinted := [puzzle.background for puzzle in puzzles if puzzle.background != WHITE_RGB]:
        blocks.append(_swatch_block(tinted[0], _BACKGROUND_RULE, width, size))
    heading = _text_block("A worked example", width, 1.15 * size, bold=True)
    band = (height - sum(block.height for block in (*blocks, heading))) / len(STAGES)
    first, *later = (_stage(number, width, band, size) for number in range(len(STAGES)))
    below_heading = [moved(shape, 0, heading.height) for shape in first.shapes]
    blocks += [_Block([*heading.shapes, *below_heading], heading.height + first.height), *later]
    return _flowed(blocks, height)


def intro_pages(area: Size, text: str) -> list[list[Shape]]:
    """A blank line divides paragraphs."""
    size, blocks = _body_size(area), []
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
        lines = _all_lines(paragraph, area[0], size)
        blocks += [_Block([Text(0, size, line, size)], _LEADING * size) for line in lines]
        blocks[-1:] = [last._replace(height=last.height + size / 2) for last in blocks[-1:]]
    return _flowed(blocks, area[1])


def _body_size(area: Size) -> float:
    return max(LEAST_TYPE, min(12, sqrt(area[0] * area[1]) / 40))


def _all_lines(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """`wrapped` takes only so much at a time."""
    lines: list[str] = []
    for piece in textwrap.wrap(text, _PIECE, break_on_hyphens=False):
        lines[-1:] = wrapped(" ".join([*lines[-1:], piece]), width, size, _PIECE, bold)
    return lines


def _flowed(blocks: Sequence[_Block], height: float) -> list[list[Shape]]:
    pages: list[list[Shape]] = [[]] if blocks else []
    y = 0.0
    for block in blocks:
        if y + block.height > height + 1e-6:
            pages.append([])
            y = 0
        pages[-1] += (moved(shape, 0, y) for shape in block.shapes)
        y += block.height
    return pages


def _text_block(text: str, width: float, size: float, **style: Any) -> _Block:
    lines = _paragraph(text, 0, 0, width, size, **style)
    return _Block(lines, _below(lines, 0))


def _swatch_block(colour: str, text: str, width: float, size: float) -> _Block:
    swatch, indent = Box(0, 0.2 * size, size, size, colour), 1.6 * size
    lines = _paragraph(text, indent, 0, width - indent, size)
    outline = frame(swatch._replace(colour=BLACK_RGB), 0.3)
    return _Block([swatch, *outline, *lines], _below(lines, 0))


def _stage(number: int, width: float, band: float, size: float) -> _Block:
    """A step of the example beside its words, no higher than `band` if its type allows."""
    cells, words = STAGES[number]
    figure = Figure(replace(EXAMPLE, givens=as_grid(cells)), least_type=LEAST_TYPE)
    down = figure.down + 0.7  # with a gap below
    cell = max(figure.least_cell, min(band / down, 0.36 * width / figure.across))
    x = (figure.across + 1) * cell
    lines = _paragraph(f"{number + 1}. {words}", x, 0.7 * cell, width - x, size)
    return _Block([*figure.shapes(0, 0, cell), *lines], max(down * cell, _below(lines, 0)))


def credit_pages(area: Size, puzzles: Sequence[Puzzle]) -> list[list[Shape]]:
    """Each credit once, with the numbers of its puzzles and never their titles."""
    credited: dict[str, list[int]] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if credit := credits_of(puzzle):
            credited.setdefault(credit, []).append(number)
    size, blocks = 9, []
    for credit, numbers in credited.items():
        owners = f"Puzzle{'s' * (len(numbers) > 1)} {', '.join(_spans(numbers))}"
        for text, bold in ((credit[0].upper() + credit[1:], True), (owners, False)):
            lines = (
                Text(0, size, t, size, bold=bold) for t in _all_lines(text, area[0], size, bold)
            )
            blocks += [_Block([line], _LEADING * size) for line in lines]
        blocks[-1] = blocks[-1]._replace(height=2 * _LEADING * size)
    return _flowed(blocks, area[1])


def _spans(numbers: list[int]) -> Iterator[str]:
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        yield f"{first}–{rest[-1]}" if rest else str(first)
