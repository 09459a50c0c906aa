"""The puzzle: clues, and optionally colours, given cells, a goal picture and credits."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from nonosolve.clues import Clue, clue_json, encode, parts_of, read_clues
from nonosolve.errors import GridError, PuzzleError, quoted
from nonosolve.grid import (
    BLACK,
    EMPTY,
    INK_OF,
    SYMBOLS,
    UNDECIDED,
    Grid,
    GridLike,
    as_grid,
    cells_of,
    grid_of,
    place,
)
from nonosolve.limits import check_size
from nonosolve.palette import BLACK_RGB, WHITE_RGB, Palette, black_letter, free_letter, read_colour

CREDITS = ("title", "author", "copyright", "license", "catalogue", "description")


@dataclass(frozen=True, init=False)
class Puzzle:
    """A nonogram, vetted on construction and frozen. Copy one with `dataclasses.replace`.

    A clue is a list of lengths, or in colour of (length, letter) pairs; a plain length among pairs
    is black. `givens` is a grid with `?` wherever nothing is given. `goal` is the author's picture,
    which no verdict relies on.
    """

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    palette: Mapping[str, str]  # empty in black and white
    background: str
    givens: Grid | None
    goal: Grid | None
    title: str | None
    author: str | None
    copyright: str | None
    license: str | None
    catalogue: str | None
    description: str | None

    def __init__(
        self,
        rows: Iterable[Iterable[Any]],
        columns: Iterable[Iterable[Any]],
        *,
        palette: Mapping[str, str] | None = None,
        background: str = WHITE_RGB,
        givens: GridLike | None = None,
        goal: GridLike | None = None,
        title: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
        license: str | None = None,
        catalogue: str | None = None,
        description: str | None = None,
    ) -> None:
        row_clues, column_clues = read_clues(rows, "row"), read_clues(columns, "column")
        check_size(len(column_clues), len(row_clues))
        clues, colours = _settle_colours(row_clues + column_clues, palette)
        fields = vars(self)
        fields["rows"] = tuple(clues[: len(row_clues)])
        fields["columns"] = tuple(clues[len(row_clues) :])
        fields["palette"] = colours
        fields["background"] = read_colour(background, "background")
        fields |= _pictures(self, givens, goal)
        credits = (title, author, copyright, license, catalogue, description)
        for name, text in zip(CREDITS, credits, strict=True):
            if text is not None and not isinstance(text, str):
                raise PuzzleError(f"the {name} must be text, not {quoted(text)}")
            # A lone surrogate could not be written to any file or terminal.
            fields[name] = text.encode(errors="replace").decode() if text else None

    @classmethod
    def from_grid(cls, grid: GridLike, **details: Any) -> Self:
        """The puzzle whose clues describe `grid`, which becomes its goal."""
        picture = as_grid(grid)
        _require_complete(picture, "picture")
        cells = cells_of(picture)
        colour = bool(cells.translate(None, bytes([EMPTY, BLACK])))
        clues: list[Any] = encode(cells, picture.width, colour)
        if colour and BLACK in cells:
            clues = list(map(clue_json, clues))
        return cls(clues[: picture.height], clues[picture.height :], goal=picture, **details)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        from nonosolve.render.notebook import puzzle_text

        return puzzle_text(self)

    def _repr_html_(self) -> str | None:
        from nonosolve.render.notebook import puzzle_html

        return puzzle_html(self)

    def to_json(self) -> dict[str, Any]:
        """As the JSON format holds it. What has its default is left out."""
        value: dict[str, Any] = {name: text for name in CREDITS if (text := getattr(self, name))}
        for key, clues in (("rows", self.rows), ("columns", self.columns)):
            value[key] = list(map(clue_json, clues))
        if self.palette:
            value["palette"] = dict(self.palette)
        if self.background != WHITE_RGB:
            value["background"] = self.background
        for key, grid in (("givens", self.givens), ("goal", self.goal)):
            if grid:
                value[key] = list(grid)
        return value


def with_pictures(puzzle: Puzzle, givens: GridLike | None, goal: GridLike | None) -> Puzzle:
    """As `replace`, without vetting the clues again."""
    changed = copy(puzzle)
    vars(changed).update(_pictures(puzzle, givens, goal))
    return changed


def _pictures(
    puzzle: Puzzle, givens: GridLike | None, goal: GridLike | None
) -> dict[str, Grid | None]:
    given = None if givens is None else fitted(puzzle, givens, "grid of givens")
    if given and not cells_of(given).strip(bytes([UNDECIDED])):
        given = None
    picture = None if goal is None else fitted(puzzle, goal, "goal")
    if picture:
        _require_complete(picture, "goal")
    return {"givens": given, "goal": picture}


def _settle_colours(clues: list[tuple[Any, ...]], declared: object) -> tuple[list[Clue], Palette]:
    inks = {ink for _, ink in parts_of(set[Any]().union(*clues))}
    letters = inks - {"#"}
    palette = Palette(declared, letters)
    if "#" not in inks:
        return clues, palette
    if not letters:
        return clues, Palette()
    black = black_letter(palette) or free_letter(palette, "k")
    paired = [tuple(parts_of(clue, black)) for clue in clues]
    return list(paired), Palette({**palette, black: BLACK_RGB})


def _require_complete(grid: Grid, name: str) -> None:
    if not grid.complete:
        where = place(cells_of(grid).index(UNDECIDED), grid.width)
        raise GridError(f"{name} {where}: a picture cannot have undecided cells")


def require_puzzle(puzzle: object) -> None:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle, not {quoted(puzzle)}; load and loads read one")


def inks_of(puzzle: Puzzle) -> bytes:
    """The values that a cell of this puzzle may take, the background first."""
    return bytes([EMPTY, *(INK_OF[letter] for letter in puzzle.palette or "#")])


def colours_of(puzzle: Puzzle) -> dict[str, str]:
    """The `#rrggbb` of every decided symbol in this puzzle's grids."""
    return {".": puzzle.background, "#": BLACK_RGB, **puzzle.palette}


def check_same_size(puzzle: Puzzle, grid: Grid, name: str) -> None:
    if (grid.width, grid.height) != (puzzle.width, puzzle.height):
        raise GridError(
            f"the {name} is {grid.width} wide and {grid.height} high,"
            f" but the puzzle is {puzzle.width} wide and {puzzle.height} high"
        )


def starting_grid(puzzle: Puzzle) -> Grid:
    return puzzle.givens or Grid(["?" * puzzle.width] * puzzle.height)


def fitted(puzzle: Puzzle, grid: GridLike, name: str = "grid") -> Grid:
    """`grid`, once it is known to have the puzzle's size and no colour that the puzzle lacks."""
    grid = as_grid(grid)
    check_same_size(puzzle, grid, name)
    cells = cells_of(grid)
    if not (puzzle.palette or cells.translate(None, b"\0\1\xff")):
        return grid
    if BLACK in cells and (black := black_letter(puzzle.palette)):
        cells = cells.replace(bytes([BLACK]), bytes([INK_OF[black]]))
        grid = grid_of(cells, grid.width)
    if strangers := cells.translate(None, inks_of(puzzle) + bytes([UNDECIDED])):
        where = place(cells.index(strangers[0]), grid.width)
        raise GridError(f"{name} {where}: the puzzle has no colour {SYMBOLS[strangers[0]]!r}")
    return grid
