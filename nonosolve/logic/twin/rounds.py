"""A person's solving, in rounds: kernel/rounds.h in Python."""

from nonosolve.grid import lines_of
from nonosolve.logic.interface import Check, Finding
from nonosolve.logic.twin.board import Board, is_open
from nonosolve.logic.twin.techniques import study
from nonosolve.results import TECHNIQUES, Technique


def rounds(board: Board, check: Check) -> list[tuple[int, int]]:
    for line in (line for line, clue in enumerate(board.clues) if not clue):
        board.revise(line)
    played: list[tuple[int, int]] = []
    studied: dict[int, bytes] = {}
    offers: dict[int, list[Finding]] = {}
    while True:
        for line, marks in enumerate(lines_of(board.grid(), board.width)):
            if (clue := board.clues[line]) and studied.get(line) != marks:
                check()
                studied[line], found = marks, study(clue, marks, board.values)
                offers[line] = list(map(Finding._make, found[2])) if found else []
        easiest = min((own.technique for each in offers.values() for own in each), default=0)
        taken = [(n, own) for n, each in offers.items() for own in each if own.technique == easiest]
        for line, own in taken:
            board.narrow(board.cells_in(line)[own.cell], 1 << own.value)
        steps = len({line for line, _ in taken})
        if not steps and board.values > 2:
            easiest, steps = _compare_inks(board, check)
        if not steps:
            return played
        played.append((easiest, steps))


def _compare_inks(board: Board, check: Check) -> tuple[int, int]:
    """All lines rule inks out at once, until that decides some cells."""
    inks, technique = board.copy(), Technique.SHARED_INK
    while True:
        mark, found = inks.mark(), []
        for line in range(len(inks.clues)):
            check()
            inks.revise(line)
            found += inks.removals(mark)
            inks.undo(mark)
        for cell, value in found:
            inks.narrow(cell, ~(1 << value))
        decided = {cell for cell, _ in found if not is_open(inks.domain(cell))}
        for cell in decided:
            board.narrow(cell, inks.domain(cell))
        if decided or not found:
            return TECHNIQUES.index(technique), len(decided)
        technique = Technique.WHAT_IF
