"""From the fields of a request to puzzles and grids. Text is content, never a path or a URL."""

import base64
import json
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from nonosolve.commands.command import Command
from nonosolve.commands.question import Question
from nonosolve.errors import FormatError, NonogramError, error_of, note_of
from nonosolve.formats.contract import Choices, Found
from nonosolve.formats.json import level
from nonosolve.formats.reading import Item, items_of, puzzles_in
from nonosolve.formats.registry import vetted
from nonosolve.formats.submitted import Entry, only_entry
from nonosolve.notes import Advice
from nonosolve.text import counted
from nonosolve.web.bodies import Body, OnePuzzle, WithGrid, WithImage, WithMask, WithPuzzle


def question_of(request: Body, kind: type[Command[Any]]) -> Question:
    """Bad input gives a question with an error."""
    question = Question(request.name)
    if kind.takes == "nothing":
        return question
    try:
        if isinstance(request, WithImage):
            return replace(question, image=_decoded(request.image, "image"))
        assert isinstance(request, OnePuzzle)
        question = Question.of(_chosen_item(request, kind.seeks_typos), kind.scans_clues)
        if isinstance(request, WithMask) and request.keep is not None:
            return question.keeping(_entry(request.keep, "keep", Choices(black=request.black)))
        if isinstance(request, WithGrid) and request.grid is not None:
            grid: object = request.grid
            if request.grid_encoding and isinstance(grid, str):
                grid = _decoded(grid, "grid")
            entry = _entry(grid, "grid", Choices(black=request.black, pick=request.pick))
            return question.answered(entry, own_file=False)
    except NonogramError as error:
        return replace(question, error=question.error or note_of(error))
    return question


def _decoded(text: str, field: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise FormatError("this is not valid base64", at=field) from None


def items_in(request: WithPuzzle, likeliest: bool) -> Iterator[Item]:
    choices = vetted(Choices(request.format, request.black, request.first, likeliest=likeliest))
    if not isinstance(request.puzzle, str):
        return items_of(level.puzzles_in(request.puzzle, choices), request.name, choices)
    data = _decoded(request.puzzle, "puzzle") if request.encoding else request.puzzle
    return puzzles_in(data, request.name, choices)


def _chosen_item(request: OnePuzzle, likeliest: bool) -> Item:
    found = items_in(request, likeliest)
    if request.index is None:
        first = next(found)
        if isinstance(first.reading, Found) and (second := next(found, None)):
            if error := Question.of(second).error:
                raise error_of(error)
            advice = Advice("choose one with {}", "index")
            raise FormatError(
                "there are several puzzles", at=request.name, kind="several_puzzles", advice=advice
            )
        return first
    last = deque(islice(found, request.index), maxlen=1)[0]
    if last.number + 1 < request.index and isinstance(last.reading, Found):
        held = counted(last.number + 1, "puzzle")
        raise FormatError(f"{request.name}: there is no puzzle {request.index:,} among {held}")
    return last


def _entry(value: object, field: str, choices: Choices) -> Entry:
    """A grid, read as a grid file would be."""
    text = value if isinstance(value, str | bytes) else json.dumps({"grid": value})
    return Entry(field, 0, partial(only_entry, text, field, choices))
