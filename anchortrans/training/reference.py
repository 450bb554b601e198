"""The reference data, and what is made of it in a work folder: indexes, gold lists and name pairs."""

import csv
import gzip
import hashlib
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path

from anchortrans.corpus import ReadOptions
from anchortrans.documents.readers import Block, read_document
from anchortrans.documents.sentences import sentences
from anchortrans.files import write_text
from anchortrans.glossary import GoldRow, read_gold
from anchortrans.index import archive, build_index
from anchortrans.records import Entry, parse_type
from anchortrans.text import language, strip_qualifier
from anchortrans.text.companions import with_companions
from anchortrans.text.scripts import script_share

CREDIT = (
    "Fitted to names from Wikidata (CC0), Wikipedia's language links, DBP15K (CC BY-SA) and Unicode CLDR, and to "
    "model-labelled names, on text by Wikipedia's contributors (CC BY-SA) and the Linux China Translation Team "
    "(Apache-2.0)."
)
CORPORA = {"pt": "ptwiki-*", "ja": "jawiki-*", "bn": "bnwiki-*", "zh": "zhwiki-*"}
BUCKETS = {"train": range(50), "dev": range(50, 65), "test": range(65, 85)}


def name_hash(title: str) -> int:
    return int(hashlib.sha256(unicodedata.normalize("NFC", strip_qualifier(title)).lower().encode()).hexdigest(), 16)


def bucket(title: str) -> int:
    """From 0 to 99, by the split rule of the reference data."""
    return name_hash(title) % 100


def read_rows(path: Path) -> list[dict[str, str]]:
    """The large tables have no quoting."""
    is_packed = path.suffix == ".gz" or ".train" in path.suffixes
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE if is_packed else csv.QUOTE_MINIMAL))


@dataclass(frozen=True)
class Reference:
    data: Path
    work: Path

    def __post_init__(self) -> None:
        self.work.mkdir(parents=True, exist_ok=True)

    def corpus(self, code: str) -> list[Path]:
        return sorted((self.data / "corpora").glob(CORPORA[code])) if code in CORPORA else []

    def tables(self, train_only: bool = False) -> list[Path]:
        paths = [self.data / "bridges" / f"{name}.tsv.gz" for name in ("titles", "aliases")]
        return [self._train_rows(path) for path in paths] if train_only else paths

    def index(self, name: str) -> Path:
        """Built on first use."""
        code, _, kind = name.partition("-")
        if not (folder := self.work / name).exists():
            # The ruby text of the web corpus is its gold, and only `ruby` reads it.
            build_index(self.inputs(name), folder, code, options=ReadOptions(ruby=kind != "web"))
        return folder

    def inputs(self, name: str) -> list[Path]:
        """Of an index. A language alone is its corpus; `zh-crowded` and the like add to that, or replace it."""
        code, _, kind = name.partition("-")
        web = [self.data / "corpora" / one for one in ("lctt-zh.warc.gz", "lctt-en-anchors.tsv.gz")]
        inputs: dict[str, Callable[[], list[Path]]] = {
            "": lambda: self.corpus(code),
            "crowded": lambda: [*self.corpus(code), self.data / "crowds" / f"{code}wiki-titles.xml.bz2"],
            "bridged": lambda: [*self.tables(), *self.corpus(code)],
            "partial": lambda: [*self.tables(), *self.corpus(code)[:-1]],
            "unlisted": lambda: [*self.tables(train_only=True), *self.corpus(code)],
            "questions": lambda: [*self.tables(), self.data / "questions" / "labels.tsv.gz"],
            "web": lambda: web,
            "ruby": lambda: web,
            "text": lambda: [self.data / "documents" / "pud-zh.txt"],
            "memory": lambda: [self.data / "documents" / "pud.tmx"],
        }
        return inputs[kind]()

    def gold(self, name: str) -> list[GoldRow]:
        """Such as `entities/pt.dev`. The rows of one document know each other."""
        rows = read_gold(self.data / f"{name}.tsv")
        entries = with_companions([row.entry for row in rows])
        return [GoldRow(entry, row.references, row.group) for entry, row in zip(entries, rows, strict=True)]

    def ruby_names(self, split: str) -> list[GoldRow]:
        """The names that the web corpus's translators gave as ruby text: `dev` is the buckets under 50."""
        rows = read_rows(self.data / "corpora" / "lctt-ruby-names.tsv")
        own = (row for row in rows if (bucket(row["en"]) < 50) == (split == "dev"))
        return [GoldRow(Entry(row["en"], parse_type(row["kind"])), (row["zh"],), "linked") for row in own]

    def sentences(self, code: str) -> list[str]:
        """A few thousand real ones, of no document that we report on."""
        if code == "en":
            texts = (block.text for block in read_document(self.data / "documents/samples/tico19-en-fa.tmx.zip"))
        else:
            archives = self.index("zh-web" if code == "zh" else code).glob("sources/**/*.pages")
            pages = ((page.url, page.text[:3000]) for path in archives for _, page in archive.texts(path) if page.text)
            texts = (text for _, text in nsmallest(800, pages, key=lambda page: name_hash(page[0])))
        blocks = [Block(1, line) for text in texts for line in text.splitlines()]
        found = (one.text for one in sentences(blocks, language(code)) if one.text[-1:] in ".。")
        sizes = range(15, 70) if code in ("zh", "ja") else range(50, 200)
        return sorted({text for text in found if len(text) in sizes and script_share(text, language(code)) > 0.9})

    def _train_rows(self, table: Path) -> Path:
        if not (path := self.work / table.name.replace(".tsv.gz", ".train.tsv")).exists():
            with gzip.open(table, "rt", encoding="utf-8") as lines:
                header = next(lines)
                write_text(path, header + "".join(line for line in lines if bucket(line.partition("\t")[0]) < 50))
        return path
