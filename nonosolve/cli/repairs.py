"""What `repair` and `make` share: running a repair, writing it, and showing it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import starmap
from typing import TYPE_CHECKING, Any, NoReturn

import click

from nonosolve.cli.destination import Destination, Parcel, distinct_stems, to_flag
from nonosolve.cli.flags import force_flag
from nonosolve.cli.in_place import in_place
from nonosolve.cli.reporting import report_flag, reporting
from nonosolve.cli.running import Run, note
from nonosolve.commands.question import Answer, Question, failure
from nonosolve.commands.reports import REPAIRS, changed_cells, fix_words, repaired
from nonosolve.errors import NonogramError, OptionError
from nonosolve.files import refuse_to_overwrite, replacing
from nonosolve.formats.contract import Choices
from nonosolve.formats.registry import format_of_suffix
from nonosolve.formats.writing import part_of
from nonosolve.puzzle import Puzzle
from nonosolve.render.terminal import Marks
from nonosolve.results import Status
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve.publish.repair_result import RepairResult


def output_flags(command: Callable[..., None]) -> Callable[..., None]:
    preview = click.option(
        "--preview", metavar="PNG", help="Also draw one puzzle's before and after as a picture."
    )
    return to_flag(report_flag(preview(force_flag(command))))


class Outputs:
    def __init__(self, flags: dict[str, Any], paths: Sequence[str], files: list[str]) -> None:
        """Removes the output flags from `flags`, and vets them before any time is spent."""
        path, to, self.preview, report, force = (
            flags.pop(key) for key in ("output", "to", "preview", "report", "force")
        )
        if self.preview and not self.preview.lower().endswith(".png"):
            raise OptionError(f"{self.preview}: a preview's name ends in .png")
        if path == "-":
            raise OptionError("-o takes a file name; with --json the puzzle is on standard output")
        targets = [target for target in (path, self.preview, report) if target]
        if len(set(map(os.path.realpath, targets))) < len(targets):
            raise OptionError("the puzzle, preview and report need different names", at=path)
        self._to, self._inputs = to, [] if force else files
        for target in targets:
            refuse_to_overwrite(target, self._inputs)
        # A file that is repaired in place keeps its own format, which is not yet known.
        is_own_file = path and os.path.isfile(path) and len(paths) == 1 and _is_same(path, paths[0])
        self.destination = (
            Destination(
                path,
                to or ("json" if is_own_file else None),
                self._inputs,
                create=True,
                sparing=not force,
            )
            if path
            else None
        )
        self._folders = [given for given in paths if os.path.isdir(given)]
        self.report = reporting(report, REPAIRS, paths, force)

    def check_count(self, count: int) -> None:
        if count > 1 and self.preview:
            raise OptionError("--preview draws one puzzle; for several, use --report")
        if self.destination:
            self.destination.check_count(count)

    def delivered(
        self, parcels: Iterable[Parcel[RepairResult]], questions: list[Question], choices: Choices
    ) -> Iterable[Parcel[RepairResult]]:
        if not (out := self.destination):
            return parcels
        sources = {question.source for question in questions if not question.image}
        places = self._folders if out.is_folder else sources
        if sources and any(_is_same(out.path, place) for place in places):
            refuse_to_overwrite(min(sources), self._inputs)
            return in_place(parcels, None if out.is_folder else out.path, choices, self._to)
        return out.deliver(parcels, distinct_stems(questions))

    def parcel(self, question: Question, reply: Answer[RepairResult]) -> Parcel[RepairResult]:
        result = reply.result
        if result is None or not (result.puzzle and result.puzzle.goal and result.before):
            return Parcel(question, reply)
        usual = "json" if result.puzzle.givens else "non"
        if question.content is None:  # it was an image
            inks = {"palette": result.puzzle.palette, "background": result.puzzle.background}
            question = replace(question, content=Puzzle.from_grid(result.before, **inks))
        elif (own := format_of_suffix(question.source)) and own.name in ("json", "xml"):
            usual = own.name if usual == "non" else usual
        try:
            if self.preview:
                from nonosolve.render.comparison import comparison_png

                panels = [
                    ("Before", question.puzzle, result.before, _varying(question.puzzle)),
                    ("After", result.puzzle, result.puzzle.goal, changed_cells(result)),
                ]
                with replacing(self.preview) as stream:
                    stream.write(comparison_png(panels))
            if self.destination is None:
                return Parcel(question, reply)
            format = self.destination.format_for(usual)
            return Parcel(question, reply, format, part_of(result.puzzle, format))
        except NonogramError as error:
            return Parcel(question, failure(error, question.name))


def _is_same(path: str, other: str) -> bool:
    return os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)


def run_repairs(run: Run[RepairResult], questions: list[Question], outputs: Outputs) -> NoReturn:
    outputs.check_count(len(questions))
    written = 0
    with outputs.report as add, closing(run.answers(questions)) as answers:
        parcels = outputs.delivered(starmap(outputs.parcel, answers), questions, run.choices)
        for question, reply, _, _, output in parcels:
            written += bool(output)
            run.report(question, reply, _show_briefly if questions[1:] else _show, output=output)
            for warning in reply.result.warnings if reply.result is not None else ():
                note(f"warning: {question.name}: {warning}")
            if add:
                add(repaired(question, reply, output))
    if outputs.destination and not run.as_json and (written or "error" not in run.statuses):
        path = outputs.destination.path
        several = f"{counted(written, 'puzzle')} to " * (len(questions) > 1)
        note(f"wrote {several}{path}" if written else f"{path} was not written")
    run.finish()


def _show_briefly(run: Run[RepairResult], question: Question, result: RepairResult) -> str:
    if not result.puzzle:
        return _show(run, question, result)
    changes = len(changed_cells(result))
    detail = changes and f"{counted(changes, 'cell')} {'revealed' if result.givens else 'changed'}"
    return run.headline(question, result, "; ".join(filter(None, (detail or "", result.reason))))


def _varying(puzzle: Puzzle) -> tuple[tuple[int, int], ...]:
    from nonosolve.publish.auditing import audit_one

    return audit_one(puzzle, time_limit=2, workers=1).ambiguous


def _show(run: Run[RepairResult], question: Question, result: RepairResult) -> str:
    lines = [run.headline(question, result, result.reason)]
    if (puzzle := question.content) is None:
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
