"""What each command's `--report` says of an answer."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from nonosolve.checking import check, faults, wrong_lines
from nonosolve.clues import clue_text
from nonosolve.commands.question import Answer, Question
from nonosolve.grid import differences
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.render.report import Item, Layout
from nonosolve.render.thumbnail import BLUE, ORANGE, PURPLE, RED, embedded, thumbnail
from nonosolve.results import CheckResult, ConfirmResult, Status
from nonosolve.serialising import plain
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve import AuditResult, RepairResult
    from nonosolve.publish.difficulty import Difficulty

_Picture = Callable[[], str]
_Rings = dict[tuple[int, int], str]  # the colour that frames each cell
_MOST_PLACES = 6  # that are named in words
_UNIQUENESS: dict[Status | None, str] = {
    Status.MULTIPLE: "but not the only answer",
    Status.UNKNOWN: "time ran out before it was proved the only answer",
}
CHECKS = Layout(
    "Entries",
    "Wrong rows and columns are framed in red, and grey cells are undecided.",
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
        "id",
    ),
    {
        "error": "Unreadable",
        "invalid": "Invalid",
        "incomplete": "Incomplete",
        "unsure": "Valid, but other answers may exist",
        "valid": "Valid",
    },
)
AUDITS = Layout(
    "Puzzle audit",
    "Cells framed in orange differ between solutions; in purple, they were not settled in time; in"
    " blue, the required logic stalls there. Red frames show where a picture is at fault.",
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
        "grade",
        "steps",
        "warnings",
    ),
    {
        "error": "Unreadable",
        "unsolvable": "No solution",
        "multiple": "More than one solution",
        "goal_mismatch": "The picture disagrees with the clues",
        "unknown": "Undecided",
        "too_hard": "Too hard",
        "duplicate": "Duplicates",
        "featureless": "Fit, but featureless",
        "fit": "Fit to publish",
    },
    packs=True,
)
REPAIRS = Layout(
    "Before and after",
    "From the left: any source image, the changed or revealed cells framed, and the result.",
    (
        "source",
        "puzzle",
        "title",
        "status",
        "edits",
        "givens",
        "output",
        "problems",
        "likeness",
        "grade",
    ),
    {
        "error": "Errors",
        "failed": "Failed",
        "suggested": "With a typo to correct",
        "warned": "Worth a look",
        "made": "Made, from the least like its source",
        "repaired": "Repaired",
        "unchanged": "Needed no repair",
        "unused": "Left over",
    },
)


def grade_words(difficulty: "Difficulty") -> list[str]:
    return [
        difficulty.grade or "no grade",
        counted(difficulty.steps, "step"),
        counted(difficulty.rounds, "round"),
        f"needs {', '.join(difficulty.techniques).replace('_', ' ') or 'nothing'}",
    ]


def proof_words(provers: Sequence[str] | None) -> str | None:
    return f"proved by {' and '.join(provers)}" if provers else None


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
        rings = {(row, column): RED for row, column, _ in result.broken_givens}
        grid, frames = fitted(question.puzzle, question.grid), wrong_lines(result)
        pictures.append(partial(thumbnail, question.puzzle, grid, "the entry", rings, frames))
    problems = [str(answer.error)] if result is None else faults(result)
    kind = "unsure" if uniqueness in (Status.MULTIPLE, Status.UNKNOWN) else answer.status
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
        question.id,
    ]
    return Item(
        [kind],
        values,
        question.label,
        question.name,
        [answer.status, _UNIQUENESS.get(uniqueness, uniqueness), note],
        problems,
        pictures,
        is_doubtful=kind in ("unsure", "incomplete") and not problems,
    )


def audited(question: Question, answer: "Answer[AuditResult]") -> Item:
    puzzle, result = question.content, answer.result
    cells: list[object] = [question.source, question.index + 1]
    cells += (puzzle.title, puzzle.width, puzzle.height) if puzzle else [None] * 3
    title = (puzzle and puzzle.title) or "Untitled"
    if puzzle is None or result is None:
        cells += ["error", *[None] * 4, str(answer.error), *[None] * 4]
        return Item(["error"], cells, title, question.name, problems=[str(answer.error)])
    kinds = [flaw.kind for flaw in result.problems]
    problems = [flaw.message for flaw in result.problems]
    if result.status is Status.UNKNOWN:
        kinds.insert(0, "unknown")
        problems.insert(0, f"undecided: {result.reason}")
    marked = (result.ambiguous, ORANGE), (result.unsettled, PURPLE), (result.stalled, BLUE)
    rings = {cell[:]: colour for own, colour in marked for cell in own}
    return Item(
        kinds or ["featureless" if result.warnings else "fit"],
        [*cells, *_audit_cells(result, problems)],
        title,
        question.name,
        [
            f"{puzzle.width}×{puzzle.height}",
            result.status,
            proof_words(result.proved_by),
            *(grade_words(result.difficulty) if result.difficulty else ()),
            _place_words(rings),
        ],
        [*problems, *result.warnings],
        _audit_pictures(puzzle, result, rings),
        None if kinds else partial(_level, puzzle, result),
        is_doubtful=not result.problems and bool(problems or result.warnings),
    )


def _audit_cells(result: "AuditResult", problems: list[str]) -> list[object]:
    """The columns of AUDITS from `status` on."""
    grade = result.difficulty
    return [
        result.status,
        *((grade.tier, grade.sweeps, grade.bottlenecks) if grade else [None] * 3),
        len(result.ambiguous),
        "; ".join(problems),
        " ".join(result.proved_by or ()),
        *((grade.grade, grade.steps) if grade else [None] * 2),
        "; ".join(result.warnings),
    ]


def _place_words(rings: _Rings) -> str | None:
    places = [f"row {row + 1}, column {column + 1}" for row, column in islice(rings, _MOST_PLACES)]
    more = "; …" if len(rings) > len(places) else ""
    return f"marked: {'; '.join(places)}{more}" if places else None


def _audit_pictures(puzzle: Puzzle, result: "AuditResult", rings: _Rings) -> list[_Picture]:
    """A solution; or the puzzle's own picture, with its faults, if that does not fit the clues."""
    picture, frames = next(iter(result.solutions), puzzle.goal), []
    if puzzle.goal and not (verdict := check(puzzle, puzzle.goal)):
        wrong = differences(puzzle.goal, picture or puzzle.goal) if not result.ambiguous else []
        rings = rings | dict.fromkeys([*wrong, *(cell[:2] for cell in verdict.broken_givens)], RED)
        picture, frames = puzzle.goal, [] if wrong else wrong_lines(verdict)
    return [partial(thumbnail, puzzle, picture, "picture", rings, frames)] if picture else []


def _level(puzzle: Puzzle, result: "AuditResult") -> str:
    """Of a puzzle that is fit, and so has one solution."""
    from nonosolve.formats.json.codec import with_member, write

    text = write(replace(puzzle, goal=result.solutions[0]), None)
    graded = with_member(text, "difficulty", plain(result.difficulty))
    return with_member(graded, "proved_by", plain(result.proved_by))


def reached_grade(result: "RepairResult") -> str | None:
    if not result.difficulty:
        return None
    guessing = {"line": "no guessing", "probing": "needs what-ifs", "search": "needs guessing"}
    return ", ".join(filter(None, (result.difficulty.grade, guessing[result.difficulty.tier])))


def changed_cells(result: "RepairResult") -> list[tuple[int, int]]:
    return [edit[:2] for edit in result.edits] + [cell[:2] for cell in result.givens]


def fix_words(puzzle: Puzzle, result: "RepairResult") -> Iterator[str]:
    """The likeliest first."""

    def recounts(likely: bool) -> Iterator[str]:
        for own in (own for own in result.miscounts if own.likely == likely):
            change = "add it, with" if own.slip == "missing" else "remove it; it reads"
            yield f"{own.axis} {own.index + 1}: {change} {clue_text(own.clue)}"

    yield from recounts(likely=True)
    for fix in result.fixes:
        typed = (puzzle.rows if fix.axis == "row" else puzzle.columns)[fix.index]
        yield (
            f"{fix.axis} {fix.index + 1}: change {clue_text(typed)} to {clue_text(fix.clue)}"
            f" ({fix.slip}; the puzzle becomes {'unique' if fix.unique else 'solvable'})"
        )
    yield from recounts(likely=False)


def repaired(question: Question, answer: "Answer[RepairResult]", output: str | None) -> Item:
    result = answer.result
    puzzle = (result.puzzle if result is not None else None) or question.content
    title = (puzzle and puzzle.title) or os.path.basename(question.name)
    cells = [question.source, question.index + 1, puzzle and puzzle.title, answer.status]
    if result is None:
        cells += [0, 0, output, str(answer.error), None, None]
        return Item([answer.status], cells, title, question.name, problems=[str(answer.error)])
    kinds, problems = [answer.status], list(result.warnings)
    facts, pictures = _before_and_after(result, output)
    if not facts:
        problems += filter(None, [result.reason, *(fix_words(puzzle, result) if puzzle else ())])
    elif problems:
        kinds.append("warned")
    if result._source:
        pictures.insert(0, partial(embedded, result._source, "source"))
    if result.likeness is not None:
        kinds.append("made")
        facts.insert(1, f"likeness {result.likeness:.2f}")
    cells += [len(result.edits), len(result.givens), output, "; ".join(problems), result.likeness]
    cells.append(result.difficulty.grade if result.difficulty else None)
    return Item(
        kinds,
        cells,
        title,
        question.name,
        facts,
        problems,
        pictures,
        is_doubtful=answer.status == "unused",
        others=list(_other_candidates(result)) if result.candidates else [],
        merit=result.likeness,
    )


def _before_and_after(
    result: "RepairResult", output: str | None
) -> tuple[list[str | None], list[_Picture]]:
    """The facts and the pictures of a change. A result without a puzzle has none."""
    puzzle = result.puzzle
    if not (puzzle and puzzle.goal and result.before):
        return [], []
    pictures: list[_Picture] = [partial(thumbnail, puzzle, puzzle.goal, "after")]
    if rings := dict.fromkeys(changed_cells(result), ORANGE):
        pictures.insert(0, partial(thumbnail, puzzle, result.before, "before", rings))
    cells = counted(len(result.givens or result.edits), "cell")
    change = f"{cells} {'revealed' if result.givens else 'changed'}"
    size = f"{puzzle.width}×{puzzle.height}"
    return [size, result.style, reached_grade(result), change, result.reason, output], pictures


def _other_candidates(result: "RepairResult") -> Iterator[tuple[str, _Picture]]:
    """The best of each style and grade, with the options that make it."""
    from nonosolve.publish.making.aiming import unspoilt

    best = {(own.style, own.grade): own for own in reversed(unspoilt(result.candidates))}
    for style, size, grade, likeness, made in sorted(best.values(), key=lambda c: -c.likeness):
        if made.puzzle and made.puzzle.goal and made.puzzle != result.puzzle:
            options = f"--style {style} --size {size}" + f" --grade {grade}" * bool(grade)
            draw = partial(thumbnail, made.puzzle, made.puzzle.goal, "candidate")
            yield f"{options} (likeness {likeness:.2f})", draw
