"""Real photos and screenshots: how many are read exactly, and how many wrongly.

LIST is a JSON list of objects with a `path` under FOLDER, perhaps inside a `repository`, and the
true `rows` and `columns`. Without those a reading can only be counted as scanned.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from measure import NONOSOLVE, measure, print_header, print_machine, print_row

import nonosolve

OUTCOMES = "exact", "scanned", "failed", "refused", "wrong"


def outcome(entry: dict[str, Any], output: str, saved: Path) -> str:
    if not saved.exists():
        return "failed" if ": failed" in output else "refused"
    if not entry.get("rows"):
        return "scanned"
    read, true = nonosolve.load(saved), nonosolve.Puzzle(entry["rows"], entry["columns"])
    return "exact" if (read.rows, read.columns) == (true.rows, true.columns) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--release", help="another release's nonosolve command, to run in turn")
    arguments = parser.parse_args()
    entries = json.loads(arguments.list.read_text("utf-8"))
    print_machine()
    print_header("Program", *OUTCOMES, "Seconds", "Peak MB")
    commands = {"release": [arguments.release]} if arguments.release else {}
    for name, command in (commands | {"nonosolve": NONOSOLVE}).items():
        tally: Counter[str] = Counter()
        runs = []
        for entry in entries:
            picture = arguments.folder / entry.get("repository", "") / entry["path"]
            with tempfile.TemporaryDirectory() as folder:
                saved = Path(folder, "read.non")
                runs.append(measure([*command, "scan", picture, "-o", saved, "--workers", 1]))
                tally[outcome(entry, runs[-1].output, saved)] += 1
        seconds, megabytes = sum(run.seconds for run in runs), max(run.megabytes for run in runs)
        print_row([name, *(tally[kind] for kind in OUTCOMES), f"{seconds:.0f}", f"{megabytes:.0f}"])
    if tally["wrong"]:
        raise SystemExit("a picture was read wrongly")


if __name__ == "__main__":
    main()
