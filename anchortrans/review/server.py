"""Serving the review page on loopback."""

import socket
from pathlib import Path

import uvicorn

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.decisions import decisions_path
from anchortrans.review.app import create_app
from anchortrans.review.desk import Desk

HOST = "127.0.0.1"


class ReviewServer:
    """Reads the results and takes the port at once. `run` answers until a signal comes or `stop` is called."""

    def __init__(self, results: StrPath, port: int = 0) -> None:
        desk = Desk(Path(results))
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            raise InputError(f"Port {port} is taken or not allowed. Choose another with --port.") from error
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self.decisions = decisions_path(results)
        app = create_app(desk)
        config = uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
