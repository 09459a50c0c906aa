"""Splitting a subject, or a whole picture, into black and white."""

from PIL import Image, ImageChops

from nonosolve.publish.making.pixels import (
    SAME_COLOUR,
    above,
    border_mask,
    grey_image,
    share_of,
    split_histogram,
)
from nonosolve.publish.making.subject import Subject
from nonosolve.publish.making.tracing import Cut, covered_cells, outline_of, trace

_TWO_TONES = 50  # the least contrast at which a subject has a light and a dark part
_LEAST_CORE = 0.35  # of a subject. With less it is all edge, and its lighter tone is a blend
_CRISP = 0.85  # the share of the variance that two tones explain in a drawing, but not in a photo


def in_black(subject: Subject, cut: Cut) -> bytearray:
    grey = subject.picture.convert("L")
    if subject.mask is None:
        return _whole_picture_in_black(subject.picture, cut)
    shape = trace(subject.mask, cut)
    core = subject.core
    split = split_histogram(grey.histogram(core))
    is_strokes = share_of(core, subject.mask) < _LEAST_CORE
    if is_strokes or split.high - split.low < _TWO_TONES:
        return shape
    light = ImageChops.darker(above(grey, split.level), core)
    dark = ImageChops.subtract(core, light)
    outline = outline_of(shape, cut.size)
    rim = above(grey_image(outline, cut.size), 0).resize(core.size, Image.Resampling.NEAREST)
    # The tone along the outline is the body, and the other one its markings.
    light_body = share_of(light, rim) > share_of(dark, rim)
    if subject.backdrop is None and split.high > 225 and share_of(dark, core) > 0.1:
        light_body = False  # a drawing on a white sticker
    body, markings = (light, dark) if light_body else (dark, light)
    if split.explained < _CRISP:
        marked = covered_cells(markings, cut.unweighted())
    elif share_of(markings, core) < 0.5:
        marked = trace(markings, cut.unweighted())
    else:
        marked = bytearray(not cell for cell in trace(body, cut))
    layers = zip(shape, outline, marked, strict=True)
    return bytearray(edge or (inside and not mark) for inside, edge, mark in layers)


def _whole_picture_in_black(picture: Image.Image, cut: Cut) -> bytearray:
    # Two colours may be equally bright, and then only a single channel tells them apart.
    bands = [picture.convert("L"), *picture.split()]
    splits = [(band, split_histogram(band.histogram())) for band in bands]
    grey, split = splits[0]
    if split.high - split.low < SAME_COLOUR:
        grey, split = max(splits, key=lambda pair: pair[1].high - pair[1].low)
    ink = ImageChops.invert(above(grey, split.level))
    if share_of(ink, border_mask(ink.size)) > 0.6 and share_of(ink) > 0.5:
        ink = ImageChops.invert(ink)
    return trace(ink, cut) if split.explained > _CRISP else covered_cells(ink, cut)
