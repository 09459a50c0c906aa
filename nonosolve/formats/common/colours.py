"""Giving palette letters to the colours of formats that name them in other ways."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from nonosolve.errors import LimitError
from nonosolve.formats.common.lines import RawClue
from nonosolve.grid import LETTERS, Grid
from nonosolve.limits import MAX_COLOURS
from nonosolve.palette import BLACK_RGB, Palette, brightness, free_letter, rgb
from nonosolve.puzzle import Puzzle

_NEAR = 96  # how far a colour may stray from a palette's, as a distance in RGB


class Colour(NamedTuple):
    rgb: str | None  # None takes the default of whichever letter it gets
    letter: str = ""  # kept if it is a palette letter
    name: str = ""  # suggests a letter otherwise


def assign_letters(colours: Mapping[str, Colour]) -> tuple[dict[str, str], Palette]:
    """The symbol of each colour, and their palette. Black alone is `#`, with no palette."""
    if len(colours) > MAX_COLOURS:
        raise LimitError(f"{len(colours)} colours are past the limit of {MAX_COLOURS}")
    if [colour.rgb for colour in colours.values()] == [BLACK_RGB]:
        return dict.fromkeys(colours, "#"), Palette()
    letters: dict[str, str] = {}
    for key, (_, letter, _) in colours.items():
        if len(letter) == 1 and letter in LETTERS and letter not in letters.values():
            letters[key] = letter
    for key, colour in sorted(colours.items()):
        if key not in letters:
            wish = "k" if colour.rgb == BLACK_RGB else colour.name.lower()
            letters[key] = free_letter(letters.values(), wish)
    declared = {letters[key]: colour.rgb for key, colour in colours.items() if colour.rgb}
    return letters, Palette(declared, letters.values())


def with_letters(clues: Iterable[RawClue], letters: Mapping[str, str]) -> list[list[Any]]:
    """Clues of (length, key) blocks, with each key replaced by its symbol."""

    @cache
    def lettered(block: tuple[int, str]) -> int | tuple[int, str]:
        return block[0] if letters[block[1]] == "#" else (block[0], letters[block[1]])

    return [list(map(lettered, clue)) for clue in clues]


def relettered(
    puzzle: Puzzle, cells: Grid | None, letters: Mapping[str, str]
) -> tuple[Puzzle, Grid | None]:
    """The same colour puzzle, and a grid of it, under other symbols."""

    def renamed(grid: Grid | None) -> Grid | None:
        return Grid(row.translate(str.maketrans(dict(letters))) for row in grid) if grid else None

    changes: dict[str, Any] = {
        "rows": with_letters(puzzle.rows, letters),
        "columns": with_letters(puzzle.columns, letters),
        "palette": {letters[a]: c for a, c in puzzle.palette.items() if letters[a] != "#"},
        "givens": renamed(puzzle.givens),
        "goal": renamed(puzzle.goal),
    }
    return replace(puzzle, **changes), renamed(cells)


def in_letters_of(puzzle: Puzzle, grid: Grid, palette: Mapping[str, str]) -> Grid:
    """A grid saved under `palette`, in the letters that `puzzle` gives to the same colours."""
    ours = {colour: letter for letter, colour in (puzzle.palette or {"#": BLACK_RGB}).items()}
    if not ours.keys() >= set(palette.values()):
        return grid
    table = {ord(a): ours[c] for a, c in palette.items() if puzzle.palette.get(a) != c}
    return Grid(row.translate(table) for row in grid)


def nearest(colour: str, symbols: Mapping[str, str]) -> str | None:
    """The symbol whose colour is closest, unless none is close."""

    def distance(symbol: str) -> int:
        return sum((a - b) ** 2 for a, b in zip(rgb(colour), rgb(symbols[symbol]), strict=True))

    best = min(symbols, key=distance)
    return best if distance(best) <= _NEAR**2 else None


def is_dark(colour: str) -> bool:
    return brightness(rgb(colour)) < 128


def hex_of(channels: Iterable[int]) -> str:
    return "#" + bytes(channels).hex()
