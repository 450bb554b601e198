"""The page's HTTP interface. Only the page uses it, so it may change."""

import secrets
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from anchortrans.errors import InputError
from anchortrans.glossary.decisions import Action
from anchortrans.glossary.export import FORMATS, export_glossary, usual_suffix
from anchortrans.glossary.results import parse_object
from anchortrans.records import Status
from anchortrans.review.desk import Desk, OutdatedError
from anchortrans.review.guard import Guard
from anchortrans.review.reasons import reasons


def create_app(desk: Desk) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        with TemporaryDirectory(prefix="anchortrans-review-") as downloads:  # holds the latest export
            yield {"desk": desk, "downloads": Path(downloads)}

    return Starlette(
        routes=[
            Route("/api/rows", _overview),
            Route("/api/rows/{edition}/{number:int}", _row),
            Route("/api/rows/{edition}/{number:int}/decision", _decide, methods=["PUT"]),
            Route("/api/exports", _export, methods=["POST"]),
            Route("/downloads/{token}", _download),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
        ],
        lifespan=lifespan,
        middleware=[Middleware(Guard)],
        exception_handlers={InputError: _explain, OSError: _explain},
    )


def _overview(request: Request) -> Response:
    return JSONResponse(request.state.desk.overview())


def _row(request: Request) -> Response:
    found = request.state.desk.row(request.path_params["edition"], request.path_params["number"])
    candidates = found.result.candidates
    why = reasons(*candidates[:2]) if len(candidates) > 1 else []
    return JSONResponse(found.result.to_dict() | {"columns": found.columns, "reasons": why})


async def _decide(request: Request) -> Response:
    body = await _body(request)
    action, translation = body.get("action"), body.get("translation", "")
    if action not in get_args(Action) or not isinstance(translation, str):
        raise InputError("A decision has an action, and a translation as text.")
    edition, number = request.path_params["edition"], request.path_params["number"]
    row = await run_in_threadpool(request.state.desk.decide, edition, number, body["action"], translation)
    return JSONResponse(row)


async def _export(request: Request) -> Response:
    body = await _body(request)
    if (format := body.get("format")) not in FORMATS:
        raise InputError(f"Choose one of the formats {', '.join(FORMATS)}.")
    include: list[Status] = ["ambiguous", "guessed"] if body.get("unreviewed") else []
    results, downloads = request.state.desk.results, request.state.downloads
    for earlier in downloads.iterdir():
        shutil.rmtree(earlier, ignore_errors=True)
    suffix = usual_suffix(format)
    label = "reviewed" if suffix == f".{format}" else format
    path = downloads / secrets.token_hex(8) / f"{results.stem}.{label}{suffix}"
    path.parent.mkdir()
    report = await run_in_threadpool(export_glossary, results, path, format=format, include=include)
    answer = {"file": path.name, "url": f"/downloads/{path.parent.name}", "written": report.written}
    return JSONResponse(answer | {"leftOut": report.left_out})


def _download(request: Request) -> Response:
    for path in request.state.downloads.glob("*/*"):
        if path.parent.name == request.path_params["token"]:
            return FileResponse(path, media_type="application/octet-stream", filename=path.name)
    raise InputError("A later export has replaced this one. Export again.")


async def _body(request: Request) -> dict[str, Any]:
    return parse_object(await request.body()) or {}


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        return JSONResponse({"error": f"{error}. Check the folder's permissions and the free space."}, 507)
    return JSONResponse({"error": str(error)}, 409 if isinstance(error, OutdatedError) else 400)
