"""What the live backends of one run share."""

import threading
from contextlib import ExitStack
from typing import TYPE_CHECKING

from anchortrans.backends.cache import Cache
from anchortrans.backends.pacing import Budget
from anchortrans.backends.transport import new_client

if TYPE_CHECKING:
    from anchortrans.backends.source import Source


class Session:
    def __init__(self, source: "Source", resources: ExitStack) -> None:
        self.source = source
        self.budget = Budget(source.budget)
        self.client = resources.enter_context(new_client())
        self.cache = Cache() if source.cache else None
        if self.cache:
            resources.callback(self.cache.close)
        self.closed = threading.Event()
        resources.callback(self.closed.set)
