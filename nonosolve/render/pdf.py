"""Drawings as the pages of a vector PDF."""

import io
import threading
from collections.abc import Iterable
from functools import cache
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFInfo
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from nonosolve.palette import rgb
from nonosolve.render.drawing import Box, Drawing, Line, Shape
from nonosolve.render.press import cmyk, for_press, is_grey
from nonosolve.render.typeface import drawable, font_file, tidied

# ReportLab's fonts are shared by the whole process, and subsetting one moves its read position.
_REPORTLAB = threading.Lock()
_SQUARE_ENDS = 2


class _NoInfo(PDFInfo):
    def format(self, document: object) -> bytes:
        return b"<< >>"


def to_pdf(pages: Iterable[Drawing], title: str = "", *, press: bool = False) -> bytes:
    """The same pages always give the same bytes. For a `press` there is no metadata, and no RGB."""
    stream = io.BytesIO()
    with _REPORTLAB:
        # Without a first font of ours, every page would name a Helvetica that is not embedded.
        first_font: Any = _font(False)  # the type stubs take this name for a number
        canvas = Canvas(stream, invariant=True, pageCompression=1, initialFontName=first_font)
        canvas.setTitle(tidied(title))
        canvas.setCreator("nonosolve")
        canvas.setAuthor("")
        canvas.setSubject("")
        for number, page in enumerate(pages):
            canvas.setPageSize((page.width, page.height))
            _draw(canvas, page.shapes, page.height, press)
            if page.sideways:
                canvas.rotate(90)
                _draw(canvas, page.sideways, 0, press)
            for at, bookmark in enumerate(page.bookmarks):
                canvas.bookmarkPage(f"{number}.{at}")
                canvas.addOutlineEntry(tidied(bookmark) or "Puzzle", f"{number}.{at}")
            canvas.showPage()
        if press:  # ReportLab has no public way to leave out its producer and its dates
            canvas._doc.info = _NoInfo()  # type: ignore[attr-defined]
        canvas.save()
    return stream.getvalue()


@cache
def _font(bold: bool) -> str:
    name = "nonosolve-bold" if bold else "nonosolve"
    registerFont(TTFont(name, str(font_file(bold))))
    return name


def _draw(canvas: Canvas, shapes: Iterable[Shape], top: float, press: bool) -> None:
    canvas.setLineCap(_SQUARE_ENDS)
    fill = pen = font = None
    for shape in map(for_press, shapes) if press else shapes:
        if isinstance(shape, Line):
            if pen != (shape.colour, shape.weight):
                pen = shape.colour, shape.weight
                _set_colour(canvas, shape.colour, press, stroke=True)
                canvas.setLineWidth(shape.weight)
            canvas.line(shape.x1, top - shape.y1, shape.x2, top - shape.y2)
            continue
        if fill != shape.colour:
            fill = shape.colour
            _set_colour(canvas, fill, press, stroke=False)
        if isinstance(shape, Box):
            bottom = top - shape.y - shape.height
            canvas.rect(shape.x, bottom, shape.width, shape.height, stroke=0, fill=1)
            continue
        if font != (shape.bold, shape.size):
            font = shape.bold, shape.size
            canvas.setFont(_font(shape.bold), shape.size)
        write = canvas.drawCentredString if shape.centred else canvas.drawString
        write(shape.x, top - shape.y, drawable(shape.text, shape.bold))


def _set_colour(canvas: Canvas, colour: str, press: bool, stroke: bool) -> None:
    red, green, blue = (channel / 255 for channel in rgb(colour))
    if not press:
        (canvas.setStrokeColorRGB if stroke else canvas.setFillColorRGB)(red, green, blue)
    elif is_grey(colour):
        (canvas.setStrokeGray if stroke else canvas.setFillGray)(green)
    else:
        (canvas.setStrokeColorCMYK if stroke else canvas.setFillColorCMYK)(*cmyk(colour))
