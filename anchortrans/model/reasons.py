"""Why one candidate beat another, in a reviewer's words. They come from the shares, so they agree with the scores."""

from collections import defaultdict
from typing import Literal

from anchortrans.features import FEATURES
from anchortrans.model.ranker import INTERCEPT
from anchortrans.records import Candidate, Result
from anchortrans.text import name_key

Standing = Literal["attested", "aligned", "aside", "same", "similar", "unattested"]

_NOTICEABLE = 0.05  # of all that speaks for either candidate
_OTHER = "The rest of the evidence favours it."  # the paper's features, and those of an earlier release's results


def standing(candidate: Candidate, result: Result) -> Standing:
    """Whether a source has the text for this name, or else in what way it has it."""
    kinds = {anchor.kind for anchor in candidate.evidence} - {"analogy"}
    if not kinds or (candidate.tied and kinds != {"segment"}):
        return "attested" if kinds else "unattested"
    if "segment" in kinds:
        return "aligned"  # so is any other word of the translated sentence
    if name_key(candidate.text) == name_key(result.name):
        return "same"
    return "aside" if "aside" in kinds else "similar"  # a description stands before a bracket too


def advantages(one: Candidate, other: Candidate) -> dict[str, float]:
    """The topics whose shares favour one candidate over the other, with their points, strongest first."""
    leads = defaultdict[str, float](float)
    for name in {**one.shares, **other.shares} if one.shares and other.shares else ():
        reason = (
            FEATURES[name].reason
            if name in FEATURES
            else FEATURES["unsearched"].reason
            if name == INTERCEPT
            else _OTHER
        )
        leads[reason] += one.shares.get(name, 0.0) - other.shares.get(name, 0.0)
    least = _NOTICEABLE * sum(map(abs, leads.values()))
    return dict(sorted((item for item in leads.items() if item[1] > least), key=lambda item: -item[1]))


def reasons(first: Candidate, second: Candidate) -> list[str]:
    """Why the first candidate is the answer."""
    if second.evidence and not second.tied and second.score > first.score:
        return ["The other is written somewhere, but nothing ties it to this name.", *advantages(first, second)]
    return list(advantages(first, second)) or ["No single piece of evidence sets it apart."]
