"""The generic parts of a title that a mention without them drops: 足球俱乐部, 岛, the country of a senate."""

import re

from anchortrans.backends.countries import names_of
from anchortrans.compare import likeness, words
from anchortrans.gather.document import countries_of, is_generic
from anchortrans.gather.entities import names_in
from anchortrans.gather.mention import Mention
from anchortrans.propose.senses import Sense
from anchortrans.text import Language, fold, name_key
from anchortrans.text.common_words import is_common_word
from anchortrans.text.endings import Ending, cuts, endings_of
from anchortrans.text.mentions import kind_of_word
from anchortrans.text.tokens import is_unspaced

_DROPPED = 0.75  # the chance from which an ending goes
_PRODUCTIVE = 500  # titles. Any name takes such an ending, so the rest is a name however it sounds: 广岛 of 广岛县
_ALIKE, _SPELLED = 0.45, 0.75


def without_ending(title: str, name: str, sense: Sense, mention: Mention) -> str:
    """Empty where the title keeps all that it has."""
    known = endings_of(mention.target.code)
    found = [(known[ending], stem) for ending, stem in cuts(title) if ending in known]
    if not found or _has_word_for(name, [ending for ending, _ in found], sense, mention.source):
        return ""
    ending, stem = max(found, key=lambda one: (likeness(name, one[1]), one[0].titles))
    is_name = likeness(name, stem) >= _ALIKE or (sense.entity.type == "LOC" and ending.titles >= _PRODUCTIVE)
    if likeness(name, title) > max(_SPELLED, likeness(name, stem)):
        return ""  # the ending spells a word of the name
    is_whole = not (stem.split()[0].islower() or stem.split()[-1].islower())
    is_whole = is_whole and not (is_unspaced(stem) and _ends_in_a_scrap(stem, name, sense, mention.target))
    return stem if ending.dropped >= _DROPPED and is_name and is_whole and not _translates(name, stem) else ""


def _ends_in_a_scrap(stem: str, name: str, sense: Sense, target: Language) -> bool:
    """特区 is a word, though 区 is an ending. Less of the stem then sounds more like the name, or is the place's."""
    if len(stem) > 4 and likeness(name, stem[:-2]) > likeness(name, stem):
        return True
    if sense.entity.type != "LOC":
        return False
    key, own = name_key(stem), {name_key(one.text) for one in names_in(sense.entity, target.tag)}
    return key not in own and any(key[:at] in own for at in range(2, len(key)))


def _has_word_for(name: str, endings: list[Ending], sense: Sense, source: Language) -> bool:
    """Any generic word of a place's name may be what the ending translates. A club's Town is not its F.C."""
    known = endings_of(source.code)
    # English puts such a word last, and what comes first is a part of the name: Great Britain.
    own = [known[one] for one, _ in cuts(name) if one in known and (source.code != "en" or one[0] == "~")]
    meanings = {meaning for one in endings for meaning in one.meanings}
    if sense.entity.type != "ORG" and (own or any(map(kind_of_word, name.split()))):
        return True
    return any(meanings.intersection(one.meanings) for one in own) or (
        source.code == "en" and sense.entity.type != "LOC" and is_generic(name)
    )


def _translates(name: str, stem: str) -> bool:
    """Whether the stem has nothing for a word at an end of the name, which the ending then stands for: Loch Ness."""
    own = words(name)
    rests = ((own[0], own[1:]), (own[-1], own[:-1])) if own[1:] else ()
    return "of" in own or any(
        not is_common_word(word) and likeness(" ".join(rest), stem) >= likeness(name, stem) for word, rest in rests
    )


def without_country(title: str, name: str, sense: Sense, target: Language) -> str:
    """`美国参议院` gives `参议院` for `Senate`. Empty where the name is not generic, or the title has no country."""
    if sense.entity.type == "LOC" or fold(name) == fold(sense.title) or not is_generic(name):
        return ""
    countries = sorted((one for code in countries_of(sense.entity) for one in names_of(code, target.tag)), key=len)
    for country in map(re.escape, reversed(countries)):
        shorter = re.sub(rf"^{country}[ の]?|(?: [a-z]{{1,3}})* {country}$", "", title)
        if shorter != title and len(shorter) > 1:
            return shorter
    return ""
