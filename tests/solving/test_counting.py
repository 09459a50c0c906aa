"""Counting by regions may be stopped after any step, so its lower bound must always be true."""

from support import brute_force, noise

from nonosolve.logic import new_board
from nonosolve.logic.problem import Problem
from nonosolve.solving.counting import RegionCounter

# The later seeds have a branch with no solution, which line logic does not refute at once.
SEEDS = [*range(25), 192, 254, 286, 333, 493, 524]


def never_stop():
    pass


def test_the_lower_bound_never_passes_the_count(kernel):
    for seed in SEEDS:
        source = noise(6, 5, 0.3, seed)
        true_count = len(brute_force(source))
        board = new_board(Problem.of(source))
        assert board.propagate(never_stop)
        witness = bytes(cell == "#" for cell in "".join(source.goal))
        counter = RegionCounter(board, witness, never_stop)
        while not counter.advance(1):
            assert 1 <= counter.lower_bound() <= true_count, seed
        assert counter.lower_bound() == true_count, seed
