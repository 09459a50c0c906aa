"""The lattice of a flat picture that may have no rules, from where its colours change."""

from collections.abc import Iterator

import cv2
import numpy as np

from nonosolve.options import Deadline
from nonosolve.scanning.lattice import Lattice
from nonosolve.scanning.picture import Array

_MOST_TILT = np.radians(30)
_MOST_POINTS = 20_000
_SMALLEST_PITCH = 6
_GOOD_FIT = 0.75  # of the best


def combed(pixels: Array, width: int, height: int, deadline: Deadline) -> Iterator[Lattice]:
    """With square cells, and then with oblong ones. Each lattice covers the whole image."""
    largest = pixels.shape[1] / width * 1.02, pixels.shape[0] / height * 1.02
    smooth = cv2.GaussianBlur(pixels.min(axis=2), (0, 0), 1)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.Canny(smooth, 30, 60))
    # The outline of a dot or a digit is out of step with the cells.
    is_long = boxes[:, 2:4].max(axis=1) > min(largest) / 2
    ys, xs = np.nonzero(is_long[labels] & (labels > 0))
    chosen = np.random.default_rng(0).permutation(len(xs))[:_MOST_POINTS]
    ys, xs = ys[chosen], xs[chosen]
    slopes = [cv2.Sobel(smooth, cv2.CV_32F, *order)[ys, xs] for order in ((1, 0), (0, 1))]
    turn = np.exp(1j * _tilt(xs + 1j * ys, deadline))
    points, normals = (xs + 1j * ys) / turn, (slopes[0] + 1j * slopes[1]) / turn
    across = points.real[abs(normals.real) > 4 * abs(normals.imag)]
    down = points.imag[abs(normals.imag) > 4 * abs(normals.real)]
    if not (len(across) and len(down)) or min(largest) <= _SMALLEST_PITCH:
        return
    pitches = np.geomspace(max(_SMALLEST_PITCH, min(largest) / 6), max(largest), 2500)
    waves = [_waves(places, pitches, deadline) for places in (across, down)]
    fits = [abs(wave) * (pitches <= most) for wave, most in zip(waves, largest, strict=True)]
    corners = np.array([0, 1, 1j, 1 + 1j])
    corners = (corners.real * pixels.shape[1] + 1j * corners.imag * pixels.shape[0]) / turn
    square = _fundamental(fits[0] * fits[1])
    for picks in dict.fromkeys([(square, square), tuple(map(_fundamental, fits))]):
        columns, rows = (
            _centres(pitches[at], np.angle(wave[at]), ends)
            for at, wave, ends in zip(picks, waves, (corners.real, corners.imag), strict=True)
        )
        yield {
            (column, row): complex(x, y) * turn
            for column, x in enumerate(columns)
            for row, y in enumerate(rows)
        }


def _tilt(points: Array, deadline: Deadline) -> float:
    """The angle at which the edges line up most sharply."""

    def sharpness(angle: float) -> float:
        deadline.check()
        turned = points * np.exp(-1j * angle)
        counts = (np.bincount((a + 10_000.5).astype(int)) for a in (turned.real, turned.imag))
        return sum(float(count @ count) for count in counts)

    rough = max(np.linspace(-_MOST_TILT, _MOST_TILT, 241), key=sharpness)
    return float(max(rough + np.radians(np.linspace(-0.25, 0.25, 11)), key=sharpness))


def _waves(places: Array, pitches: Array, deadline: Deadline) -> Array:
    """For each pitch, how well the places repeat at it, and in what phase."""
    deadline.check()
    spots, counts = np.unique(places.round(), return_counts=True)
    waves: Array = np.exp(2j * np.pi * spots / pitches[:, None]) @ counts / len(places)
    return waves


def _fundamental(fit: Array) -> int:
    """What repeats at one pitch also does at half of it, so the largest good one is taken."""
    good = np.flatnonzero(fit >= _GOOD_FIT * fit.max())
    last_peak = good[good > good[-1] - 40]
    return int(last_peak[fit[last_peak].argmax()])


def _centres(pitch: float, phase: float, ends: Array) -> Array:
    first = (phase / 2 / np.pi + 0.5) * pitch
    steps = np.arange(np.ceil((ends.min() - first) / pitch), (ends.max() - first) / pitch)
    centres: Array = first + pitch * steps
    return centres
