"""PNG, one pixel a cell. Credits and the palette's letters travel in text chunks."""

import io
import re
import sys
from array import array
from collections.abc import Iterator, Mapping
from typing import Any

from PIL import Image, PngImagePlugin

from nonosolve.errors import FormatError, GridError, LimitError, note_of
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of, is_dark, nearest
from nonosolve.formats.common.lines import PAST_SIDE
from nonosolve.formats.contract import Codec, Found, Photo, Reading, Source
from nonosolve.formats.pictures.images import in_rgba, open_header, require_one_frame, third_party
from nonosolve.formats.pictures.ruled import has_flat_cells, looks_ruled
from nonosolve.grid import INK_OF, SYMBOLS, Grid, cells_of, grid_of, place
from nonosolve.limits import MAX_COLOURS, MAX_SIDE
from nonosolve.notes import Advice, Note, Notes
from nonosolve.palette import BLACK_RGB, WHITE_RGB, brightness, rgb
from nonosolve.puzzle import CREDITS, Puzzle, colours_of
from nonosolve.text import one_line

_PALETTE_KEY = "Nonogram palette"
_CLEAR = "transparent"
_THRESHOLD = Note("marks", "pixels darker than 50% were read as filled")
_PALE_INK = Note("marks", "the darker pixels were read as filled")
_AT_CENTRES = Note("marks", "each cell was read at its centre")
_NEAREST = Note("colours", "each pixel was read as the nearest of the puzzle's colours")
_GREY, _LIKE_PAPER = (
    16,
    40,
)  # the most that a grey's channels differ, and a shade's from the paper's
_MAX_SHADES = 4096
_SMALLEST_PHOTO, _SMALLEST_MARKED = 24, 8  # in pixels: of an image, and of a cell with a cross
_FOR_RULED = Advice("`scan` reads its clues; {} reads one cell a pixel", "format", "png")
_RULED = Note("picture", "this is a picture of a ruled grid", _FOR_RULED)


def read(source: Source) -> Iterator[Reading]:
    image = open_header(source.data)
    require_one_frame(image)
    try:
        yield _as_pixels(image, source)
    except (GridError, LimitError) as error:
        # What is not one cell a pixel may yet be a photo or a screenshot.
        if source.format or min(image.size) < _SMALLEST_PHOTO or _PALETTE_KEY in image.info:
            raise
        yield Photo(source.data, note_of(error))


def _as_pixels(image: Image.Image, source: Source) -> Found | Photo:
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
        return Photo(source.data, _RULED)
    if image.getcolors(_MAX_SHADES) is None:
        raise _too_colourful(f"over {_MAX_SHADES:,}")
    pixels = array("I", image.tobytes())
    names = {pixel: _colour_of(pixel) for pixel in dict.fromkeys(pixels)}
    colours = [colour for colour in dict.fromkeys(names.values()) if colour != _CLEAR]
    details: dict[str, Any] = {name: info.get(name.title()) for name in CREDITS}
    if puzzle:
        symbols, notes = _in_puzzle(colours, puzzle, _CLEAR in names.values())
    else:
        symbols, notes = _on_its_own(colours, info.get(_PALETTE_KEY, ""), details)
    symbols[_CLEAR] = "."
    if strangers := [pixel for pixel, name in names.items() if name not in symbols]:
        where = place(pixels.index(strangers[0]), size[0])
        raise GridError(f"the puzzle has no colour like {names[strangers[0]]}", at=where)
    inks = {pixel: INK_OF[symbols[name]] for pixel, name in names.items()}
    if scaled:
        notes = (_AT_CENTRES, *notes)
    grid = grid_of(bytes(map(inks.__getitem__, pixels)), size[0])
    return source.picture(grid, notes=notes, **details)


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
        raise LimitError(
            f"{image.width}x{image.height} is {PAST_SIDE}", advice=Advice("`make` scales a picture")
        )
    return image.size


def _colour_of(pixel: int) -> str:
    *channels, alpha = pixel.to_bytes(4, sys.byteorder)
    return hex_of(channels) if alpha >= 128 else _CLEAR


def _two_tone(colours: list[str]) -> tuple[dict[str, str], Notes]:
    symbols = {colour: "#" if is_dark(colour) else "." for colour in colours}
    return symbols, () if {BLACK_RGB, WHITE_RGB}.issuperset(colours) else (_THRESHOLD,)


def _is_grey(colour: str) -> bool:
    return max(rgb(colour)) - min(rgb(colour)) <= _GREY


def _in_one_ink(colours: list[str], has_clear: bool) -> tuple[dict[str, str], Notes]:
    """An entry may be filled in a pale colour, but then in nothing darker as well."""
    paper = WHITE_RGB if has_clear else max(colours, key=lambda c: brightness(rgb(c)))
    pale = [
        colour
        for colour in colours
        if not is_dark(colour)
        and max(abs(a - b) for a, b in zip(rgb(colour), rgb(paper), strict=True)) > _LIKE_PAPER
    ]
    if pale and not any(map(is_dark, colours)) and nearest(pale[0], {"#": pale[-1]}):
        return {colour: "#" if colour in pale else "." for colour in colours}, (_PALE_INK,)
    if tinted := [colour for colour in pale if not _is_grey(colour)]:
        raise FormatError(f"the pixels of {tinted[0]} could be filled or empty", kind="ambiguous")
    return _two_tone(colours)


def _in_puzzle(colours: list[str], puzzle: Puzzle, has_clear: bool) -> tuple[dict[str, str], Notes]:
    known = {s: c for s, c in colours_of(puzzle).items() if s != "#" or not puzzle.palette}
    exact = {colour: symbol for symbol, colour in known.items()}
    if len(exact) < len(known):
        raise GridError("two of the puzzle's colours are the same, so a picture cannot answer it")
    if exact.keys() >= set(colours):
        return exact, ()
    if not puzzle.palette:
        return _in_one_ink(colours, has_clear)
    symbols = {colour: symbol for colour in colours if (symbol := nearest(colour, known))}
    return symbols, (_NEAREST,)


def _on_its_own(
    colours: list[str], declared: str, details: dict[str, Any]
) -> tuple[dict[str, str], Notes]:
    """The symbol of each colour. The palette and the background are added to `details`."""
    known = dict(re.findall(r"([.#a-zA-F])=(#[0-9a-f]{6})", declared[:1000]))
    if "." in known and set(known.values()) >= set(colours):
        details["background"] = known["."]
        details["palette"] = {a: colour for a, colour in known.items() if a.isalpha()}
        return {colour: symbol for symbol, colour in known.items()}, ()
    if all(map(_is_grey, colours)):
        return _two_tone(colours)
    inks = [colour for colour in colours if colour != WHITE_RGB]
    if len(inks) > MAX_COLOURS:
        raise _too_colourful(f"{len(inks):,}")
    letters, details["palette"] = assign_letters({c: Colour(c, name=_hue(c)) for c in inks})
    return letters | {WHITE_RGB: "."}, ()


def _too_colourful(number: str) -> LimitError:
    return LimitError(
        f"{number} colours are past the limit of {MAX_COLOURS}",
        advice=Advice("`make` reduces a picture's"),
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
