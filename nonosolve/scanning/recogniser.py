"""How likely a small picture is to be each number, by the text recogniser that RapidOCR ships.

RapidOCR's own call gives only the likeliest text, so its model is run directly.
"""

import os
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import cycle, islice
from typing import Any

import cv2
import numpy as np

from nonosolve.errors import OptionError
from nonosolve.options import Deadline
from nonosolve.scanning.picture import Array, in_threads
from nonosolve.scanning.sheet import MAX_LINES

_MODEL = "models/PP-OCRv6_rec_small.onnx"
_CHOICE = "NONOSOLVE_SCAN_MODEL"
_HEIGHT, _DIGITS_HEIGHT, _WIDEST = 48, 30, 56
_SPACE, _STRIDE = 24, 8  # the least between two pictures; the width of one of the model's frames
_IN_A_LINE = 8
# A digit may be read as a letter of the same shape.
_SHAPES = "0OoD〇", "1lI|i", "2Zz", "3", "4", "5Ss", "6b", "7", "8B", "9gq"


def likelihoods(pictures: Sequence[Array], deadline: Deadline) -> Array:
    """A row for each picture, with the chance of each number from 0. The rest is "no number".

    A picture is cut close, and is 1 where there is ink.
    """
    session, classes = _recogniser(os.environ.get(_CHOICE) or str(files("rapidocr") / _MODEL))
    scaled = list(map(_scaled, pictures))
    # Like stands by like, so that a word or a blot, being wide, cannot run into a digit.
    order = np.argsort([picture.shape[1] for picture in scaled], kind="stable")

    def read(start: int) -> Array:
        deadline.check()
        # Side by side they are read as a line of figures. Alone, a 7 is often a letter or a 1.
        own = [scaled[at] for at in order[start : start + _IN_A_LINE]]
        width = -(-(own[-1].shape[1] + _SPACE) // _STRIDE) * _STRIDE
        framed = [_framed(picture, width) for picture in own]
        line = np.concatenate(list(islice(cycle(framed), _IN_A_LINE)), axis=2)
        (frames,) = session.run(None, {session.get_inputs()[0].name: line[None]})
        symbols = np.stack([frames[0][:, alike].sum(axis=1) for alike in classes], axis=1)
        return _of_numbers(
            symbols.astype(float).reshape(_IN_A_LINE, -1, len(classes))[: len(framed)]
        )

    lines = in_threads(read, range(0, len(pictures), _IN_A_LINE))
    return np.concatenate([np.zeros((0, MAX_LINES + 1)), *lines])[np.argsort(order)]


@cache
def _recogniser(path: str) -> tuple[Any, list[list[int]]]:
    """The model, and its outputs for each digit and then for nothing."""
    # Otherwise the import alone starts telemetry, which uses the network and the user's home.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = settings.inter_op_num_threads = 1
    settings.log_severity_level = 3
    try:
        session = onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"])
        symbols = session.get_modelmeta().custom_metadata_map["character"]
    except Exception:  # its errors have no common class
        problem = "is not a PP-OCR recogniser in ONNX, with its list of characters"
        raise OptionError(f"{path} {problem}; see {_CHOICE}") from None
    alphabet = ["", *symbols.splitlines(), " "]
    kinds = [*map(set, _SHAPES), {"", " ", ".", ","}]
    return session, [[at for at, symbol in enumerate(alphabet) if symbol in kind] for kind in kinds]


def _scaled(picture: Array) -> Array:
    high, wide = picture.shape
    wide = max(1, min(_WIDEST, round(wide * _DIGITS_HEIGHT / high)))
    return cv2.resize(picture, (wide, _DIGITS_HEIGHT), interpolation=cv2.INTER_CUBIC)


def _framed(picture: Array, width: int) -> Array:
    frame = np.zeros((3, _HEIGHT, width), np.float32)
    top, left = (_HEIGHT - _DIGITS_HEIGHT) // 2, (width - picture.shape[1]) // 2
    frame[:, top : top + _DIGITS_HEIGHT, left : left + picture.shape[1]] = picture.clip(0, 1)
    return 1 - 2 * frame


def _of_numbers(symbols: Array) -> Array:
    """The CTC forward sum: every way in which the frames, left to right, could spell a number."""
    numbers = np.arange(MAX_LINES + 1)
    last, has_more = numbers % 10, numbers >= 10
    before = numbers // 10  # the number without its last digit
    blank_so_far = np.ones((len(symbols), 1))
    on_digit, past_digit = np.zeros((2, len(symbols), len(numbers)))
    for frame in symbols.swapaxes(0, 1):
        # A repeated digit needs a blank between, or it is the same digit still.
        entering = past_digit[:, before] + on_digit[:, before] * (before % 10 != last)
        past_digit = (past_digit + on_digit) * frame[:, 10:]
        on_digit = (on_digit + np.where(has_more, entering, blank_so_far)) * frame[:, last]
        blank_so_far = blank_so_far * frame[:, 10:]
    total: Array = on_digit + past_digit
    return total
