"""Where on a sheet a grid of a known size begins and ends."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nonosolve.scanning.layout import Body
from nonosolve.scanning.picture import Array
from nonosolve.scanning.sheet import CENTRE, MIDDLE, Sheet, are_ruled_apart

_STEP = 50  # in tone, between a fill and what is beside it
_MOSTLY_RULED = 0.6  # of a side
_EVEN_MARGIN = 0.25  # in cells, between the widest and the narrowest


class _End(Enum):
    RULED = auto()
    LAST = auto()  # the grid comes this far, and the image has no room for more
    TOUCHED = auto()  # by a fill, and no more
    OPEN = auto()
    GOES_ON = auto()


_FIRM = {_End.RULED, _End.LAST}


@dataclass(frozen=True)
class Outlines:
    """Each array has a value for each cell."""

    lefts: Array
    tops: Array
    inside: Array
    tones: Array
    middles: Array  # the tone where a dot or a cross would be
    centres: Array
    across: Array  # the blocks of the transposed sheet

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        inside = sheet.inside
        lefts, tops = (
            edges & (inside | np.roll(inside, 1, axis))
            for edges, axis in zip(sheet.edges, (1, 0), strict=True)
        )
        tones = np.median(sheet.blocks[:, :, MIDDLE, MIDDLE].min(axis=4), axis=(2, 3))
        middles = sheet.blocks[:, :, CENTRE, CENTRE].min(axis=4).mean(axis=(2, 3))
        return cls(lefts, tops, inside, tones, middles, sheet.centres, sheet.blocks_across)

    def ends_at(self, body: Body) -> bool:
        """Whether a grid that begins where the body does also ends there."""
        if body.bottom >= len(self.inside) or body.right >= self.inside.shape[1]:
            return False
        return bool(self.inside[body.area].all()) and set(self._ends(body)[1::2]) <= _FIRM

    def window(self, width: int, height: int, shape: tuple[int, ...]) -> Body | None:
        """The one place of this size that holds the most edges, and has an end on every side."""
        rows, columns = self.inside.shape[0] - height, self.inside.shape[1] - width
        if min(rows, columns) < 2:
            return None

        def sums(flags: Array, high: int, wide: int) -> Array:
            across = sliding_window_view(flags, wide, axis=1).sum(axis=-1)
            totals: Array = sliding_window_view(across, high, axis=0).sum(axis=-1)
            return totals[:rows, :columns]

        held = sums(self.lefts, height, width + 1) + sums(self.tops, height + 1, width)
        held[sums(self.inside, height, width) < width * height] = -1
        held[0] = held[:, 0] = -1
        fullest = np.argwhere(held == max(0, held.max())).tolist()
        places = (Body(x, y, x + width, y + height) for y, x in fullest)
        fitting = [body for body in places if self._fits(body, shape)]
        return fitting[0] if len(fitting) == 1 else None

    def _fits(self, body: Body, shape: tuple[int, ...]) -> bool:
        ends = set(self._ends(body))
        if ends <= _FIRM or _End.GOES_ON in ends:
            return _End.GOES_ON not in ends
        # Without a border, anything else on the page could be more of the grid.
        outside = self.inside.copy()
        outside[body.area] = False
        if outside.any() and np.ptp(self.middles[outside]) > _STEP:
            return False
        return ends <= {_End.RULED, _End.TOUCHED} or self._is_centred(body, shape)

    def _ends(self, body: Body) -> list[_End]:
        """Left, right, top and bottom."""
        turned = replace(
            self,
            lefts=self.tops.T,
            tops=self.lefts.T,
            inside=self.inside.T,
            tones=self.tones.T,
            across=self.across.transpose(1, 0, 3, 2, 4),
        )
        return self._sides(body) + turned._sides(body.transposed)

    def _sides(self, body: Body) -> list[_End]:
        rows, ends = body.area[0], []
        for side, outward in ((body.left, -1), (body.right, 1)):
            beyond = min(side, side + outward)
            crossing = self.tops[body.top + 1 : body.bottom, beyond]
            steps = abs(np.diff(self.tones[rows, beyond])) > _STEP
            is_ruled = crossing.sum() > len(crossing) / 2 and are_ruled_apart(
                self.across[beyond, rows]
            )
            has_room = self.inside[rows, beyond].any()
            if not has_room and self.tops[[body.top, body.bottom], beyond - outward].any():
                ends.append(_End.LAST)
            elif has_room and (is_ruled or (crossing & steps).any()):
                ends.append(_End.GOES_ON)
            elif (edged := self.lefts[rows, side].mean()) > _MOSTLY_RULED:
                ends.append(_End.RULED)
            else:
                ends.append(_End.TOUCHED if edged else _End.OPEN)
        return ends

    def _is_centred(self, body: Body, shape: tuple[int, ...]) -> bool:
        """An even margin all round shows where a grid without rules ends."""
        first, last = self.centres[body.top, body.left], self.centres[body.area][-1, -1]
        pitch = np.hypot(*(self.centres[body.top, body.left + 1] - first))
        margins = *first, shape[1] - 1 - last[0], shape[0] - 1 - last[1]
        return bool(np.ptp(margins) < _EVEN_MARGIN * pitch)
