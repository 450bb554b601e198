"""Opening a document that may be gzipped or zipped, and telling its format."""

import codecs
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import IO

from anchortrans.documents.readers.blocks import unreadable
from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.limits import MAX_DOCUMENT_BYTES
from anchortrans.tables import input_name, open_bytes

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown .mkd .mdx",
    "html": ".html .htm .xhtml",
    "docx": ".docx .docm .dotx",
    "epub": ".epub",
    "pdf": ".pdf",
    "subtitles": ".srt .vtt .ass .ssa",
    "xliff": ".xliff .xlf .sdlxliff .mqxliff .mxliff",
    "tmx": ".tmx",
    "po": ".po .pot",
}
_FORMATS = {suffix: format for format, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_OPENINGS = {b"%pdf-": "pdf", b"webvtt": "subtitles", b"<!doctype html": "html", b"<html": "html"}
_ROOTS = {b"<tmx": "tmx", b"<xliff": "xliff", b"<html": "html"}
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89png", b"\xff\xd8\xff")
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
_START_BYTES = 4096
_ZIP = b"PK\x03\x04"
CONTAINER = "META-INF/container.xml"  # every EPUB has it
ADVICE = "Save it as text, Markdown, HTML, DOCX, EPUB, PDF, SRT, VTT, XLIFF, TMX or PO."


def format_of(name: StrPath) -> str | None:
    """The format that a file's name implies, whether or not it is gzipped or zipped."""
    return _FORMATS.get(PurePath(str(name).lower().removesuffix(".gz").removesuffix(".zip")).suffix)


def is_document(path: StrPath) -> bool:
    """By its extension. Only the content tells what an XML file or a zip file is."""
    if format_of(path) or not str(path).lower().removesuffix(".gz").endswith((".xml", ".zip")):
        return format_of(path) is not None
    try:
        with open_document(path) as (_, format):
            return format != "text"
    except InputError:
        return False


@contextmanager
def open_document(path: StrPath | None) -> Iterator[tuple[IO[bytes], str]]:
    """The unpacked bytes and their format. The first bytes decide where the name does not, as on standard input."""
    name = input_name(path)
    with open_bytes(path) as stream:
        start = stream.peek(_START_BYTES)[:_START_BYTES]
        if not start.startswith(_ZIP):
            yield stream, _format(name, start)
            return
        packed = io.BytesIO(read_within_limit(stream, name))
    try:
        with zipfile.ZipFile(packed) as archive:
            members = [member for member in archive.namelist() if not member.startswith("__MACOSX/")]
            if "[Content_Types].xml" in members and any(member.startswith("word/") for member in members):
                packed.seek(0)
                yield packed, "docx"
            elif CONTAINER in members:
                packed.seek(0)
                yield packed, "epub"
            elif len(known := [member for member in members if format_of(member)]) == 1:
                with archive.open(known[0]) as unpacked:
                    yield unpacked, format_of(known[0]) or "text"
            else:
                raise InputError(f"{name} is no DOCX or EPUB file, nor a zip file of one document. {ADVICE}")
    except (zipfile.BadZipFile, zlib.error) as error:
        raise unreadable(name, "a zip, DOCX or EPUB file", error) from error


def narrowed(start: bytes) -> tuple[bytes, str | None]:
    """A file's first bytes in UTF-8 if they were UTF-16, and which kind. XML may be in it without a byte order mark."""
    wide = _UTF16.get(start[:2])
    return start.decode(wide, "replace").encode() if wide else start, wide


def _format(name: str, start: bytes) -> str:
    start = narrowed(start)[0].removeprefix(codecs.BOM_UTF8).lstrip().lower()
    if start.startswith(_OTHER_FILES):
        raise InputError(f"{name} is an image, RTF, or an old or protected Office file. {ADVICE}")
    signs = [format for opening, format in _OPENINGS.items() if start.startswith(opening)]
    if start.startswith(b"<"):
        signs += [format for root, format in _ROOTS.items() if root in start]
    if b" --> " in b"".join(start.splitlines()[:2]) and start[:1].isdigit():
        signs.append("subtitles")
    return format_of(name) or next(iter(signs), "text")


def read_within_limit(stream: IO[bytes], name: str) -> bytes:
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    check_size(len(data), name)
    return data


def check_size(size: int, name: str) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(f"{name} is larger than {MAX_DOCUMENT_BYTES // 10**6} MB, unpacked. Split it into parts.")
