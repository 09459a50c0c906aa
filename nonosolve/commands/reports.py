"""What each command's `--report` says of an answer."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from nonosolve.clues import clue_text
from nonosolve.commands.question import Answer, Question
from nonosolve.puzzle import fitted
from nonosolve.render.report import ORANGE, PURPLE, RED, Item, Layout, thumbnail
from nonosolve.results import CheckResult, ConfirmResult, Status
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve import AuditResult

CHECKS = Layout(
    "Entries",
    "Wrong rows and columns are red.",
    (
        "entry",
        "number",
        "source",
        "puzzle",
        "status",
        "wrong_rows",
        "wrong_columns",
        "uniqueness",
        "message",
        "note",
    ),
    {"error": "Unreadable", "invalid": "Invalid", "incomplete": "Incomplete", "valid": "Valid"},
)
AUDITS = Layout(
    "Puzzle audit",
    "Orange cells differ between solutions; purple ones were not settled in time.",
    (
        "source",
        "puzzle",
        "title",
        "width",
        "height",
        "status",
        "tier",
        "sweeps",
        "bottlenecks",
        "ambiguous",
        "problems",
        "proved_by",
    ),
    {
        "error": "Unreadable",
        "unsolvable": "No solution",
        "multiple": "More than one solution",
        "goal_mismatch": "The picture disagrees with the clues",
        "unknown": "Undecided",
        "too_hard": "Too hard",
        "duplicate": "Duplicates",
        "fit": "Fit to publish",
    },
)


def proof_words(provers: Sequence[str] | None) -> str | None:
    return f"proved by {' and '.join(provers)}" if provers else None


def faults(verdict: CheckResult) -> list[str]:
    return [
        f"{wrong.axis} {wrong.index + 1}: expected {clue_text(wrong.expected)},"
        f" found {clue_text(wrong.found)}"
        for wrong in verdict.mismatches
    ] + [
        f"row {row + 1}, column {column + 1}: given as {value}"
        for row, column, value in verdict.broken_givens
    ]


def checked(
    question: Question, answer: Answer[CheckResult | ConfirmResult], note: str | None
) -> Item:
    result, uniqueness = answer.result, None
    if isinstance(result, ConfirmResult):
        uniqueness, result = result.uniqueness, result.check
    wrong = result.mismatches if result is not None else ()
    rows, columns = ([m.index for m in wrong if m.axis == axis] for axis in ("row", "column"))
    pictures = []
    if result is not None and question.grid:
        puzzle = question.puzzle
        cells = [(y, x) for y in rows for x in range(puzzle.width)]
        cells += [(y, x) for x in columns for y in range(puzzle.height)]
        tints = dict.fromkeys([*cells, *(cell[:2] for cell in result.broken_givens)], RED)
        pictures.append(partial(thumbnail, puzzle, fitted(puzzle, question.grid), tints))
    problems = [answer.error or ""] if result is None else faults(result)
    entry = (
        (question.grid_source, question.grid_index + 1)
        if question.grid_source
        else (question.source, question.index + 1)
    )
    lines = (" ".join(str(index + 1) for index in axis) for axis in (rows, columns))
    values = [
        *entry,
        question.source,
        question.index + 1,
        answer.status,
        *lines,
        uniqueness,
        "; ".join(problems),
        note,
    ]
    return Item(
        [answer.status],
        values,
        question.subject,
        question.name,
        [answer.status, uniqueness, note],
        problems,
        pictures,
    )


def audited(question: Question, answer: "Answer[AuditResult]") -> Item:
    puzzle, result = question.content, answer.result
    cells: list[object] = [question.source, question.index + 1]
    cells += (puzzle.title, puzzle.width, puzzle.height) if puzzle else [None] * 3
    title = (puzzle and puzzle.title) or "Untitled"
    if puzzle is None or result is None:
        cells += ["error", *[None] * 4, answer.error, None]
        return Item(["error"], cells, title, question.name, problems=[answer.error or ""])
    undecided = result.status is Status.UNKNOWN
    problems = [f"undecided: {result.reason}"] * undecided + [
        flaw.message for flaw in result.problems
    ]
    grade = result.difficulty
    cells += [
        result.status,
        *((grade.tier, grade.sweeps, grade.bottlenecks) if grade else [None] * 3),
    ]
    cells += [len(result.ambiguous), "; ".join(problems), " ".join(result.proved_by or ())]
    facts = [f"{puzzle.width}×{puzzle.height}", result.status, proof_words(result.proved_by)]
    if grade:
        facts += [
            f"tier {grade.tier}",
            counted(grade.sweeps, "sweep"),
            counted(grade.bottlenecks, "bottleneck"),
        ]
    tints = dict.fromkeys(result.ambiguous, ORANGE) | dict.fromkeys(result.unsettled, PURPLE)
    picture = next(iter(result.solutions), puzzle.goal)
    pictures = [partial(thumbnail, puzzle, picture, tints)] if picture else []
    kinds = ["unknown"] * undecided + [flaw.kind for flaw in result.problems]
    return Item(kinds or ["fit"], cells, title, question.name, facts, problems, pictures)
