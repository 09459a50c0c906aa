"""The FastAPI application: the routes, their description and the page."""

import mimetypes
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from nonosolve import __version__
from nonosolve.formats import FORMATS
from nonosolve.web import bodies
from nonosolve.web.replies import WARNINGS_HEADER, Reply, refusal
from nonosolve.web.routes import ROUTES, Route
from nonosolve.web.service import Service

STATIC = Path(__file__).with_name("static")
_PAGE_HEADERS = {
    # Revalidating keeps an upgrade from mixing old modules with new ones.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}
_REFUSALS = {
    400: "The body is not JSON.",
    408: "The body arrived too slowly.",
    413: "The body is past the size limit.",
    422: "A bad field, puzzle or grid.",
    503: "No worker is free; see Retry-After.",
    504: "The work ignored its time limit and was stopped.",
}


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_PAGE_HEADERS)
        return response


def create_app(service: Service) -> FastAPI:
    class Offloaded(APIRoute):
        """FastAPI describes the body, but the service reads it: within limits, and off the loop."""

        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            async def handler(request: Request) -> Response:
                return _response(await service.reply(self.name, request))

            return handler

    about = "Check, solve, count and repair nonograms. Nothing is stored."
    # FastAPI's own documentation pages load scripts from a CDN.
    app = FastAPI(
        title="nonosolve",
        version=__version__,
        description=about,
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
    )
    for name, route in ROUTES.items():
        app.router.add_api_route(
            f"/v1/{name}",
            methods=["POST"],
            name=name,
            operation_id=name,
            route_class_override=Offloaded,
            **_described(route),
        )
    if origins := service.policy.origins:
        exposed = ["Content-Disposition", "Retry-After", WARNINGS_HEADER]
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            expose_headers=exposed,
        )
    # Some systems register another type for scripts, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    files = _PageFiles(directory=STATIC)
    app.mount("/static", files)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    @app.get("/v1/health", operation_id="health", summary="Is the service up, and how busy?")
    async def health() -> bodies.Health:
        pool = service.searches
        return bodies.Health(
            status="ok",
            version=__version__,
            max_bytes=service.policy.max_bytes,
            running=pool.running,
            waiting=pool.waiting,
        )

    @app.get("/v1/formats", operation_id="formats", summary="The formats to read and write.")
    async def formats() -> bodies.Formats:
        return bodies.Formats.model_validate(
            {"formats": list(FORMATS.values())}, from_attributes=True
        )

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> Response:
        return _response(refusal(error.status_code, error.detail.lower(), error.headers))

    return app


def _described(route: Route) -> dict[str, Any]:
    def signature(body: Any) -> None: ...

    signature.__annotations__ = {"body": route.request}
    responses: dict[int, Any] = {
        code: {"model": bodies.Refusal, "description": text} for code, text in _REFUSALS.items()
    }
    described = {"endpoint": signature, "summary": route.summary, "responses": responses}
    if not isinstance(route.response, tuple):
        return described | {"response_model": route.response}
    responses[200] = {"description": "The file.", "content": {kind: {} for kind in route.response}}
    return described | {"response_class": Response}


def _response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers, reply.media_type)
