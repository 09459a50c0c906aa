"""Show that reading is linear: the time and memory for 1,000 and for 10,000 puzzles in one file.

Run `python benchmarks/reading.py`. A time ratio near 10 is linear, and one above 15 gives exit
code 1. `--memory` adds the peak memory beyond the file's own bytes and text, which stays flat.
"""

import random
import sys
import time
import tracemalloc

from nonosolve import Puzzle, dumps
from nonosolve.formats.contract import Choices, Found
from nonosolve.formats.reading import puzzles_in

FORMATS = ("non", "xml", "json", "jsonl", "tournament", "pattern", "puzzlink")
COUNTS = (1_000, 10_000)
SIDE = 10
WORST_RATIO = 15


def random_puzzles(count: int) -> list[Puzzle]:
    generator = random.Random(0)
    return [
        Puzzle.from_grid(["".join(generator.choices("#.", k=SIDE)) for _ in range(SIDE)])
        for _ in range(count)
    ]


def seconds_to_read(data: bytes, count: int) -> float:
    started = time.process_time()
    read = sum(isinstance(item.reading, Found) for item in puzzles_in(data, "input", Choices()))
    if read != count:
        sys.exit(f"read {read} of {count} puzzles")
    return time.process_time() - started


def extra_megabytes(data: bytes, count: int) -> float:
    tracemalloc.start()
    seconds_to_read(data, count)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak - len(data)) / 2**20


def main() -> int:
    with_memory = "--memory" in sys.argv  # tracing makes the run several times longer
    puzzles = random_puzzles(max(COUNTS))
    print(f"{'format':<12}{'1,000':>9}{'10,000':>9}{'ratio':>7}")
    ratios = []
    for name in FORMATS:
        files = [(str(dumps(puzzles[:count], name)).encode(), count) for count in COUNTS]
        small, large = (min(seconds_to_read(*file) for _ in range(2)) for file in files)
        ratios.append(large / small)
        line = f"{name:<12}{small:>8.2f}s{large:>8.2f}s{ratios[-1]:>7.1f}"
        if with_memory:
            line += "".join(f"{extra_megabytes(*file):>7.2f} MB" for file in files)
        print(line, flush=True)
    return int(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
