"""How much of a picture a grid keeps."""

from statistics import StatisticsError, correlation

from PIL import Image, ImageFilter

from nonosolve.grid import EMPTY, SYMBOLS, Grid, cells_of
from nonosolve.palette import rgb
from nonosolve.publish.making.pixels import Size
from nonosolve.publish.repairing.strokes import RING
from nonosolve.puzzle import Puzzle, colours_of

_MOST_PIXELS = 64
_SQUINT = 0.9  # in cells: enough that a stroke's place matters more than its weight


def painted(puzzle: Puzzle) -> Image.Image:
    assert puzzle.goal
    own = colours_of(puzzle)
    image = Image.frombytes("P", (puzzle.width, puzzle.height), cells_of(puzzle.goal))
    image.putpalette([part for symbol in SYMBOLS for part in rgb(own.get(symbol, own["."]))])
    return image.convert("RGB")


def resemblance(one: Image.Image, other: Image.Image, size: Size, squint: float = _SQUINT) -> float:
    """The correlation of two pictures, seen with half-closed eyes at a grid's size."""
    scale = min(2, _MOST_PIXELS / max(size))
    across, down = (max(1, round(side * scale)) for side in size)
    blur = ImageFilter.GaussianBlur(squint * scale)
    seen = [i.resize((across, down), Image.Resampling.BOX).filter(blur) for i in (one, other)]
    grey = all(image.getchannel("R") == image.getchannel("B") for image in seen)
    first, second = ((i.getchannel("G") if grey else i).tobytes() for i in seen)
    try:
        return correlation(first, second)
    except StatisticsError:  # one of them is a single flat colour
        return float(first == second)


def pieces(grid: Grid, filled: bool = True) -> int:
    """The separate shapes, which may touch at corners; or else the separate empty areas."""
    left = {
        divmod(at, grid.width) for at, ink in enumerate(cells_of(grid)) if (ink != EMPTY) == filled
    }
    sides, found = RING if filled else RING[1::2], 0
    while left:
        found += 1
        edge = {left.pop()}
        while edge:
            edge = {(y + dy, x + dx) for y, x in edge for dy, dx in sides} & left
            left -= edge
    return found
