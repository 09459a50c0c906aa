"""What each POST route does with a body. It knows no sockets, so it runs in any process."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel, ValidationError

from nonosolve.commands.command import Command, WritesFile
from nonosolve.commands.question import Question
from nonosolve.commands.table import COMMANDS
from nonosolve.errors import LimitError, NonogramError, error_of
from nonosolve.notes import Note, as_field
from nonosolve.serialising import plain
from nonosolve.web import tasks
from nonosolve.web.bodies import Body, Puzzles, ReadRequest, request_model, response_model
from nonosolve.web.inputs import items_in, question_of
from nonosolve.web.replies import Job, Reply, bad_input, json_reply, refusal

MAX_PUZZLES_READ = 1000
MAX_CELLS_READ = 4 * 2**20
_LIGHT_BYTES = 32 * 1024


@dataclass(frozen=True)
class Route:
    summary: str
    request: type[Body]
    response: type[BaseModel] | tuple[str, ...]  # a model, or the media types of a file
    handle: Callable[[Any], Reply | Job]


def _route(kind: type[Command[Any]]) -> Route:
    response = kind.media_types if issubclass(kind, WritesFile) else response_model(kind)
    return Route(str(kind.__doc__), request_model(kind), response, partial(_ask, kind))


def _ask(kind: type[Command[Any]], request: Body) -> Reply | Job:
    fields = dict(request)
    command = kind(**{name: fields[name] for name, *_ in kind.settings("field")})
    question = question_of(request, kind)
    if question.error or not (command.searches or question.photo or question.grid_photo):
        return tasks.reply(command, question)
    return Job.of(fields["time_limit"], tasks.search, command, question)


def _read(request: ReadRequest) -> Reply:
    good: list[Question] = []
    errors: dict[int, Note] = {}
    cells = 0
    for question in map(Question.of, items_in(request, request.likeliest)):
        if question.error and request.partial:
            errors[question.index + 1] = question.error
        else:
            cells += question.puzzle.width * question.puzzle.height
            good.append(question)
        if len(good) + len(errors) > MAX_PUZZLES_READ or cells > MAX_CELLS_READ:
            raise LimitError(
                f"{request.name}: past the limit of {MAX_PUZZLES_READ:,} puzzles,"
                f" or {MAX_CELLS_READ:,} cells, in one request"
            )
    if not good:
        raise error_of(errors[1])
    return json_reply(
        {
            "puzzles": [own.puzzle.to_json() for own in good],
            "grids": [plain(own.grid) for own in good],
            "notes": [plain(own.notes) for own in good],
            "errors": [own.as_refusal(as_field) | {"puzzle": n} for n, own in errors.items()],
        }
    )


ROUTES = {name: _route(kind) for name, kind in COMMANDS.items()}
ROUTES["read"] = Route("The puzzles in a file, as JSON.", ReadRequest, Puzzles, _read)


def handle_if_light(name: str, body: bytes) -> Reply | Job | None:
    """Handle a request whose work is bounded by its small size, or return None.

    Text is never light, since a few bytes of it may unpack to megabytes.
    """
    if len(body) > _LIGHT_BYTES or name in ("convert", "line"):
        return None
    request = _validated(name, body)
    if any(isinstance(vars(request).get(key), str) for key in ("puzzle", "grid", "keep")):
        return None
    return _handled(name, request)


def handle(name: str, body: bytes, _seconds: float = 0) -> Reply | Job:
    return _handled(name, _validated(name, body))


def warm_up() -> None:
    """Load the readers before a request has to wait for them."""
    handle("check", b'{"puzzle": {"rows": [[1]], "columns": [[1]]}, "grid": ["#"]}')


def _validated(name: str, body: bytes) -> Body | Reply:
    try:
        return ROUTES[name].request.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        place = str(first["loc"][0])[:40] if first["loc"] else "the body"
        broken = first["type"] == "json_invalid"
        status = HTTPStatus.BAD_REQUEST if broken else HTTPStatus.UNPROCESSABLE_ENTITY
        return refusal(status, f"{place}: {first['msg'][0].lower()}{first['msg'][1:]}")


def _handled(name: str, request: Body | Reply) -> Reply | Job:
    if isinstance(request, Reply):
        return request
    try:
        return ROUTES[name].handle(request)
    except NonogramError as error:
        return bad_input(error)
