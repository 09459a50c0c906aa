"""Show that grading a table is linear in time, and flat in memory: 1,000 and 10,000 replies."""

import json
import tempfile
from pathlib import Path

from measure import NONOSOLVE, SAMPLES, measure, print_header, print_machine, print_row

import nonosolve

THOUGHT = "This clue leaves little room, so the middle of the line must be filled in any case.\n"
COUNTS = (1_000, 10_000)


def main(folder: Path) -> None:
    path = SAMPLES / "heart.non"
    reply = THOUGHT * 30 + "Final answer:\n" + "\n".join(nonosolve.solve(nonosolve.load(path)).grid)
    runs = []
    for count in COUNTS:
        table = folder / f"{count}.jsonl"
        with table.open("w") as stream:
            stream.writelines(json.dumps({"id": n, "reply": reply}) + "\n" for n in range(count))
        options = ["--field", "reply", "--pick", "last", "--quiet"]
        runs.append(measure([*NONOSOLVE, "check", path, table, *options]))
        if runs[-1].output.count(": valid") != count:
            raise SystemExit(f"not every reply was valid: {runs[-1].errors}")
    print_machine()
    print_header("1,000 replies", "MB", "10,000 replies", "MB", "Ratio")
    cells = [cell for run in runs for cell in (f"{run.seconds:.1f} s", f"{run.megabytes:.0f}")]
    print_row([*cells, f"{runs[1].seconds / runs[0].seconds:.1f}"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
