"""What KDP and IngramSpark ask of a book's interior, and shapes that keep to it."""

import re
from collections.abc import Iterator
from itertools import count, cycle

from nonosolve.palette import rgb
from nonosolve.render.drawing import INCH, Line, Shape

LEAST_TYPE = 7.0
_LEAST_PAGES, _MOST_PAGES, _MOST_LETTER_PAGES = 24, 828, 590
_NARROWEST, _SHORTEST = 4 * INCH, 6 * INCH
_LETTER = 8.5 * INCH, 11 * INCH
_MOST_INK = 2.39  # of the four together: Lightning Source takes 240%
_WIDEST, _TALLEST = 8.5 * INCH, 11.695 * INCH  # the height of A4, which is 11.69 in when rounded
_LEAST_LINE = 0.75
_PALEST_GREY = 229  # out of 255: just over 10% of black
_GREY_SPREAD = 8  # channels this close to each other print as a grey


def takes_trim(width: float, height: float) -> bool:
    return width <= _WIDEST and height <= _TALLEST


def objections(width: float, height: float, pages: int) -> Iterator[str]:
    is_letter = round(width) >= _LETTER[0] and round(height) >= _LETTER[1]
    most = _MOST_LETTER_PAGES if is_letter else _MOST_PAGES
    if pages < _LEAST_PAGES:
        yield f"it has {pages} pages, and KDP takes no fewer than {_LEAST_PAGES}"
    if pages > most:
        yield f"it has {pages:,} pages, and KDP takes no more than {most} at this trim"
    if not takes_trim(width, height):
        yield "its trim is past the largest that KDP takes, 8.5x11.69in"
    if round(width) < _NARROWEST or round(height) < _SHORTEST:
        yield "its trim is under the smallest that KDP takes, 4x6in"


def is_isbn(text: str) -> bool:
    number = re.sub(r"^ISBN(-1[03])?|\W", "", text.upper())
    if not re.fullmatch(r"97[89][0-9]{10}|[0-9]{9}[0-9X]", number):
        return False
    weights, base = (cycle((1, 3)), 10) if len(number) == 13 else (count(1), 11)
    return sum("0123456789X".index(digit) * next(weights) for digit in number) % base == 0


def is_grey(colour: str) -> bool:
    channels = rgb(colour)
    return max(channels) - min(channels) <= _GREY_SPREAD


def for_press(shape: Shape) -> Shape:
    """A thin rule becomes wider and as much paler, and no grey is too pale to print."""
    if not is_grey(shape.colour):
        return shape
    ink = 255 - sum(rgb(shape.colour)) / 3
    if isinstance(shape, Line) and shape.weight < _LEAST_LINE:
        ink *= shape.weight / _LEAST_LINE
        shape = shape._replace(weight=_LEAST_LINE)
    level = min(round(255 - ink), _PALEST_GREY) if ink else 255
    return shape._replace(colour="#" + f"{level:02x}" * 3)


def cmyk(colour: str) -> tuple[float, float, float, float]:
    """Without a profile: black takes over all that the three inks have in common."""
    red, green, blue = rgb(colour)
    lightest = max(red, green, blue)
    black, inks = 1 - lightest / 255, [1 - channel / lightest for channel in (red, green, blue)]
    cyan, magenta, yellow = (ink * min(1, (_MOST_INK - black) / sum(inks)) for ink in inks)
    return cyan, magenta, yellow, black
