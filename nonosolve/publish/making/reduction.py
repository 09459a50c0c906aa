"""Reducing a drawing or a photograph to a grid: crop to the subject, fit it, and split it."""

import io
from collections.abc import Callable
from functools import cached_property

from PIL import Image, ImageChops, ImageOps

from nonosolve.errors import FormatError
from nonosolve.formats.content import unpacked
from nonosolve.formats.pictures.images import open_image, third_party
from nonosolve.grid import EMPTY, grid_of
from nonosolve.palette import WHITE_RGB
from nonosolve.publish.making.inks import Inks
from nonosolve.publish.making.likeness import painted, resemblance
from nonosolve.publish.making.pixels import Size, grey_image, share_of
from nonosolve.publish.making.subject import find_subject, working_copy
from nonosolve.publish.making.svg import as_png, is_svg
from nonosolve.publish.making.tones import in_black
from nonosolve.publish.making.tracing import Cut
from nonosolve.publish.settings import check_settings
from nonosolve.puzzle import Puzzle

# Each is a level and a growth.
_WEIGHTS = ((128, 0), (96, 0), (64, 0), (96, 0.25), (64, 0.25), (64, 0.45), (64, 0.7), (64, 0.95))
_SHIFT = 0.3
_FINE_SIDE = 120  # cells: from here on, a grid loses too little for the cut to matter
_THUMBNAIL = 240


class Reducer:
    """A picture, ready to be cut into a grid of at most `colors` inks in several ways.

    With `pad` it is centred in a grid of the whole size; without, the grid takes its shape.
    """

    def __init__(
        self,
        data: bytes,
        width: int,
        height: int,
        colors: int = 1,
        pad: bool = True,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        check_settings(width, height, colors)
        data = unpacked(data)
        image = open_image(as_png(data, check) if is_svg(data) else data)
        with third_party("image"):
            image = working_copy(image)
        self._subject = subject = find_subject(image)
        scale = min(width / subject.picture.width, height / subject.picture.height)
        across, down = (max(1, round(side * scale)) for side in subject.picture.size)
        self._size = across, down
        self._page = (width, height) if pad else self._size
        # A picture too muddy for any ink to stand out still has a light part and a dark one.
        self._inks = (Inks(subject, colors) or None) if colors > 1 else None

    def cuts(self) -> list[Cut]:
        """The plain one comes first."""
        if max(self._size) >= _FINE_SIDE:
            return [Cut(self._size)]
        shifts = [(0.0, 0.0)]
        if mask := self._subject.mask:
            # A shift along an axis of symmetry would make the two halves differ.
            for mirror, (x, y) in ((ImageOps.mirror, (_SHIFT, 0)), (ImageOps.flip, (0, _SHIFT))):
                if share_of(ImageChops.difference(mask, mirror(mask))) > share_of(mask) / 6:
                    shifts += [(x, y), (-x, -y)]
        return [Cut(self._size, level, growth, s) for s in shifts for level, growth in _WEIGHTS]

    def reduced(self, cut: Cut | None = None) -> Puzzle:
        """It may be ambiguous."""
        puzzle = self._on_page(cut or Cut(self._size), self._page)
        if not any(puzzle.rows):
            size = "x".join(map(str, self._page))
            raise FormatError(f"nothing is left of the picture at {size}; try a larger size")
        return puzzle

    def likeness(self, puzzle: Puzzle, cut: Cut) -> float:
        x, y = _corner(self._page, self._size)
        own = painted(puzzle).crop((x, y, x + self._size[0], y + self._size[1]))
        return resemblance(own, cut.shifted(self._fine, puzzle.background), self._size)

    def detail_kept(self) -> float:
        """How well any grid of this size can show the picture."""
        coarse = self._fine.resize(self._size, Image.Resampling.BOX)
        return resemblance(coarse, self._fine, self._size, squint=0.35)

    def thumbnail(self) -> bytes:
        picture, stream = self._subject.picture.convert("RGBA"), io.BytesIO()
        if self._subject.mask and not self._subject.backdrop:
            picture.putalpha(self._subject.mask)
        picture.thumbnail((_THUMBNAIL, _THUMBNAIL))
        picture.save(stream, "PNG")
        return stream.getvalue()

    @cached_property
    def _fine(self) -> Image.Image:
        """The picture in the same inks, on a grid fine enough to keep its detail."""
        factor = max(1, _FINE_SIDE // max(self._size))
        size = self._size[0] * factor, self._size[1] * factor
        return painted(self._on_page(Cut(size), size))

    def _on_page(self, cut: Cut, size: Size) -> Puzzle:
        cells, palette = self._inks.cells(cut) if self._inks else (in_black(self._subject, cut), {})
        page = Image.new("L", size, EMPTY)
        page.paste(grey_image(cells, cut.size), _corner(size, cut.size))
        background = self._inks.background if self._inks else WHITE_RGB
        grid = grid_of(page.tobytes(), size[0])
        return Puzzle.from_grid(grid, palette=palette, background=background)


def _corner(page: Size, picture: Size) -> tuple[int, int]:
    return (page[0] - picture[0]) // 2, (page[1] - picture[1]) // 2
