"""The speed of `annotate` with a large glossary, beside flashtext replacing the same names.

Usage: python -m benchmarks.annotate
"""

import random
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from flashtext import KeywordProcessor

from anchortrans.files import write_text
from anchortrans.glossary.markup import Markup, annotate
from benchmarks.lists import english_names
from benchmarks.measure import save

ENTRIES = 100_000
SENTENCES = 100_000
FORMATS: tuple[Markup, ...] = ("moses", "fairseq")
WORDS = "the of and to in a is that for it as was with be by on not he this are or his from at which but have said"


def sentence(names: list[str], chance: random.Random) -> str:
    """Twenty words and two names, so about 25 words in all."""
    words = chance.choices(WORDS.split(), k=20) + chance.choices(names, k=2)
    chance.shuffle(words)
    return f"The {' '.join(words[:12])}, {' '.join(words[12:])}."


def per_cpu_second(lines: Iterable[str]) -> int:
    start = time.process_time()
    return round(sum(1 for _ in lines) / (time.process_time() - start))


def main() -> None:
    names, chance = english_names(ENTRIES), random.Random(0)
    text = [sentence(names, chance) for _ in range(SENTENCES)]
    figures: dict[str, float] = {}
    with TemporaryDirectory() as folder:
        glossary = Path(folder, "glossary.tsv")
        write_text(glossary, "".join(f"{name}\t名{number}\n" for number, name in enumerate(names)))
        for format in FORMATS:
            start = time.process_time()
            lines = annotate(text, glossary, format)
            figures["load_cpu_seconds"] = round(time.process_time() - start, 1)
            figures[format] = per_cpu_second(lines)
    peer = KeywordProcessor(case_sensitive=True)
    for number, name in enumerate(names):
        peer.add_keyword(name, f"名{number}")
    figures["flashtext"] = per_cpu_second(map(peer.replace_keywords, text))
    figures["moses_over_flashtext"] = round(figures["moses"] / figures["flashtext"], 2)
    print(figures)
    save("annotate", figures)


if __name__ == "__main__":
    main()
