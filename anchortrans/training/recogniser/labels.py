"""English text, labelled by the pretrained recogniser, for the light one to learn from.

It is 85 articles of the English Wikipedia and the English side of TICO-19. No text of PUD or NTREX is used.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from libzim.reader import Archive
from selectolax.lexbor import LexborHTMLParser, LexborNode

from anchortrans.documents.readers import Block, read_document
from anchortrans.documents.recognition.pretrained import TransformerNames
from anchortrans.documents.recognition.spans import Span
from anchortrans.documents.sentences import sentences
from anchortrans.text import language
from anchortrans.training.reference import Reference

SENTENCES_AN_ARTICLE = 14
SENTENCES_A_PART = 30  # TICO-19 does not mark its documents
LABELLED_A_PART = 11


class Document(NamedTuple):
    sentences: list[str]
    labelled: dict[str, list[Span]]


def pages(data: Path) -> Iterator[LexborHTMLParser]:
    archive = Archive(data / "formats/zim/wikipedia_en_ray_charles.zim")

    def page(path: str) -> LexborHTMLParser:
        return LexborHTMLParser(bytes(archive.get_entry_by_path(path).get_item().content).decode())

    links = [link for start in ("A/index.htm", "A/Ray_Charles.html") for link in page(start).css("a[href]")]
    paths = {f"A/{unquote(link.attributes['href'] or '')}" for link in links}
    for path in sorted(
        {archive.get_entry_by_path(one).get_item().path for one in paths if archive.has_entry_by_path(one)}
    ):
        yield page(path)


def text_of(node: LexborNode) -> str:
    return " ".join(re.sub(r"\[[^]]*]", "", node.text()).split())


def paragraphs_of(page: LexborHTMLParser) -> list[str]:
    return list(map(text_of, page.css("p")))


def articles(data: Path) -> Iterator[list[str]]:
    for page in pages(data):
        yield [
            sentence.text for sentence in sentences([Block(1, text) for text in paragraphs_of(page)], language("en"))
        ]


def documents(data: Path) -> Iterator[tuple[list[str], list[str]]]:
    """Each document's sentences, and those of them to label."""
    chance = random.Random(0)
    for article in articles(data):
        # Most of these articles are about songs, so the sentences without a quoted title come first.
        usable = [sentence for sentence in article if 30 < len(sentence) < 260]
        usable.sort(key=lambda sentence: chance.random() + 0.6 * ('"' in sentence))
        yield article, usable[: max(SENTENCES_AN_ARTICLE, len(usable) // 4)]
    segments = [block.text for block in read_document(data / "documents/samples/tico19-en-fa.tmx.zip")]
    for start in range(0, len(segments), SENTENCES_A_PART):
        part = segments[start : start + SENTENCES_A_PART]
        usable = [sentence for sentence in part if len(sentence) < 260 and re.search(r"\b[A-Z][a-z]", sentence[1:])]
        yield part, usable[:LABELLED_A_PART]


def labelled_documents(reference: Reference) -> list[Document]:
    recogniser = TransformerNames(fetch=True)
    return [
        Document(whole, dict(zip(own, recogniser.spans(own), strict=True))) for whole, own in documents(reference.data)
    ]
