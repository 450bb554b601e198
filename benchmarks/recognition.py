"""The F1 of `extract --lines` by the independent scorer, on PUD (with `--types PER,LOC,ORG`) and the other spans.

python -m benchmarks.recognition dev|test [--index LANG=DIR ...] [--recogniser NAME] [--languages en,zh]
"""

import argparse
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anchortrans import extract_lines
from benchmarks.measure import RESULTS, SHARED, save, score


def measured(split: str, code: str, recogniser: str, index: str | None, is_pud: bool = True) -> dict[str, Any]:
    gold = SHARED / (f"documents/pud.{split}.jsonl" if is_pud else f"spans/{code}.{split}.jsonl")
    lines = [json.loads(line)[code]["text"] for line in gold.read_text(encoding="utf-8").splitlines()]
    start = time.process_time()
    found = extract_lines(lines, code, recogniser=recogniser, index=index or (), types="PER,LOC,ORG" * is_pud)
    seconds = round(time.process_time() - start, 1)
    with TemporaryDirectory() as folder:
        (names := Path(folder, "names.jsonl")).write_text("".join(f"{json.dumps(row)}\n" for row in found))
        return score("spans", gold, names, code) | {"cpu_seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("split", choices=["dev", "test"])
    parser.add_argument("--index", action="append", default=[])
    parser.add_argument("--recogniser", default="light")
    parser.add_argument("--languages", default="en,zh,ru,pt")
    options = parser.parse_args()
    indexes = dict(choice.split("=") for choice in options.index)
    kept = RESULTS / "recognition.json"
    figures = json.loads(kept.read_text()) if kept.exists() else {}
    for code in options.languages.split(","):
        for index in dict.fromkeys([None, indexes.get(code)]):
            run = f"{code}, {options.recogniser}{', with an index' if index else ''}"
            figures[run] = measured(options.split, code, options.recogniser, index)
            print(run, figures[run])
    for code in ("de", "ja", "zh") if options.recogniser == "light" else ():
        figures[f"{code}, spans"] = measured(options.split, code, "light", None, is_pud=False)
        print(code, "spans", figures[f"{code}, spans"])
    if options.split == "test":
        save("recognition", figures)


if __name__ == "__main__":
    main()
