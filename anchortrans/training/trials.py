"""The reference lists on which the judge is tuned and measured, each with the sources that it is asked on."""

from typing import NamedTuple

from anchortrans.backends import Source
from anchortrans.glossary import GoldRow
from anchortrans.model.ranker import Ranker
from anchortrans.pipeline.translator import Translator
from anchortrans.records import Entry, parse_type
from anchortrans.text import name_key
from anchortrans.text.companions import with_companions
from anchortrans.training.reference import Reference, read_rows


class Trial(NamedTuple):
    family: str  # entities, countries, unseen, web, text, memory, pud, news or unlisted
    source: str
    target: str
    corpus: str  # the name of an index

    @property
    def label(self) -> str:
        return f"{self.family} {self.source}-{self.target}" + " crowded" * self.corpus.endswith("crowded")

    def has(self, split: str) -> bool:
        return self.family != "countries" or split != "dev"

    def gold_name(self, split: str) -> str:
        """In the reference data, without `.tsv`."""
        pair = f"{self.source}-{self.target}"
        names = {
            "countries": f"entities/{self.target}-countries",
            "news": "documents/news",
            "unlisted": f"unlisted/{pair}",
        }
        usual = f"entities/{self.target}" if self.family in ("entities", "unseen") else f"documents/pud-{pair}"
        return f"{names.get(self.family, usual)}.{split}"

    def rows(self, reference: Reference, split: str) -> list[GoldRow]:
        """A row of the news has its translated sentence for a reference."""
        if self.family != "news":
            return reference.ruby_names(split) if self.family == "web" else reference.gold(self.gold_name(split))
        rows = read_rows(reference.data / f"{self.gold_name(split)}.tsv.gz")
        entries = [Entry(row["name"], parse_type(row["type"]), "", row["context"], row["document"]) for row in rows]
        return [GoldRow(entry, (row[self.target],)) for entry, row in zip(with_companions(entries), rows, strict=True)]

    def is_right(self, text: str, row: GoldRow) -> bool:
        key = name_key(text)
        return (
            len(key) > 1 and key in name_key(row.references[0])
            if self.family == "news"
            else key in map(name_key, row.references)
        )

    def translator(self, reference: Reference, ranker: Ranker | None = None) -> Translator:
        source = Source(index=reference.index(self.corpus), builtin=self.family in ("pud", "news", "unlisted"))
        return Translator(
            self.target,
            source,
            source_language=self.source,
            form="title" if self.family in ("entities", "countries", "unseen", "web") else "usage",
            model=ranker,
            shipped_name_models=self.family != "unseen",
        )


def _of_pairs(family: str, kind: str, *pairs: str) -> list[Trial]:
    return [Trial(family, pair[:2], pair[3:], f"{pair.replace('en', '').strip('-')}-{kind}") for pair in pairs]


TRIALS = [
    *(Trial("entities", "en", name[:2], name) for name in ("pt", "zh", "ja", "bn", "zh-crowded", "ja-crowded")),
    *(Trial("countries", "en", code, code) for code in ("pt", "zh", "ja", "bn")),
    Trial("unseen", "en", "bn", "bn"),
    Trial("web", "en", "zh", "zh-web"),
    Trial("text", "en", "zh", "zh-text"),
    *_of_pairs("memory", "memory", "en-zh", "en-pt", "zh-en"),
    *_of_pairs("pud", "bridged", "en-zh", "en-pt", "zh-en", "ru-en", "pt-en"),
    *_of_pairs("news", "bridged", "en-zh", "en-ja", "en-ko", "en-ar", "en-he", "en-hi"),
    *_of_pairs("unlisted", "unlisted", "en-zh", "en-ja", "en-ru", "zh-en", "ja-en"),
]
