"""A lattice and its surroundings, redrawn flat with square cells of one size."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

import cv2
import numpy as np

from nonosolve.errors import LimitError
from nonosolve.scanning.lattice import Lattice
from nonosolve.scanning.picture import Array

CELL = 32
MAX_LINES = 130  # of a ruled grid, with the boxes of its clues
PAST_LINES = f"the grid is past the limit of {MAX_LINES} cells a side in a picture"
_MOST_MARGIN = 30  # cells, around the lattice
_RULE_ROOM = CELL // 10
INNER = np.s_[_RULE_ROOM:-_RULE_ROOM]
MIDDLE = np.s_[CELL // 4 : -CELL // 4]  # of a cell: clear of its rules, however they bend
CENTRE = np.s_[CELL * 7 // 16 : CELL * 9 // 16]  # where a dot or a cross would be
_ALONG, _ASTRIDE = np.s_[CELL // 8 : -CELL // 8 : 2], np.s_[CELL * 9 // 32 : -CELL * 9 // 32]
_BEND_REACHES = 1.2, 1.2, 0.6  # in cells, for each round of fitting
_FAINTEST_RULE, _FAINTEST_EDGE = 7, 9  # in tone: along a whole row, and beside one cell
_FEWEST_FOR_PERSPECTIVE = 21  # cells
_FEWEST_AROUND = 5  # of the nine cells about one, itself included: most of them


@dataclass(frozen=True)
class Sheet:
    pixels: Array
    found: Array  # for each cell, whether the lattice has it
    centres: Array  # for each cell, its x and y in the image
    inside: Array  # for each cell, whether its centre is in the image
    image: Array  # as it was given, and never turned

    def turned(self, quarters: int) -> Self:
        parts = self.pixels, self.found, self.centres, self.inside
        pixels, found, centres, inside = (np.rot90(part, quarters).copy() for part in parts)
        return type(self)(pixels, found, centres, inside, self.image)

    @cached_property
    def blocks(self) -> Array:
        """The pixels by row, column, y, x and channel."""
        return self.pixels.reshape(-1, CELL, self.found.shape[1], CELL, 3).swapaxes(1, 2)

    @property
    def blocks_across(self) -> Array:
        """The blocks of the transposed sheet."""
        return self.blocks.transpose(1, 0, 3, 2, 4)

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        """For each cell, whether a rule or a change of colour runs along its left, and its top."""
        return _left_edges(self.pixels), _left_edges(self.pixels.swapaxes(0, 1)).T

    @property
    def pitch(self) -> float:
        """The side of a cell in the image."""
        steps = np.diff(self.centres, axis=1)[self.found[:, 1:]]
        return float(np.median(np.hypot(*steps.T)))

    @property
    def area(self) -> float:
        """Of the cells that were found, in the image."""
        return float(self.found.sum()) * self.pitch**2

    def on_white(self) -> Self:
        """With each cell's writing dark on white, whatever the colour of its own ground."""
        inner = np.s_[:, :, INNER, INNER]
        grounds = np.median(self.blocks[inner], axis=(2, 3), keepdims=True).astype(np.int16)
        plain = replace(self, pixels=np.full_like(self.pixels, 255))
        plain.blocks[inner] -= abs(self.blocks[inner] - grounds).astype(np.uint8)
        return plain

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the sheet is in the image."""
        at = np.array([[[x, y]]], np.float32) / CELL - 0.5
        left, top = cv2.remap(self.centres, at, np.empty(0), cv2.INTER_LINEAR)[0, 0].tolist()
        return left, top


def flattened(pixels: Array, lattice: Lattice) -> Sheet:
    cells = np.array(list(lattice))
    cells -= cells.min(axis=0)
    if cells.max() >= MAX_LINES:
        raise LimitError(PAST_LINES)
    margin = min(_MOST_MARGIN, 4 + cells.max() * 3 // 4)
    seen = np.array([(centre.real, centre.imag) for centre in lattice.values()])
    centres = _surface(cells + margin, seen, cells.max(axis=0) + 1 + 2 * margin)
    found = np.zeros(centres.shape[:2], bool)
    found[cells[:, 1] + margin, cells[:, 0] + margin] = True
    inside: Array = np.asarray(((centres >= 0) & (centres < pixels.shape[1::-1])).all(axis=2))
    left, top, width, height = cv2.boundingRect((inside | found).astype(np.uint8))
    kept = np.s_[max(0, top - 2) : top + height + 2, max(0, left - 2) : left + width + 2]
    pitch = np.hypot(*(centres[margin, margin + 1] - centres[margin, margin]))
    # Otherwise a hairline could fall between the samples.
    soft = cv2.blur(pixels, (int(pitch / CELL) | 1,) * 2)
    places = cv2.resize(centres[kept], None, fx=CELL, fy=CELL, interpolation=cv2.INTER_LINEAR)
    flat = cv2.remap(soft, places, np.empty(0), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return Sheet(flat, found[kept], centres[kept], inside[kept], pixels)


def are_ruled_apart(row: Array) -> bool:
    """Whether rules stand between the blocks of a row. Grain and shadows average out."""
    profile = np.median(row[:, MIDDLE].mean(axis=(1, 3)), axis=0)
    astride = np.roll(profile, _RULE_ROOM)[: 2 * _RULE_ROOM]
    return bool(abs(astride - np.median(profile)).max() > _FAINTEST_RULE)


def _left_edges(pixels: Array) -> Array:
    shifted = np.pad(pixels, ((0, 0), (CELL // 2, 0), (0, 0)), "edge")[:, : pixels.shape[1]]
    astride = shifted.reshape(-1, CELL, pixels.shape[1] // CELL, CELL, 3)[:, _ALONG, :, _ASTRIDE]
    # The median along the edge leaves out whatever is written near it.
    contrast = np.ptp(np.median(astride, axis=1), axis=2).max(axis=2)
    edges: Array = contrast > _FAINTEST_EDGE
    return edges


def _surface(cells: Array, seen: Array, size: Array) -> Array:
    """Where every cell is: a plane in perspective, and bends that level off outside."""
    plane = (
        cv2.findHomography(cells.astype(np.float32), seen)[0]
        if len(cells) >= _FEWEST_FOR_PERSPECTIVE
        else None
    )
    if plane is None:
        affine = np.linalg.lstsq(np.column_stack([cells, np.ones(len(cells))]), seen, rcond=None)[0]
        plane = np.vstack([affine.T, [0, 0, 1]])
    everywhere = np.dstack(np.meshgrid(*map(np.arange, size))).astype(float)
    centres: Array = cv2.perspectiveTransform(everywhere, plane)
    known = cells[:, 1], cells[:, 0]
    for finest in _BEND_REACHES:
        # A mark in a cell moves its centre, and a bend moves those of its neighbours too.
        raw = np.full((*centres.shape[:2], 2), np.nan)
        raw[known] = seen - centres[known]
        around = np.array(
            [raw[known[0] + y, known[1] + x] for y, x in product((-1, 0, 1), repeat=2)]
        )
        # A cell with few neighbours may belong to something else, such as a logo above the clues.
        has_company = np.isfinite(around[..., 0]).sum(axis=0) >= _FEWEST_AROUND
        misses = np.zeros((*centres.shape[:2], 3))
        misses[known] = np.column_stack([np.nanmedian(around, axis=0), np.ones(len(seen))])
        misses[known] *= has_company[:, None]
        spread = sum(
            weight * cv2.GaussianBlur(misses, (0, 0), reach, borderType=cv2.BORDER_CONSTANT)
            for reach, weight in ((finest, 1), (3, 0.02), (9, 0.0001))
        )
        assert isinstance(spread, np.ndarray)
        centres += spread[..., :2] / (spread[..., 2:] + 1e-30)
    return centres.astype(np.float32)
