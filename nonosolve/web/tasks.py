"""Running a command for a request, which for a search happens in the search pool."""

import sys
from typing import Any

from nonosolve.commands.command import Command, Search, WritesFile
from nonosolve.commands.question import Question
from nonosolve.commands.table import Audit
from nonosolve.notes import as_field, sentence
from nonosolve.puzzle import Puzzle
from nonosolve.web.replies import Reply, attachment, json_reply

THREADS = 1  # for each search, so that the size of the pool bounds the cores in use


def warm_up() -> None:
    """Load the solver before a request has to wait for it."""
    # A count may pass Python's guard on digits, which is for parsing; no request is parsed here.
    sys.set_int_max_str_digits(0)
    reply(Audit(), Question("", content=Puzzle([[1], [1]], [[1], [1]])))


def search(command: Search[Any], question: Question, seconds: float) -> Reply:
    command.time_limit = seconds
    return reply(command, question)


def reply(command: Command[Any], question: Question) -> Reply:
    if isinstance(command, WritesFile):
        content, suffix, media_type, warnings, hides_title = command.download(question)
        said = [text for text in (sentence(question.notes, as_field), *warnings) if text]
        title = "" if hides_title else question.puzzle.title or ""
        return attachment(content, title, suffix, media_type, said)
    answer = command.answer(question, THREADS)
    return json_reply(command.record(answer.scanned or question, answer, as_field))
