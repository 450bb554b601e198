"""What `names translate`, `titles` and `link` share: one name a line in, one line out for each."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

from cyclopts import Parameter

from anchortrans.cli.console import note, printable
from anchortrans.errors import InputError
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.progress import watched
from anchortrans.records import EntityType, parse_type
from anchortrans.tables.lines import decode_lines, input_name, line_error, open_bytes
from anchortrans.text import clean

T = TypeVar("T")
NamesFile = Annotated[
    Path | None,
    Parameter(allow_leading_hyphen=True, help="One name a line, then a tab and its type if known. Default: stdin."),
]
Encoding = Annotated[str | None, Parameter(help="Of FILE, if it is not UTF-8.")]
Answer = Callable[[str, EntityType | None], Sequence[str]]


def answer_lines(file: Path | None, answer: Answer, encoding: str | None = None) -> int:
    """Print `name<TAB>field...` for every line, and return the exit status.

    A line that cannot be used gets a note and no fields, and makes the status 2. The other lines are answered.
    """
    status = 0

    def refuse(number: int, problem: object, name: str = "") -> None:
        nonlocal status
        status = InputError.exit_status
        note(f"Error: {line_error(input_name(file), number, problem)}")
        _print(name)

    with open_bytes(file) as stream:
        for number, line in watched_lines(decode_lines(stream, encoding, refuse), file):
            name, _, written_type = line.partition("\t")
            try:
                _print(name, *_fields(clean(name), parse_type(written_type), answer))
            except InputError as error:
                refuse(number, error, name)
    return status


def watched_lines(lines: Iterable[T], file: Path | None) -> Iterable[T]:
    """Those of a file that is answered line by line. Answers on a terminal show how far it is by themselves."""
    if file is None or not file.is_file() or sys.stdout.isatty():
        return lines
    with open_bytes(file) as stream:
        total = sum(piece.count(b"\n") for piece in iter(stream.read1, b""))
    return watched("Answering", lines, total or None)


def _fields(name: str, entity_type: EntityType | None, answer: Answer) -> Sequence[str]:
    if len(name) > MAX_NAME_CHARS:
        raise InputError(f"the name is longer than {MAX_NAME_CHARS} characters. Put one name on each line.")
    return answer(name, entity_type) if name else ()


def _print(*fields: str) -> None:
    # Flushed, so that another program can ask for one name at a time through a pipe.
    print("\t".join(map(printable, fields)), flush=True)
