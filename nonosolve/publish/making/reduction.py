"""Reducing a drawing or a photograph to a grid: crop to the subject, fit it, and split it."""

import io
from collections.abc import Callable
from math import ceil, sqrt
from operator import and_
from typing import Self

from PIL import Image, ImageChops, ImageOps

from nonosolve.errors import FormatError
from nonosolve.formats.document import unpacked
from nonosolve.formats.pictures.images import open_image, third_party
from nonosolve.grid import EMPTY, grid_of
from nonosolve.publish.making.fitting import Fit, check_multiple, fit
from nonosolve.publish.making.inks import Inks
from nonosolve.publish.making.likeness import likeness, painted, resemblance
from nonosolve.publish.making.pixels import grey_image, share_of
from nonosolve.publish.making.subject import Subject, find_subject, working_copy
from nonosolve.publish.making.svg import as_png, is_svg
from nonosolve.publish.making.symmetry import mirrors_of
from nonosolve.publish.making.tones import Tones
from nonosolve.publish.making.tracing import STYLES, Cut
from nonosolve.publish.mirrors import Mirrors
from nonosolve.publish.settings import check_settings
from nonosolve.puzzle import Puzzle

# Each is a level and a growth.
_WEIGHTS = {
    "outline": ((128, 0), (96, 0), (64, 0), (96, 0.25), (64, 0.25), (64, 0.45), (64, 0.7)),
    "filled": ((128, 0), (160, 0), (96, 0)),
}
_SHIFT = 0.3
_FINE_SIDE = 120  # cells: from here on, a grid loses too little for the cut to matter
# A share of its edges is a greater loss to a filled picture, which has fewer, and to a small one.
_LOSS_BY_STYLE, _USUAL_SIDE = {"outline": 1, "filled": 1.4}, 30
_THUMBNAIL = 240


class Reducer:
    """A picture, ready to be cut into a grid in several ways."""

    def __init__(self, subject: Subject, inks: Inks | Tones, fitted: Fit, style: str) -> None:
        self._subject, self._inks, self.style = subject, inks, style
        factor = ceil(_FINE_SIDE / max(fitted.picture))
        fine = fitted.picture[0] * factor, fitted.picture[1] * factor
        # The picture in the same inks, on a grid fine enough to keep its detail.
        self._fine = painted(self._on_page(Cut(fine, style), Fit(fine, fine), Mirrors()))
        mirrors = mirrors_of(self._fine, factor)
        coarse = self._fine.resize(fitted.picture, Image.Resampling.NEAREST)
        is_pixel_art = coarse.resize(fine, Image.Resampling.NEAREST) == self._fine
        self._fit = fitted if is_pixel_art else fitted.centred(mirrors)
        self._size = self._fit.picture
        self.mirrors = Mirrors(*map(and_, mirrors, self._fit.even_margins))

    @classmethod
    def of(
        cls,
        data: bytes,
        width: int,
        height: int | None,
        colors: int = 1,
        multiple: int = 1,
        check: Callable[[], None] = lambda: None,
    ) -> Self:
        check_settings(width, width if height is None else height, colors)
        check_multiple(width, height, multiple)
        data = unpacked(data)
        image = open_image(as_png(data, check) if is_svg(data) else data)
        with third_party("image"):
            image, blur = working_copy(image)
        subject = find_subject(image, blur)
        # A picture too muddy for any ink to stand out still has a light part and a dark one.
        inks = (colors > 1 and Inks(subject, colors)) or Tones(subject)
        return cls(subject, inks, fit(subject.picture.size, width, height, multiple), STYLES[0])

    @property
    def has_styles(self) -> bool:
        """Colours leave nothing to fill in, and nor does a picture with no outline."""
        return isinstance(self._inks, Tones) and self._subject.mask is not None

    def varied(self, style: str, width: int, height: int | None, multiple: int) -> "Reducer":
        fitted = fit(self._subject.picture.size, width, height, multiple)
        return Reducer(self._subject, self._inks, fitted, style)

    def cuts(self) -> list[Cut]:
        """The plain one comes first."""
        plain = Cut(self._size, self.style)
        if max(self._size) >= _FINE_SIDE:
            return [plain]
        shifts = [(0.0, 0.0)]
        if mask := self._subject.mask:
            # A shift along an axis of symmetry would make the two halves differ.
            for mirror, (x, y) in ((ImageOps.mirror, (_SHIFT, 0)), (ImageOps.flip, (0, _SHIFT))):
                if share_of(ImageChops.difference(mask, mirror(mask))) > share_of(mask) / 6:
                    shifts += [(x, y), (-x, -y)]
        weights = _WEIGHTS[self.style]
        return [
            Cut(self._size, self.style, level, more, s) for s in shifts for level, more in weights
        ]

    def reduced(self, cut: Cut | None = None) -> Puzzle:
        """It may be ambiguous."""
        puzzle = self._on_page(cut or Cut(self._size, self.style), self._fit, self.mirrors)
        if not any(puzzle.rows):
            size = "x".join(map(str, self._fit.page))
            raise FormatError(f"nothing is left of the picture at {size}; try a larger size")
        return puzzle

    def resemblance(self, puzzle: Puzzle, cut: Cut) -> float:
        """How alike the masses of the puzzle and the picture are."""
        source = cut.shifted(self._fine, puzzle.background)
        return resemblance(self._cropped(puzzle), source, self._size)

    def likeness(self, puzzle: Puzzle) -> float:
        """How much of the picture's detail the puzzle keeps, from 0 to 1."""
        own = self._cropped(puzzle).resize(self._fine.size, Image.Resampling.NEAREST)
        loss = (1 - likeness(own, self._fine, self._size)) * _LOSS_BY_STYLE[self.style]
        return max(0.0, 1 - loss * sqrt(_USUAL_SIDE / min(max(self._size), _USUAL_SIDE)))

    def _cropped(self, puzzle: Puzzle) -> Image.Image:
        x, y = self._fit.corner
        return painted(puzzle).crop((x, y, x + self._size[0], y + self._size[1]))

    def thumbnail(self) -> bytes:
        picture, stream = self._subject.picture.convert("RGBA"), io.BytesIO()
        if self._subject.mask and not self._subject.backdrop:
            picture.putalpha(self._subject.mask)
        picture.thumbnail((_THUMBNAIL, _THUMBNAIL))
        picture.save(stream, "PNG")
        return stream.getvalue()

    def _on_page(self, cut: Cut, fitted: Fit, mirrors: Mirrors) -> Puzzle:
        cells, palette = self._inks.cells(cut)
        page = Image.new("L", fitted.page, EMPTY)
        page.paste(grey_image(mirrors.imposed(cells, cut.size[0]), cut.size), fitted.corner)
        grid = grid_of(page.tobytes(), page.width)
        return Puzzle.from_grid(grid, palette=palette, background=self._inks.background)
