"""From the fields of a request to puzzles and grids. Text is content, never a path or a URL."""

import base64
import json
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from nonosolve.commands.command import Command
from nonosolve.commands.question import Question
from nonosolve.errors import FormatError, NonogramError, error_of, note_of
from nonosolve.formats import Entry, parse_entries
from nonosolve.formats.contract import Choices, Source
from nonosolve.formats.json.shapes import from_json
from nonosolve.formats.reading import entries
from nonosolve.formats.submitted import only_grid
from nonosolve.notes import Advice
from nonosolve.puzzle import Puzzle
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
        question = Question.of(_chosen_entry(request), kind.scans_clues)
        if isinstance(request, WithMask) and request.keep is not None:
            return replace(
                question, keep=_grid(request.keep, "keep", None, request.black).submission
            )
        if isinstance(request, WithGrid) and request.grid is not None:
            grid: object = request.grid
            if request.grid_encoding and isinstance(grid, str):
                grid = _decoded(grid, "grid")
            entry = _grid(grid, "grid", question.content, request.black, request.pick)
            return question.with_grid(entry, own_file=False)
    except NonogramError as error:
        return replace(question, error=question.error or note_of(error))
    return question


def _decoded(text: str, field: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise FormatError("this is not valid base64", at=field) from None


def entries_of(request: WithPuzzle) -> Iterator[Entry]:
    if not isinstance(request.puzzle, str):
        source = Source(Choices(None, request.black, request.first))
        return entries(from_json(request.puzzle, source), request.name)
    data = _decoded(request.puzzle, "puzzle") if request.encoding else request.puzzle
    return parse_entries(data, request.name, request.format, request.black, request.first)


def _chosen_entry(request: OnePuzzle) -> Entry:
    found = entries_of(request)
    if request.index is None:
        first = next(found)
        if not first.error and (second := next(found, None)):
            if second.fault:
                raise error_of(second.fault)
            advice = Advice("choose one with {}", "index")
            raise FormatError(
                "there are several puzzles", at=request.name, kind="several_puzzles", advice=advice
            )
        return first
    last = deque(islice(found, request.index), maxlen=1)[0]
    if last.index + 1 < request.index and not last.error:
        held = counted(last.index + 1, "puzzle")
        raise FormatError(f"{request.name}: there is no puzzle {request.index:,} among {held}")
    return last


def _grid(
    value: object, field: str, puzzle: Puzzle | None, black: int | None, pick: str | None = None
) -> Entry:
    """A grid, read as a grid file would be."""
    text = value if isinstance(value, str | bytes) else json.dumps({"grid": value})
    entry = only_grid(text, field, puzzle, Choices(black=black, pick=pick))
    if entry.fault and not (entry.photo and puzzle):
        raise error_of(entry.fault)
    return entry
