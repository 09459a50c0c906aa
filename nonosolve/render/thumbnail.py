"""A grid for a report: one pixel a cell, under marks that no ink could be taken for."""

import base64
import io
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from nonosolve.grid import SYMBOLS, Grid, cells_of
from nonosolve.palette import WHITE_RGB, rgb
from nonosolve.puzzle import Puzzle, colours_of
from nonosolve.results import Line

ORANGE, PURPLE, RED, BLUE = "#e8590c", "#7048e8", "#e03131", "#1971c2"
UNDECIDED_GREY = "#ced4da"
_MOST_NUMBERS = 10  # along a side
_TYPE = 1 / 22  # of the longer side


def thumbnail(
    puzzle: Puzzle,
    grid: Grid,
    alt: str,
    rings: Mapping[tuple[int, int], str] = MappingProxyType({}),
    lines: Iterable[Line] = (),
) -> str:
    """`rings` has a colour for each marked (row, column). `lines` get a red frame."""
    from PIL import Image

    own = colours_of(puzzle)
    colours = [own.get(symbol, own["#"]) for symbol in SYMBOLS]
    colours += [UNDECIDED_GREY] * (256 - len(colours))
    image, data = Image.frombytes("P", (grid.width, grid.height), cells_of(grid)), io.BytesIO()
    image.putpalette([part for colour in colours for part in rgb(colour)])
    image.convert("RGB").save(data, "PNG")
    paths = dict.fromkeys(rings.values(), "")
    for colour in paths:
        cells = (cell for cell, ring in rings.items() if ring == colour)
        paths[colour] = "".join(f"M{column}.2 {row}.2h.6v.6h-.6z" for row, column in cells)
    paths[RED] = paths.get(RED, "") + "".join(
        f"M0 {at}h{grid.width}v1H0z" if axis == "row" else f"M{at} 0v{grid.height}h1V0z"
        for axis, at in lines
    )
    marks = "".join(
        f'<path d="{path}" stroke="{colour}" stroke-width="{weight}"/>'
        for tone, path in paths.items()
        for colour, weight in ((WHITE_RGB, 0.32), (tone, 0.16))
        if path
    )
    overlay = f'<svg viewBox="0 0 {grid.width} {grid.height}">{marks}{_numbers(grid)}</svg>'
    return f'<span class="grid">{embedded(data.getvalue(), alt, "cells")}{overlay}</span>'


def _numbers(grid: Grid) -> str:
    side = max(grid.width, grid.height)
    step, size = 5 * (1 + (side - 1) // (5 * _MOST_NUMBERS)), side * _TYPE
    across, down = ([1, *range(step, last + 1, step)] for last in (grid.width, grid.height))
    places = [(n - 0.5, -size, n) for n in across] + [(-size, n - 0.5, n) for n in down]
    texts = "".join(f'<text x="{x:.4g}" y="{y:.4g}">{number}</text>' for x, y, number in places)
    return f'<g font-size="{size:.3g}">{texts}</g>'


def embedded(image: bytes, alt: str, style: str = "") -> str:
    kind = "svg+xml" if image.startswith(b"<") else "png"
    source = f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
    return f'<img class="{style}" alt="{alt}" title="{alt}" src="{source}">'
