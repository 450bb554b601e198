"""The base of backends that call a web service, and what they share during one run."""

from contextlib import ExitStack
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from anchortrans.backends.source import Source


class Session:
    def __init__(self, source: "Source", resources: ExitStack) -> None:
        self.source = source
        self.resources = resources


class Service:
    def __init__(self, session: Session) -> None:
        self.session = session
