"""A candidate before it is scored."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Literal, NamedTuple

from anchortrans.analogy import Composition
from anchortrans.records import Anchor, Passage
from anchortrans.text import name_key
from anchortrans.text.native import Romanised

if TYPE_CHECKING:
    from anchortrans.propose.entity_names import EntityName
    from anchortrans.propose.senses import Sense
    from anchortrans.propose.sentences import Stretch

# By its strongest support, best first.
Kind = Literal[
    "memory",
    "bridge",
    "bearers",
    "converted",
    "kept",
    "paired",
    "title",
    "text",
    "romanised",
    "composed",
    "analogy",
    "guess",
]


class WordWriting(NamedTuple):
    text: str
    share: float  # of the votes of the word's bearers and of the name model
    bearers: float  # who are written so
    ways: int  # in which its bearers are written


@dataclass(eq=False, slots=True)
class Option:
    """One text. Each proposer fills in its own fields, and the options that share a key become one."""

    text: str
    segments: Sequence[Passage] = ()  # of a memory, whose translations hold it
    stretch: "Stretch | None" = None  # its most name-like place in those, or in running text
    names: Sequence["EntityName"] = ()  # it is a name of these entities, the likeliest first
    bearers: Sequence[Anchor] = ()  # the titles of people who have it for this word
    anchors: Sequence[Anchor] = ()  # that hold it
    whole: Sequence[Anchor] = ()  # those of them that are nothing but it
    titles: Sequence[Anchor] = ()  # those of them that name their page
    quote: Anchor | None = None  # from running text
    spelled: float = 0.0  # its probability by the name model
    composed: Sequence[WordWriting] = ()  # it is the name word by word, each written as its bearers write it
    analogy: Composition | None = None  # it is built from titles that share the name's words
    romanised: Romanised | None = None  # it is the name in Latin letters, if that is a native one
    is_literal: bool = False  # the name word by word
    is_converted: bool = False  # the name in the other language's Han characters
    is_given: bool = False  # the name itself, where the language could leave it so

    @property
    def key(self) -> str:
        return name_key(self.text)

    @property
    def is_attested(self) -> bool:
        """Whether someone has written it, for this name or another."""
        return bool(self.segments or self.names or self.bearers or self.anchors or self.quote)

    @property
    def is_ours(self) -> bool:
        """Whether we would write it with no source to go by."""
        made = self.spelled, self.composed, self.analogy, self.romanised
        return any((*made, self.is_literal, self.is_converted, self.is_given))

    @property
    def is_only_converted(self) -> bool:
        """Whether it is an entity's name that only the language's other script has."""
        return bool(self.names) and not self.segments and all(name.needs_conversion for name in self.names)

    @property
    def senses(self) -> "Collection[Sense]":
        return dict.fromkeys(name.naming.sense for name in self.names)

    @property
    def entity_chance(self) -> float:
        """That an entity of this name is meant."""
        return sum(sense.chance for sense in self.senses)

    @property
    def composed_chance(self) -> float:
        """The product of its words' shares."""
        return math.prod(word.share for word in self.composed) if self.composed else 0.0

    @property
    def targets(self) -> list[str]:
        """The URLs that it names."""
        return list(dict.fromkeys(anchor.target for anchor in self.whole if anchor.target))

    @property
    def titled(self) -> list[str]:
        """The URLs that it is the title of."""
        return [anchor.target for anchor in self.titles]

    def has(self, *kinds: str) -> bool:
        return any(anchor.kind in kinds for anchor in self.whole)


_FIELDS = [one.name for one in fields(Option)]


def pooled(options: Iterable[Option]) -> list[Option]:
    """The first proposer of a key gives its writing."""
    pool: dict[str, Option] = {}
    for option in options:
        if option.key and (known := pool.setdefault(option.key, option)) is not option:
            known.names = [*known.names, *option.names]
            for name in _FIELDS:
                setattr(known, name, getattr(known, name) or getattr(option, name))
            # URLs and some backlink services lose the capitals, and the name model knows them.
            known.text = option.text if known.text.islower() and option.spelled and not known.names else known.text
    return list(pool.values())
