"""What `repair` and `make` share: running a repair, writing it, and showing it."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NoReturn

import click

from nonosolve.cli.flags import force_flag
from nonosolve.cli.output import Output, Parcel, distinct_stems, to_flag
from nonosolve.cli.reporting import report_flag, reporting
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Answer, Question
from nonosolve.commands.reports import REPAIRS, changed_cells, fix_words, reached_grade, repaired
from nonosolve.commands.table import Make, Repair
from nonosolve.formats.registry import format_of_suffix
from nonosolve.puzzle import Puzzle
from nonosolve.render.terminal import Marks
from nonosolve.results import Status
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve.publish.repairing.result import RepairResult

Answers = Generator[tuple[Question, "Answer[RepairResult]"], None, None]


def output_flags(command: Callable[..., None]) -> Callable[..., None]:
    preview = click.option(
        "--preview", metavar="PNG", help="Also draw one puzzle's before and after as a picture."
    )
    return to_flag(report_flag(preview(force_flag(command))))


class Repairs(Output["RepairResult"]):
    preview_kind = "repair"

    def __init__(
        self, kind: type[Repair | Make], flags: dict[str, Any], paths: Sequence[str]
    ) -> None:
        report, force = flags["report"], flags["force"]
        super().__init__(flags, paths)
        self.knows_format = bool(self.to) or not flags["givens"]  # only JSON holds those
        self._reporting = reporting(report, REPAIRS, paths, force)
        self.run = Run(kind, flags)

    def usual_format(self, question: Question, made: Puzzle | None) -> str:
        if (puzzle := made or question.content) and puzzle.givens:
            return "json"
        own = format_of_suffix(question.source)
        return own.name if own and own.name in ("json", "xml") else "non"

    def foreseen(self, question: Question) -> Mapping[str, object]:
        known = ("width", "height", "title") if question.content else ()
        return {name: getattr(question.content, name) for name in known}

    def picture(self, question: Question, result: RepairResult) -> bytes | None:
        from nonosolve.render.comparison import comparison_png

        if not (result.puzzle and result.puzzle.goal and result.before):
            return None
        original = _original(question, result)
        assert original
        before = "Before", original, result.before, _varying(original)
        heading = ": ".join(filter(None, ("After", reached_grade(result))))
        after = heading, result.puzzle, result.puzzle.goal, changed_cells(result)
        return comparison_png([before, after])

    def after(self, parcel: Parcel[RepairResult]) -> None:
        question, reply, _, path = parcel
        for warning in reply.result.warnings if reply.result is not None else ():
            note(f"warning: {question.name}: {warning}")
        if self._report:
            self._report(repaired(question, reply, path))

    def answers(self, questions: list[Question]) -> Answers:
        return self.run.answers(questions)

    def answer(self, questions: list[Question]) -> NoReturn:
        questions = self.planned(questions, distinct_stems(questions))
        with self._reporting as self._report, closing(self.answers(questions)) as found:
            self.write(self.run, found, _show_briefly if questions[1:] else _show)
        self.run.finish()


def _original(question: Question, result: RepairResult) -> Puzzle | None:
    """For an image, it is the picture that the repair started from."""
    if question.content or not (result.puzzle and result.before):
        return question.content
    made = result.puzzle
    return Puzzle.from_grid(result.before, palette=made.palette, background=made.background)


def _show_briefly(run: Run[RepairResult], question: Question, result: RepairResult) -> str:
    if not result.puzzle:
        return _show(run, question, result)
    changes = len(changed_cells(result))
    detail = changes and f"{counted(changes, 'cell')} {'revealed' if result.givens else 'changed'}"
    details = reached_grade(result), detail or "", result.reason
    return run.headline(question, result, "; ".join(filter(None, details)))


def _varying(puzzle: Puzzle) -> tuple[tuple[int, int], ...]:
    from nonosolve.publish.auditing import audit_one

    return audit_one(puzzle, time_limit=2, workers=1).ambiguous


def _show(run: Run[RepairResult], question: Question, result: RepairResult) -> str:
    details = filter(None, (reached_grade(result), result.reason))
    lines = [run.headline(question, result, "; ".join(details))]
    if (puzzle := _original(question, result)) is None:
        return lines[0]
    if result.conflict:
        lines.append(f"  these lines conflict: {_line_list(result.conflict)}")
    lines += [f"  {number}. {fix}" for number, fix in enumerate(fix_words(puzzle, result), 1)]
    if not (result.puzzle and result.puzzle.goal and result.before):
        lines += [
            f"  change the given at row {row + 1}, column {column + 1} to {value}"
            for row, column, value in result.givens
        ]
        return "\n".join(lines)
    if result.status is Status.UNCHANGED:
        lines.append("  the clues have exactly one solution as they are")
        return "\n".join(
            lines + [run.screen.draw(puzzle, result.before)] * (run.command.name == "make")
        )
    lines += [
        f"  row {edit.row + 1}, column {edit.column + 1}: {edit.before} becomes {edit.after}"
        for edit in result.edits
    ]
    lines += [
        f"  row {cell.row + 1}, column {cell.column + 1}: given as {cell.value}"
        for cell in result.givens
    ]
    marks = Marks(dict.fromkeys(changed_cells(result), "*"))
    verb = "revealed" if result.givens else "changed"
    lines += [
        "before:",
        run.screen.draw(puzzle, result.before, marks if result.edits else None),
        f"after, with {counted(len(marks.cells), 'cell')} {verb}, marked *:",
        run.screen.draw(result.puzzle, result.puzzle.goal, marks),
    ]
    return "\n".join(lines)


def _line_list(lines: tuple[tuple[str, int], ...]) -> str:
    parts = []
    for axis in ("row", "column"):
        if numbers := [str(index + 1) for own, index in lines if own == axis]:
            parts.append(f"{axis}{'s' * (len(numbers) > 1)} {', '.join(numbers)}")
    return "; ".join(parts)
