"""A worked solution as a report: the puzzle, and then a picture of each step."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from nonosolve.commands.question import Answer, Question
from nonosolve.errors import LimitError
from nonosolve.grid import Grid, with_cells
from nonosolve.puzzle import Puzzle, colours_of, starting_grid
from nonosolve.render.drawing import Drawing
from nonosolve.render.figure import Figure
from nonosolve.render.report import Item, Layout
from nonosolve.render.steps import step_drawing
from nonosolve.render.svg import to_svg
from nonosolve.render.thumbnail import BLUE, ORANGE, embedded, thumbnail
from nonosolve.results import LineStep

if TYPE_CHECKING:
    from nonosolve.hints import Explanation

WORKED = Layout(
    "Worked solution",
    "Grey cells are undecided. A step rests on the cells framed in blue, and adds those in orange.",
    ("source", "puzzle", "step", "technique", "reason"),
    {"error": "Not solved", "step": "Steps"},
    is_counted=False,
)
_CELL = 16  # points
_MOST_CELLS = 100 * 100  # since each step has a picture of them all


def worked(question: Question, answer: "Answer[Explanation]") -> Iterator[Item]:
    result, place = answer.result, [question.source, question.index + 1]
    if result is None or not result.grid:
        why = str(answer.error) if result is None else f"{result.status}: {result.reason}"
        yield Item(["error"], [*place, None, None, why], question.name, "", problems=[why])
        return
    puzzle = question.puzzle
    if puzzle.width * puzzle.height > _MOST_CELLS:
        raise LimitError(f"a worked solution of more than {_MOST_CELLS:,} cells is past the limit")

    def whole(title: str, grid: Grid | None) -> Item:
        shown = [("", partial(_figure, puzzle, grid))]
        return Item(["step"], [*place, None, None, title], title, question.name, captioned=shown)

    yield whole(puzzle.title or "The puzzle", None)
    grid = starting_grid(puzzle)
    for number, step in enumerate(result.steps, 1):
        grid = with_cells(grid, step.cells)
        rings = {cell[:2]: BLUE for cell in step.because} | {own[:2]: ORANGE for own in step.cells}
        links = [own] if (own := step.line_step) else step.chain
        yield Item(
            ["step"],
            [*place, number, step.technique, step.reason],
            f"{number}. {(step.technique or 'free choice').replace('_', ' ').capitalize()}",
            "",
            [] if step.line_step else [step.reason],
            pictures=[partial(thumbnail, puzzle, grid, "the grid", rings)],
            captioned=[(link.reason, partial(_line, puzzle, link)) for link in links],
        )
    yield whole("The solution", result.grid)


def _figure(puzzle: Puzzle, grid: Grid | None) -> str:
    figure = Figure(puzzle, grid)
    size = (_CELL * (side + 0.2) for side in (figure.across, figure.down))
    drawing = Drawing(next(size), next(size), list(figure.shapes(0, 0, _CELL)))
    return embedded(to_svg(drawing, "the puzzle"), "the puzzle", "whole")


def _line(puzzle: Puzzle, step: LineStep) -> str:
    name = f"{step.line.axis} {step.line.index + 1}"
    return embedded(to_svg(step_drawing(step, colours_of(puzzle)), name), name, "whole")
