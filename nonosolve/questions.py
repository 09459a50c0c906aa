"""One question about one puzzle, in a form that can travel to a worker process."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import nonosolve
from nonosolve.errors import NonogramError
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle
from nonosolve.text import numbered


@dataclass(frozen=True)
class Question:
    command: str
    puzzle: Puzzle | None  # None when the input was bad, and `error` says why
    grid: Grid | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # the library function's keywords
    source: str = ""
    index: int = 0
    error: str | None = None
    grid_source: str | None = None
    grid_index: int = 0
    from_matrix: bool = False  # the grid was a bare matrix, which --black 1 would invert

    @property
    def name(self) -> str:
        return numbered(self.source, self.index)

    @property
    def subject(self) -> str:
        """The name of the submitted grid if it has a file of its own, else that of the puzzle."""
        return numbered(self.grid_source, self.grid_index) if self.grid_source else self.name


@dataclass(frozen=True)
class Answer:
    result: Any = None  # what the library returned
    error: str | None = None
    seconds: float = 0.0


def answer(question: Question, workers: int) -> Answer:
    if question.puzzle is None or question.error:
        return Answer(error=question.error)
    try:
        ask = _bound(question, question.puzzle, {**question.settings, "workers": workers})
        started = time.perf_counter()
        result = ask()
    except NonogramError as error:
        where = question.subject
        return Answer(error=f"{where}: {error}" if where else str(error))
    return Answer(result, seconds=time.perf_counter() - started)


def _bound(question: Question, puzzle: Puzzle, settings: dict[str, Any]) -> Callable[[], object]:
    """The library call, imported and ready, so that the clock times only the work."""
    match question.command:
        case "check":
            if question.grid is None:
                raise NonogramError("there is no submitted grid to check (a goal is not one)")
            if settings.pop("unique", False):
                return partial(nonosolve.confirm, puzzle, question.grid, **settings)
            return partial(nonosolve.check, puzzle, question.grid)
        case "hint":
            return partial(nonosolve.hint, puzzle, question.grid, **settings)
        case "unique":
            return partial(nonosolve.uniqueness, puzzle, **settings)
        case "make":
            settings["require"] = settings.get("require") or "line"
            return partial(nonosolve.repair, puzzle, **settings)
        case "audit":
            from nonosolve.publish.auditing import audit_one

            return partial(audit_one, puzzle, **settings)
    return partial(getattr(nonosolve, question.command), puzzle, **settings)
