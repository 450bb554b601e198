"""All that the sources have said about one mention. Each round adds to it, and all that follows from it is pure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from anchortrans.analogy import Composition
from anchortrans.compare import likenesses, span_of
from anchortrans.gather.document import Document
from anchortrans.gather.entities import names_in
from anchortrans.gather.expectation import Expectation
from anchortrans.gather.mention import Mention
from anchortrans.gather.name_models import PairModel
from anchortrans.records import Anchor, Entity, Page, Passage, Query, Relation, Usage
from anchortrans.text.mentions import Reading, is_lettered


@dataclass
class Evidence:
    mention: Mention
    name_model: Callable[[], PairModel]  # which a name that a bridge settles does not wait for
    # From the bridges
    entities: dict[Reading, list[Entity]] = field(default_factory=dict)
    antecedents: dict[str, list[Entity]] = field(default_factory=dict)  # by a fuller name of the document
    bearers: dict[str, list[Entity]] = field(default_factory=dict)  # by a word of the name
    stems: dict[str, str] = field(default_factory=dict)  # by such a word, the form of it that they bear
    owners: dict[str, list[Entity]] = field(default_factory=dict)  # by a text of the target language
    compositions: list[Composition] = field(default_factory=list)  # by analogy with their titles, best first
    # About the document
    sure: list[Entity] = field(default_factory=list)  # of its other names
    relatedness: dict[str, tuple[Relation, ...]] = field(default_factory=dict)  # by a sense's page, to each of those
    # From translation memories
    segments: list[Passage] = field(default_factory=list)
    segment_query: Query | None = None  # the reading of the name that they hold
    segment_counts: dict[str, int] = field(default_factory=dict)  # the empty phrase counts them all
    # From the pages of the target language
    is_searched: bool = False
    pages: list[Page] = field(default_factory=list)  # best first
    anchors: list[Anchor] = field(default_factory=list)
    usages: dict[str, Usage] | None = None  # by the phrase's key, if running text was read
    phrases: set[str] = field(default_factory=set)  # that were sought in it
    sightings: list[Anchor] = field(default_factory=list)  # of the caller's proposal
    whole: "Evidence | None" = None  # about a fuller name of the document, which no bridge translates

    @cached_property
    def expected(self) -> Expectation:
        mention, model = self.mention, self.name_model()
        native = next((one.text for one in mention.romanisations[:1] if one.is_full or mention.is_unread), "")
        if native and (model.reads_english or mention.is_unread):  # English has a native name as it is romanised
            return Expectation(native, mention.kind, model, model.reads_english)
        spells = not (is_lettered(mention.name) or mention.is_unread or mention.is_pinyin)
        pivot = model.pivot(mention.name, mention.kind) if spells else mention.name
        return Expectation(pivot, mention.kind, model, spells)

    @cached_property
    def document(self) -> Document:
        return Document(self.mention, self.sure)

    def closeness(self, texts: Sequence[str]) -> list[float]:
        """How near each comes to a spelling of the name or a composition, for choosing what deserves a closer look."""
        composed = likenesses([one.text for one in self.compositions], texts)[0].max(axis=0, initial=0) ** 2
        return list(map(max, self.expected.closeness(texts), composed.tolist()))

    def untranslated_fuller_name(self) -> str:
        """The document's fuller name of what may be a person, where no bridge gives that a translation."""
        mention = self.mention
        for name, entities in self.antecedents.items() if mention.form == "usage" and not mention.is_character else ():
            is_known = any(one.type not in ("PER", None) or names_in(one, mention.target.tag) for one in entities)
            if mention.kind in ("PER", None) and span_of(mention.name, name) and not is_known:
                return name
        return ""

    @property
    def bare(self) -> Reading:
        """The bare name; or for an inflected word, the form that people bear."""
        bare = self.mention.bare
        stem = self.stems.get(bare.text, bare.text)
        return bare if stem == bare.text else Reading(stem, "inflected", bare.is_person)
