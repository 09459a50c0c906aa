"""What KDP and IngramSpark ask of a book's interior, and shapes that keep to it."""

from nonosolve.palette import rgb
from nonosolve.render.drawing import INCH, Line, Shape

LEAST_TYPE = 7.0
LEAST_PAGES = 24
_WIDEST, _TALLEST = 8.5 * INCH, 11.695 * INCH  # the height of A4, which is 11.69 in when rounded
_LEAST_LINE = 0.75
_PALEST_GREY = 229  # out of 255: just over 10% of black
_GREY_SPREAD = 8  # channels this close to each other print as a grey


def takes_trim(width: float, height: float) -> bool:
    return width <= _WIDEST and height <= _TALLEST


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
    cyan, magenta, yellow = (1 - channel / lightest for channel in (red, green, blue))
    return cyan, magenta, yellow, 1 - lightest / 255
