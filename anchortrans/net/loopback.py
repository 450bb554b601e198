"""Serving on 127.0.0.1, with other sites kept away, and strangers' text kept from running in a page."""

import socket

import uvicorn
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from anchortrans.errors import InputError

HOST = "127.0.0.1"

_LOCAL_NAMES = (HOST, "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class LoopbackServer:
    """Takes the port at once. `run` answers until a signal comes or `stop` is called."""

    def __init__(self, app: ASGIApp, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            raise InputError(f"Port {port} is taken or not allowed. Choose another with --port.") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for the client
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


class Guard:
    def __init__(self, app: ASGIApp, most_bytes: int) -> None:
        self._app, self._most_bytes = app, most_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope, self._most_bytes) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)


def _refusal(scope: Scope, most_bytes: int) -> JSONResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    name, _, port = host.partition(":")  # any port, so that an SSH tunnel works
    if name not in _LOCAL_NAMES or not (port or "80").isdecimal():
        return JSONResponse({"error": "This server answers only as 127.0.0.1 or localhost."}, 403)
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and scope["path"] != "/"
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return JSONResponse({"error": "This server takes no requests from other sites."}, 403)
    if scope["method"] in ("GET", "HEAD"):
        return None
    if headers.get("content-type", "").partition(";")[0] != "application/json":
        return JSONResponse({"error": "Send JSON, as application/json."}, 415)
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > most_bytes:
        return JSONResponse({"error": f"A request must state its size, up to {most_bytes:,} bytes."}, 413)
    return None
