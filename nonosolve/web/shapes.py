"""The JSON values that both requests and responses hold, as OpenAPI describes them."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

GridRows: TypeAlias = Annotated[
    list[str],
    Field(description="One string for each row: # filled, . empty, ? undecided, or a letter."),
]
ClueJson: TypeAlias = list[int | tuple[int, str]]
LogicName: TypeAlias = Literal["line", "probing", "search"]


class Puzzle(BaseModel):
    """A clue is a list of lengths or, in colour, of [length, letter] pairs."""

    rows: list[ClueJson] = Field(examples=[[[2, 1], [], [3]]])
    columns: list[ClueJson] = Field(examples=[[[1, 1], [1, 1], [1], [1]]])
    palette: dict[str, str] | None = Field(None, examples=[{"r": "#cc0000"}])
    background: str | None = None
    givens: GridRows | None = None
    goal: GridRows | None = None
    title: str | None = None
    author: str | None = None
    copyright: str | None = None
    license: str | None = None
    catalogue: str | None = None
    description: str | None = None
