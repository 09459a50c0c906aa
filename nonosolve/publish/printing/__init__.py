"""From puzzles to a file to print: prove each one, put them in order, and say what will not do."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Annotated, BinaryIO, Unpack

from nonosolve.checking import check
from nonosolve.errors import (
    FormatError,
    NonogramError,
    OptionError,
    OutOfTime,
    UnprovedError,
    quoted,
    within,
)
from nonosolve.files import replacing
from nonosolve.options import Keywords, searching
from nonosolve.publish.difficulty import GRADES, Difficulty, grade
from nonosolve.publish.printing.edition import Edition
from nonosolve.publish.printing.outputs import files_of
from nonosolve.puzzle import Puzzle
from nonosolve.render.book import Item
from nonosolve.results import Prover, Status, UniquenessResult
from nonosolve.serialising import NOT_IN_JSON, Key, Serialisable
from nonosolve.solving import decide, fitting_goal, start

_Tell = Callable[[int | None, str | NonogramError], None]
UNPROVED = "not proved unique"
_DOUBTS = {
    Status.MULTIPLE: "more than one solution",
    Status.UNSOLVABLE: "no solution",
    Status.UNKNOWN: "time ran out",
}


@dataclass(frozen=True)
class PrintResult(Serialisable):
    status: Status
    output: str
    pages: Annotated[int, NOT_IN_JSON]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Proof(Serialisable):
    """A puzzle with its verdict, and its difficulty if that was asked for and it is unique."""

    puzzle: Annotated[Puzzle, NOT_IN_JSON]
    verdict: Annotated[UniquenessResult, NOT_IN_JSON]
    difficulty: Annotated[Difficulty | None, NOT_IN_JSON] = None

    @property
    def proved_by(self) -> Annotated[tuple[Prover, ...] | None, Key("proved_by")]:
        return self.verdict.proved_by

    @property
    def status(self) -> Status:
        return self.verdict.status

    @property
    def doubt(self) -> str | None:
        """Why the puzzle is not fit to print, if it is not."""
        cause = _DOUBTS.get(self.verdict.status)
        if self.verdict.status is Status.UNKNOWN:
            cause = self.verdict.reason or cause
        return cause and f"{UNPROVED}: {cause}"


@searching
def print_puzzles(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str] | BinaryIO,
    *,
    paper: str = "a4",
    order: str | None = None,
    answers: bool = True,
    solved: bool = False,
    allow_unproved: bool = False,
    leave_out: bool = False,
    cross_check: bool = False,
    title: str | None = None,
    book: bool = False,
    author: str | None = None,
    copyright: str | None = None,
    per_page: int | None = None,
    intro: str | None = None,
    isbn: str | None = None,
    to: str | None = None,
    **keywords: Unpack[Keywords],
) -> PrintResult:
    """Write a PDF, a page to play, or one puzzle as SVG or PNG, by the suffix of `path`.

    A stream gets a PDF. With `to` as svg or png, `path` may be a folder for a file each.
    Unless `allow_unproved`, a puzzle that is not proved unique raises, and nothing is written.
    With `leave_out` it is a warning instead, and the others are printed. With `book`, the PDF is
    an interior for print on demand.
    """
    name, stream = (
        (os.fspath(path), None)
        if isinstance(path, str | os.PathLike)
        else (f"stream.{to or 'pdf'}", path)
    )
    edition = Edition(
        name,
        paper=paper,
        order=order,
        answers=answers,
        solved=solved,
        title=title,
        allow_unproved=allow_unproved,
        book=book,
        author=author,
        copyright=copyright,
        per_page=per_page,
        intro=intro,
        isbn=isbn,
        to=to,
    )
    collection = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    return print_collection(collection, edition, stream, leave_out, cross_check, **keywords)


def print_collection(
    collection: Sequence[Puzzle],
    edition: Edition,
    stream: BinaryIO | None,
    leave_out: bool,
    cross_check: bool,
    **keywords: Unpack[Keywords],
) -> PrintResult:
    """With a `stream`, the edition's path only gives the format."""
    for number, puzzle in enumerate(collection, 1):
        if not isinstance(puzzle, Puzzle):
            raise OptionError(f"puzzle {number} is not a Puzzle but {quoted(puzzle)}")
    warnings: list[tuple[int, str]] = []

    def tell(place: int | None, remark: str | NonogramError) -> None:
        if place is None:
            warnings.append((len(collection), str(remark)))
        elif isinstance(remark, NonogramError) and not leave_out:
            raise within(remark, f"puzzle {place + 1}")
        else:
            warnings.append((place, str(remark)))

    def prove_each(places: list[int]) -> Iterator[Proof]:
        return (
            prove(collection[place], edition.graded, cross_check, **keywords) for place in places
        )

    if not (pages := print_edition(collection, edition, prove_each, tell, stream)):
        raise UnprovedError(f"no puzzle can be printed: {warnings[-1][1]}")
    lines = (
        f"puzzle {place + 1}: {text}" if place < len(collection) else text
        for place, text in sorted(warnings, key=lambda warning: warning[0])
    )
    return PrintResult(Status.PRINTED, "" if stream else edition.path, pages, tuple(lines))


def prove(puzzle: Puzzle, graded: bool, cross_check: bool, **keywords: Unpack[Keywords]) -> Proof:
    ladder = start(puzzle, keywords)
    verdict = decide(ladder, fitting_goal(ladder), cross_check)
    if graded and verdict.logic:
        with suppress(OutOfTime):
            return Proof(
                puzzle, verdict, grade(ladder.problem, verdict.logic, ladder.options.deadline)
            )
    return Proof(puzzle, verdict)


def print_edition(
    puzzles: Sequence[Puzzle | None],
    edition: Edition,
    prove_each: Callable[[list[int]], Iterable[Proof | NonogramError]],
    tell: _Tell,
    stream: BinaryIO | None = None,
    before_writing: Callable[[str], None] = lambda _: None,
) -> int:
    """Print the puzzles that are fit, and return the number of pages. None is an unreadable one.

    `prove_each` takes places in `puzzles`. `tell` gets a place and a warning, or the error that
    leaves that puzzle out, as soon as it is known. A warning about the whole has no place.
    """
    edition.check_count(sum(puzzle is not None for puzzle in puzzles))
    places = list(_showable(puzzles, edition, tell))
    for where, warning in edition.font_warnings(puzzles):
        tell(where, warning)
    proofs = dict(_accepted(zip(places, prove_each(places), strict=True), edition, tell))
    if not proofs:
        return 0
    if len(proofs) < len(puzzles) and not stream and os.path.isfile(edition.path):
        # Part of a collection must not take the place of the whole.
        raise FormatError("left as it was, since not every puzzle can be printed", at=edition.path)
    items = {place: _item(proofs[place]) for place in _ordered(proofs, edition)}
    files, pages = files_of(items, edition, tell)
    for path in files:
        before_writing(path)
    if edition.is_folder:
        os.makedirs(edition.path, exist_ok=True)
    for path, draw in files.items():
        with nullcontext(stream) if stream else replacing(path) as output:
            output.write(draw())
    return pages


def _showable(puzzles: Sequence[Puzzle | None], edition: Edition, tell: _Tell) -> Iterator[int]:
    """The places of the puzzles that a page can show."""
    for place, puzzle in enumerate(puzzles):
        if puzzle is None:
            continue
        try:
            warnings = list(edition.warnings(puzzle, len(puzzles)))
        except NonogramError as error:
            tell(place, error)
            continue
        for warning in warnings:
            tell(place, warning)
        yield place


def _accepted(
    proofs: Iterable[tuple[int, Proof | NonogramError]], edition: Edition, tell: _Tell
) -> Iterator[tuple[int, Proof]]:
    for place, proof in proofs:
        if isinstance(proof, NonogramError):
            tell(place, proof)
        elif proof.doubt and not edition.allow_unproved:
            advice = "--allow-unproved, or allow_unproved=True, prints it"
            tell(place, UnprovedError(f"{proof.doubt}; {advice}"))
        else:
            for warning in _warnings(proof, edition):
                tell(place, warning)
            yield place, proof


def _ordered(proofs: dict[int, Proof], edition: Edition) -> list[int]:
    """The places of the proofs. Ties go by size and then input order; the ungraded come last."""
    places = list(proofs)
    if edition.order == "size" or edition.by_grade:
        places.sort(key=lambda place: proofs[place].puzzle.width * proofs[place].puzzle.height)
    if not edition.by_grade:
        return places
    if edition.order == "size":
        return sorted(places, key=lambda place: (*GRADES, None).index(_grade_of(proofs[place])))
    grades = {place: found for place in places if (found := proofs[place].difficulty)}
    return sorted(grades, key=grades.__getitem__) + [p for p in places if p not in grades]


def _grade_of(proof: Proof) -> str | None:
    return proof.difficulty.grade if proof.difficulty else None


def _item(proof: Proof) -> Item:
    puzzle = proof.puzzle
    answer = next(iter(proof.verdict.solutions), None)
    if not proof.doubt:
        remark = (_grade_of(proof) or "needs search") if proof.difficulty else ""
        return Item(puzzle, answer, remark, grade=_grade_of(proof))
    if puzzle.goal and check(puzzle, puzzle.goal):
        answer = puzzle.goal
    several = proof.verdict.status is Status.MULTIPLE
    return Item(puzzle, answer, "", "one of several answers" if several else UNPROVED)


def _warnings(proof: Proof, edition: Edition) -> Iterator[str]:
    puzzle = proof.puzzle
    if proof.doubt:
        yield proof.doubt
    elif edition.by_grade and not proof.difficulty:
        yield "its difficulty is not known, so it comes last"
    if puzzle.goal and proof.verdict.solutions and not check(puzzle, puzzle.goal):
        yield "the goal picture does not fit the clues; the answer follows the clues"
