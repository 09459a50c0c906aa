"""The colours of a puzzle's letters."""

import colorsys
import re
from collections.abc import Iterable, Iterator, Mapping

from nonosolve.errors import LimitError, PuzzleError, quoted
from nonosolve.grid import LETTERS
from nonosolve.limits import MAX_COLOURS

BLACK_RGB = "#000000"
WHITE_RGB = "#ffffff"

# For letters used without a declaration: the colour that the letter suggests, where it has one.
_DEFAULTS = dict(
    zip(
        LETTERS,
        """#7fb2d9 #1f4fd0 #00a5b5 #5b3a1e #2f6b4f #e0569b #1a9641 #8a8a2a #4b2e9e #00805e #000000
        #8fd03c #c21fa8 #16275e #f08a00 #7d3cb5 #b58b5a #d01f1f #8c8c8c #c9a66b #3c78a8 #a878e0
        #d9d9d9 #4d4d4d #e8c800 #6e1f2e #ffb3a7 #a7d8ff #b8e6c1 #ffe0a3 #d8bfff #997a8d""".split(),  # noqa: SIM905
        strict=True,
    )
)

# Each name holds up to that hue, in degrees.
_HUES = {15: "red", 42: "orange", 70: "yellow", 165: "green", 195: "turquoise", 255: "blue"}
_HUES |= {295: "purple", 340: "pink", 360: "red"}


class Palette(Mapping[str, str]):
    """A frozen mapping from letter to `#rrggbb`, in the order of the letters."""

    def __init__(self, declared: object = None, used: Iterable[str] = ()) -> None:
        if declared is None:
            declared = {}
        if not isinstance(declared, Mapping):
            raise PuzzleError('a palette maps letters to colours, such as {"r": "#cc0000"}')
        if len(declared) > MAX_COLOURS:
            raise LimitError(f"{len(declared)} colours are past the limit of {MAX_COLOURS}")
        colours = {letter: _DEFAULTS[letter] for letter in used}
        for letter, colour in declared.items():
            if letter not in _DEFAULTS:
                raise PuzzleError(f"palette: {quoted(letter)} is not a letter, a to z or A to F")
            colours[letter] = read_colour(colour, f"palette, {letter}")
        self._colours = {letter: colours[letter] for letter in sorted(colours, key=LETTERS.index)}

    def __getitem__(self, letter: str) -> str:
        return self._colours[letter]

    def __iter__(self) -> Iterator[str]:
        return iter(self._colours)

    def __len__(self) -> int:
        return len(self._colours)

    def __hash__(self) -> int:
        return hash(tuple(self._colours.items()))

    def __repr__(self) -> str:
        return repr(self._colours)


def read_colour(colour: object, where: str = "", line: int | None = None) -> str:
    """Normalise three or six hex digits, with or without `#`, to `#rrggbb`."""
    match = isinstance(colour, str) and re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", colour.lower())
    if not match:
        raise PuzzleError(f"{quoted(colour)} is not a colour such as #cc0000", line=line, at=where)
    digits = match[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def brightness(colour: tuple[int, int, int]) -> float:
    """From 0 to 255, with the weights that Pillow uses for grey."""
    return (299 * colour[0] + 587 * colour[1] + 114 * colour[2]) / 1000


def lab(colour: tuple[int, int, int]) -> tuple[float, float, float]:
    """An sRGB colour in CIELAB, where distance is roughly the difference that one sees."""
    red, green, blue = (
        value / 3294.6 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4
        for value in colour
    )
    x, y, z = (
        share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116
        for share in (
            (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505,
            0.2126 * red + 0.7152 * green + 0.0722 * blue,
            (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089,
        )
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def colour_names(palette: Mapping[str, str]) -> dict[str, str]:
    """A name for each letter. Two of one name are dark and light; more get their letter."""
    plain = {letter: _name_of(colour) for letter, colour in palette.items()}
    names = {}
    for letter, name in plain.items():
        namesakes = [own for own in plain if plain[own] == name]
        namesakes.sort(key=lambda own: brightness(rgb(palette[own])))
        if len(namesakes) == 2 and name not in ("black", "white"):
            name = f"{('dark', 'light')[namesakes.index(letter)]} {name}"
        elif namesakes[1:]:
            name = f"{name} ({letter})"
        names[letter] = name
    return names


def _name_of(colour: str) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in rgb(colour)))
    if saturation * value < 0.12:
        return "black" if value < 0.25 else "white" if value > 0.93 else "grey"
    name = next(name for limit, name in _HUES.items() if 360 * hue < limit)
    if name == "red" and saturation < 0.5 and value > 0.8:
        return "pink"
    return {"orange": "brown", "yellow": "olive"}.get(name, name) if value < 0.65 else name


def legible_on(colour: str) -> str:
    """Black or white, whichever reads better on `colour`."""
    return BLACK_RGB if lab(rgb(colour))[0] > 59 else WHITE_RGB


def black_letter(palette: Mapping[str, str]) -> str | None:
    return next((letter for letter, colour in palette.items() if colour == BLACK_RGB), None)


def free_letter(taken: Iterable[str], preferred: str = "") -> str:
    """The first unused palette letter, trying the characters of `preferred` first."""
    free = set(LETTERS).difference(taken)
    for letter in preferred + LETTERS:
        if letter in free:
            return letter
    raise LimitError(f"the puzzle is past the limit of {MAX_COLOURS} colours")
