"""What to print and how, and what can be said against it before any puzzle is solved."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from nonosolve.errors import FormatError, OptionError, quoted
from nonosolve.puzzle import Puzzle
from nonosolve.render.cards import PICTURE_CELL, credits_of, puzzle_card
from nonosolve.render.colours import confusable_inks
from nonosolve.render.drawing import MM
from nonosolve.render.layout import PUZZLES, paginate, paper_size
from nonosolve.render.png import png_scale
from nonosolve.render.typeface import missing_characters

ORDERS = ("input", "difficulty", "size")
LEAST_CELL_MM = 3.0
LEAST_CELL_PIXELS = 12


@dataclass(frozen=True)
class Edition:
    path: str
    paper: str = "a4"
    order: str = "input"
    answers: bool = True
    solved: bool = False
    title: str | None = None
    allow_unproved: bool = False

    def __post_init__(self) -> None:
        if self.suffix not in (".pdf", ".svg", ".png"):
            raise FormatError("the output's name must end in .pdf, .svg or .png", at=self.path)
        if self.order not in ORDERS:
            raise OptionError(f"the order {quoted(self.order)} is not one of {', '.join(ORDERS)}")
        if self.title is not None and not isinstance(self.title, str):
            raise OptionError(f"the title must be text, not {quoted(self.title)}")
        paper_size(self.paper)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.path)[1].lower()

    def check_count(self, puzzles: int) -> None:
        if not puzzles:
            raise OptionError("there is no puzzle to print")
        if puzzles > 1 and self.suffix != ".pdf":
            raise FormatError(
                f"{self.path}: a {self.suffix} file holds one puzzle, not {puzzles:,};"
                " print a collection to .pdf"
            )

    def warnings(self, puzzle: Puzzle) -> Iterator[str]:
        """Raises for a puzzle that no page could show."""
        card = puzzle_card(puzzle, puzzle.title or "")
        if self.suffix == ".pdf":
            size = next(paginate([card], self.paper, PUZZLES)).smallest_cell / MM
            if size < LEAST_CELL_MM:
                yield (
                    f"cells of {int(size * 10) / 10} mm are too small to write in"
                    f" ({LEAST_CELL_MM:g} mm is the least); an SVG can be enlarged"
                )
        elif self.suffix == ".png":
            scale = png_scale(card.figure.across * PICTURE_CELL, card.figure.down * PICTURE_CELL)
            if (pixels := int(PICTURE_CELL * scale)) < LEAST_CELL_PIXELS:
                yield f"cells of {pixels} pixels are too small to read; an SVG can be enlarged"
        for first, second in confusable_inks(puzzle)[:3]:
            yield f"the colours {first} and {second} are hard to tell apart"
        texts = (puzzle.title or "", credits_of(puzzle), self.title or "")
        # An SVG keeps its text, and the viewer finds a font for it.
        if self.suffix != ".svg" and (missing := "".join(map(missing_characters, texts))):
            yield f"the font has no {quoted(missing)}; a mark is printed for each"
