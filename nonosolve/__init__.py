"""Check, solve, count, repair and print nonograms.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from nonosolve.checking import check as check
    from nonosolve.errors import NonogramError as NonogramError
    from nonosolve.errors import OutOfTime as OutOfTime
    from nonosolve.formats import dump as dump
    from nonosolve.formats import dumps as dumps
    from nonosolve.formats import load as load
    from nonosolve.formats import load_all as load_all
    from nonosolve.formats import loads as loads
    from nonosolve.grid import Grid as Grid
    from nonosolve.hints import explain as explain
    from nonosolve.hints import hint as hint
    from nonosolve.matrices import correct_nonogram as correct_nonogram
    from nonosolve.matrices import validate_nonogram as validate_nonogram
    from nonosolve.publish.auditing import audit as audit
    from nonosolve.publish.printing import print_puzzles as print_puzzles
    from nonosolve.publish.repairing import make as make
    from nonosolve.publish.repairing import repair as repair
    from nonosolve.puzzle import Puzzle as Puzzle
    from nonosolve.results import Status as Status
    from nonosolve.solving import confirm as confirm
    from nonosolve.solving import count as count
    from nonosolve.solving import solutions as solutions
    from nonosolve.solving import solve as solve
    from nonosolve.solving import uniqueness as uniqueness

# Names load on first use, so that a command pays only for what it runs.
_HOMES = {
    "Grid": "grid",
    "NonogramError": "errors",
    "OutOfTime": "errors",
    "Puzzle": "puzzle",
    "Status": "results",
    "audit": "publish.auditing",
    "check": "checking",
    "confirm": "solving",
    "correct_nonogram": "matrices",
    "count": "solving",
    "dump": "formats",
    "dumps": "formats",
    "explain": "hints",
    "hint": "hints",
    "load": "formats",
    "load_all": "formats",
    "loads": "formats",
    "make": "publish.repairing",
    "print_puzzles": "publish.printing",
    "repair": "publish.repairing",
    "solutions": "solving",
    "solve": "solving",
    "uniqueness": "solving",
    "validate_nonogram": "matrices",
}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'nonosolve' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"nonosolve.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
