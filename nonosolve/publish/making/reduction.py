"""Reducing a drawing or a photograph to a grid: crop to the subject, fit it, and split it."""

from PIL import Image

from nonosolve.errors import FormatError, OptionError, quoted
from nonosolve.formats.pictures.images import open_image, third_party
from nonosolve.grid import EMPTY, grid_of
from nonosolve.limits import MAX_COLOURS, check_size
from nonosolve.palette import WHITE_RGB
from nonosolve.publish.making.inks import in_colour
from nonosolve.publish.making.pixels import grey_image
from nonosolve.publish.making.subject import find_subject, working_copy
from nonosolve.publish.making.tones import in_black
from nonosolve.puzzle import Puzzle


def reduce_image(data: bytes, width: int, height: int, colors: int = 1, pad: bool = True) -> Puzzle:
    """The picture in at most `colors` inks. It may be ambiguous.

    With `pad` it is centred in a grid of the whole size; without, the grid takes its shape.
    """
    for name, value in (("width", width), ("height", height), ("number of colours", colors)):
        if not isinstance(value, int) or value < 1:
            raise OptionError(f"the {name} must be a whole number from 1, not {quoted(value)}")
    check_size(width, height)
    if colors > MAX_COLOURS:
        raise OptionError(f"{quoted(colors)} colours are past the limit of {MAX_COLOURS}")
    image = open_image(data)
    with third_party("image"):
        image = working_copy(image)
    subject = find_subject(image)
    scale = min(width / subject.picture.width, height / subject.picture.height)
    across, down = (max(1, round(side * scale)) for side in subject.picture.size)
    palette: dict[str, str] = {}
    background = WHITE_RGB
    if colors == 1:
        cells = in_black(subject, (across, down))
    else:
        cells, palette, background = in_colour(subject, (across, down), colors)
    if not any(cells):
        raise FormatError(f"nothing is left of the picture at {width}x{height}; try a larger size")
    if not pad:
        width, height = across, down
    page = Image.new("L", (width, height), EMPTY)
    page.paste(grey_image(cells, (across, down)), ((width - across) // 2, (height - down) // 2))
    return Puzzle.from_grid(grid_of(page.tobytes(), width), palette=palette, background=background)
