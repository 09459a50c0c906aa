"""Finding the mistyped clue in a puzzle that has no solution.

A line is a suspect if the rest can be solved once its clue is ignored. Each suspect is given the
clues that those solutions show and the clues that a common slip would explain, and every
correction is solved before it is offered.
"""

from contextlib import closing, suppress
from dataclasses import replace
from itertools import combinations, groupby, islice, pairwise, product
from typing import NamedTuple

from nonosolve.clues import Blocks, clue_text, ink_totals
from nonosolve.errors import OutOfEffort, OutOfTime
from nonosolve.grid import UNDECIDED
from nonosolve.logic.problem import Problem
from nonosolve.options import Options
from nonosolve.publish.repairing import slips
from nonosolve.publish.repairing.conflicts import Conflict
from nonosolve.publish.repairing.miscounts import recounted
from nonosolve.publish.repairing.result import Fix, Miscount, RepairResult
from nonosolve.results import Cell, Status
from nonosolve.solving import first
from nonosolve.solving.closest import fewest_changes
from nonosolve.solving.ladder import Ladder
from nonosolve.text import counted

_FEW_FIXES = 5  # far-fetched corrections are offered only up to this many
_COMMON_SLIP = 2  # the greatest rarity of one
_EFFORTS = (2_000_000, 30_000_000, 500_000_000)
_SOLUTIONS_PER_SUSPECT = 4
_MOST_FOR_PAIRS = 40 * 40  # cells
_ODD_SIZE = 12


def diagnose(problem: Problem, goal: bytes | None, options: Options, why: str) -> RepairResult:
    hunt = _Hunt(problem, goal, options.exploring())
    conflict = Conflict(problem, options.exploring())
    givens: tuple[Cell, ...] = ()
    try:
        givens = _corrected_givens(problem, options.exploring())
        for effort in _EFFORTS:
            # Only a puzzle too hard for a quick look is given a longer one.
            if hunt.look(effort) or hunt.found or hunt.backwards or hunt.miscounts or givens:
                break
        conflict.minimise(needed={line for line, _ in hunt.found})
        if not (givens or hunt.backwards) and (pair := hunt.two_slips(conflict.lines)):
            hunt.found.clear()
            hunt.miscounts = [replace(own, likely=False) for own in hunt.miscounts]
            why += f"; two clues seem to be mistyped: {pair}"
    except OutOfTime:
        why += "; time ran out before every line was tried"
    ranked = sorted(hunt.found.values(), key=lambda found: found[0])
    is_a_guess = all(rank.differs_from_goal for rank, _ in ranked)
    fixes = [
        fix
        for at, (rank, fix) in enumerate(ranked)
        if at < _FEW_FIXES or (is_a_guess and rank.rarity <= _COMMON_SLIP)
    ]
    for (axis, slip), own in groupby(hunt.miscounts, lambda own: (own.axis, own.slip)):
        places = " or ".join(str(miscount.index + 1) for miscount in own)
        how = "a new" if slip == "missing" else "no"
        why += f"; it can be solved with {how} {axis} {places}"
    if givens:
        why += f"; the clues can be solved with {counted(len(givens), 'given')} changed"
    if hunt.backwards:
        why += f"; it can be solved if every {hunt.backwards} clue is read backwards"
    elif not (fixes or givens or hunt.miscounts):
        why += "; no correction of a single line was found"
    if not conflict.minimal:
        why += "; the conflict may hold more lines than it needs"
    return RepairResult(
        Status.SUGGESTED if fixes or hunt.backwards or hunt.miscounts or givens else Status.FAILED,
        givens=givens,
        fixes=tuple(fixes),
        miscounts=tuple(hunt.miscounts),
        backwards=hunt.backwards,
        conflict=tuple(map(problem.position, conflict.lines)),
        reason=why,
    )


def _corrected_givens(problem: Problem, options: Options) -> tuple[Cell, ...]:
    """The fewest givens to change, with their new values, if the clues alone can be solved."""
    marks = {cell: value for cell, value in enumerate(problem.givens) if value != UNDECIDED}
    ladder = Ladder(replace(problem, givens=b""), options, _EFFORTS[1])
    with suppress(OutOfEffort):
        if marks and (solution := first(ladder)):
            changes = fewest_changes(ladder, marks, solution)
            return tuple(problem.to_cell(cell, value) for cell, value in changes.items())
    return ()


class _Rank(NamedTuple):
    """The likeliest sorts first: published puzzles are unique, and show shapes, not noise."""

    differs_from_goal: bool
    is_ambiguous: bool
    rarity: int
    specks: int
    left_open: int  # cells, by line logic
    roughness: int

    @property
    def blemishes(self) -> int:
        return self.specks + self.roughness


class _Hunt:
    def __init__(self, problem: Problem, goal: bytes | None, options: Options) -> None:
        self._problem, self._goal, self._options = problem, goal, options
        self._suspects = list(range(len(problem.lines)))
        self._effort = 0
        self._settled = True
        self.found: dict[tuple[int, Blocks], tuple[_Rank, Fix]] = {}
        self.miscounts: list[Miscount] = []
        self._recounted: list[int] = []  # the blemishes of each
        self.backwards: str | None = None
        self._surplus = ink_totals(problem.lines[: problem.height])  # over the columns
        self._surplus.subtract(ink_totals(problem.lines[problem.height :]))

    def look(self, effort: int) -> bool:
        """Try every suspect. False if some search ran out of effort."""
        self._effort, self._settled = effort, True
        problem = self._problem
        if self._goal:
            for line in self._suspects:
                clue = problem.runs_in(line, self._goal)
                if clue != problem.lines[line]:
                    self._consider(line, clue, 0, "a clue that differs from the picture")
        axes = {"row": range(problem.height), "column": range(problem.height, len(problem.lines))}
        for axis, lines in axes.items():
            turned = problem.with_lines({n: (problem.lines[n] or ())[::-1] for n in lines})
            changed = sum(a != b for a, b in zip(turned.lines, problem.lines, strict=True))
            if changed > 1 and not self.backwards and self._solutions(turned, 1)[0]:
                self.backwards = axis
        self._suspects = [line for line in self._suspects if self._examine(line)]
        # A picture or given cells settle the size.
        if not (self._goal or problem.givens or self.backwards or self.miscounts):
            self.miscounts = self._miscounts()
        return self._settled

    def _miscounts(self) -> list[Miscount]:
        """The likeliest first. Of extra lines that are alike, that is the last: a page number."""
        fixes = [
            (rank.is_ambiguous, _oddness(self._problem) + rank.blemishes)
            for rank, _ in self.found.values()
            if rank.rarity <= _COMMON_SLIP
        ]
        found = []
        for miscount, other in recounted(self._problem):
            grids, complete = self._solutions(other, 2)
            if not grids:
                continue
            if miscount.slip == "missing":
                added = other.runs_in(other.lines.index(None), grids[0])
                miscount = replace(miscount, clue=other.to_clue(added))
            looks = not complete, _oddness(other) + _blemishes(grids[0], other)
            is_likely = all(looks <= fix for fix in fixes)
            found.append((looks, -miscount.index, replace(miscount, likely=is_likely)))
        self._recounted = [blemishes for (_, blemishes), *_ in found]
        return [miscount for *_, miscount in sorted(found, key=lambda own: own[:2])]

    def two_slips(self, conflict: list[int]) -> str | None:
        """Two lines that are each one block from right, if that beats every far-fetched fix."""
        problem, ranks = self._problem, [rank for rank, _ in self.found.values()]
        if any(rank.rarity <= _COMMON_SLIP for rank in ranks) or problem.size > _MOST_FOR_PAIRS:
            return None
        found = []
        for pair in combinations(range(len(problem.lines)), 2):
            if set(pair).isdisjoint(conflict):
                continue
            freed = problem.with_lines(dict.fromkeys(pair))
            for grid in self._solutions(freed, _SOLUTIONS_PER_SUSPECT, _EFFORTS[0])[0]:
                clues = [(line, problem.runs_in(line, grid)) for line in pair]
                if all(slips.distance(problem.lines[n] or (), own) == 1 for n, own in clues):
                    found.append((_blemishes(grid, problem), clues))
        rivals = [rank.blemishes for rank in ranks]
        rivals += [blemishes - _oddness(problem) - 1 for blemishes in self._recounted]
        if not found or any(rival < min(found)[0] for rival in rivals):
            return None
        named = ((problem.name(line), problem.to_clue(clue)) for line, clue in min(found)[1])
        return " and ".join(f"{name} may be {clue_text(clue)}" for name, clue in named)

    def _examine(self, line: int) -> bool:
        """Collect the line's corrections. False once it is cleared of suspicion."""
        problem = self._problem
        typed = problem.lines[line] or ()
        sign = -1 if line < problem.height else 1
        missing = {ink: sign * cells for ink, cells in self._surplus.items() if cells}
        has = ink_totals([typed])
        needs = [has[ink] + missing.get(ink, 0) for ink in range(problem.values)]
        if min(needs) < 0 or sum(needs) > len(problem.cells_in(line)):
            return False
        grids, complete = self._solutions(problem.with_lines({line: None}), _SOLUTIONS_PER_SUSPECT)
        if complete and not grids:
            return False
        shown = [problem.runs_in(line, grid) for grid in grids]
        for clue, rarity, name in slips.corrections(typed, missing):
            if clue in shown or not complete:
                self._consider(line, clue, rarity, name)
        for clue in shown:
            self._consider(line, clue, 2 + slips.distance(typed, clue), "several numbers wrong")
        return True

    def _consider(self, line: int, clue: Blocks, rarity: int, slip: str) -> None:
        problem = self._problem
        if (line, clue) in self.found or clue == problem.lines[line]:
            return
        corrected = problem.with_lines({line: clue})
        grids, complete = self._solutions(corrected, 2)
        if not grids:
            return
        unique = complete and len(grids) == 1
        board = Ladder(corrected, self._options).after_lines
        rank = _Rank(
            differs_from_goal=rarity > 0,
            is_ambiguous=not unique,
            rarity=rarity,
            specks=_specks(grids[0], problem),
            left_open=board.grid().count(UNDECIDED) if board else 0,
            roughness=_roughness(grids[0], problem),
        )
        fix = Fix(*problem.position(line), problem.to_clue(clue), slip, unique)
        self.found[line, clue] = (rank, fix)

    def _solutions(self, problem: Problem, most: int, effort: int = 0) -> tuple[list[bytes], bool]:
        """Up to `most` solutions, and whether there are provably no others."""
        grids: list[bytes] = []
        ladder = Ladder(problem, self._options, effort or self._effort)
        with suppress(OutOfEffort), closing(ladder.solutions()) as found:
            for grid in islice(found, most):
                grids.append(grid)
            return grids, len(grids) < most
        self._settled = False
        return grids, False


def _blemishes(grid: bytes, problem: Problem) -> int:
    return _specks(grid, problem) + _roughness(grid, problem)


def _oddness(problem: Problem) -> int:
    """Most puzzles are square, or have sides that are multiples of five. It counts as blemishes."""
    is_usual = problem.width == problem.height or problem.width % 5 == problem.height % 5 == 0
    return 0 if is_usual else _ODD_SIZE


def _specks(grid: bytes, problem: Problem) -> int:
    """How many filled cells touch no other, not even at a corner."""
    filled = {divmod(cell, problem.width) for cell, value in enumerate(grid) if value}
    around = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
    return sum(filled.isdisjoint((y + dy, x + dx) for dy, dx in around) for y, x in filled)


def _roughness(grid: bytes, problem: Problem) -> int:
    """How many pairs of neighbouring cells differ."""
    across = sum(a != b for a, b in pairwise(grid))
    return across + sum(a != b for a, b in zip(grid, grid[problem.width :], strict=False))
