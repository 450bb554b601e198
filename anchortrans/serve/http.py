"""The tools as JSON over HTTP."""

from collections.abc import Callable
from dataclasses import asdict
from inspect import Parameter, signature
from typing import Any

import orjson
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from anchortrans.errors import AnchortransError, InputError, SourceError
from anchortrans.limits import MAX_SERVED_BYTES
from anchortrans.net.loopback import Guard
from anchortrans.serve.tools import Name, Tools


def create_app(tools: Tools) -> Starlette:
    return Starlette(
        routes=[_route(tools.lookup), _route(tools.annotate), _route(tools.check)],
        middleware=[Middleware(Guard, MAX_SERVED_BYTES)],
        exception_handlers={AnchortransError: _explain, HTTPException: _explain},
    )


def _route(tool: Callable[..., Any]) -> Route:
    async def answer(request: Request) -> Response:
        try:
            body = orjson.loads(await request.body())
        except orjson.JSONDecodeError as error:
            raise InputError(f"The request is not JSON in UTF-8: {error}.") from error
        if isinstance(body, dict) and "from" in body:
            body["source_language"] = body.pop("from")
        return JSONResponse(asdict(await run_in_threadpool(tool, **_arguments(body, tool, "The request"))))

    return Route(f"/{tool.__name__}", answer, methods=["POST"])


def _arguments(body: object, taker: Callable[..., Any], what: str) -> dict[str, Any]:
    """Every field is text, except the list of names. A null is as if left out."""
    fields = signature(taker).parameters
    if not isinstance(body, dict):
        raise InputError(f"{what} must be a JSON object with the fields {', '.join(fields)}.")
    given = {name: value for name, value in body.items() if value is not None}
    for name, value in given.items():
        if name not in fields:
            raise InputError(f"{what} has the unknown field {name[:50]!r}. The fields are {', '.join(fields)}.")
        if not isinstance(value, list if name == "names" else str):
            raise InputError(f"{what} must have {'a list' if name == 'names' else 'text'} as its {name!r}.")
    if missing := [name for name, field in fields.items() if field.default is Parameter.empty and name not in given]:
        raise InputError(f"{what} lacks the field {missing[0]!r}.")
    if "names" in given:
        own = enumerate(given["names"], 1)
        given["names"] = [
            one if isinstance(one, str) else Name(**_arguments(one, Name, f"Name {at}")) for at, one in own
        ]
    return given


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message = f"{error.detail}. POST JSON to /lookup, /annotate or /check."
        return JSONResponse({"error": message}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, 502 if isinstance(error, SourceError) else 400)
