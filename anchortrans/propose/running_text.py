"""What running text attests: the stretches of its sentences that are a spelling of the name, or nearly one."""

from collections.abc import Iterator
from itertools import islice

from anchortrans.compare import words
from anchortrans.gather.evidence import Evidence
from anchortrans.limits import MAX_ANCHOR_CHARS
from anchortrans.propose.links import wiki_title
from anchortrans.propose.option import Option
from anchortrans.propose.sentences import Stretch, sentence
from anchortrans.records import Anchor
from anchortrans.text import loose_key, name_key
from anchortrans.text.mentions import is_lettered
from anchortrans.text.scripts import converted, script_share
from anchortrans.text.tagging import is_common_word, is_function_word
from anchortrans.text.tokens import is_unspaced

_PASSAGES, _STRETCHES = 16, 5
_ALIKE = 0.4
_LIKELY = 0.3  # the probability from which a spelling may also be a common word
_UNMISTAKABLE = 6  # characters; so long a match may cut a word that the segmenter only guessed


def stretches(evidence: Evidence) -> Iterator[Option]:
    """The phrases that the text has, and the runs of words around them that are likest to the name."""
    if not evidence.usages:
        return
    mention, expected = evidence.mention, evidence.expected
    own = (text for text in (mention.name, *expected.spellings, mention.proposal) if name_key(text) in evidence.usages)
    yield from (Option(converted(text, mention.variety)) for text in own)
    texts = list(dict.fromkeys(() if is_lettered(mention.name) else _around_phrases(evidence)))
    closeness = dict(zip(texts, expected.closeness(texts), strict=True))
    likest: list[str] = []
    for text in sorted(texts, key=closeness.__getitem__, reverse=True)[: 3 * _STRETCHES]:
        if closeness[text] >= _ALIKE and text[1:] not in likest:  # a likelier one after "and" or "of"
            likest.append(text)
    yield from (Option(converted(text, mention.variety)) for text in likest[:_STRETCHES])


def add_quote(option: Option, evidence: Evidence) -> None:
    """Give the option the most telling sentence in which it stands as whole words, and as a name."""
    usage, mention = (evidence.usages or {}).get(option.key), evidence.mention
    is_name = option.key == name_key(mention.name)
    if usage is None or (not is_name and any(map(wiki_title, option.titled))):
        return
    found = [
        (stretch, passage)
        for passage in usage.passages
        for stretch in islice(
            (one for one in sentence(passage.text, mention.target).find(option.text) if _stands(one, evidence)), 1
        )
    ]
    if not found:
        return
    place, best = max(found, key=lambda one: not is_name and loose_key(mention.name) in loose_key(one[1].text))
    text = place.text
    is_meant = is_name or option.whole or option.spelled >= _LIKELY or loose_key(mention.name) in loose_key(best.text)
    if not (is_meant or loose_key(text) in evidence.expected.model.meanings(mention.name)) and is_common_word(
        text, mention.target
    ):
        return
    documents = max(1, round(usage.documents * len(found) / len(usage.passages)))
    option.quote = Anchor(text, "", documents, documents, source=best.source, kind="text", quote=best.text)
    if not (option.whole or option.stretch or option.names or is_name):
        option.stretch = min((stretch for stretch, _ in found), key=lambda one: one.cuts_word + one.cuts_name)


def _stands(stretch: Stretch, evidence: Evidence) -> bool:
    is_long = evidence.mention.target.segmenter and len(stretch.text) >= _UNMISTAKABLE
    return bool(is_long or not stretch.cuts_word) and (evidence.mention.name.islower() or not stretch.text.islower())


def _around_phrases(evidence: Evidence) -> Iterator[str]:
    target, name = evidence.mention.target, name_key(evidence.mention.name)
    lengths = list(map(len, list(evidence.expected.spellings)[:6])) or [len(evidence.expected.pivot)]
    shortest, longest = max(2, min(lengths) // 2), min(max(lengths) * 3 // 2 + 2, MAX_ANCHOR_CHARS)
    rarest_first = sorted((evidence.usages or {}).items(), key=lambda item: (item[0] != name, item[1].documents))
    # An encyclopedia links the names that it has, so its sentences would only add chance matches.
    places = ((key, one.text) for key, usage in rarest_first for one in usage.passages if not wiki_title(one.source))
    for key, text in islice(places, _PASSAGES):
        for place in islice(sentence(text, target).find(key), 1):
            # A translation stands just before the original.
            start, end = place.start, place.start + len(place.text)
            window = (start - longest - 2, start) if key == name else (end - longest, start + longest)
            for one in sentence(text, target).stretches(longest, window):
                holds_it = key == name or one.start <= start < one.start + len(one.text) - 1
                if (
                    holds_it
                    and shortest <= len(one.text) <= longest
                    and not one.cuts_word
                    and _may_be_name(one, evidence)
                ):
                    yield one.text


def _may_be_name(stretch: Stretch, evidence: Evidence) -> bool:
    """Where a script has capitals, a name begins and ends with one. Where not, it has no "of" at either end."""
    text, target = stretch.text, evidence.mention.target
    if name_key(evidence.mention.name) in name_key(text) or not script_share(text, target):
        return False
    if is_unspaced(text):
        return not (is_function_word(stretch.last, target) and stretch.words > 1)
    return not (text[0].islower() or words(text)[-1].islower())
