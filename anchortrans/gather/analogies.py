"""Asking for the titles that share words with a name which describes, and which no bridge has."""

import re

from anchortrans.analogy import compose, phrases_to_ask
from anchortrans.backends import Backends
from anchortrans.gather.entities import title_in
from anchortrans.gather.evidence import Evidence
from anchortrans.records import Passage
from anchortrans.text import loose_key, strip_qualifier
from anchortrans.text.common_words import is_common_word
from anchortrans.text.scripts import converted, script_share

_COMPOSITIONS = 4
_NO_NAME = re.compile(r"[:\d]|^List of ")  # or one of a long series, which would outvote all others


def gather_analogies(evidence: Evidence, backends: Backends) -> None:
    mention, source, target = evidence.mention, evidence.mention.source.tag, evidence.mention.target.tag
    may_describe = mention.kind or any(word.islower() or is_common_word(word) for word in mention.name.split())
    bridged = (one for found in evidence.entities.values() for one in found if title_in(one, target))
    is_bridged = any(
        loose_key(mention.name) == loose_key(one.text) for own in bridged if (one := title_in(own, source))
    )
    if mention.kind == "PER" or mention.is_work or is_bridged or not may_describe:
        return
    found = (one for phrase in phrases_to_ask(mention.name) for one in backends.aligned_titles(phrase, source, target))
    titles = (
        Passage(strip_qualifier(one.text), one.source, converted(strip_qualifier(one.translation), mention.variety))
        for one in dict.fromkeys(found)
        if not _NO_NAME.search(one.text) and script_share(one.translation, mention.target) > 0.5
    )
    if distinct := list(dict.fromkeys(titles)):
        best = compose(mention.name, distinct, evidence.expected.model.name_spellings)[:_COMPOSITIONS]
        evidence.compositions = [one for one in best if one.titles]
