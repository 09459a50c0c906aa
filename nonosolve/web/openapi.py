"""The OpenAPI description. Routes read their own bodies, so FastAPI cannot work it out alone."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from nonosolve import __version__
from nonosolve.web.responses import Formats, Health, Refusal
from nonosolve.web.routes import ROUTES, Route
from nonosolve.wire import Json

_REFERENCE = "#/components/schemas/{model}"
_REFUSALS = {
    "400": "The body is not JSON.",
    "408": "The body arrived too slowly.",
    "413": "The body is past the size limit.",
    "422": "A bad field, puzzle or grid.",
    "503": "No worker is free.",
    "504": "The work ignored its time limit and was stopped.",
}
_GETS: dict[str, tuple[str, type[BaseModel]]] = {
    "health": ("Is the service up, and how busy?", Health),
    "formats": ("The formats that can be read and written", Formats),
}


def describe() -> Json:
    models: list[Any] = [Refusal, *(model for _, model in _GETS.values())]
    for route in ROUTES.values():
        models += [model for model in (route.request, route.response) if isinstance(model, type)]
    _, schemas = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)], ref_template=_REFERENCE
    )
    paths = {f"/v1/{name}": {"post": _post(name, route)} for name, route in ROUTES.items()}
    for name, (summary, model) in _GETS.items():
        answers = {"200": {"description": "The answer.", "content": _json(model)}}
        paths[f"/v1/{name}"] = {
            "get": {"operationId": name, "summary": summary, "responses": answers}
        }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "nonosolve",
            "version": __version__,
            "description": "Check, solve, count and repair nonograms. Nothing is stored.",
        },
        "paths": paths,
        "components": {"schemas": schemas["$defs"]},
    }


def _post(name: str, route: Route) -> Json:
    if isinstance(route.response, tuple):
        answer = {"description": "The file.", "content": {kind: {} for kind in route.response}}
    else:
        answer = {"description": "The answer, even if it is no.", "content": _json(route.response)}
    refusals: Json = {
        code: {"description": text, "content": _json(Refusal)} for code, text in _REFUSALS.items()
    }
    refusals["503"]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
    return {
        "operationId": name,
        "summary": route.summary,
        "requestBody": {"required": True, "content": _json(route.request)},
        "responses": {"200": answer, **refusals},
    }


def _json(model: type[BaseModel]) -> Json:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}}}
