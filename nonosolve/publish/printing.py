"""From puzzles to a file to print: prove each one, put them in order, and say what will not do."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Unpack

from nonosolve.checking import check
from nonosolve.errors import FormatError, NonogramError, OptionError, OutOfTime, quoted
from nonosolve.files import replacing
from nonosolve.options import Deadline, Keywords, Options
from nonosolve.publish.difficulty import Difficulty, grade
from nonosolve.puzzle import Puzzle
from nonosolve.render.book import Book, Item
from nonosolve.render.cards import PICTURE_CELL, credits_of, puzzle_card, side_by_side
from nonosolve.render.colours import confusable_inks
from nonosolve.render.layout import paper_size
from nonosolve.render.png import png_scale, to_png
from nonosolve.render.svg import to_svg
from nonosolve.render.typeface import missing_characters
from nonosolve.results import Logic, Status, UniquenessResult
from nonosolve.solving import uniqueness

ORDERS = ("input", "difficulty", "size")
LEAST_CELL_MM = 3.0
LEAST_CELL_PIXELS = 12

_TIERS = {Logic.LINE: "line logic", Logic.PROBING: "needs probing", Logic.SEARCH: "needs search"}
_DOUBTS = {
    Status.MULTIPLE: "more than one solution",
    Status.UNSOLVABLE: "no solution",
    Status.UNKNOWN: "time ran out",
}


class UnprovedError(NonogramError):
    """A puzzle that is not proved unique was to be printed."""


@dataclass(frozen=True)
class PrintResult:
    status: Status
    output: str
    pages: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Proof:
    """A puzzle with its verdict, and its difficulty if that was asked for and it is unique."""

    puzzle: Puzzle
    verdict: UniquenessResult
    difficulty: Difficulty | None

    @property
    def doubt(self) -> str | None:
        """Why the puzzle is not fit to print, if it is not."""
        cause = _DOUBTS.get(self.verdict.status)
        if self.verdict.status is Status.UNKNOWN:
            cause = self.verdict.reason or cause
        return cause and f"not proved unique: {cause}"


@dataclass(frozen=True)
class Edition:
    """What to write and how, vetted before any puzzle is solved."""

    path: str
    paper: str = "a4"
    order: str = "input"
    answers: bool = True
    solved: bool = False
    title: str | None = None

    def __post_init__(self) -> None:
        if self.suffix not in (".pdf", ".svg", ".png"):
            raise FormatError(f"{self.path}: the output's name must end in .pdf, .svg or .png")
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


def print_puzzles(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    order: str = "input",
    answers: bool = True,
    solved: bool = False,
    allow_unproved: bool = False,
    title: str | None = None,
    **keywords: Unpack[Keywords],
) -> PrintResult:
    """Write a PDF book, or one puzzle as SVG or PNG, according to the suffix of `path`.

    Unless `allow_unproved`, a puzzle that is not proved unique raises, and nothing is written.
    """
    edition = Edition(os.fspath(path), paper, order, answers, solved, title)
    collection = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    edition.check_count(len(collection))
    proofs = []
    for number, puzzle in enumerate(collection, 1):
        if not isinstance(puzzle, Puzzle):
            raise OptionError(f"puzzle {number} is not a Puzzle but {quoted(puzzle)}")
        deadline = Options.start(**keywords).deadline
        proof = proof_of(puzzle, uniqueness(puzzle, **keywords), edition, deadline)
        if proof.doubt and not allow_unproved:
            raise UnprovedError(f"puzzle {number}: {proof.doubt}; allow_unproved=True prints it")
        proofs.append(proof)
    pages, warnings = write(proofs, edition)
    lines = [f"puzzle {n}: {warning}" for n, some in enumerate(warnings, 1) for warning in some]
    return PrintResult(Status.PRINTED, edition.path, pages, tuple(lines))


def proof_of(
    puzzle: Puzzle, verdict: UniquenessResult, edition: Edition, deadline: Deadline
) -> Proof:
    if edition.order == "difficulty" and verdict.logic:
        with suppress(OutOfTime):
            return Proof(puzzle, verdict, grade(puzzle, verdict.logic, deadline))
    return Proof(puzzle, verdict, None)


def write(proofs: Sequence[Proof], edition: Edition) -> tuple[int, list[list[str]]]:
    """Write the file. Returns its number of pages, and the warnings for each proof."""
    edition.check_count(len(proofs))
    warnings = [list(_warnings(proof, edition)) for proof in proofs]
    places = _ordered(proofs, edition.order)
    items = [item_of(proofs[place]) for place in places]
    pages = 1
    if edition.suffix == ".pdf":
        book = Book(
            items,
            paper=edition.paper,
            title=edition.title,
            answers=edition.answers,
            solved=edition.solved,
        )
        for place, size in zip(places, book.cell_sizes, strict=True):
            if size < LEAST_CELL_MM:
                warnings[place].append(
                    f"cells of {int(size * 10) / 10} mm are too small to write in"
                    f" ({LEAST_CELL_MM:g} mm is the least); an SVG can be enlarged"
                )
        data, pages = book.pdf(), book.pages
    else:
        data = _picture(items[0], edition, warnings[0])
    with replacing(edition.path) as stream:
        stream.write(data)
    return pages, warnings


def _picture(item: Item, edition: Edition, warnings: list[str]) -> bytes:
    title = edition.title or item.puzzle.title or ""
    grid = item.answer if edition.solved else None
    drawing = side_by_side([puzzle_card(item.puzzle, title, grid, item.remark)])
    if edition.suffix == ".svg":
        return to_svg(drawing, title or "Nonogram")
    if (pixels := int(PICTURE_CELL * png_scale(drawing))) < LEAST_CELL_PIXELS:
        warnings.append(f"cells of {pixels} pixels are too small to read; an SVG can be enlarged")
    return to_png(drawing)


def _ordered(proofs: Sequence[Proof], order: str) -> list[int]:
    """The places of the proofs. Ties go by size and then input order; the ungraded come last."""
    places = list(range(len(proofs)))
    if order != "input":
        places.sort(key=lambda place: proofs[place].puzzle.width * proofs[place].puzzle.height)
    if order != "difficulty":
        return places
    grades = {place: found for place in places if (found := proofs[place].difficulty)}
    return sorted(grades, key=grades.__getitem__) + [p for p in places if p not in grades]


def item_of(proof: Proof) -> Item:
    puzzle = proof.puzzle
    answer = next(iter(proof.verdict.solutions), None)
    if not proof.doubt:
        return Item(puzzle, answer, _TIERS[proof.difficulty.tier] if proof.difficulty else "")
    if puzzle.goal and check(puzzle, puzzle.goal):
        answer = puzzle.goal
    several = proof.verdict.status is Status.MULTIPLE
    return Item(puzzle, answer, "", "one of several answers" if several else "not proved unique")


def _warnings(proof: Proof, edition: Edition) -> Iterator[str]:
    puzzle = proof.puzzle
    if proof.doubt:
        yield proof.doubt
    elif edition.order == "difficulty" and not proof.difficulty:
        yield "its difficulty is not known, so it comes last"
    if puzzle.goal and proof.verdict.solutions and not check(puzzle, puzzle.goal):
        yield "the goal picture does not fit the clues; the answer follows the clues"
    for first, second in confusable_inks(puzzle)[:3]:
        yield f"the colours {first} and {second} are hard to tell apart"
    texts = (puzzle.title or "", credits_of(puzzle), edition.title or "")
    # An SVG keeps its text, and the viewer finds a font for it.
    if edition.suffix != ".svg" and (missing := "".join(map(missing_characters, texts))):
        yield f"the font has no {quoted(missing)}; a mark is printed for each"
