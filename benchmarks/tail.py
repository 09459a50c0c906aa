"""Show where the solver gives up: verdicts on large, thin outlines, from their clues alone.

Run `python benchmarks/tail.py`. It takes a minute for each puzzle that stays undecided.
"""

import random
import time
from dataclasses import replace
from statistics import median

from generate import generated
from measure import print_header, print_machine, print_row

from nonosolve import Status, uniqueness

SEEDS = range(9000, 9200)
SIDES, SMOOTHING = (35, 62), (2, 5)


def seconds_to_verdict(seed: int) -> float:
    chance = random.Random(seed)
    width, height = chance.randint(*SIDES), chance.randint(*SIDES)
    puzzle = generated("outline", width, height, seed, chance.randint(*SMOOTHING))
    started = time.perf_counter()
    status = uniqueness(replace(puzzle, goal=None), workers=1).status
    if status is Status.UNSOLVABLE:
        raise SystemExit(f"{puzzle.title}: a wrong answer, since it was made from a picture")
    return float("inf") if status is Status.UNKNOWN else time.perf_counter() - started


def main() -> None:
    print_machine()
    times = [seconds_to_verdict(seed) for seed in SEEDS]
    print_header("Outlines", "Median", "Within 1 s", "Within 10 s", "Unknown at the limit")
    within = [sum(seconds <= limit for seconds in times) for limit in (1, 10)]
    print_row([len(times), f"{median(times):.2f} s", *within, times.count(float("inf"))])


if __name__ == "__main__":
    main()
