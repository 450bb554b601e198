"""The page's HTTP interface. Only the page uses it, so it may change."""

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
from anchortrans.glossary.export import FORMATS
from anchortrans.glossary.groups import Step
from anchortrans.glossary.results import parse_object
from anchortrans.glossary.rulings import Action
from anchortrans.limits import MAX_REVIEW_REQUEST_BYTES
from anchortrans.model.reasons import advantages, reasons, standing
from anchortrans.net.loopback import Guard
from anchortrans.records import Status
from anchortrans.review.desk import Desk, OutdatedError, OvertakenError
from anchortrans.review.downloads import Downloads


def create_app(desk: Desk) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        with TemporaryDirectory(prefix="anchortrans-review-") as folder:
            yield {"desk": desk, "downloads": Downloads(desk.results, Path(folder))}

    return Starlette(
        routes=[
            Route("/api/rows", _overview),
            Route("/api/rows/{edition}/{number:int}", _row),
            Route("/api/rows/{edition}/{number:int}/decision", _decide, methods=["PUT"]),
            Route("/api/rows/{edition}/{number:int}/group", _regroup, methods=["PUT"]),
            Route("/api/search/{edition}", _search),
            Route("/api/exports", _export, methods=["POST"]),
            Route("/downloads/{token}", _download),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
        ],
        lifespan=lifespan,
        middleware=[Middleware(Guard, MAX_REVIEW_REQUEST_BYTES)],
        exception_handlers={InputError: _explain, OSError: _explain},
    )


def _overview(request: Request) -> Response:
    return JSONResponse(request.state.desk.overview())


def _search(request: Request) -> Response:
    return JSONResponse(request.state.desk.search(request.path_params["edition"], request.query_params.get("q", "")))


def _row(request: Request) -> Response:
    edition, number = request.path_params["edition"], request.path_params["number"]
    row, left_behind = request.state.desk.row(edition, number)
    result, candidates = row.result, row.result.candidates
    compared = (
        len(candidates) > 1
        and candidates[0].text == result.translation
        and result.method not in ("override", "agreement")
    )
    explanation = {
        "columns": row.columns,
        "kin": request.state.desk.kin(edition, number),
        "finding": result.proposal and result.proposal.summary(),
        "standings": [standing(candidate, result) for candidate in candidates],
        "reasons": reasons(candidates[0], candidates[1]) if compared else [],
        "against": list(advantages(candidates[1], candidates[0])) if compared else [],
        "leftBehind": left_behind and left_behind.to_dict(),
    }
    return JSONResponse(result.to_dict() | explanation)


async def _decide(request: Request) -> Response:
    body = await _body(request)
    action, translation = body.get("action"), body.get("translation", "")
    if action not in get_args(Action) or not isinstance(translation, str):
        raise InputError("A decision has an action, and a translation as text.")
    edition, number = request.path_params["edition"], request.path_params["number"]
    row = await run_in_threadpool(request.state.desk.decide, edition, number, action, translation, body.get("seen"))
    return JSONResponse(row)


async def _regroup(request: Request) -> Response:
    body, edition, number = await _body(request), request.path_params["edition"], request.path_params["number"]
    step, other = body.get("action"), body.get("other", number)
    if step not in get_args(Step) or not isinstance(other, int) or other < 0:
        raise InputError("A change of group has an action and, for a merge, the number of the other row.")
    return JSONResponse(await run_in_threadpool(request.state.desk.regroup, edition, number, step, other))


async def _export(request: Request) -> Response:
    body = await _body(request)
    if (format := body.get("format")) not in FORMATS:
        raise InputError(f"Choose one of the formats {', '.join(FORMATS)}.")
    include: list[Status] = ["ambiguous", "guessed"] if body.get("unreviewed") else []
    export = await run_in_threadpool(request.state.downloads.export, format, include)
    return JSONResponse(export | {"edition": request.state.desk.newest_edition()})


def _download(request: Request) -> Response:
    path = request.state.downloads.find(request.path_params["token"])
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)


async def _body(request: Request) -> dict[str, Any]:
    return parse_object(await request.body()) or {}


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        return JSONResponse({"error": f"{error}. Check the folder's permissions and the free space."}, 507)
    if isinstance(error, OvertakenError):
        return JSONResponse({"error": str(error), "row": error.row}, 409)
    return JSONResponse({"error": str(error)}, 409 if isinstance(error, OutdatedError) else 400)
