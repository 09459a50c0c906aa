"""The bodies of requests and responses. A command's own fields come from the table.

Puzzles and grids are only described here; the library vets them.
"""

from collections.abc import Container
from functools import cache, reduce
from operator import or_
from types import GenericAlias, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SkipValidation, create_model

from nonosolve.commands import forms
from nonosolve.commands.command import Command, Search, WritesFile
from nonosolve.web.policy import DEFAULT_TIME_LIMIT


@cache
def _modelled(kind: Any) -> Any:
    """A type with models in place of its TypedDicts, which pydantic refuses before Python 3.12."""
    if is_typeddict(kind):
        return create_model(
            kind.__name__, __doc__=kind.__doc__, **_fields(kind, kind.__optional_keys__)
        )
    parts = map(_modelled, get_args(kind))
    if get_origin(kind) is list:
        return GenericAlias(list, *parts)
    return reduce(or_, parts) if isinstance(kind, UnionType) else kind


def _fields(form: type, optional: Container[str] = ()) -> dict[str, Any]:
    hints = get_type_hints(form).items()
    return {key: (_modelled(kind), None if key in optional else ...) for key, kind in hints}


if TYPE_CHECKING:
    Puzzle = forms.Puzzle
    Remark = forms.Remark
else:
    Puzzle, Remark = _modelled(forms.Puzzle), _modelled(forms.Remark)
_AnyGrid = Annotated[forms.GridRows | list[list[int]] | str | None, SkipValidation]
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
    black: int = Field(
        0,
        ge=0,
        le=1,
        description="The number that means filled. If it is left out, 1 does in a game's level.",
    )


class ReadRequest(WithPuzzle):
    partial: bool = Field(False, description="List bad puzzles in `errors`, if any other is good.")


class OnePuzzle(WithPuzzle):
    index: int | None = Field(
        None, ge=1, lt=2**31, description="Which puzzle, from 1, when the text holds several."
    )


class WithGrid(OnePuzzle):
    grid: _AnyGrid = Field(None, description=f"{_GRID}. Only check and hint use it.")
    grid_encoding: Literal["base64"] | None = Field(
        None, description="For a `grid` that is a binary file, such as a picture."
    )
    pick: Literal["last"] | None = Field(
        None, description="Where `grid` holds several grids, the last is the answer."
    )


class WithMask(WithGrid):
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
        "puzzle and mask": WithMask,
    }
    base = bases.get(command.takes, OnePuzzle if issubclass(command, WritesFile) else WithGrid)
    return create_model(f"{command.name.title()}Request", __base__=base, **fields)


class Answer(BaseModel):
    source: str
    puzzle: int = Field(description="The puzzle's place in the text, from 1.")
    seconds: float
    note: str | None = Field(description="What the reader had to choose.")
    notes: list[Remark]


def response_model(command: type[Command[Any]]) -> type[Answer]:
    fields = _fields(command.form)
    fields["status"] = Literal[command.statuses], ...
    return create_model(
        f"{command.name.title()}Answer", __base__=Answer, __doc__=command.form.__doc__, **fields
    )


class Puzzles(BaseModel):
    puzzles: list[Puzzle]
    grids: list[forms.GridRows | None] = Field(description="The marks saved with each puzzle.")
    notes: list[str | None]
    remarks: list[list[Remark]] = Field(description="The same notes, one by one.")
    errors: list[str]
    causes: list[str] = Field(description="The same errors, without their advice.")
    note: str | None = Field(description="What the reader had to choose.")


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


class Refusal(BaseModel):
    """For a bad puzzle or grid, the command's other keys are there too, and null."""

    status: Literal["error"]
    kind: str
    message: str
    cause: str = Field(description="The message without its advice.")
