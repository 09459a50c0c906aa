"""The fewest marks to change so that some solution fits them all."""

from nonosolve.solving import first
from nonosolve.solving.ladder import Ladder


def fewest_changes(ladder: Ladder, marks: dict[int, int], solution: bytes) -> dict[int, int]:
    """The new value of each cell to change. `solution` is any one solution."""
    problem, check = ladder.problem, ladder.options.deadline.check
    board = ladder.after_probing
    assert board, "the puzzle has a solution"
    # Marks that logic rules out must go in any case. Often nothing else has to.
    possible = {cell: value for cell, value in marks.items() if board.domain(cell) >> value & 1}
    closest = first(ladder.with_givens(possible))
    if closest is None and first(ladder, solution) is None:
        closest = solution
    if closest is None:
        from nonosolve.engines.cpsat import Model

        model = Model.of(problem, board, ladder.options.seed, check)
        closest = ladder.verified(model.closest(possible, check))
    return {cell: closest[cell] for cell, value in marks.items() if closest[cell] != value}
