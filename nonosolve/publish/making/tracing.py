"""From a mask to cells. A cell is filled when ink covers enough of it, or a stroke needs it."""

import re
from typing import NamedTuple, Self

from PIL import Image, ImageFilter, ImageOps

from nonosolve.grid import BLACK
from nonosolve.publish.making.pixels import Size, above, grey_image

STYLES = ("outline", "filled")
_HALF = 128


class Cut(NamedTuple):
    """One way to lay a grid over a picture."""

    size: Size
    style: str = STYLES[0]
    level: int = _HALF  # the coverage, out of 255, that fills a cell
    growth: float = 0  # in cells, added to each side of a stroke
    shift: tuple[float, float] = (0, 0)  # in cells

    def unweighted(self) -> Self:
        return self._replace(level=_HALF, growth=0)

    def shifted(self, image: Image.Image, fill: int | str = 0) -> Image.Image:
        if not any(self.shift):
            return image
        x, y = (round(s * p / n) for s, p, n in zip(self.shift, image.size, self.size, strict=True))
        moved = Image.new(image.mode, image.size, fill)
        moved.paste(image, (x, y))
        return moved

    def applied(self, mask: Image.Image) -> Image.Image:
        if self.growth:
            radius = self.growth * mask.width / self.size[0]
            mask = above(mask.filter(ImageFilter.BoxBlur(radius)), 24)
        return self.shifted(mask)


def coverage_of(mask: Image.Image, cut: Cut) -> bytes:
    """How much of each cell the mask covers, out of 255."""
    return cut.applied(mask).resize(cut.size, Image.Resampling.BOX).tobytes()


def covered_cells(mask: Image.Image, cut: Cut) -> bytearray:
    return bytearray(share >= cut.level for share in coverage_of(mask, cut))


def trace(mask: Image.Image, cut: Cut) -> bytearray:
    """The covered cells, and thin strokes kept one cell wide.

    This is a font rasteriser's drop-out control: where a stroke crosses the centre line of a row
    or column and fills no cell there, the cell at the middle of the crossing is filled.
    """
    across, down = cut.size
    mask = cut.applied(mask)
    coverage = coverage_of(mask, Cut(cut.size))
    cells = bytearray(share >= cut.level for share in coverage)
    turned = mask.transpose(Image.Transpose.TRANSPOSE)
    for view, lines, length, line_step, step in (
        (mask, down, across, across, 1),
        (turned, across, down, 1, across),
    ):
        pixels, scale = view.tobytes(), length / view.width
        for line in range(lines):
            start = int((line + 0.5) * view.height / lines) * view.width
            for run in re.finditer(b"\xff+", pixels[start : start + view.width]):
                first, last = run.start() * scale, (run.end() - 0.5) * scale
                crossed = range(int(first), int(last) + 1)
                if not any(cells[line * line_step + at * step] for at in crossed):
                    cells[line * line_step + int((first + last) / 2) * step] = BLACK
    # What is rescued alone, and hardly inked, is a speck and not a stroke.
    for cell, share in enumerate(coverage):
        if cells[cell] and share < 32 and len(cells) > 1:
            row, column = divmod(cell, across)
            rows = range(max(0, row - 1), min(down, row + 2))
            left, right = max(0, column - 1), min(across, column + 2)
            cells[cell] = sum(sum(cells[r * across + left : r * across + right]) for r in rows) > 1
    return cells


def outline_of(shape: bytearray, size: Size) -> bytearray:
    """The filled cells with an empty cell, or the edge of the grid, on one of their four sides."""
    padded = ImageOps.expand(grey_image(shape, size), 1).tobytes()
    stride = size[0] + 2
    return bytearray(
        padded[at] and not all(padded[at + side] for side in (-stride, -1, 1, stride))
        for row in range(1, size[1] + 1)
        for at in range(row * stride + 1, (row + 1) * stride - 1)
    )
