"""The names that the target language has for the entities that a mention may mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from anchortrans.backends.builtin import ISO_CODES
from anchortrans.compare import cut, disagree, likeness, words
from anchortrans.compare.alignment import is_unparted
from anchortrans.gather.entities import EDITED, FORMAL, TITLE_LINKS, names_in, qualifier, spoken, title_in
from anchortrans.gather.evidence import Evidence
from anchortrans.propose.bearers import as_given, parts_of
from anchortrans.propose.option import Option
from anchortrans.propose.senses import Sense
from anchortrans.propose.trimming import trimmed
from anchortrans.records import Anchor, Name
from anchortrans.text import language, loose_key, name_key, strip_qualifier
from anchortrans.text.mentions import is_acronym, without_legal_form
from anchortrans.text.regions import SPELLED, otherness
from anchortrans.text.scripts import converted, with_separator

_NAMED_SENSES, _LEAST_CHANCE = 4, 0.01
_MOST_LINKED = 8
_SAME_BRACKET = 0.6
_AS_ALIKE = 0.1


@dataclass(eq=False)
class EntityName:
    """The names of one entity that differ only in case, separators, the dots of an acronym or Chinese script."""

    naming: "Naming"
    writings: dict[str, float] = field(default_factory=dict)  # with their votes
    names: list[Name] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        """As a source writes it, in the wanted script if one does."""
        variety = self.naming.mention.variety
        return max(self.writings, key=lambda text: (converted(text, variety) == text, self.writings[text]))

    @cached_property
    def key(self) -> str:
        return loose_key(self.text)

    @cached_property
    def links(self) -> int:
        return sum(name.count for name in self.names)

    @cached_property
    def needs_conversion(self) -> bool:
        """iso-codes has many a region's name only as a conversion of the other script's."""
        variety = self.naming.mention.variety
        others = [one.text for one in self.names if one.source != ISO_CODES]
        is_converted = (
            len(others) < len(self.names) and others and all(converted(one, variety) != one for one in others)
        )
        return bool(is_converted or converted(self.text, variety) != self.text) and not self.is_own

    @cached_property
    def is_own(self) -> bool:
        return any(name.is_own for name in self.names)

    @cached_property
    def is_spelled(self) -> bool:
        """Whether it has the look of a foreign person's or place's name, which each region spells in its own way."""
        type = self.naming.sense.entity.type
        return self.naming.mention.form == "usage" and (
            len(words(self.text)) > 1 or (type == "LOC" and len(self.key) > 3)
        )

    def evidence(self) -> Iterator[Anchor]:
        for name in sorted(self.names, key=lambda name: (name.kind not in EDITED, -name.count)):
            if name.kind == "anchor":
                yield Anchor(name.text, name.source, max(name.count, 1), source=name.page)
            else:
                yield Anchor(
                    name.text, self.naming.sense.entity.id, name.count or 1, source=name.source, kind=name.kind
                )


class Naming:
    """One entity, and the source-language name for which a counterpart is wanted."""

    def __init__(self, sense: Sense, evidence: Evidence) -> None:
        self.sense, self.mention, self._evidence = sense, evidence.mention, evidence
        entity, word = sense.entity, sense.reading.text
        if entity.type == "PER" and len(words(word)) == 1 < len(words(sense.title)):
            is_part = loose_key(word) in map(loose_key, words(sense.title))
        else:
            is_part = sense.match == "part" and entity.type in ("PER", None) and not is_acronym(word)
        # A part of a person's name is cut from the translation of the whole, so that both have one spelling.
        self.is_part = is_part
        bare = self.mention.bare.text  # an alias may hold the article: the EU
        word = bare if sense.reading.change == "localised" or (is_acronym(bare) and bare in words(word)) else word
        self.wanted = (sense.antecedent or sense.title) if is_part else word
        self.is_acronym = is_acronym(self.wanted)
        short = without_legal_form(sense.title.partition(", ")[0], self.mention.source)
        self.is_formal = loose_key(strip_qualifier(self.wanted)) in (loose_key(sense.title), loose_key(short))
        self.title_name = title_in(entity, self.mention.target.tag)
        self.title = self._as_spoken(self.title_name) if self.title_name else ""
        self.wants_title = self.mention.form == "title" and bool(self.title)

    @cached_property
    def labels(self) -> list[str]:
        """The keys of the entity's everyday names in the two languages; empty where it has none."""
        both = (names_in(self.sense.entity, one.tag) for one in (self.mention.source, self.mention.target))
        return [next((loose_key(name.text) for name in names if name.kind == "label"), "") for names in both]

    @cached_property
    def names(self) -> list[EntityName]:
        found: dict[str, EntityName] = {}
        for name in filter(self._is_a_name, self._sources()):
            text = self._as_spoken(name) if self.wants_title else self._shaped(name)
            is_lettered = is_acronym(text.replace(". ", "."))
            known = found.setdefault(loose_key(text) if is_lettered else name_key(text), EntityName(self))
            known.names.append(name)
            is_dotted_alike = is_lettered and text.count(".") == self.wanted.count(".") and " " not in text
            votes = (name.count or (2 if name.kind in FORMAL else 0.5)) + is_dotted_alike
            known.writings[text] = known.writings.get(text, 0) + votes
        return [name for key, name in found.items() if key]

    @cached_property
    def formal(self) -> EntityName | None:
        """The title. Where only the language's other script has that, the like name in this script: 特朗普."""
        title = next((one for one in self.names if self.title_name in one.names), None)
        if title is None:  # a site has no title but what its links mostly say
            return max((one for one in self.names if one.links >= TITLE_LINKS), key=lambda one: one.links, default=None)
        # A region may give a foreigner a native name: 文翠珊 for Theresa May.
        is_adopted = (
            self.sense.entity.type == "PER" and is_unparted(title.text) and bool(self.mention.variety.conversion)
        )
        if not (self.wants_title or title.is_own) and (respelled := self._respelled(title)):
            return respelled
        if self.wants_title or title.is_own or not (title.needs_conversion or is_adopted):
            return title
        size = len(words(self.sense.title if is_adopted else title.text))
        own = (one for one in self.names if len(words(one.text)) == size > 1)
        alike = [*(one for one in own if not one.needs_conversion), title]
        return max(alike, key=lambda one: likeness(self.wanted, one.text))

    def _respelled(self, title: EntityName) -> EntityName | None:
        """The alias that only spells the other script's title in this region's way: 斯坦福大学 for 史丹佛大學."""
        variety = self.mention.variety
        if self.sense.entity.type not in ("LOC", "ORG") or converted(self.title, variety) == self.title:
            return None
        least = max(SPELLED, likeness(self.wanted, title.text) - _AS_ALIKE)
        own = (one for one in self.names if not one.needs_conversion and len(one.key) == len(title.key))
        alike = (one for one in own if one.key[-1] == title.key[-1] and likeness(self.wanted, one.text) >= least)
        best = min([title, *alike], key=lambda one: otherness(one.text, variety))
        return None if best is title else best

    def offered(self) -> Sequence[EntityName]:
        """Where a source says what the region or script that was asked for writes, nothing else competes."""
        target = self.mention.target
        if self.wants_title:
            return [self.formal] if self.formal else []
        tags = {name.language for one in self.names for name in one.names if "-" in name.language}
        regional = {tag for tag in tags if target.region and language(tag).region == target.region}
        scripted = {tag for tag in tags if target.tag != target.code and language(tag).script == target.script}
        wanted = regional or scripted
        said = [(one.key, name.kind) for one in self.names for name in one.names if name.language in wanted]

        def agrees(one: EntityName) -> bool:
            """A link may give the region's form of only a part: 奥巴马 of 贝拉克·奥巴马."""
            return any(key == one.key or (kind == "anchor" and key in one.key) for key, kind in said)

        return [one for one in self.names if not wanted or one.is_own or agrees(one)]

    def text_for(self, name: EntityName) -> str:
        """The name, or its piece that answers to the mention. Empty where none does."""
        word, whole = self.sense.reading.text, name.text
        if self.wants_title or not self.is_part:
            return whole
        if piece := cut(word, self.wanted, whole):
            return piece if self.sense.antecedent else as_given(piece, word)
        if is_unparted(whole) and self.sense.entity.type == "PER":
            parts = parts_of(self.mention.bare.text, self._evidence)
            return next((part for part in parts if loose_key(whole).startswith(loose_key(part))), whole)
        is_one_word = len(words(whole)) <= len(words(word))
        return whole if is_one_word and (self.sense.entity.type == "PER" or likeness(word, whole) > 0.5) else ""

    def _sources(self) -> list[Name]:
        names = names_in(self.sense.entity, self.mention.target.tag)
        links = sorted((name for name in names if name.kind not in EDITED), key=lambda name: -name.count)
        edited = sorted((name for name in names if name.kind in EDITED), key=lambda name: name.kind not in FORMAL)
        return edited + links[:_MOST_LINKED]

    def _is_a_name(self, name: Name) -> bool:
        """Aliases hold codes and emoji, and links say "americano", "here" and "his father"."""
        text = name.text
        if name.kind in FORMAL:
            return True
        if not any(map(str.isalpha, text)) or ":" in text or name_key(text) in self.mention.target.stop_keys:
            return False
        is_common = text[0].islower() and text.islower() and not self.wanted.islower()
        return not is_common and not (self.title and disagree(text, self.title))

    def _as_spoken(self, name: Name) -> str:
        """The bracket of `Frankfurt (Oder)` is part of the name, and that of `Georgia (country)` is not."""
        ours, theirs = (qualifier(text) if text != strip_qualifier(text) else "" for text in (self.wanted, name.text))
        is_kept = ours[:1].isupper() and theirs and likeness(ours, theirs) >= _SAME_BRACKET
        return name.text if is_kept else spoken(name, self.sense.entity)

    def _shaped(self, name: Name) -> str:
        text = self._as_spoken(name)
        if name.is_own and self.sense.match == "title":
            return text
        if name is self.title_name and self.is_acronym and loose_key(text) == loose_key(self.sense.title):
            return self.wanted  # a language that keeps the title keeps its acronym
        return trimmed(text, self.wanted, self.sense, self._evidence)


def entity_names(evidence: Evidence, senses: Sequence[Sense]) -> Iterator[Option]:
    """`senses` come likeliest first."""
    variety = evidence.mention.variety
    # What public sources write is shown beside the user's own term, however unlikely that makes it.
    least = 0 if senses and senses[0].name.is_own else _LEAST_CHANCE
    for naming in (Naming(sense, evidence) for sense in senses[:_NAMED_SENSES] if sense.chance >= least):
        for name in naming.offered():
            yield Option(converted(with_separator(naming.text_for(name), variety), variety), names=[name])
