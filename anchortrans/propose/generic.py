"""The generic parts of a title that a mention without them drops: 足球俱乐部, 岛, the country of a senate."""

import re
from functools import lru_cache

from anchortrans.backends.countries import names_of
from anchortrans.compare import likeness, words
from anchortrans.gather.document import countries_of, is_generic
from anchortrans.gather.entities import names_in, qualifier, title_in
from anchortrans.gather.mention import Mention
from anchortrans.propose.senses import Sense
from anchortrans.text import Language, fold, name_key
from anchortrans.text.common_words import is_common_word
from anchortrans.text.endings import Ending, cuts, endings_of
from anchortrans.text.mentions import kind_of_word
from anchortrans.text.tokens import is_unspaced

_DROPPED, _DROPPED_WITH_ITS_WORD = 0.75, 0.6  # the chance from which an ending goes
_PRODUCTIVE = 500  # titles. Any name takes such an ending, so the rest is a name however it sounds: 广岛 of 广岛县
_ALIKE, _SPELLED, _CLEARLY = 0.45, 0.75, 0.1


def without_ending(title: str, name: str, sense: Sense, mention: Mention) -> str:
    """Empty where the title keeps all that it has."""
    known = endings_of(mention.target.code)
    found = [(known[ending], stem) for ending, stem in cuts(title) if ending in known]
    if not found:
        return ""
    # The name leaves out a word of its own title, and this is that word: F.C., 足球俱乐部.
    # Where words have gaps, the rest may be an adjective, and only its sound tells: Йельский университет.
    own = left_out(name, sense)
    mirrored = [
        (one, stem)
        for one, stem in found
        if own.intersection(one.meanings) and is_unspaced(stem[-1:]) and (" " in name or likeness(name, stem) >= _ALIKE)
    ]
    if not mirrored and _has_word_for(name, [one for one, _ in found], sense, mention.source):
        return ""
    ending, stem = max(mirrored or found, key=lambda one: (likeness(name, one[1]), one[0].titles))
    if ending.dropped < (_DROPPED_WITH_ITS_WORD if mirrored else _DROPPED) or not _can_stand(stem, title, name):
        return ""
    is_place = sense.entity.type == "LOC"
    if is_unspaced(stem) and (is_place or not mirrored):
        stem = _whole_word(stem, name, sense, mention.target)
    if mirrored or not stem:
        return stem
    is_name = likeness(name, stem) >= _ALIKE or (is_place and ending.titles >= _PRODUCTIVE)
    return stem if is_name and not _translates(name, stem) else ""


def _can_stand(stem: str, title: str, name: str) -> bool:
    """Not where it has a small word at an end, nor where the ending spells a word of the name."""
    first, last = stem.split()[0], stem.split()[-1]
    return not (first.islower() or last.islower() or likeness(name, title) > max(_SPELLED, likeness(name, stem)))


def _whole_word(stem: str, name: str, sense: Sense, target: Language) -> str:
    """With no gaps between words, the stem may end inside one. Empty where it does, and nothing shorter is known."""
    is_place = sense.entity.type == "LOC"
    if is_place and (beginning := _own_beginning(stem, sense, target)):
        return beginning
    return "" if _ends_in_a_scrap(stem, name, is_place) else stem


@lru_cache(maxsize=16)  # it is asked for each alias
def left_out(name: str, sense: Sense) -> frozenset[str]:
    """The ending of the entity's own title that the name goes without, as `cuts` gives it: F.C., or (state)."""
    title = sense.title
    if is_generic(name):  # its translation alone is an ordinary word: 労働 for Labour
        return frozenset()
    if fold(title) == fold(name) and (whole := title_in(sense.entity, sense.name.language)):
        title += f" {qualifier(whole.text)}"
    return frozenset(ending for ending, stem in cuts(title) if fold(stem) == fold(name))


def _own_beginning(stem: str, sense: Sense, target: Language) -> str:
    """The longest beginning that is a name of the place. 特区 is a word, though 区 is an ending: 亚齐, not 亚齐特."""
    own = {name_key(one.text) for one in names_in(sense.entity, target.tag)}
    return next((stem[:at] for at in range(len(stem), 1, -1) if name_key(stem[:at]) in own), "")


def _ends_in_a_scrap(stem: str, name: str, is_place: bool) -> bool:
    """Whether less of the stem sounds more like the name: 马其顿行 of 马其顿行省."""
    fit = likeness(name, stem)
    return (len(stem) > 4 and likeness(name, stem[:-2]) > fit) or (
        is_place and len(stem) > 3 and likeness(name, stem[:-1]) > fit + _CLEARLY
    )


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
