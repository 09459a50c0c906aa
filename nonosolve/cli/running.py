"""What the commands share: asking questions in a batch, printing answers, and the exit code."""

import sys
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Generic, NoReturn

import click

from nonosolve.cli.progress import Progress
from nonosolve.commands.batch import run_batch
from nonosolve.commands.command import Command, Search, Verdict
from nonosolve.commands.question import Answer, Question, Result
from nonosolve.errors import NonogramError
from nonosolve.files import is_same_file
from nonosolve.formats.common.saved import as_saved
from nonosolve.formats.contract import Choices, attempt
from nonosolve.formats.registry import vetted
from nonosolve.formats.sources import content_of, files_at, puzzles_at
from nonosolve.formats.submitted import Entry, entries_in
from nonosolve.logic import kernel
from nonosolve.notes import Note, sentence
from nonosolve.options import Options
from nonosolve.render.terminal import Screen
from nonosolve.text import counted, one_line

_PRECEDENCE = (Verdict.BAD_INPUT, Verdict.NO, Verdict.UNDECIDED, Verdict.YES)
_TINTS = {Verdict.YES: "green", Verdict.NO: "red", Verdict.UNDECIDED: "yellow"}
_SLOW_SECONDS = 3
_NO_KERNEL = (
    "note: the compiled kernel is missing, so searches are 50 to 200 times slower. To get it, "
    "install a release wheel, or install GCC or Clang and then nonosolve again"
)


def note(text: str) -> None:
    click.echo(one_line(text), err=True)


def _choices_in(flags: dict[str, Any]) -> Choices:
    """Takes the flags about reading out of `flags`."""
    return vetted(Choices(**{name: flags.pop(name) for name in Choices._fields if name in flags}))


class Run(Generic[Result]):
    """One invocation of a command, with the flags that `declared` gave it."""

    def __init__(self, kind: Callable[..., Command[Result]], flags: dict[str, Any]) -> None:
        self.choices = _choices_in(flags)
        self._last_error: Note | None = None
        self._report: str | None = flags.pop("report", None)
        self.as_json: bool = flags.pop("json")
        self.workers = Options.start(workers=flags.pop("workers", None)).workers
        self.command = kind(**flags)
        if isinstance(self.command, Search):
            Options.start(**self.command.keywords(self.workers))
        self.screen = Screen.of(sys.stdout)
        self.statuses: Counter[str] = Counter()
        self._verdicts = {Verdict.YES}
        self._shortfalls: list[str] = []
        self._progress = Progress()

    def questions(self, paths: Iterable[str], every_file: bool = False) -> Iterator[Question]:
        paths = list(paths)
        self._progress.expect(paths)
        choices = self.choices._replace(likeliest=self.command.seeks_typos)
        said = None
        for item in puzzles_at(self.files(paths, every_file), choices):
            question = Question.of(item, self.command.scans_clues)
            if question.notes and said != (said := (question.source, question.notes)):
                note(f"note: {question.name}: {sentence(question.notes)}")
            yield question

    def files(self, paths: Iterable[str], every_file: bool) -> Iterator[str]:
        """The last report may lie in a folder of inputs, and is not one of them."""
        for path in paths:
            for name in files_at(path, every_file):
                if name == path or not (self._report and is_same_file(name, self._report)):
                    yield name

    def only_question(self, path: str) -> Question:
        first, *others = islice(self.questions([path]), 2)
        if others:
            return replace(
                first,
                error=Note(
                    "several_puzzles", "holds several puzzles, where one is needed", place=path
                ),
            )
        return first

    def entries(self, paths: Iterable[str]) -> Iterator[Entry]:
        for name in self.files(paths, every_file=True):
            if isinstance(content := attempt(content_of, name), NonogramError):
                yield Entry(name, 0, partial(as_saved, content))
            else:
                yield from entries_in(content, name, self.choices)

    def answers(
        self, questions: Iterable[Question]
    ) -> Generator[tuple[Question, Answer[Result]], None, None]:
        batch = run_batch(
            self.command.answer, questions, self.workers if self.command.searches else 1
        )
        with closing(batch), self._progress, self._twin_warning() as warn:
            for question, reply in batch:
                if not isinstance(reply, Answer):
                    reply = Answer(error=Note("worker_died", str(reply), place=question.name))
                self._progress.advance(question.source)
                if reply.scanned:
                    question = reply.scanned
                    with self._progress.out_of_the_way():
                        note(f"note: {question.subject}: {sentence(question.notes)}")
                if (
                    reply.result is not None
                    and self.command.verdict(reply.result) is Verdict.UNDECIDED
                ):
                    warn()
                yield question, reply

    @contextmanager
    def _twin_warning(self) -> Iterator[Callable[[], None]]:
        """Says that the kernel is missing, once: when called, or when the search has been slow."""
        engine = self.command.engine if isinstance(self.command, Search) else None
        unsaid = [_NO_KERNEL] if engine == "auto" and not kernel().compiled else []

        def warn() -> None:
            with self._progress.out_of_the_way():
                if unsaid:
                    note(unsaid.pop())

        timer = threading.Timer(_SLOW_SECONDS, warn)
        if unsaid:
            timer.start()
        try:
            yield warn
        finally:
            timer.cancel()

    def headline(self, question: Question, result: Result, detail: str | None = None) -> str:
        tint = _TINTS[self.command.verdict(result)]
        status = click.style(result.status.replace("_", " "), fg=tint, bold=True)
        name = one_line(question.label)
        if vars(self.command).get("cross_check") and (provers := vars(result).get("proved_by")):
            detail = "; ".join(filter(None, (detail, f"proved by {' and '.join(provers)}")))
        return f"{name}: {status}" + (f" ({one_line(detail)})" if detail else "")

    def report(
        self,
        question: Question,
        reply: Answer[Result],
        show: "Show[Result] | None",
        **extra: object,
    ) -> None:
        """`extra` are JSON values. Without `show`, the caller has said all there is to say."""
        result = reply.result
        self._verdicts.add(Verdict.BAD_INPUT if result is None else self.command.verdict(result))
        self.statuses[reply.status] += 1
        with self._progress.out_of_the_way():
            if self.as_json:
                click.echo(_json_line(self.command.record(question, reply) | extra))
            elif show and result is not None and (text := show(self, question, result)):
                click.echo(text, color=self.screen.colour)
            if show and reply.error not in (None, self._last_error):
                self._last_error = reply.error
                own_id = "" if question.id is None else f"[{question.id}] "
                note(f"error: {own_id}{reply.error}")

    def report_all(self, questions: Iterable[Question], show: "Show[Result]") -> NoReturn:
        with closing(self.answers(questions)) as answers:
            for question, reply in answers:
                self.report(question, reply, show)
        self.finish()

    def fall_short(self, words: str) -> None:
        """The run as a whole has failed, whatever its results say."""
        self._verdicts.add(Verdict.UNDECIDED)
        self._shortfalls.append(f"failed: {words}")

    def finish(self) -> NoReturn:
        if self.statuses.total() > 1:
            note(self.summary())
        for words in self._shortfalls:
            note(words)
        self.exit()

    def summary(self, noun: str = "result") -> str:
        parts = ", ".join(f"{number:,} {status}" for status, number in self.statuses.most_common())
        return f"{counted(self.statuses.total(), noun)}: {parts}"

    def exit(self) -> NoReturn:
        raise click.exceptions.Exit(min(self._verdicts, key=_PRECEDENCE.index).value)


Show = Callable[[Run[Result], Question, Result], str]


def _json_line(record: dict[str, object]) -> str:
    import json

    # A count may have more digits than Python prints by default. The guard stays on for input.
    guard = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return json.dumps(record)
    finally:
        sys.set_int_max_str_digits(guard)
