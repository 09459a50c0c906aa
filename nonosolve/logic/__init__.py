"""Line logic, probing and search: the compiled kernel where it was built, its twin elsewhere."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, cast

from nonosolve.problem import Problem

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board, Kernel

PAUSED, FOUND, EXHAUSTED = range(3)
UNLIMITED = 2**62


def _load() -> tuple[Kernel, bool]:
    if os.environ.get("NONOSOLVE_KERNEL") != "python":
        try:
            return cast("Kernel", import_module("_nonosolve_kernel")), True
        except ImportError:
            pass
    return cast("Kernel", import_module("nonosolve.logic.twin")), False


kernel, COMPILED = _load()


def new_board(problem: Problem) -> Board:
    """A board that knows the givens and nothing else yet."""
    return kernel.Board(
        problem.width, problem.height, problem.values, problem.lines, problem.givens
    )
