"""The description of a drawing that the PDF, SVG and PNG back ends share.

Lengths are in points, from the top left corner. Later shapes cover earlier ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from nonosolve.palette import BLACK_RGB

INCH = 72.0
MM = INCH / 25.4


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Line(NamedTuple):
    """A stroke with square ends, so that two of them make a clean corner."""

    x1: float
    y1: float
    x2: float
    y2: float
    weight: float
    colour: str


class Text(NamedTuple):
    """One line of text. `y` is its baseline, and `x` its left end or its centre."""

    x: float
    y: float
    text: str
    size: float
    colour: str = BLACK_RGB
    centred: bool = False
    bold: bool = False


Shape: TypeAlias = Box | Line | Text


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    shapes: Sequence[Shape]
    bookmarks: Sequence[str] = ()
    # Only in PDF: drawn as on a page of height by width, whose top is this page's left edge.
    sideways: Sequence[Shape] = ()


def frame(box: Box, weight: float) -> list[Line]:
    """The outline of a box, in its colour."""
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    return [
        Line(left, top, right, top, weight, box.colour),
        Line(left, bottom, right, bottom, weight, box.colour),
        Line(left, top, left, bottom, weight, box.colour),
        Line(right, top, right, bottom, weight, box.colour),
    ]


def moved(shape: Shape, x: float, y: float) -> Shape:
    if isinstance(shape, Line):
        return shape._replace(x1=shape.x1 + x, y1=shape.y1 + y, x2=shape.x2 + x, y2=shape.y2 + y)
    return shape._replace(x=shape.x + x, y=shape.y + y)
