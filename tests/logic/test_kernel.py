"""The compiled kernel and its twin, against each other and against brute force."""

import itertools
import random

import pytest
from hypothesis import given, settings, strategies as st
from support import (
    blank,
    brute_force,
    dominoes,
    fits,
    noise,
    pictures,
    placements,
    runs,
    small_puzzles,
)

from nonosolve import Puzzle
from nonosolve.logic import UNLIMITED, twin
from nonosolve.logic.interface import Course, Outcome
from nonosolve.logic.problem import Problem

WORD_BOUNDARIES = [*range(61, 67), *range(125, 131), 255, 256, 575, 576, 1023, 1024]


def never():
    pass


def board_of(kernel, problem):
    return kernel.Board(
        problem.width, problem.height, problem.values, problem.lines, problem.givens
    )


def ready(kernel, source):
    problem = Problem.of(source)
    board = board_of(kernel, problem)
    return problem, board if board.propagate(never) else None


def line_domains(kernel, blocks, domains):
    """Line logic on a single row whose columns have no clues."""
    board = kernel.Board(len(domains), 1, 3, [blocks] + [None] * len(domains), b"")
    for cell, domain in enumerate(domains):
        board.narrow(cell, domain)
    return [board.domain(cell) for cell in range(len(domains))] if board.propagate(never) else None


def test_line_logic_is_complete(kernel):
    board = kernel.Board(
        7, 1, 2, [[(1, 1), (1, 1)]] + [None] * 7, bytes([255] * 3 + [1] + [255] * 3)
    )
    assert board.propagate(never)
    assert board.grid() == bytes([255, 255, 0, 1, 0, 255, 255])


@settings(max_examples=300)
@given(st.text(".rb", min_size=1, max_size=10), st.integers(0, 10**6))
def test_line_logic_keeps_exactly_what_some_placement_has(kernel, line, seed):
    chance = random.Random(seed)
    domains = [chance.choice([7, 7, 7, 7, chance.randint(1, 7)]) for _ in line]
    allowed = [
        [1 << ".rb".index(symbol) for symbol in placement]
        for placement in placements(runs(line), len(line))
    ]
    allowed = [bits for bits in allowed if all(b & d for b, d in zip(bits, domains, strict=True))]
    expected = [sum(set(bits)) for bits in zip(*allowed, strict=True)] or None
    blocks = [(length, ".rb".index(ink)) for length, ink in runs(line)]
    assert line_domains(kernel, blocks, domains) == expected


@pytest.mark.parametrize("size", WORD_BOUNDARIES)
def test_long_lines_agree_with_the_twin(compiled, size):
    chance = random.Random(size)
    for _ in range(40):
        line = ""
        while len(line) < size:
            line += chance.choice("..rb") * chance.choice([1, 2, 5, 30, 64, 70, size])
        line = line[:size]
        known = chance.choice([0, 0.02, 0.3])
        domains = [1 << ".rb".index(s) if chance.random() < known else 7 for s in line]
        domains[chance.randrange(size)] = chance.randint(1, 7)
        blocks = [(length, ".rb".index(ink)) for length, ink in runs(line)]
        assert line_domains(compiled, blocks, domains) == line_domains(twin, blocks, domains)


@settings(max_examples=150)
@given(small_puzzles(pictures(st.integers(3, 9), st.integers(3, 9))))
def test_both_kernels_deduce_the_same(compiled, source):
    def deductions(kernel):
        problem, board = ready(kernel, source)
        if board is None:
            return None
        regions = [cells for _, cells in board.regions(range(problem.size), never)]
        lines = (
            board.grid(),
            regions,
            board.freedom(never),
            board_of(kernel, problem).sweeps(never),
        )
        if kernel.Prober(board).run(UNLIMITED, never) == Outcome.EXHAUSTED:
            return lines
        return lines, [board.domain(cell) for cell in range(problem.size)]

    assert deductions(compiled) == deductions(twin)


@settings(max_examples=200)
@given(small_puzzles(), st.sampled_from([1, 50, UNLIMITED]))
def test_search_lists_every_solution_however_it_is_sliced(kernel, source, work):
    problem, board = ready(kernel, source)
    found = []
    if board is not None:
        search = kernel.Search(board, never)
        while (outcome := search.run(work, never)) != Outcome.EXHAUSTED:
            if outcome == Outcome.FOUND:
                found.append(problem.to_grid(search.solution()).rows)
                search.forbid(search.solution())
    assert sorted(found) == sorted(brute_force(source))


@given(small_puzzles())
def test_probing_never_rules_out_a_solution(kernel, source):
    problem, board = ready(kernel, source)
    expected = brute_force(source)
    if board is None or kernel.Prober(board).run(UNLIMITED, never) == Outcome.EXHAUSTED:
        assert not expected
    else:
        assert all(fits(grid, problem.to_grid(board.grid())) for grid in expected)


def test_a_slice_that_ends_is_a_pause_not_a_verdict(kernel):
    _, board = ready(kernel, dominoes(12))
    assert kernel.Prober(board.copy()).run(10, never) == Outcome.PAUSED
    assert kernel.Search(board, never).run(10, never) == Outcome.PAUSED


@pytest.mark.parametrize("course", Course)
def test_only_the_contrary_course_leaves_the_aim(compiled, course):
    _, board = ready(compiled, Puzzle([[1]] * 6, [[1]] * 6))
    aim = bytes(row == column for row in range(6) for column in range(6))
    search = compiled.Search(board, never)
    search.aim_at(aim, never)
    search.steer(course)
    assert search.run(UNLIMITED, never) == Outcome.FOUND
    assert (search.solution() == aim) == (course is not Course.CONTRARY)


def test_a_long_proof_survives_restarts_and_forgetting(compiled):
    _, board = ready(compiled, dominoes(12))
    search = compiled.Search(board, never)
    assert search.run(UNLIMITED, never) == Outcome.FOUND
    search.forbid(search.solution())
    assert search.run(UNLIMITED, never) == Outcome.EXHAUSTED


@pytest.mark.parametrize("inks", ["#", "rgb"])
def test_belief_propagation_and_its_finish_find_solutions(compiled, inks):
    solved_by_belief = 0
    for seed in range(8):
        problem, board = ready(compiled, blank(noise(20, 18, 0.3, seed, inks)))
        belief = compiled.Belief(board, seed, 16, never)
        belief.restart()
        solved = belief.run(300, 0.03, 0.1, never)
        assert problem.accepts(belief.guess()) == solved
        solved_by_belief += solved
        belief.restart()
        belief.run(4, 0.03, 0.1, never)
        finish = compiled.Finish(board, never)
        finish.start(belief, seed / 7)
        assert finish.run(UNLIMITED, never) == Outcome.FOUND
        assert problem.accepts(finish.solution())
    assert solved_by_belief >= 3


@pytest.mark.parametrize("inks", ["#", "rb"])
def test_every_vector_width_computes_the_same_beliefs(compiled, inks):
    _, board = ready(compiled, blank(noise(70, 23, 0.25, inks=inks)))
    guesses = set()
    for lanes in (4, 8, 16):
        belief = compiled.Belief(board, 1, lanes, never)
        belief.restart()
        belief.run(20, 0.01, 0.2, never)
        guesses.add(belief.guess())
    assert len(guesses) == 1


def test_the_hunt_finds_a_switch_and_invents_none(compiled):
    for source, expected in (
        (noise(20, 20, 0.2), Outcome.FOUND),
        (Puzzle.from_grid(["#..#", ".##."]), Outcome.PAUSED),
    ):
        problem, board = ready(compiled, source)
        known = problem.to_values(source.goal)
        hunt = compiled.Hunt(board, known, 0, never)
        assert hunt.run(1_000_000, never) == expected
        assert expected == Outcome.PAUSED or (
            problem.accepts(hunt.solution()) and hunt.solution() != known
        )


@pytest.mark.parametrize(("side", "totals"), [(3, (445, 384, 384)), (4, (58_196, 52_362, 51_234))])
def test_exhaustive_counts(compiled, side, totals):
    pictures_of = {}
    clue_of = {
        row: tuple((n, 1) for n in runs(row)) for row in itertools.product(".#", repeat=side)
    }
    for rows in itertools.product(clue_of, repeat=side):
        lines = tuple(clue_of[line] for line in (*rows, *zip(*rows, strict=True)))
        pictures_of[lines] = pictures_of.get(lines, 0) + 1
    unique = by_lines = 0
    for lines, expected in pictures_of.items():
        board = compiled.Board(side, side, 2, lines, b"")
        assert board.propagate(never)
        by_lines += 255 not in board.grid()
        search, found = compiled.Search(board, never), 0
        while search.run(UNLIMITED, never) == Outcome.FOUND:
            search.forbid(search.solution())
            found += 1
        assert found == expected
        unique += found == 1
    assert (len(pictures_of), unique, by_lines) == totals


@pytest.mark.parametrize(
    "arguments",
    [
        (0, 1, 2, [[]], b""),
        (1, 1, 2, [[]], b""),
        (1, 1, 2, [[(1, 2)], []], b""),
        (1, 1, 2, [[], []], b"\7"),
    ],
)
def test_the_kernel_refuses_malformed_arrays(compiled, arguments):
    with pytest.raises(ValueError, match="bad"):
        compiled.Board(*arguments)


@pytest.mark.parametrize("inks", ["#", "abc"])
def test_both_kernels_give_the_same_arguments(compiled, inks):
    chance, techniques = random.Random(0), set()
    for seed in range(1500):
        puzzle = noise(chance.choice([9, 20, 70]), 1, 0.6, seed, inks=inks)
        problem = Problem.of(puzzle)
        cells = problem.to_values(puzzle.goal)
        marks = bytes(cell if chance.random() < 0.4 else 255 for cell in cells)
        found = compiled.study(problem.lines[0], marks, problem.values)
        assert found == twin.study(problem.lines[0], marks, problem.values)
        techniques |= {finding[0] for finding in found[2]}
    assert len(techniques) >= 7


@pytest.mark.parametrize("inks", ["#", "abc"])
def test_both_kernels_take_the_same_rounds(compiled, inks):
    kinds = set()
    for seed in range(30):
        problem = Problem.of(noise(18, 14, 0.55, seed, inks=inks))
        shape = problem.width, problem.height, problem.values, problem.lines, problem.givens
        ours, twins = (own.rounds(own.Board(*shape), never) for own in (compiled, twin))
        assert ours == twins
        kinds |= {technique for technique, _ in ours}
    assert len(kinds) > 4
