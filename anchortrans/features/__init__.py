"""The ranking features: one small function each, in one registry. `features/` has a page for each."""

from collections.abc import Callable
from typing import Literal

from anchortrans.features import paper, senses, spelling, usage
from anchortrans.features.evidence import Form
from anchortrans.features.pool import Pool

FeatureSet = Literal["paper", "full"]
Feature = Callable[[Form, Pool], float]

PAPER: dict[str, Feature] = {
    "freq": paper.freq,
    "g-freq": paper.g_freq,
    "dist": paper.dist,
    "ner": paper.ner,
    "ner_pattern": paper.ner_pattern,
    "co_freq": paper.co_freq,
    "link_freq": paper.link_freq,
}

# The full set, by the kind of evidence that each feature reads.
KINDS: dict[str, list[Feature]] = {
    "name model": [
        spelling.model_forward,
        spelling.model_backward,
        spelling.log_forward,
        spelling.log_backward,
        spelling.proposed,
        spelling.near_proposal,
    ],
    "guesses": [spelling.guess, spelling.guess_probability],
    "romanisation": [spelling.romanised, spelling.consonants],
    "words": [spelling.name_covered, spelling.weakest_word, spelling.candidate_covered],
    "writing": [
        spelling.unchanged,
        spelling.foreign_script,
        spelling.other_number,
        spelling.extra_number,
        spelling.lower_case,
        spelling.short_name,
    ],
    "anchors": [
        paper.freq,
        paper.co_freq,
        paper.link_freq,
        usage.support,
        usage.fragment,
        usage.target_share,
        usage.name_share,
    ],
    "titles": [usage.title, usage.alias, usage.name_links, usage.sibling, usage.search_rank],
    "glosses": [usage.gloss, usage.gloss_title, usage.aside],
    "given": [usage.sitelink, senses.hint],
}
FULL: dict[str, Feature] = {feature.__name__: feature for kind in KINDS.values() for feature in kind}

FEATURES: dict[str, Feature] = PAPER | FULL
FEATURE_SETS: dict[FeatureSet, dict[str, Feature]] = {"paper": PAPER, "full": FULL}
