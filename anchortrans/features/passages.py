"""Features of the sentences that hold a candidate: running text, and the segments of translation memories."""

import math

from anchortrans.compare import words
from anchortrans.features.registry import Topic, several
from anchortrans.features.spelling import association_share
from anchortrans.propose.links import local_share, wiki_title
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.propose.sentences import Stretch
from anchortrans.records import Anchor
from anchortrans.text import loose_key
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.tagging import is_function_word

text = Topic("Running text speaks more for it.", lambda option, _: option.quote)
memory = Topic(
    "In your memory, it and the name go together more closely.", lambda _, pool: pool.evidence.segments, True
)
edges = Topic("It looks more like a whole name in its sentence.", lambda option, _: option.stretch)
extent = Topic("It starts and ends where the name does.", lambda one, _: (one.stretch or one.quote) and not one.whole)


def _quote(option: Option) -> Anchor:
    assert option.quote
    return option.quote


def _place(option: Option) -> Stretch:
    assert option.stretch
    return option.stretch


@text
def text_documents(option: Option, pool: Pool) -> float:
    """Several documents have it, as far as it spells the name."""
    return several(_quote(option).pages) * (pool.is_the_name(option) or association_share(option, pool))


@text.either
def text_only(option: Option, pool: Pool) -> float:
    return not option.whole


@text.against
def wiki_text(option: Option, pool: Pool) -> float:
    """The sentence is an encyclopedia's, which would have linked a name that it knows."""
    return bool(wiki_title(_quote(option).source))


@text
def beside_name(option: Option, pool: Pool) -> float:
    """The sentence has the name too."""
    return not pool.is_the_name(option) and loose_key(pool.mention.name) in loose_key(_quote(option).quote)


@text.either
def text_against_name(option: Option, pool: Pool) -> float:
    """How its documents compare with those of the name itself."""
    if pool.own in (None, option) or not (option.spelled or option.targets):
        return 0
    return several(_quote(option).pages, 1 + (pool.own.quote.pages if pool.own and pool.own.quote else 0))


@text
def text_separated(option: Option, pool: Pool) -> float:
    """It has a name separator, as no common phrase does."""
    return any(separator in option.text for separator in NAME_SEPARATORS)


@memory
def share_of_segments(option: Option, pool: Pool) -> float:
    return len(option.segments) / (len(pool.evidence.segments) + 1)


@memory
def dice(option: Option, pool: Pool) -> float:
    """Dice's coefficient of its segments and the name's."""
    holders = max(pool.evidence.segment_counts.get(option.text, 0), len(option.segments))
    return 2 * len(option.segments) / (len(pool.evidence.segments) + holders)


@memory
def whole_segment(option: Option, pool: Pool) -> float:
    """Of the segments that are nothing but the name, the share that are translated by nothing but it."""
    alone = [one for one in pool.evidence.segments if loose_key(one.text) == loose_key(pool.mention.name)]
    return sum(loose_key(one.translation) == loose_key(option.text) for one in alone) / (len(alone) or 1)


@memory.against
def mostly_longer(option: Option, pool: Pool) -> float:
    """Most of its segments go on in one and the same way, so it is only a part: 快捷 of 快捷方式."""
    longer = (one for one in pool.recurring if option.key in one.key and one is not option)
    return (max((len(one.segments) for one in longer), default=1) - 1) / (len(option.segments) or 1)


@memory
def consistent(option: Option, pool: Pool) -> float:
    """Three segments have it, and most that have the name. It is no mere part, and seldom stands for anything else."""
    is_usual = len(option.segments) >= max(3, 0.7 * len(pool.evidence.segments)) and option in pool.recurring
    return is_usual and mostly_longer(option, pool) < 0.5 and dice(option, pool)


@memory.against
def unused(option: Option, pool: Pool) -> float:
    """The memory has the name, and never translates it so."""
    return not option.segments and several(len(pool.evidence.segments), 1)


@edges.against
def distance(option: Option, pool: Pool) -> float:
    """From where the name stands in the original."""
    return _place(option).distance


@edges.against
def cuts_a_word(option: Option, pool: Pool) -> float:
    return _place(option).cuts_word


@edges.against
def cuts_a_name(option: Option, pool: Pool) -> float:
    return _place(option).cuts_name


@edges.against
def lower_case_ends(option: Option, pool: Pool) -> float:
    return _place(option).first.islower() + _place(option).last.islower()


@edges.against
def common_ends(option: Option, pool: Pool) -> float:
    """How common its first and last tokens are in the segments that do not hold the name."""
    counts, place = pool.evidence.segment_counts, _place(option)
    others = (max(counts.get(token, 0) - len(option.segments), 0) for token in (place.first, place.last))
    return sum(math.log1p(100 * count / (counts.get("", 0) + 50)) for count in others) / 2


@edges.against
def more_words(option: Option, pool: Pool) -> float:
    return max(_place(option).words - len(words(pool.evidence.expected.pivot)), 0)


@edges
def before_the_original(option: Option, pool: Pool) -> float:
    """The name follows it in brackets."""
    return _place(option).bracket.startswith(loose_key(pool.mention.name))


@edges.against
def mixed_scripts(option: Option, pool: Pool) -> float:
    return 0 < local_share(option.text, pool.mention.target) < 1


@edges.against
def function_ends(option: Option, pool: Pool) -> float:
    """It starts or ends with a word like "of", in a script with no capitals to show that."""
    ends = _place(option).first, _place(option).last
    return _place(option).words > 1 and sum(is_function_word(token, pool.mention.target) for token in ends)


@edges.against
def lower_case_words(option: Option, pool: Pool) -> float:
    """It has more lower-case words than the name."""
    ours, theirs = (sum(word.islower() for word in words(text)) for text in (pool.evidence.expected.pivot, option.text))
    return max(theirs - ours, 0)


@extent.against
def part_fits_better(option: Option, pool: Pool) -> float:
    """By how much the name model prefers a part of it."""
    return _gain(option, [one for one in pool.association if one.key in option.key], pool)


@extent.against
def more_fits_better(option: Option, pool: Pool) -> float:
    """By how much it prefers it with a little more."""
    return _gain(option, [one for one in pool.association if option.key in one.key and one.is_attested], pool)


def _gain(option: Option, others: list[Option], pool: Pool) -> float:
    own = max(pool.association.get(option, 0.0), 0.0)
    return several(max([0.0, *(pool.association[one] - own for one in others)]), 4)
