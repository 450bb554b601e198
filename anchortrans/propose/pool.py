"""All the options for one mention, with what their features share. Each thing is worked out once, on first use."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from anchortrans.compare import disagree, likeness
from anchortrans.compare.marks import own_bracket
from anchortrans.gather.entities import EDITED, names_in, spoken
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.expectation import Nearness
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.propose.anchors import anchor_texts
from anchortrans.propose.bearers import composed, surnames
from anchortrans.propose.entity_names import entity_names
from anchortrans.propose.generic import left_out
from anchortrans.propose.links import Links, local_share, wiki_title
from anchortrans.propose.memory import has_more_than_the_name, wordings
from anchortrans.propose.option import Kind, Option, pooled
from anchortrans.propose.regional import Regions
from anchortrans.propose.running_text import add_quote, stretches
from anchortrans.propose.senses import Sense
from anchortrans.propose.spellings import fit_for_a_character, natively, spellings
from anchortrans.records import Entity
from anchortrans.text import name_key
from anchortrans.text.mentions import is_acronym
from anchortrans.text.native.chinese import is_read_as
from anchortrans.text.scripts import script_share

_RESPELLED = 0.92  # the likeness of two spellings of one name
_SURELY_KNOWN = 0.8  # the chance that an entity with a name in the language is meant
_SURE = 0.9  # the chance of a sense beside which no unknown person is worth spelling
_UNLIKELY = 0.2  # the chance of a sense that is not meant


def propose(evidence: Evidence, senses: Sequence[Sense], links: Links) -> list[Option]:
    """Every proposer's options. The order says whose writing of a text is shown."""
    is_a_thing = any(one.chance > _SURE and one.entity.type in ("LOC", "ORG") for one in senses[:1])
    bridged = [*entity_names(evidence, senses), *(() if is_a_thing else surnames(evidence))]
    own = wordings(evidence, [*(option.text for option in bridged[:5]), *filter(None, [evidence.mention.proposal])])
    linked = _without_false_rivals(anchor_texts(evidence, links), bridged, evidence.mention.name)
    searched = [*linked, *spellings(evidence), *composed(evidence), *stretches(evidence)]
    options = pooled([*own, *bridged, *searched])
    options = fit_for_a_character(options, evidence) if evidence.mention.is_character else options
    if evidence.is_searched:
        spelled = reversed(evidence.expected.spellings.items())
        chances = {name_key(natively(text, evidence.mention)): chance for text, chance in spelled}
        for option in options:
            option.spelled = chances.get(option.key, 0.0)
            # Several unlikely bearers of a surname are not one likely entity.
            chance = max((one.chance for one in option.senses), default=0) if option.bearers else option.entity_chance
            # An unlikely entity's name says little, and must not hide what else speaks for the text.
            if (option.is_ours or option.whole) and chance < _UNLIKELY:
                option.names = ()
    return options


def _without_false_rivals(linked: Iterable[Option], bridged: Sequence[Option], name: str) -> Iterator[Option]:
    """Where the name is short for a likely entity's title, a longer text is that whole title, or another thing's."""
    for one in linked:
        inside = [other for other in bridged if other.key and other.key in one.key]
        is_longer = any(map(_is_short_for_a_likely_title, inside)) and all(other.key != one.key for other in inside)
        if not (is_longer or _is_styled(one.text, name)):
            yield one


def _is_short_for_a_likely_title(option: Option) -> bool:
    namings = (name.naming for name in option.names[:1])
    return option.entity_chance >= _UNLIKELY and any(left_out(one.wanted, one.sense) for one in namings)


def _is_styled(text: str, name: str) -> bool:
    """Whether it has the name's letters, but other capitals and marks, as a work's title has: UNITE! for Unite."""
    if name_key(text) != name_key(name):
        return False
    is_marked = any(not (one.isalnum() or one in name or one in " .-'’") for one in text)
    return is_marked and list(filter(str.isalpha, text)) != list(filter(str.isalpha, name))


class Pool:
    def __init__(self, evidence: Evidence, senses: Sequence[Sense], links: Links, options: Sequence[Option]) -> None:
        self.evidence, self.mention, self.senses, self.links = evidence, evidence.mention, senses, links
        for option in options:
            add_quote(option, evidence)
        self.options = [option for option in options if option.is_attested or self._is_writable(option)]
        self.is_foreign = not script_share(self.mention.name, self.mention.target)
        self.kinds = {option: self._kind(option) for option in self.options}
        if self.is_surely_known:  # what else the corpus calls so is a namesake, or a list of namesakes
            self.options = [one for one in self.options if self.kinds[one] not in ("paired", "title", "text")]
        key = name_key(self.mention.proposal)
        self.proposal = next((one for one in self.options if one.key == key and one.is_attested), None)
        self.regions = Regions(evidence, self.options)
        self.account = cache(lambda option: evidence.expected.account(option.text))  # a method would make a cycle

    def is_the_name(self, option: Option) -> bool:
        return option.key in (self.links.name_key, name_key(self.mention.query.name))

    def is_local(self, option: Option) -> bool:
        return local_share(option.text, self.mention.target) > 0

    def is_paired(self, option: Option) -> bool:
        """Whether an author has set it beside the name, or links join the two."""
        # Within one script and one wiki, the name's links are the language's own, and join nothing but acronyms.
        is_joining = self.is_foreign or (is_acronym(self.mention.name) and is_acronym(option.text))
        pages = (page for url, page in self.links.shared.items() if is_joining or not wiki_title(url))
        is_shared = any(page.named > 1 and page.local.get(option.key, 0) > 1 for page in pages)
        return is_shared or option.has("gloss", "crosslink")

    def is_anothers(self, option: Option) -> bool:
        """Whether the bridges know the text, but only as the name of something else."""
        owners = self.owners(option)
        return bool(owners) and not option.names and not any(map(self._may_be_meant, owners))

    def owners(self, option: Option) -> list[Entity]:
        """The entities of the tables that have this name. A corpus's own glosses are too loose to rule a text out."""
        return [one for one in self.evidence.owners.get(option.text, ()) if one.fame or one.type]

    def has_other_marks(self, option: Option) -> bool:
        """Whether it lacks or changes the name's initials, Jr., numeral or own bracket, or its pinyin."""
        name = self.mention.name
        titles = (wiki_title(url).replace("(", "").replace(")", "") for url in option.titled)
        if self.mention.is_pinyin:
            return not is_read_as(option.text, name)
        if own_bracket(name) and self.account(option).name_left > 0.5:
            return True
        return all(disagree(name, text) for text in (option.text, *titles))

    def votes(self, option: Option) -> float:
        """For the option as a whole anchor."""
        return sum(self.links.votes(anchor) for anchor in option.whole if anchor.kind == "anchor")

    @cached_property
    def named_chance(self) -> float:
        return sum(sense.chance for sense in {sense for option in self.options for sense in option.senses})

    @property
    def is_surely_known(self) -> bool:
        return self.named_chance > _SURELY_KNOWN

    @cached_property
    def page_votes(self) -> dict[Option, float]:
        """For the most linked page of each title."""
        pages = self.links.pages
        return {one: max((sum(pages[url].links.values()) for url in one.titled), default=0.0) for one in self.options}

    @cached_property
    def own(self) -> Option | None:
        """The name itself, if a source has it."""
        return next((one for one in self.options if self.is_the_name(one) and (one.anchors or one.quote)), None)

    @cached_property
    def recurring(self) -> list[Option]:
        """The wordings of a memory that several of its segments have for the name and nothing else."""
        return [one for one in self.options if one.segments[1:] and not has_more_than_the_name(one, self.mention)]

    @cached_property
    def by_page(self) -> dict[str, list[Option]]:
        found: dict[str, list[Option]] = {}
        for option in self.options:
            for url in option.targets:
                found.setdefault(url, []).append(option)
        return found

    @cached_property
    def compared(self) -> list[Option]:
        """The options that need a likeness to the name: a bridge's are known to name its entity."""
        is_asked = self.evidence.is_searched or self.evidence.segments
        return [one for one in self.options if is_asked and self.kinds[one] != "bridge"]

    @cached_property
    def nearness(self) -> dict[Option, Nearness]:
        texts = [option.text for option in self.compared]
        return dict(zip(self.compared, self.evidence.expected.nearness(texts), strict=True)) if texts else {}

    @cached_property
    def association(self) -> dict[Option, float]:
        """log P(text | name) - log P(text), by the name model."""
        if not self.compared or (model := self.evidence.expected.model.forward) is None:
            return {}
        scores = model.association(self.evidence.expected.pivot, [option.text for option in self.compared])
        return dict(zip(self.compared, scores, strict=True))

    @cached_property
    def best_association(self) -> float:
        """That of the name model's best spelling, but not next to nothing."""
        return max([3.0, *(score for option, score in self.association.items() if option.spelled)])

    @cached_property
    def held_share(self) -> float:
        """Of the titled pages in the evidence. A whole wiki holds nearly all that it links to, and a sample few."""
        kinds = [set().union(*page.kinds.values()) for page in self.links.pages.values()]
        return sum("title" in own for own in kinds) / (sum("title" in own or "url" in own for own in kinds) or 1)

    @cached_property
    def bridged_share(self) -> float:
        """Of the titles among the options, those that the tables know."""
        titled = [bool(self.owners(option)) for option in self.options if option.titles]
        return sum(titled) / (len(titled) + 1)

    def read_back(self, option: Option) -> float | None:
        """log P(name | text)."""
        model, pivot = self.evidence.expected.model.backward, self.evidence.expected.pivot
        return model.score(option.text[:MAX_NAME_CHARS], [pivot])[0] if model else None

    def _is_writable(self, option: Option) -> bool:
        """The pairs that a name model learns from hold the odd letter of a third script."""
        letters = (one for one in option.text if one.isalpha() and not one.isascii() and one not in self.mention.name)
        is_offered = option.is_ours and not self.mention.is_work
        return is_offered and all(script_share(one, self.mention.target) for one in letters)

    def _may_be_meant(self, entity: Entity) -> bool:
        if sense := next((one for one in self.senses if one.entity.id == entity.id), None):
            return sense.chance >= _UNLIKELY
        if self.mention.is_character:
            return False
        names = (spoken(one, entity) for one in names_in(entity, self.mention.source.tag) if one.kind in EDITED)
        return any(
            likeness(self.mention.name, one) >= _RESPELLED and not disagree(self.mention.name, one) for one in names
        )

    def _kind(self, option: Option) -> Kind:
        supports: dict[Kind, object] = {
            "memory": option.segments,
            "bridge": option.names,
            "bearers": option.bearers,
            "converted": option.is_converted,
            "romanised": not option.is_attested and option.romanised,
            "composed": not option.is_attested and option.composed and self.mention.kind == "PER",
            "analogy": not option.is_attested and option.analogy,
            "guess": not option.is_attested,
            "kept": self.is_the_name(option),
            "paired": option.whole and self.is_paired(option),
            "title": option.whole,
        }
        return next((kind for kind, support in supports.items() if support), "text")
