"""python-constraint, as a second opinion on small puzzles. It shares no solving code.

Each line is a variable whose values are its placements, and each cell is a constraint that its row
and its column agree.
"""

from collections.abc import Callable, Collection, Generator, Iterator
from itertools import combinations_with_replacement, pairwise
from math import comb

from nonosolve.clues import Blocks
from nonosolve.errors import LimitError, OptionError
from nonosolve.logic.problem import Problem
from nonosolve.options import Options

MAX_CELLS = 900
MAX_PLACEMENTS = 50_000


def solutions(
    problem: Problem, options: Options, known: Collection[bytes] = ()
) -> Generator[bytes, None, None]:
    try:
        import constraint
    except ModuleNotFoundError:  # as on an Intel Mac
        raise OptionError("this engine needs a package: pip install python-constraint") from None

    check = options.deadline.check
    _refuse_if_large(problem)
    model = constraint.Problem(constraint.BacktrackingSolver())
    for line, clue in enumerate(problem.lines):
        cells = problem.cells_in(line)
        givens = [
            (i, value) for i, c in enumerate(cells) if (value := problem.given(c)) is not None
        ]
        fitting = []
        for placement in _placements(clue or (), len(cells)):
            check()
            if all(placement[i] == value for i, value in givens):
                fitting.append(placement)
        if not fitting:
            return
        model.addVariable(line, fitting)
    for row in range(problem.height):
        for column in range(problem.width):
            model.addConstraint(_agreement(row, column, check), (row, problem.height + column))
    for solution in model.getSolutionIter():
        grid = b"".join(solution[row] for row in range(problem.height))
        if grid not in known:
            yield grid


def _agreement(row: int, column: int, check: Callable[[], None]) -> Callable[..., bool]:
    def agree(across: bytes, down: bytes) -> bool:
        check()
        return across[column] == down[row]

    return agree


def _refuse_if_large(problem: Problem) -> None:
    if problem.size > MAX_CELLS:
        excess = f"more than {MAX_CELLS} cells"
    elif (
        sum(
            comb(max(_slack(clue, len(problem.cells_in(line))), 0) + len(clue), len(clue))
            for line, clue in enumerate(problem.lines)
            if clue
        )
        > MAX_PLACEMENTS
    ):
        excess = f"more than {MAX_PLACEMENTS:,} line placements"
    else:
        return
    raise LimitError(f"too large for the constraint engine: {excess}; use the engine auto")


def _tight_blocks(clue: Blocks) -> list[bytes]:
    """Each block's cells, with the gap that it needs before it."""
    pairs = pairwise([(0, 0), *clue])
    return [
        bytes(int(ink == before)) + bytes([ink]) * length for (_, before), (length, ink) in pairs
    ]


def _slack(clue: Blocks, size: int) -> int:
    gaps = sum(before == ink for (_, before), (_, ink) in pairwise(clue))
    return size - gaps - sum(length for length, _ in clue)


def _placements(clue: Blocks, size: int) -> Iterator[bytes]:
    slack = _slack(clue, size)
    if slack < 0:
        return
    blocks = _tight_blocks(clue)
    for shifts in combinations_with_replacement(range(slack + 1), len(clue)):
        steps = zip(pairwise((0, *shifts)), blocks, strict=True)
        line = b"".join(bytes(shift - before) + block for (before, shift), block in steps)
        yield line.ljust(size, b"\0")
