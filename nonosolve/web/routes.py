"""What each POST route does with a body. It knows no sockets, so it runs in any process."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel, ValidationError

from nonosolve.errors import LimitError, NonogramError
from nonosolve.formats import dumps, puzzle_to_json
from nonosolve.formats.registry import format_named
from nonosolve.questions import Question
from nonosolve.web import requests, responses, tasks
from nonosolve.web.inputs import chosen_entry, decoded, entries_of, grid_entry, puzzle_of
from nonosolve.web.replies import Job, Reply, attachment, json_reply, refusal
from nonosolve.wire import answer_json

MAX_PUZZLES_READ = 1000
MAX_CELLS_READ = 4 * 2**20
_LIGHT_BYTES = 32 * 1024


@dataclass(frozen=True)
class Route:
    summary: str
    request: type[requests.Body]
    response: type[BaseModel] | tuple[str, ...]  # a model, or the media types of a file
    handle: Callable[[str, Any], Reply | Job]


def _ask(command: str, request: requests.SearchRequest) -> Reply | Job:
    question = Question(command, None, source=request.name)
    try:
        question = _completed(question, request)
    except NonogramError as error:
        question = replace(question, error=str(error))
    if question.error or (command == "check" and not question.settings["unique"]):
        return json_reply(answer_json(question, tasks.THREADS))
    return Job.of(request.time_limit, tasks.search, question)


def _completed(question: Question, request: requests.SearchRequest) -> Question:
    entry = chosen_entry(request)
    puzzle, settings = puzzle_of(entry), request.settings()
    question = replace(question, puzzle=puzzle, index=entry.index, settings=settings)
    if isinstance(request, requests.RepairRequest) and request.keep is not None:
        settings["keep"] = grid_entry(request.keep, "keep", None, request.black).submission
    if question.command not in ("check", "hint"):
        return question
    if request.grid is not None:
        entry = grid_entry(request.grid, "grid", puzzle, request.black)
    return replace(question, grid=entry.submission, from_matrix=entry.from_matrix)


def _make(command: str, request: requests.MakeRequest) -> Job:
    question = Question(command, None, settings=request.settings(), source=request.name)
    size = request.width, request.height, request.colors
    return Job.of(request.time_limit, tasks.make, question, decoded(request.image, "image"), size)


def _read(_: str, request: requests.ReadRequest) -> Reply:
    puzzles, cells = [], 0
    for puzzle in map(puzzle_of, entries_of(request)):
        puzzles.append(puzzle_to_json(puzzle))
        cells += puzzle.width * puzzle.height
        if len(puzzles) > MAX_PUZZLES_READ or cells > MAX_CELLS_READ:
            raise LimitError(
                f"{request.name}: past the limit of {MAX_PUZZLES_READ:,} puzzles,"
                f" or {MAX_CELLS_READ:,} cells, in one request"
            )
    return json_reply({"puzzles": puzzles})


def _convert(_: str, request: requests.ConvertRequest) -> Reply:
    target, puzzle = format_named(request.to), puzzle_of(chosen_entry(request))
    name = tasks.file_name(puzzle, target.suffixes[0] if target.suffixes else ".txt")
    return attachment(dumps(puzzle, target.name), name, _FILE_TYPES[target.binary])


def _print(_: str, request: requests.PrintRequest) -> Job:
    puzzle = puzzle_of(chosen_entry(request))
    return Job.of(request.time_limit, tasks.pdf, puzzle, request.answers, request.paper)


_FILE_TYPES = ("text/plain", "application/octet-stream")
ROUTES = {
    "check": Route(
        "Does this grid fit the clues?", requests.CheckRequest, responses.CheckAnswer, _ask
    ),
    "solve": Route("What is a solution?", requests.SearchRequest, responses.SolveAnswer, _ask),
    "unique": Route("Is there exactly one?", requests.SearchRequest, responses.UniqueAnswer, _ask),
    "count": Route("How many solutions?", requests.CountRequest, responses.CountAnswer, _ask),
    "hint": Route(
        "Am I on track, and what comes next?", requests.HintRequest, responses.HintAnswer, _ask
    ),
    "audit": Route(
        "How hard is it, and where is it ambiguous?",
        requests.AuditRequest,
        responses.AuditAnswer,
        _ask,
    ),
    "repair": Route(
        "What small change makes it unique?", requests.RepairRequest, responses.RepairAnswer, _ask
    ),
    "make": Route(
        "Turn an image into a puzzle", requests.MakeRequest, responses.RepairAnswer, _make
    ),
    "read": Route("The puzzles in a file, as JSON", requests.ReadRequest, responses.Puzzles, _read),
    "convert": Route("The puzzle as a file", requests.ConvertRequest, _FILE_TYPES, _convert),
    "print": Route("The puzzle as a PDF", requests.PrintRequest, ("application/pdf",), _print),
}


def handle_if_light(name: str, body: bytes) -> Reply | Job | None:
    """Handle a request whose work is bounded by its small size, or return None.

    Text is never light, since a few bytes of it may unpack to megabytes.
    """
    if len(body) > _LIGHT_BYTES or name == "convert":
        return None
    request = _validated(name, body)
    if any(isinstance(getattr(request, key, None), str) for key in ("puzzle", "grid", "keep")):
        return None
    return _handled(name, request)


def handle(name: str, body: bytes, _seconds: float = 0) -> Reply | Job:
    return _handled(name, _validated(name, body))


def warm_up() -> None:
    """Load the readers before a request has to wait for them."""
    handle("check", b'{"puzzle": {"rows": [[1]], "columns": [[1]]}, "grid": ["#"]}')


def _validated(name: str, body: bytes) -> requests.Body | Reply:
    try:
        return ROUTES[name].request.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        place = str(first["loc"][0])[:40] if first["loc"] else "the body"
        broken = first["type"] == "json_invalid"
        status = HTTPStatus.BAD_REQUEST if broken else HTTPStatus.UNPROCESSABLE_ENTITY
        return refusal(status, f"{place}: {first['msg'][0].lower()}{first['msg'][1:]}")


def _handled(name: str, request: requests.Body | Reply) -> Reply | Job:
    if isinstance(request, Reply):
        return request
    try:
        return ROUTES[name].handle(name, request)
    except NonogramError as error:
        return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
