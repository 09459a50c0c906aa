"""Deciding where a request runs, so that nothing slow stands in the way of a plain check.

Small JSON is handled on the event loop, and other input in a reader process. Whatever then needs a
search goes to the search pool, whose processes yield the cores to both.
"""

import asyncio
from collections.abc import Coroutine
from functools import partial
from http import HTTPStatus
from typing import Any

from fastapi import Request
from starlette.requests import ClientDisconnect

from nonosolve.web import routes, tasks
from nonosolve.web.policy import MEGABYTE, Policy
from nonosolve.web.pool import Overrun, Pool, Unavailable
from nonosolve.web.replies import Job, Reply, refusal

_READERS = 2
_READER_QUEUE = 128
_READING_SECONDS = 20.0
_SEARCH_NICENESS = 19
_GRACE_SECONDS = 5.0  # for a search to notice its deadline and write its answer
_RETRY_SECONDS = 2
_GONE = refusal(HTTPStatus.BAD_REQUEST, "the client went away")


class Service:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.readers = Pool(_READERS, _READER_QUEUE, routes.warm_up, grace=_GRACE_SECONDS)
        self.searches = Pool(
            policy.workers, policy.queue, tasks.warm_up, _SEARCH_NICENESS, _GRACE_SECONDS
        )

    async def start(self) -> None:
        routes.warm_up()
        await asyncio.gather(self.readers.start(), self.searches.start())

    async def close(self) -> None:
        await asyncio.gather(self.readers.close(), self.searches.close())

    async def reply(self, name: str, request: Request) -> Reply:
        body = await self._body(request)
        if isinstance(body, Reply):
            return body
        outcome = routes.handle_if_light(name, body)
        if isinstance(outcome, Reply):
            return outcome
        return await _while_connected(request, self._in_workers(name, body, outcome))

    async def _body(self, request: Request) -> bytes | Reply:
        most = self.policy.max_bytes
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > most:
            return self._too_large()
        body = bytearray()
        try:
            async with asyncio.timeout(self.policy.upload_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > most:
                        return self._too_large()
        except TimeoutError:
            message = f"the body did not arrive within {self.policy.upload_seconds:g} seconds"
            return refusal(HTTPStatus.REQUEST_TIMEOUT, message, {"Connection": "close"})
        except ClientDisconnect:
            return _GONE
        return bytes(body)

    def _too_large(self) -> Reply:
        message = f"the request is past the limit of {self.policy.max_bytes / MEGABYTE:g} MB"
        return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)

    async def _in_workers(self, name: str, body: bytes, job: Job | None) -> Reply:
        try:
            outcome = job or await self._read(name, body)
            if isinstance(outcome, Reply):
                return outcome
            return await self.searches.run(outcome.run, self.policy.seconds(outcome.time_limit))
        except Unavailable as cause:
            retry = {"Retry-After": str(_RETRY_SECONDS)}
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, f"{cause}; try again shortly", retry)
        except Overrun:
            message = "the work ran past its time limit and was stopped, with nothing decided"
            return refusal(HTTPStatus.GATEWAY_TIMEOUT, message)

    async def _read(self, name: str, body: bytes) -> Reply | Job:
        seconds = self.policy.seconds(_READING_SECONDS)
        try:
            return await self.readers.run(partial(routes.handle, name, body), seconds)
        except Overrun:
            message = f"the input is too large to read within {seconds:g} seconds"
            return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


async def _while_connected(request: Request, work: Coroutine[Any, Any, Reply]) -> Reply:
    # The body has been read, so the only message still to come is the disconnection.
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else _GONE
    finally:
        working.cancel()
        leaving.cancel()
