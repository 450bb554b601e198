"""A name as it stands in a sentence, and the names that it may stand for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice, product
from typing import Literal

from anchortrans.records import EntityType
from anchortrans.text.address import addressed
from anchortrans.text.keys import strip_qualifier
from anchortrans.text.languages import Language, knowledge
from anchortrans.text.tokens import is_unspaced

Change = Literal["none", "bared", "respelled", "inflected", "shortened", "localised"]

_MOST_INFLECTIONS = 40
_MOST_INFLECTED_WORDS = 5
_SHORTEST_STEM = 2
_SHORTEST_GUESSED_STEM = 4


@dataclass(frozen=True, slots=True)
class Reading:
    """A name that a mention may stand for."""

    text: str
    change: Change = "none"
    is_person: bool = False  # an honorific says so


@dataclass(frozen=True)
class Customs:
    """What `data/mentions.toml` says of one language. The file explains each field."""

    articles: Sequence[str] = ()
    honorifics: Sequence[str] = ()
    ranks: Sequence[str] = ()
    after: Sequence[str] = ()
    legal_forms: Sequence[str] = ()
    bodies: Sequence[str] = ()
    of_country: Sequence[str] = ()
    native: Sequence[str] = ()
    listings: Sequence[str] = ()
    respellings: Sequence[Sequence[str]] = ()
    endings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    plurals: Sequence[Sequence[str]] = ()
    inflects: bool = True
    han: Sequence[str] = ()
    unread: Sequence[str] = ()
    romaniser: str = ""
    morphology: bool = False
    endearments: Sequence[str] = ()


@cache
def customs(code: str) -> Customs:
    return Customs(**knowledge("mentions")["everywhere"] | knowledge("mentions").get(code, {}))


@cache
def kind_words() -> dict[str, str]:
    """English words that say what kind of thing a name is of, each with that type."""
    return {word: type for type, listed in knowledge("kinds").items() for word in listed}


def kind_of_word(word: str) -> str | None:
    return kind_words().get(word.casefold())


@cache
def _leading(code: str, *lists: str) -> re.Pattern[str]:
    words = sorted((word for name in lists for word in getattr(customs(code), name)), key=len, reverse=True)
    choices = (re.escape(word[:-1]) + "['’]" if word.endswith("'") else re.escape(word) + r"\.? " for word in words)
    return re.compile(f"^(?:{'|'.join(choices) or '(?!)'})+(?=\\w)", re.IGNORECASE)


@cache
def _trailing(code: str) -> re.Pattern[str]:
    choices = (re.escape(ending).replace("'", "['’]") for ending in customs(code).after)
    return re.compile(f"(?<=..)(?:{'|'.join(choices) or '(?!)'})$")


@cache
def _endeared(code: str) -> re.Pattern[str]:
    """In `Hwang Hee-chan`, the same letters are a syllable of the name."""
    return re.compile(rf"(^\w+|\w{{5}})-(?:{'|'.join(customs(code).endearments) or '(?!)'})$")


@cache
def _legal_form(code: str) -> re.Pattern[str]:
    choices = (r"\.?".join(word) for word in customs(code).legal_forms)
    return re.compile(rf"(?<=\w\w)(?:(?:,? (?:& )?|(?<=[^\0-\u052f]))(?:{'|'.join(choices)})\.?){{1,2}}$")


@cache
def surnames(code: str) -> frozenset[str]:
    return frozenset(knowledge("native").get(code, {}).get("surnames", "").split())


@lru_cache(maxsize=1 << 12)
def bare_name(name: str, language: Language, type: EntityType | None = None) -> Reading:
    """Without article, honorifics and possessive: `President Obama's` gives `Obama`."""
    bare = _trailing(language.code).sub("", _leading(language.code, "articles").sub("", name.rstrip(",;:") or name))
    lists = {"PER": ("honorifics", "ranks"), None: ("honorifics",)}.get(type, ())
    plain = _leading(language.code, *lists).sub("", bare)
    if lists:
        plain = _endeared(language.code).sub(r"\1", plain)
        # Without a type, Mother Lode is nobody and neither is 航母, but 贾母 begins with a family name.
        undressed = addressed(name if is_unspaced(name) else bare, language.code)[1]
        if len(undressed) < len(plain) and (type == "PER" or undressed in surnames(language.code)):
            plain = undressed
    return Reading(plain, "none" if plain == name else "bared", is_person=plain != bare)


def without_legal_form(name: str, language: Language) -> str:
    """`Apple Inc.` gives `Apple`."""
    return _legal_form(language.code).sub("", name)


def readings(name: str, language: Language, type: EntityType | None = None) -> list[Reading]:
    """The name as given, then with less and less around it. `McDonald's` and `The Hague` need the first."""
    article, code = _leading(language.code, "articles"), language.code
    steps = [article.sub("", name), _trailing(code).sub("", name), _trailing(code).sub("", article.sub("", name))]
    found = [Reading(name), *(Reading(text, "bared") for text in steps), bare_name(name, language, type)]
    if type is None:
        found.append(bare_name(name, language, "PER"))
    return _distinct(found)


def far_readings(name: str, language: Language, type: EntityType | None = None) -> list[Reading]:
    """What to try when no plain reading settles the name: other letters, dictionary forms and legal forms."""
    bare = bare_name(name, language, type)
    respelled = (bare.text.replace(typed, meant) for typed, meant in customs(language.code).respellings)
    changed: list[tuple[Change, Sequence[str]]] = [
        ("respelled", list(respelled)),
        ("inflected", [*dictionary_forms(bare.text, language), *singulars(bare.text, language.code)]),
        ("shortened", [without_legal_form(bare.text, language), _without_remark(bare.text)]),
    ]
    return _distinct(
        [Reading(text, change, bare.is_person) for change, texts in changed for text in texts if text != bare.text]
    )


def _without_remark(name: str) -> str:
    """The bracket of `Georgia (the country)` explains the name. That of `Frankfurt (Oder)` is part of it."""
    bare = strip_qualifier(name)
    return name if name[len(bare) :].strip(" (（")[:1].isupper() else bare


def singulars(text: str, code: str) -> list[str]:
    """What a common noun may be the plural of. A name has none."""
    endings = customs(code).plurals if text[:1].islower() and len(text) > _SHORTEST_GUESSED_STEM else ()
    return [text.removesuffix(plural) + singular for plural, singular in endings if text.endswith(plural)]


def dictionary_forms(name: str, language: Language) -> list[str]:
    """What an inflected name may be in a dictionary, for a source to confirm: `Лондоне` gives `Лондон` and others."""
    words = name.split()
    if not customs(language.code).inflects or len(words) > _MOST_INFLECTED_WORDS or is_unspaced(name):
        return []
    options = [_word_forms(word, language.code) for word in words]
    # Words agree, so all change, or the first few do and a genitive follows them.
    heads = (
        " ".join((*head, *words[size:])) for size in range(len(words), 0, -1) for head in _agreeing(options[:size])
    )
    return list(islice((form for form in dict.fromkeys(heads) if form != name), _MOST_INFLECTIONS))


def _agreeing(options: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
    """The likeliest choices first, and no more than leaves room for the shorter heads."""
    places = sorted(product(*(range(len(forms)) for forms in options)), key=sum)
    chosen = (tuple(forms[place] for forms, place in zip(options, row, strict=True)) for row in places)
    return islice(chosen, _MOST_INFLECTIONS * 2 // 3)


@lru_cache(maxsize=1 << 12)
def _word_forms(word: str, code: str) -> tuple[str, ...]:
    if word.isupper():
        return (word,)
    if endings := customs(code).endings:
        fitting = sorted((end for end in endings if word[_SHORTEST_STEM:].endswith(end)), key=len, reverse=True)[:1]
        forms = [word.removesuffix(end) + base for end in fitting for base in endings[end]]
        return (word, *forms) if fitting == [""] else (*forms, word)
    # A language without data: an ending follows an apostrophe, or is the last few letters.
    stems = [re.split("['’:](?=\\w+$)", word)[0], *(word[:-cut] for cut in range(1, 5))]
    return tuple(dict.fromkeys([*(stem for stem in stems if len(stem) >= _SHORTEST_GUESSED_STEM), word]))


def is_acronym(name: str) -> bool:
    """`EU`, `U.S.`, `G20` and `США`."""
    letters = name.replace(".", "").replace("&", "")
    return 2 <= len(letters) <= 7 and letters.isalnum() and letters.isupper() and not is_unspaced(letters)


def is_lettered(name: str) -> bool:
    """Whether the name is an acronym that nobody spells by its sound. A longer one may be a word: CHINA, NASDAQ."""
    return is_acronym(name) and ("." in name or len(name) <= 4)


def initials_of(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper()).casefold()


def _distinct(found: Sequence[Reading]) -> list[Reading]:
    first: dict[str, Reading] = {}
    for reading in found:
        first.setdefault(reading.text, reading)
    return list(first.values())
