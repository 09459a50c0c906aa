"""What the commands share: asking questions in a batch, printing answers, and the exit code."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NoReturn, cast

import click

from nonosolve.cli.progress import Progress
from nonosolve.formats import passed_over, read_entries, read_grids
from nonosolve.options import Keywords, Options
from nonosolve.questions import Answer, Question, answer
from nonosolve.render.terminal import Screen
from nonosolve.results import Status
from nonosolve.solving.batch import run_batch
from nonosolve.text import counted, one_line

if TYPE_CHECKING:
    from nonosolve.formats import Entry
    from nonosolve.formats.parsing import Answered
    from nonosolve.puzzle import Puzzle

YES, NO, BAD_INPUT, UNDECIDED = range(4)
_PRECEDENCE = (BAD_INPUT, NO, UNDECIDED, YES)
_NO = {"invalid", "incomplete", "multiple", "unsolvable", "mistake", "suggested"}
_UNDECIDED = {"unknown", "failed"}
_TINTS = {YES: "green", NO: "red", UNDECIDED: "yellow"}

Show = Callable[[Question, Any, Screen], str]


def exit_code(result: Any) -> int:
    statuses = {result.status, getattr(result, "uniqueness", None)}
    if statuses & _NO or getattr(result, "problems", None):
        return NO
    cut_short = result.status is Status.AT_LEAST and result.reason
    return UNDECIDED if statuses & _UNDECIDED or cut_short else YES


def note(text: str) -> None:
    click.echo(one_line(text), err=True)


def headline(question: Question, result: Any, detail: str | None = None) -> str:
    status = click.style(result.status.replace("_", " "), fg=_TINTS[exit_code(result)], bold=True)
    name = one_line(question.subject)
    return f"{name}: {status}" + (f" ({one_line(detail)})" if detail else "")


def question_of(command: str, entry: Entry, settings: Mapping[str, Any]) -> Question:
    if entry.note:
        note(f"note: {entry.source}: {entry.note}")
    return Question(
        command,
        entry.puzzle,
        entry.submission,
        settings,
        entry.source,
        entry.index,
        entry.error,
        from_matrix=entry.from_matrix,
    )


def _with_grid(question: Question, entry: Entry) -> Question:
    return replace(
        question,
        grid=entry.submission,
        error=question.error or entry.error,
        grid_source=entry.source,
        grid_index=entry.index,
        from_matrix=entry.from_matrix,
    )


class Run:
    """One invocation of a command. `flags` are those of `reading_flags` and `search_flags`."""

    def __init__(self, command: str, flags: dict[str, Any]) -> None:
        self._command = command
        self._format: str | None = flags.pop("format_name", None)
        self.black: int = flags.pop("black", 0)
        self.as_json: bool = flags.pop("as_json")
        self.keywords = cast(Keywords, {name: flags[name] for name in Keywords.__annotations__})
        self.workers = Options.start(**self.keywords).workers
        self.screen = Screen.of(sys.stdout)
        self.statuses: Counter[str] = Counter()
        self._settings = flags
        self._codes = {YES}
        self._progress = Progress()

    def questions(self, paths: Iterable[str]) -> Iterator[Question]:
        paths = list(paths)
        self._progress.expect(paths)
        for entry in read_entries(paths, self._format, self.black):
            yield question_of(self._command, entry, self._settings)

    def only_question(self, path: str) -> Question:
        first, *others = islice(self.questions([path]), 2)
        if others:
            return replace(first, error=f"{path}: holds several puzzles, where one is needed")
        return first

    def with_grids(self, question: Question, paths: Iterable[str]) -> Iterator[Question]:
        """The question once for each submitted grid."""
        if question.error:
            yield question
            return
        for entry in self._grids(paths, question.puzzle):
            yield _with_grid(question, entry)

    def submissions(self, path: str, grid_paths: Iterable[str]) -> Iterator[Question]:
        """Every grid against one puzzle, or several puzzles and as many grids, paired in order."""
        questions = list(self.questions([path]))
        if len(questions) == 1:
            return self.with_grids(questions[0], grid_paths)
        grids: list[Entry] = []

        def next_puzzle() -> Puzzle | None:
            return questions[len(grids)].puzzle if len(grids) < len(questions) else None

        for entry in self._grids(grid_paths, next_puzzle):
            grids.append(entry)
        if len(grids) != len(questions):
            counts = f"{counted(len(questions), 'puzzle')} but {counted(len(grids), 'grid')}"
            error = f"{path}: {counts}; give one puzzle, or one grid for each"
            return iter([replace(questions[0], error=error)])
        return map(_with_grid, questions, grids)

    def _grids(self, paths: Iterable[str], puzzle: Answered) -> Iterator[Entry]:
        for path in paths:
            # A submission that is skipped in silence is a student without a mark.
            if skipped := passed_over(path):
                files = counted(len(skipped), "file")
                note(f"note: {path}: skipped {files} with no known suffix, such as {skipped[0]}")
            for entry in read_grids(path, puzzle, self.black):
                if entry.note:
                    note(f"note: {entry.source}: {entry.note}")
                yield entry

    def answers(
        self, questions: Iterable[Question], parallel: bool = True
    ) -> Generator[tuple[Question, Answer], None, None]:
        batch = run_batch(answer, questions, self.workers if parallel else 1)
        with closing(batch), self._progress:
            for question, reply in batch:
                if not isinstance(reply, Answer):
                    reply = Answer(error=f"{question.name}: {reply.message}")
                self._progress.advance(question.source)
                yield question, reply

    def report(self, question: Question, reply: Answer, show: Show, **extra: Any) -> None:
        self._codes.add(BAD_INPUT if reply.error else exit_code(reply.result))
        self.statuses["error" if reply.error else str(reply.result.status)] += 1
        with self._progress.out_of_the_way():
            if self.as_json:
                click.echo(_json_line(question, reply, extra))
            elif not reply.error:
                click.echo(show(question, reply.result, self.screen), color=self.screen.colour)
            if reply.error:
                note(f"error: {reply.error}")

    def report_all(
        self, questions: Iterable[Question], show: Show, parallel: bool = True
    ) -> NoReturn:
        with closing(self.answers(questions, parallel)) as answers:
            for question, reply in answers:
                self.report(question, reply, show)
        if self.statuses.total() > 1:
            note(self.summary())
        self.exit()

    def summary(self, noun: str = "result") -> str:
        parts = ", ".join(f"{number:,} {status}" for status, number in self.statuses.most_common())
        return f"{counted(self.statuses.total(), noun)}: {parts}"

    def exit(self) -> NoReturn:
        raise click.exceptions.Exit(min(self._codes, key=_PRECEDENCE.index))


def _json_line(question: Question, reply: Answer, extra: dict[str, Any]) -> str:
    import json

    from nonosolve.wire import to_json

    record = to_json(question, reply) | extra
    # A count may have more digits than Python prints by default. The guard stays on for input.
    guard = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return json.dumps(record)
    finally:
        sys.set_int_max_str_digits(guard)
