"""What a translation is checked against: the terms of a glossary, and the names that the sources have found."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from anchortrans.backends.builtin import places_in
from anchortrans.documents.checking.expected import Expected, KnownPlace
from anchortrans.documents.mentions import mentions_in
from anchortrans.documents.readers import Block
from anchortrans.documents.recognition.finder import Finder
from anchortrans.documents.sentences import sentences
from anchortrans.errors import SourceError
from anchortrans.files import StrPath
from anchortrans.glossary.terms import Term, kind_of, read_terms
from anchortrans.pipeline.translator import Translator
from anchortrans.progress import watched
from anchortrans.records import EntityType, Entry, Result

_RIVAL = 0.1  # the confidence from which another entity's name may be what the translator rightly chose


def from_glossary(path: StrPath, source: str, target: str, encoding: str | None) -> Iterator[Expected]:
    return expected_of(read_terms(path, source, target, encoding, "--glossary-encoding"), kind_of(path) == "results")


def expected_of(terms: Iterable[Term], is_results: bool) -> Iterator[Expected]:
    """A user's own alternatives are all right. A result has one answer, and its variants are other spellings."""
    for term in terms:
        forms = list(term.translations)
        right = forms[:1] if is_results else forms
        yield Expected(term.entry.name, term.entry.type, right, forms[len(right) :])


def from_sources(blocks: Sequence[Block], translator: Translator, finder: Finder) -> list[Expected]:
    """The found names of a text, each with the lines on which it is one. Its first mention with each type decides."""
    entries: dict[tuple[str, EntityType | None], Entry] = {}
    lines: dict[tuple[str, EntityType | None], set[int]] = {}
    for mention in mentions_in(list(sentences(blocks, finder.language, finder.is_name_across)), finder):
        key = mention.name, mention.type
        entries.setdefault(key, Entry(mention.name, mention.type, context=mention.sentence, document="text"))
        lines.setdefault(key, set()).add(mention.line)
    expected = []
    for key, result in zip(watched("Translating", entries), translator.lookup_many([*entries.values()]), strict=True):
        if result.status == "failed":
            raise SourceError(f"{result.name} could not be looked up, so nothing was checked. {result.error}")
        if result.status == "found":
            expected.append(Expected(result.name, result.type, list(dict.fromkeys(_right(result))), lines=lines[key]))
    return expected


def _right(result: Result) -> Iterable[str]:
    """Nobody has chosen among the names that the sources have for it, so any of them passes."""
    own = result.entity.id if result.entity else None
    tied = (one for one in result.candidates if one.tied and one.evidence and one.evidence[0].kind != "analogy")
    others = (one.text for one in tied if one.confidence >= _RIVAL or one.evidence[0].target == own)
    return filter(None, [result.translation, *others, *(variant.text for variant in result.variants)])


@cache
def known_places(source: str, target: str) -> list[KnownPlace]:
    translated = places_in(target)
    return [
        KnownPlace(
            [name.text for name in names],
            [name.text for name in translated.get(id, ())],
            is_everyday=not id.startswith("subdivision:"),
        )
        for id, names in places_in(source).items()
    ]
