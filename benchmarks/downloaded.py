"""The Chinese news through `download`, from a loopback mirror of dumps that are made of the name tables.

python -m benchmarks.downloaded [--split dev]
"""

import argparse
import gzip
import threading
from collections.abc import Iterable, Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path

from anchortrans import Source, Translator, download
from anchortrans.corpus.bridges.sql import SQL_COLUMNS
from anchortrans.index import build_index
from anchortrans.names.kernels import expect_many_names
from anchortrans.training.reference import read_rows
from anchortrans.training.trials import TRIALS
from benchmarks.accuracy import DOCUMENTS, scored
from benchmarks.measure import REFERENCE, save

CODE = "zh"


def write_dump(mirror: Path, code: str, table: str, rows: Iterable[Sequence[object]]) -> None:
    def literal(value: object) -> str:
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'" if isinstance(value, str) else str(value)

    path, rest = mirror / f"{code}wiki/latest/{code}wiki-latest-{table}.sql.gz", iter(rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    with gzip.open(path, "wt", 1, encoding="utf-8") as file:
        columns = ",\n".join(f"  `{column}` blob" for column in SQL_COLUMNS[table])
        file.write(f"-- MySQL dump 10.19\n-- Database: {code}wiki\nCREATE TABLE `{table}` (\n{columns}\n);\n")
        while some := [f"({','.join(map(literal, row))})" for row in islice(rest, 5000)]:
            file.write(f"INSERT INTO `{table}` VALUES {','.join(some)};\n")


def write_mirror(mirror: Path) -> None:
    """An alias is a redirect where no page has its title, and leads to the best known of its entities."""
    titles, aliases = map(read_rows, REFERENCE.tables())
    titles.sort(key=lambda row: -int(row["languages"]))
    for code in (CODE, "en"):
        rows = {row[code]: row for row in reversed(titles) if row[code]}
        own = {row["en"]: title for title, row in rows.items()}
        named = [one for one in aliases if one["language"] == code and one["en"] in own and one["alias"] not in rows]
        named.sort(key=lambda one: int(rows[own[one["en"]]]["languages"]))
        moved = {one["alias"]: own[one["en"]] for one in named}
        pages = enumerate([*rows, *moved], 1)
        write_dump(mirror, code, "page", ((at, 0, title.replace(" ", "_"), int(at > len(rows))) for at, title in pages))
        targets = enumerate(moved.values(), len(rows) + 1)
        write_dump(mirror, code, "redirect", ((at, 0, title.replace(" ", "_"), "", "") for at, title in targets))
        others = [other for other in titles[0] if other not in (code, "type", "languages")] * (code == CODE)
        links = ((at, other, row[other]) for at, row in enumerate(rows.values(), 1) for other in others if row[other])
        write_dump(mirror, code, "langlinks", links)


def downloaded(mirror: Path, source_language: str | None) -> Path:
    if not (folder := REFERENCE.work / f"{CODE}-downloaded-{source_language}").exists():
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(mirror))) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            download(CODE, folder, source_language=source_language, mirror=f"http://127.0.0.1:{server.server_port}")
            server.shutdown()
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    split, mirror, tables = parser.parse_args().split, REFERENCE.work / "mirror", REFERENCE.work / f"{CODE}-tables"
    expect_many_names()
    if not mirror.exists():
        write_mirror(mirror)
    if not tables.exists():
        build_index(REFERENCE.tables(), tables, CODE)
    indexes = {"tables": tables, "download": downloaded(mirror, None), "download --from en": downloaded(mirror, "en")}
    trial, figures = next(one for one in TRIALS if one.label == f"news en-{CODE}"), {}
    rows = trial.rows(REFERENCE, split)
    for label, index in indexes.items():
        with Translator(CODE, Source(index=index)) as translator:
            own = scored(trial, split, rows, list(translator.lookup_many(row.entry for row in rows)))
        figures[label] = {name: own[name] for name in DOCUMENTS}
    print(figures)
    if split == "test":
        save("downloaded", figures)


if __name__ == "__main__":
    main()
