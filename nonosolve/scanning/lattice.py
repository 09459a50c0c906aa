"""Finding ruled grids: patches that could be cells, and the lattices that they form.

A lattice grows from cell to cell, so it follows perspective and a curved page.
"""

import heapq
from collections.abc import Iterator
from itertools import chain, count, product
from typing import TypeAlias

import cv2
import numpy as np

from nonosolve.options import Deadline
from nonosolve.scanning.picture import Array, in_threads

# The centre of each cell that was found, as x + yj, by its column and row.
Lattice: TypeAlias = dict[tuple[int, int], complex]

_SMALLEST_SIDE = 7
_FEWEST_CELLS = 6
_SIZE_CLASSES = 8  # for each factor of e
_SAME_SIZE, _LIKE_SIZE = 0.2, 0.6  # logs of the ratio of two sides
_SQUARISH = 0.8  # the share of its rectangle that a cell fills
_RULE_DEPTHS, _GROOVE_DEPTH = (2, 7), 8  # in tone
# In cells, or as ratios of their sides.
_NEIGHBOUR_NEAREST, _NEIGHBOUR_FARTHEST, _NEIGHBOUR_ASKEW = 0.8, 1.75, 0.25
_SMALLEST_NEXT, _LARGEST_NEXT = 0.7, 1.4
_FARTHEST_MISS = 0.3  # from where a cell was expected
_LEARNING = 0.25  # the share of a miss by which the next guess is corrected
_MOST_SEEDS, _MOST_SEEDS_OF_A_SIZE, _MOST_LATTICES = 400, 40, 8
_REACH = 3  # in cells, to get past those that are filled in
_STEPS = [step for step in product(range(-_REACH, _REACH + 1), repeat=2) if any(step)]


def lattices(grey: Array, deadline: Deadline) -> list[Lattice]:
    """The largest first."""
    each = in_threads(lambda plain: list(_patches(plain, deadline)), _plain_areas(grey))
    patches = np.array(list(chain(*each))).reshape(-1, 4)
    centres, sides, angles = patches[:, 0] + 1j * patches[:, 1], patches[:, 2], patches[:, 3]
    sizes = np.round(np.log(sides) * _SIZE_CLASSES).astype(int)
    # The cells are many and of one size. Larger is likelier, since noise is many and small.
    order = np.argsort(-np.bincount(sizes, sides**0.5, 1)[sizes], kind="stable")
    free = np.ones(len(sides), bool)
    tried = np.zeros(sizes.max(initial=0) + 1, int)
    found: list[Lattice] = []
    for _ in range(_MOST_SEEDS):
        deadline.check()
        left = order[(free & (tried[sizes] < _MOST_SEEDS_OF_A_SIZE))[order]]
        if not len(left) or len(found) == _MOST_LATTICES:
            break
        alike = left[sizes[left] == sizes[left[0]]]
        seed = alike[len(alike) // 2]
        tried[sizes[seed]] += 1
        near = np.flatnonzero(free & (abs(np.log(sides / sides[seed])) < _LIKE_SIZE))
        near = near[np.argsort(-abs(np.log(sides[near] / sides[seed])))]
        free &= (abs(centres - centres[seed]) > sides[seed] / 4) | (sizes != sizes[seed])
        if not (
            axes := _axes(centres[near] - centres[seed], sides[near], sides[seed], angles[seed])
        ):
            continue
        start = centres[seed], sides[seed], axes
        lattice = _grown(centres[near], sides[near], *start, grey.shape, deadline)
        if (
            len(lattice) >= _FEWEST_CELLS
            and min(map(len, map(set, zip(*lattice, strict=True)))) > 1
        ):
            found.append(lattice)
            taken = np.zeros(grey.shape, np.uint8)
            for centre in lattice.values():
                cv2.circle(
                    taken, (int(centre.real), int(centre.imag)), int(abs(axes[0]) * 0.8), 1, -1
                )
            covered = taken[centres.imag.astype(int), centres.real.astype(int)] > 0
            free &= ~(covered & (sides < 1.3 * sides[seed]) & (sides > 0.4 * sides[seed]))
    return sorted(found, key=len, reverse=True)


def _patches(plain: Array, deadline: Deadline) -> Iterator[tuple[float, float, float, float]]:
    """The centre, side and angle of each squarish area between dark rules, or light ones."""
    deadline.check()
    between = cv2.erode(plain.astype(np.uint8), np.ones((3, 3)))
    outlines, family = cv2.findContours(between, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for at, outline in enumerate(outlines):
        if family[0, at, 3] >= 0 or cv2.contourArea(outline) < _SMALLEST_SIDE**2:
            continue
        (x, y), (wide, high), degrees = cv2.minAreaRect(outline)
        area = cv2.contourArea(cv2.convexHull(outline))
        if area > _SQUARISH * wide * high and max(wide, high) < 2 * min(wide, high):
            yield x, y, area**0.5 + 2, np.radians((degrees + 45) % 90 - 45)


def _plain_areas(grey: Array) -> Iterator[Array]:
    """What is not a rule, by several measures, since no one suits every picture."""
    smooth = cv2.GaussianBlur(grey, (0, 0), max(0.7, max(grey.shape) / 2200)).astype(np.float32)
    small, large = max(9, max(grey.shape) // 130), max(25, max(grey.shape) // 45)
    for tones in (smooth, -smooth):
        for window in (small, large):
            relief = tones - cv2.blur(tones, (window, window))
            yield from (relief > -depth for depth in _RULE_DEPTHS)
        # Beside a dot or a fill, a faint rule is lighter than the mean, but is still a groove.
        groove = cv2.morphologyEx(tones, cv2.MORPH_BLACKHAT, np.ones((small * 2 // 3 | 1,) * 2))
        yield (groove < _GROOVE_DEPTH) & (relief > -max(_RULE_DEPTHS))


def _axes(
    offsets: Array, sides: Array, side: float, angle: float
) -> tuple[complex, complex] | None:
    """The steps to the next cell across and down, if the patch has such neighbours."""
    steps = []
    for direction in np.exp(1j * angle) * np.array([1, 1j]):
        turned = offsets / direction / side
        along = abs(turned.real)
        fits = (along > _NEIGHBOUR_NEAREST) & (along < _NEIGHBOUR_FARTHEST)
        fits &= (abs(turned.imag) < _NEIGHBOUR_ASKEW) & (abs(np.log(sides / side)) < _SAME_SIZE)
        if not fits.any():
            return None
        both_ways = offsets[fits] * np.sign(turned.real[fits])
        steps.append(complex(np.median(both_ways.real), np.median(both_ways.imag)))
    return steps[0], steps[1]


def _grown(
    centres: Array,
    sides: Array,
    seed: complex,
    side: float,
    axes: tuple[complex, complex],
    shape: tuple[int, ...],
    deadline: Deadline,
) -> Lattice:
    # A map of which patch is centred near each pixel. The last, and likest, are drawn on top.
    owners = np.full(shape, -1, np.int32)
    places, lengths = centres.tolist(), sides.tolist()
    for index, (centre, length) in enumerate(zip(places, lengths, strict=True)):
        cv2.circle(
            owners,
            (round(centre.real), round(centre.imag)),
            round(length * _FARTHEST_MISS),
            index,
            -1,
        )
    lattice: Lattice = {}
    used: set[int] = set()
    ticket = count()
    waiting = [(0.0, 0, (0, 0), -1, complex(seed), side, *axes)]
    while waiting:
        _, _, (column, row), index, centre, side, across, down = heapq.heappop(waiting)
        if (column, row) in lattice or index in used:
            continue
        deadline.check()
        lattice[column, row] = centre
        used.add(index)
        for right, below in _STEPS:
            if (place := (column + right, row + below)) in lattice:
                continue
            guess = centre + right * across + below * down
            if not (0 <= guess.real < shape[1] and 0 <= guess.imag < shape[0]):
                continue
            other = owners.item(int(guess.imag), int(guess.real))
            if other >= 0 and _SMALLEST_NEXT < lengths[other] / side < _LARGEST_NEXT:
                miss, reach = places[other] - guess, right**2 + below**2
                lesson = _LEARNING * miss / reach
                learnt = across + lesson * right, down + lesson * below
                cell = place, other, places[other], (3 * side + lengths[other]) / 4, *learnt
                heapq.heappush(waiting, (reach + 10 * abs(miss) / side, next(ticket), *cell))
    return lattice
