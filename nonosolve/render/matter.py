"""A book's pages of words: its title, its copyright, the rules and the credits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from nonosolve.grid import as_grid
from nonosolve.puzzle import Puzzle
from nonosolve.render.cards import GREY, credits_of
from nonosolve.render.drawing import Shape, Text
from nonosolve.render.figure import Figure
from nonosolve.render.layout import Size
from nonosolve.render.typeface import wrapped

_LEADING = 1.45
_RULES = (
    "Each grid hides a picture. The numbers beside a row, or above a column, are the lengths of its"
    " blocks of filled cells, in order. At least one empty cell lies between two blocks.",
    "Fill the cells that must be filled, and cross those that must be empty. Each mark tells you"
    " something about the line that runs across it.",
)
_COLOUR_RULE = (
    "In a colour puzzle, each number has the colour of its block. Blocks of different colours may"
    " touch; blocks of one colour may not."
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
        lines = _paragraph(text, width / 2, y, width, size * scale, 3, centred=True, **style)
        y = _below(lines, y)
        yield from lines


def copyright_page(area: Size, notices: Sequence[str]) -> Iterator[Shape]:
    size, y = min(9, area[1] / 40), 0.0
    lines: list[Text] = []
    for notice in notices:
        lines += _paragraph(notice, 0, y, area[0], size, 5)
        y = _below(lines, y)
    return (line._replace(y=line.y + area[1] - y) for line in lines)


def rules_page(area: Size, colour: bool, givens: bool) -> Iterator[Shape]:
    width, height = area
    size, y = min(12, (width * height) ** 0.5 / 40), 0.0
    for rule in (*_RULES, *[_COLOUR_RULE] * colour, *[_GIVENS_RULE] * givens):
        yield from (lines := _paragraph(rule, 0, y, width, size))
        y = _below(lines, y)
    yield from (lines := _paragraph("A worked example", 0, y, width, 1.15 * size, bold=True))
    y = _below(lines, y)
    band = (height - y) / len(STAGES)
    for number, (cells, words) in enumerate(STAGES):
        figure = Figure(replace(EXAMPLE, givens=as_grid(cells)))
        cell = min(0.9 * band / figure.down, 0.36 * width / figure.across)
        yield from figure.shapes(0, y + number * band, cell)
        x, top = (figure.across + 1) * cell, y + number * band + 0.7 * cell
        yield from _paragraph(f"{number + 1}. {words}", x, top, width - x, size)


def credit_pages(area: Size, puzzles: Sequence[Puzzle]) -> list[list[Shape]]:
    """Each credit once, with the numbers of its puzzles and never their titles."""
    credited: dict[str, list[int]] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if credit := credits_of(puzzle):
            credited.setdefault(credit, []).append(number)
    size = 9
    lines: list[tuple[str, bool]] = []
    for credit, numbers in credited.items():
        spans = list(_spans(numbers))
        lines += [
            (line, True)
            for line in wrapped(credit[0].upper() + credit[1:], area[0], size, 99, True)
        ]
        for start in range(0, len(spans), 60):  # `wrapped` takes only so much at a time
            text = f"Puzzle{'s' * (len(numbers) > 1)} {', '.join(spans[start : start + 60])}"
            lines += [(line, False) for line in wrapped(text, area[0], size, 99)]
        lines.append(("", False))
    most = int(area[1] / (_LEADING * size))
    return [
        [
            Text(0, size + at * _LEADING * size, text, size, bold=bold)
            for at, (text, bold) in enumerate(lines[start : start + most])
        ]
        for start in range(0, len(lines) - 1, most)
    ]


def _spans(numbers: list[int]) -> Iterator[str]:
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        yield f"{first}–{rest[-1]}" if rest else str(first)
