"""`nonosolve generate`."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import click

from nonosolve.cli.flags import declared, force_flag, size_flag
from nonosolve.cli.output import Output, to_flag
from nonosolve.cli.running import Run
from nonosolve.commands.question import Answer, Question
from nonosolve.commands.reports import grade_words
from nonosolve.commands.table import Generate
from nonosolve.formats.json.codec import with_member
from nonosolve.publish.generating import GenerateResult
from nonosolve.serialising import plain


class _Generated(Output[GenerateResult]):
    def __init__(self, flags: dict[str, Any], size: dict[str, int]) -> None:
        super().__init__(flags)
        self._size = {"height": size["width"]} | size

    def foreseen(self, question: Question) -> Mapping[str, object]:
        return {**self._size, "title": None}

    def part(self, question: Question, result: GenerateResult) -> object:
        part = super().part(question, result)
        if part and self.format_for(question).name in ("json", "jsonl"):
            return with_member(str(part), "difficulty", plain(result.difficulty))
        return part


@declared(Generate)
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder.")
@size_flag(15, "The grid's size, or the side of a square.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.")
@to_flag
@force_flag
def command(size: dict[str, int], count: int, **flags: Any) -> None:
    """The same seed gives the same puzzles everywhere, so --seed 20270101 is a daily puzzle."""
    output = _Generated(flags, size)
    run = Run(Generate, flags | size)
    assert isinstance(run.command, Generate)
    results = run.command.several(count, run.workers)
    # Runs with other settings can share a folder without replacing each other's files.
    settings = ["x".join(map(str, size.values())), flags["grade"], f"seed{flags['seed']}"]
    settings += [f"inks{flags['colors']}"] * (flags["colors"] > 1)
    name, digits = "-".join(filter(None, settings)), max(3, len(str(count)))
    questions = output.planned(
        [Question("generate", index) for index in range(count)],
        (f"{name}-{number:0{digits}}" for number in range(1, count + 1)),
    )

    def answers() -> Iterator[tuple[Question, Answer[GenerateResult]]]:
        for question in questions:
            # Even one that is not wanted is made, since the later ones depend on it.
            started, result = time.perf_counter(), next(results)
            reply = Answer(result, seconds=time.perf_counter() - started)
            yield question, Answer(error=question.error) if question.error else reply

    output.write(run, answers(), _show)
    run.finish()


def _show(run: Run[GenerateResult], question: Question, result: GenerateResult) -> str:
    detail = ", ".join(grade_words(result.difficulty)[:2]) if result.difficulty else result.reason
    return run.headline(question, result, detail)
