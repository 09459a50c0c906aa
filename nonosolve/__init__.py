"""Check, solve, count, repair and print nonograms.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from nonosolve.checking import check as check
    from nonosolve.engines.open_model import CpsatModel as CpsatModel, cpsat_model as cpsat_model
    from nonosolve.errors import (
        FormatError as FormatError,
        GridError as GridError,
        LimitError as LimitError,
        NonogramError as NonogramError,
        OptionError as OptionError,
        OutOfTime as OutOfTime,
        PuzzleError as PuzzleError,
        UnprovedError as UnprovedError,
    )
    from nonosolve.formats import (
        dump as dump,
        dumps as dumps,
        load as load,
        load_all as load_all,
        loads as loads,
        read_grid as read_grid,
    )
    from nonosolve.grid import Grid as Grid
    from nonosolve.hints import (
        Explanation as Explanation,
        Hint as Hint,
        explain as explain,
        hint as hint,
    )
    from nonosolve.hints.one_line import (
        LineResult as LineResult,
        explain_line as explain_line,
        solve_line as solve_line,
    )
    from nonosolve.matrices import (
        correct_nonogram as correct_nonogram,
        validate_nonogram as validate_nonogram,
    )
    from nonosolve.publish.auditing import AuditResult as AuditResult, audit as audit
    from nonosolve.publish.generating import GenerateResult as GenerateResult, generate as generate
    from nonosolve.publish.making import make as make
    from nonosolve.publish.making.aiming import fill_grades as fill_grades
    from nonosolve.publish.printing import (
        PrintResult as PrintResult,
        print_puzzles as print_puzzles,
    )
    from nonosolve.publish.repairing import repair as repair
    from nonosolve.publish.repairing.result import RepairResult as RepairResult
    from nonosolve.puzzle import Puzzle as Puzzle
    from nonosolve.results import (
        Cell as Cell,
        CheckResult as CheckResult,
        ConfirmResult as ConfirmResult,
        CountResult as CountResult,
        LineStep as LineStep,
        Logic as Logic,
        Mismatch as Mismatch,
        SolveResult as SolveResult,
        Status as Status,
        Technique as Technique,
        UniquenessResult as UniquenessResult,
    )
    from nonosolve.scanning import ScanResult as ScanResult, scan as scan, scan_grid as scan_grid
    from nonosolve.solving import (
        confirm as confirm,
        count as count,
        solutions as solutions,
        solve as solve,
        uniqueness as uniqueness,
    )

# Names load on first use, so that a command pays only for what it runs.
_EXPORTS = {
    "errors": "NonogramError FormatError GridError LimitError OptionError PuzzleError"
    " UnprovedError OutOfTime",
    "grid": "Grid",
    "puzzle": "Puzzle",
    "results": "Cell LineStep Logic Mismatch Status Technique"
    " CheckResult ConfirmResult CountResult SolveResult UniquenessResult",
    "checking": "check",
    "matrices": "correct_nonogram validate_nonogram",
    "formats": "dump dumps load load_all loads read_grid",
    "solving": "confirm count solutions solve uniqueness",
    "hints": "Explanation Hint explain hint",
    "hints.one_line": "LineResult explain_line solve_line",
    "engines.open_model": "CpsatModel cpsat_model",
    "publish.auditing": "AuditResult audit",
    "publish.generating": "GenerateResult generate",
    "publish.making": "make",
    "publish.making.aiming": "fill_grades",
    "publish.printing": "PrintResult print_puzzles",
    "publish.repairing.result": "RepairResult",
    "publish.repairing": "repair",
    "scanning": "ScanResult scan scan_grid",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'nonosolve' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"nonosolve.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
