"""A slip in translating a puzzle for the solvers never reaches a caller as an answer."""

from dataclasses import replace

import pytest
from support import ENGINES, puzzle

import nonosolve
from nonosolve.logic.problem import Problem

SOURCE = puzzle("1r/1r 1b/1b", "1r/1r 1b/1b", givens="r??/???/???")
GIVEN = puzzle("1/1", "1/1", givens=".?/??")
SLIPS = {
    "the givens are lost": (GIVEN, lambda problem: replace(problem, givens=b"")),
    "the inks are swapped": (
        nonosolve.Puzzle(SOURCE.rows, SOURCE.columns),
        lambda problem: replace(problem, inks=b"\0" + problem.inks[:0:-1]),
    ),
    "the rows are upside down": (
        puzzle("2/1", "2/1"),
        lambda problem: problem.with_lines({0: problem.lines[1], 1: problem.lines[0]}),
    ),
}


def mistranslate(monkeypatch, slip, unnoticed=True):
    if unnoticed:  # so that only the check of each grid is left to stop it
        monkeypatch.setattr(Problem, "translates_back_to", lambda *_: True)
    honest = Problem.of
    monkeypatch.setattr(Problem, "of", lambda source: slip(honest(source)))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("call", ["uniqueness", "count", "solutions", "audit", "repair"])
def test_a_grid_of_another_puzzle_is_stopped(monkeypatch, call, slip, engine):
    source, change = SLIPS[slip]
    mistranslate(monkeypatch, change)
    with pytest.raises(RuntimeError, match="another puzzle"):
        list(getattr(nonosolve, call)(source, engine=engine))


@pytest.mark.parametrize("call", ["solve", "hint", "explain"])
def test_so_is_a_first_solution(monkeypatch, call):
    source, change = SLIPS["the rows are upside down"]
    mistranslate(monkeypatch, change)
    with pytest.raises(RuntimeError, match="another puzzle"):
        getattr(nonosolve, call)(source)


@pytest.mark.parametrize(
    "slip",
    [lambda problem: problem.with_givens({0: 1}), lambda problem: problem.with_lines({0: ()})],
)
def test_a_translation_that_loses_solutions_proves_nothing(monkeypatch, slip):
    mistranslate(monkeypatch, slip, unnoticed=False)
    with pytest.raises(RuntimeError, match="another puzzle"):
        nonosolve.uniqueness(puzzle("1/1", "1/1"), cross_check=True)
    with pytest.raises(RuntimeError, match="another puzzle"):
        nonosolve.uniqueness(nonosolve.cpsat_model(puzzle("1/1", "1/1")))
