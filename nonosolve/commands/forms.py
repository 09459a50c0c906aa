"""The JSON of each result: its keys, which OpenAPI describes, and their values.

Positions count from 1. `Command.record` adds the keys that every command has.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias, TypedDict, cast

from nonosolve import puzzle as model, results
from nonosolve.clues import clue_json
from nonosolve.grid import Grid
from nonosolve.notes import Note, Terms
from nonosolve.results import Logic, Prover, Status
from nonosolve.text import digits

if TYPE_CHECKING:
    from nonosolve import AuditResult, Explanation, Hint, RepairResult, ScanResult
    from nonosolve.publish.generating import GenerateResult

GridRows: TypeAlias = list[str]
ClueJson: TypeAlias = list[int | tuple[int, str]]


class Position(TypedDict):
    """Counted from 1."""

    row: int
    column: int


class Cell(Position):
    value: str


Edit = TypedDict("Edit", {"row": int, "column": int, "from": str, "to": str})


class Line(TypedDict):
    axis: str
    index: int


class Mismatch(Line):
    expected: ClueJson
    found: ClueJson


class Fix(Line):
    clue: ClueJson
    slip: str
    unique: bool


class Problem(TypedDict):
    kind: str
    message: str


class Remark(TypedDict):
    """A choice that a reader made. `note` has the same words, and any advice."""

    kind: str
    message: str


def notes(remarks: Iterable[Note]) -> list[Remark]:
    return [Remark(kind=note.kind, message=note.message) for note in remarks]


def refusal(error: Note, terms: Terms) -> dict[str, str]:
    """The `cause` is the message without its advice."""
    return {
        "status": "error",
        "kind": error.kind,
        "message": error.told(terms),
        "cause": error.message,
    }


class Difficulty(TypedDict):
    tier: Logic
    sweeps: int
    bottlenecks: int
    grade: str | None
    steps: int


class _Details(TypedDict, total=False):
    palette: dict[str, str]
    background: str
    givens: GridRows
    goal: GridRows
    title: str
    author: str
    copyright: str
    license: str
    catalogue: str
    description: str


class Puzzle(_Details):
    """A clue is a list of lengths or, in colour, of [length, letter] pairs.

    A grid has a string for each row: # filled, . empty, ? undecided, or a colour's letter.
    """

    rows: list[ClueJson]
    columns: list[ClueJson]


class Proved(TypedDict):
    """`proved_by` is null where nothing needed proof."""

    proved_by: list[Prover] | None


def proved(provers: Iterable[Prover] | None) -> Proved:
    return Proved(proved_by=None if provers is None else list(provers))


class CheckAnswer(TypedDict, total=False):
    proved_by: list[Prover] | None
    mismatches: list[Mismatch]
    broken_givens: list[Cell]
    uniqueness: Status | None
    other: GridRows | None
    grid_source: str | None
    grid_number: int | None
    id: str | int | float | None


def check(result: results.CheckResult | results.ConfirmResult) -> CheckAnswer:
    if isinstance(result, results.ConfirmResult):
        return {
            **check(result.check),
            "uniqueness": result.uniqueness,
            "other": _grid(result.other),
            **proved(result.proved_by),
        }
    mismatches = [
        Mismatch(**_line(m.axis, m.index), expected=clue_json(m.expected), found=clue_json(m.found))
        for m in result.mismatches
    ]
    return CheckAnswer(mismatches=mismatches, broken_givens=_cells(result.broken_givens))


class SolveAnswer(Proved):
    grid: GridRows | None
    reason: str | None


def solve(result: results.SolveResult | Explanation) -> SolveAnswer:
    return SolveAnswer(grid=_grid(result.grid), reason=result.reason, **proved(result.proved_by))


class UniqueAnswer(Proved):
    solutions: list[GridRows]
    logic: Logic | None
    reason: str | None


def unique(result: results.UniquenessResult | AuditResult) -> UniqueAnswer:
    grids = [list(grid) for grid in result.solutions]
    return UniqueAnswer(
        solutions=grids, logic=result.logic, reason=result.reason, **proved(result.proved_by)
    )


class CountAnswer(Proved):
    """`count_text` is the count in digits, since JavaScript rounds past 2^53."""

    count: int
    count_text: str
    reason: str | None


def count(result: results.CountResult) -> CountAnswer:
    return CountAnswer(
        count=result.count,
        count_text=digits(result.count),
        reason=result.reason,
        **proved(result.proved_by),
    )


class HintAnswer(TypedDict):
    cells: list[Cell]
    reason: str
    logic: Logic | None
    line: Line | None


def hint(result: Hint) -> HintAnswer:
    line = _line(*result.line) if result.line else None
    return HintAnswer(
        cells=_cells(result.cells), reason=result.reason, logic=result.logic, line=line
    )


class ExplainAnswer(SolveAnswer):
    steps: list[dict[str, object]]


def explain(result: Explanation) -> ExplainAnswer:
    return {**solve(result), "steps": [{"status": s.status, **hint(s)} for s in result.steps]}


class AuditAnswer(UniqueAnswer):
    problems: list[Problem]
    difficulty: Difficulty | None
    ambiguous: list[Position]
    regions: list[list[Position]]
    unsettled: list[Position]
    stalled: list[Position]
    warnings: list[str]


def audit(result: AuditResult) -> AuditAnswer:
    return AuditAnswer(
        **unique(result),
        problems=[Problem(kind=flaw.kind, message=flaw.message) for flaw in result.problems],
        difficulty=difficulty(result),
        ambiguous=_positions(result.ambiguous),
        regions=[_positions(region) for region in result.regions],
        unsettled=_positions(result.unsettled),
        stalled=_positions(result.stalled),
        warnings=list(result.warnings),
    )


def difficulty(result: AuditResult | GenerateResult) -> Difficulty | None:
    return cast(Difficulty, vars(result.difficulty)) if result.difficulty else None


class Written(TypedDict):
    """`output` is null from the service, which writes no file."""

    output: str | None


class Miscount(Line):
    slip: str


class RepairAnswer(Written):
    edits: list[Edit]
    givens: list[Cell]
    fixes: list[Fix]
    backwards: str | None
    miscounts: list[Miscount]
    conflict: list[Line]
    repaired: Puzzle | None
    reason: str | None
    warnings: list[str]


class MakeAnswer(RepairAnswer):
    likeness: float | None


def repair(result: RepairResult) -> RepairAnswer:
    return RepairAnswer(
        warnings=list(result.warnings),
        edits=[
            {"row": y + 1, "column": x + 1, "from": old, "to": new}
            for y, x, old, new in result.edits
        ],
        givens=_cells(result.givens),
        fixes=[
            Fix(
                **_line(fix.axis, fix.index),
                clue=clue_json(fix.clue),
                slip=fix.slip,
                unique=fix.unique,
            )
            for fix in result.fixes
        ],
        backwards=result.backwards,
        miscounts=[Miscount(**_line(m.axis, m.index), slip=m.slip) for m in result.miscounts],
        conflict=[_line(*line) for line in result.conflict],
        repaired=puzzle(result.puzzle) if result.puzzle else None,
        reason=result.reason,
        output=None,
    )


class GenerateAnswer(Written):
    generated: Puzzle | None
    difficulty: Difficulty | None
    reason: str | None


def generate(result: GenerateResult) -> GenerateAnswer:
    return GenerateAnswer(
        output=None,
        generated=puzzle(result.puzzle) if result.puzzle else None,
        difficulty=difficulty(result),
        reason=result.reason,
    )


class Correction(Line):
    read: ClueJson
    clue: ClueJson


class ScanAnswer(Written):
    scanned: Puzzle | None
    corrections: list[Correction]
    draft: str | None
    doubtful: list[Line]
    reason: str | None


def scan(result: ScanResult) -> ScanAnswer:
    return ScanAnswer(
        output=None,
        scanned=puzzle(result.puzzle) if result.puzzle else None,
        corrections=[
            Correction(
                **_line(fix.axis, fix.index), read=clue_json(fix.read), clue=clue_json(fix.clue)
            )
            for fix in result.corrections
        ],
        draft=result.draft_text,
        doubtful=[_line(*line) for line in result.doubtful],
        reason=result.reason,
    )


class PrintAnswer(Written, Proved):
    warnings: list[str]


def puzzle(value: model.Puzzle) -> Puzzle:
    from nonosolve.formats.json.shapes import to_json

    return cast(Puzzle, to_json(value))


def _grid(grid: Grid | None) -> GridRows | None:
    return None if grid is None else list(grid)


def _line(axis: str, index: int) -> Line:
    return Line(axis=axis, index=index + 1)


def _cells(cells: Iterable[results.Cell]) -> list[Cell]:
    return [Cell(row=row + 1, column=column + 1, value=value) for row, column, value in cells]


def _positions(cells: Iterable[tuple[int, int]]) -> list[Position]:
    return [Position(row=row + 1, column=column + 1) for row, column in cells]
