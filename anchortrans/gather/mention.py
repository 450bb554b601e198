"""A name as it was asked for, in its sentence and document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from anchortrans.compare import is_at_an_end, words
from anchortrans.errors import InputError
from anchortrans.limits import MAX_COMPANIONS, MAX_CONTEXT_CHARS
from anchortrans.records import EntityType, Entry, FormChoice, Query
from anchortrans.text import Language, fold, language, loose_key
from anchortrans.text.chinese import converter
from anchortrans.text.companions import fault_of
from anchortrans.text.cues import Cue, cue_at
from anchortrans.text.keys import clean, straightened
from anchortrans.text.mentions import Reading, bare_name, customs, initials_of, is_acronym
from anchortrans.text.native import Romanised, romanisations
from anchortrans.text.native.chinese import is_pinyin_name
from anchortrans.text.ngrams import unquoted
from anchortrans.text.scripts import converted, is_in_scripts, letters_of
from anchortrans.text.tokens import tokens

_START, _LETTER = re.compile(r"(?<!\w)\S"), re.compile(r"\w")  # a pattern for each name would be slow to compile


@dataclass(frozen=True)
class Mention:
    query: Query
    type: EntityType | None = None
    context: str = ""
    companions: Sequence[str] = ()
    form: FormChoice = "usage"
    proposal: str = ""
    fiction: bool = False
    reading: str = ""

    @cached_property
    def source(self) -> Language:
        return language(self.query.source_language)

    @cached_property
    def target(self) -> Language:
        return language(self.query.target_language)

    @cached_property
    def variety(self) -> Language:
        """Titles mix a language's scripts, and one text should not: plain `zh` is written as `zh-Hans`."""
        is_plain = self.target.tag == self.target.code and (self.form == "usage" or self.target.code == "zh")
        return language(f"{self.target.code}-{self.target.script}") if is_plain else self.target

    @cached_property
    def bare(self) -> Reading:
        """Without article, honorific and possessive."""
        return bare_name(self.query.name, self.source, self.type)

    @property
    def name(self) -> str:
        """The text to translate. A formal name keeps its article and its rank."""
        return self.bare.text if self.form == "usage" else self.query.name

    @cached_property
    def kind(self) -> EntityType | None:
        """The type given, or else a person where an honorific stands before the name, here or in the sentence."""
        if self.type:
            return self.type
        before = self.context.partition(self.query.name)[0].split()[-1:] if self.query.name in self.context else []
        is_person = bare_name(" ".join([*before, self.query.name]), self.source, "PER").is_person and bool(before)
        return "PER" if is_person or self.bare.is_person else None

    @property
    def is_character(self) -> bool:
        return self.fiction and self.kind == "PER"

    @cached_property
    def cue(self) -> Cue | None:
        """What the sentence calls it, where it first does."""
        name, text = self.query.name, self.context
        places = ((at, at + len(name)) for match in _START.finditer(text) if text.startswith(name, at := match.start()))
        whole = (place for place in places if not _LETTER.match(text, place[1]))
        return next(filter(None, (cue_at(text, *place, self.source.code) for place in whole)), None)

    @cached_property
    def is_work(self) -> bool:
        """A translator gives a work any title, so neither its sound nor its words tell that."""
        return (self.kind or (self.cue and not self.cue.follows and self.cue.type)) == "WORK"

    @cached_property
    def words_around(self) -> frozenset[str]:
        around = content_words(" ".join((self.context, *self.companions)))
        return around and around - content_words(self.query.name)

    @cached_property
    def fuller_names(self) -> list[str]:
        """The companions that the name may be short for, without their honorifics."""
        bare = (bare_name(other, self.source).text for other in self.companions)
        return [other for other in dict.fromkeys(bare) if is_short_for(self.bare.text, other)]

    @cached_property
    def is_unread(self) -> bool:
        """Whether the name has characters whose reading only a source can give, as Japanese names do."""
        return any(letters_of(script).search(self.name) for script in customs(self.source.code).unread)

    @cached_property
    def romanisations(self) -> Sequence[Romanised]:
        """If the name may be a native one. A language that writes it in Han characters needs none."""
        is_wanted = not (self.is_work or self.in_other_characters)
        return romanisations(self.name, self.source.code, self.reading) if is_wanted else ()

    @cached_property
    def is_pinyin(self) -> bool:
        """Whether it is a Chinese person's name on its way back, whose characters only a source can give."""
        is_asked = customs(self.target.code).romaniser == "chinese" and self.kind in ("PER", None)
        return is_asked and is_pinyin_name(self.name, is_person=self.kind == "PER")

    @cached_property
    def in_other_characters(self) -> str:
        """A name in Han characters, in those of another language that writes names so. Empty for any other name."""
        ours, theirs = customs(self.source.code).han, customs(self.target.code).han
        if not (ours and theirs and is_in_scripts(self.name, ["Hani"]) and len(words(self.name)) == 1):
            return ""
        return converted(converter(theirs[1])(converter(ours[0])(self.name)), self.target)


def mention_of(entry: Entry, source: str, target: str, form: FormChoice = "usage") -> Mention:
    """Raises `InputError` for a name that cannot be looked up."""
    if fault := fault_of(entry):
        raise InputError(fault)
    query = Query(straightened(entry.name), source, target, clean(entry.hint))
    companions = tuple(map(straightened, entry.companions[:MAX_COMPANIONS]))
    context, proposal = straightened(entry.context[:MAX_CONTEXT_CHARS]), unquoted(clean(entry.proposal))
    return Mention(query, entry.type, context, companions, form, proposal, entry.fiction, clean(entry.reading))


@lru_cache(maxsize=1 << 10)
def content_words(text: str) -> frozenset[str]:
    return frozenset(word for word in tokens(fold(text)) if len(word) > 3 or not word.isascii())


def is_short_for(name: str, other: str) -> bool:
    if is_acronym(name):
        return loose_key(name) == loose_key(initials_of(other))
    return is_at_an_end(name, other)
