"""The bodies of responses, for OpenAPI. `nonosolve.wire` builds them; a test compares."""

from typing import Literal

from pydantic import BaseModel, Field

from nonosolve.web.shapes import ClueJson, GridRows, LogicName, Puzzle


class Position(BaseModel):
    """Counted from 1."""

    row: int
    column: int


class Cell(Position):
    value: str


class Edit(Position):
    before: str = Field(alias="from")
    to: str


class Line(BaseModel):
    axis: Literal["row", "column"]
    index: int


class Mismatch(Line):
    expected: ClueJson
    found: ClueJson


class Fix(Line):
    clue: ClueJson
    slip: str
    unique: bool | None


class Problem(BaseModel):
    kind: str
    message: str


class Difficulty(BaseModel):
    tier: LogicName
    sweeps: int
    bottlenecks: int


class Answer(BaseModel):
    source: str
    puzzle: int = Field(description="The puzzle's place in the text, from 1.")
    seconds: float


class CheckAnswer(Answer):
    status: Literal["valid", "invalid", "incomplete"]
    mismatches: list[Mismatch]
    broken_givens: list[Cell]
    uniqueness: Literal["unique", "multiple", "unknown"] | None
    other: GridRows | None
    grid_source: str | None
    grid_number: int | None
    note: str | None


class SearchAnswer(Answer):
    reason: str | None


class SolveAnswer(SearchAnswer):
    status: Literal["solved", "unsolvable", "unknown"]
    grid: GridRows | None


class UniqueAnswer(SearchAnswer):
    status: Literal["unique", "multiple", "unsolvable", "unknown"]
    solutions: list[GridRows]
    logic: LogicName | None


class CountAnswer(SearchAnswer):
    status: Literal["exact", "at_least"]
    count: int
    count_text: str = Field(description="The count in digits, since JavaScript rounds past 2^53.")


class HintAnswer(SearchAnswer):
    status: Literal["step", "mistake", "done", "ambiguous", "unsolvable", "unknown"]
    cells: list[Cell]
    logic: LogicName | None
    line: Line | None


class AuditAnswer(UniqueAnswer):
    problems: list[Problem]
    difficulty: Difficulty | None
    ambiguous: list[Position]
    regions: list[list[Position]]
    unsettled: list[Position]


class RepairAnswer(SearchAnswer):
    status: Literal["repaired", "unchanged", "suggested", "failed"]
    edits: list[Edit]
    givens: list[Cell]
    fixes: list[Fix]
    backwards: Literal["row", "column"] | None
    conflict: list[Line]
    repaired: Puzzle | None
    output: None = Field(description="Always null, since the service writes no file.")


class Puzzles(BaseModel):
    puzzles: list[Puzzle]


class Format(BaseModel):
    name: str
    suffixes: list[str]
    writable: bool
    binary: bool


class Formats(BaseModel):
    formats: list[Format]


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    running: int = Field(description="Searches under way.")
    waiting: int = Field(description="Searches in the queue.")


class Refusal(BaseModel):
    """For a bad puzzle or grid, the command's other keys are there too, and null."""

    status: Literal["error"]
    message: str
