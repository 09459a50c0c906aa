"""From an image file to an array of pixels, the right way up and of a workable size."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from nonosolve.formats.pictures.images import in_rgba, open_header, require_one_frame, third_party

Array: TypeAlias = NDArray[Any]
_LONGEST, _SHORTEST = 3000, 900


def pixels_of(data: bytes, threads: int = 1) -> Array:
    cv2.setNumThreads(threads)
    image = open_header(data)
    require_one_frame(image)
    with third_party("image"):
        scale = min(1, _LONGEST / max(image.size))
        image.draft("RGB", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        image = in_rgba(ImageOps.exif_transpose(image))
        image.thumbnail((_LONGEST, _LONGEST), Image.Resampling.BOX)
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
    if max(paper.size) < _SHORTEST:  # so that a hairline is wider than the noise
        paper = paper.resize((2 * paper.width, 2 * paper.height), Image.Resampling.BICUBIC)
    return np.asarray(paper)


def in_threads(function: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    """In as many as OpenCV was given."""
    with ThreadPoolExecutor(cv2.getNumThreads()) as pool:
        return list(pool.map(function, items))


def grey_of(pixels: Array) -> Array:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def runs_in(flags: Array) -> list[tuple[int, int]]:
    """The start and the end of each run of true values."""
    edges = np.flatnonzero(np.diff(flags.astype(bool), prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
