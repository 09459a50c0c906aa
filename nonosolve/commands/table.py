"""Every command, declared once. The flags, the routes, the JSON and OpenAPI all come from here."""

import io
import os
from collections.abc import Callable, Iterator
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

import nonosolve
from nonosolve.checking import near_miss
from nonosolve.commands.command import (
    About,
    Command,
    Download,
    Search,
    Verdict,
    WritesFile,
    setting,
    verdict_of,
)
from nonosolve.commands.question import Question
from nonosolve.errors import NonogramError
from nonosolve.formats.contract import RecordId, refuse_if_unread
from nonosolve.formats.registry import format_named
from nonosolve.formats.writing import left_out, loss_note
from nonosolve.limits import MAX_COLOURS, MAX_SIDE
from nonosolve.notes import Advice, Notes
from nonosolve.results import (
    CheckResult,
    ConfirmResult,
    CountResult,
    SolveResult,
    Status,
    UniquenessResult,
)

if TYPE_CHECKING:
    from nonosolve import (
        AuditResult,
        Explanation,
        GenerateResult,
        Hint,
        LineResult,
        RepairResult,
        ScanResult,
    )
    from nonosolve.publish.printing import Proof

_Required = Literal["line", "probing"] | None
Printed = Literal["pdf", "html", "svg", "png"]
_WRITTEN = {"output": str | None}  # null from the service, which writes no file
_REQUIRE = About("The hardest logic allowed.")
_CROSS_CHECK = About("CP-SAT proves unique and unsolvable again, from the bare clues.")
_GIVENS = About("Reveal a few cells instead of changing the picture.")


class Check(Search[CheckResult | ConfirmResult]):
    """Check submitted grids against the clues."""

    name, returns, takes = "check", "ConfirmResult", "puzzle and grid"
    statuses = "valid", "invalid", "incomplete"
    more_keys = MappingProxyType(
        {"grid_source": str | None, "grid_number": int | None, "id": RecordId}
    )
    unique: bool = setting(False, About("Also ask whether the grid is the only answer."))
    cross_check: bool = setting(False, _CROSS_CHECK)

    @property
    def searches(self) -> bool:
        return self.unique or self.cross_check

    def call(self, question: Question, workers: int) -> Callable[[], CheckResult | ConfirmResult]:
        if question.grid is None:
            refuse_if_unread(question.notes)
            cause = "there is no submitted grid to check (a goal is not one)"
            raise NonogramError(cause, kind="no_grid")
        if (axes := question.assumed_axes) and not nonosolve.check(question.puzzle, question.grid):
            turned = near_miss(question.puzzle, question.grid)
            if turned and turned.kind == "transposed":
                cause = f"{axes.words}, but the grid fits only the other way round"
                raise NonogramError(cause, kind="axes", advice=axes.advice)
        if self.searches:
            return partial(
                nonosolve.confirm,
                question.puzzle,
                question.grid,
                cross_check=self.cross_check,
                **self.keywords(workers),
            )
        return partial(nonosolve.check, question.puzzle, question.grid)

    def verdict(self, result: CheckResult | ConfirmResult) -> Verdict:
        confirmed = result.uniqueness if isinstance(result, ConfirmResult) else None
        return verdict_of(confirmed or result.status)

    def notes(self, question: Question, result: CheckResult | ConfirmResult | None) -> Notes:
        return question.notes + self.near_misses(question, result)

    @staticmethod
    def near_misses(question: Question, result: CheckResult | ConfirmResult | None) -> Notes:
        if result is None or result.status == "valid" or not question.grid:
            return ()
        remark = near_miss(question.puzzle, question.grid)
        if remark and remark.kind == "inverted" and question.from_matrix:
            advice = Advice("in a bare matrix 0 is black, unless {} is given", "black", 1)
            remark = remark._replace(advice=advice)
        return (remark,) if remark else ()


class Solve(Search["SolveResult | Explanation"]):
    """Solve puzzles from their clues."""

    name, returns, may_return = "solve", "SolveResult", "Explanation"
    scans_clues = True
    statuses = "solved", "unsolvable", "unknown"
    explain: bool = setting(False, About("Give the steps that a person could follow."))

    def call(self, question: Question, workers: int) -> Callable[[], "SolveResult | Explanation"]:
        if self.explain:
            return partial(nonosolve.explain, question.puzzle, **self.keywords(workers))
        return partial(nonosolve.solve, question.puzzle, **self.keywords(workers))

    def undecided(self, reason: str) -> "SolveResult | Explanation":
        kind = nonosolve.Explanation if self.explain else SolveResult
        return kind(Status.UNKNOWN, reason=reason)


class Unique(Search[UniquenessResult]):
    """Prove that puzzles have exactly one solution."""

    name, returns = "unique", "UniquenessResult"
    scans_clues = True
    statuses = "unique", "multiple", "unsolvable", "unknown"
    cross_check: bool = setting(False, _CROSS_CHECK)

    def call(self, question: Question, workers: int) -> Callable[[], UniquenessResult]:
        return partial(
            nonosolve.uniqueness,
            question.puzzle,
            cross_check=self.cross_check,
            **self.keywords(workers),
        )

    def undecided(self, reason: str) -> UniquenessResult:
        return UniquenessResult(Status.UNKNOWN, reason=reason)


class Count(Search[CountResult]):
    """Count the solutions of puzzles."""

    name, returns = "count", "CountResult"
    statuses = "exact", "at_least"
    limit: int | None = setting(None, About("Stop at this many solutions.", "N", 1))

    def call(self, question: Question, workers: int) -> Callable[[], CountResult]:
        return partial(nonosolve.count, question.puzzle, self.limit, **self.keywords(workers))

    def verdict(self, result: CountResult) -> Verdict:
        return Verdict.UNDECIDED if result.reason and not result.exact else Verdict.YES


class GiveHint(Search["Hint"]):
    """Say whether a grid in progress is on track, and what comes next."""

    name, returns, takes = "hint", "Hint", "puzzle and grid"
    scans_clues = True
    statuses = "step", "mistake", "done", "ambiguous", "unsolvable", "unknown"
    takes_a_game = True
    reveal: Literal["cells", "line"] = setting("cells", About("With line, say only where to look."))

    def call(self, question: Question, workers: int) -> Callable[[], "Hint"]:
        hint = partial(nonosolve.hint, question.puzzle, question.grid)
        return partial(hint, reveal=self.reveal, **self.keywords(workers))

    def undecided(self, reason: str) -> "Hint":
        return nonosolve.Hint(Status.UNKNOWN, reason=reason)


class OneLine(Command["LineResult"]):
    """Say what one line's clue forces, and why."""

    name, returns, takes = "line", "LineResult", "nothing"
    statuses = "step", "done", "ambiguous", "unsolvable"
    clue: str | list[int | tuple[int, str]] = setting(
        "", About("As text, such as 3 1, or as in a puzzle.", only="field", required_field=True)
    )
    cells: str | int = setting(
        "", About("Marks, such as ??#.???, or a length.", only="field", required_field=True)
    )
    all: bool = setting(False, About("List every placement that fits the marks."))

    def call(self, question: Question, workers: int) -> Callable[[], "LineResult"]:
        from nonosolve.formats.common import lines

        clue = lines.clue(self.clue, lines.lettered_block) if type(self.clue) is str else self.clue
        cells = lines.whole_number(str(self.cells)) if str(self.cells).isdigit() else self.cells
        return partial(nonosolve.explain_line, clue, cells, all=self.all)


class Audit(Search["AuditResult"]):
    """Say whether a collection is fit to publish."""

    name, returns, statuses = "audit", "AuditResult", Unique.statuses
    cross_check: bool = setting(False, _CROSS_CHECK)
    require: _Required = setting(None, _REQUIRE)
    quick: bool = setting(False, About("Stop at the first problem, and map no cells."))

    def call(self, question: Question, workers: int) -> Callable[[], "AuditResult"]:
        from nonosolve.publish.auditing import audit_one

        return partial(
            audit_one,
            question.puzzle,
            cross_check=self.cross_check,
            require=self.require,
            quick=self.quick,
            **self.keywords(workers),
        )

    def verdict(self, result: "AuditResult") -> Verdict:
        return Verdict.NO if result.problems else verdict_of(result.status)


class Repair(Search["RepairResult"]):
    """Make an ambiguous puzzle unique, or find the typo in an impossible one."""

    name, returns, takes = "repair", "RepairResult", "puzzle and mask"
    statuses = "repaired", "unchanged", "suggested", "failed"
    seeks_typos = True
    more_keys = _WRITTEN
    require: _Required = setting(None, _REQUIRE)
    givens: bool = setting(False, _GIVENS)

    def call(self, question: Question, workers: int) -> Callable[[], "RepairResult"]:
        repair = partial(nonosolve.repair, question.puzzle, keep=question.keep)
        return partial(repair, require=self.require, givens=self.givens, **self.keywords(workers))


class Make(Search["RepairResult"]):
    """Turn pictures, photos or SVG files into puzzles that line logic solves."""

    name, returns, takes = "make", "RepairResult", "image"
    statuses = *Repair.statuses, "unused"
    more_keys = _WRITTEN
    require: _Required = setting("line", _REQUIRE)
    givens: bool = setting(False, _GIVENS)
    width: int = setting(30, About("In cells.", None, 1, MAX_SIDE, "field", True))
    height: int | None = setting(None, About("In cells.", None, 1, MAX_SIDE, "field", True))
    smallest: int | None = setting(
        None, About("The longer side may be this short.", None, 1, MAX_SIDE, "field")
    )
    style: Literal["outline", "filled"] | None = setting(
        None, About("Without it, whichever serves the grade and the likeness.")
    )
    grade: str | None = setting(
        None, About("easy, medium, hard or expert; or counts, like easy:20,hard:10.", "GRADE")
    )
    colors: int = setting(
        1, About("The most inks, besides the background. 1 is black.", "N", 1, MAX_COLOURS)
    )
    multiple: int = setting(1, About("Both sides are a multiple of this.", "N", 1, MAX_SIDE))
    title: str | None = setting(
        None, About("The command's default is the image's name. An empty one is none.", "TEXT")
    )
    author: str | None = setting(None, About("Who made the picture.", "TEXT"))
    license: str | None = setting(None, About("The picture's licence.", "TEXT"))

    def title_for(self, question: Question) -> str:
        path = question.image if isinstance(question.image, str) else ""
        return os.path.splitext(os.path.basename(path))[0] if self.title is None else self.title

    def call(self, question: Question, workers: int) -> Callable[[], "RepairResult"]:
        make = partial(nonosolve.make, question.image, self.width, self.height, colors=self.colors)
        return partial(
            make,
            smallest=self.smallest,
            style=self.style,
            grade=self.grade,
            title=self.title_for(question),
            author=self.author,
            license=self.license,
            multiple=self.multiple,
            require=self.require,
            givens=self.givens,
            **self.keywords(workers),
        )


class Generate(Search["GenerateResult"]):
    """Make proved puzzles of a given size and grade, from nothing."""

    name, returns, takes = "generate", "GenerateResult", "nothing"
    statuses = "generated", "failed"
    more_keys = _WRITTEN
    width: int = setting(15, About("In cells.", None, 1, MAX_SIDE, "field", True))
    height: int | None = setting(None, About("The width by default.", None, 1, MAX_SIDE, "field"))
    grade: Literal["easy", "medium", "hard", "expert"] | None = setting(
        None, About("Without it, any grade that line logic solves.")
    )
    colors: int = setting(1, About("The inks, besides the background. 1 is black.", "N", 1))

    def several(self, count: int, workers: int) -> "Iterator[GenerateResult]":
        from nonosolve.publish.generating import generating

        keywords = self.keywords(workers)
        return generating(self.width, self.height, count, self.grade, self.colors, keywords)

    def call(self, question: Question, workers: int) -> Callable[[], "GenerateResult"]:
        return self.several(1, workers).__next__


class Scan(Search["ScanResult"]):
    """Read the clues from photos or screenshots of black-and-white puzzles."""

    name, returns, takes = "scan", "ScanResult", "image"
    statuses = "scanned", "failed"
    more_keys = _WRITTEN
    previews = False

    def call(self, question: Question, workers: int) -> Callable[[], "ScanResult"]:
        scan = partial(nonosolve.scan, question.image, preview=self.previews)
        return partial(scan, **self.keywords(workers))


class Converted(NamedTuple):
    status: str = "converted"

    def to_json(self) -> dict[str, Any]:
        return {}


class Convert(Command[Converted], WritesFile):
    """Write the same puzzles in another format."""

    name, returns = "convert", "commands.table.Converted"
    more_keys = _WRITTEN
    media_types = "text/plain", "application/octet-stream"
    to: str | None = setting(None, About("The format to write.", "NAME", required_field=True))
    filled: bool = setting(False, About("Put the goal into the cells of a sheet."))

    def call(self, question: Question, workers: int) -> Callable[[], Converted]:
        return Converted

    def download(self, question: Question) -> Download:
        target = format_named(str(self.to))
        lost = loss_note(left_out(question.puzzle, target, question.grid, self.filled), target)
        content = nonosolve.dumps(question.puzzle, target.name, filled=self.filled)
        return Download(
            content, (*target.suffixes, ".txt")[0], self.media_types[target.binary], [lost]
        )


class Print(Search["Proof"], WritesFile):
    """Write pages to print, with answers, or one page to play."""

    name, returns = "print", "publish.printing.Proof"
    more_keys = _WRITTEN | {"warnings": list[str]}
    media_types = "application/pdf", "text/html", "image/svg+xml", "image/png"
    to: Printed = setting("pdf", About("html is a page to play.", only="field"))
    cross_check: bool = setting(False, _CROSS_CHECK)
    paper: str = setting("a4", About("a4, letter, or a size like 6x9in or 148x210mm.", "SIZE"))
    book: bool = setting(False, About("A book's interior, for print on demand.", only="flag"))
    author: str | None = setting(None, About("For a book's title page.", "TEXT", only="flag"))
    copyright: str | None = setting(
        None, About("For a book's copyright page.", "TEXT", only="flag")
    )
    isbn: str | None = setting(None, About("For a book's copyright page.", "TEXT", only="flag"))
    intro: str | None = setting(None, About("A book's first words, as text.", "FILE", only="flag"))
    per_page: int | None = setting(None, About("At most so many puzzles.", "N", 1, only="flag"))
    order: Literal["input", "difficulty", "size"] | None = setting(
        None, About("By default the input's, but by grade in a book.", only="flag")
    )
    title: str | None = setting(
        None, About("The title of the book, or of the one picture.", "TEXT")
    )
    answers: bool = setting(True, About("An answer key at the back of a PDF."))
    solved: bool = setting(False, About("Fill the grids in, instead of an answer key."))
    allow_unproved: bool = setting(
        False, About("Also print puzzles not proved unique.", only="flag")
    )

    def call(self, question: Question, workers: int) -> Callable[[], "Proof"]:
        from nonosolve.publish.printing import prove

        graded = self.book or self.order == "difficulty" or self.to == "html"
        return partial(prove, question.puzzle, graded, self.cross_check, **self.keywords(workers))

    def verdict(self, result: "Proof") -> Verdict:
        return Verdict.YES

    def download(self, question: Question) -> Download:
        from nonosolve.publish.printing import UNPROVED, print_collection
        from nonosolve.publish.printing.edition import Edition

        stream, keywords, puzzle = io.BytesIO(), self.keywords(1), question.puzzle
        edition = Edition(
            f"stream.{self.to}",
            self.paper,
            answers=self.answers,
            solved=self.solved,
            title=self.title,
            allow_unproved=True,
        )
        needs_proof = self.answers or self.solved or edition.is_playable
        if not needs_proof:
            keywords["time_limit"] = 0
        result = print_collection([puzzle], edition, stream, False, self.cross_check, **keywords)
        if edition.suffix == ".pdf" and self.answers and not self.solved and result.pages < 2:
            raise NonogramError(f"there is no answer to print: {result.warnings[-1]}")
        warnings = [text.removeprefix("puzzle 1: ") for text in result.warnings]
        if not needs_proof:  # so the lack of one is no news
            warnings = [text for text in warnings if not text.startswith(UNPROVED)]
        return Download(
            stream.getvalue(),
            edition.suffix,
            self.media_types[get_args(Printed).index(self.to)],
            warnings,
            hides_title=edition.is_playable,
        )


COMMANDS: dict[str, type[Command[Any]]] = {
    command.name: command
    for command in (
        Check,
        Solve,
        Unique,
        Count,
        Convert,
        Audit,
        Repair,
        Make,
        Generate,
        Print,
        GiveHint,
        OneLine,
        Scan,
    )
}
