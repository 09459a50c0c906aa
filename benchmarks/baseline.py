"""The textbook CP-SAT model, one automaton a line, with default parameters on one core.

Usage: baseline.py unique|solve PUZZLE. It prints what `nonosolve unique --json` would.
"""

import json
import sys
import time

from ortools.sat.python import cp_model

import nonosolve


def transitions(blocks: list[tuple[int, int]]) -> tuple[list[tuple[int, int, int]], list[int]]:
    """The arcs (from, value, to) of a clue's automaton, and its accepting states."""
    arcs, gap, block_end, last_ink = [(0, 0, 0)], 0, None, None
    for length, ink in blocks:
        first = gap + 1
        arcs.append((gap, ink, first))
        if block_end is not None and ink != last_ink:
            arcs.append((block_end, ink, first))
        arcs += [(state, ink, state + 1) for state in range(first, first + length - 1)]
        block_end, gap, last_ink = first + length - 1, first + length, ink
        arcs += [(block_end, 0, gap), (gap, 0, gap)]
    return arcs, [gap] if block_end is None else [block_end, gap]


def find(puzzle: nonosolve.Puzzle, most: int) -> list[list[str]]:
    symbols = "." + ("".join(puzzle.palette) or "#")
    model = cp_model.CpModel()
    rows = [
        [model.new_int_var(0, len(symbols) - 1, "") for _ in puzzle.columns] for _ in puzzle.rows
    ]
    for line, clue in zip(
        [*rows, *zip(*rows, strict=True)], puzzle.rows + puzzle.columns, strict=True
    ):
        blocks = [(b, 1) if isinstance(b, int) else (b[0], symbols.index(b[1])) for b in clue]
        arcs, accepting = transitions(blocks)
        model.add_automaton(line, 0, accepting, arcs)
    cells = [cell for row in rows for cell in row]
    for cell, given in zip(cells, "".join(puzzle.givens or ()), strict=False):
        if given != "?":
            model.add(cell == symbols.index(given))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    grids: list[list[str]] = []
    while len(grids) < most and solver.solve(model) == cp_model.OPTIMAL:
        grids.append(["".join(symbols[solver.value(cell)] for cell in row) for row in rows])
        model.add_forbidden_assignments(cells, [[solver.value(cell) for cell in cells]])
    return grids


if __name__ == "__main__":
    question, puzzle = sys.argv[1], nonosolve.load(sys.argv[2])
    started = time.perf_counter()
    grids = find(puzzle, 2 if question == "unique" else 1)
    names = (
        ["unsolvable", "unique", "multiple"] if question == "unique" else ["unsolvable", "solved"]
    )
    seconds = time.perf_counter() - started
    print(json.dumps({"status": names[len(grids)], "solutions": grids, "seconds": seconds}))
