"""The bundled typeface, and fitting text to a width. No font of the system is ever used."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFontFile

from nonosolve.text import one_line

DIGIT_WIDTH = 0.637  # of the size, and the same for every digit
DIGIT_HEIGHT = 0.73
_MISSING = "\N{REPLACEMENT CHARACTER}"
_BREAK = re.compile(r"(?<=\w[-‐–—_])(?=\w)| ")  # after a hyphen or its like, or at a space
_MOST_CHARACTERS = 1000  # more than any caption shows, so a huge title costs nothing


def font_file(bold: bool) -> Path:
    return Path(__file__).with_name("fonts") / f"DejaVuSans{'-Bold' if bold else ''}.ttf"


@cache
def _widths(bold: bool) -> dict[int, float]:
    return dict(TTFontFile(str(font_file(bold))).charWidths)


def tidied(text: str) -> str:
    """One line, with accents joined to their letters and without invisible characters."""
    line = unicodedata.normalize("NFC", one_line(text[:_MOST_CHARACTERS]))
    return " ".join("".join(c for c in line if unicodedata.category(c) != "Cf").split())


def words_of(text: str) -> list[str]:
    """The parts that `wrapped` keeps whole, if they fit a line."""
    return _BREAK.split(tidied(text))


def missing_characters(text: str) -> str:
    return "".join(c for c in dict.fromkeys(tidied(text)) if ord(c) not in _widths(False))


def drawable(text: str, bold: bool) -> str:
    """`text`, with a visible mark for each character that the font lacks."""
    widths = _widths(bold)
    return text if text.isascii() else "".join(c if ord(c) in widths else _MISSING for c in text)


def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = _widths(bold)
    return sum(widths[ord(character)] for character in drawable(text, bold)) * size / 1000


@lru_cache(4096)  # a caption is wrapped again for each trial of its page
def wrapped(text: str, width: float, size: float, most_lines: int, bold: bool = False) -> list[str]:
    """Lines no wider than `width`. The last ends with an ellipsis if there was more."""
    rest = tidied(text)
    lines: list[str] = []
    while rest and len(lines) < most_lines:
        end = _fitting(rest, width, size, bold)
        if end == len(rest):
            return [*lines, rest]
        ellipsis = "…" * (len(lines) == most_lines - 1)
        end = _fitting(rest, width - text_width(ellipsis, size, bold), size, bold)
        breaks = [found.start() for found in _BREAK.finditer(rest, 0, end + 1)]
        end = breaks[-1] if breaks else end
        lines.append(rest[:end] + ellipsis)
        rest = rest[end:].lstrip()
    return lines


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many characters fit; at least one, so that wrapping always moves on."""
    for count, character in enumerate(text):
        width -= text_width(character, size, bold)
        if width < -1e-6:
            return max(1, count)
    return len(text)
