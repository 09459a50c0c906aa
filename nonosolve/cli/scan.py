"""`nonosolve scan`."""

from collections.abc import Mapping
from contextlib import closing
from typing import Any

import click

from nonosolve.cli.flags import declared, force_flag
from nonosolve.cli.images import image_questions
from nonosolve.cli.output import Output, distinct_stems, to_flag
from nonosolve.cli.running import Run
from nonosolve.commands.pictures import correction_words, doubt_words
from nonosolve.commands.question import Question
from nonosolve.commands.table import Scan
from nonosolve.formats import dumps
from nonosolve.scanning import ScanResult


class _Scans(Output[ScanResult]):
    preview_kind = "scan"

    def foreseen(self, question: Question) -> Mapping[str, object]:
        return {"title": None}

    def picture(self, question: Question, result: ScanResult) -> bytes | None:
        return result.preview


@declared(Scan)
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option(
    "-o", "--output", metavar="OUT", help="A file, or a folder. Without it, the clues are shown."
)
@to_flag
@click.option("--preview", metavar="PNG", help="Also draw the reading over one picture.")
@force_flag
def command(images: tuple[str, ...], **flags: Any) -> None:
    """An IMAGE may be a folder of them. It needs the extra `scan`."""
    questions = image_questions(images)
    output = _Scans(flags, [question.source for question in questions])
    run = Run(Scan, flags | {"previews": bool(output.preview)})
    with closing(run.answers(output.planned(questions, distinct_stems(questions)))) as answers:
        output.write(run, answers, _summary if output.path else _with_clues)
    run.finish()


def _summary(run: Run[ScanResult], question: Question, result: ScanResult) -> str:
    puzzle = result.puzzle
    detail = f"{puzzle.width}x{puzzle.height}" if puzzle else doubt_words(result)
    corrections = [f"  {words}" for words in correction_words(result)]
    lines = [run.headline(question, result, detail), *corrections]
    if result.draft_text:
        lines.append("Check this draft against the picture, and save it as a text file:")
        lines.append(result.draft_text.rstrip())
    return "\n".join(lines)


def _with_clues(run: Run[ScanResult], question: Question, result: ScanResult) -> str:
    lines = [_summary(run, question, result)]
    if result.puzzle:
        lines.append(str(dumps(result.puzzle, "typed")).rstrip())
    return "\n".join(lines)
