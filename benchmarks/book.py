"""The time and memory that `glossary` takes on a whole book, and on a tenth of it.

python -m benchmarks.book

The English book is the openings of 72 novels, and the Japanese one is sentences of news and blogs. Each has far more
names than one novel has.
"""

import json
import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import ANCHORTRANS, REFERENCE, SHARED, measure, save

BOOKS = {"en": ("stories/*.jsonl", 150_000, "zh"), "ja": ("spans/ja.*.jsonl", 300_000, "en")}


def lines_of(code: str, size: int) -> Iterator[str]:
    """So many words of English, or characters of Japanese."""
    rows = [json.loads(line) for path in sorted(SHARED.glob(BOOKS[code][0])) for line in path.read_bytes().splitlines()]
    for line in cycle(line for row in rows for line in row.get(code, row)["text"].splitlines()):
        yield line
        if (size := size - len(re.findall(r"\S+" if code == "en" else ".", line))) <= 0:
            return


def main() -> None:
    figures = {}
    for code, (_, size, target) in BOOKS.items():
        index = str(REFERENCE.index("zh-bridged" if code == "en" else "ja-bridged"))
        options = ["--from", code, "--to", target, "--index", index, "--recogniser", "light", "--fiction", "--afresh"]
        with TemporaryDirectory() as folder:
            text, output = Path(folder, "book.txt"), Path(folder, "cast.jsonl")
            for length in (size // 100, size // 10, size):  # the first run fills the caches
                text.write_text("\n".join(lines_of(code, length)), encoding="utf-8")
                cost = measure(*ANCHORTRANS, "glossary", text, *options, "-o", output)
                rows = len(output.read_bytes().splitlines())
                figures[f"{code} {length}"] = {
                    "rows": rows,
                    "seconds": round(cost.seconds, 1),
                    "megabytes": round(cost.megabytes),
                }
    print(*figures.items(), sep="\n")
    save("book", figures)


if __name__ == "__main__":
    main()
