"""The wordings of the user's translation memories: the stretches of the segments that translate the name's."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from anchortrans.compare import likeness, likenesses
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import Mention
from anchortrans.propose.option import Option
from anchortrans.propose.sentences import Stretch, sentence
from anchortrans.records import Passage
from anchortrans.text import Language, loose_key
from anchortrans.text.inflection import is_inflection
from anchortrans.text.mentions import bare_name
from anchortrans.text.scripts import converted, script_share
from anchortrans.text.tagging import may_be_function_word
from anchortrans.text.tokens import is_unspaced, tokens

_CUT_SEGMENTS = 8  # the shortest are cut into stretches, and all are searched for them
_SHORTLIST = 30
_EXTRA_WORDS, _CHARACTERS_A_WORD, _MOST_TOKENS = 3, 5, 24


def wordings(evidence: Evidence, known: Sequence[str]) -> Iterator[Option]:
    """`known` are the name's translations in other sources."""
    if (query := evidence.segment_query) is None:
        return
    mention, expected, segments = evidence.mention, evidence.expected, evidence.segments
    places: dict[str, Stretch] = {}
    for segment in sorted(segments, key=lambda one: len(one.translation))[:_CUT_SEGMENTS]:
        for stretch in _stretches(segment, query.name, mention.target):
            key = loose_key(stretch.text)
            places[key] = min(places.get(key, stretch), stretch, key=_faults)
    spaced = [(_spaced(segment.translation), segment) for segment in segments]
    holders = {place: [one for text, one in spaced if _spaced(place.text) in text] for place in places.values()}
    texts = [place.text for place in holders]
    like_known = likenesses([query.name, *known], texts)[0].max(axis=0, initial=0)
    closeness = dict(zip(holders, map(max, expected.closeness(texts), like_known), strict=True))

    def worth(place: Stretch) -> float:
        """Likeness and use count alike, and each fault at an end takes a little."""
        is_glossed = place.bracket.startswith(loose_key(query.name))
        faults = (
            place.cuts_word + place.cuts_name + place.first.islower() + place.last.islower() + (len(place.text) == 1)
        )
        return (
            closeness[place]
            + len(holders[place]) / (len(segments) + 1)
            + is_glossed / 3
            - (faults + place.distance) / 12
        )

    found: dict[str, Option] = {}
    for place in sorted(filter(holders.get, holders), key=worth, reverse=True)[:_SHORTLIST]:
        text = _uninflected(place.text, query.name, [*known, *expected.spellings], mention.target)
        option = found.setdefault(loose_key(text), Option(converted(text, mention.variety), stretch=place))
        option.segments = list(dict.fromkeys([*option.segments, *holders[place]]))
    yield from found.values()


def _stretches(segment: Passage, name: str, target: Language) -> Iterator[Stretch]:
    text = segment.translation
    matches = re.finditer(re.escape(name), segment.text, re.IGNORECASE)
    places = [sum(match.span()) / 2 / len(segment.text) for match in matches] or [0.5]
    size = max(len(name.split()), len(name) // 2 if is_unspaced(name) else 0)
    longest = min(_MOST_TOKENS, _EXTRA_WORDS + size * (_CHARACTERS_A_WORD if is_unspaced(text) else 1))
    for one in sentence(text, target).stretches(longest):
        # Translators add the original in brackets after their own spelling.
        is_original = (
            loose_key(one.text) in loose_key(name) or likeness(one.text, name) > 0.9 if one.is_bracketed else 0
        )
        if loose_key(one.text) and not (is_original and not script_share(one.text, target)):
            yield one._replace(distance=min(abs((one.start + len(one.text) / 2) / len(text) - at) for at in places))


def _uninflected(text: str, name: str, expected: Sequence[str], target: Language) -> str:
    """Лондоне and Лондона count for Лондон, where the name model or the language's endings show that form."""
    if loose_key(text) in map(loose_key, [name, *expected[:1]]):
        return text
    bare = bare_name(text, target).text
    bases = [*expected[:3], *[bare] * text.startswith(bare)]
    return next((base for base in bases if is_inflection(text, base, target)), text)


@lru_cache(maxsize=1 << 14)
def _spaced(text: str) -> str:
    """With a space around each token, so that one text is in another only as whole words."""
    return " ".join(["", *map(loose_key, tokens(re.sub("['’]", " ", text))), ""])


def _faults(stretch: Stretch) -> tuple[int, bool, float]:
    return stretch.cuts_word + stretch.cuts_name, stretch.text.islower(), stretch.distance


def has_more_than_the_name(option: Option, mention: Mention) -> bool:
    """Whether it ends in an article (`a Espanha`), or its originals all share a word more (`Add to Shortcuts`)."""
    ends = (option.stretch.first, option.stretch.last) if option.stretch else ()
    sides = [one.text.casefold().partition(mention.name.casefold()) for one in option.segments]
    before, after = {"".join(one[0].split()[-1:]) for one in sides}, {"".join(one[2].split()[:1]) for one in sides}
    is_shared = any(len(own) == 1 and min(own).isalpha() for own in (before, after))
    return is_shared or any(may_be_function_word(word, mention.target) for word in ends)
