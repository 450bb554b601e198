"""The mentions of a story, as its reader takes them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import regex

from anchortrans.documents.mentions import Mention, shape_key
from anchortrans.documents.recognition.given_names import is_given_name
from anchortrans.documents.recognition.light import likeliest_type
from anchortrans.documents.recognition.spelling import name_odds
from anchortrans.documents.recognition.words import Lexicon, lexicon
from anchortrans.documents.signs import listed
from anchortrans.text import Language
from anchortrans.text.address import addressed, words_of_address
from anchortrans.text.mentions import bare_name
from anchortrans.text.tokens import is_unspaced

_OFTEN = 3  # mentions
_SPELLED_SO = 1.5  # log odds that a word is a name, by its letters
_PEOPLES = regex.compile("(?<=...)(?:m[ae]n|s)$")  # Irishmen, Saturdays


@dataclass
class _Name:
    """How a story uses one name."""

    text: str
    count: int = 0
    types: Counter[str | None] = field(default_factory=Counter)
    signs: Counter[str] = field(default_factory=Counter)

    @property
    def personal(self) -> int:
        may_be_called = " " not in self.text and (
            self.count > 1 or self.types["LOC"] or is_given_name(self.text.lower())
        )
        called = self.signs["called"] * bool(may_be_called)
        return 2 * self.signs["title"] + 2 * self.signs["gesture"] + self.signs["speech"] + called


def as_in_a_story(mentions: Sequence[Mention], language: Language) -> list[Mention | None]:
    """Whatever speaks or has a title is a person in all its mentions. What only looked like a name becomes None."""
    undressed, words = [_undressed(one, language) for one in mentions], lexicon(language.code)
    names: dict[str, _Name] = {}
    for one in undressed:
        name = names.setdefault(shape_key(one.name), _Name(one.name))
        name.count += 1
        name.text = one.name if name.text.isupper() else name.text
        name.types[one.type] += 1
        name.signs["title" if one.use.address or one.written != one.name else one.use.sign] += 1
    parts: set[str] = set()
    for _ in range(2):  # Cal speaks, so Cal Emmett is a person, and so is Emmett
        parts = {word for name in names.values() if _is_person(name, parts) for word in name.text.upper().split()}
    people = {key for key, name in names.items() if _is_person(name, parts)}
    in_full_names = {word for key in people if " " in key for word in key.split()}
    others = {key for key, name in names.items() if not _is_a_name(name, name.text.upper() in in_full_names, words)}

    def read(one: Mention, key: str) -> Mention | None:
        is_titled = (
            one.type in ("WORK", "PRODUCT")
            and one.use.sign != "cue"
            and " " not in one.name
            and not is_unspaced(one.name)
        )
        return None if key in others else one._replace(type="PER" if key in people else None if is_titled else one.type)

    return [read(one, shape_key(one.name)) for one in undressed]


def _undressed(mention: Mention, language: Language) -> Mention:
    """`Sister Carrie` and `Sakura-chan` may have been found whole."""
    address, name = addressed(mention.name, language.code)
    if address and not mention.use.address and (mention.type in ("PER", None) or is_unspaced(name)):
        use = mention.use._replace(address=address, dressed=mention.name)
        return mention._replace(name=name, written=mention.name, use=use)
    bare = bare_name(mention.name, language)
    if bare.text == mention.name or not (bare.is_person or is_unspaced(mention.name)):
        return mention
    return mention._replace(name=bare.text, written=mention.name, form=mention.name)


def _is_person(name: _Name, parts: set[str]) -> bool:
    """`parts` are the words of the names that are plainly people's."""
    types, places, first = name.types, name.signs["place"], name.text.split()[0]
    if name.signs["cue"] > name.personal:
        return False
    if name.personal:
        return 2 * name.personal >= places or types["PER"] >= types["LOC"]
    if types["PER"] > name.count / 2:
        return True
    if first != name.text and types[None] == name.count and first.upper() in parts:
        return True
    if 2 * places > name.count or name.signs["article"] > name.count / 2:
        return False
    is_named_so = first.upper() in parts or is_given_name(first.lower())
    if first == name.text:
        return is_named_so or (
            types[None] > name.count / 2 and (name.count >= _OFTEN or likeliest_type(first) == "PER")
        )
    return types[None] == name.count and (is_named_so or likeliest_type(name.text) == "PER")


def _is_a_name(name: _Name, is_a_part: bool, words: Lexicon) -> bool:
    """Stories stress a word with capitals, and open sentences with words that a report never has."""
    keys = [one.key for one in words.split(name.text)]
    if regex.fullmatch(listed(words.code, "kin"), name.text.lower()):
        return False
    if is_unspaced(name.text) or name.signs["cue"] or not keys:
        return True
    is_grammar = [words.has("function", key) or key[0] == "'" for key in keys]
    is_plain = all(words.is_ordinary(key) or own for key, own in zip(keys, is_grammar, strict=True))
    if all(is_grammar) or words.has("divisions", keys[0]) or name.text.islower() or (is_plain and name.text.isupper()):
        return False
    if name.types["WORK"] == name.count and is_plain and not is_grammar[0] and not name.personal:
        return False  # some work has nearly any phrase for its title: Human Nature, Old age
    if name.types["WORK"] == name.count and name.text.split()[-1].islower() and words.is_ordinary(keys[-1]):
        return False  # an encyclopedia's topic, since a work would have capitals: English people
    if keys[1:]:  # but not a date, or a heading that runs into its text
        return bool(name.personal) or not (is_grammar[-1] or (words.kind(keys[0]) == "calendar" and keys[-1].isdigit()))
    if words.kind(keys[0]) in ("offices", "honorifics") or keys[0] in words_of_address(words.code)[0]:
        return False
    if keys[0].endswith(("man", "men")) and words.kind(keys[0][:-3]) == "adjectives":
        return False  # an Irishman speaks too
    if name.personal or is_a_part:
        return True
    if 2 * name.signs["kind"] > name.count or words.kind(_PEOPLES.sub("", keys[0])) in ("calendar", "adjectives"):
        return False
    if name.count >= _OFTEN or is_given_name(keys[0]):
        return True
    is_common = name.signs["article"] == name.count and not name.types["LOC"]
    is_unsure = name.types[None] + name.types["WORK"] == name.count and name_odds(keys[0], words.code) < _SPELLED_SO
    is_unsure = is_unsure and words.capital_adjectives and not name.signs["place"]
    return not (is_plain or is_common or is_unsure or name.signs["opening"] + name.signs["called"] == name.count)
