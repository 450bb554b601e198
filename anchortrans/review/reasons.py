"""Why the first candidate won, in a reviewer's words."""

from collections import defaultdict
from typing import NamedTuple

from anchortrans.features import KINDS
from anchortrans.records import Candidate

_SHOWN = 5
_NEGLIGIBLE = 0.02  # of the largest lead

_KIND_OF = {feature.__name__: kind for kind, features in KINDS.items() for feature in features}
_WORDS = {
    "name model": "Fits the name model",
    "guesses": "Whether any source has it",
    "romanisation": "Sounds like the name",
    "words": "Matches the name word for word",
    "kept names": "Keeps or changes the name's own spelling",
    "anchors": "Used as the text of links",
    "titles": "Titles and redirects",
    "search": "Its page mentions the name",
    "glosses": "Written beside the name",
    "type": "Of the right type",
    "given": "Language links and your hint",
    "freq": "Common in the links",
    "link_freq": "Often a link's whole text",
    "g-freq": "Not a common link text",
    "dist": "As many words as the name",
    "ner": "Recognised as a name",
    "ner_pattern": "Punctuated like a name",
}


class Reason(NamedTuple):
    label: str
    lead: float  # of the first candidate's score over the second's; negative where the second did better


def reasons(first: Candidate, second: Candidate) -> list[Reason]:
    """The largest differences in score, summed by kind of evidence, since features of a kind offset each other."""
    leads: defaultdict[str, float] = defaultdict(float)
    for feature in sorted({*first.shares, *second.shares}):
        kind = _KIND_OF.get(feature, feature)
        leads[_WORDS.get(kind, kind)] += first.shares.get(feature, 0.0) - second.shares.get(feature, 0.0)
    largest = sorted(leads.items(), key=lambda item: -abs(item[1]))[:_SHOWN]
    kept = [Reason(label, lead) for label, lead in largest if abs(lead) > _NEGLIGIBLE * abs(largest[0][1])]
    return sorted(kept, key=lambda reason: -reason.lead)
