"""How quick the review page is with 50,000 rows, beside 500. Needs Chromium on the PATH.

Usage: python -m benchmarks.review
"""

import shutil
import statistics
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from anchortrans import Entry
from anchortrans.glossary.results import ResultRow
from anchortrans.review import ReviewServer
from benchmarks.lists import english_names
from benchmarks.measure import save
from benchmarks.stored_build import StoredTranslator

SIZES = (500, 50_000)
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu")


def milliseconds(page: Page, action: Callable[[], object], condition: str) -> int:
    start = time.perf_counter()
    action()
    page.wait_for_function(f"() => {condition}")
    return round(1000 * (time.perf_counter() - start))


def run(page: Page, path: Path) -> dict[str, float]:
    start = time.perf_counter()
    server = ReviewServer(path)
    figures = {"file_megabytes": round(path.stat().st_size / 1e6), "start_s": round(time.perf_counter() - start, 1)}
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        figures["open_ms"] = milliseconds(page, partial(page.goto, server.url), "document.querySelector('.candidate')")
        accept, approved = partial(page.keyboard.press, "Enter"), "document.querySelector('[value=Approved] span')"
        times = [milliseconds(page, accept, f"{approved}.textContent == {count}") for count in range(1, 12)]
        figures["decide_ms"] = statistics.median(times)
        search = partial(page.fill, "#search", "river")
        figures["search_ms"] = milliseconds(page, search, "/river/i.test(document.querySelector('h1').textContent)")
    finally:
        server.stop()
        thread.join()
    return figures


def main() -> None:
    translator, names = StoredTranslator(), english_names(max(SIZES))
    figures = {}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        for size in SIZES:
            path = Path(folder, f"{size}.jsonl")
            with path.open("wb") as file:
                file.writelines(ResultRow(row).to_line() for row in translator.lookup_many(map(Entry, names[:size])))
            figures[size] = run(page, path)
    print(figures)
    save("review", figures)


if __name__ == "__main__":
    main()
