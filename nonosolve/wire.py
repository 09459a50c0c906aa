"""The one JSON form of an answer, for the commands and the service. Positions count from 1."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from nonosolve.checking import inverse_would_pass
from nonosolve.clues import Clue
from nonosolve.grid import Grid
from nonosolve.questions import Answer, Question, answer
from nonosolve.results import Cell, CheckResult, ConfirmResult, CountResult, SolveResult
from nonosolve.text import digits

if TYPE_CHECKING:
    from nonosolve.hints import Explanation, Hint
    from nonosolve.publish.auditing import AuditResult
    from nonosolve.publish.repair_result import RepairResult
    from nonosolve.results import UniquenessResult

Json: TypeAlias = dict[str, Any]

_REPAIR_KEYS = "edits givens fixes backwards conflict repaired reason output"
_KEYS = {
    "check": "mismatches broken_givens uniqueness other grid_source grid_number note",
    "solve": "grid reason",
    "explain": "grid reason steps",
    "unique": "solutions logic reason",
    "count": "count count_text reason",
    "audit": "solutions logic reason problems difficulty ambiguous regions unsettled",
    "repair": _REPAIR_KEYS,
    "make": _REPAIR_KEYS,
    "hint": "cells reason logic line",
}


def answer_json(question: Question, workers: int) -> Json:
    return to_json(question, answer(question, workers))


def to_json(question: Question, reply: Answer) -> Json:
    record: Json = {
        "source": question.source,
        "puzzle": question.index + 1,
        "status": "error" if reply.error else str(reply.result.status),
        "seconds": round(reply.seconds, 6),
        **dict.fromkeys(_KEYS[question.command].split()),
    }
    if question.command == "check" and question.grid_source:
        record |= {"grid_source": question.grid_source, "grid_number": question.grid_index + 1}
    if reply.error:
        return record | {"message": reply.error}
    if question.command == "check":
        return record | _check(question, reply.result)
    return record | _FIELDS[question.command](reply.result)


def inversion_note(question: Question, verdict: CheckResult) -> str | None:
    if verdict.ok or not (question.puzzle and question.grid):
        return None
    if not inverse_would_pass(question.puzzle, question.grid):
        return None
    advice = (
        "; in a bare matrix 0 is black unless black is set to 1 (--black 1)" * question.from_matrix
    )
    return f"the grid would be valid with black and white swapped{advice}"


def _check(question: Question, result: CheckResult | ConfirmResult) -> Json:
    verdict = result if isinstance(result, CheckResult) else result.check
    fields: Json = {
        "mismatches": [
            _line(m.axis, m.index) | {"expected": _clue(m.expected), "found": _clue(m.found)}
            for m in verdict.mismatches
        ],
        "broken_givens": _cells(verdict.broken_givens),
        "note": inversion_note(question, verdict),
    }
    if isinstance(result, ConfirmResult):
        fields |= {"uniqueness": _name(result.uniqueness), "other": _grid(result.other)}
    return fields


def _solve(result: SolveResult | Explanation) -> Json:
    return {"grid": _grid(result.grid), "reason": result.reason}


def _explain(result: Explanation) -> Json:
    return _solve(result) | {"steps": [{"status": str(s.status), **_hint(s)} for s in result.steps]}


def _unique(result: UniquenessResult | AuditResult) -> Json:
    grids = [_grid(grid) for grid in result.solutions]
    return {"solutions": grids, "logic": _name(result.logic), "reason": result.reason}


def _count(result: CountResult) -> Json:
    return {"count": result.count, "count_text": digits(result.count), "reason": result.reason}


def _audit(result: AuditResult) -> Json:
    grade = result.difficulty
    return _unique(result) | {
        "problems": [{"kind": flaw.kind, "message": flaw.message} for flaw in result.problems],
        "difficulty": grade
        and {"tier": str(grade.tier), "sweeps": grade.sweeps, "bottlenecks": grade.bottlenecks},
        "ambiguous": _positions(result.ambiguous),
        "regions": [_positions(region) for region in result.regions],
        "unsettled": _positions(result.unsettled),
    }


def _repair(result: RepairResult) -> Json:
    from nonosolve.formats import puzzle_to_json

    return {
        "edits": [
            {"row": edit.row + 1, "column": edit.column + 1, "from": edit.before, "to": edit.after}
            for edit in result.edits
        ],
        "givens": _cells(result.givens),
        "fixes": [
            _line(fix.axis, fix.index)
            | {"clue": _clue(fix.clue), "slip": fix.slip, "unique": fix.unique}
            for fix in result.fixes
        ],
        "backwards": result.backwards,
        "conflict": [_line(*line) for line in result.conflict],
        "repaired": result.puzzle and puzzle_to_json(result.puzzle),
        "reason": result.reason,
    }


def _hint(result: Hint) -> Json:
    return {
        "cells": _cells(result.cells),
        "reason": result.reason,
        "logic": _name(result.logic),
        "line": result.line and _line(*result.line),
    }


_FIELDS: dict[str, Callable[[Any], Json]] = {
    "solve": _solve,
    "explain": _explain,
    "unique": _unique,
    "count": _count,
    "audit": _audit,
    "repair": _repair,
    "make": _repair,
    "hint": _hint,
}


def _name(member: str | None) -> str | None:
    return None if member is None else str(member)


def _grid(grid: Grid | None) -> list[str] | None:
    return None if grid is None else list(grid)


def _clue(clue: Clue) -> list[Any]:
    return [block if isinstance(block, int) else list(block) for block in clue]


def _line(axis: str, index: int) -> Json:
    return {"axis": axis, "index": index + 1}


def _cells(cells: Iterable[Cell]) -> list[Json]:
    return [{"row": row + 1, "column": column + 1, "value": value} for row, column, value in cells]


def _positions(cells: Iterable[tuple[int, int]]) -> list[Json]:
    return [{"row": row + 1, "column": column + 1} for row, column in cells]
