"""From a file of any format to its blocks of text."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace

from anchortrans.documents.readers.blocks import Block, tidy
from anchortrans.documents.readers.decoding import decoded, decoded_text
from anchortrans.documents.readers.epub import read_epub
from anchortrans.documents.readers.markup import read_html, read_markdown
from anchortrans.documents.readers.opening import check_size, open_document, read_within_limit
from anchortrans.documents.readers.pdf import read_pdf
from anchortrans.documents.readers.ruby import with_typed_ruby
from anchortrans.documents.readers.segments import BILINGUAL, parse_units, segments_of
from anchortrans.documents.readers.subtitles import read_subtitles
from anchortrans.documents.readers.word import read_docx
from anchortrans.documents.readers.wrapping import paragraphs, unwrapped
from anchortrans.files import StrPath
from anchortrans.tables import input_name

Text = tuple[list[Block], list[Block]]  # its blocks, and its lines where those may correspond to a translation's


def _read_text(data: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    return map(with_typed_ruby, paragraphs(decoded_text(data, name, encoding).split("\n")))


_READERS: dict[str, Callable[[bytes, str, str | None], Iterator[Block]]] = {
    "text": _read_text,
    "markdown": read_markdown,
    "html": read_html,
    "docx": read_docx,
    "epub": read_epub,
    "pdf": read_pdf,
    "subtitles": read_subtitles,
}


def read_document(path: StrPath | None, language: str = "en", encoding: str | None = None) -> list[Block]:
    """The text of a file or standard input. Of a bilingual file, it is the side in `language`."""
    name = input_name(path)
    with open_document(path) as (stream, format):
        return parse_document(read_within_limit(stream, name), name, format, language, encoding)


def parse_document(
    data: bytes, name: str, format: str, language: str = "en", encoding: str | None = None
) -> list[Block]:
    """The same for bytes in a format that `format_of` gave. `name` is for messages."""
    if format in BILINGUAL:
        segments = segments_of(parse_units(io.BytesIO(data), name, format, encoding), name, language, None)
        return [Block(segment.number, segment.source) for segment in segments]
    if format == "docx" and zipfile.is_zipfile(packed := io.BytesIO(data)):
        check_size(sum(member.file_size for member in zipfile.ZipFile(packed).infolist()), name)
    blocks = (replace(block, text=tidy(block.text)) for block in _READERS[format](data, name, encoding))
    return [block for block in blocks if block.text.strip()]


def read_with_lines(path: StrPath | None, language: str, encoding: str | None) -> Text:
    """A document's blocks, and a block for each cue of subtitles or each line of plain text that is not wrapped."""
    name = input_name(path)
    with open_document(path) as (stream, format):
        return _with_lines(read_within_limit(stream, name), name, format, language, encoding)


def text_with_lines(text: str) -> Text:
    return _with_lines(text.encode(errors="replace"), "The text", "text", "", "utf-8")


def _with_lines(data: bytes, name: str, format: str, language: str, encoding: str | None) -> Text:
    blocks = parse_document(data, name, format, language, encoding)
    if format == "subtitles":
        return blocks, _cues(blocks)
    if format != "text" or not blocks or _is_wrapped(blocks):
        return blocks, []
    lines = decoded_text(data, name, encoding).split("\n")[: blocks[-1].line_at(len(blocks[-1].text))]
    return blocks, [with_typed_ruby(Block(number, tidy(line))) for number, line in enumerate(lines, 1)]


def _cues(blocks: list[Block]) -> list[Block]:
    return [Block(number, cue) for block in blocks for number, cue in enumerate(block.text.split("\n"), block.line)]


def _is_wrapped(blocks: list[Block]) -> bool:
    return sum(block.text.count("\n") for block in blocks) > len(blocks) / 2


def read_as_lines(path: StrPath | None, language: str, encoding: str | None) -> list[str]:
    """The lines of plain text as `wc -l` counts them. In other formats, each block or cue is a line."""
    name = input_name(path)
    with open_document(path) as (stream, format):
        data = read_within_limit(stream, name)
    if format == "text":
        return [line.rstrip("\r\n") for line in io.StringIO(decoded(data, name, encoding), newline="\n")]
    blocks = parse_document(data, name, format, language, encoding)
    return [unwrapped(block.text) for block in (_cues(blocks) if format == "subtitles" else blocks)]
