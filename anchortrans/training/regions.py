"""Learning each region's habits of spelling from the titles and aliases in its script."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from scipy.sparse import vstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from anchortrans.compare import likeness, words
from anchortrans.files import write_text
from anchortrans.text import Language, language, name_key, strip_qualifier
from anchortrans.text.regions import REGIONS, SPELLED, habits_in
from anchortrans.text.scripts import converted
from anchortrans.training.reference import CREDIT, Reference, read_rows

_SCRIPTS = {"zh": ("Hans", "Hant")}
_FREEDOM = 0.3


def write_regions(reference: Reference) -> None:
    """Only spellings of one word are compared, or the regions' favourite subjects would pass for their habits."""
    titles, aliases = map(read_rows, reference.tables(train_only=True))
    named = {row["en"] for row in titles if row["type"]}
    learned = {}
    for code, scripts in _SCRIPTS.items():
        pairs = [(row["en"], row[code]) for row in titles]
        pairs += [(row["en"], row["alias"]) for row in aliases if row["language"] == code]
        varieties = [language(f"{code}-{script}") for script in scripts]
        contrasts = list(_contrasts((pair for pair in pairs if pair[0] in named), varieties))
        counter = CountVectorizer(analyzer=habits_in, binary=True, min_df=2)
        counter.fit(text for pair in contrasts for text in pair)
        first, second = map(counter.transform, zip(*contrasts, strict=True))
        curve = LogisticRegression(C=_FREEDOM, fit_intercept=False, max_iter=1000)
        curve.fit(vstack([first - second, second - first]), [False] * len(contrasts) + [True] * len(contrasts))
        weights = zip(counter.get_feature_names_out(), curve.coef_[0].round(2).tolist(), strict=True)
        learned[code] = {"scripts": scripts, "weights": {habit: one for habit, one in weights if abs(one) >= 0.05}}
    data = {"credit": CREDIT, "languages": learned}
    write_text(REGIONS, json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")


def _contrasts(pairs: Iterable[tuple[str, str]], varieties: Sequence[Language]) -> Iterator[tuple[str, str]]:
    """Two spellings of a word, of which the first variety has the first more often, and the second the second."""
    leads = defaultdict[str, defaultdict[str, list[int]]](lambda: defaultdict(lambda: [0, 0]))
    for pair in pairs:
        ours, theirs = (words(strip_qualifier(name).partition(", ")[0]) for name in pair)
        own = [converted(pair[1], variety) == pair[1] for variety in varieties]
        for word, text in zip(ours, theirs, strict=True) if len(ours) == len(theirs) and sum(own) == 1 else ():
            if likeness(word, text) > SPELLED and not text.isascii():
                leads[word][name_key(text)][own[1]] += 1
    for spellings in leads.values():
        usual = max(spellings, key=lambda text: spellings[text][0] - spellings[text][1] / 100)
        others = (text for text, counts in spellings.items() if counts[1] > counts[0])
        yield from ((usual, text) for text in others if text != usual and spellings[usual][0])
