"""A grid with its clues as text: in colour on a terminal that has it, plain elsewhere."""

import os
from collections.abc import Collection, Mapping
from functools import cache
from types import MappingProxyType
from typing import NamedTuple, Self, TextIO

from nonosolve.clues import Clue, clue_words, parts_of
from nonosolve.grid import Grid
from nonosolve.palette import legible_on, rgb
from nonosolve.puzzle import Puzzle, colours_of

_RESET = "\x1b[0m"
_ALERT = "#ff5f00"
_UNDECIDED = "#a8a8a8"
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


class Marks(NamedTuple):
    """What to point out in a drawing."""

    cells: Mapping[tuple[int, int], str] = MappingProxyType({})  # one character each
    rows: Collection[int] = ()
    columns: Collection[int] = ()


class Screen(NamedTuple):
    colour: bool = False
    columns: int | None = None

    @classmethod
    def of(cls, stream: TextIO) -> Self:
        try:
            columns = os.get_terminal_size(stream.fileno()).columns
        except (OSError, ValueError):  # `isatty` will not do: on Windows it is true of NUL
            return cls()
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(colour, columns or None)

    def draw(self, puzzle: Puzzle, grid: Grid, marks: Marks | None = None) -> str:
        """The clues are left out where they would make the drawing wider than the screen."""
        marks = marks or Marks()
        rows = [" ".join(clue_words(clue)) for clue in puzzle.rows]
        columns = [self._stacked(clue) for clue in puzzle.columns]
        margin = max(map(len, rows)) + 1
        pitch = 1 + max(len(word) for column in columns for word, _ in column)
        if self.columns and margin + pitch * puzzle.width + 2 > self.columns:
            margin, pitch = 0, 2 if 2 * puzzle.width + 2 <= self.columns else 1
        colours = colours_of(puzzle) | {"?": _UNDECIDED}
        lines = self._header(columns, colours, margin, pitch) if margin else []
        cells = {symbol: self._cell(symbol, "", colours, pitch) for symbol in colours}
        table, padding = str.maketrans(cells), " " * (pitch - 1)
        marked_rows = {row for row, _ in marks.cells}
        for y, row in enumerate(grid):
            line = (
                self._row_clue(puzzle.rows[y], colours, margin - len(rows[y]) - 1) if margin else ""
            )
            if y in marked_rows:
                line += "".join(
                    self._cell(symbol, marks.cells.get((y, x), ""), colours, pitch)
                    for x, symbol in enumerate(row)
                )
            elif self.colour:
                line += row.translate(table)
            else:
                line += padding + padding.join(row)
            lines.append(line + _RESET * self.colour + " <" * (y in marks.rows))
        if marks.columns:
            arrows = ("^" if x in marks.columns else "" for x in range(puzzle.width))
            lines.append((" " * margin + "".join(a.rjust(pitch) for a in arrows)).rstrip())
        return "\n".join(lines)

    def _stacked(self, clue: Clue) -> list[tuple[str, str]]:
        """A column's numbers, each with its letter where colour shows that instead."""
        if not self.colour:
            return [(word, "") for word in clue_words(clue)]
        return [(str(length), letter) for length, letter in parts_of(clue or (0,), "")]

    def _header(
        self, columns: list[list[tuple[str, str]]], colours: dict[str, str], margin: int, pitch: int
    ) -> list[str]:
        lines = []
        for level in range(max(map(len, columns)), 0, -1):
            words = (column[-level] if level <= len(column) else ("", "") for column in columns)
            line = "".join(_tinted(word.rjust(pitch), colours.get(ink)) for word, ink in words)
            lines.append((" " * margin + line).rstrip())
        return lines

    def _row_clue(self, clue: Clue, colours: dict[str, str], indent: int) -> str:
        words = clue_words(clue)
        if self.colour:
            words = [_tinted(word, colours.get(word[-1])) for word in words]
        return " " * indent + " ".join(words) + " "

    def _cell(self, symbol: str, mark: str, colours: dict[str, str], pitch: int) -> str:
        if not self.colour:
            return (mark + symbol)[:pitch].rjust(pitch)
        if not mark:
            return _paint(colours[symbol]) + ("?" * (symbol == "?")).rjust(pitch)
        return f"{_paint(colours[symbol])}\x1b[1;38;5;{_code(_ALERT)}m{mark * pitch}\x1b[22m"


def _tinted(text: str, colour: str | None) -> str:
    return f"{_paint(colour)}{text}{_RESET}" if colour else text


@cache
def _paint(background: str) -> str:
    return f"\x1b[48;5;{_code(background)};38;5;{_code(legible_on(background))}m"


def _code(colour: str) -> int:
    """The nearest of the 256 colours that nearly every terminal has."""
    red, green, blue = (
        min(range(6), key=lambda level: abs(_CUBE_LEVELS[level] - part)) for part in rgb(colour)
    )
    return 16 + 36 * red + 6 * green + blue
