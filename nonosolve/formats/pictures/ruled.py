"""Telling a picture of a grid from pixel art, without the scanner's libraries."""

from itertools import pairwise, product

from PIL import Image, ImageChops

_SMALLEST_CELL = 8
_CELLS_IN_A_ROW = 4
_LINES = 48  # looked along, in each direction
_SPOTS = list(product((-0.32, -0.16, 0, 0.16, 0.32), repeat=2))  # in cells, from the centre


def looks_ruled(image: Image.Image) -> bool:
    """Whether thin lines cross it at even steps, both ways. A tilt changes nothing in that."""
    if min(image.size) < _SMALLEST_CELL * (_CELLS_IN_A_ROW + 1):
        return False
    grey = image.convert("L")
    return not _is_enlarged(grey) and all(
        sum(map(_crosses_rules, _lines(turned))) >= 3
        for turned in (grey, grey.transpose(Image.Transpose.TRANSPOSE))
    )


def _is_enlarged(grey: Image.Image) -> bool:
    """Pixel art is often saved at several times its size, which spaces its lines like rules."""
    factors = [k for k in (3, 4, 5, 7) if not (grey.width % k or grey.height % k)]
    return any(
        grey.reduce(k).resize(grey.size, Image.Resampling.NEAREST).tobytes() == grey.tobytes()
        for k in factors
    )


def _lines(grey: Image.Image) -> list[bytes]:
    rows = range(0, grey.height, -(-grey.height // _LINES))
    return [grey.crop((0, y, grey.width, y + 1)).tobytes() for y in rows]


def _crosses_rules(line: bytes) -> bool:
    ridges = [
        x
        for x, (before, here, after) in enumerate(zip(line, line[4:], line[8:], strict=False))
        if here < min(before, after) - 12 or here > max(before, after) + 12
    ]
    gaps = [(after - before, before) for before, after in pairwise(ridges) if after - before > 2]
    for at in range(len(gaps) - _CELLS_IN_A_ROW + 1):
        run = gaps[at : at + _CELLS_IN_A_ROW]
        narrowest, widest = min(run)[0], max(run)[0]
        is_thin = run[-1][1] - run[0][1] < 1.4 * sum(gap for gap, _ in run[:-1])
        if narrowest >= _SMALLEST_CELL and widest <= 1.15 * narrowest + 1 and is_thin:
            return True
    return False


def has_flat_cells(image: Image.Image, size: tuple[int, int]) -> bool:
    """Whether each cell's centre speaks for all of it, as it does not with a cross or a margin."""
    scale = image.width / size[0]

    def sampled(right: float, down: float) -> Image.Image:
        shift = scale, 0, right * scale, 0, scale, down * scale
        return image.transform(size, Image.Transform.AFFINE, shift)

    centres = sampled(0, 0)
    return all(max(ImageChops.difference(centres, sampled(*s)).tobytes()) < 100 for s in _SPOTS)
