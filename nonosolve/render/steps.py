"""A line step as text or as shapes: its marks, its blocks pushed each way, and its result."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nonosolve.palette import BLACK_RGB, WHITE_RGB
from nonosolve.render.drawing import Box, Drawing, Line, Shape, Text, frame
from nonosolve.render.thumbnail import BLUE, ORANGE, UNDECIDED_GREY
from nonosolve.results import Cell, LineStep

_CELL, _PITCH, _LABEL, _TYPE = 14, 19, 68, 9  # in points
_RULE = "#8c8c8c"


class _Strip(NamedTuple):
    label: str
    cells: str
    stressed: set[int]


def _strips(step: LineStep) -> list[_Strip]:
    def along(cells: tuple[Cell, ...]) -> dict[int, str]:
        return {cell.column if step.line.axis == "row" else cell.row: cell.value for cell in cells}

    ways = ("left", "right") if step.line.axis == "row" else ("up", "down")
    pushed = zip(ways, step.placements, strict=False)
    strips = [_Strip("marks", step.marks, set(along(step.because)))]
    strips += [_Strip(f"pushed {way}", cells, set()) for way, cells in pushed]
    if new := along(step.cells):
        result = "".join(new.get(at, mark) for at, mark in enumerate(step.marks))
        strips.append(_Strip("result", result, set(new)))
    return strips


def step_text(step: LineStep, indent: str) -> str:
    """A `*` stands before each mark that is cited, and before each that is new."""
    size = len(step.marks)
    numbers = "".join(f"{n if n % 5 == 0 or n == 1 else '':>2}"[-2:] for n in range(1, size + 1))
    rows = [("", numbers)] + [
        (label, "".join(" *"[at in stressed] + cell for at, cell in enumerate(cells)))
        for label, cells, stressed in _strips(step)
    ]
    return "\n".join(f"{indent}{label:<13}{cells}".rstrip() for label, cells in rows)


def step_drawing(step: LineStep, colours: Mapping[str, str]) -> Drawing:
    """The cited marks are framed in blue, and the new ones in orange."""
    strips, shapes = _strips(step), list[Shape]()
    for at in range(len(step.marks)):
        shapes.append(Text(_LABEL + (at + 0.5) * _CELL, _TYPE, str(at + 1), 7, _RULE, True))
    for number, strip in enumerate(strips):
        top, stress = _TYPE + 4 + number * _PITCH, ORANGE if number else BLUE
        shapes.append(Text(2, top + _TYPE + 1, strip.label, _TYPE))
        shapes += _cells(strip.cells, top, colours)
        for at in strip.stressed:
            shapes += frame(Box(_LABEL + at * _CELL, top, _CELL, _CELL, stress), 2)
    return Drawing(_LABEL + len(step.marks) * _CELL + 3, _TYPE + 2 + len(strips) * _PITCH, shapes)


def _cells(cells: str, top: float, colours: Mapping[str, str]) -> Iterator[Shape]:
    fills = {**colours, "?": UNDECIDED_GREY, ".": WHITE_RGB}
    yield Box(_LABEL - 0.5, top - 0.5, len(cells) * _CELL + 1, _CELL + 1, _RULE)
    for at, cell in enumerate(cells):
        left, middle = _LABEL + at * _CELL, top + _CELL / 2
        yield Box(left + 0.3, top, _CELL - 0.6, _CELL, fills[cell])
        for slope in (-2, 2) if cell == "." else ():
            centre = left + _CELL / 2
            yield Line(centre - 2, middle - slope, centre + 2, middle + slope, 0.7, BLACK_RGB)
