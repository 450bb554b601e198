"""Names in Chinese: jieba's words and name tags, and the spelling model for the names that it cuts into pieces."""

import sys
from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from anchortrans.documents.recognition.spans import Sources, Span, without_overlaps
from anchortrans.documents.recognition.spelling import character_odds, name_odds, type_chances
from anchortrans.documents.recognition.tagger import Evidence, Word
from anchortrans.documents.recognition.words import Lexicon
from anchortrans.records import EntityType
from anchortrans.text.chinese import simplify_character
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.tokens import jieba_tokenizer

_TAGS: dict[str, EntityType] = {"nr": "PER", "nrt": "PER", "nrfg": "PER", "ns": "LOC", "nt": "ORG"}
_GRAMMAR = "rdcpumy"  # jieba's pronouns, adverbs, conjunctions, prepositions, particles and numerals
_RUN = regex.compile(r"\p{Han}+")
_MOST_WORDS = 6
_MOST_CHARACTERS = 14
# Log odds, chosen on the dev sentences.
_LEAST_ODDS = 3.0
_TAGGED = 2.5
_KNOWN = 7.0
_COMMON_WORD = -2.5
_PLAIN_NAME = 3.0  # of the spelling model, from which a tagged word is a name though its characters are common ones
_SPELLING_ON = 2.0  # for each character, from which the rest of a word goes on spelling a name
_FREQUENT = 1500  # uses in jieba's dictionary
_NUMBERED = regex.compile("[一二三四五六七八九十]{1,3}世")


@cache
def _all_tags() -> dict[str, str]:
    with jieba_tokenizer().get_dict_file() as file:
        rows = (line.split() for line in file.read().decode().splitlines())
        return {word: sys.intern(tag) for word, _, tag in rows}


@cache
def _name_tags() -> dict[str, EntityType]:
    return {word: _TAGS[tag] for word, tag in _all_tags().items() if tag in _TAGS}


@lru_cache(maxsize=256)
def _words(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The text in simplified characters, which jieba's dictionary has, and its words. Unknown ones come in pieces."""
    simple = "".join(simple if len(simple := simplify_character(one)) == 1 else one for one in text)
    return simple, [
        (run.start() + start, run.start() + end)
        for run in _RUN.finditer(simple)
        for _, start, end in jieba_tokenizer().tokenize(run[0], HMM=False)
    ]


def common_words(text: str) -> list[tuple[int, int]]:
    """Where the dictionary's words of two characters or more stand, names aside."""
    simple, words = _words(text)
    return [(start, end) for start, end in words if end - start > 1 and simple[start:end] not in _name_tags()]


def is_in_longer_name(text: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Whether the dictionary has a name around this stretch that spells on: 约翰逊, but not 约旦河 or 英国伦敦."""
    simple, words = _words(text)
    left, right = next((word for word in words if word[0] <= start and end <= word[1]), (start, end))
    if _name_tags().get(simple[left:right]) not in ("PER", "LOC"):
        return False
    tokenizer = jieba_tokenizer()
    for rest, may_be_place in ((simple[left:start], True), (simple[end:right], False)):
        pieces = (piece for piece in tokenizer.cut(rest, HMM=False) if may_be_place or piece not in _name_tags())
        is_word = any(len(piece) > 1 and tokenizer.FREQ[piece] > tokenizer.FREQ[simple[left:right]] for piece in pieces)
        spelled = rest[:-1] if lexicon.has("places", rest[-1:]) else rest
        if not is_word and sum(map(character_odds, spelled)) > _SPELLING_ON * len(spelled):
            return True
    return False


def evidence_of(text: str, lexicon: Lexicon, sources: Sources) -> Evidence:
    """What the tagger is told of a sentence."""
    simple, words = _words(text)
    tags = (
        f"{_all_tags().get(simple[start:end], '')}{len(str(jieba_tokenizer().FREQ.get(simple[start:end], 0)))}"
        for start, end in words
    )
    cut = [Word(start, end, tag) for (start, end), tag in zip(words, tags, strict=True)]
    guessed = [Word(start, end, str(min(end - start, 4))) for _, start, end in jieba_tokenizer().tokenize(simple)]
    return Evidence("zh", [cut, guessed], _likely_spans(text, lexicon, sources))


def is_word(text: str) -> bool:
    """Whether it is a common word or, where the dictionary does not have it whole, holds one or a particle."""
    simple, words = _words(text)
    tags = [(_all_tags().get(simple[start:end], ""), simple[start:end]) for start, end in words]
    if len(words) == 1:
        return tags[0][0] not in _TAGS and (tags[0][0][:1] != "n" or jieba_tokenizer().FREQ[simple] > _FREQUENT)
    return any(tag[:1] in tuple(_GRAMMAR) or (len(word) > 1 and is_word(word)) for tag, word in tags)


def _likely_spans(text: str, lexicon: Lexicon, sources: Sources) -> list[Span]:
    scored = sorted(_candidates(text, lexicon, sources), key=lambda pair: -pair[0])
    simple, words = _words(text)
    ends = dict(words)
    spans: list[Span] = []
    for start, end, kind in without_overlaps(span for _, span in scored):
        head = simple[end : ends.get(end, end)]
        if lexicon.has("places", head) or lexicon.has("bodies", head):
            end, kind = ends[end], "LOC" if lexicon.has("places", head) else "ORG"
        elif number := _NUMBERED.match(simple, end):
            end, kind = number.end(), "PER"
        if spans and spans[-1].end > start:
            continue
        spans.append(Span(start, end, kind))
    return without_overlaps([*_dotted(text, words, spans), *spans])


def _candidates(text: str, lexicon: Lexicon, sources: Sources) -> Iterator[tuple[float, Span]]:
    simple, words = _words(text)
    spotted = {(words[one.first][0], words[one.last][1]) for one in sources.spotter([text[a:b] for a, b in words])}
    for first, (start, _) in enumerate(words):
        common = 0
        for left, end in words[first : first + _MOST_WORDS]:
            name = simple[start:end]
            if len(name) > _MOST_CHARACTERS or not _RUN.fullmatch(name):
                break
            if lexicon.has("conjunctions", simple[left:end]):
                break
            common += end - left > 1 and simple[left:end] not in _name_tags()
            if len(name) > 1:
                known = sources.gazetteer(text[start:end]) if (start, end) in spotted else None
                tag = _name_tags().get(name)
                odds = sum(map(character_odds, name)) + _COMMON_WORD * common + _TAGGED * bool(tag)
                if known and known.type and (tag or len(name) > 2 or known.fame >= 100):
                    odds = max(odds, 0) + _KNOWN + len(name)
                elif tag and _is_plain_name(name, tag):
                    odds = max(odds, _LEAST_ODDS + len(name) / 2)
                if odds > _LEAST_ODDS:
                    yield odds, Span(start, end, (known and known.type) or _likely_type(name, tag))


def _is_plain_name(name: str, tag: EntityType) -> bool:
    """jieba also tags words for kinds of places, which are far more frequent than names that no source knows."""
    if tag == "ORG":
        return len(name) > 2
    return name_odds(name, "zh") > _PLAIN_NAME and (len(name) > 2 or jieba_tokenizer().FREQ[name] < _FREQUENT)


def _likely_type(name: str, tag: EntityType | None) -> EntityType | None:
    """jieba tags foreign places as people and the reverse, so the spelling has to agree."""
    chances = type_chances((name,))
    return tag if tag and chances[tag] == max(chances["PER"], chances["LOC"], chances["ORG"]) else None


def _dotted(text: str, words: list[tuple[int, int]], spans: list[Span]) -> Iterator[Span]:
    """A dot joins the parts of a person's name, and shows even a doubtful word beside it to be one."""
    pieces = without_overlaps([*spans, *(Span(start, end, None) for start, end in words)])
    chain: list[Span] = []
    for piece in [*pieces, Span(len(text) + 2, len(text) + 2, None)]:
        if not (chain and piece.start == chain[-1].end + 1 and text[chain[-1].end] in f"{NAME_SEPARATORS}-"):
            if any(text[link.end] != "-" for link in chain[:-1]):
                yield Span(chain[0].start, chain[-1].end, "PER")
            chain = []
        chain.append(piece)
