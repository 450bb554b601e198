"""`build` against loopback services that take 200 ms to answer: one name at a time, and as it runs by default."""

import json
import os
import tempfile
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice, product
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from benchmarks.measure import ANCHORTRANS, measure, save

LATENCY = 0.2
NAMES = 96
HIGH_RATE, LOW_RATE = 100, 20


class Services(ThreadingHTTPServer):
    """Stand-ins for SerpApi and Ahrefs. Each search finds one page, and each page has one anchor."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.arrivals: defaultdict[str, list[float]] = defaultdict(list)

    def peak_rate(self) -> int:
        """The most requests that one service got within any one second."""
        ordered = [sorted(times) for times in self.arrivals.values()]
        return max(bisect_left(times, start + 1) - number for times in ordered for number, start in enumerate(times))


class _Handler(BaseHTTPRequestHandler):
    server: Services

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        self.server.arrivals[url.path].append(time.monotonic())
        time.sleep(LATENCY)
        reply: dict[str, Any] = {"anchors": [{"anchor": "Londres", "refdomains": 3}]}
        if url.path == "/serpapi":
            words = parse_qs(url.query)["q"][0].strip('"')
            found = {"link": f"https://guia.example/{quote(words)}", "title": words}
            reply = {"search_metadata": {"status": "Success"}, "organic_results": [found]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments: Any) -> None:
        pass


def build(folder: Path, names: int, rate: int, *flags: str) -> tuple[dict[str, float], bytes]:
    places = ("".join(syllables).title() for syllables in product(["bar", "ken", "ly", "mor", "ton"], repeat=3))
    (folder / "names.txt").write_text("\n".join(islice(places, names)), encoding="utf-8")
    output = folder / "out.jsonl"
    output.unlink(missing_ok=True)
    with Services() as services:
        threading.Thread(target=services.serve_forever, daemon=True).start()
        for name in ("serpapi", "ahrefs"):
            os.environ[f"ANCHORTRANS_{name.upper()}_URL"] = f"http://127.0.0.1:{services.server_port}/{name}"
            os.environ[f"{name.upper()}_API_KEY"] = "made-up-key"
        source = ["--search", "serpapi", "--anchors", "ahrefs", "--no-cache", "--budget", "9999", "--rate", str(rate)]
        cost = measure(*ANCHORTRANS, "build", folder / "names.txt", "--to", "pt", "-o", output, *source, *flags)
        services.shutdown()
    figures = {"names": names, "requests": sum(map(len, services.arrivals.values())), "seconds": round(cost.seconds, 1)}
    return figures | {"set_rate": rate, "peak_rate": services.peak_rate()}, output.read_bytes()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        limited, _ = build(Path(scratch), NAMES // 3, LOW_RATE)
        concurrent, output = build(Path(scratch), NAMES, HIGH_RATE)
        serial, expected = build(Path(scratch), NAMES, HIGH_RATE, "--concurrency", "1")
    figures = {"serial": serial, "concurrent": concurrent, "limited": limited, "same_output": output == expected}
    save("latency", figures | {"speedup": round(serial["seconds"] / concurrent["seconds"], 1)})
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
