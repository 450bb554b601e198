"""Learning the generic words at the ends of titles: what each means, and whether a mention goes without it."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import mean

from anchortrans.files import write_text
from anchortrans.text import fold, strip_qualifier
from anchortrans.text.common_words import is_common_word
from anchortrans.text.endings import ENDINGS, Ending, cuts
from anchortrans.text.mentions import is_acronym, kind_of_word
from anchortrans.training.reference import CREDIT, Reference, read_rows

_TITLES = 6  # that must have an ending for an English one
_LEAST_SHARE = 0.04  # of the titles of either ending
_PRODUCTIVE = 100  # titles, from which an ending needs no meaning: English has no word for 市
_KNOWN = 25  # languages; a lesser place's name mostly mentions someone else
_PRIOR = 3  # mentions
_LONGEST_NAME = 3  # words


def write_endings(reference: Reference) -> None:
    rows = read_rows(reference.tables(train_only=True)[0])
    english = [_bare(row["en"]) for row in rows]
    mentions = defaultdict[str, list[int]](list)
    for at, name in enumerate(english):
        own = name.split() if ":" not in name and rows[at]["type"] != "PER" else []
        for size in range(1, min(len(own), _LONGEST_NAME + 1)):
            for part in (own[:size], own[-size:]):
                mentions[" ".join(part)].append(at)
    places = [at for at, row in enumerate(rows) if row["type"] in ("LOC", "ORG")]
    generic = {at: _generic_endings(english[at]) for at in places}
    tables = {}
    for code in (code for code in rows[0] if code not in ("type", "languages")):
        local = [_bare(row[code]) for row in rows]
        mentioned = {
            at: [fold(local[other]) for other in mentions[english[at]] if local[other]]
            for at in places
            if local[at] and not generic[at] and int(rows[at]["languages"]) >= _KNOWN
        }
        tables[code] = _endings([(generic[at], local[at], mentioned.get(at, ())) for at in places if local[at]])
    write_text(ENDINGS, json.dumps({"credit": CREDIT, "languages": tables}, ensure_ascii=False) + "\n")


def _endings(titles: Sequence[tuple[list[str], str, Sequence[str]]]) -> dict[str, Ending]:
    """Each title comes with its English endings, and with the titles that mention it.

    `Kingdom of Great Britain` is 大不列颠王国, with no 岛, but `Nile Delta` keeps the 河 of 尼罗河. Where English
    titles mostly have a word for an ending, a name without that word is taken to be short.
    """
    counts, worded, drops = Counter[str](), Counter[str](), defaultdict[str, list[float]](list)
    for english, title, others in titles:
        for ending, stem in cuts(title):
            counts[ending] += 1
            worded[ending] += bool(english)
            if seen := [fold(title) not in other for other in others if fold(stem) in other]:
                drops[ending].append(mean(seen))
    meanings = _meanings([(english, [ending for ending, _ in cuts(title)]) for english, title, _ in titles])
    found = {}
    for ending in sorted(counts):
        dropped = (sum(drops[ending]) + _PRIOR * worded[ending] / counts[ending]) / (len(drops[ending]) + _PRIOR)
        if ending in meanings or (counts[ending] >= _PRODUCTIVE and len(drops[ending]) >= _TITLES and dropped > 0.5):
            found[ending] = Ending(counts[ending], round(dropped, 2), meanings.get(ending, []))
    return found


def _meanings(ends: Sequence[tuple[list[str], list[str]]]) -> Mapping[str, list[str]]:
    """Of each pair of titles, the two endings that go together best, by Dice's coefficient."""
    ours, theirs = (Counter(one for pair in ends for one in pair[side]) for side in (0, 1))
    both = Counter((one, other) for own, others in ends for one in own for other in others)

    def fit(pair: tuple[str, str]) -> float:
        """Of two endings that go as well with a word, the longer is the whole of it: 足球俱乐部, not 部."""
        return both[pair] / (ours[pair[0]] + theirs[pair[1]]) * (1 + len(pair[1]) / 30)

    best = Counter(max(((a, b) for a in own for b in others), key=fit) for own, others in ends if own and others)
    meanings = defaultdict[str, list[str]](list)
    for (one, other), count in best.most_common():
        if count >= max(_TITLES, _LEAST_SHARE * theirs[other], _LEAST_SHARE * ours[one]):
            meanings[other].append(one)
    return meanings


def _generic_endings(title: str) -> list[str]:
    """County and F.C. are generic. San, North and Jackson are not."""
    found = []
    for ending, stem in cuts(title):
        own = (title[len(stem) :] if ending.startswith("~") else title[: -len(stem)]).split()
        is_noun = ending.startswith("~") or own[-1] == "of" or is_acronym(own[0]) or kind_of_word(own[0])
        if is_noun and all(is_common_word(word) or is_acronym(word) or kind_of_word(word) for word in own):
            found.append(ending)
    return found


def _bare(title: str) -> str:
    return strip_qualifier(title).partition(", ")[0]
