"""Reducing a drawing or a photograph to a grid of cells.

The subject is whatever is opaque, or whatever differs from a plain backdrop; it is cropped, fitted
to the grid and then split by tone or by colour. A picture with no backdrop is split as a whole.
A cell is filled when ink covers half of it, and strokes too thin for that are rescued afterwards.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import ceil, dist
from typing import TypeAlias, cast

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from nonosolve.errors import FormatError, OptionError, quoted
from nonosolve.formats.images import open_image, third_party
from nonosolve.grid import BLACK, EMPTY, INK_OF, LETTERS, grid_of
from nonosolve.limits import MAX_COLOURS, check_size
from nonosolve.palette import WHITE_RGB, Palette, free_letter, rgb
from nonosolve.puzzle import Puzzle
from nonosolve.render.colours import lab

_Colour: TypeAlias = tuple[int, int, int]
_Size: TypeAlias = tuple[int, int]

_WORKING_SIDES = 400, 1600  # pixels: enough for the filters below, and few enough to be quick
_NOISE = 12  # a smaller difference, out of 255, is grain or compression
_SAME_COLOUR = 24
_TWO_TONES = 50  # the least contrast at which a subject has a light and a dark part
_CRISP = 0.85  # the share of the variance that two tones explain in a drawing, but not in a photo
_DISTINCT_INKS = 14  # in CIELAB
_BEHIND_WHITE_INK = "#c9d6e3"
_BLANK = "the picture is blank: nothing stands out from its background"


@dataclass(frozen=True)
class _Subject:
    picture: Image.Image  # RGB, cropped
    mask: Image.Image | None  # None when the subject fills the picture
    backdrop: _Colour | None  # None when it is transparent, or there is none


@dataclass(frozen=True)
class _Split:
    """Otsu's division of a histogram: the values above `level` are the high class."""

    level: int = 255
    low: float = 0
    high: float = 0
    explained: float = 0


def reduce_image(data: bytes, width: int, height: int, colors: int = 1) -> Puzzle:
    """The picture, centred in the grid, in at most `colors` inks. It may be ambiguous."""
    for name, value in (("width", width), ("height", height), ("number of colours", colors)):
        if not isinstance(value, int) or value < 1:
            raise OptionError(f"the {name} must be a whole number from 1, not {quoted(value)}")
    check_size(width, height)
    if colors > MAX_COLOURS:
        raise OptionError(f"{quoted(colors)} colours are past the limit of {MAX_COLOURS}")
    image = open_image(data)
    with third_party("image"):
        image = _working_copy(image)
    subject = _find_subject(image)
    scale = min(width / subject.picture.width, height / subject.picture.height)
    across, down = (max(1, round(side * scale)) for side in subject.picture.size)
    palette: dict[str, str] = {}
    background = WHITE_RGB
    if colors == 1:
        cells = _in_black(subject, (across, down))
    else:
        cells, palette, background = _in_colour(subject, (across, down), colors)
    if not any(cells):
        raise FormatError(f"nothing is left of the picture at {width}x{height}; try a larger size")
    page = Image.new("L", (width, height), EMPTY)
    page.paste(_image(cells, (across, down)), ((width - across) // 2, (height - down) // 2))
    return Puzzle.from_grid(grid_of(page.tobytes(), width), palette=palette, background=background)


def _working_copy(image: Image.Image) -> Image.Image:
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
        return image.reduce(ceil(side / most)).convert("RGBA")
    factor = ceil(least / side)
    size = image.width * factor, image.height * factor
    return image.convert("RGBA").resize(size, Image.Resampling.NEAREST)


def _find_subject(image: Image.Image) -> _Subject:
    alpha = image.getchannel("A")
    opacity = cast(tuple[int, int], alpha.getextrema())[1]
    if opacity < _NOISE:
        raise FormatError(_BLANK)
    picture, mask, backdrop = image.convert("RGB"), _above(alpha, opacity // 3), None
    if _share(mask) > 0.98:
        picture = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        picture = picture.convert("RGB")
        distance, backdrop, plain = _distance_from_backdrop(picture)
        # Capped, so that black details do not push a pale subject into the backdrop.
        split = _split(distance.point(lambda value: min(value, 128)).histogram())
        if split.high - split.low < _NOISE:
            raise FormatError(_BLANK)
        mask = _above(distance, max(split.level, _NOISE - 1))
        merely_a_frame = _brightness(backdrop) < 128 and _share(mask) > 0.7
        if not plain or merely_a_frame:
            return _Subject(picture, None, None)
    left, right = _extent(mask)
    top, bottom = _extent(mask.transpose(Image.Transpose.TRANSPOSE))
    box = left, top, right, bottom
    return _Subject(picture.crop(box), mask.crop(box), backdrop)


def _distance_from_backdrop(picture: Image.Image) -> tuple[Image.Image, _Colour, bool]:
    """Each pixel's distance from the backdrop, its colour, and whether it really is plain."""
    border = _border(picture.size)
    colour = _median(picture, border)
    width, height = picture.size
    side = max(1, min(width, height) // 25)
    corners = Image.new("RGB", (2, 2))
    for across, x in enumerate((0, width - side)):
        for down, y in enumerate((0, height - side)):
            corners.putpixel((across, down), _median(picture.crop((x, y, x + side, y + side))))
    # A sky, or paper lit from one side, shades evenly from corner to corner.
    shaded = corners.resize(picture.size, Image.Resampling.BILINEAR, (0.5, 0.5, 1.5, 1.5))
    distances = [
        reduce(ImageChops.lighter, ImageChops.difference(picture, backdrop).split())
        for backdrop in (Image.new("RGB", picture.size, colour), shaded)
    ]
    distance = min(distances, key=lambda candidate: _share(_above(candidate, _NOISE), border))
    return distance, colour, _share(_above(distance, _SAME_COLOUR), border) < 0.3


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


def _in_black(subject: _Subject, size: _Size) -> bytearray:
    grey = subject.picture.convert("L")
    if subject.mask is None:
        return _whole_picture_in_black(subject.picture, size)
    shape = _trace(subject.mask, size)
    # Pixels at the edge blend with the backdrop, and would pass for a tone of their own.
    core = subject.mask.filter(ImageFilter.MinFilter(5))
    split = _split(grey.histogram(core))
    if split.high - split.low < _TWO_TONES:
        return shape
    light = ImageChops.darker(_above(grey, split.level), core)
    dark = ImageChops.subtract(core, light)
    outline = _outline(shape, size)
    rim = _above(_image(outline, size), 0).resize(core.size, Image.Resampling.NEAREST)
    # The tone along the outline is the body, and the other one its markings.
    light_body = _share(light, rim) > _share(dark, rim)
    if subject.backdrop is None and split.high > 225 and _share(dark, core) > 0.1:
        light_body = False  # a drawing on a white sticker
    body, markings = (light, dark) if light_body else (dark, light)
    if split.explained < _CRISP:
        marked = _covered(markings, size)
    elif _share(markings, core) < 0.5:
        marked = _trace(markings, size)
    else:
        marked = bytearray(not cell for cell in _trace(body, size))
    layers = zip(shape, outline, marked, strict=True)
    return bytearray(edge or (inside and not mark) for inside, edge, mark in layers)


def _whole_picture_in_black(picture: Image.Image, size: _Size) -> bytearray:
    # Two colours may be equally bright, and then only a single channel tells them apart.
    bands = [picture.convert("L"), *picture.split()]
    splits = [(band, _split(band.histogram())) for band in bands]
    grey, split = splits[0]
    if split.high - split.low < _SAME_COLOUR:
        grey, split = max(splits, key=lambda pair: pair[1].high - pair[1].low)
    ink = ImageChops.invert(_above(grey, split.level))
    if _share(ink, _border(ink.size)) > 0.6 and _share(ink) > 0.5:
        ink = ImageChops.invert(ink)
    return _trace(ink, size) if split.explained > _CRISP else _covered(ink, size)


def _in_colour(subject: _Subject, size: _Size, most: int) -> tuple[bytearray, dict[str, str], str]:
    """The cells, the palette and the background."""
    whole = subject.mask is None
    mask = subject.mask or Image.new("L", subject.picture.size, 255)
    colours, layers = _separate(subject.picture, mask, most + whole)
    backdrop = subject.backdrop
    coverage = [layer.resize(size, Image.Resampling.BOX).tobytes() for layer in layers]
    winners = [shares.index(max(shares)) for shares in zip(*coverage, strict=True)]
    if whole:
        border = _border(mask.size)
        behind = max(range(len(layers)), key=lambda index: _share(layers[index], border))
        backdrop = colours[behind]
        shape = bytearray(winner != behind for winner in winners)
    else:
        shape = _trace(mask, size)
        darkest = min(range(len(colours)), key=lambda index: _brightness(colours[index]))
        if _brightness(colours[darkest]) < 70:  # the pen of a drawing, which is thin but matters
            for cell, stroke in enumerate(_trace(layers[darkest], size)):
                if stroke:
                    winners[cell], shape[cell] = darkest, True
    used = sorted({winner for winner, inside in zip(winners, shape, strict=True) if inside})
    letters: dict[int, str] = {}
    for index in used:
        letters[index] = free_letter(letters.values(), _letters_suggesting(colours[index]))
    pairs = zip(winners, shape, strict=True)
    cells = bytearray(INK_OF[letters[winner]] if inside else EMPTY for winner, inside in pairs)
    if backdrop is not None and min(backdrop) < 235:
        background = _hex(backdrop)
    else:
        white_ink = any(min(colours[index]) > 235 for index in used)
        background = _BEHIND_WHITE_INK if white_ink else WHITE_RGB
    return cells, {letters[index]: _hex(colours[index]) for index in used}, background


def _separate(
    picture: Image.Image, mask: Image.Image, most: int
) -> tuple[list[_Colour], list[Image.Image]]:
    """Up to `most` colours for the masked pixels, and the mask of each."""
    indexed = picture.quantize(128, Image.Quantize.FASTOCTREE)
    channels = indexed.getpalette() or []
    shades = list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))
    indices = _image(indexed.tobytes(), picture.size)
    # Blends along edges are no ink of the artist's, so they count for little.
    edges = _above(picture.convert("L").filter(ImageFilter.FIND_EDGES), _SAME_COLOUR)
    counts = zip(
        indices.histogram(mask), indices.histogram(ImageChops.darker(mask, edges)), strict=True
    )
    weights = [count - 0.9 * on_edge for count, on_edge in counts]
    present = [index for index in range(len(shades)) if weights[index]]
    groups = _cluster({index: lab(shades[index]) for index in present}, weights, most)
    colours = [shades[_typical(group, shades, weights)] for group in groups]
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


def _typical(group: list[int], shades: Sequence[_Colour], weights: Sequence[float]) -> int:
    """The shade that stands for a group: a real one, since an average of inks is muddy."""
    centre = _mean([shades[at] for at in group], [weights[at] for at in group])
    return max(group, key=lambda at: weights[at] / (_SAME_COLOUR + dist(shades[at], centre)) ** 2)


def _letters_suggesting(colour: _Colour) -> str:
    """The letters that `.non` can hold, by how near their usual colour is, such as r for red."""
    usual = Palette(used=LETTERS[:26])
    return "".join(sorted(usual, key=lambda letter: dist(lab(rgb(usual[letter])), lab(colour))))


def _covered(mask: Image.Image, size: _Size) -> bytearray:
    return bytearray(value >= 128 for value in mask.resize(size, Image.Resampling.BOX).tobytes())


def _trace(mask: Image.Image, size: _Size) -> bytearray:
    """The covered cells, and thin strokes kept one cell wide.

    This is a font rasteriser's drop-out control: where a stroke crosses the centre line of a row
    or column and fills no cell there, the cell at the middle of the crossing is filled.
    """
    across, down = size
    covered = _covered(mask, size)
    cells = covered.copy()
    turned = mask.transpose(Image.Transpose.TRANSPOSE)
    for view, lines, length, line_step, step in (
        (mask, down, across, across, 1),
        (turned, across, down, 1, across),
    ):
        pixels, scale = view.tobytes(), length / view.width
        for line in range(lines):
            start = int((line + 0.5) * view.height / lines) * view.width
            for run in re.finditer(b"\xff+", pixels[start : start + view.width]):
                first, last = run.start() * scale, (run.end() - 0.5) * scale
                crossed = range(int(first), int(last) + 1)
                if not any(cells[line * line_step + at * step] for at in crossed):
                    cells[line * line_step + int((first + last) / 2) * step] = BLACK
    # What is rescued alone, and hardly inked, is a speck and not a stroke.
    coverage = mask.resize(size, Image.Resampling.BOX).tobytes()
    for cell, share in enumerate(coverage):
        if cells[cell] and share < 32 and len(cells) > 1:
            row, column = divmod(cell, across)
            rows = range(max(0, row - 1), min(down, row + 2))
            left, right = max(0, column - 1), min(across, column + 2)
            cells[cell] = sum(sum(cells[r * across + left : r * across + right]) for r in rows) > 1
    return cells


def _outline(shape: bytearray, size: _Size) -> bytearray:
    """The filled cells with an empty cell, or the edge of the grid, on one of their four sides."""
    padded = ImageOps.expand(_image(shape, size), 1).tobytes()
    stride = size[0] + 2
    return bytearray(
        padded[at] and not all(padded[at + side] for side in (-stride, -1, 1, stride))
        for row in range(1, size[1] + 1)
        for at in range(row * stride + 1, (row + 1) * stride - 1)
    )


def _split(histogram: Sequence[int]) -> _Split:
    total = sum(histogram)
    moment = sum(value * count for value, count in enumerate(histogram))
    squares = sum(value * value * count for value, count in enumerate(histogram))
    best = _Split()
    below = moment_below = 0
    for value, count in enumerate(histogram):
        below += count
        moment_below += value * count
        if count and below < total:
            low, high = moment_below / below, (moment - moment_below) / (total - below)
            explained = below * (total - below) * (high - low) ** 2 / (squares * total - moment**2)
            if explained > best.explained:
                best = _Split(int((low + high) / 2), low, high, explained)
    return best


def _image(values: bytes | bytearray, size: _Size) -> Image.Image:
    return Image.frombytes("L", size, bytes(values))


def _above(band: Image.Image, level: int) -> Image.Image:
    return band.point([255 * (value > level) for value in range(256)])


def _share(mask: Image.Image, within: Image.Image | None = None) -> float:
    histogram = mask.histogram(within)
    return histogram[255] / max(1, sum(histogram))


def _border(size: _Size) -> Image.Image:
    width, height = size
    side = max(1, min(size) // 30)
    mask = Image.new("L", size, 255)
    if min(size) > 2 * side:
        mask.paste(0, (side, side, width - side, height - side))
    return mask


def _median(picture: Image.Image, within: Image.Image | None = None) -> _Colour:
    red, green, blue = ImageStat.Stat(picture, within).median
    return red, green, blue


def _mean(points: Sequence[Sequence[float]], weights: Sequence[float]) -> Sequence[float]:
    return tuple(
        sum(value * weight for value, weight in zip(axis, weights, strict=True)) / sum(weights)
        for axis in zip(*points, strict=True)
    )


def _brightness(colour: _Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def _hex(colour: _Colour) -> str:
    return "#" + bytes(colour).hex()
