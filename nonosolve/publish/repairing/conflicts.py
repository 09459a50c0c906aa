"""A minimal set of lines whose clues cannot all hold: drop each line that can be spared."""

from collections.abc import Collection

from nonosolve.errors import OutOfEffort
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.solving import first
from nonosolve.solving.ladder import Ladder

_EFFORTS = (1_000_000, 10_000_000)


class Conflict:
    """`lines` is a proved conflict at every moment, so running out of time loses nothing."""

    def __init__(self, problem: Problem, options: Options) -> None:
        self._problem, self._options = problem, options
        self.lines = list(range(len(problem.lines)))
        self.minimal = False

    def minimise(self, needed: Collection[int]) -> None:
        """`needed` are lines already known to be in every conflict."""
        self._shrink_by_line_logic(needed)
        untested = [line for line in self.lines if line not in needed]
        for effort in _EFFORTS:
            untested = [line for line in untested if not self._settle(line, effort)]
        self.minimal = not untested

    def _shrink_by_line_logic(self, needed: Collection[int]) -> None:
        """Dropping the lines far from the suspects first keeps the conflict small and local."""
        for line in sorted(self.lines, key=lambda line: -self._distance(line, needed)):
            if line not in needed and self._without(line, 0).after_lines is None:
                self.lines.remove(line)

    def _distance(self, line: int, needed: Collection[int]) -> int:
        axis = self._problem.position(line)[0]
        parallel = [other for other in needed if self._problem.position(other)[0] == axis]
        return min((abs(other - line) for other in parallel), default=0)

    def _settle(self, line: int, effort: int) -> bool:
        try:
            if first(self._without(line, effort)) is None:
                self.lines.remove(line)
        except OutOfEffort:
            return False
        return True

    def _without(self, line: int, effort: int) -> Ladder:
        ignored = set(range(len(self._problem.lines))).difference(self.lines) | {line}
        return Ladder(self._problem.with_lines(dict.fromkeys(ignored)), self._options, effort)
