"""How much of a picture a grid keeps."""

from statistics import StatisticsError, correlation

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from nonosolve.grid import EMPTY, SYMBOLS, Grid, cells_of
from nonosolve.palette import rgb
from nonosolve.publish.making.pixels import Size, difference
from nonosolve.publish.repairing.strokes import RING
from nonosolve.puzzle import Puzzle, colours_of

_MOST_PIXELS = 64
_MARGIN = 4  # pixels, so that a blur treats the outermost edges like the rest
_SQUINT = 0.9  # in cells: enough that a stroke's place matters more than its weight
_NEAR_IN_CELLS = 2  # how far an edge may move, as it does when a stroke is thickened
_NEAR_IN_PICTURE = 0.02  # the same, as a share of the longer side


def painted(puzzle: Puzzle) -> Image.Image:
    assert puzzle.goal
    own = colours_of(puzzle)
    image = Image.frombytes("P", (puzzle.width, puzzle.height), cells_of(puzzle.goal))
    image.putpalette([part for symbol in SYMBOLS for part in rgb(own.get(symbol, own["."]))])
    return image.convert("RGB")


def resemblance(one: Image.Image, other: Image.Image, size: Size) -> float:
    """The correlation of two pictures, seen with half-closed eyes at a grid's size."""
    scale = min(2, _MOST_PIXELS / max(size))
    across, down = (max(1, round(side * scale)) for side in size)
    blur = ImageFilter.GaussianBlur(_SQUINT * scale)
    seen = [i.resize((across, down), Image.Resampling.BOX).filter(blur) for i in (one, other)]
    grey = all(image.getchannel("R") == image.getchannel("B") for image in seen)
    first, second = ((i.getchannel("G") if grey else i).tobytes() for i in seen)
    try:
        return correlation(first, second)
    except StatisticsError:  # one of them is a single flat colour
        return float(first == second)


def likeness(own: Image.Image, source: Image.Image, size: Size) -> float:
    """The share of the source's edges that are kept, as the mean of two views.

    Within two cells, a bolder stroke loses little, but two that merge into a blob lose half.
    Within a fiftieth of the picture, a coarse grid loses what it has had to move.
    """
    pairs = list(zip(_edges(own), _edges(source), strict=True))

    def kept(view: Size, reach: float) -> float:
        blur = ImageFilter.GaussianBlur(reach)
        seen = [[i.resize(view, Image.Resampling.BOX).filter(blur) for i in pair] for pair in pairs]
        missing = sum(ImageStat.Stat(ImageChops.subtract(old, new)).sum[0] for new, old in seen)
        return 1 - missing / max(1, sum(ImageStat.Stat(old).sum[0] for _, old in seen))

    fine = pairs[0][0].size
    return (kept(size, _NEAR_IN_CELLS) + kept(fine, _NEAR_IN_PICTURE * max(fine))) / 2


def _edges(picture: Image.Image) -> list[Image.Image]:
    """The upright ones, and the level ones. They count by contrast, so a blend adds nothing."""
    framed = ImageOps.expand(picture, _MARGIN, "white")
    return [difference(framed, ImageChops.offset(framed, *step)) for step in ((1, 0), (0, 1))]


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
