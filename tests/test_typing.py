"""What a caller sees under strict mypy."""

import pytest
from support import SAMPLES

import nonosolve
from nonosolve.formats import FORMATS

PROGRAM = """
import nonosolve
from nonosolve import Cell, CheckResult, FormatError, Logic, Mismatch, UniquenessResult
puzzle = nonosolve.Puzzle([[1]], [[1]])
verdict: UniquenessResult = nonosolve.uniqueness(puzzle, engine="cpsat")
logic: Logic | None = verdict.logic
rows: tuple[str, ...] = verdict.solutions[0][1:]
checked: CheckResult = nonosolve.check(puzzle, ["#"])
wrong: tuple[tuple[Mismatch, ...], tuple[Cell, ...]] = checked.mismatches, checked.broken_givens
error: nonosolve.NonogramError = FormatError()
"""


def test_callers_can_name_what_they_get(monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(SAMPLES.parent)
    lines = [
        f"_{at}: {'bytes' if format.binary else 'str'} = nonosolve.dumps(puzzle, {name!r})"
        for at, (name, format) in enumerate(FORMATS.items())
    ]
    program = "\n".join([PROGRAM, *lines, 'nonosolve.solve(puzzle, engine="cpsatt")'])
    report = api.run(["--strict", "--follow-imports=silent", "--config-file=", "-c", program])[0]
    (error,) = (line for line in report.splitlines() if ": error:" in line)
    assert "cpsatt" in error


def test_every_export_is_there():
    assert all(getattr(nonosolve, name).__name__ == name for name in nonosolve.__all__)


def test_a_grid_is_sliced_by_rows():
    grid = nonosolve.Grid(["#.", "..", ".#"])
    assert (grid[1:], grid[::-1][0], grid[-1]) == (("..", ".#"), ".#", ".#")
    with pytest.raises(TypeError, match=r"grid\[row\]\[column\]"):
        grid[0, 1]
