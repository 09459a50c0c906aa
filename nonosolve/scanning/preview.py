"""The reading, drawn over the picture that it came from."""

import io
from collections.abc import Collection, Sequence

from PIL import Image, ImageDraw, ImageFont

from nonosolve.render.signatures import png_label
from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.sheet import CELL

_READ, _CORRECTED, _DOUBTFUL = "#0645c4", "#b35c00", "#d1001f"
_ZOOM = 1.5


def preview(
    found: Candidate,
    lines: Sequence[Alternative],
    corrected: Collection[int],
    doubtful: Collection[int],
) -> bytes:
    """A PNG of the straightened puzzle, with each number as read at the corner of its print."""
    left, top, right, bottom = found.extent
    left, top = max(0, left - CELL), max(0, top - CELL)
    page = Image.fromarray(found.sheet.pixels[top : bottom + CELL, left : right + CELL])
    page = page.resize((round(page.width * _ZOOM), round(page.height * _ZOOM)))
    pen, font = ImageDraw.Draw(page, "RGBA"), ImageFont.load_default(15)

    def on_page(*sides: int) -> list[float]:
        return [(side - (left, top)[at % 2]) * _ZOOM for at, side in enumerate(sides)]

    pen.rectangle(on_page(*(side * CELL for side in found.body)), outline=_READ, width=3)
    for at, line in enumerate(lines):
        colour = _DOUBTFUL if at in doubtful else _CORRECTED if at in corrected else _READ
        if colour != _READ:
            pen.rectangle(on_page(*found.cells_of(at)), colour + "50")
        for number, box in zip(line.clue or (0,), line.boxes, strict=False):
            x, y = on_page(box.right, box.top)
            x0, y0, x1, y1 = pen.textbbox((x + 3, y), str(number), font, "mm")
            pen.rectangle((x0 - 2, y0 - 2, x1 + 1, y1 + 1), colour)
            pen.text((x + 3, y), str(number), "white", font, "mm")
    stream = io.BytesIO()
    page.save(stream, "PNG", compress_level=2, pnginfo=png_label("scan"))
    return stream.getvalue()
