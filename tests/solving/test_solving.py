"""Every engine, against known answers and against brute force."""

import itertools
import math
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings, strategies as st
from support import (
    ENGINES,
    blank,
    brute_force,
    dominoes,
    noise,
    permutations,
    pictures,
    puzzle,
    small_puzzles,
)

from nonosolve import (
    NonogramError,
    Puzzle,
    check,
    confirm,
    count,
    solutions,
    solve,
    uniqueness,
)
from nonosolve.logic.interface import Outcome
from nonosolve.logic.tuning import Turn
from nonosolve.solving import counting, methods

VERDICTS = ["unsolvable", "unique", "multiple"]
every_engine = pytest.mark.parametrize("engine", ENGINES)


def assert_answers(source, expected, **keywords):
    verdict = uniqueness(source, **keywords)
    assert verdict.status == VERDICTS[min(len(expected), 2)]
    witnesses = {grid.rows for grid in verdict.solutions}
    assert witnesses <= expected and len(witnesses) == min(len(expected), 2)
    counted = count(source, **keywords)
    assert (counted.count, counted.exact) == (len(expected), True)
    assert sorted(grid.rows for grid in solutions(source, **keywords)) == sorted(expected)
    solved = solve(source, **keywords)
    assert solved.grid.rows in expected if expected else solved.status == "unsolvable"
    if expected:
        confirmed = confirm(source, min(expected), **keywords)
        assert confirmed.uniqueness == verdict.status
        assert confirmed.other is None or confirmed.other.rows in expected - {min(expected)}


@every_engine
@pytest.mark.parametrize(
    ("rows", "columns", "grids"),
    [
        ("1/0/1", "1/0/1", ["#../.../..#", "..#/.../#.."]),
        ("1 1/2", "1/1/1/1", ["#..#/.##."]),
        ("3/0/1/1", "1 1/1/1 1", ["###/.../#../..#", "###/.../..#/#.."]),
        ("1r 1b/0/1b 1r", "1r 1b/1b 1r", ["rb/../br"]),
        ("1r 2b", "1r/1b/1b", ["rbb"]),
        ("1b 2b", "1b/1b/1b", []),
        ("2/1/1", "1/3/1", []),
        ("2/0", "1/0/1", []),
        ("65537", "1/0/0", []),
        ("0", "0", ["."]),
    ],
)
def test_known_cases(engine, rows, columns, grids):
    assert_answers(puzzle(rows, columns), {tuple(g.split("/")) for g in grids}, engine=engine)


@every_engine
@settings(max_examples=120)
@given(small_puzzles())
def test_engines_agree_with_brute_force(engine, source):
    assert_answers(source, brute_force(source), engine=engine)


@settings(max_examples=120)
@given(small_puzzles(pictures(st.integers(4, 7), st.integers(4, 6))))
def test_both_kernels_agree_with_the_second_opinion(kernel, source):
    assert_answers(source, {grid.rows for grid in solutions(source, engine="constraint")})


@pytest.mark.parametrize("size", [62, 63, 64, 65, 127, 128])
@pytest.mark.parametrize("inks", ["##", "rb"])
def test_lines_that_straddle_word_boundaries(kernel, size, inks):
    rows = [inks[0] * (size - 9) + "..." + inks[1] + ".....", "." * (size - 1) + inks[1]]
    wide = blank(Puzzle.from_grid(rows))
    expected = brute_force(wide)
    for engine in ENGINES:
        assert {grid.rows for grid in solutions(wide, engine=engine)} == expected
        tall = solutions(Puzzle(wide.columns, wide.rows), engine=engine)
        assert {tuple(map("".join, zip(*grid, strict=True))) for grid in tall} == expected


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (puzzle("1b 2b", "1b/1b/1b"), "row 1 needs 4 cells"),
        (puzzle("2/1/1", "1/3/1"), "4 filled cells by the rows, 5 by the columns"),
        (puzzle("1r", "1b"), "colour b"),
        (puzzle("2/0", "1/0/1"), "line logic fails at (row 1|column 2)"),
        (puzzle("1", "1", givens="."), "givens"),
    ],
)
def test_simple_reasons_are_given(source, reason):
    assert re.search(reason, solve(source).reason)


@every_engine
@pytest.mark.parametrize(
    ("source", "logic"),
    [
        (puzzle("2/1", "2/1"), "line"),
        (puzzle("1 1/2", "1/1/1/1"), "probing"),
        (permutations(2), None),
    ],
)
def test_unique_says_which_logic_was_needed(engine, source, logic):
    assert uniqueness(source, engine=engine).logic == logic


@pytest.mark.parametrize("engine", ["auto", "cpsat"])
def test_a_puzzle_that_needs_search(kernel, engine):
    result = uniqueness(dominoes(7), engine=engine)
    assert (result.status, result.logic) == ("unique", "search")


def test_the_schedule_reaches_cpsat(compiled, monkeypatch, retune):
    def gives_up(*_):
        return Outcome.PAUSED
        yield

    monkeypatch.setattr(methods, "exact_search", gives_up)
    monkeypatch.setattr(methods, "belief_propagation", gives_up)
    monkeypatch.setattr(methods, "projections", gives_up)
    retune(cpsat=Turn(1))
    for workers in (1, 3):
        assert uniqueness(dominoes(7), workers=workers).status == "unique"
        assert len(set(solutions(permutations(3), workers=workers))) == 6


def test_a_goal_never_decides_the_verdict():
    assert uniqueness(puzzle("1/1", "1/1", goal="#./.#")).status == "multiple"
    assert uniqueness(puzzle("2/1", "2/1", goal="../..")).solutions[0].rows == ("##", "#.")
    assert uniqueness(puzzle("2/1/1", "1/3/1", goal="###/.#./.#.")).status == "unsolvable"


def test_an_invalid_grid_is_not_confirmed():
    result = confirm(puzzle("2/1", "2/1"), ["##", ".#"])
    assert (result.check.ok, result.uniqueness, result.other) == (False, None, None)


def test_many_placements_are_never_listed(kernel):
    source = Puzzle([[1] * 15], [[1] if column % 4 == 0 else [] for column in range(60)])
    assert uniqueness(source).solutions[0].rows == ("#..." * 15,)
    with pytest.raises(NonogramError, match="too large for the constraint engine"):
        uniqueness(source, engine="constraint")


def test_a_grid_that_breaks_the_clues_is_never_handed_over(compiled, monkeypatch):
    monkeypatch.setattr(methods, "projections", lambda *_: (grid for grid in [bytes(9)]))
    with pytest.raises(RuntimeError, match="breaks the clues"):
        solve(permutations(3))


@pytest.mark.parametrize("side", [1, 4, 7, 12])
def test_every_clue_one_has_factorial_solutions(compiled, side):
    assert count(permutations(side)).count == math.factorial(side)


def test_independent_regions_multiply(kernel):
    tile = ["#####", "#....", "#.#..", "#..#.", "#...."]
    rows = [row * 8 + "#" for row in tile] * 5
    result = count(Puzzle.from_grid([*rows, rows[0]]))
    assert (result.count, result.exact) == (2**40, True)


@pytest.mark.parametrize("seed", range(12))
def test_counting_by_regions_agrees_with_enumeration(monkeypatch, seed):
    monkeypatch.setattr(counting, "_QUICK_STEPS", 3000 * (seed % 2))
    source = noise(10, 9, 0.3, seed, "#" if seed % 3 else "rrb")
    assert count(source).count == count(source, engine="cpsat").count


@every_engine
def test_a_count_stops_at_its_limit(engine):
    stopped, finished = (count(permutations(4), limit, engine=engine) for limit in (5, 25))
    assert (stopped.status, stopped.count, stopped.reason) == ("at_least", 5, None)
    assert (finished.status, finished.count) == ("exact", 24)


@pytest.mark.parametrize("engine", ["auto", "cpsat"])
def test_listing_is_lazy(engine):
    assert len(set(itertools.islice(solutions(permutations(12), engine=engine), 30))) == 30


def test_one_worker_and_one_seed_repeat(compiled):
    source = blank(noise(25, 25, 0.36, seed=3))
    answers = [uniqueness(source, workers=1, seed=seed).solutions for seed in (1, 1, 2)]
    assert answers[0] == answers[1] != answers[2]


@pytest.mark.parametrize("workers", [2, 4])
def test_a_race_gives_the_same_verdicts(compiled, workers):
    assert uniqueness(dominoes(11), workers=workers).status == "unique"
    source = blank(noise(30, 30, 0.38, seed=1))
    first, second = uniqueness(source, workers=workers).solutions
    assert first != second and check(source, first) and check(source, second)


def test_calls_from_several_threads():
    jobs = [(noise(6, 6, 0.35, seed), engine) for seed in range(8) for engine in ENGINES]

    def counted(job):
        return count(job[0], engine=job[1]).count

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(counted, jobs)) == list(map(counted, jobs))
