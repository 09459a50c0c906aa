"""Help for a player. A grid in progress is judged against every solution, not the goal."""

from dataclasses import dataclass
from typing import Unpack

from nonosolve.errors import OptionError, OutOfTime, quoted
from nonosolve.grid import UNDECIDED, Grid, GridLike
from nonosolve.hints.coach import Coach, Hint
from nonosolve.options import Keywords, searching
from nonosolve.puzzle import Puzzle, fitted
from nonosolve.results import Line, Logic, Prover, SearchResult, Status, Technique
from nonosolve.solving import first, start
from nonosolve.solving.closest import fewest_changes
from nonosolve.solving.ladder import Ladder
from nonosolve.text import counted

__all__ = ["Explanation", "Hint", "explain", "hint"]
_NEEDS: dict[Technique | None, str] = {
    Technique.WHAT_IF: "a what-if",
    Technique.CASES: "a what-if",
    Technique.SEARCH: "a search",
}


@dataclass(frozen=True)
class Explanation(SearchResult):
    status: Status  # as for `solve`
    steps: tuple[Hint, ...] = ()
    grid: Grid | None = None
    reason: str | None = None
    proved_by: tuple[Prover, ...] | None = None


@searching
def hint(
    puzzle: Puzzle,
    grid: GridLike | None = None,
    *,
    reveal: str = "cells",
    **keywords: Unpack[Keywords],
) -> Hint:
    """The fewest marks to undo, or else the easiest next step. `reveal="line"` only says where."""
    if reveal not in ("cells", "line"):
        raise OptionError(f"reveal must be cells or line, not {quoted(reveal)}")
    ladder = start(puzzle, keywords)
    problem = ladder.problem
    game = None if grid is None else fitted(puzzle, grid)
    values = problem.to_values(game) if game else problem.givens
    marks = {cell: value for cell, value in enumerate(values) if value != UNDECIDED}
    try:
        result = _advise(puzzle, ladder, marks)
    except OutOfTime as stop:
        return Hint(Status.UNKNOWN, str(stop))
    if reveal == "cells" or not result.cells:
        return result._about(puzzle, game)
    axis, index = line = result.line or Line("row", result.cells[0].row)
    advice = "there is a mistake in" if result.status is Status.MISTAKE else "look at"
    needs = _NEEDS.get(result.technique, "")
    reason = f"{advice} {axis} {index + 1}{needs and f'; it needs {needs}'}"
    return Hint(result.status, reason, logic=result.logic, line=line)._about(puzzle, game)


def _advise(puzzle: Puzzle, ladder: Ladder, marks: dict[int, int]) -> Hint:
    problem = ladder.problem
    if all(problem.given(cell) in (None, value) for cell, value in marks.items()):
        marked = ladder.with_givens(marks)
        if solution := first(marked):
            unmarked = [
                c for c in range(problem.size) if problem.given(c) is not None and c not in marks
            ]
            if unmarked:
                cells = tuple(problem.to_cell(cell, solution[cell]) for cell in unmarked)
                return Hint(Status.STEP, "the puzzle gives these cells", cells, Logic.LINE)
            return Coach(marked.problem, puzzle.palette, solution, ladder.options).next_step()
    solution = first(ladder)
    if solution is None:
        return Hint(Status.UNSOLVABLE, ladder.reason())
    wrong = fewest_changes(ladder, marks, solution)
    return Hint(
        Status.MISTAKE,
        f"no solution fits these marks; undo {counted(len(wrong), 'mark')} to get back on track",
        tuple(problem.to_cell(cell, marks[cell]) for cell in wrong),
    )


@searching
def explain(puzzle: Puzzle, **keywords: Unpack[Keywords]) -> Explanation:
    """Solve a puzzle as a sequence of hints."""
    ladder = start(puzzle, keywords)
    steps: list[Hint] = []
    try:
        solution = first(ladder)
        if solution is None:
            return Explanation(
                Status.UNSOLVABLE, reason=ladder.reason(), proved_by=ladder.proved_by
            )
        coach = Coach(ladder.problem, puzzle.palette, solution, ladder.options)
        while (step := coach.play_step()).status is not Status.DONE:
            steps.append(step)
    except OutOfTime as stop:
        return Explanation(Status.UNKNOWN, tuple(steps), reason=str(stop))
    return Explanation(Status.SOLVED, tuple(steps), ladder.problem.to_grid(solution))
