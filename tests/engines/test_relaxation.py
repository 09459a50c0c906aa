"""Deductions from prices never lose a solution, and the relaxation finds the prices that count."""

import random

import pytest
from hypothesis import given, settings, strategies as st
from support import blank, brute_force, dominoes, noise, small_puzzles

import nonosolve
from nonosolve.engines.linear_programs import interior_duals
from nonosolve.engines.relaxation import Relaxation
from nonosolve.logic.interface import Outcome
from nonosolve.logic.pricing import ruled_out
from nonosolve.logic.tuning import Turn
from nonosolve.solving import methods, start


def never():
    pass


@settings(max_examples=150)
@given(source=small_puzzles(), seed=st.integers(0, 99))
def test_no_prices_rule_out_a_solution(source, seed):
    ladder = start(source, {})
    problem, board = ladder.problem, ladder.after_lines
    if board is None:
        return
    solutions = [problem.to_values(nonosolve.Grid(rows)) for rows in brute_force(source)]
    chance = random.Random(seed)
    wild = {
        (cell, ink): chance.randint(-1, 1) * (chance.random() < 0.2)
        for cell in range(problem.size)
        for ink in range(1, problem.values)
    }
    relaxation = Relaxation(problem, board, never)
    for prices in (wild, relaxation.prices_of(interior_duals(relaxation.program))):
        for cell, value in ruled_out(problem, board, prices, never):
            assert all(solution[cell] != value for solution in solutions)


@pytest.fixture
def counting_alone(monkeypatch, retune):
    def gives_up(*_):
        return Outcome.PAUSED
        yield

    search = methods.exact_search

    def only_after_counting(task):
        return gives_up() if task.board.grid().count(255) > task.problem.size / 2 else search(task)

    for name, method in (
        ("exact_search", only_after_counting),
        ("cpsat", gives_up),
        ("belief_propagation", gives_up),
        ("projections", gives_up),
        ("local_hunt", gives_up),
    ):
        monkeypatch.setattr(methods, name, method)
    retune(counting=Turn(1))


def test_counting_proves_the_dominoes_in_any_ink_and_with_a_wrong_given(counting_alone):
    plain = dominoes(12)
    red = [
        [[(length, "r") for length in clue] for clue in axis]
        for axis in (plain.rows, plain.columns)
    ]
    result = nonosolve.uniqueness(nonosolve.Puzzle(*red), workers=1)
    assert (result.status, result.proved_by) == ("unique", ("kernel",))
    at = result.solutions[0][12].index(".", 5)
    givens = ["?" * at + "r?"[row != 12] + "?" * (24 - at) for row in range(25)]
    assert (
        nonosolve.uniqueness(nonosolve.Puzzle(*red, givens=givens), workers=1).status
        == "unsolvable"
    )


def test_a_roomy_relaxation_is_left_alone():
    ladder = start(blank(noise(20, 20, 0.3)), {})
    assert not Relaxation(ladder.problem, ladder.after_lines, never).prices()
