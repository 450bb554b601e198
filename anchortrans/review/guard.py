"""Keeping other sites away from the page, and strangers' text from running in it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anchortrans.limits import MAX_REVIEW_REQUEST_BYTES

_LOCAL_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)


def _refusal(scope: Scope) -> JSONResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    name, _, port = host.partition(":")  # any port, so that an SSH tunnel works
    if name not in _LOCAL_NAMES or not (port or "80").isdecimal():
        return JSONResponse({"error": "This page answers only as 127.0.0.1 or localhost."}, 403)
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and scope["path"] != "/"
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return JSONResponse({"error": "This page takes no requests from other sites."}, 403)
    if scope["method"] in ("GET", "HEAD"):
        return None
    if headers.get("content-type", "").partition(";")[0] != "application/json":
        return JSONResponse({"error": "Send JSON."}, 415)
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REVIEW_REQUEST_BYTES:
        return JSONResponse({"error": f"A request must state its size, up to {MAX_REVIEW_REQUEST_BYTES:,} bytes."}, 413)
    return None
