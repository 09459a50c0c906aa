"""Small measurements of images and masks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from PIL import Image, ImageChops, ImageStat

Colour: TypeAlias = tuple[int, int, int]
Size: TypeAlias = tuple[int, int]
SAME_COLOUR = 24


@dataclass(frozen=True)
class _Split:
    """Otsu's division of a histogram: the values above `level` are the high class."""

    level: int = 255
    low: float = 0
    high: float = 0
    explained: float = 0


def split_histogram(histogram: Sequence[int]) -> _Split:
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


def grey_image(values: bytes | bytearray, size: Size) -> Image.Image:
    return Image.frombytes("L", size, bytes(values))


def above(band: Image.Image, level: int) -> Image.Image:
    return band.point([255 * (value > level) for value in range(256)])


def difference(one: Image.Image, other: Image.Image) -> Image.Image:
    """In the channel that differs most."""
    return reduce(ImageChops.lighter, ImageChops.difference(one, other).split())


def share_of(mask: Image.Image, within: Image.Image | None = None) -> float:
    histogram = mask.histogram(within)
    return histogram[255] / max(1, sum(histogram))


def border_mask(size: Size) -> Image.Image:
    width, height = size
    side = max(1, min(size) // 30)
    mask = Image.new("L", size, 255)
    if min(size) > 2 * side:
        mask.paste(0, (side, side, width - side, height - side))
    return mask


def median_colour(picture: Image.Image, within: Image.Image | None = None) -> Colour:
    red, green, blue = ImageStat.Stat(picture, within).median
    return red, green, blue
