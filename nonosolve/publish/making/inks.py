"""Splitting a subject, or a whole picture, into a few inks."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

from PIL import Image, ImageChops, ImageFilter

from nonosolve.formats.common.colours import hex_of
from nonosolve.grid import EMPTY, INK_OF, LETTERS
from nonosolve.palette import WHITE_RGB, Palette, brightness, free_letter, lab, rgb
from nonosolve.publish.making.pixels import (
    SAME_COLOUR,
    Colour,
    Size,
    above,
    border_mask,
    grey_image,
    share_of,
)
from nonosolve.publish.making.subject import Subject
from nonosolve.publish.making.tracing import coverage_of, trace

_DISTINCT_INKS = 14  # in CIELAB, between the seeds of two inks
_LEAST_GAP = 10  # between the inks that grow from them
_BEHIND_WHITE_INK = "#c9d6e3"


def in_colour(subject: Subject, size: Size, most: int) -> tuple[bytearray, dict[str, str], str]:
    """The cells, the palette and the background."""
    whole = subject.mask is None
    mask = subject.mask or Image.new("L", subject.picture.size, 255)
    colours, layers = _separate(subject.picture, mask, most + whole)
    backdrop = subject.backdrop
    coverage = [coverage_of(layer, size) for layer in layers]
    winners = [shares.index(max(shares)) for shares in zip(*coverage, strict=True)]
    if whole:
        border = border_mask(mask.size)
        behind = max(range(len(layers)), key=lambda index: share_of(layers[index], border))
        backdrop = colours[behind]
        shape = bytearray(winner != behind for winner in winners)
    else:
        shape = trace(mask, size)
        darkest = min(range(len(colours)), key=lambda index: brightness(colours[index]))
        if brightness(colours[darkest]) < 70:  # the pen of a drawing, which is thin but matters
            for cell, stroke in enumerate(trace(layers[darkest], size)):
                if stroke:
                    winners[cell], shape[cell] = darkest, True
    tinted = backdrop if backdrop is not None and min(backdrop) < 235 else None
    # An ink that looks like the background would be a cell that nobody can see.
    unseen = {index for index, colour in enumerate(colours) if tinted and _alike(colour, tinted)}
    shape = bytearray(inside and w not in unseen for w, inside in zip(winners, shape, strict=True))
    used = sorted({winner for winner, inside in zip(winners, shape, strict=True) if inside})
    letters: dict[int, str] = {}
    for index in used:
        letters[index] = free_letter(letters.values(), _letters_suggesting(colours[index]))
    pairs = zip(winners, shape, strict=True)
    cells = bytearray(INK_OF[letters[winner]] if inside else EMPTY for winner, inside in pairs)
    if tinted:
        background = hex_of(tinted)
    else:
        white_ink = any(min(colours[index]) > 235 for index in used)
        background = _BEHIND_WHITE_INK if white_ink else WHITE_RGB
    return cells, {letters[index]: hex_of(colours[index]) for index in used}, background


def _separate(
    picture: Image.Image, mask: Image.Image, most: int
) -> tuple[list[Colour], list[Image.Image]]:
    """Up to `most` colours for the masked pixels, and the mask of each."""
    indexed = picture.quantize(128, Image.Quantize.FASTOCTREE)
    channels = indexed.getpalette() or []
    shades = list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))
    indices = grey_image(indexed.tobytes(), picture.size)
    # Blends along edges are no ink of the artist's, so they count for little.
    edges = above(picture.convert("L").filter(ImageFilter.FIND_EDGES), SAME_COLOUR)
    counts = zip(
        indices.histogram(mask), indices.histogram(ImageChops.darker(mask, edges)), strict=True
    )
    weights = [count - 0.9 * on_edge for count, on_edge in counts]
    present = [index for index in range(len(shades)) if weights[index]]
    groups = _cluster({index: lab(shades[index]) for index in present}, weights, most)
    groups, colours = _told_apart(groups, shades, weights)
    layers = [indices.point([255 * (index in group) for index in range(256)]) for group in groups]
    return colours, [ImageChops.darker(layer, mask) for layer in layers]


def _cluster(
    points: dict[int, Sequence[float]], weights: Sequence[float], most: int
) -> list[list[int]]:
    """Weighted k-means, seeded greedily, that stops short of colours too alike to tell apart."""
    centres = [points[max(points, key=weights.__getitem__)]]
    least_weight = sum(weights) / 1000
    while len(centres) < most:
        gaps = {at: min(dist(point, centre) for centre in centres) for at, point in points.items()}
        far = [at for at in points if gaps[at] > _DISTINCT_INKS and weights[at] > least_weight]
        if not far:
            break
        centres.append(points[max(far, key=lambda at: weights[at] * gaps[at] ** 2)])
    for _ in range(8):
        members: dict[Sequence[float], list[int]] = {}
        for at, point in points.items():
            gaps_to = [dist(point, centre) for centre in centres]
            members.setdefault(centres[gaps_to.index(min(gaps_to))], []).append(at)
        groups = list(members.values())
        centres = [_mean([points[at] for at in g], [weights[at] for at in g]) for g in groups]
    return groups


def _told_apart(
    groups: list[list[int]], shades: Sequence[Colour], weights: Sequence[float]
) -> tuple[list[list[int]], list[Colour]]:
    """The groups and their colours, once any that would print alike are merged."""
    colours = [shades[_typical(group, shades, weights)] for group in groups]
    for one, other in combinations(range(len(groups)), 2):
        if _alike(colours[one], colours[other]):
            rest = [group for at, group in enumerate(groups) if at not in (one, other)]
            return _told_apart([groups[one] + groups[other], *rest], shades, weights)
    return groups, colours


def _alike(one: Colour, other: Colour) -> bool:
    return dist(lab(one), lab(other)) < _LEAST_GAP


def _typical(group: list[int], shades: Sequence[Colour], weights: Sequence[float]) -> int:
    """The shade that stands for a group: a real one, since an average of inks is muddy."""
    centre = _mean([shades[at] for at in group], [weights[at] for at in group])
    return max(group, key=lambda at: weights[at] / (SAME_COLOUR + dist(shades[at], centre)) ** 2)


def _letters_suggesting(colour: Colour) -> str:
    """The letters that `.non` can hold, by how near their usual colour is, such as r for red."""
    usual = Palette(used=LETTERS[:26])
    return "".join(sorted(usual, key=lambda letter: dist(lab(rgb(usual[letter])), lab(colour))))


def _mean(points: Sequence[Sequence[float]], weights: Sequence[float]) -> Sequence[float]:
    return tuple(
        sum(value * weight for value, weight in zip(axis, weights, strict=True)) / sum(weights)
        for axis in zip(*points, strict=True)
    )
