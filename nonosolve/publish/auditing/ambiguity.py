"""The ambiguity map: the cells that really differ between solutions, grouped into regions."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from nonosolve.errors import OutOfTime
from nonosolve.grid import Grid
from nonosolve.results import Position
from nonosolve.solving.ladder import Ladder
from nonosolve.solving.variation import Variation


@dataclass(frozen=True)
class AmbiguityMap:
    regions: tuple[tuple[Position, ...], ...] = ()
    unsettled: tuple[Position, ...] = ()  # time ran out before these were shown to vary or not
    cut_short: str | None = None  # why the map is not finished

    @property
    def cells(self) -> tuple[Position, ...]:
        return tuple(sorted(cell for region in self.regions for cell in region))


def map_ambiguity(ladder: Ladder, solutions: Sequence[Grid]) -> AmbiguityMap:
    problem = ladder.problem
    variation = Variation(ladder, [problem.to_values(grid) for grid in solutions])
    regions: Sequence[Collection[int]] = []
    cut_short = None
    try:
        variation.settle()
        if variation.board:
            found = variation.board.regions(range(problem.size), ladder.options.deadline.check)
            regions = [cells for _, cells in found]
    except OutOfTime as stop:
        cut_short = f"{stop} before the map of what varies was finished"

    def positions(cells: Collection[int]) -> tuple[Position, ...]:
        return tuple(Position(*divmod(cell, problem.width)) for cell in sorted(cells))

    # Independence cannot be shown for a map that is not finished, so that is one region.
    regions = regions or [variation.varying]
    return AmbiguityMap(tuple(map(positions, regions)), positions(variation.unsettled), cut_short)
