"""What each command's `--report` says of an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from nonosolve.clues import clue_text
from nonosolve.commands.question import Answer, Question
from nonosolve.formats.json.codec import with_member, write
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.render.report import BLUE, ORANGE, PURPLE, RED, Item, Layout, embedded, thumbnail
from nonosolve.results import CheckResult, ConfirmResult, Status
from nonosolve.serialising import plain
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve import AuditResult, RepairResult
    from nonosolve.publish.difficulty import Difficulty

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
        "id",
    ),
    {"error": "Unreadable", "invalid": "Invalid", "incomplete": "Incomplete", "valid": "Valid"},
)
AUDITS = Layout(
    "Puzzle audit",
    "Orange cells differ between solutions; purple ones were not settled in time; blue ones are"
    " where the required logic stalls.",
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
        "featureless": "Featureless",
        "fit": "Fit to publish",
    },
    packs=True,
)
REPAIRS = Layout(
    "Before and after",
    "From the left: any source image, the changed or revealed cells in orange, and the result.",
    ("source", "puzzle", "title", "status", "edits", "givens", "output", "problems", "likeness"),
    {
        "error": "Errors",
        "failed": "Failed",
        "suggested": "With a typo to correct",
        "warned": "Worth a look",
        "made": "Made, from the least like its source",
        "repaired": "Repaired",
        "unchanged": "Needed no repair",
    },
)


def grade_words(difficulty: "Difficulty") -> list[str]:
    return [
        difficulty.grade or "no grade",
        counted(difficulty.steps, "step"),
        f"tier {difficulty.tier}",
        counted(difficulty.sweeps, "sweep"),
        counted(difficulty.bottlenecks, "bottleneck"),
    ]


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
    problems = [str(answer.error)] if result is None else faults(result)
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
        [answer.status],
        values,
        question.label,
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
        cells += ["error", *[None] * 4, str(answer.error), *[None] * 4]
        return Item(["error"], cells, title, question.name, problems=[str(answer.error)])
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
    cells += [grade and grade.grade, grade and grade.steps, "; ".join(result.warnings)]
    facts += grade_words(grade) if grade else []
    marked = (result.ambiguous, ORANGE), (result.unsettled, PURPLE), (result.stalled, BLUE)
    tints = {cell[:]: tint for own, tint in marked for cell in own}
    picture = next(iter(result.solutions), puzzle.goal)
    pictures = [partial(thumbnail, puzzle, picture, tints)] if picture else []
    kinds = ["unknown"] * undecided + [flaw.kind for flaw in result.problems]

    def level() -> str:
        text = write(replace(puzzle, goal=picture), None)
        graded = with_member(text, "difficulty", plain(result.difficulty))
        return with_member(graded, "proved_by", plain(result.proved_by))

    return Item(
        [*(kinds or ["fit"]), *["featureless"] * bool(result.warnings)],
        cells,
        title,
        question.name,
        facts,
        [*problems, *result.warnings],
        pictures,
        None if kinds else level,
    )


def changed_cells(result: "RepairResult") -> list[tuple[int, int]]:
    return [edit[:2] for edit in result.edits] + [cell[:2] for cell in result.givens]


def fix_words(puzzle: Puzzle, result: "RepairResult") -> Iterator[str]:
    for fix in result.fixes:
        typed = (puzzle.rows if fix.axis == "row" else puzzle.columns)[fix.index]
        yield (
            f"{fix.axis} {fix.index + 1}: change {clue_text(typed)} to {clue_text(fix.clue)}"
            f" ({fix.slip}; the puzzle becomes {'unique' if fix.unique else 'solvable'})"
        )


def repaired(question: Question, answer: "Answer[RepairResult]", output: str | None) -> Item:
    result, pictures, facts = answer.result, [], []
    puzzle = (result.puzzle if result is not None else None) or question.content
    problems = [str(answer.error)] if result is None else list(result.warnings)
    edits, givens = (len(result.edits), len(result.givens)) if result is not None else (0, 0)
    if result is not None and result._source:
        pictures.append(partial(embedded, result._source, "source"))
    if result is not None and result.puzzle and result.puzzle.goal and result.before:
        tints = dict.fromkeys(changed_cells(result), ORANGE)
        pictures += [partial(thumbnail, result.puzzle, result.before, tints, "before")] * bool(
            tints
        )
        pictures.append(partial(thumbnail, result.puzzle, result.puzzle.goal, {}, "after"))
        change = f"{counted(givens or edits, 'cell')} {'revealed' if givens else 'changed'}"
        facts = [f"{result.puzzle.width}×{result.puzzle.height}", change, result.reason, output]
    elif result is not None:
        problems += filter(None, [result.reason, *(fix_words(puzzle, result) if puzzle else ())])
    title = (puzzle and puzzle.title) or "Untitled"
    cells = [question.source, question.index + 1, puzzle and puzzle.title, answer.status]
    cells += [edits, givens, output, "; ".join(problems)]
    kinds = [answer.status, *["warned"] * bool(facts and problems)]
    likeness = result.likeness if result is not None else None
    if likeness is not None:
        kinds.append("made")
        facts.insert(1, f"likeness {likeness:.2f}")
    cells.append(likeness)
    return Item(kinds, cells, title, question.name, facts, problems, pictures, merit=likeness)
