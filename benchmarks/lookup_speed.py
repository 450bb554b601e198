"""`lookup` and `build` on the Portuguese index: the full features beside the paper's method, in one run."""

import statistics
import time
from pathlib import Path

from anchortrans import Source, Translator, read_gold
from anchortrans.features import FEATURE_SETS, FeatureSet
from benchmarks.gold import gold_file, index_of, work_folder
from benchmarks.measure import ANCHORTRANS, measure, save

COLD_STARTS = 5


def figures(features: FeatureSet, work: Path) -> dict[str, float]:
    index, names = index_of("pt", work), gold_file("pt.test")
    entries = [row.entry for row in read_gold(names)]
    seconds = []
    with Translator("pt", Source(index=index), features=features) as translator:
        for entry in entries:
            start = time.perf_counter()
            translator.lookup(entry.name, entry.type)
            seconds.append(time.perf_counter() - start)
    options = ("--to", "pt", "--index", index, "--features", features)
    cold = [measure(*ANCHORTRANS, "lookup", "Ivory Coast", *options).seconds for _ in range(COLD_STARTS)]
    output = work / "speed.jsonl"
    output.unlink(missing_ok=True)
    build = measure(*ANCHORTRANS, "build", names, *options, "-o", output)
    return {
        "warm median ms": round(1000 * statistics.median(seconds), 1),
        "warm 95th percentile ms": round(1000 * statistics.quantiles(seconds, n=20)[-1], 1),
        "cold start s": round(statistics.median(cold), 2),
        "build names a second": round(len(entries) / build.seconds),
        "build MB": round(build.megabytes),
    }


def main() -> None:
    work = work_folder(__doc__)
    results: dict[str, dict[str, float]] = {features: figures(features, work) for features in FEATURE_SETS}
    results["full / paper"] = {
        name: round(value / results["paper"][name], 2) for name, value in results["full"].items()
    }
    print(*(f"{label}: {row}" for label, row in results.items()), sep="\n")
    save("lookup_speed", results)


if __name__ == "__main__":
    main()
