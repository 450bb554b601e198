"""Index generated `page`, `redirect` and `langlinks` dumps the size of the Japanese Wikipedia's.

python -m benchmarks.wiki_dumps WORK_FOLDER [--scale 0.1]
"""

import argparse
import gzip
import os
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import ANCHORTRANS, measure, save

PAGES, LINKS = 4_000_000, 15_000_000
# Of each 20 pages, 7 are articles, 4 redirect to them, and 9 are in other namespaces. One of those is a category.
ARTICLES, REDIRECTS, CATEGORY = range(7), range(7, 11), 11
LINKED = (0, 1, 2, 3, 4, CATEGORY)
LANGUAGES = "en de fr es it zh ru pt ko pl nl sv uk ar fa ca fi cs he tr vi id hu no"
LETTERS = {"zh": (0x4E00, 2000), "ko": (0xAC00, 2000), "ru": (0x430, 32), "ar": (0x641, 10), "ja": (0x30A2, 80)}
PAGE_COLUMNS = ("id", "namespace", "title", "is_redirect", "is_new", "random", "touched", "len", "model", "lang")
WORDS = 20_011


def words(language: str) -> list[str]:
    chance, (first, size) = random.Random(language), LETTERS.get(language, (ord("a"), 26))
    lengths = (2, 3) if size > 100 else (4, 9)
    drawn = (chance.choices(range(first, first + size), k=chance.randint(*lengths)) for _ in range(WORDS))
    return ["".join(map(chr, codes)).title() for codes in drawn]


def title(vocabulary: list[str], page: int, space: str) -> str:
    """Two words, and no two pages have the same. One title in eight has a qualifier."""
    first, second = vocabulary[page % WORDS], vocabulary[(page // WORDS + 31 * page) % WORDS]
    return f"{first}{space}{second}" + (f"{space}({vocabulary[page % 50]})" if page % 8 == 0 else "")


def page_rows(pages: int) -> Iterator[str]:
    own = words("ja")
    for page in range(pages):
        namespace, is_redirect = 0 if page % 20 < CATEGORY else 14, int(page % 20 in REDIRECTS)
        rest = "0,0.538226033346,'20260101000000',5638,'wikitext',NULL"
        yield f"({page + 1},{namespace},'{title(own, page, '_')}',{is_redirect},{rest})"


def redirect_rows(pages: int) -> Iterator[str]:
    own = words("ja")
    return (f"({page + 1},0,'{title(own, page - 7, '_')}','','')" for page in range(pages) if page % 20 in REDIRECTS)


def link_rows(pages: int) -> Iterator[str]:
    """By language, as Wikimedia's are. A linked page has from 1 to 24 links, 12.5 on average."""
    linked = [page for page in range(pages) if page % 20 in LINKED]
    for place, language in enumerate(LANGUAGES.split()):
        vocabulary = words(language)
        for number, page in enumerate(linked):
            if place <= number % 24:
                yield f"({page + 1},'{language}','{title(vocabulary, page, ' ')}')"


def write(folder: Path, table: str, rows: Iterator[str], header: str = "") -> Path:
    path = folder / f"jawiki-latest-{table}.sql.gz"
    if not path.exists():
        with gzip.open(path.with_suffix(".part"), "wt", 1, encoding="utf-8") as file:
            file.write(f"-- MariaDB dump 10.19\n--\n-- Host: localhost    Database: jawiki\n{header}")
            while some := list(islice(rows, 10_000)):
                file.write(f"INSERT INTO `{table}` VALUES {','.join(some)};\n")
        path.with_suffix(".part").rename(path)
    return path


def write_dumps(folder: Path, pages: int) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    columns = "CREATE TABLE `page` (\n" + "".join(f"  `page_{name}` blob,\n" for name in PAGE_COLUMNS) + ");\n"
    return [
        write(folder, "page", page_rows(pages), columns),
        write(folder, "redirect", redirect_rows(pages)),
        write(folder, "langlinks", link_rows(pages)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--workers", default="2")
    arguments = parser.parse_args()
    pages = round(PAGES * arguments.scale)
    dumps = write_dumps(folder := arguments.folder / str(pages), pages)
    with TemporaryDirectory(dir=folder) as index:
        cost = measure(*ANCHORTRANS, "index", *dumps, "--lang", "ja", "-o", index, "--workers", arguments.workers)
        size = sum(file.stat().st_size for file in Path(index).rglob("*"))
    figures = {
        "pages": pages,
        "language_links": round(LINKS * arguments.scale),
        "workers": int(arguments.workers),
        "seconds": round(cost.seconds),
        "cpu_seconds": round(os.times().children_user + os.times().children_system),
        "peak_megabytes": round(cost.megabytes),
        "index_megabytes": round(size / 1e6),
    }
    print(figures)
    save("wiki_dumps", figures)


if __name__ == "__main__":
    main()
