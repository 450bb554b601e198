"""Choosing how the names of a text are found, and which kinds of them are wanted."""

import logging
from collections.abc import Collection, Iterable, Sequence
from importlib.util import find_spec
from typing import get_args

from anchortrans.backends import Backends
from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.documents.recognition.finder import Finder
from anchortrans.documents.recognition.light import LightNames, likeliest_type
from anchortrans.documents.recognition.pretrained import ENGLISH_MODEL, StanzaNames, TransformerNames
from anchortrans.documents.recognition.spans import Recogniser
from anchortrans.documents.recognition.words import lexicon
from anchortrans.errors import AnchortransError
from anchortrans.pipeline.gazetteer import sources_of, spotter_of
from anchortrans.records import EntityType, parse_type
from anchortrans.text import Language, sudachi

log = logging.getLogger(__name__)

Types = str | Iterable[str]  # such as "PER,LOC"; none means all


def finder_of(
    language: Language, sources: Sequence[LocalBridges | Backends], choice: str | Recogniser, fetch: bool = False
) -> Finder:
    """No text leaves this machine: a live source neither spots names nor is asked about a document's."""
    known = sources_of(sources, language)
    pretrained = _pretrained(choice, language, fetch) if isinstance(choice, str) else choice
    if lexicon(language.code).tagger == "japanese" and not (pretrained or sudachi.is_installed()):
        log.warning("Many names will be missed. %s", sudachi.ADVICE)
    return Finder(language, pretrained or LightNames(language, known), known.gazetteer, spotter_of(sources, language))


def parse_types(types: Types) -> frozenset[EntityType]:
    words = (word for text in ([types] if isinstance(types, str) else types) for word in text.replace(",", " ").split())
    return frozenset(filter(None, map(parse_type, words))) or frozenset(get_args(EntityType))


def is_wanted(name: str, type: EntityType | None, types: Collection[EntityType]) -> bool:
    """A name whose type was left open counts as its likeliest."""
    return len(types) == len(get_args(EntityType)) or (type or likeliest_type(name)) in types


def _pretrained(choice: str, source: Language, fetch: bool) -> Recogniser | None:
    if choice == "light":
        return None
    if choice != "auto":
        return StanzaNames(source.code, fetch) if choice == "stanza" else TransformerNames(choice, fetch)
    choices = {ENGLISH_MODEL: "transformers"} if source.code == "en" else {}
    installed = [name for name, package in (choices | {"stanza": "stanza"}).items() if fetch or find_spec(package)]
    errors = []
    for name in installed:
        try:
            found = _pretrained(name, source, fetch)
        except AnchortransError as error:
            errors.append(error)
        else:
            log.info("Finding names with %s.", name)
            return found
    if errors and fetch:
        raise errors[0]
    if errors:
        log.info("Finding names with the light recogniser. %s", errors[0])
    return None
