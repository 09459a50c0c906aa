"""PNG, one pixel a cell. Credits and the palette's letters travel in text chunks."""

import io
import re
import sys
from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from PIL import Image, ImageOps, PngImagePlugin

from nonosolve.checking import fitted_entry
from nonosolve.errors import FormatError, GridError, LimitError, note_of
from nonosolve.formats.common.colours import Colour, assign_letters, hex_of, is_dark, nearest
from nonosolve.formats.common.lines import PAST_SIDE
from nonosolve.formats.contract import (
    Choices,
    Codec,
    Found,
    Photo,
    Reading,
    Submission,
    picture_puzzle,
)
from nonosolve.formats.document import Document
from nonosolve.formats.pictures.images import in_rgba, open_header, require_one_frame, third_party
from nonosolve.formats.pictures.ruled import has_flat_cells, looks_ruled
from nonosolve.grid import INK_OF, SYMBOLS, Grid, cells_of, grid_of, place
from nonosolve.limits import MAX_COLOURS, MAX_SIDE
from nonosolve.notes import Advice, Note, Notes
from nonosolve.palette import BLACK_RGB, WHITE_RGB, brightness, rgb
from nonosolve.puzzle import CREDITS, Puzzle, colours_of
from nonosolve.text import one_line

_Read = TypeVar("_Read")

_PALETTE_KEY = "Nonogram palette"
_CLEAR = "transparent"
_THRESHOLD = Note("marks", "pixels darker than 50% were read as filled")
_PALE_INK = Note("marks", "the darker pixels were read as filled")
_AT_CENTRES = Note("marks", "each cell was read at its centre")
_NEAREST = Note("colours", "each pixel was read as the nearest of the puzzle's colours")
_GREY = 16  # the most that its channels differ
_LIKE_PAPER = 40  # the most that a shade differs from the paper, in any channel
_MAX_SHADES = 4096
_SMALLEST_PHOTO, _SMALLEST_MARKED = 24, 8  # in pixels: of an image, and of a cell with a cross
_FOR_RULED = Advice("`scan` reads its clues; {} reads one cell a pixel", "format", "png")
_RULED = Note("picture", "this is a picture of a ruled grid", _FOR_RULED)


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    def as_puzzle(image: Image.Image) -> Found | Photo:
        info = {key: text for key, text in image.info.items() if isinstance(text, str)}
        if not (choices.format or _PALETTE_KEY in info) and looks_ruled(image):
            return Photo(document.data, _RULED)
        details: dict[str, Any] = {name: info.get(name.title()) for name in CREDITS}
        picture = _picture(image, partial(_on_its_own, info.get(_PALETTE_KEY, ""), details))
        return picture_puzzle(picture, None, **details)

    yield _unless_a_photo(document.data, None, as_puzzle, is_forced=bool(choices.format))


def submission_in(data: bytes, puzzle: Puzzle) -> Submission | Photo:
    def as_entry(image: Image.Image) -> Submission:
        size = _grid_size(image.size, puzzle)
        notes: Notes = ()
        if size != image.size:
            if image.width >= _SMALLEST_MARKED * size[0] and not has_flat_cells(image, size):
                raise GridError("its cells are not each of one colour")
            image, notes = image.resize(size, Image.Resampling.NEAREST), (_AT_CENTRES,)
        picture = _picture(image, partial(_in_puzzle, puzzle))
        return Submission(fitted_entry(puzzle, picture.grid), notes=notes + picture.notes)

    return _unless_a_photo(data, puzzle, as_entry, is_forced=False)


def _unless_a_photo(
    data: bytes, puzzle: Puzzle | None, read: Callable[[Image.Image], _Read], is_forced: bool
) -> _Read | Photo:
    """What is not one cell a pixel may yet be a photo or a screenshot."""
    image = open_header(data)
    require_one_frame(image)
    try:
        if not puzzle:
            _grid_size(image.size, None)  # before any pixel is decoded
        with third_party("image"):
            upright = in_rgba(ImageOps.exif_transpose(image))
        return read(upright)
    except (GridError, LimitError) as error:
        if is_forced or min(image.size) < _SMALLEST_PHOTO or _PALETTE_KEY in image.info:
            raise
        return Photo(data, note_of(error))


def _picture(
    image: Image.Image, symbols_of: Callable[[list[str], bool], tuple[dict[str, str], Notes]]
) -> Submission:
    if image.getcolors(_MAX_SHADES) is None:
        raise _too_colourful(f"over {_MAX_SHADES:,}")
    pixels = array("I", image.tobytes())
    names = {pixel: _colour_of(pixel) for pixel in dict.fromkeys(pixels)}
    colours = [colour for colour in dict.fromkeys(names.values()) if colour != _CLEAR]
    symbols, notes = symbols_of(colours, _CLEAR in names.values())
    symbols[_CLEAR] = "."
    if strangers := [pixel for pixel, name in names.items() if name not in symbols]:
        where = place(pixels.index(strangers[0]), image.width)
        raise GridError(f"the puzzle has no colour like {names[strangers[0]]}", at=where)
    inks = {pixel: INK_OF[symbols[name]] for pixel, name in names.items()}
    return Submission(grid_of(bytes(map(inks.__getitem__, pixels)), image.width), notes=notes)


def _grid_size(pixels: tuple[int, int], puzzle: Puzzle | None) -> tuple[int, int]:
    """The size in cells. An answer to a known puzzle may be enlarged by a whole factor."""
    width, height = pixels
    if puzzle:
        scale = width // puzzle.width
        if pixels == (puzzle.width * scale, puzzle.height * scale):
            return puzzle.width, puzzle.height
        if width >= 4 * puzzle.width and height >= 4 * puzzle.height:
            size = f"{puzzle.width}x{puzzle.height}"
            raise GridError(f"{width}x{height} is no multiple of the puzzle's {size}")
    if max(pixels) > MAX_SIDE:
        raise LimitError(
            f"{width}x{height} is {PAST_SIDE}", advice=Advice("`make` scales a picture")
        )
    return pixels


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


def _in_puzzle(puzzle: Puzzle, colours: list[str], has_clear: bool) -> tuple[dict[str, str], Notes]:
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
    declared: str, details: dict[str, Any], colours: list[str], _has_clear: bool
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
