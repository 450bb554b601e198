"""What the sources on this machine know of the names in a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from anchortrans.backends import Backends
from anchortrans.backends.builtin import Builtin, spot_places
from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.backends.protocols import NeighbourBackend, SpottingBackend
from anchortrans.documents.recognition.spans import Gazetteer, Known, Sources, Spotter
from anchortrans.gather.entities import FORMAL, names_in, spoken
from anchortrans.records import Entity
from anchortrans.text import Language, loose_key
from anchortrans.text.keys import straightened


def gazetteer_of(sources: Sequence[NeighbourBackend], language: Language) -> Gazetteer:
    """The built-in places, and the entities of local indexes. Of several that have a name, the best known counts."""
    asked = [Builtin(), *sources]

    @lru_cache(maxsize=1 << 18)
    def known(text: str) -> Known | None:
        found = [entity for source in asked for entity in source.neighbours([text], language.tag, language.tag)[0]]
        return known_of(text, found, language.tag) if found else None

    return known


def spotter_of(sources: Sequence[SpottingBackend], language: Language) -> Spotter:
    return lambda words: [spot for source in sources for spot in source.spotted(words, language.tag)]


def sources_of(sources: Sequence[LocalBridges | Backends], language: Language) -> Sources:
    spotter = spotter_of(sources, language)
    return Sources(gazetteer_of(sources, language), lambda words: spot_places(words, language.tag) + spotter(words))


def known_of(text: str, entities: Sequence[Entity], tag: str) -> Known:
    best, text = max(entities, key=lambda entity: entity.fame), straightened(text)
    own = [one for entity in entities for one in _writings(entity, tag) if loose_key(one[0]) == loose_key(text)]
    written = max((one for one, _ in own), key=lambda one: (one == text, one.lower() == text.lower()), default=text)
    is_title = any(is_title for _, is_title in own)
    return Known(best.type, best.fame, written, is_title, any(one.type in (None, "WORK") for one in entities))


def _writings(entity: Entity, tag: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a title."""
    for name in names_in(entity, tag):
        whole = straightened(spoken(name, entity))
        yield from ((text, name.kind in FORMAL) for text in (whole, whole.partition(", ")[0]))
