"""Line logic, probing and search: the compiled kernel where it was built, its twin elsewhere."""

import os
from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from nonosolve.logic.interface import Board, Techniques
from nonosolve.logic.problem import Problem
from nonosolve.logic.tuning import COMPILED, TWIN, Tuning

UNLIMITED = 2**62


class Kernel(NamedTuple):
    """The techniques, and the tuning that suits their speed."""

    techniques: Techniques
    compiled: bool
    tuning: Tuning


def kernel() -> Kernel:
    return _load(os.environ.get("NONOSOLVE_KERNEL") != "python")


@cache
def _load(compiled: bool) -> Kernel:
    if not compiled:
        twin = cast(Techniques, import_module("nonosolve.logic.twin"))
        return Kernel(twin, False, TWIN)
    try:
        techniques = cast(Techniques, import_module("_nonosolve_kernel"))
    except ImportError:
        return _load(False)
    return Kernel(techniques, True, COMPILED)


def new_board(problem: Problem) -> Board:
    """A board that knows the givens and nothing else yet."""
    return kernel().techniques.Board(
        problem.width, problem.height, problem.values, problem.lines, problem.givens
    )
