"""Format 2 kept the terms of entities inside their file, as text. They are made again as a table, once."""

from itertools import islice
from pathlib import Path

import orjson

from anchortrans.index import tables
from anchortrans.index.converting import converted_folder
from anchortrans.index.entities.database import Database
from anchortrans.index.entities.postings import ENTITIES_IN_RUN, TERMS, merge_postings
from anchortrans.index.entities.terms import postings
from anchortrans.progress import watched


def older_terms(entities: Database, count: int, place: Path, language: str) -> Path:
    """A folder with the table `terms`."""

    def write(out: Path) -> None:
        rows = watched("Converting entities", entities.scan("entities", "type, names"), count)
        runs: list[Path] = []
        while some := list(islice(rows, ENTITIES_IN_RUN)):
            try:
                names = [[name for _, own in orjson.loads(stored) for name in own] for _, stored in some]
                found = postings(names, [type for type, _ in some], language, 1 + len(runs) * ENTITIES_IN_RUN)
            except (IndexError, TypeError, ValueError) as error:
                raise entities.damaged(error) from error
            runs.append(out.with_name(str(len(runs))))
            tables.write(runs[-1], found)
        merge_postings(runs, out)

    return converted_folder(place.parents[1], f"{place.name} {TERMS}", write)
