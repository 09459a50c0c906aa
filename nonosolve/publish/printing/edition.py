"""What to print and how, and what can be said against it before any puzzle is solved."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nonosolve.errors import FormatError, LimitError, OptionError, quoted
from nonosolve.puzzle import Puzzle
from nonosolve.render import interior
from nonosolve.render.book import Item, areas
from nonosolve.render.cards import PICTURE_CELL, credits_of, puzzle_card
from nonosolve.render.colours import confusions
from nonosolve.render.drawing import MM
from nonosolve.render.layout import PUZZLES, alone, paper_size
from nonosolve.render.playable import check_playable
from nonosolve.render.png import png_scale
from nonosolve.render.typeface import missing_characters

ORDERS = ("input", "difficulty", "size")
_SUFFIXES = {".pdf", ".html", ".svg", ".png"}
_LONGEST_INTRO = 100_000
LEAST_CELL_MM = 3.0
_LEAST_BOOK_CELL_MM = 2.5
LEAST_CELL_PIXELS = 12
_PAGES_A_PUZZLE, _OTHER_PAGES = 1.5, 12  # a generous guess, for the inner margin


@dataclass(frozen=True)
class Edition:
    path: str
    paper: str = "a4"
    order: str | None = None  # the input's; but in a book, by grade
    answers: bool = True
    solved: bool = False
    title: str | None = None
    allow_unproved: bool = False
    book: bool = False
    author: str | None = None
    copyright: str | None = None
    per_page: int | None = None
    intro: str | None = None
    isbn: str | None = None
    to: str | None = None

    def __post_init__(self) -> None:
        self._check_path()
        self._check_layout()
        self._check_front_matter()
        paper_size(self.paper)

    def _check_path(self) -> None:
        if self.suffix not in _SUFFIXES:
            cause = "the output's name must end in .pdf, .html, .svg or .png"
            raise FormatError(f"{cause}; a folder needs --to svg or --to png", at=self.path)
        if self._own_suffix in _SUFFIXES - {self.suffix}:
            raise FormatError(f"its suffix disagrees with --to {self.to}", at=self.path)
        if self.is_folder and os.path.isfile(self.path):
            raise FormatError("this is a file, and not a folder", at=self.path)

    def _check_layout(self) -> None:
        if self.per_page is not None and not (isinstance(self.per_page, int) and self.per_page > 0):
            raise OptionError(f"a page holds 1 puzzle or more, not {quoted(self.per_page)}")
        if self.per_page and self.suffix != ".pdf":
            raise OptionError("only a PDF has pages to fill (--per-page)")
        if self.solved and self.is_playable:
            raise OptionError("a page to play holds no answer, so it cannot be solved (--solved)")
        if self.order not in (None, *ORDERS):
            raise OptionError(f"the order {quoted(self.order)} is not one of {', '.join(ORDERS)}")

    def _check_front_matter(self) -> None:
        for name in ("title", "author", "copyright", "intro", "isbn"):
            if not isinstance(text := getattr(self, name), str | None):
                raise OptionError(f"the {name} must be text, not {quoted(text)}")
        if self.book and self.suffix != ".pdf":
            raise FormatError("a book's name must end in .pdf", at=self.path)
        if not self.book and (self.author or self.copyright or self.intro or self.isbn):
            raise OptionError(
                "the author, copyright, introduction and ISBN are printed only in a book (--book)"
            )
        if len(self.intro or "") > _LONGEST_INTRO:
            raise LimitError(f"the introduction is past the limit of {_LONGEST_INTRO:,} characters")

    @property
    def _own_suffix(self) -> str:
        return os.path.splitext(self.path)[1].lower()

    @property
    def suffix(self) -> str:
        return f".{self.to}" if self.to else self._own_suffix

    @property
    def is_folder(self) -> bool:
        return self.to in ("svg", "png") and self._own_suffix != self.suffix

    @property
    def is_playable(self) -> bool:
        return self.suffix == ".html"

    @property
    def by_grade(self) -> bool:
        return self.order == "difficulty" or (self.book and self.order != "input")

    @property
    def graded(self) -> bool:
        return self.by_grade or self.book or self.is_playable

    def check_count(self, puzzles: int) -> None:
        if not puzzles:
            raise OptionError("there is no puzzle to print")
        if puzzles > 1 and self.suffix in (".svg", ".png") and not self.is_folder:
            raise FormatError(
                f"{self.path}: a {self.suffix} file holds one puzzle, not {puzzles:,};"
                f" print a collection to .pdf, or to a folder with --to {self.suffix[1:]}"
            )

    def warnings(self, puzzle: Puzzle, among: int) -> Iterator[str]:
        """Raises for a puzzle that no page could show."""
        if self.is_playable:
            check_playable(puzzle)
            yield from confusions(puzzle)[:3]
            return
        card = puzzle_card(puzzle, puzzle.title or "")
        if self.book:
            self._check_fit(puzzle, among)
        elif self.suffix == ".pdf":
            size = alone(card, *areas(paper_size(self.paper)), PUZZLES).cell / MM
            if size < LEAST_CELL_MM:
                yield (
                    f"cells of {int(size * 10) / 10} mm are too small to write in"
                    f" ({LEAST_CELL_MM:g} mm is the least); an SVG can be enlarged"
                )
        elif self.suffix == ".png":
            scale = png_scale(card.figure.across * PICTURE_CELL, card.figure.down * PICTURE_CELL)
            if (pixels := int(PICTURE_CELL * scale)) < LEAST_CELL_PIXELS:
                yield f"cells of {pixels} pixels are too small to read; an SVG can be enlarged"
        yield from confusions(puzzle)[:3]

    def font_warnings(self, puzzles: Sequence[Puzzle | None]) -> Iterator[tuple[int | None, str]]:
        """Each character that the font lacks once, with the place of the first puzzle to use it."""
        if self.is_playable or self.suffix == ".svg":  # the viewer finds a font for their text
            return
        texts: list[tuple[int | None, tuple[str | None, ...]]]
        letters = "".join(dict.fromkeys(self.intro or ""))
        texts = [(None, (self.title, self.author, self.copyright, self.isbn, letters))]
        texts += [(place, (p.title, credits_of(p))) for place, p in enumerate(puzzles) if p]
        told: set[str] = set()
        for place, words in texts:
            lacking = "".join(map(missing_characters, filter(None, words)))
            if new := "".join(c for c in dict.fromkeys(lacking) if c not in told):
                told.update(new)
                yield place, f"the font has no {quoted(new)}; a mark is printed for each"

    def _check_fit(self, puzzle: Puzzle, among: int) -> None:
        card, size = interior.anonymous_card(Item(puzzle)), paper_size(self.paper)
        area, turned = interior.areas(size, _PAGES_A_PUZZLE * among + _OTHER_PAGES)
        if alone(card, area, turned, interior.PUZZLES).cell < _LEAST_BOOK_CELL_MM * MM:
            raise LimitError(
                f"it does not fit {self.paper} with cells of {_LEAST_BOOK_CELL_MM:g} mm;"
                f" it needs a trim of {interior.trim_for(card, size, area)}"
            )
