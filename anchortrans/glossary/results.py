"""A dictionary in JSON Lines: a result for each row of the list, with the user's other columns."""

import codecs
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import orjson

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.limits import MAX_RESULT_BYTES
from anchortrans.progress import watched
from anchortrans.records import Result
from anchortrans.tables import Padding, input_name, line_error, open_bytes

T = TypeVar("T")

# The columns of a row that was gathered from documents.
OF_MENTIONS = ("count", "fullest name", "gender", "forms", "chapter", "reading", "fiction")


@dataclass(frozen=True, slots=True)
class ResultRow:
    result: Result
    columns: Mapping[str, str] = field(default_factory=dict)
    sentences: tuple[str, ...] = ()  # a few of those that hold the name
    is_kept: bool = field(default=False, compare=False)  # during a build: an earlier run has spelled it

    @property
    def entity_id(self) -> str:
        return self.result.entity.id if self.result.entity else ""

    @property
    def fullest_name(self) -> str:
        """Of the entity, in the documents that the row was gathered from. Empty for a row of the user's own list."""
        return self.columns.get("fullest name") or self.columns.get("entity", "")  # from `glossary`, or `extract`

    @property
    def count(self) -> int:
        cell = self.columns.get("count", "")
        return int(cell) if self.fullest_name and cell.isdecimal() and len(cell) < 10 else 0

    @property
    def forms(self) -> list[str]:
        """Other ways in which the documents have the name."""
        return list(filter(None, self.columns.get("forms", "").split("|"))) if self.fullest_name else []

    def in_group(self, group: str) -> "ResultRow":
        return self if group == self.fullest_name else replace(self, columns={**self.columns, "fullest name": group})

    @property
    def has_more_mentions(self) -> bool:
        """Whether the row's sentence is only the first of several."""
        return bool(self.fullest_name) and self.columns.get("count") != "1"

    def to_line(self) -> bytes:
        extra: dict[str, Any] = {}
        if self.count:
            known = {name: self.columns.get(name) for name in ("gender", "chapter")} | {"forms": self.forms}
            extra = {"count": self.count, "group": self.fullest_name} | {
                name: one for name, one in known.items() if one
            }
        extra |= {name: one for name, one in (("sentences", self.sentences), ("columns", self.columns)) if one}
        return orjson.dumps(self.result.to_dict() | extra, option=orjson.OPT_APPEND_NEWLINE)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ResultRow":
        columns = data.get("columns", {})
        if not isinstance(columns, dict) or not all(isinstance(cell, str) for cell in columns.values()):
            raise InputError("Not an anchortrans result: 'columns' must map headings to text.")
        sentences = data.get("sentences", [])
        if not isinstance(sentences, list) or not all(isinstance(one, str) for one in sentences):
            raise InputError("Not an anchortrans result: 'sentences' must be a list of texts.")
        return cls(Result.from_dict(data), columns, tuple(sentences))


def read_objects(
    path: StrPath, parse: Callable[[dict[str, Any]], T], *, may_be_torn: bool = False
) -> Iterator[tuple[int, T]]:
    """Each object of a JSON Lines file, with its offset. `may_be_torn` forgives a last line that was never finished."""
    padding = Padding(input_name(path))
    with open_bytes(path) as stream:
        end = len(stream.read(3)) if stream.peek(3).startswith(codecs.BOM_UTF8) else 0
        lines = iter(partial(stream.readline, MAX_RESULT_BYTES), b"")
        size = Path(path).stat().st_size if Path(path).is_file() else 0
        for number, line in enumerate(watched("Reading", lines, size, lambda _: stream.tell()) if size else lines, 1):
            start, end = end, end + len(line)
            if line.isspace():
                padding.add(number, len(line))
                continue
            try:
                if (data := parse_object(line)) is not None:
                    yield start, parse(data)
                elif not may_be_torn or line.endswith(b"\n") or b"\r" in line or stream.peek(1):
                    raise InputError("this is not a whole JSON object. Give a .jsonl file that anchortrans wrote.")
            except InputError as error:
                raise line_error(input_name(path), number, error) from error


def parse_object(line: bytes) -> dict[str, Any] | None:
    try:
        data = orjson.loads(line)
    except orjson.JSONDecodeError:
        return None
    return data if isinstance(data, dict) else None


def read_row_at(path: StrPath, offset: int) -> ResultRow:
    """The row at an offset that `read_objects` gave."""
    with open_bytes(path) as stream:
        stream.seek(offset)
        return ResultRow.from_dict(parse_object(stream.readline(MAX_RESULT_BYTES)) or {})
