"""The links of real articles, each a mention whose entity its author has labelled. The index lacks these articles."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from anchortrans.backends import Backends
from anchortrans.corpus import ReadOptions, expand, read, split
from anchortrans.corpus.contents import Document
from anchortrans.gather.entities import title_in
from anchortrans.index.entities.store import has_title
from anchortrans.records import Entity, Entry
from anchortrans.text.companions import with_companions
from anchortrans.text.urls import url_title
from anchortrans.training.questions import Question, Veil
from anchortrans.training.reference import BUCKETS, Reference, bucket

SOURCE, TARGET, INDEX = "pt", "en", "pt-partial"

_LINKS_AN_ARTICLE = 60
_WITHOUT_LINKS = 0.5  # of the questions: most sources have no anchors
_AROUND = 150  # characters


def linked_mentions(reference: Reference, backends: Backends, part: str, most: int) -> list[Question]:
    """Of the articles in one part of the buckets. Training also sees only the entities of its own buckets."""
    return list(islice(_questions(reference, backends, part), most))


def _questions(reference: Reference, backends: Backends, part: str) -> Iterator[Question]:
    random = Random(0)
    for article in articles_of(reference):
        if bucket(article.title) not in BUCKETS[part]:
            continue
        links = {text: url_title(url) for text, url, _ in article.links if text[:1].isupper() and url_title(url)}
        entries = [_entry(text, article) for text in islice(links, _LINKS_AN_ARTICLE)]
        for entry in random.sample(with_companions(entries), min(len(entries), 6)):
            (senses,) = backends.bridges([entry.name], SOURCE, TARGET)
            meant = next((one for one in senses if has_title(one, links[entry.name], SOURCE)), None)
            # A lone sense that is right teaches little, and must not be left out for being right.
            is_drawn = len(senses) > 1 or (bool(senses) and part == "train" and random.random() < 0.25)
            is_renamed = meant is None and links[entry.name] == entry.name  # the tables are years younger
            if is_drawn and not is_renamed and (part != "train" or _is_for_training(meant or senses[0])):
                veil = Veil(links=part == "train" and random.random() < _WITHOUT_LINKS)
                yield Question(entry, [], meant.id if meant else "", veil)


def articles_of(reference: Reference) -> Iterator[Document]:
    options = ReadOptions(language=SOURCE)
    parts = (part for source in expand(reference.corpus(SOURCE)[-1:], options) for part in split(source, 1))
    return (one for part in parts for one in read(part, options) if isinstance(one, Document))


def _entry(text: str, article: Document) -> Entry:
    before, _, after = article.text.partition(text)
    context = f"{before[-_AROUND:].rpartition('. ')[2]}{text}{after[:_AROUND].partition('. ')[0]}"
    return Entry(text, context=context, document=article.url)


def _is_for_training(entity: Entity) -> bool:
    return (title := title_in(entity, "en")) is None or bucket(title.text) in BUCKETS["train"]
