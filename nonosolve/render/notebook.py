"""Values as a notebook or `print` shows them. Their own classes import this only when asked."""

from html import escape
from typing import Any

from nonosolve.checking import faults, wrong_lines
from nonosolve.grid import SYMBOLS, Grid, with_cells
from nonosolve.palette import Palette
from nonosolve.puzzle import Puzzle, starting_grid
from nonosolve.render.cards import Card, puzzle_card, side_by_side
from nonosolve.render.figure import Figure
from nonosolve.render.svg import to_svg
from nonosolve.render.terminal import Screen
from nonosolve.render.thumbnail import embedded
from nonosolve.results import CheckResult
from nonosolve.text import one_line

_MOST_CELLS = 200 * 200  # past this, a notebook shows text


def puzzle_text(puzzle: Puzzle) -> str:
    drawing = Screen().draw(puzzle, puzzle.goal or starting_grid(puzzle))
    return f"{one_line(puzzle.title)}\n{drawing}" if puzzle.title else drawing


def puzzle_html(puzzle: Puzzle) -> str | None:
    return _html(puzzle_card(puzzle, puzzle.title or "", puzzle.goal)) if _fits(puzzle) else None


def grid_html(grid: Grid) -> str | None:
    """A grid knows no palette, so each letter has its usual colour."""
    palette = Palette(used=set("".join(grid)) & set(SYMBOLS[2:]))
    blank = Puzzle([[]] * grid.height, [[]] * grid.width, palette=palette)
    return _html(Card(Figure(blank, grid, clues=False))) if _fits(blank) else None


def result_html(result: Any, puzzle: Puzzle, grid: Grid | None) -> str | None:
    """A check with its wrong lines framed, or a hint with its cells."""
    if not _fits(puzzle):
        return None
    grid = grid or starting_grid(puzzle)
    if isinstance(result, CheckResult):
        cells, lines, words = result.broken_givens, wrong_lines(result), faults(result)
    else:
        cells, lines, words = result.cells, list(filter(None, [result.line])), [result.reason]
        grid = with_cells(grid, cells)
    figure = Figure(puzzle, grid, [cell[:2] for cell in cells], lines=lines)
    return f"{_html(Card(figure))}<p>{'<br>'.join(map(escape, [result.status, *words]))}</p>"


def _fits(puzzle: Puzzle) -> bool:
    return puzzle.width * puzzle.height <= _MOST_CELLS


def _html(card: Card) -> str:
    return embedded(to_svg(side_by_side([card]), "Nonogram"), "a nonogram")
