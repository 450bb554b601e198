"""The text of EPUB 2 and 3 books, in the order of the spine, with the chapters of the table of contents."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from anchortrans.documents.readers.blocks import Block, unreadable
from anchortrans.documents.readers.chapters import WITHIN
from anchortrans.documents.readers.decoding import decoded_text, html_encoding
from anchortrans.documents.readers.markup import html_blocks
from anchortrans.documents.readers.opening import CONTAINER, check_size
from anchortrans.errors import InputError
from anchortrans.text import clean

_FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_ENCRYPTION = "META-INF/encryption.xml"
_LICENCES = ("rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl")
_PAGES = ("application/xhtml+xml", "text/html", "application/x-dtbook+xml", "text/x-oeb1-document")
# An HTML parser would take all that follows `<script/>` for its content. A page's title only repeats the book's.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]+)(\s[^<>]*)?/>")
_ID = re.compile(r"""\s(?:id|name)\s*=\s*["']([^"']*)""")
_TITLE = re.compile(r"<title\b[^<>]*>[^<]*</title>")

Chapters = dict[str, dict[str, str]]  # by page, then by the id where each starts; the page's top has the empty id


def read_epub(data: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    """`line` counts the paragraphs of the whole book."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            book = _Book(archive, name)
            pages, chapters = book.pages(), book.chapters()
            texts = {page: book.text(page, encoding) for page in pages}
    except (zipfile.BadZipFile, zlib.error, SyntaxError, NotImplementedError) as error:
        raise unreadable(name, "EPUB", error) from error
    chapter, number = "", 0
    for page, text in texts.items():
        ids = set(_ID.findall(text))  # a link to an id that is gone leads to the top of its page
        starts = {start * (start in ids): title for start, title in chapters.get(page, {}).items()}
        blocks = list(html_blocks(_TITLE.sub("", _SELF_CLOSED.sub(r"<\1\2></\1>", text)), name, chapters=starts))
        chapter = starts.get("", chapter) if chapters else posixpath.basename(page)
        for block in blocks:
            chapter, number = block.chapter or chapter, number + 1
            yield replace(block, line=number, chapter=chapter)


class _Book:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name, self._size = archive, name, 0
        self._members = {member.filename.lower(): member for member in archive.infolist()}
        methods = (
            self._xml(_ENCRYPTION).iterfind(".//{*}EncryptedData/{*}EncryptionMethod") if self._has(_ENCRYPTION) else ()
        )
        if any(method.get("Algorithm") not in _FONT_OBFUSCATION for method in methods):
            raise self._protected()
        root = self._xml(CONTAINER).find(".//{*}rootfile")
        self._path = "" if root is None else root.get("full-path", "")
        self._package = self._xml(self._path)
        self._items = {item.get("id"): item for item in self._package.iterfind("{*}manifest/{*}item")}

    def pages(self) -> list[str]:
        """Without the table of contents, whose lines are no text to translate twice."""
        items = (self._items.get(one.get("idref")) for one in self._package.iterfind("{*}spine/{*}itemref"))
        pages = [item for item in items if item is not None and item.get("media-type") in _PAGES and not _is_nav(item)]
        if not pages:
            raise InputError(f"{self._name} has no pages of text in its spine. If it is all pictures, it needs OCR.")
        return list(dict.fromkeys(_place(self._path, item.get("href", ""))[0] for item in pages))

    def chapters(self) -> Chapters:
        """From EPUB 3's navigation document, or else from EPUB 2's NCX."""
        lists = (one for one in self._items.values() if _is_nav(one) or one.get("media-type", "").endswith("ncx+xml"))
        paths = (_place(self._path, item.get("href", ""))[0] for item in sorted(lists, key=_is_nav, reverse=True))
        chapters: Chapters = {}
        if path := next(filter(self._has, paths), None):
            for href, label in _entries(self._xml(path)):
                page, start = _place(path, href)
                chapters.setdefault(page, {})[start] = label
        return chapters

    def text(self, path: str, encoding: str | None) -> str:
        declared = html_encoding(data := self._bytes(path))
        try:
            return decoded_text(data, f"{self._name}: {path}", encoding, declared.codec_info.name if declared else None)
        except InputError:
            if any(map(self._has, _LICENCES)):  # some shops encrypt the pages without listing them
                raise self._protected() from None
            raise

    def _has(self, path: str) -> bool:
        return path.lower() in self._members and self._members[path.lower()].file_size > 0

    def _bytes(self, path: str) -> bytes:
        if (member := self._members.get(path.lower())) is None:
            raise unreadable(self._name, "EPUB", f"it lacks {path or 'a package document'}")
        if member.flag_bits & 1:
            raise self._protected()
        self._size += member.file_size
        check_size(self._size, self._name)
        return self._archive.read(member)

    def _xml(self, path: str) -> Any:
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
        if not (data := self._bytes(path).strip()) or (root := etree.fromstring(data, parser)) is None:
            raise unreadable(self._name, "EPUB", f"{path} is not XML")
        return root

    def _protected(self) -> InputError:
        return InputError(
            f"{self._name} is protected by DRM, so it cannot be read. Ask its publisher for a copy without."
        )


def _is_nav(item: Any) -> bool:
    return "nav" in item.get("properties", "").split()


def _entries(root: Any) -> Iterator[tuple[str, str]]:
    """Each address with its label, after those of the entries above it."""
    from lxml import etree

    etree.strip_elements(root, "{*}rt", "{*}rp", with_tail=False)
    navs = sorted(root.iter("{*}nav"), key=lambda nav: "toc" not in " ".join(nav.attrib.values()).split())
    item, label, link, address = (
        ("{*}li", "*", "{*}a", "href") if navs else ("{*}navPoint", "{*}navLabel", "{*}content", "src")
    )
    seen = Counter[str]()
    for one in (navs[0] if navs else root).iter(item):
        if (target := one.find(link)) is not None:
            labels = (each.find(label) for each in (one, *one.iterancestors(item)))
            title = WITHIN.join([clean("".join(each.itertext())) for each in labels if each is not None][::-1])
            seen[title] += 1
            yield target.get(address, ""), title + f" ({seen[title]})" * (seen[title] > 1)


def _place(base: str, href: str) -> tuple[str, str]:
    path, _, start = href.partition("#")
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))), unquote(start)
