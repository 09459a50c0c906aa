"""Splitting a subject, or a whole picture, into a few inks."""

from collections.abc import Sequence
from itertools import combinations, compress, count
from math import dist

from PIL import Image, ImageChops, ImageFilter

from nonosolve.formats.common.colours import hex_of
from nonosolve.grid import EMPTY, INK_OF, LETTERS
from nonosolve.palette import Palette, brightness, free_letter, lab, rgb
from nonosolve.publish.making.pixels import (
    SAME_COLOUR,
    Colour,
    above,
    border_mask,
    grey_image,
    share_of,
)
from nonosolve.publish.making.subject import Subject
from nonosolve.publish.making.tracing import Cut, coverage_of, covered_cells, outline_of, trace
from nonosolve.render.colours import LEAST_GAP, PAPER, alike, on_paper

_PEN_BRIGHTNESS = 70
_RIM_SHARE = 0.2
_MAIN_SHARE = 0.15  # of the subject: a pale colour that covers so much is printed darker
_WHITE_GAP = 8  # in CIELAB: a colour this near the ground is meant to be the ground
# For a pale part that gives the subject its outline, and so cannot simply be left as paper.
_STAND_INS = ((169, 195, 230), (240, 220, 130), (240, 170, 190), (160, 160, 160), (170, 220, 160))


class Inks:
    """A subject in at most so many inks, each clear against the paper and all the others."""

    def __init__(self, subject: Subject, most: int) -> None:
        self._mask = subject.mask
        mask = subject.mask or Image.new("L", subject.picture.size, 255)
        for layers in (most + 1, most):  # one of them may turn out to be no ink
            colours, self._layers = _separate(subject.picture, mask, layers)
            ground = self._ground(subject, colours)
            self._inks = self._visible(colours, ground)
            if len(self._inks) <= most:
                break
        self.background = hex_of(ground)
        darkest = min(range(len(colours)), key=lambda index: brightness(colours[index]))
        self._pen = darkest if brightness(colours[darkest]) < _PEN_BRIGHTNESS else None

    def __len__(self) -> int:
        return len(self._inks)

    def _ground(self, subject: Subject, colours: list[Colour]) -> Colour:
        ground = subject.backdrop or PAPER
        if self._mask is None:
            border = border_mask(subject.picture.size)
            shares = [share_of(layer, border) for layer in self._layers]
            ground = colours[shares.index(max(shares))]
        return ground if min(ground) < 235 else PAPER

    def _visible(self, colours: list[Colour], ground: Colour) -> dict[int, Colour]:
        inks = {i: c for i, c in enumerate(colours) if not (alike(c, ground) or alike(c, PAPER))}
        for index, colour in enumerate(colours):
            if not alike(colour, PAPER):
                continue
            layer, stand_ins = self._layers[index], []
            tinted = all(dist(lab(colour), lab(white)) > _WHITE_GAP for white in (ground, PAPER))
            if tinted and share_of(layer, self._mask) > _MAIN_SHARE:
                stand_ins = [_deepened(colour), *_STAND_INS]
            elif not alike(colour, ground) or self._on_the_rim(layer):
                stand_ins = list(_STAND_INS)
            taken = (ground, *inks.values())
            if free := [c for c in stand_ins if not any(alike(c, other) for other in taken)]:
                inks[index] = free[0]
        return inks

    def _on_the_rim(self, layer: Image.Image) -> bool:
        if self._mask is None:
            return False
        cut = Cut((96, 96))
        rim = outline_of(covered_cells(self._mask, cut), cut.size)
        return sum(compress(covered_cells(layer, cut), rim)) > _RIM_SHARE * sum(rim)

    def cells(self, cut: Cut) -> tuple[bytearray, dict[str, str]]:
        """The cells, and the palette of those inks that they use."""
        coverage = [coverage_of(layer, cut.unweighted()) for layer in self._layers]
        winners: list[int | None] = [s.index(max(s)) for s in zip(*coverage, strict=True)]
        if self._mask:
            shape = trace(self._mask, cut)
            winners = [w if inside else None for w, inside in zip(winners, shape, strict=True)]
            if self._pen is not None:  # it is thin, but it matters
                for cell in compress(count(), trace(self._layers[self._pen], cut)):
                    winners[cell] = self._pen
        letters: dict[int, str] = {}
        for index in sorted(self._inks.keys() & winners):
            letters[index] = free_letter(letters.values(), _letters_suggesting(self._inks[index]))
        inks: dict[int | None, int] = {index: INK_OF[letter] for index, letter in letters.items()}
        cells = bytearray(inks.get(winner, EMPTY) for winner in winners)
        return cells, {letter: hex_of(self._inks[index]) for index, letter in letters.items()}


def _deepened(colour: Colour) -> Colour:
    """More of the same ink: just enough to stand out from the paper."""
    while alike(colour, PAPER):
        red, green, blue = (max(0, channel - 1 - (255 - channel) // 16) for channel in colour)
        colour = red, green, blue
    return colour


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
    groups = _cluster({index: on_paper(shades[index]) for index in present}, weights, most)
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
        far = [at for at in points if gaps[at] > LEAST_GAP and weights[at] > least_weight]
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
        if alike(colours[one], colours[other]):
            rest = [group for at, group in enumerate(groups) if at not in (one, other)]
            return _told_apart([groups[one] + groups[other], *rest], shades, weights)
    return groups, colours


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
