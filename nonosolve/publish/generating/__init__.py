"""Puzzles from nothing: random shapes, grown until logic solves them, kept if the grade fits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Unpack

from nonosolve.errors import LimitError, OptionError, OutOfTime, quoted
from nonosolve.grid import EMPTY, INK_OF, grid_of
from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.options import Keywords, Options, searching
from nonosolve.publish import difficulty as grading
from nonosolve.publish.auditing.symmetry import fingerprint
from nonosolve.publish.difficulty import GRADES, Difficulty
from nonosolve.publish.features import featureless
from nonosolve.publish.generating.shapes import below, neighbours, picture
from nonosolve.publish.repairing.requirement import open_cells
from nonosolve.publish.settings import check_settings
from nonosolve.puzzle import Puzzle
from nonosolve.results import Logic, SearchResult, Status
from nonosolve.serialising import Key
from nonosolve.solving import uniqueness
from nonosolve.solving.ladder import Ladder

MAX_COUNT, MAX_SIDE = 100_000, 200
_MOST_TRIES = 4000
_MOST_WEAR = 1000
_OPEN_CELLS_A_FILL = 60
_INKS = {
    "b": "#1f5fbf",
    "o": "#f28c1b",
    "g": "#2e9e4f",
    "r": "#d42a2a",
    "k": "#000000",
    "y": "#f5d920",
    "p": "#8e44ad",
    "c": "#5cc8e0",
    "n": "#7a4a21",
    "m": "#f29bc1",
}


@dataclass(frozen=True)
class GenerateResult(SearchResult):
    status: Status
    puzzle: Annotated[Puzzle | None, Key("generated")] = None  # proved, with its goal
    difficulty: Difficulty | None = None
    reason: str | None = None


@searching
def generate(
    width: int,
    height: int | None = None,
    *,
    count: int = 1,
    grade: str | None = None,
    colors: int = 1,
    **keywords: Unpack[Keywords],
) -> list[GenerateResult]:
    """`count` different puzzles, the same for a seed on every platform. Each has the time limit.

    Without a grade, line logic solves them. Once one has failed, so have the rest.
    """
    return list(generating(width, height, count, grade, colors, keywords))


def generating(
    width: int, height: int | None, count: int, grade: str | None, colors: int, keywords: Keywords
) -> Iterator[GenerateResult]:
    height = width if height is None else height
    check_settings(width, height, colors)
    if grade not in (None, *GRADES):
        raise OptionError(f"the grade {quoted(grade)} is not one of {', '.join(GRADES)}")
    if not isinstance(count, int) or not 1 <= count <= MAX_COUNT:
        raise OptionError(f"the count must be from 1 to {MAX_COUNT:,}, not {quoted(count)}")
    if max(width, height) > MAX_SIDE:
        raise LimitError(f"{width}x{height} is past generate's limit of {MAX_SIDE} cells a side")
    if colors > len(_INKS):
        raise OptionError(f"generate has {len(_INKS)} inks that can be told apart, not {colors}")
    chance = Random(f"{Options.start(**keywords).seed} {width} {height} {grade} {colors}")
    palette = dict(list(_INKS.items())[:colors]) if colors > 1 else {}
    source = _Source(chance, width, height, grade, palette)
    result = None
    for _ in range(count):
        if result is None or result.puzzle:
            try:
                result = source.next(keywords)
            except OutOfTime as stop:
                result = source.failure(f"before {stop}")
        yield result


@dataclass
class _Source:
    chance: Random
    width: int
    height: int
    grade: str | None
    palette: dict[str, str]
    seen: set[bytes] = field(default_factory=set)

    def next(self, keywords: Keywords) -> GenerateResult:
        options = Options.start(**keywords)
        inks = bytes(INK_OF[letter] for letter in self.palette or "#")
        for _ in range(_MOST_TRIES):
            options.deadline.check()
            intricacy = min(3, GRADES.index(self.grade or "medium") + below(self.chance, 2))
            cells = picture(self.chance, self.width, self.height, inks, intricacy)
            if not set(inks) <= set(cells) or not (solved := self._grown(cells, options)):
                continue
            if self.grade == "hard":
                self._wear_down(cells, solved[1], options)
                solved = self._grown(cells, options) or solved
            puzzle, problem, logic = solved
            if not set(inks) <= set(cells) or featureless(puzzle):
                continue
            if self.grade == "expert" and logic is Logic.LINE:
                continue
            difficulty = grading.grade(problem, logic, options.deadline)
            if self.grade in (None, difficulty.grade) and fingerprint(problem) not in self.seen:
                self.seen.add(fingerprint(problem))
                _prove(puzzle, keywords | {"time_limit": max(0, options.deadline.remaining())})
                return GenerateResult(Status.GENERATED, puzzle, difficulty)
        return self.failure(f"in {_MOST_TRIES:,} tries; a larger grid has more")

    def failure(self, when: str) -> GenerateResult:
        kind = " ".join(filter(None, ("further" * bool(self.seen), self.grade, "puzzle")))
        reason = f"no {kind} of {self.width}x{self.height} was found {when}"
        return GenerateResult(Status.FAILED, reason=reason)

    def _grown(self, cells: bytearray, options: Options) -> tuple[Puzzle, Problem, Logic] | None:
        """Widens the shapes where logic stalls. Only fixed points are used, never a search."""
        while True:
            puzzle = Puzzle.from_grid(grid_of(bytes(cells), self.width), palette=self.palette)
            ladder = Ladder(Problem.of(puzzle), options)
            if not (stalled := open_cells(ladder.after_lines)):
                return puzzle, ladder.problem, Logic.LINE
            if self.grade == "expert" and not (stalled := open_cells(ladder.after_all_probing)):
                return puzzle, ladder.problem, Logic.PROBING
            shore = [
                (cell, cells[other])
                for cell in stalled
                for other in neighbours(cell, self.width, len(cells))
                if cells[cell] == EMPTY != cells[other]
            ]
            if not shore:
                return None
            for _ in range(1 + len(stalled) // _OPEN_CELLS_A_FILL):
                cell, ink = shore[below(self.chance, len(shore))]
                cells[cell] = ink

    def _wear_down(self, cells: bytearray, problem: Problem, options: Options) -> None:
        """Rounds off corners, keeping each change after which line logic succeeds no sooner."""
        check, most = options.deadline.check, 0
        for _ in range(min(len(cells), _MOST_WEAR)):
            cell = below(self.chance, len(cells))
            around = [cells[other] for other in neighbours(cell, self.width, len(cells))]
            if not cells[cell] or around.count(EMPTY) < 2:
                continue
            worn = cells.copy()
            worn[cell] = EMPTY
            values = problem.to_values(grid_of(bytes(worn), self.width))
            trial = problem.with_lines(
                {line: problem.runs_in(line, values) for line in problem.lines_through(cell)}
            )
            board = new_board(trial)
            sweeps = len(board.sweeps(check))
            if sweeps >= most and board.propagate(check) and not open_cells(board):
                cells[cell], problem, most = EMPTY, trial, sweeps


def _prove(puzzle: Puzzle, keywords: Keywords) -> None:
    """Prove again, from the very puzzle that will be handed over and with the caller's engine."""
    status = uniqueness(puzzle, **keywords).status
    if status is Status.UNKNOWN:
        raise OutOfTime("the time limit ran out")
    if status is not Status.UNIQUE:
        raise RuntimeError("a generated puzzle failed its final proof; please report it")
