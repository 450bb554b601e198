"""Serving the review page on loopback."""

from pathlib import Path

from anchortrans.files import StrPath
from anchortrans.glossary.decisions import decisions_path
from anchortrans.net.loopback import LoopbackServer
from anchortrans.review.app import create_app
from anchortrans.review.desk import Desk


class ReviewServer(LoopbackServer):
    """Reads the results and takes the port at once. `run` answers until a signal comes or `stop` is called."""

    def __init__(self, results: StrPath, port: int = 0) -> None:
        super().__init__(create_app(Desk(Path(results))), port)
        self.decisions = decisions_path(results)
