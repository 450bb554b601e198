"""What worker processes log, such as why they are slow to start, is logged once in their parent."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.context import SpawnContext

Note = tuple[str, int, str]  # the logger's name, the level and the message
Send = Callable[[Note], None]


@contextmanager
def passed_on(context: "SpawnContext") -> Iterator[Send]:
    """Yields what the workers need for `send_to`. A pipe has no lock that a killed worker could keep."""
    receiver, sender = context.Pipe(duplex=False)

    def listen() -> None:
        said: set[Note] = set()
        with receiver, suppress(EOFError):
            while note := receiver.recv():
                if note not in said:
                    said.add(note)
                    logging.getLogger(note[0]).log(note[1], "%s", note[2])

    threading.Thread(target=listen, daemon=True).start()
    with sender:
        yield sender.send


def send_to(send: Send) -> None:
    class Sender(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            send((record.name, record.levelno, record.getMessage()))

    logger = logging.getLogger("anchortrans")
    logger.setLevel(logging.INFO)
    logger.addHandler(Sender())
    logger.propagate = False
