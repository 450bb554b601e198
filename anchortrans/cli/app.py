"""The `anchortrans` command: finds the subcommand, and turns errors into messages and exit statuses."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from anchortrans.cli.console import ProgressBar, note
from anchortrans.errors import AnchortransError
from anchortrans.limits import GC_THRESHOLD
from anchortrans.progress import watched_by
from anchortrans.version import __version__

# Imported on use, so that one command does not pay for the others' libraries. A command may return an exit status.
COMMANDS = {
    "glossary": "glossary:glossary",
    "check": "check:check",
    "extract": "extract:extract",
    "lookup": "lookup:lookup",
    "build": "build:build",
    "review": "review:review",
    "export": "export:export",
    "annotate": "annotate:annotate",
    "serve": "serve:serve",
    "download": "download:download",
    "mine": "mine:mine",
    "index": "index:index",
    "verify": "verify:verify",
    "train": "train:train",
    "evaluate": "evaluate:evaluate",
    "names": "names:app",
    "titles": "titles:titles",
    "link": "link:link",
    "backends": "backends:backends",
    "cache": "cache:cache",
}

app = App(
    name="anchortrans",
    help="Translate names from the anchor texts of links, with the evidence.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    result_action="return_int_as_exit_code_else_zero",
    suppress_keyboard_interrupt=False,
)
for position, (name, place) in enumerate(COMMANDS.items()):
    app.command(f"anchortrans.cli.commands.{place}", name=name, sort_key=position)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit status. The library's log messages become notes."""
    logger, notes = logging.getLogger("anchortrans"), _Notes()
    logger.setLevel(logging.INFO)
    logger.addHandler(notes)
    if not COMMANDS.keys() & set(arguments) and "--version" not in arguments:
        for name in COMMANDS:
            app[name]  # the list of commands shows the summaries of those that are imported
    try:
        with watched_by(ProgressBar):
            status: int = app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
        return status
    except CycloptsError as error:
        note(f"Error: {error} See --help.")
        return 2
    except AnchortransError as error:
        note(f"Error: {error}")
        return error.exit_status
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        note(f"Error: {place}{error.strerror or error}. Check the path, its permissions and the free space.")
        return 2
    except KeyboardInterrupt:
        note("Interrupted.")
        return 130
    finally:
        logger.removeHandler(notes)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(GC_THRESHOLD)
    status = run(sys.argv[1:])
    gc.freeze()  # or Python would search numba's many objects for garbage on its way out
    sys.exit(status)
