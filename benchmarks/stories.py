"""Who is who in the openings of novels, by the independent scorer. Each story is taken alone, with no `--fiction`.

python -m benchmarks.stories dev|test
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anchortrans import Source, Translator, make_glossary
from anchortrans.documents.cast.stories import is_story
from anchortrans.training.recogniser.stories import texts_of
from anchortrans.training.reference import Reference
from benchmarks.measure import REFERENCE, SHARED, save, score


def cast_of(text: str, translator: Translator) -> list[dict[str, Any]]:
    with TemporaryDirectory() as folder:
        (story := Path(folder, "story.txt")).write_text(text, encoding="utf-8")
        make_glossary(story, translator, output := Path(folder, "names.jsonl"), recogniser="light")
        rows = map(json.loads, output.read_bytes().splitlines())
    return [
        {"name": row["name"], "entity": row["group"], "taken_for": (row["entity"] or {}).get("label")} for row in rows
    ]


def measured(split: str, reference: Reference) -> dict[str, Any]:
    gold, casts = SHARED / f"stories/stories.{split}.jsonl", reference.work / f"casts.{split}.jsonl"
    with Translator("zh", Source(index=[reference.index("zh-bridged")])) as translator:
        found = [cast_of(json.loads(line)["text"], translator) for line in gold.read_bytes().splitlines()]
    casts.write_text("".join(f"{json.dumps(cast)}\n" for cast in found))
    figures = score("cast", gold, casts)
    for kind, name in (("stories", "stories/stories"), ("news", "documents/news")):
        texts = texts_of(reference, f"{name}.{split}")
        figures[f"{kind} read as stories"] = f"{sum(is_story(text, 'en') for text in texts)} of {len(texts)}"
    return figures


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("split", choices=["dev", "test"])
    options = parser.parse_args()
    print(figures := measured(options.split, REFERENCE))
    if options.split == "test":
        save("stories", figures)


if __name__ == "__main__":
    main()
