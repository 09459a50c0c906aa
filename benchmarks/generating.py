"""How long 100 generated puzzles of 15×15 take for each grade, against the default time limit."""

import time

from nonosolve import generate
from nonosolve.options import DEFAULT_TIME_LIMIT

if __name__ == "__main__":
    print("| Grade | Generated | CPU seconds | Share of the default limit |")
    print("| --- | --- | --- | --- |")
    for grade in ("easy", "medium", "hard", "expert"):
        started = time.process_time()
        made = sum(
            bool(result.puzzle) for result in generate(15, count=100, grade=grade, workers=1)
        )
        seconds = time.process_time() - started
        print(f"| {grade} | {made} | {seconds:.1f} | {seconds / DEFAULT_TIME_LIMIT:.2f} |")
