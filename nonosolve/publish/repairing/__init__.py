"""Repair: the smallest change found that makes a puzzle unique, or solvable at all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Unpack

from nonosolve.errors import OutOfTime
from nonosolve.grid import EMPTY, UNDECIDED, GridLike, as_grid, cells_of
from nonosolve.options import Keywords, searching
from nonosolve.publish.difficulty import grade, required_logic
from nonosolve.publish.mirrors import Mirrors
from nonosolve.publish.repairing.requirement import trouble
from nonosolve.publish.repairing.result import Edit, RepairResult
from nonosolve.publish.repairing.retouching import Retoucher
from nonosolve.publish.repairing.revealing import reveals
from nonosolve.publish.repairing.typos import diagnose
from nonosolve.puzzle import Puzzle, check_same_size
from nonosolve.results import Logic, Status
from nonosolve.solving import first, fitting_goal, start
from nonosolve.solving.ladder import Ladder

_NO_MIRRORS = Mirrors()


@searching
def repair(
    puzzle: Puzzle,
    *,
    require: str | None = None,
    keep: GridLike | None = None,
    givens: bool = False,
    **keywords: Unpack[Keywords],
) -> RepairResult:
    """Change a few cells of an ambiguous picture, or find the typo in impossible clues.

    `require` is the hardest logic that the result may need. The filled cells of `keep` are left
    alone. With `givens`, cells are revealed instead of changed.
    """
    return mend(puzzle, required_logic(require), keep, givens, keywords)


def mend(
    puzzle: Puzzle,
    logic: Logic,
    keep: GridLike | None,
    givens: bool,
    keywords: Keywords,
    connected: bool = False,
    mirrors: Mirrors = _NO_MIRRORS,
) -> RepairResult:
    ladder = start(puzzle, keywords)
    protected = _protected(puzzle, keep)
    best = None
    reasons = []
    try:
        picture = fitting_goal(ladder) or first(ladder)
        if picture is None:
            goal = puzzle.goal and ladder.problem.to_values(puzzle.goal)
            return diagnose(ladder.problem, goal or None, ladder.options, ladder.reason())
        before = ladder.problem.to_grid(picture)
        if puzzle.goal and puzzle.goal != before:
            reasons.append("the goal did not fit the clues, so a solution took its place")
        if trouble(ladder, picture, logic):
            method = (
                _revealed if givens else partial(_retouched, connected=connected, mirrors=mirrors)
            )
            for proposal in method(puzzle, ladder, picture, protected, logic):
                best = _proved(proposal, ladder)
        else:
            best = RepairResult(Status.UNCHANGED, replace(puzzle, goal=before), before)
    except OutOfTime as stop:
        if best is None:
            return RepairResult(Status.FAILED, reason=f"{stop} before any repair was proved")
        reasons.append(f"{stop}, so a smaller repair may exist")
    if best is None:
        return RepairResult(Status.FAILED, reason="no repair was found outside the kept cells")
    assert best.puzzle
    try:
        repaired = Ladder.of(best.puzzle, ladder.options)
        needs = next(filter(repaired.is_solved_by, Logic))
        best = replace(best, difficulty=grade(repaired.problem, needs, ladder.options.deadline))
    except OutOfTime as stop:
        reasons = reasons or [f"{stop} before its grade was known"]
    return replace(best, reason="; ".join(reasons) or None)


def _protected(puzzle: Puzzle, keep: GridLike | None) -> set[int]:
    protected = set()
    if keep is not None:
        mask = as_grid(keep)
        check_same_size(puzzle, mask, "mask")
        protected |= {c for c, ink in enumerate(cells_of(mask)) if ink not in (EMPTY, UNDECIDED)}
    if puzzle.givens:
        protected |= {c for c, ink in enumerate(cells_of(puzzle.givens)) if ink != UNDECIDED}
    return protected


def _retouched(
    puzzle: Puzzle,
    ladder: Ladder,
    picture: bytes,
    protected: set[int],
    logic: Logic,
    connected: bool,
    mirrors: Mirrors,
) -> Iterator[RepairResult]:
    problem = ladder.problem
    retoucher = Retoucher(problem, picture, protected, ladder.options, connected, mirrors)
    for edits in retoucher.repairs(logic):
        edited, goal = retoucher.edited(edits)
        clues = [problem.to_clue(blocks or ()) for blocks in edited.lines]
        rows, columns = tuple(clues[: puzzle.height]), tuple(clues[puzzle.height :])
        yield RepairResult(
            Status.REPAIRED,
            replace(puzzle, rows=rows, columns=columns, goal=problem.to_grid(goal)),
            problem.to_grid(picture),
            edits=tuple(
                Edit(*problem.to_cell(cell, picture[cell]), problem.symbol(value))
                for cell, value in sorted(edits.items())
            ),
        )


def _revealed(
    puzzle: Puzzle, ladder: Ladder, picture: bytes, protected: set[int], logic: Logic
) -> Iterator[RepairResult]:
    problem = ladder.problem
    goal = problem.to_grid(picture)
    for shown in reveals(problem, picture, protected, logic, ladder.options):
        givens = problem.to_grid(problem.with_givens(shown).givens)
        yield RepairResult(
            Status.REPAIRED,
            replace(puzzle, givens=givens, goal=goal),
            goal,
            givens=tuple(problem.to_cell(*item) for item in sorted(shown.items())),
        )


def _proved(proposal: RepairResult, original: Ladder) -> RepairResult:
    """Prove again, from the very puzzle that will be handed over and with the caller's engine."""
    assert proposal.puzzle
    ladder = Ladder.of(proposal.puzzle, original.options)
    picture = fitting_goal(ladder)
    if picture is None or first(ladder, picture) is not None:
        raise RuntimeError("a repair failed its final proof; please report it")
    return proposal
