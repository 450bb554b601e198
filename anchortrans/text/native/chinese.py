"""Chinese names in pinyin, and telling a pinyin name from a foreign one."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from anyascii import anyascii

from anchortrans.text.chinese import converter
from anchortrans.text.keys import unaccented
from anchortrans.text.languages import knowledge
from anchortrans.text.letters import letters_of
from anchortrans.text.native.romanised import Romanised

_LONGEST_GIVEN, _LONGEST_WORD = 2, 3  # characters
_SYLLABLE = (
    "(?:[jqx](?:i(?:ang|ong|ng|an|ao|[aenu])?|u(?:an|[en])?)"
    "|(?:[zcs]h?|[gkhr])(?:u(?:ang|an|ai|[aino])?|[aeo]ng|a[ino]?|e[in]?|ou)|(?:[zcs]h?|r)i"
    "|[dtnl](?:i(?:ang|ng|an|ao|[enu])?|u(?:an|[eino])?|[aeo]ng|a[ino]?|ei?|ou)"
    "|[bpm](?:i(?:ng|an|ao|[en])?|[ae]ng|a[ino]?|e[in]|ou?|u)|f(?:[ae]ng|an?|e[in]|ou?|u)"
    "|y(?:[aio]ng|a[no]?|e|in?|ou|u(?:an|[en])?)|w(?:[ae]ng|a[in]?|e[in]|[ou]))"
)
_OPEN = "(?:ang|a[ino]?|e[nr]?|ou)"  # inside a word, only after an apostrophe
_GIVEN = re.compile(f"(?:{_SYLLABLE}|{_OPEN})(?:-?{_SYLLABLE}|['’-]{_OPEN})?")
_MARKED = re.compile(r"\b[xq][iu]|zh|[xq]i|[iu]ang|iong|eng\b|iao|uan\b|uo\b")  # hardly any other language has these


def romanisations(name: str, reading: str) -> Iterator[Romanised]:
    simple = converter("t2s")(name)
    if len(simple) != len(name) or len(letters_of("Hani").findall(name)) != len(name):
        return
    sizes = (size for size in (2, 1) if simple[:size] in _surnames() and len(name) - size <= _LONGEST_GIVEN)
    if size := next(sizes, 0):
        given = [(name[size:], _word(simple[size:]))] if name[size:] else []
        yield Romanised([(name[:size], _surname(simple[:size])), *given], is_full=True)
    elif len(name) == _LONGEST_WORD:  # the family name may be a rare one
        yield Romanised([(name[0], _word(simple[0])), (name[1:], _word(simple[1:]))])
    if 0 < len(name) <= _LONGEST_WORD and size != len(name):
        yield Romanised([(name, _word(simple))])


def is_pinyin_name(name: str, is_person: bool) -> bool:
    """A family name and a given name. Without letters that only pinyin has, it must be a person's, in that order."""
    own = unaccented(name.lower()).split()
    if len(own) != 2:
        return False
    in_order, turned = (bool(_GIVEN.fullmatch(given)) and family in _spelled() for family, given in (own, own[::-1]))
    return (in_order and is_person) or ((in_order or turned) and _MARKED.search(" ".join(own)) is not None)


@lru_cache(maxsize=1 << 12)
def is_read_as(text: str, name: str) -> bool:
    """In either order, and by any reading of the given name's characters."""
    from pypinyin import Style, pinyin

    if not (full := next((one for one in romanisations(text, "") if one.parts[1:]), None)):
        return False
    (_, family), (given, _) = full.parts
    sounds = pinyin(list(converter("t2s")(given)), Style.NORMAL, heteronym=True, v_to_u=True)
    own = sorted(re.sub("['’-]", "", unaccented(name.lower())).split(" "))
    return any(own == sorted(map(unaccented, (family.lower(), "".join(one)))) for one in product(*sounds))


@lru_cache(maxsize=1 << 12)
def _word(characters: str) -> str:
    from pypinyin import lazy_pinyin

    first, *rest = lazy_pinyin(characters, v_to_u=True)
    return "".join([first, *(f"'{one}" if one[0] in "aeo" else one for one in rest)]).capitalize()


def _surname(characters: str) -> str:
    return str(knowledge("native")["zh"]["readings"].get(characters, "")).capitalize() or _word(characters)


@cache
def _surnames() -> frozenset[str]:
    return frozenset(f"{knowledge('native')['zh']['surnames']} {knowledge('native')['zh']['familiar']}".split())


@cache
def _spelled() -> frozenset[str]:
    """Without pypinyin, whose tables take longer to load than most lookups take."""
    own = knowledge("native")["zh"]
    return frozenset(unaccented(own["readings"].get(one) or anyascii(one)).lower() for one in own["surnames"].split())
