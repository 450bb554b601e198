"""Names inside the questions of XC-Translate: `annotate` and `check`, beside a plain search for the longest title.

python -m benchmarks.questions [--split dev] [--languages ja,de]
"""

import argparse
import gzip
import json
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median
from typing import Any

from flashtext import KeywordProcessor

from anchortrans import Annotator, Source, Translator, check
from anchortrans.files import write_text
from anchortrans.names.kernels import expect_many_names
from anchortrans.text import language, strip_qualifier
from anchortrans.text.scripts import converted
from anchortrans.training.reference import read_rows
from benchmarks.measure import REFERENCE, save, score

TAGS = {"ja": "ja", "ko": "ko", "ar": "ar", "de": "de", "zh": "zh-TW"}
SYSTEMS = ("nllb", "gpt-4")

Row = dict[str, Any]


def rows_of(code: str, split: str) -> list[Row]:
    with gzip.open(REFERENCE.data / f"questions/{code}.{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def translator_of(code: str) -> Translator:
    expect_many_names()
    return Translator(TAGS[code], Source(index=REFERENCE.index(f"{code}-questions")))


def plain_search(code: str) -> Callable[[str], list[Row]]:
    """The longest titles that stand in a sentence, the best-known entity winning."""
    tables = (REFERENCE.tables()[0], REFERENCE.data / "questions/labels.tsv.gz")
    rows = sorted(
        (row for path in tables for row in read_rows(path) if row[code]), key=lambda row: int(row["languages"])
    )
    search, variety = KeywordProcessor(case_sensitive=True), language(TAGS[code])
    for row in rows:
        search.add_keyword(strip_qualifier(row["en"]), strip_qualifier(row[code]))
    return lambda text: [
        {"start": start, "end": end, "translation": converted(title, variety), "status": "found"}
        for title, start, end in search.extract_keywords(text, span_info=True)
        if start or " " in text[:end]  # the first word has a capital anyway
    ]


def scored(code: str, split: str, marks: Sequence[list[Row]]) -> Row:
    output = REFERENCE.work / f"questions {code} {split}.jsonl"
    write_text(output, "".join(json.dumps(own, ensure_ascii=False) + "\n" for own in marks))
    figures = score("questions", REFERENCE.data / f"questions/{code}.{split}.jsonl.gz", output)
    return {name: value for name, value in figures.items() if name != "rows"}


def flagged(rows: Sequence[Row], system: str, code: str, translator: Translator) -> list[bool]:
    """For each row, whether `check` reports a problem in this system's translation."""
    text, translation = (REFERENCE.work / f"questions {code}.{side}.txt" for side in ("en", "translated"))
    for path, field in ((text, "text"), (translation, system)):
        write_text(path, "".join(" ".join(row[field].split()) + "\n" for row in rows))
    lines = {one.line for one in check(text, translation, to=TAGS[code], translator=translator).problems}
    return [line in lines for line in range(1, len(rows) + 1)]


def lacks_the_name(row: Row, system: str) -> bool:
    return bool(row[system]) and not any(text.casefold() in row[system].casefold() for text in row["references"])


def measured(code: str, split: str) -> Row:
    rows = rows_of(code, split)
    peer = scored(code, split, list(map(plain_search(code), (row["text"] for row in rows))))
    with translator_of(code) as translator, Annotator(translator) as annotator:
        figures = scored(code, split, [[one.to_dict() for one in annotator.marks(row["text"])] for row in rows])
        lacking = {system: [row for row in rows if lacks_the_name(row, system)] for system in SYSTEMS}
        wrong = [one for system, own in lacking.items() for one in flagged(own, system, code, translator)]
        human = flagged(rows, "human", code, translator)
    flags = {"wrong_flagged": round(100 * mean(wrong), 1), "human_flagged": round(100 * mean(human), 1)}
    return figures | flags | {f"plain_{name}": value for name, value in peer.items()}


def speed(code: str, split: str) -> Row:
    """Warmed on the other split, so that no cache has seen the sentences whose names the sources hold."""
    with translator_of(code) as translator, Annotator(translator) as annotator:
        marked = ((row["text"], annotator.marks(row["text"])) for row in rows_of(code, split))
        held = [text for text, marks in marked if marks and all(one.status == "found" for one in marks)]

    def rate(mark: Callable[[str], object]) -> float:
        start = time.process_time()
        return len(list(map(mark, held))) / (time.process_time() - start)

    def run() -> float:
        with translator_of(code) as translator, Annotator(translator) as annotator:
            for row in rows_of(code, "dev" if split == "test" else "test")[:100]:
                annotator.marks(row["text"])
            return rate(annotator.marks)

    ours, peer = median(run() for _ in range(3)), rate(plain_search(code))
    return {"sentences": len(held), "a_second": round(ours), "plain_a_second": round(peer)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--languages", default=",".join(TAGS))
    arguments = parser.parse_args()
    codes = arguments.languages.split(",")
    with ProcessPoolExecutor(2) as executor:
        figures = dict(zip(codes, executor.map(partial(measured, split=arguments.split), codes), strict=True))
    figures["mean"] = {name: round(mean(figures[code][name] for code in codes), 2) for name in figures[codes[0]]}
    figures["speed"] = speed(codes[0], arguments.split)
    print(*(f"{label}: {own}" for label, own in figures.items()), sep="\n")
    if arguments.split == "test" and codes == list(TAGS):
        save("questions", figures)


if __name__ == "__main__":
    main()
