"""The bodies of requests and responses. A command's own fields come from the table.

Puzzles and grids are only described here; the library vets them.
"""

from dataclasses import is_dataclass
from functools import cache, reduce
from operator import or_
from types import GenericAlias, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SkipValidation, create_model

import nonosolve
from nonosolve import puzzle as model
from nonosolve.commands.command import Command, Search
from nonosolve.grid import Grid
from nonosolve.serialising import members
from nonosolve.web.policy import DEFAULT_TIME_LIMIT

GridRows = list[str]


class Puzzle(BaseModel):
    """A clue is a list of lengths or, in colour, of [length, letter] pairs.

    A grid has a string for each row: # filled, . empty, ? undecided, or a colour's letter.
    """

    rows: list[list[int | tuple[int, str]]]
    columns: list[list[int | tuple[int, str]]]
    palette: dict[str, str] | None = None
    background: str | None = None
    givens: GridRows | None = None
    goal: GridRows | None = None
    title: str | None = None
    author: str | None = None
    copyright: str | None = None
    license: str | None = None
    catalogue: str | None = None
    description: str | None = None


class Remark(BaseModel):
    """A choice that a reader made."""

    kind: str
    message: str


@cache
def _in_json(kind: Any) -> Any:
    """The type of what `to_json` makes of a value of this type."""
    if kind in (Grid, model.Puzzle):
        return GridRows if kind is Grid else Puzzle
    if is_dataclass(kind) or hasattr(kind, "_fields"):
        fields: Any = {key: (_in_json(own.kind), ...) for key, own in members(kind).items()}
        return create_model(kind.__name__, **fields)
    if get_args(kind)[1:] == (...,):
        return GenericAlias(list, _in_json(get_args(kind)[0]))
    is_a_union = get_origin(kind) in (Union, UnionType)
    return reduce(or_, map(_in_json, get_args(kind))) if is_a_union else kind


_AnyGrid = Annotated[GridRows | list[list[int]] | str | None, SkipValidation]
_GRID = "Rows as strings, a matrix of 0 and 1, or the text of a grid file"


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    name: str = Field(
        "request",
        max_length=255,
        description="A label for `source` and for messages. Its suffix hints at the format.",
    )


class WithPuzzle(Body):
    puzzle: Annotated[Puzzle | str, SkipValidation] = Field(
        description="A JSON object, or the content of a file in any format. Never a path or a URL.",
        examples=[{"rows": [[2, 1], [], [3]], "columns": [[1, 1], [1, 1], [1], [1]]}],
    )
    encoding: Literal["base64"] | None = Field(
        None, description="For a `puzzle` that is binary or packed."
    )
    format: str | None = Field(None, description="Read this format instead of recognising it.")
    first: Literal["rows", "columns"] | None = Field(
        None, description="Which axis comes first, in a file that does not say."
    )
    black: int | None = Field(
        None,
        ge=0,
        le=1,
        description="The number that means filled. By default 0, but 1 in a game's level.",
    )


class ReadRequest(WithPuzzle):
    partial: bool = Field(False, description="List bad puzzles in `errors`, if any other is good.")
    likeliest: bool = Field(False, description="Take a guessed layout even if it has no solution.")


class OnePuzzle(WithPuzzle):
    index: int | None = Field(
        None, ge=1, lt=2**31, description="Which puzzle, from 1, when the text holds several."
    )


class WithGrid(OnePuzzle):
    grid: _AnyGrid = Field(None, description=f"{_GRID}.")
    grid_encoding: Literal["base64"] | None = Field(
        None, description="For a `grid` that is a binary file, such as a picture."
    )
    pick: Literal["last"] | None = Field(
        None, description="Where `grid` holds several grids, the last is the answer."
    )


class WithMask(OnePuzzle):
    keep: _AnyGrid = Field(None, description=f"{_GRID}, whose filled cells must not change.")


class WithImage(Body):
    image: str = Field(description="An image file in base64.")


def request_model(command: type[Command[Any]]) -> type[Body]:
    fields: dict[str, Any] = {}
    for name, kind, default, about in command.settings("field"):
        facts = Field(
            ... if about.required_field else default,
            description=about.help,
            ge=about.low,
            le=about.high,
        )
        fields[name] = kind, facts
    if issubclass(command, Search):
        meaning = "Seconds, with any wait in the queue. The operator's cap may lower it."
        fields["time_limit"] = float, Field(DEFAULT_TIME_LIMIT, ge=0, description=meaning)
    bases: dict[str, type[Body]] = {
        "image": WithImage,
        "nothing": Body,
        "puzzle": OnePuzzle,
        "puzzle and grid": WithGrid,
        "puzzle and mask": WithMask,
    }
    base = bases[command.takes]
    return create_model(f"{command.name.title()}Request", __base__=base, **fields)


class Answer(BaseModel):
    source: str
    puzzle: int = Field(description="The puzzle's place in the text, from 1.")
    seconds: float
    note: str | None = Field(description="What the reader had to choose.")
    notes: list[Remark]


def response_model(command: type[Command[Any]]) -> type[Answer]:
    fields: Any = {key: (_in_json(kind), ...) for key, kind in command.json_keys().items()}
    if command.may_return:
        for key, own in members(getattr(nonosolve, command.may_return)).items():
            fields.setdefault(key, (_in_json(own.kind), None))
    fields["status"] = Literal[command.statuses], ...
    return create_model(f"{command.name.title()}Answer", __base__=Answer, **fields)


class Refusal(BaseModel):
    """For a bad puzzle or grid, the command's other keys are there too, and null."""

    status: Literal["error"]
    kind: str
    message: str
    cause: str = Field(description="The message without its advice.")


class Unread(Refusal):
    puzzle: int = Field(description="Its place in the text, from 1.")


class Puzzles(BaseModel):
    puzzles: list[Puzzle]
    grids: list[GridRows | None] = Field(description="The marks saved with each puzzle.")
    notes: list[list[Remark]] = Field(description="What the reader had to choose, for each.")
    errors: list[Unread]


class Format(BaseModel):
    name: str
    label: str
    suffixes: list[str]
    holds: Annotated[list[str], AfterValidator(sorted)]
    writable: bool
    binary: bool


class Formats(BaseModel):
    formats: list[Format]


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    max_bytes: int = Field(description="The largest request.")
    running: int = Field(description="Searches under way.")
    waiting: int = Field(description="Searches in the queue.")
