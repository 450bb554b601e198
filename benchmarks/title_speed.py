"""Time and memory of `titles` on the 639,664 reference titles, on one core.

python -m benchmarks.title_speed [LANGUAGE...]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from anchortrans.names.titles import TitleFinder, TitleList
from benchmarks.measure import ANCHORTRANS, measure, save
from benchmarks.name_data import LANGUAGES, TITLES, read_rows, shipped_model

WARM_UP, TIMED = 20, 500


def mentions_a_second(language: str, titles: TitleList) -> int:
    finder = TitleFinder(titles, shipped_model(language))
    for row in read_rows(language, "dev")[:WARM_UP]:
        finder.find(row["foreign"])
    mentions = [row["foreign"] for row in read_rows(language, "test")[:TIMED]]
    start = time.perf_counter()
    for mention in mentions:
        finder.find(mention)
    return round(len(mentions) / (time.perf_counter() - start))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANCHORTRANS_CACHE"] = folder
        mentions = Path(folder, "mentions.txt")
        mentions.write_text("巴黎\n", encoding="utf-8")
        command = (*ANCHORTRANS, "titles", mentions, "--from", "zh", "--titles", TITLES)
        costs = {run: measure(*command) for run in ("first_run", "later_run")}
        titles = TitleList.open(TITLES)
        figures = {
            **{
                run: {"seconds": round(cost.seconds, 1), "megabytes": round(cost.megabytes)}
                for run, cost in costs.items()
            },
            "cache_megabytes": round(sum(path.stat().st_size for path in Path(folder).rglob("*.npz")) / 1e6),
            "mentions_a_second": {each: mentions_a_second(each, titles) for each in sys.argv[1:] or LANGUAGES},
        }
    print(figures)
    if not sys.argv[1:]:
        save("title_speed", figures)


if __name__ == "__main__":
    main()
