"""How each solver is run on one puzzle. Times are the solver's own, so start-up is left out."""

import json
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from measure import NONOSOLVE, Measured, measure

import nonosolve
from nonosolve import Puzzle

_START_UP_ALLOWANCE = 2  # seconds on top of the limit, before a process is killed


@dataclass(frozen=True)
class Outcome:
    status: str  # "unknown" for a time-out, which counts as the whole limit
    seconds: float
    megabytes: float
    grids: tuple[list[str], ...] = ()


@dataclass(frozen=True)
class Match:
    question: str  # "unique" or "solve"
    limit: float
    seed: int
    scratch: Path
    with_goals: bool = False

    def nonosolve(
        self, puzzle: Puzzle, program: list[str] = NONOSOLVE, engine: str = "auto"
    ) -> Outcome:
        flags = ["--json", "--workers", 1, "--time-limit", self.limit, "--seed", self.seed]
        flags += ["--engine", engine]
        return self._from_json(
            self._run([*program, self.question, *flags, self._file(puzzle, "json")])
        )

    def baseline(self, puzzle: Puzzle) -> Outcome:
        script = Path(__file__).with_name("baseline.py")
        return self._from_json(
            self._run([sys.executable, script, self.question, self._file(puzzle, "json")])
        )

    def pbnsolve(self, program: str, puzzle: Puzzle) -> Outcome | None:
        if puzzle.givens:
            return None
        file = self._file(puzzle, "xml" if puzzle.palette else "non")
        run = self._run([program, "-b", "-t", *["-u"] * (self.question == "unique"), file])
        words = run.output.split()
        timing = re.search(r"Processing Time: ([\d.]+)", run.output)
        if "contradiction" in words:
            status = "unsolvable"
        elif self.question == "solve":
            status = "solved" if {"unique", "multiple", "solvable"} & set(words) else "unknown"
        else:
            status = next((word for word in words if word in ("unique", "multiple")), "unknown")
        return self._outcome(run, status, float(timing[1]) if timing else run.seconds)

    def lalafrog(self, program: str, puzzle: Puzzle) -> Outcome | None:
        plain = not (puzzle.palette or puzzle.givens)
        if not (plain and self.question == "solve" and puzzle.width == puzzle.height == 25):
            return None
        # It takes a puzzle as one argument: a letter for each number, and z after each line.
        lines = (
            "".join(chr(96 + n) for n in clue or (0,)) for clue in puzzle.columns + puzzle.rows
        )
        run = self._run([program, "SOLVE", "z".join(lines) + "z"])
        if run.timed_out:
            return self._outcome(run, "unknown", self.limit)
        timing, *rows = (line.split() for line in run.output.splitlines())
        grid = ["".join({"0": ".", "1": "#"}.get(cell, "?") for cell in row) for row in rows]
        return self._outcome(run, "solved", float(timing[1]), (grid,))

    def _file(self, puzzle: Puzzle, suffix: str) -> Path:
        path = self.scratch / f"puzzle.{suffix}"
        nonosolve.dump(puzzle if self.with_goals else replace(puzzle, goal=None), path)
        return path

    def _run(self, command: list[object]) -> Measured:
        return measure(command, self.limit + _START_UP_ALLOWANCE)

    def _from_json(self, run: Measured) -> Outcome:
        if run.timed_out:
            return self._outcome(run, "unknown", self.limit)
        record = json.loads(run.output)
        grids = record.get("solutions") or ([record["grid"]] if record.get("grid") else [])
        return self._outcome(run, record["status"], record["seconds"], tuple(grids))

    def _outcome(
        self, run: Measured, status: str, seconds: float, grids: tuple[list[str], ...] = ()
    ) -> Outcome:
        if run.timed_out or seconds >= self.limit:
            return Outcome("unknown", self.limit, run.megabytes)
        if status == "unknown":
            raise SystemExit(f"a solver stopped early with no answer: {run.output[:200]!r}")
        return Outcome(status, seconds, run.megabytes, grids)
