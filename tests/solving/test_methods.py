"""Each method, alone and with the tuning shrunk, against brute force on small puzzles."""

import math
import random
from collections import defaultdict
from functools import cache
from itertools import count, islice, product

import pytest
from support import blank, brute_force, dominoes, noise

import nonosolve
from nonosolve import Puzzle, solutions
from nonosolve.logic.interface import Outcome
from nonosolve.logic.tuning import COMPILED, Plan, Turn
from nonosolve.solving import methods, start

# Steps so short that small puzzles pause, and pass through every phase.
SHRUNK = COMPILED._replace(
    probing_work=0,
    step=300,
    race_after=600,
    first_sweeps=1,
    least_sweeps_a_step=1,
    steered_steps=2,
    steps_a_spell=1,
    first_effort=1e-7,
    effort_growth=30,
)
PROVERS = {
    "search": methods.exact_search,
    "finish": lambda task: methods.belief_propagation(task, 1),
    "counting": methods.counting_argument,
    "cpsat": lambda task: methods.cpsat(task, 1),
}
FINDERS = {
    "connected": lambda task: methods.projections(task, COMPILED.drawing.temper, 1),
    "scattered": lambda task: methods.projections(task, COMPILED.noise.temper, 1),
    "hunt": lambda task: methods.local_hunt(task, 1),
}


@cache
def cases():
    """Puzzles that line logic leaves open, with their solutions. Some have none."""
    by_count = defaultdict(list)
    for seed in range(6000):
        chance = random.Random(seed)
        picture = noise(6, 5, 0.35, seed, inks="#" if seed % 4 else "ab")
        columns, givens = list(picture.columns), None
        if seed % 3:
            chance.shuffle(columns)
        if seed % 5 == 0:
            givens = ["??????"] * 4 + [picture.goal[4][0] + "?????"]
        palette = {"palette": picture.palette} if picture.palette else {}
        puzzle = Puzzle(picture.rows, columns, givens=givens, **palette)
        ladder = start(puzzle, {})
        if ladder.after_lines and 255 in ladder.after_lines.grid():
            # Only to spare brute force most of the many puzzles that have several solutions.
            by_count[min(3, len(list(islice(ladder.solutions(), 3))))].append(puzzle)
    found = [(puzzle, brute_force(puzzle)) for own in by_count.values() for puzzle in own[:12]]
    assert {0, 1, 2, 3} <= {len(grids) for _, grids in found}
    return found


def task_of(puzzle, tuning=SHRUNK):
    ladder = start(puzzle, {})
    board, check = ladder.after_lines, lambda: None
    return methods.Task(ladder.problem, board, board.freedom(check), tuning, [], check, check)


def drive(task, steps, most_steps):
    """The grids that a method finds, and how it ends."""
    outcome = Outcome.PAUSED
    for _ in range(most_steps):
        try:
            result = next(steps)
        except StopIteration as end:
            outcome = end.value
            break
        if isinstance(result, bytes) and result not in task.known:
            task.known.append(result)
    return {task.problem.to_grid(grid).rows for grid in task.known}, outcome


@pytest.mark.parametrize("name", PROVERS)
def test_a_method_is_exhausted_only_when_nothing_is_left(compiled, name):
    proofs = 0
    is_slow = name in ("cpsat", "counting")  # one starts a process
    by_count = {len(case[1]): case for case in cases() if len(case[1]) < 4}
    for puzzle, expected in by_count.values() if is_slow else cases():
        task = task_of(puzzle)
        found, outcome = drive(task, PROVERS[name](task), 2000)
        assert found <= expected
        if outcome is Outcome.EXHAUSTED:
            assert found == expected
            proofs += 1
    assert proofs or name == "counting"  # it gives up where fractions fit


@pytest.mark.parametrize("name", FINDERS)
def test_a_finder_finds_only_solutions_and_proves_nothing(compiled, name):
    finds = tries = 0
    for puzzle, expected in cases():
        task = task_of(puzzle, SHRUNK._replace(step=3000))
        if name == "hunt" and not expected:
            continue
        if name == "hunt":
            task.known.append(task.problem.to_values(next(iter(solutions(puzzle)))))
        given = len(task.known)
        found, outcome = drive(task, FINDERS[name](task), 20)
        assert outcome is Outcome.PAUSED
        assert found <= expected
        tries += len(expected) > given
        finds += len(found) > given
    assert finds > 0.9 * tries


@pytest.mark.parametrize("workers", [1, 2, 4])
@pytest.mark.parametrize("leader", ["projections", "belief", "search"])
def test_the_schedule_lists_every_solution_whichever_method_leads(
    compiled, retune, leader, workers
):
    turns = {name: Turn(0.2, 2000) for name in Plan._fields[1:]} | {leader: Turn(1)}
    plan = Plan(COMPILED.drawing.temper, **turns)
    later = {"later_hunt": Turn(0.3), "later_projections": Turn(0.3), "later_belief_share": 0.3}
    retune(**SHRUNK._asdict() | later | dict.fromkeys(("drawing", "picture", "noise"), plan))
    for puzzle, expected in cases():
        found = [grid.rows for grid in solutions(puzzle, workers=workers)]
        assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("inks", ["#", "ab"])
@pytest.mark.parametrize("plan", [COMPILED.drawing, COMPILED.noise], ids=["drawing", "noise"])
def test_projections_take_the_same_path_at_every_vector_width(compiled, plan, inks):
    paths = []
    for lanes in (4, 16):
        task = task_of(
            blank(noise(40, 9, 0.2, inks=inks)), COMPILED._replace(most_vector_lanes=lanes)
        )
        paths.append(list(islice(methods.projections(task, plan.temper, 7), 12)))
    assert paths[0] == paths[1]
    assert any(isinstance(step, bytes) for step in paths[0])


def test_projections_place_long_blocks_in_the_widest_grid(compiled):
    rows = ["#" * 400 + "." * 624, "." * 500 + "#" * 400 + "." * 124]
    task = task_of(blank(Puzzle.from_grid(rows)), COMPILED)
    found, _ = drive(task, methods.projections(task, COMPILED.drawing.temper, 1), 200)
    assert found
    assert all(task.problem.accepts(grid) for grid in task.known)


def test_a_temper_that_fixed_point_cannot_hold_is_refused(compiled):
    task = task_of(cases()[0][0], COMPILED)
    with pytest.raises(ValueError, match="temper"):
        next(methods.projections(task, COMPILED.noise.temper._replace(step=math.nan), 1))


def test_a_search_that_adopts_lessons_needs_less_work(compiled):
    board = start(dominoes(7), {}).after_lines

    def steps_to_refute(search):
        search.forbid(solution)
        return next(n for n in count() if search.run(2000, lambda: None) == Outcome.EXHAUSTED)

    solution = next(start(dominoes(7), {}).solutions())
    teacher, pupil = (compiled.Search(board, lambda: None) for _ in range(2))
    teacher.take_lessons()
    alone = steps_to_refute(teacher)
    pupil.adopt(teacher.take_lessons())
    assert steps_to_refute(pupil) < alone / 2


@pytest.mark.parametrize("workers", [2, 4])
def test_threads_that_share_lessons_lose_no_solution(compiled, retune, monkeypatch, workers):
    idle = Turn(1, math.inf)
    extreme = {"step": 20, "race_after": 0, "later_helpers": Turn(1), "work_to_encode": 0}
    retune(**SHRUNK._asdict() | extreme | {"later_hunt": idle, "later_projections": idle})
    exchanges, exchange = [], methods._exchange
    monkeypatch.setattr(methods, "_exchange", lambda *own: exchanges.append(exchange(*own)))
    for puzzle, expected in cases():
        assert {grid.rows for grid in solutions(puzzle, workers=workers)} == expected
        assert nonosolve.count(puzzle, workers=workers).count == len(expected)
        varying = {
            (row, column)
            for row, column in product(range(puzzle.height), range(puzzle.width))
            if len({grid[row][column] for grid in expected}) > 1
        }
        assert set(nonosolve.audit(puzzle, workers=workers)[0].ambiguous) == varying
    assert nonosolve.uniqueness(dominoes(6), workers=workers).status == "unique"
    assert len(exchanges) > 100
