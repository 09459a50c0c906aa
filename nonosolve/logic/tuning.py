"""The constants with which the schedule runs its methods. They change speed, never a verdict.

Work is in the kernel's units, of about ten nanoseconds. A share is a method's part of the work,
and a delay is the work that a method with a share of 1 does before this one begins; a
negative one is a head start.
"""

from typing import NamedTuple


class Temper(NamedTuple):
    """How alternating projections move. A cell's score is near 1 if it is filled, and else 0."""

    step: float  # what one disagreement adds to a score
    least_leak: float  # how fast a score drifts to the rows' grid, in the slowest attempt
    most_leak: float  # and in the fastest
    stress: float  # what one disagreement adds to the cell's weight
    relief: float  # how fast that weight returns to 1
    contact: float = 0  # a block's reward for touching a neighbour line, as a period begins
    later_contact: float = 0  # and as it ends
    period: int = 520  # in rounds
    crowding: float = 0  # the penalty for a stroke one empty cell away from a parallel one
    known_weight: float = 2  # of a cell that logic has decided


class Turn(NamedTuple):
    share: float
    delay: float = 0


class Plan(NamedTuple):
    """The search for a first solution of one kind of puzzle."""

    temper: Temper
    projections: Turn
    belief: Turn
    search: Turn


_CONNECTED = Temper(0.39, 0.01, 0.062, 0.01, 0.0005, 1.05, 0.42, crowding=0.34)
_SCATTERED = Temper(0.56, 0.025, 0.075, 0.035, 0.003)


class Tuning(NamedTuple):
    # The ladder
    probing_work: int = 40_000_000  # a vast grid can take minutes, and search does not need it all

    # The schedule
    step: int = 200_000  # so short that a race ends promptly, and so long that Python is negligible
    race_after: int = 2_000_000  # before this, threads are not worth starting
    most_threads: int = 8  # that a race can use
    noisy_blocks: float = 0.36  # with more blocks than this for each cell, a puzzle is noise
    # A line drawing is black and white, with less than this part filled, in at most so many blocks.
    drawing_ink: float = 0.35
    drawing_blocks: int = 1200
    drawing: Plan = Plan(
        _CONNECTED, projections=Turn(1), belief=Turn(0.3, 3e6), search=Turn(0.1, 3e6)
    )
    # Any other picture; and the short trials of a repair, whose efforts are set for this plan.
    picture: Plan = Plan(_CONNECTED, projections=Turn(0.1, 2e7), belief=Turn(1), search=Turn(0.25))
    noise: Plan = Plan(
        _SCATTERED, projections=Turn(1), belief=Turn(0.3, 3e6), search=Turn(0.5, 3e6)
    )
    cpsat: Turn = Turn(0.06, 1.2e9)  # late, since importing and loading it is slow
    counting: Turn = Turn(0.25, 1.6e9)
    # A second solution is usually next to the first. If it is not, there is usually none, and only
    # an exact method can show that.
    later_hunt: Turn = Turn(0.03, -5e6)
    later_projections: Turn = Turn(0.04)
    later_temper: Temper = _SCATTERED
    later_belief_share: float = 0.02
    later_search_share: float = 0.25
    later_helpers: Turn = Turn(0.25, 4e7)  # a search in each further thread
    later_fading: float = 0.98  # each step of a method that proves nothing multiplies its share
    least_share: float = 0.004

    # Memory guards. Freedom is the cells that movable blocks sweep.
    most_freedom: int = 3_000_000  # the clauses of an exact search then take about a gigabyte
    most_relaxed_freedom: int = 50_000
    most_belief_values: int = 16_000_000  # cells times values
    most_projected_values: int = 8_000_000  # likewise, in all threads together

    # The vectors
    most_vector_lanes: int = 16  # every width computes the same numbers

    # Projections
    work_to_lay_out: int = 20  # for each cell and value

    # Belief propagation
    first_sweeps: int = 100  # of its first attempt
    least_sweeps_a_step: int = 8
    sweep_growth: float = 0.8  # of an attempt's length, as a power of its number
    first_push: float = 10  # the bias that a confident cell gathers over one attempt, in bits
    pushes: tuple[float, float] = (0.05, 3)  # the range of those of later attempts
    most_damping: float = 0.15
    trusts: tuple[float, float] = (0.55, 0.9)  # the part of a guess that its finish assumes
    finish_share: int = 5  # times the work of the attempt that it finishes

    # Exact search. For a second solution it is steered to the first: at once, and then in spells.
    steered_steps: int = 20
    steps_a_spell: int = 5
    spells_a_cycle: int = 16  # one of them is steered
    work_to_encode: int = 20  # for each unit of freedom

    # CP-SAT. Effort is in its own deterministic seconds.
    cpsat_work_to_encode: int = 3_000  # for each unit of freedom
    first_effort: float = 0.5
    effort_growth: float = 3
    work_an_effort: int = 200_000_000


COMPILED = Tuning()
# The twin's search is slow, so CP-SAT takes over early.
TWIN = Tuning(probing_work=300_000_000, cpsat=Turn(5, 8e7), counting=Turn(0.25, 1.6e8))
