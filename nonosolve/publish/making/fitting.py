"""The size of a picture in cells, and of the grid around it."""

from math import ceil
from typing import NamedTuple

from nonosolve.errors import OptionError, quoted
from nonosolve.publish.making.pixels import Size
from nonosolve.publish.mirrors import Mirrors

_LEAST_SHARE = 0.8  # of the longer side, that a picture may shrink to for the sake of a multiple
_FIRST_SIDES = 6
_SHRINKING_COST = 0.4  # in empty lines, for each cell that the longer side loses


class Fit(NamedTuple):
    picture: Size
    page: Size

    @property
    def corner(self) -> tuple[int, int]:
        return (self.page[0] - self.picture[0]) // 2, (self.page[1] - self.picture[1]) // 2

    @property
    def even_margins(self) -> tuple[bool, bool]:
        """Whether those to the left and right are equal, and those above and below."""
        return (self.page[0] - self.picture[0]) % 2 == 0, (self.page[1] - self.picture[1]) % 2 == 0

    def centred(self, mirrors: Mirrors) -> "Fit":
        """With even margins beside each mirror, for which the picture may grow by a cell."""
        width, height = (
            side + 1 if is_mirrored and not is_even else side
            for side, is_mirrored, is_even in zip(
                self.picture, mirrors, self.even_margins, strict=True
            )
        )
        return self._replace(picture=(width, height))


def check_multiple(width: int, height: int | None, multiple: int) -> None:
    if not isinstance(multiple, int) or multiple < 1:
        raise OptionError(f"the multiple must be a whole number from 1, not {quoted(multiple)}")
    if height is None and width < multiple:
        raise OptionError(f"a size of {width} holds no multiple of {multiple}")
    if height is not None and (width % multiple or height % multiple):
        raise OptionError(
            f"the sides of {width}x{height} are not multiples of {multiple};"
            " give only the longer side to have them chosen"
        )


def sides_between(
    smallest: int | None, width: int, height: int | None, multiple: int
) -> list[list[int]]:
    """Longer sides, from the largest: a few that are evenly spread, and then all the others."""
    if smallest is None:
        return [[width]]
    if height is not None or not isinstance(smallest, int) or not 1 <= smallest <= width:
        raise OptionError("a range of sizes is for the longer side alone, and rises, like 15-30")
    every = [side for side in range(width, smallest - 1, -1) if side % multiple == 0]
    if not every:
        raise OptionError(f"the sizes {smallest}-{width} hold no multiple of {multiple}")
    spread = every[:: max(1, ceil((len(every) - 1) / (_FIRST_SIDES - 1)))]
    return [spread, [side for side in every if side not in spread]]


def fit(pixels: Size, width: int, height: int | None, multiple: int = 1) -> Fit:
    """Without a height, `width` is the most for the longer side, and the page takes the shape."""
    if height is not None:
        return Fit(_scaled(pixels, min(width / pixels[0], height / pixels[1])), (width, height))
    longest = width - width % multiple
    fits = []
    for side in range(longest, ceil(_LEAST_SHARE * longest) - 1, -1):
        picture = _scaled(pixels, side / max(pixels))
        across, down = (ceil(cells / multiple) * multiple for cells in picture)
        empty_lines = across + down - sum(picture)
        fits.append((empty_lines + _SHRINKING_COST * (longest - side), picture, (across, down)))
    return Fit(*min(fits)[1:])


def _scaled(pixels: Size, scale: float) -> Size:
    return max(1, round(pixels[0] * scale)), max(1, round(pixels[1] * scale))
