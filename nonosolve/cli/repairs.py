"""What `repair` and `make` share: running a repair, writing it, and showing it."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NoReturn, Self

import click

from nonosolve.cli.running import Run, note
from nonosolve.clues import clue_text
from nonosolve.commands.question import Answer, Question
from nonosolve.errors import NonogramError, OptionError
from nonosolve.files import refuse_to_overwrite, replacing
from nonosolve.formats import dump
from nonosolve.formats.writing import output_format
from nonosolve.puzzle import Puzzle
from nonosolve.render.terminal import Marks
from nonosolve.results import Status
from nonosolve.text import counted

if TYPE_CHECKING:
    from nonosolve.publish.repair_result import RepairResult


def output_flags(command: Callable[..., None]) -> Callable[..., None]:
    to = click.option("--to", metavar="NAME", help="Write this format, whatever OUT's suffix is.")
    preview = click.option(
        "--preview", metavar="PNG", help="Also draw before and after as a picture."
    )
    return to(preview(command))


@dataclass(frozen=True)
class Outputs:
    path: str | None
    format: str | None
    preview: str | None

    @classmethod
    def taken_from(cls, flags: dict[str, Any], inputs: list[str]) -> Self:
        """Remove the output flags from `flags`, and vet them before any time is spent."""
        path, name, preview, force = (flags.pop(k) for k in ("output", "to", "preview", "force"))
        if preview and not preview.lower().endswith(".png"):
            raise OptionError(f"{preview}: a preview's name ends in .png")
        if path == "-":
            raise OptionError("-o takes a file name; with --json the puzzle is on standard output")
        if path and preview and os.path.realpath(path) == os.path.realpath(preview):
            raise OptionError("the puzzle and the preview need different names", at=path)
        for target in (path, preview):
            if target and not force:
                refuse_to_overwrite(target, inputs)
        return cls(path, output_format(path, name, "--to").name if path else None, preview)

    def write(self, original: Puzzle, result: RepairResult) -> None:
        assert result.puzzle and result.puzzle.goal and result.before
        if self.path:
            dump(result.puzzle, self.path, format=self.format)
        if self.preview:
            from nonosolve.render.comparison import comparison_png

            panels = [
                ("Before", original, result.before, _varying(original)),
                ("After", result.puzzle, result.puzzle.goal, _changed(result)),
            ]
            with replacing(self.preview) as stream:
                stream.write(comparison_png(panels))


def run_repair(run: Run[RepairResult], question: Question, outputs: Outputs) -> NoReturn:
    ((_, reply),) = run.answers([question])
    output = None
    if (result := reply.result) is not None and result.puzzle and result.before:
        if question.content is None:  # it was an image
            inks = {"palette": result.puzzle.palette, "background": result.puzzle.background}
            question = replace(question, content=Puzzle.from_grid(result.before, **inks))
        try:
            outputs.write(question.puzzle, result)
            output = outputs.path
        except NonogramError as error:
            reply = Answer(error=str(error))
    run.report(question, reply, _show, output=output)
    if outputs.path and not (run.as_json or reply.error):
        note(f"wrote {output}" if output else f"{outputs.path} was not written")
    run.exit()


def _varying(puzzle: Puzzle) -> tuple[tuple[int, int], ...]:
    from nonosolve.publish.auditing import audit_one

    return audit_one(puzzle, time_limit=2, workers=1).ambiguous


def _changed(result: RepairResult) -> list[tuple[int, int]]:
    return [edit[:2] for edit in result.edits] + [cell[:2] for cell in result.givens]


def _show(run: Run[RepairResult], question: Question, result: RepairResult) -> str:
    lines = [run.headline(question, result, result.reason)]
    if (puzzle := question.content) is None:
        return lines[0]
    if result.conflict:
        lines.append(f"  these lines conflict: {_line_list(result.conflict)}")
    for number, fix in enumerate(result.fixes, 1):
        typed = (puzzle.rows if fix.axis == "row" else puzzle.columns)[fix.index]
        outcome = "unique" if fix.unique else "solvable"
        lines.append(
            f"  {number}. {fix.axis} {fix.index + 1}: change {clue_text(typed)} to"
            f" {clue_text(fix.clue)} ({fix.slip}; the puzzle becomes {outcome})"
        )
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
    marks = Marks(dict.fromkeys(_changed(result), "*"))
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
