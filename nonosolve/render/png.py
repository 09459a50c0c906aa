"""A drawing as PNG. Boxes and rules snap to whole pixels, so that the grid stays sharp."""

import io
from functools import cache
from math import ceil, floor, sqrt

from PIL import Image, ImageDraw, ImageFont

from nonosolve.limits import MAX_IMAGE_PIXELS
from nonosolve.render.drawing import Box, Drawing, Line, Text
from nonosolve.render.signatures import PngKind, png_label
from nonosolve.render.typeface import drawable, font_file

_PIXELS_PER_POINT = 2.0


def png_scale(width: float, height: float) -> float:
    """Pixels to the point; fewer for a drawing that would be past the limit on images."""
    return min(_PIXELS_PER_POINT, 0.99 * sqrt(MAX_IMAGE_PIXELS / (width * height)))


def to_png(drawing: Drawing, kind: PngKind = "print") -> bytes:
    scale = png_scale(drawing.width, drawing.height)
    image = Image.new("RGB", (ceil(drawing.width * scale), ceil(drawing.height * scale)), "white")
    pen = ImageDraw.Draw(image)

    # Kept for one call only: a FreeType face cannot be shared between threads.
    @cache
    def font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)

    @cache
    def lettering(text: str, size: float, bold: bool, anchor: str) -> tuple[Image.Image, int, int]:
        face = font(max(1, size * scale), bold)
        left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor)
        return mask, left, top

    def pixel(length: float) -> int:
        return floor(length * scale + 0.5)

    for shape in drawing.shapes:
        match shape:
            case Box(x, y, width, height, colour):
                image.paste(colour, (pixel(x), pixel(y), pixel(x + width), pixel(y + height)))
            case Line(x1, y1, x2, y2, weight, colour):
                thickness = max(1, pixel(weight))
                if x1 == x2 or y1 == y2:
                    left, top, right, bottom = (pixel(v) - thickness // 2 for v in (x1, y1, x2, y2))
                    image.paste(colour, (left, top, right + thickness, bottom + thickness))
                else:
                    pen.line([pixel(v) for v in (x1, y1, x2, y2)], colour, thickness)
            case Text(x, y, text, size, colour, centred, bold):
                anchor = "ms" if centred else "ls"
                mask, left, top = lettering(drawable(text, bold), round(size, 2), bold, anchor)
                pen.bitmap((pixel(x) + left, pixel(y) + top), mask, colour)
    stream = io.BytesIO()
    image.save(stream, "PNG", dpi=(72 * scale, 72 * scale), pnginfo=png_label(kind))
    return stream.getvalue()
