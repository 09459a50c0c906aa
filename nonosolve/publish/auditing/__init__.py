"""Auditing a collection: each puzzle's verdict, difficulty and problems."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Annotated, Unpack

from nonosolve.checking import check
from nonosolve.clues import clue_text
from nonosolve.errors import OutOfTime
from nonosolve.grid import Grid
from nonosolve.options import Keywords, searching
from nonosolve.publish.auditing.ambiguity import AmbiguityMap, map_ambiguity
from nonosolve.publish.auditing.symmetry import fingerprint
from nonosolve.publish.difficulty import Difficulty, grade, required_logic
from nonosolve.publish.features import featureless
from nonosolve.publish.repairing.requirement import open_cells
from nonosolve.publish.repairing.typos import diagnose
from nonosolve.puzzle import Puzzle
from nonosolve.results import Logic, Position, Prover, SearchResult, Status, UniquenessResult
from nonosolve.serialising import Key
from nonosolve.solving import decide, start
from nonosolve.solving.ladder import Ladder
from nonosolve.text import counted

_GLANCE = 1  # second, for what only adds detail to a known problem


@dataclass(frozen=True)
class Flaw:
    kind: str  # multiple, unsolvable, goal_mismatch, duplicate or too_hard
    message: str


@dataclass(frozen=True)
class AuditResult(SearchResult):
    status: Status
    solutions: tuple[Grid, ...]
    logic: Logic | None
    reason: str | None
    problems: tuple[Flaw, ...]
    difficulty: Difficulty | None  # only a unique puzzle has one
    ambiguous: tuple[Position, ...]
    regions: tuple[tuple[Position, ...], ...]
    unsettled: tuple[Position, ...]
    _fingerprint: bytes = field(repr=False)
    proved_by: tuple[Prover, ...] | None = None
    warnings: tuple[str, ...] = ()  # they do not make it unfit
    stalled: tuple[Position, ...] = ()  # the cells that the required logic leaves open

    @property
    def ok(self) -> Annotated[bool, Key("ok")]:
        """Whether it is proved fit: unique, and with no problem. Undecided is not fit."""
        return self.status is Status.UNIQUE and not self.problems


@searching
def audit(
    puzzles: Puzzle | Iterable[Puzzle],
    *,
    require: str | None = None,
    cross_check: bool = False,
    quick: bool = False,
    **keywords: Unpack[Keywords],
) -> list[AuditResult]:
    """One result for each puzzle, in order. `require` is the hardest logic allowed.

    `quick` stops at the first problem, and maps no cells.
    """
    each = enumerate([puzzles] if isinstance(puzzles, Puzzle) else puzzles, 1)
    one = partial(audit_one, require=require, cross_check=cross_check, quick=quick, **keywords)
    duplicates = Duplicates()
    return [duplicates.noted(one(puzzle), f"puzzle {number}") for number, puzzle in each]


def audit_one(
    puzzle: Puzzle,
    *,
    require: str | None = None,
    cross_check: bool = False,
    quick: bool = False,
    **keywords: Unpack[Keywords],
) -> AuditResult:
    """Everything that can be said without the rest of the collection."""
    allowed = required_logic(require)
    ladder = start(puzzle, keywords)
    # What cannot be interrupted comes first, so that it is inside the time limit.
    digest = fingerprint(ladder.problem)
    goal_problems = list(_goal_problems(puzzle, puzzle.goal)) if puzzle.goal else []
    known = ladder.problem.to_values(puzzle.goal) if puzzle.goal and not goal_problems else None
    is_too_hard = quick and allowed is Logic.LINE and _stalls(ladder)
    if quick and (goal_problems or is_too_hard):
        verdict = _glance(ladder, known, cross_check)
    else:
        verdict = decide(ladder, known, cross_check)
    status, reason = verdict.status, verdict.reason
    problems = []
    stalled: tuple[Position, ...] = ()
    ambiguity, difficulty = AmbiguityMap(), None
    if status is Status.MULTIPLE:
        ambiguity = ambiguity if quick else map_ambiguity(ladder, verdict.solutions)
        problems.append(Flaw("multiple", _describe(ambiguity)))
        reason = ambiguity.cut_short
    elif status is Status.UNSOLVABLE:
        place = "" if quick or goal_problems else _place_of_typo(ladder)
        problems.append(Flaw("unsolvable", f"no solution: {reason}{place}"))
    elif status is Status.UNIQUE or is_too_hard:
        try:
            if is_too_hard or not ladder.is_solved_by(allowed):
                problems.append(_too_hard(verdict.logic, allowed))
                stalled = () if quick else _stalled_cells(ladder, allowed)
        except OutOfTime as stop:
            status = Status.UNKNOWN
            reason = f"it is unique, but {stop} before {allowed} was shown to be enough"
    if verdict.logic:
        try:
            difficulty = grade(ladder.problem, verdict.logic, ladder.options.deadline)
        except OutOfTime as stop:
            reason = f"{stop} before its difficulty was known"
    return AuditResult(
        status,
        verdict.solutions,
        verdict.logic,
        reason,
        (*problems, *goal_problems)[: 1 if quick else None],
        difficulty,
        ambiguity.cells,
        ambiguity.regions,
        ambiguity.unsettled,
        digest,
        verdict.proved_by,
        tuple(filter(None, [featureless(puzzle)])),
        stalled,
    )


def _glance(ladder: Ladder, known: bytes | None, cross_check: bool) -> UniquenessResult:
    """For a puzzle that is already refused, the search can only word the problem better."""
    ladder.options.deadline.extend(min(0, _GLANCE - ladder.options.deadline.remaining()))
    verdict = decide(ladder, known, cross_check)
    if verdict.status is Status.UNKNOWN:
        return replace(verdict, reason="a quick audit stops at its first problem")
    return verdict


def _too_hard(needed: Logic | None, allowed: Logic) -> Flaw:
    if needed:
        return Flaw("too_hard", f"needs {needed}, but {allowed} is required")
    return Flaw("too_hard", f"{allowed} logic is not enough to solve it")


def _stalled_cells(ladder: Ladder, logic: Logic) -> tuple[Position, ...]:
    board = ladder.after_lines if logic is Logic.LINE else ladder.after_all_probing
    return tuple(Position(*divmod(cell, ladder.problem.width)) for cell in open_cells(board))


def _stalls(ladder: Ladder) -> bool:
    with suppress(OutOfTime):
        return bool(ladder.after_lines and open_cells(ladder.after_lines))
    return False


def _place_of_typo(ladder: Ladder) -> str:
    found = diagnose(ladder.problem, None, ladder.options.within(_GLANCE), "")
    likely = [own for own in found.miscounts if own.likely]
    names = dict.fromkeys(f"{own.axis} {own.index + 1}" for own in likely or found.fixes)
    return f"; look at {' or '.join(islice(names, 3))}" if names else found.reason or ""


class Duplicates:
    """Remembers a digest and a name for each puzzle, and nothing more."""

    def __init__(self) -> None:
        self._first: dict[bytes, str] = {}

    def noted(self, result: AuditResult, name: str) -> AuditResult:
        if result._fingerprint not in self._first:
            self._first[result._fingerprint] = name
            return result
        original = self._first[result._fingerprint]
        flaw = Flaw("duplicate", f"the same as {original}, or a mirrored or turned copy of it")
        return replace(result, problems=(*result.problems, flaw))


def _describe(ambiguity: AmbiguityMap) -> str:
    cells = counted(len(ambiguity.cells), "cell")
    if not ambiguity.regions:
        return "more than one solution"
    if ambiguity.cut_short:
        return (
            f"more than one solution: {cells} vary, and {len(ambiguity.unsettled):,} are unsettled"
        )
    return f"more than one solution: {cells} vary, in {counted(len(ambiguity.regions), 'region')}"


def _goal_problems(puzzle: Puzzle, goal: Grid) -> Iterator[Flaw]:
    verdict = check(puzzle, goal)
    details = [
        f"{wrong.axis} {wrong.index + 1} is {clue_text(wrong.found)} in the picture"
        f" but {clue_text(wrong.expected)} in the clues"
        for wrong in verdict.mismatches
    ] + [
        f"row {cell.row + 1}, column {cell.column + 1} differs from its given"
        for cell in verdict.broken_givens
    ]
    if details:
        more = f"; and {len(details) - 3} more" if len(details) > 3 else ""
        yield Flaw("goal_mismatch", f"the picture disagrees: {'; '.join(details[:3])}{more}")
