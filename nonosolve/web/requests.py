"""The bodies of requests. Puzzles and grids are only described here; the library vets them."""

from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from nonosolve.limits import MAX_COLOURS, MAX_SIDE
from nonosolve.web.policy import DEFAULT_TIME_LIMIT
from nonosolve.web.shapes import GridRows, Puzzle

_AnyGrid: TypeAlias = Annotated[
    GridRows | list[list[int]] | str | None,
    SkipValidation,
    Field(description="Rows as strings, a matrix of 0 and 1, or the text of a grid file."),
]
_Require: TypeAlias = Annotated[
    Literal["line", "probing"] | None, Field(description="The hardest logic allowed.")
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    name: str = Field(
        "request",
        max_length=255,
        description="A label for `source` and for messages. Its suffix hints at the format.",
    )


class ReadRequest(Body):
    puzzle: Annotated[Puzzle | str, SkipValidation] = Field(
        description="A JSON object, or the content of a file in any format. Never a path or a URL."
    )
    encoding: Literal["base64"] | None = Field(
        None, description="For a `puzzle` that is binary or packed."
    )
    format: str | None = Field(None, description="Read this format instead of recognising it.")
    black: int = Field(0, ge=0, le=1, description="The number that means black in a bare matrix.")


class OnePuzzle(ReadRequest):
    index: int | None = Field(
        None, ge=1, lt=2**31, description="Which puzzle, from 1, when the text holds several."
    )


class Timed(Body):
    time_limit: float = Field(
        DEFAULT_TIME_LIMIT,
        ge=0,
        description="Seconds, with any wait in the queue. The operator's cap may lower it.",
    )


class Searching(Timed):
    keywords: ClassVar[tuple[str, ...]] = ()  # further fields that go to the library as they are

    engine: Literal["auto", "cpsat", "constraint"] = "auto"
    seed: int = 0

    def settings(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("engine", "seed", *self.keywords)}


class SearchRequest(Searching, OnePuzzle):
    grid: _AnyGrid = Field(
        None, description="For check and hint, which otherwise take the puzzle's own submission."
    )


class CheckRequest(SearchRequest):
    keywords = ("unique",)

    unique: bool = Field(False, description="Also ask whether the grid is the only answer.")


class CountRequest(SearchRequest):
    keywords = ("limit",)

    limit: int | None = Field(None, ge=1, description="Stop at this many solutions.")


class HintRequest(SearchRequest):
    keywords = ("reveal",)

    reveal: Literal["cells", "line"] = Field("cells", description="`line` names only the line.")


class AuditRequest(SearchRequest):
    keywords = ("require",)

    require: _Require = None


class RepairRequest(SearchRequest):
    keywords = ("require", "givens")

    require: _Require = None
    givens: bool = Field(False, description="Give cells away instead of changing the picture.")
    keep: _AnyGrid = Field(None, description="A grid whose filled cells must not change.")


class MakeRequest(Searching):
    keywords = ("require", "givens")

    image: str = Field(description="An image file in base64.")
    width: int = Field(ge=1, le=MAX_SIDE)
    height: int = Field(ge=1, le=MAX_SIDE)
    colors: int = Field(1, ge=1, le=MAX_COLOURS, description="1 is black and white.")
    require: _Require = "line"
    givens: bool = Field(False, description="Give cells away instead of changing the picture.")


class ConvertRequest(OnePuzzle):
    to: str = Field(description="The name of a writable format.")


class PrintRequest(Timed, OnePuzzle):
    answers: bool = Field(True, description="Add the answer, with a caption unless it is unique.")
    paper: Literal["a4", "letter"] = "a4"
