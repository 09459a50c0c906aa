"""What handling a request gives: a reply, or a job for the search pool.

Both hold only bytes, so the event loop never builds a large value on a worker's behalf.
"""

import json
import pickle
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import Any, Self
from urllib.parse import quote

from nonosolve.errors import NonogramError, note_of
from nonosolve.notes import Note, as_field
from nonosolve.text import one_line

WARNINGS_HEADER = "Nonosolve-Warnings"


@dataclass(frozen=True)
class Reply:
    body: bytes
    status: int = HTTPStatus.OK
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    task: bytes
    time_limit: float

    @classmethod
    def of(cls, time_limit: float, function: Callable[..., Reply], *arguments: Any) -> Self:
        """`function` is called with `arguments`, and then the seconds that are left."""
        return cls(pickle.dumps(partial(function, *arguments)), time_limit)

    def run(self, seconds: float) -> Reply:
        try:
            reply: Reply = pickle.loads(self.task)(seconds)
        except NonogramError as error:
            return bad_input(error)
        return reply


def json_reply(value: Mapping[str, Any]) -> Reply:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if value.get("status") == "error" else HTTPStatus.OK
    return Reply(json.dumps(value).encode(), status)


def bad_input(error: NonogramError) -> Reply:
    return json_reply(note_of(error).as_refusal(as_field))


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Reply:
    """Of the request itself. Its kind is such as `http_503`."""
    error = Note(f"http_{int(status)}", one_line(message))
    body = json.dumps(error.as_refusal(as_field))
    return Reply(body.encode(), status, headers=headers or {})


def attachment(
    content: str | bytes, title: str, suffix: str, media_type: str, warnings: list[str]
) -> Reply:
    """The file is named after the title, in a way that is safe in a header and on any disk."""
    plain, lettered = (
        ("-".join(re.findall(letters, title[:60].lower())) or "puzzle") + suffix
        for letters in ("[a-z0-9]+", r"[^\s\x00-\x2f:-@\[-`{-\xbf\u2000-\u206f\ud800-\udfff]+")
    )
    headers = {
        "Content-Disposition": f'attachment; filename="{plain}"'
        + f"; filename*=UTF-8''{quote(lettered)}" * (lettered != plain),
        "X-Content-Type-Options": "nosniff",
        WARNINGS_HEADER: json.dumps([text[:300] for text in warnings]),
    }
    body = content.encode() if isinstance(content, str) else content
    return Reply(body, HTTPStatus.OK, media_type, headers)
