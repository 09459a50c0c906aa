"""The FastAPI application: the routes, their description and the page."""

import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from nonosolve import __version__
from nonosolve.formats import FORMATS
from nonosolve.web import responses
from nonosolve.web.openapi import describe
from nonosolve.web.replies import Reply, json_reply, refusal
from nonosolve.web.routes import ROUTES
from nonosolve.web.service import Service

STATIC = Path(__file__).with_name("static")
_PAGE_HEADERS = {
    # Revalidating keeps an upgrade from mixing old modules with new ones.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; object-src 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_PAGE_HEADERS)
        return response


def create_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load scripts from a CDN.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    for name in ROUTES:
        app.add_api_route(f"/v1/{name}", _endpoint(service, name), methods=["POST"])
    description = json_reply(describe())
    # Some systems register another type for scripts, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    files = _PageFiles(directory=STATIC)
    app.mount("/static", files)

    @app.api_route("/", methods=["GET", "HEAD"])
    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    @app.get("/openapi.json")
    async def openapi() -> Response:
        return _response(description)

    @app.get("/v1/health")
    async def health() -> responses.Health:
        pool = service.searches
        return responses.Health(
            status="ok", version=__version__, running=pool.running, waiting=pool.waiting
        )

    @app.get("/v1/formats")
    async def formats() -> responses.Formats:
        return responses.Formats.model_validate(
            {"formats": list(FORMATS.values())}, from_attributes=True
        )

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> Response:
        return _response(refusal(error.status_code, error.detail.lower(), error.headers))

    return app


def _endpoint(service: Service, name: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return _response(await service.reply(name, request))

    return endpoint


def _response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers, reply.media_type)
