"""Finding the subject: whatever is opaque, or whatever differs from a plain backdrop."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import cast

from PIL import Image, ImageFilter, ImageOps

from nonosolve.errors import FormatError
from nonosolve.palette import brightness
from nonosolve.publish.making.pixels import (
    SAME_COLOUR,
    Colour,
    above,
    border_mask,
    difference,
    median_colour,
    share_of,
    split_histogram,
)

_WORKING_SIDES = 400, 1600  # pixels: enough for the filters below, and few enough to be quick
_LEAST_BLUR = 2
_LARGEST_SPRITE, _MOST_FLAT_COLOURS = 32, 32  # pixel art, whose edges do not blend
_NOISE = 12  # a smaller difference, out of 255, is grain or compression
_BLANK = "the picture is blank: nothing stands out from its background"


@dataclass(frozen=True)
class Subject:
    picture: Image.Image  # RGB, cropped
    mask: Image.Image | None  # None when the subject fills the picture
    backdrop: Colour | None  # None when it is transparent, or there is none
    blur: int  # the width of the blend along an edge, in pixels

    @cached_property
    def core(self) -> Image.Image:
        """Pixels at the edge blend with the backdrop, and would pass for a tone of their own."""
        assert self.mask
        return self.mask.filter(ImageFilter.MinFilter(2 * self.blur + 1))


def working_copy(image: Image.Image) -> tuple[Image.Image, int]:
    """With the width of the blends along its edges, which grow when it is enlarged."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys at 255 instead of scaling them.
        image = image.convert("F")
        low, high = cast(tuple[float, float], image.getextrema())
        image = image.point(lambda value: (value - low) * (255 / (high - low or 1))).convert("L")
    # A full-size copy of a large photograph would cost hundreds of megabytes.
    if image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    least, most = _WORKING_SIDES
    if (side := max(image.size)) > most:
        return image.reduce(ceil(side / most)).convert("RGBA"), _LEAST_BLUR
    factor = ceil(least / side)
    size = image.width * factor, image.height * factor
    is_smooth = side > _LARGEST_SPRITE and not image.getcolors(_MOST_FLAT_COLOURS)
    blur = max(_LEAST_BLUR, factor * is_smooth)
    return image.convert("RGBA").resize(size, Image.Resampling.NEAREST), blur


def find_subject(image: Image.Image, blur: int) -> Subject:
    alpha = image.getchannel("A")
    opacity = cast(tuple[int, int], alpha.getextrema())[1]
    if opacity < _NOISE:
        raise FormatError(_BLANK)
    picture, mask, backdrop = image.convert("RGB"), above(alpha, opacity // 3), None
    if share_of(mask) > 0.98:
        picture = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        picture = picture.convert("RGB")
        distance, backdrop, plain = _distance_from_backdrop(picture)
        # Capped, so that black details do not push a pale subject into the backdrop.
        split = split_histogram(distance.point(lambda value: min(value, 128)).histogram())
        if split.high - split.low < _NOISE:
            raise FormatError(_BLANK)
        mask = above(distance, max(split.level, _NOISE - 1))
        merely_a_frame = brightness(backdrop) < 128 and share_of(mask) > 0.7
        if not plain or merely_a_frame:
            return Subject(picture, None, None, blur)
    left, right = _extent(mask)
    top, bottom = _extent(mask.transpose(Image.Transpose.TRANSPOSE))
    box = left, top, right, bottom
    return Subject(picture.crop(box), mask.crop(box), backdrop, blur)


def _distance_from_backdrop(picture: Image.Image) -> tuple[Image.Image, Colour, bool]:
    """Each pixel's distance from the backdrop, its colour, and whether it really is plain."""
    border = border_mask(picture.size)
    colour = median_colour(picture, border)
    width, height = picture.size
    side = max(1, min(width, height) // 25)
    corners = Image.new("RGB", (2, 2))
    for across, x in enumerate((0, width - side)):
        for down, y in enumerate((0, height - side)):
            corners.putpixel(
                (across, down), median_colour(picture.crop((x, y, x + side, y + side)))
            )
    # A sky, or paper lit from one side, shades evenly from corner to corner.
    shaded = corners.resize(picture.size, Image.Resampling.BILINEAR, (0.5, 0.5, 1.5, 1.5))
    distances = [
        difference(picture, backdrop)
        for backdrop in (Image.new("RGB", picture.size, colour), shaded)
    ]
    distance = min(distances, key=lambda candidate: share_of(above(candidate, _NOISE), border))
    return distance, colour, share_of(above(distance, SAME_COLOUR), border) < 0.3


def _extent(mask: Image.Image) -> tuple[int, int]:
    """The columns that the subject spans, leaving out specks of dust on either side."""
    columns = mask.transpose(Image.Transpose.TRANSPOSE).tobytes()
    ink = [columns.count(255, at, at + mask.height) for at in range(0, len(columns), mask.height)]
    spans = [run.span() for run in re.finditer(b"\1+", bytes(map(bool, ink)))]
    if not spans:
        raise FormatError(_BLANK)
    weights = [sum(ink[start:end]) for start, end in spans]
    dust = max(weights) / 400
    kept = [span for span, weight in zip(spans, weights, strict=True) if weight > dust]
    return kept[0][0], kept[-1][1]
