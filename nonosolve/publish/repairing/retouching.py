"""Making a picture's puzzle unique by changing a few of its cells.

Each round takes the cells that stand in the way, tries changing those that lie on the edge of a
shape, and keeps the change after which logic leaves the least open. Then every change that is no
longer needed is taken back.
"""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from nonosolve.errors import OutOfTime
from nonosolve.grid import UNDECIDED
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.publish.mirrors import Mirrors
from nonosolve.publish.repairing.requirement import grid_on, trouble
from nonosolve.publish.repairing.strokes import is_a_link
from nonosolve.results import Logic
from nonosolve.solving.ladder import Ladder

Edits: TypeAlias = dict[int, int]  # the new value of each changed cell

_PROOF_EFFORT = 50_000_000
_SCORING_EFFORT = 2_000_000
_CANDIDATES = 48
_FINALISTS = 8
_LOCAL_CELLS = 150
_SPECK_PENALTY = 3  # in open cells: a lone dot spoils a picture more than a moved edge does


class _Trial(NamedTuple):
    """One change. Better ones sort first."""

    open_nearby: int
    open_overall: int
    roughness: int
    cell: int
    value: int
    penalty: int
    problem: Problem


class Retoucher:
    def __init__(
        self,
        problem: Problem,
        picture: bytes,
        protected: Collection[int],
        options: Options,
        connected: bool,
        mirrors: Mirrors,
    ) -> None:
        """With `connected`, no change cuts a stroke. Each is made in its `mirrors` too."""
        self._connected = connected
        self._twins = cache(partial(mirrors.twins, width=problem.width, height=problem.height))
        self._neighbours = cache(lambda cell: self._around([cell], reach=1))
        self._problem, self._picture, self._protected = problem, picture, protected
        self._options = options.exploring()
        self._chance = random.Random(options.seed)

    def repairs(self, logic: Logic) -> Iterator[Edits]:
        """Proved repairs, each smaller than the one before."""
        fewest = self._problem.size + 1
        whole = self._options
        for attempt, aim in enumerate((logic, Logic.LINE, logic, logic)):
            # Line logic needs more changes but no long proofs, so time is kept to fall back on it.
            hedged = attempt == 0 and logic is not Logic.LINE
            self._options = whole.within(whole.deadline.remaining() / 2) if hedged else whole
            try:
                edits = self._grow(aim, give_up_at=2 * fewest)
                for smaller in self._prune(edits, aim) if edits else ():
                    if len(smaller) < fewest:
                        fewest = len(smaller)
                        yield smaller
            except OutOfTime:
                if not hedged:
                    raise
            if fewest == 1:
                return

    def edited(self, edits: Edits) -> tuple[Problem, bytes]:
        picture = bytearray(self._picture)
        for cell, value in edits.items():
            picture[cell] = value
        return self._reclued(self._problem, picture, edits), bytes(picture)

    @staticmethod
    def _reclued(problem: Problem, picture: bytearray, cells: Collection[int]) -> Problem:
        lines = {line for cell in cells for line in problem.lines_through(cell)}
        return problem.with_lines({line: problem.runs_in(line, picture) for line in lines})

    def _trouble(self, edits: Edits, logic: Logic) -> list[int]:
        problem, picture = self.edited(edits)
        return trouble(Ladder(problem, self._options, _PROOF_EFFORT), picture, logic)

    def _grow(self, logic: Logic, give_up_at: int) -> Edits | None:
        edits: Edits = {}
        while cells := self._trouble(edits, logic):
            best = self._best_edit(edits, cells, logic)
            if best is None or len(edits) >= give_up_at:
                return None
            edits |= dict.fromkeys(self._twins(best.cell), best.value)
        return edits

    def _prune(self, edits: Edits, logic: Logic) -> Iterator[Edits]:
        yield edits
        for cell in list(edits):
            twins = self._twins(cell)
            fewer = {other: value for other, value in edits.items() if other not in twins}
            if cell == min(twins) and fewer and not self._trouble(fewer, logic):
                yield (edits := fewer)

    def _best_edit(self, edits: Edits, cells: list[int], logic: Logic) -> _Trial | None:
        problem, picture = self.edited(edits)
        # Against another solution, judge first by the neighbourhood alone: in a hard puzzle the
        # whole grid stays open whatever is changed.
        local = logic is Logic.SEARCH and len(cells) <= _LOCAL_CELLS
        around = [c for c in self._around(cells, 3) if problem.given(c) is None] if local else []
        trials = []
        for roughness, (kin, cell, value) in enumerate(self._candidates(picture, cells, edits)):
            changed = bytearray(picture)
            for twin in (twins := self._twins(cell)):
                changed[twin] = value
            trial = self._reclued(problem, changed, twins)
            penalty = 0 if kin else _SPECK_PENALTY * len(twins) ** 2
            nearby = 0
            if around:
                for other in around:
                    changed[other] = UNDECIDED
                window = replace(trial, givens=bytes(changed))
                nearby = self._left_open(window, probing=True) + penalty
            overall = self._left_open(trial, probing=False) + penalty
            trials.append(_Trial(nearby, overall, roughness, cell, value, penalty, trial))
        if logic is not Logic.LINE:
            trials = [
                t._replace(open_overall=self._left_open(t.problem, probing=True) + t.penalty)
                for t in sorted(trials)[:_FINALISTS]
            ]
        return min(trials, default=None)

    def _left_open(self, problem: Problem, probing: bool) -> int:
        ladder = Ladder(problem, self._options, _SCORING_EFFORT)
        return grid_on(ladder.after_probing if probing else ladder.after_lines).count(UNDECIDED)

    def _candidates(
        self, picture: bytes, cells: list[int], edits: Edits
    ) -> list[tuple[int, int, int]]:
        """Changes to try, as (neighbours that have the new value, cell, value), smoothest first."""
        problem = self._problem

        def editable(area: Collection[int]) -> list[int]:
            firsts = {min(self._twins(cell)) for cell in area}
            return sorted(c for c in firsts if c not in self._protected and c not in edits)

        area = editable(self._around(cells, reach=1) if len(cells) < _CANDIDATES else cells)
        if not area:
            lines = {line for cell in cells for line in problem.lines_through(cell)}
            area = editable({cell for line in lines for cell in problem.cells_in(line)})
        self._chance.shuffle(area)
        found = []
        for cell in area[: 8 * _CANDIDATES]:
            neighbours = [picture[other] for other in self._neighbours(cell)]
            values = {0, *neighbours} if problem.values > 2 else {0, 1}
            values = values - {picture[cell]} or {self._chance.randrange(1, problem.values)}
            if self._connected and picture[cell] and is_a_link(picture, problem.width, cell):
                values.discard(0)
            found += [(neighbours.count(value), cell, value) for value in sorted(values)]
        found.sort(key=lambda candidate: -min(candidate[0], 3))
        return sorted(found[:_CANDIDATES], key=lambda candidate: -candidate[0])

    def _around(self, cells: Collection[int], reach: int) -> set[int]:
        width, height = self._problem.width, self._problem.height
        return {
            row * width + column
            for cell in cells
            for row in range(max(cell // width - reach, 0), min(cell // width + reach + 1, height))
            for column in range(max(cell % width - reach, 0), min(cell % width + reach + 1, width))
        }
