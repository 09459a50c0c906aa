"""nonosolve and its peers, in turn on one core, on the same puzzles, with every answer checked."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from contenders import Match, Outcome
from generate import KINDS, generated
from measure import SAMPLES, print_header, print_machine, print_row

import nonosolve
from nonosolve import Puzzle
from nonosolve.formats.sources import source_files


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", help="files or folders (default: the samples and generated puzzles)")
    add("--release", metavar="PROGRAM", help="another version's nonosolve")
    add("--with-goals", action="store_true", help="show the solvers each puzzle's picture")
    add("--total", action="store_true", help="print only the last row")
    add("--cpsat", action="store_true", help="also run --engine cpsat")
    add("--pbnsolve", metavar="PROGRAM")
    add("--lalafrog", metavar="PROGRAM", help="LalaFrogKK; it solves 25x25 puzzles only")
    add("--no-baseline", action="store_true", help="leave out the textbook CP-SAT model")
    add("--question", choices=["unique", "solve"], default="unique")
    add("--time-limit", type=float, default=60, help="seconds a puzzle; a time-out counts as this")
    add("--seed", type=int, default=0)
    add("--every", type=int, default=1, metavar="N", help="take every Nth puzzle of each file")
    add("--by-file", action="store_true", help="one row for each file, not for each puzzle")
    add(
        "--stop-at",
        type=float,
        metavar="RATIO",
        help="stop a peer that has lost a row by this much",
    )
    return parser.parse_args()


def rows_of(arguments: argparse.Namespace) -> Iterator[tuple[str, list[Puzzle]]]:
    folders = arguments.paths or [path for path in sorted(SAMPLES.iterdir()) if _has_clues(path)]
    for file in source_files(folders):
        puzzles = list(islice(nonosolve.load_all(file), 0, None, arguments.every))
        if arguments.by_file or len(puzzles) == 1:
            yield Path(file).stem, puzzles
        else:
            for number, puzzle in enumerate(puzzles):
                yield f"{Path(file).stem} #{number * arguments.every + 1}", [puzzle]
    for kind in () if arguments.paths else KINDS:
        for seed in range(2):
            puzzle = generated(kind, 25 if kind == "noise" else 35, 25, seed)
            yield str(puzzle.title), [puzzle]


def _has_clues(path: Path) -> bool:
    return path.name != "submissions"


def verify(name: str, puzzle: Puzzle, outcome: Outcome, ours: Outcome) -> None:
    wrong = any(not nonosolve.check(puzzle, grid) for grid in outcome.grids)
    repeated = len({tuple(grid) for grid in outcome.grids}) < len(outcome.grids)
    if wrong or repeated or len({outcome.status, ours.status} - {"unknown"}) > 1:
        raise SystemExit(f"{name}: a wrong answer ({outcome.status}; nonosolve says {ours.status})")


def seconds_of(outcomes: list[Outcome]) -> float:
    return sum(outcome.seconds for outcome in outcomes)


def cells(outcomes: list[Outcome], out_of: int) -> list[str]:
    """Time, with time-outs and unfinished work named, and peak memory."""
    if not outcomes:
        return ["-", "-"]
    time_outs = sum(outcome.status == "unknown" for outcome in outcomes)
    notes = [f"{time_outs} timed out"] * bool(time_outs)
    notes += [f"{len(outcomes)} of {out_of} run"] * (len(outcomes) < out_of)
    time = f"{seconds_of(outcomes):.3f}" + (f" ({', '.join(notes)})" if notes else "")
    return [time, f"{max(outcome.megabytes for outcome in outcomes):.0f}"]


def print_results(name: str, ours: list[Outcome], theirs: dict[str, list[Outcome]]) -> None:
    statuses = {outcome.status for outcome in ours}
    row = [name, statuses.pop() if len(statuses) == 1 else "", *cells(ours, len(ours))]
    for outcomes in theirs.values():
        bound = len(outcomes) < len(ours) or any(o.status == "unknown" for o in outcomes)
        ratio = f"{'>' * bound}{seconds_of(outcomes) / seconds_of(ours):.1f}" if outcomes else "-"
        row += [*cells(outcomes, len(ours)), ratio]
    print_row(row)


def main(arguments: argparse.Namespace, scratch: Path) -> None:
    match = Match(
        arguments.question, arguments.time_limit, arguments.seed, scratch, arguments.with_goals
    )
    peers: dict[str, Callable[[Puzzle], Outcome | None]] = {}
    if arguments.release:
        peers["release"] = partial(match.nonosolve, program=[arguments.release])
    if arguments.cpsat:
        peers["--engine cpsat"] = partial(match.nonosolve, engine="cpsat")
    if arguments.pbnsolve:
        peers["pbnsolve"] = partial(match.pbnsolve, arguments.pbnsolve)
    if arguments.lalafrog:
        peers["LalaFrogKK"] = partial(match.lalafrog, arguments.lalafrog)
    if not arguments.no_baseline:
        peers["baseline"] = match.baseline
    print_machine()
    titles = [title for peer in peers for title in (f"{peer} s", "MB", "ratio")]
    print_header("Puzzle", "Answer", "nonosolve s", "MB", *titles)
    all_ours: list[Outcome] = []
    all_theirs: dict[str, list[Outcome]] = {peer: [] for peer in peers}
    for name, puzzles in rows_of(arguments):
        ours = [match.nonosolve(puzzle) for puzzle in puzzles]
        theirs: dict[str, list[Outcome]] = {peer: [] for peer in peers}
        for puzzle, own in zip(puzzles, ours, strict=True):
            verify(name, puzzle, own, own)
            for peer, run in peers.items():
                lost = arguments.stop_at and seconds_of(
                    theirs[peer]
                ) > arguments.stop_at * seconds_of(ours)
                if not lost and (outcome := run(puzzle)):
                    verify(f"{name}, {peer}", puzzle, outcome, own)
                    theirs[peer].append(outcome)
                    all_theirs[peer].append(outcome)
        if not arguments.total:
            print_results(name, ours, theirs)
        all_ours += ours
    print_results("**Total**", all_ours, all_theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(parse_arguments(), Path(folder))
