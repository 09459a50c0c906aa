"""PNG, one pixel a cell. Credits and the palette's letters travel in text chunks."""

import io
import re
import sys
from array import array
from collections.abc import Iterator, Mapping
from typing import Any

from PIL import Image, PngImagePlugin

from nonosolve.errors import FormatError, GridError, LimitError, pictured
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of, is_dark, nearest
from nonosolve.formats.common.lines import PAST_SIDE
from nonosolve.formats.contract import Codec, Found, Reading, Source, notes
from nonosolve.formats.pictures.images import in_rgba, open_header, third_party
from nonosolve.formats.pictures.ruled import has_flat_cells, looks_ruled
from nonosolve.grid import INK_OF, SYMBOLS, Grid, cells_of, grid_of, place
from nonosolve.limits import MAX_COLOURS, MAX_SIDE
from nonosolve.palette import BLACK_RGB, WHITE_RGB, rgb
from nonosolve.puzzle import CREDITS, Puzzle, colours_of
from nonosolve.text import one_line

_PALETTE_KEY = "Nonogram palette"
_CLEAR = "transparent"
_THRESHOLD = "pixels darker than 50% were read as filled"
_MAX_SHADES = 4096
_SMALLEST_PHOTO, _SMALLEST_MARKED = 24, 8  # in pixels: of an image, and of a cell with a cross
_RULED = (
    "this is a picture of a ruled grid; `scan` reads its clues; --format png reads one cell a pixel"
)


def read(source: Source) -> Iterator[Reading]:
    image = open_header(source.data)
    try:
        yield _as_pixels(image, source)
    except (GridError, LimitError) as error:
        # What is not one cell a pixel may yet be a photo or a screenshot.
        is_large = min(image.size) >= _SMALLEST_PHOTO and _PALETTE_KEY not in image.info
        raise pictured(error, source.data) if is_large and not source.format else error from None


def _as_pixels(image: Image.Image, source: Source) -> Found:
    puzzle = source.puzzle
    size = _grid_size(image, puzzle)
    with third_party("image"):
        image.load()
        info = {key: str(text) for key, text in image.info.items() if isinstance(text, str)}
        image = in_rgba(image)
    if scaled := size != image.size:
        if image.width >= _SMALLEST_MARKED * size[0] and not has_flat_cells(image, size):
            raise GridError("its cells are not each of one colour")
        image = image.resize(size, Image.Resampling.NEAREST)
    elif not (puzzle or source.format or _PALETTE_KEY in info) and looks_ruled(image):
        raise pictured(FormatError(_RULED), source.data)
    if image.getcolors(_MAX_SHADES) is None:
        raise _too_colourful(f"over {_MAX_SHADES:,}")
    pixels = array("I", image.tobytes())
    names = {pixel: _colour_of(pixel) for pixel in dict.fromkeys(pixels)}
    colours = [colour for colour in dict.fromkeys(names.values()) if colour != _CLEAR]
    details: dict[str, Any] = {name: info.get(name.title()) for name in CREDITS}
    if puzzle:
        symbols, note = _in_puzzle(colours, puzzle)
    else:
        symbols, note = _on_its_own(colours, info.get(_PALETTE_KEY, ""), details)
    symbols[_CLEAR] = "."
    if strangers := [pixel for pixel, name in names.items() if name not in symbols]:
        where = place(pixels.index(strangers[0]), size[0])
        raise GridError(f"the puzzle has no colour like {names[strangers[0]]}", at=where)
    inks = {pixel: INK_OF[symbols[name]] for pixel, name in names.items()}
    if scaled:
        note = notes("each cell was read at its centre", note)
    grid = grid_of(bytes(map(inks.__getitem__, pixels)), size[0])
    return source.picture(grid, note=note, **details)


def _grid_size(image: Image.Image, puzzle: Puzzle | None) -> tuple[int, int]:
    """The size in cells. An answer to a known puzzle may be enlarged by a whole factor."""
    if puzzle:
        scale = image.width // puzzle.width
        if image.size == (puzzle.width * scale, puzzle.height * scale):
            return puzzle.width, puzzle.height
        if image.width >= 4 * puzzle.width and image.height >= 4 * puzzle.height:
            size = f"{puzzle.width}x{puzzle.height}"
            raise GridError(f"{image.width}x{image.height} is no multiple of the puzzle's {size}")
    if max(image.size) > MAX_SIDE:
        raise LimitError(f"{image.width}x{image.height} is {PAST_SIDE}; `make` scales a picture")
    return image.size


def _colour_of(pixel: int) -> str:
    *channels, alpha = pixel.to_bytes(4, sys.byteorder)
    return hex_of(channels) if alpha >= 128 else _CLEAR


def _two_tone(colours: list[str]) -> tuple[dict[str, str], str | None]:
    symbols = {colour: "#" if is_dark(colour) else "." for colour in colours}
    return symbols, None if {BLACK_RGB, WHITE_RGB}.issuperset(colours) else _THRESHOLD


def _in_puzzle(colours: list[str], puzzle: Puzzle) -> tuple[dict[str, str], str | None]:
    known = {s: c for s, c in colours_of(puzzle).items() if s != "#" or not puzzle.palette}
    exact = {colour: symbol for symbol, colour in known.items()}
    if len(exact) < len(known):
        raise GridError("two of the puzzle's colours are the same, so a picture cannot answer it")
    if exact.keys() >= set(colours):
        return exact, None
    if not puzzle.palette:
        return _two_tone(colours)
    symbols = {colour: symbol for colour in colours if (symbol := nearest(colour, known))}
    return symbols, "each pixel was read as the nearest of the puzzle's colours"


def _on_its_own(
    colours: list[str], declared: str, details: dict[str, Any]
) -> tuple[dict[str, str], str | None]:
    """The symbol of each colour. The palette and the background are added to `details`."""
    known = dict(re.findall(r"([.#a-zA-F])=(#[0-9a-f]{6})", declared[:1000]))
    if "." in known and set(known.values()) >= set(colours):
        details["background"] = known["."]
        details["palette"] = {a: colour for a, colour in known.items() if a.isalpha()}
        return {colour: symbol for symbol, colour in known.items()}, None
    if all(max(rgb(colour)) - min(rgb(colour)) <= 16 for colour in colours):
        return _two_tone(colours)
    inks = [colour for colour in colours if colour != WHITE_RGB]
    if len(inks) > MAX_COLOURS:
        raise _too_colourful(f"{len(inks):,}")
    letters, details["palette"] = assign_letters({c: Colour(c, name=_hue(c)) for c in inks})
    return letters | {WHITE_RGB: "."}, None


def _too_colourful(number: str) -> LimitError:
    return LimitError(
        f"{number} colours are past the limit of {MAX_COLOURS}; `make` reduces a picture's"
    )


def _hue(colour: str) -> str:
    hues = {"r": "#e00000", "g": "#00b000", "b": "#0000e0", "y": "#f0e000", "o": "#ff9000"}
    return nearest(colour, hues) or ""


def write(puzzle: Puzzle, picture: Grid | None) -> bytes:
    assert picture
    colours: Mapping[str, str] = {".": puzzle.background, **(puzzle.palette or {"#": BLACK_RGB})}
    if len(set(colours.values())) < len(colours):
        raise FormatError("the png format cannot tell apart two of this puzzle's colours")
    image = Image.frombytes("P", (picture.width, picture.height), cells_of(picture))
    image.putpalette(b"".join(bytes(rgb(colours.get(symbol, BLACK_RGB))) for symbol in SYMBOLS))
    chunks = PngImagePlugin.PngInfo()
    for name in CREDITS:
        if text := getattr(puzzle, name):
            chunks.add_text(name.title(), "\n".join(map(one_line, text.split("\n"))))
    chunks.add_text(_PALETTE_KEY, " ".join(f"{a}={colour}" for a, colour in colours.items()))
    stream = io.BytesIO()
    image.convert("RGB").save(stream, "PNG", pnginfo=chunks)
    return stream.getvalue()


CODEC = Codec(read, write)
