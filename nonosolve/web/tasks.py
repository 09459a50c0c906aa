"""The work that runs in the search pool."""

import re
import sys
import time
from dataclasses import replace

import nonosolve
from nonosolve.puzzle import Puzzle
from nonosolve.questions import Question
from nonosolve.web.replies import Reply, attachment, json_reply
from nonosolve.wire import answer_json

THREADS = 1  # for each search, so that the size of the pool bounds the cores in use


def warm_up() -> None:
    """Load the solver before a request has to wait for it."""
    # A count may pass Python's guard on digits, which is for parsing; no request is parsed here.
    sys.set_int_max_str_digits(0)
    answer_json(Question("audit", Puzzle([[1], [1]], [[1], [1]])), THREADS)


def search(question: Question, seconds: float) -> Reply:
    timed = replace(question, settings={**question.settings, "time_limit": seconds})
    return json_reply(answer_json(timed, THREADS))


def make(question: Question, image: bytes, size: tuple[int, int, int], seconds: float) -> Reply:
    """`size` is the width, the height and the number of colours."""
    from nonosolve.publish.pictures import reduce_image

    ends = time.monotonic() + seconds
    puzzle = reduce_image(image, *size)
    return search(replace(question, puzzle=puzzle), max(0, ends - time.monotonic()))


def pdf(puzzle: Puzzle, answers: bool, paper: str, seconds: float) -> Reply:
    from nonosolve.publish.printing import Proof, item_of
    from nonosolve.render.book import Book, Item

    item = Item(puzzle)
    if answers:
        verdict = nonosolve.uniqueness(puzzle, time_limit=seconds, workers=THREADS)
        item = item_of(Proof(puzzle, verdict, None))
        if item.answer is None:
            raise nonosolve.NonogramError(f"there is no answer to print: {verdict.reason}")
    content = Book([item], paper=paper).pdf()
    return attachment(content, file_name(puzzle, ".pdf"), "application/pdf")


def file_name(puzzle: Puzzle, suffix: str) -> str:
    """A name after the title, safe in a header and on any file system."""
    words = re.findall("[a-z0-9]+", (puzzle.title or "")[:60].lower())
    return ("-".join(words) or "puzzle") + suffix
