"""Fitting the model that chooses among the readings of a sentence.

Authors have marked the names of real articles: by links, italics and quotation marks. Other titles are planted in those
places, since 85 articles on music have few shapes of name. Portuguese articles teach what a share of links is worth.
"""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.documents.readers import Block
from anchortrans.documents.recognition import finder
from anchortrans.documents.recognition.light import LightNames
from anchortrans.documents.recognition.spans import Known, masked
from anchortrans.documents.recognition.words import lexicon
from anchortrans.documents.sentences import sentences
from anchortrans.files import write_text
from anchortrans.gather.entities import qualifier
from anchortrans.index.entities.spotting import spots_in
from anchortrans.index.entities.terms import key_of
from anchortrans.pipeline.gazetteer import sources_of, spotter_of
from anchortrans.records import Spot
from anchortrans.tables import read_lines
from anchortrans.text import language, strip_qualifier
from anchortrans.text.cues import Cue, cue_words, kind_in
from anchortrans.training import articles
from anchortrans.training.choices import logistic
from anchortrans.training.recogniser.labels import pages, paragraphs_of, text_of
from anchortrans.training.reference import BUCKETS, Reference, bucket

Example = tuple[dict[str, float], bool]

_SENTENCES_AN_ARTICLE, _LINKED_ARTICLES = 70, 500
# How often a planted title is a work's, is lacking in the sources, keeps its marks, and has a cue; and the headings.
_WORK, _HIDDEN, _MARKED, _CUED, _HEADINGS = 0.4, 0.35, 0.25, 0.15, 0.3
_QUOTED = re.compile(r'"([A-Z][^"]{0,60}?)[,.]?"')


class Labelled(NamedTuple):
    text: str
    names: dict[tuple[int, int], bool]  # by place, whether it is a work's


class Titles:
    """English titles as a source, and as a stock to plant from."""

    def __init__(self, reference: Reference) -> None:
        listed = read_lines(reference.data / "names/english-titles.txt.gz")
        own = [title for title in listed if key_of(title) and bucket(title) in BUCKETS["train"]]
        kinds = ((strip_qualifier(title), kind_in(qualifier(title), "en")) for title in own if title.endswith(")"))
        self.works = [title for title, kind in kinds if kind and Cue(kind).type == "WORK"]
        # A long title needs no qualifier, but its capitals give it away.
        self.works += [title for title in own if re.fullmatch(r"(The|A) [^()]+ (of|in|the|and|to) [A-Z][^()]+", title)]
        words, plain = lexicon("en"), (title.split() for title in own if "(" not in title)
        self.others = [" ".join(one) for one in plain if one[-1][0].isupper() or not words.is_ordinary(one[0].lower())]
        self._written = {key_of(strip_qualifier(title)): strip_qualifier(title) for title in own}
        self.added: dict[str, str] = {}
        self.hidden: set[str] = set()

    def known(self, text: str) -> Known | None:
        written = None if (key := key_of(text)) in self.hidden else self.added.get(key) or self._written.get(key)
        return Known(None, 0, written, True, True) if written else None

    def spotted(self, words: Sequence[str]) -> list[Spot]:
        places = spots_in(words, lambda keys: [key in self._written or key in self.added for key in keys])
        return [Spot(*place) for place in places]


def write_model(reference: Reference) -> None:
    rows, labels = zip(*_english(reference), *_linked(reference), strict=True)
    weights = {name: round(weight, 2) for name, weight in logistic(rows, labels, 0.5).items() if abs(weight) >= 0.03}
    write_text(finder.WEIGHTS, json.dumps({"format": finder.FORMAT, "weights": weights}, separators=(",", ":")) + "\n")


def _english(reference: Reference) -> Iterator[Example]:
    english, titles, random = language("en"), Titles(reference), Random(0)
    reader = finder.Finder(english, LightNames(english, sources_of([], english)), titles.known, titles.spotted)
    for real in _marked_sentences(reference, random):
        variants = [real, *(_planted(real, titles, random) for _ in range(2) if real.names)]
        variants += [_heading(random.choice(variants), random)] * (random.random() < _HEADINGS)
        for text, names in variants:
            written = {key_of(text[start:end]): text[start:end] for start, end in names}
            titles.hidden = {key for key in written if random.random() < _HIDDEN}
            titles.added = {key: name for key, name in written.items() if not name.isupper()}
            works = (text[start:end] for (start, end), is_work in names.items() if is_work and text[start - 1] != '"')
            (sentence,) = reader.read([text], [[name for name in works if random.random() < _MARKED]])
            for one in sentence.doubtful():
                is_work = names.get((one.start, one.end))
                yield sentence.features(one), is_work is not None and bool(one.known or is_work or one.is_event)


def _marked_sentences(reference: Reference, random: Random) -> Iterator[Labelled]:
    for page in pages(reference.data):
        paragraphs = paragraphs_of(page)
        works = {text_of(node) for node in page.css("p i")} | {
            one for text in paragraphs for one in _QUOTED.findall(text)
        }
        works = {text for text in works if not any(word.islower() and len(word) > 4 for word in text.split())}
        names = {text_of(node) for node in page.css("p a, p b")} | works
        cut = [one.text for one in sentences([Block(1, text) for text in paragraphs], language("en"))]
        usable = [text for text in cut if 30 < len(text) < 260]
        for text in random.sample(usable, min(len(usable), _SENTENCES_AN_ARTICLE)):
            yield Labelled(text, {place: text[slice(*place)] in works for place in _places(text, names)})


def _places(text: str, names: set[str]) -> list[tuple[int, int]]:
    own = sorted((name for name in names if name[:1].isupper() and name in text), key=lambda name: (-len(name), name))
    return [one.span() for one in re.finditer(rf"(?<!\w)(?:{'|'.join(map(re.escape, own)) or '(?!)'})(?!\w)", text)]


def _planted(real: Labelled, titles: Titles, random: Random) -> Labelled:
    text, names, done = "", {}, 0
    for (start, end), was_work in real.names.items():
        before, is_work = real.text[done:start], was_work or random.random() < _WORK
        is_bared = before.endswith('"') and real.text[end : end + 1] == '"' and random.random() > _MARKED
        text += before[: len(before) - is_bared]
        if is_work and not was_work and text.endswith(" ") and random.random() < _CUED / _WORK:
            text += f"the {random.choice(list(cue_words('en')))} "
        title = random.choice(titles.works if is_work else titles.others)
        names[len(text), len(text) + len(title)] = is_work
        text, done = text + title, end + is_bared
    return Labelled(text + real.text[done:], names)


def _heading(real: Labelled, random: Random) -> Labelled:
    """A few words of the sentence, in capitals or in Title Case."""
    words = list(re.finditer(r"\S+", real.text))
    own = words[(first := random.randrange(len(words))) : first + random.randint(1, 7)]
    start, end = own[0].start(), own[-1].end()
    raised = re.sub(r"^\w|\b\w(?=\w{3})", lambda letter: letter[0].upper(), real.text[start:end])
    names = {(a - start, b - start): is_work for (a, b), is_work in real.names.items() if start <= a and b <= end}
    return Labelled(raised.upper() if random.random() < 0.3 else raised, names)


def _linked(reference: Reference) -> Iterator[Example]:
    tongue, index = language(articles.SOURCE), LocalBridges(reference.index(articles.INDEX))
    known = sources_of([index], tongue)
    reader = finder.Finder(tongue, LightNames(tongue, known), known.gazetteer, spotter_of([index], tongue))
    own = (one for one in articles.articles_of(reference) if bucket(one.title) in BUCKETS["train"])
    for article in islice(own, _LINKED_ARTICLES):
        names = {strip_qualifier(article.title), *(text for text, _, _ in article.links)}
        cut = [masked(one.text) for one in sentences([Block(1, article.text[:1200])], tongue)][:-1]
        for sentence in reader.read([text.replace("\n", " ") for text in cut], [()] * len(cut)):
            places = _places(sentence.text, names)
            yield from (
                (sentence.features(one), (one.start, one.end) in places) for one in sentence.doubtful() if one.known
            )
