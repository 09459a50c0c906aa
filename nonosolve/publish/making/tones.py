"""Splitting a subject, or a whole picture, into black and white, in either style."""

from functools import cached_property

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from nonosolve.palette import WHITE_RGB
from nonosolve.publish.making.pixels import (
    SAME_COLOUR,
    above,
    border_mask,
    share_of,
    split_histogram,
)
from nonosolve.publish.making.subject import Subject
from nonosolve.publish.making.tracing import Cut, covered_cells, outline_of, trace

_TWO_TONES = 50  # the least contrast at which a subject has a light and a dark part
_LEAST_CORE = 0.35  # of a subject. With less it is all edge, and its lighter tone is a blend
_CRISP = 0.85  # the share of the variance that two tones explain in a drawing, but not in a photo
_RIM = 1.3  # in cells, or in the pen's widths if that is more: a stroke so near is the outline
_WIDEST_PEN = 1 / 16  # of the subject: what is wider is a patch
_FLOODED_SIDE, _BRIDGED_GAP = 150, 7  # pixels
_WHITE = 235


class Tones:
    background = WHITE_RGB

    def __init__(self, subject: Subject) -> None:
        self._subject, self._mask = subject, subject.mask
        if subject.mask is None:
            self._dark, self._is_crisp = _dark_part(subject.picture)
            return
        grey, core = subject.picture.convert("L"), subject.core
        split = split_histogram(grey.histogram(core))
        is_strokes = share_of(core, subject.mask) < _LEAST_CORE
        self._is_plain = is_strokes or split.high - split.low < _TWO_TONES
        self._is_crisp = self._is_plain or split.explained >= _CRISP
        self._light = light = ImageChops.darker(above(grey, split.level), core)
        self._dark = subject.mask if self._is_plain else ImageChops.subtract(subject.mask, light)

    def cells(self, cut: Cut) -> tuple[bytearray, dict[str, str]]:
        """The cells, and their palette, which is empty."""
        if self._mask is None:
            return self._traced(self._dark, cut), {}
        if cut.style == "filled":
            shape, marks = trace(self._area, cut), self._traced(self._inner(cut), cut.unweighted())
        elif self._is_plain:
            return trace(self._mask, cut), {}
        elif share_of(self._light, self._mask) < 0.5:
            shape, marks = trace(self._painted, cut), self._traced(self._light, cut.unweighted())
        else:
            shape = trace(self._painted, cut)
            marks = bytearray(not cell for cell in self._traced(self._dark, cut))
        layers = zip(shape, outline_of(shape, cut.size), marks, strict=True)
        return bytearray(edge or (inside and not mark) for inside, edge, mark in layers), {}

    def _traced(self, mask: Image.Image, cut: Cut) -> bytearray:
        """In a photo, a thin stroke is more likely to be grain."""
        return trace(mask, cut) if self._is_crisp else covered_cells(mask, cut)

    @cached_property
    def _area(self) -> Image.Image:
        """The subject, with whatever its strokes enclose."""
        assert self._mask
        if not self._is_plain and self._subject.backdrop is None:
            return self._mask  # what is transparent in a painted subject is a real hole
        return _enclosed(self._mask)

    @cached_property
    def _painted(self) -> Image.Image:
        """The subject, less any white that lies within its strokes: that needs no outline."""
        assert self._mask
        white = above(self._subject.picture.convert("L"), _WHITE)
        within = _enclosed(ImageChops.subtract(self._mask, white))
        return ImageChops.subtract(self._mask, ImageChops.darker(white, within))

    def _inner(self, cut: Cut) -> Image.Image:
        """The strokes well inside the area; or the light markings, if it is mostly dark there."""
        area = self._area
        rim = _RIM * max(area.width / cut.size[0], self._pen)
        padded = ImageOps.expand(area, round(rim)).filter(ImageFilter.GaussianBlur(rim / 2))
        # Two deviations from an edge, a blur has reached 97.7%.
        deep = above(ImageOps.crop(padded, round(rim)), 249)
        if share_of(self._dark, deep) > 0.5:
            return ImageChops.subtract(area, self._dark)
        return ImageChops.darker(self._dark, deep)

    @cached_property
    def _pen(self) -> float:
        """The usual width of a dark stroke in pixels, from its area and the length of its edges."""
        edges = self._dark.filter(ImageFilter.FIND_EDGES).histogram()[255]
        width = 2.5 * self._dark.histogram()[255] / max(1, edges)
        return min(width, _WIDEST_PEN * max(self._dark.size))


def _enclosed(strokes: Image.Image) -> Image.Image:
    """The strokes, and all that a flood from outside does not reach."""
    small = ImageOps.contain(strokes, (_FLOODED_SIDE, _FLOODED_SIDE), Image.Resampling.BOX)
    walls = above(ImageOps.expand(small, _BRIDGED_GAP), 0)
    walls = walls.filter(ImageFilter.MaxFilter(_BRIDGED_GAP))
    ImageDraw.floodfill(walls, (0, 0), 1)
    dry = walls.point(lambda value: 255 * (value != 1))
    dry = ImageOps.crop(dry.filter(ImageFilter.MinFilter(_BRIDGED_GAP + 2)), _BRIDGED_GAP)
    return ImageChops.lighter(strokes, above(dry.resize(strokes.size), 127))


def _dark_part(picture: Image.Image) -> tuple[Image.Image, bool]:
    """Of a picture with no backdrop, with whether it is crisp. Its border counts as light."""
    # Two colours may be equally bright, and then only a single channel tells them apart.
    bands = [picture.convert("L"), *picture.split()]
    splits = [(band, split_histogram(band.histogram())) for band in bands]
    grey, split = splits[0]
    if split.high - split.low < SAME_COLOUR:
        grey, split = max(splits, key=lambda pair: pair[1].high - pair[1].low)
    ink = ImageChops.invert(above(grey, split.level))
    if share_of(ink, border_mask(ink.size)) > 0.6 and share_of(ink) > 0.5:
        ink = ImageChops.invert(ink)
    return ink, split.explained > _CRISP
