import shutil
import threading

import pytest

from anchortrans.glossary.results import ResultRow
from anchortrans.records import Anchor, Candidate
from anchortrans.review import ReviewServer
from tests.glossary.fakes import result, write_results
from tests.support import require

GEORGIA = (
    Candidate(
        "格鲁吉亚",
        0.7,
        0.6,
        shares={"support": 0.3, "co_freq": 0.3, "romanised": 0.1},
        evidence=(
            Anchor("格鲁吉亚", "https://example.org/wiki/格鲁吉亚", 12, source="https://example.org/wiki/高加索"),
        ),
    ),
    Candidate("佐治亚州", 0.4, 0.3, shares={"support": 0.1, "romanised": 0.3}),
)
ROWS = [
    result("São Paulo", "圣保罗"),
    result("Nobody"),
    result("Spock", "斯波克", "guessed"),
    ResultRow(result("Georgia", "格鲁吉亚", "ambiguous", candidates=GEORGIA), {"page": "007"}),
    result("Spock", "斯波克", "guessed"),
]


@pytest.fixture
def results(tmp_path):
    return write_results(tmp_path / "names.jsonl", ROWS)


@pytest.fixture
def serve():
    """Start a server on a free port. `server.end()` stops it."""
    servers = []

    def start(path):
        server = ReviewServer(path)
        thread = threading.Thread(target=server.run)
        server.end = lambda: (server.stop(), thread.join())
        thread.start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.end()


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running in this thread, so it must not outlive the module.
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "Chromium is not on the PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*quiet, "--disable-gpu", "--no-first-run"])
