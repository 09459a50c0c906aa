"""The shortest what-if: a supposed mark, the line steps that follow, and a line that cannot fit."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nonosolve.grid import UNDECIDED
from nonosolve.hints.lines import Lines, needed, with_only
from nonosolve.logic.interface import Check
from nonosolve.results import LineStep, Technique


class _Cause(NamedTuple):
    sweep: int
    line: int


_SUPPOSED = _Cause(0, -1)


class _Trial:
    """What follows from one supposed mark. A sweep studies every changed line at once."""

    def __init__(self, lines: Lines, real: Sequence[bytes], cell: int, value: int) -> None:
        self._lines, self._real, self._problem = lines, real, lines.problem
        self.cell, self.value = cell, value
        self._values, self._causes = {cell: value}, {cell: _SUPPOSED}
        self.changed, self._sweeps = set(self._problem.lines_through(cell)), 0

    def sweep(self) -> list[list[LineStep]]:
        """A chain for each line that cannot be finished. If there is any, the trial is over."""
        self._sweeps += 1
        marks = {line: self._marks(line, self._values) for line in sorted(self.changed)}
        self.changed = set()
        if failed := [line for line, own in marks.items() if not self._lines.study(line, own)]:
            return [self._chain(line) for line in failed]
        for line, own in marks.items():
            for found in self._lines.findings(line, own):
                cell = self._problem.cells_in(line)[found.cell]
                self._values.setdefault(cell, found.value)
                self._causes.setdefault(cell, _Cause(self._sweeps, line))
                self.changed.update(self._problem.lines_through(cell))
        return []

    def _marks(self, line: int, supposed: Mapping[int, int]) -> bytes:
        return bytes(map(supposed.get, self._problem.cells_in(line), self._real[line]))

    def _known(self, cells: Iterable[int], cause: _Cause) -> dict[int, int]:
        """Those of the cells that were supposed or derived before its sweep."""
        sweeps = ((cell, self._causes.get(cell, cause).sweep) for cell in cells)
        return {cell: self._values[cell] for cell, sweep in sweeps if sweep < cause.sweep}

    def _spare(self, line: int, wanted: Iterable[int]) -> list[int]:
        """The derived cells of a line, those first whose loss would shorten the chain most."""
        cells = self._problem.cells_in(line)
        derived = [at for at, cell in enumerate(cells) if cell in self._causes]
        return sorted(derived, key=lambda at: (cells[at] in wanted, -self._causes[cells[at]].sweep))

    def _chain(self, failed: int) -> list[LineStep]:
        """Works back from the contradiction, keeping only the links that it needs."""
        lines, cells = self._lines, self._problem.cells_in(failed)
        marks = self._marks(failed, self._values)
        order = [*self._spare(failed, ()), *range(len(marks))]
        cited = needed(marks, order, lambda kept: not lines.study(failed, kept))
        wanted = {cells[at] for at in cited} & self._causes.keys()
        chain = [self._dead_end(failed, cited, wanted)]
        while wanted and (cause := max(map(self._causes.__getitem__, wanted))) != _SUPPOSED:
            line, cells = cause.line, self._problem.cells_in(cause.line)
            places = {at for at, c in enumerate(cells) if c in wanted and self._causes[c] == cause}
            marks = self._marks(line, self._known(cells, cause))
            found = [own for own in lines.findings(line, marks) if own.cell in places]
            cited = lines.forcing(line, marks, found, self._spare(line, wanted))
            wanted -= {cells[at] for at in places}
            wanted |= {cells[at] for at in cited} & self._causes.keys()
            # A reader sees only what the chain derives, so the argument must use no more.
            marks = self._marks(line, self._known(wanted, cause))
            spare = [at for at in range(len(marks)) if at not in cited]
            chain[:0] = [
                lines.step(line, marks, own, lines.forcing(line, marks, own, spare))
                for own in lines.offers(line, marks, places)
            ]
        return chain

    def _dead_end(self, line: int, cited: list[int], derived: set[int]) -> LineStep:
        """Without the last of its derived marks, the line nearly always forces the opposite."""
        lines, cells = self._lines, self._problem.cells_in(line)
        marks = with_only(self._marks(line, self._values), cited)
        last = cells.index(max(derived, key=self._causes.__getitem__))
        before = marks[:last] + bytes([UNDECIDED]) + marks[last + 1 :]
        because = lines.cells(line, ((at, marks[at]) for at in cited))
        for found in lines.offers(line, before, [last]):
            step = lines.step(line, before, found, set(cited) - {last})
            reason = f"{step.reason} But we made it {lines.wording.state(marks[last])}."
            return step._replace(because=because, cells=(), reason=reason, marks=lines.text(marks))
        reason = f"{lines.wording.premise(line, marks, cited)} Its blocks cannot fit these marks."
        place = self._problem.position(line)
        return LineStep(place, Technique.WHOLE_LINE, because, (), reason, lines.text(marks), ())


def shortest(
    lines: Lines, real: Sequence[bytes], suppositions: Iterable[tuple[int, int]], check: Check
) -> tuple[int, int, list[LineStep]] | None:
    """The cell, its supposed value and the chain. `real` has the marks of each line."""
    trials = [_Trial(lines, real, *supposed) for supposed in suppositions]
    best: tuple[int, int, list[LineStep]] | None = None
    sweeps = 0
    # A chain has a link for each of its sweeps, so a longer trial cannot do better.
    while trials and not (best and sweeps + 1 >= len(best[2])):
        sweeps += 1
        for trial in trials:
            check()
            for chain in trial.sweep():
                if not best or len(chain) < len(best[2]):
                    best = trial.cell, trial.value, chain
        trials = [trial for trial in trials if trial.changed]
    return best
