"""The segments of translation memories, found by the words of either side."""

import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import orjson
import xxhash

from anchortrans.index.entities.database import Database, created
from anchortrans.index.entities.staging import has_staged, staged
from anchortrans.index.entities.terms import words_of
from anchortrans.limits import MAX_SEGMENT_CHARS, MAX_SEGMENTS
from anchortrans.records import Passage
from anchortrans.text.languages import code_of
from anchortrans.text.tokens import is_unspaced, tokens

log = logging.getLogger(__name__)

MEMORIES = "memories.sqlite"

# A segment that repeats says nothing new, so `content` keeps it once.
# Our tokens are cut and folded already, so the tokenizer must only split them at spaces.
_SCHEMA = """
CREATE TABLE segments (number INTEGER PRIMARY KEY, content BLOB UNIQUE, source TEXT, sides BLOB);
CREATE VIRTUAL TABLE words USING fts5(line, content='', columnsize=0, tokenize="ascii tokenchars '_+#&@'");
"""
_FIND = """
SELECT source, sides FROM segments
WHERE number IN (SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid LIMIT ?) ORDER BY number
"""
_APOSTROPHE = re.compile("['’]")


def _terms(text: str, code: str) -> Iterator[str]:
    """Words, or characters where there are no spaces. An apostrophe parts two, so that `Obama's` holds `Obama`."""
    for word in words_of(_APOSTROPHE.sub(" ", text)):
        yield from (f"{code}_{token}" for token in (tokens(word) if is_unspaced(word) else [word]))


def write_memories(parts: list[Path], draft: Path, language: str) -> int:
    """Keep the segments that have a side in the language and another, and return their number."""
    if not has_staged(parts, "segments"):
        return 0
    written = 0
    used: dict[str, bool] = {}
    with created(draft / MEMORIES) as database:
        database.executescript(_SCHEMA)
        for batch in staged(parts, "segments"):
            used.setdefault(batch.source, False)
            for place, texts in batch.rows:
                sides = {tag: text for tag, text in texts.items() if len(text) <= MAX_SEGMENT_CHARS}
                codes = set(map(code_of, sides))
                if len(codes) < 2 or code_of(language) not in codes:
                    continue
                used[batch.source] = True
                stored = orjson.dumps(sides, option=orjson.OPT_SORT_KEYS)
                row = (written + 1, xxhash.xxh64_digest(stored), f"{batch.source}#{place}", stored)
                if database.execute("INSERT OR IGNORE INTO segments VALUES (?, ?, ?, ?)", row).rowcount:
                    written += 1
                    database.execute("INSERT INTO words (rowid, line) VALUES (?, ?)", (written, _line(sides)))
        database.execute("INSERT INTO words (words) VALUES ('optimize')")
    for name in (name for name, is_used in used.items() if not is_used):
        log.warning("%s has no translated segment with a side in %s. Check --lang.", name, language)
    return written


def _line(sides: Mapping[str, str]) -> str:
    """Each side starts with its bare language, by which the segments that have such a side are found."""
    return " ".join(term for tag, text in sides.items() for term in (code_of(tag), *_terms(text, code_of(tag))))


class MemoryStore:
    def __init__(self, tables: Path) -> None:
        self._database = Database(tables / MEMORIES)

    def segments(self, name: str, source: str, target: str) -> list[Passage]:
        """Those that hold the name. If none does, those that hold it with an ending, as in 서울에서."""
        if not (phrase := " ".join(_terms(name, code_of(source)))):
            return []
        other = _quoted(code_of(target))
        rows = self._database.rows(_FIND, f"{_quoted(phrase)} AND {other}", MAX_SEGMENTS)
        if not rows and name.lower() == name.upper():  # with capitals, Mali would be found in Malibu
            rows = self._database.rows(_FIND, f"{_quoted(phrase)} * AND {other}", MAX_SEGMENTS)
        try:
            read = [(place, orjson.loads(sides)) for place, sides in rows]
            return [Passage(_side(sides, source), place, _side(sides, target)) for place, sides in read]
        except (TypeError, ValueError) as error:
            raise self._database.damaged(error) from error

    def count(self, phrase: str, source: str, target: str) -> int:
        """Of the segments in both languages, those whose side in `target` holds the phrase."""
        wanted = " ".join(_terms(phrase, code_of(target))) if phrase else code_of(target)
        query = f"{_quoted(wanted)} AND {_quoted(code_of(source))}"
        return int(self._database.rows("SELECT count(*) FROM words WHERE words MATCH ?", query)[0][0]) if wanted else 0


def _side(sides: Mapping[str, str], tag: str) -> str:
    """Of several varieties, the one asked for."""
    return sides[max((each for each in sides if code_of(each) == code_of(tag)), key=lambda each: each == tag)]


def _quoted(token: str) -> str:
    """As one term of a full-text query, whatever it holds."""
    return '"' + token.replace('"', '""') + '"'
