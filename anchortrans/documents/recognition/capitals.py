"""The stretches of capitalised words that may be names, each with its features."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import regex

from anchortrans.documents.recognition.given_names import is_given_name
from anchortrans.documents.recognition.nouns import proper_odds, without_nouns
from anchortrans.documents.recognition.spans import Gazetteer
from anchortrans.documents.recognition.spelling import name_odds, type_chances
from anchortrans.documents.recognition.words import Lexicon, Word

_MOST_WORDS = 8
_MOST_JOINERS = 2  # in a row, as in "of the"
_OPENERS = frozenset('.!?:;"“«„‘—–-•([…。')
_QUOTES = frozenset("\"“”«»„‘’'")
_NUMERAL = regex.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})\.?")
_WELL_KNOWN = 40  # language editions
_COMMON_ODDS = -1.0
_SURE_ODDS = 1.5  # above which a word is a name even where its capital says nothing


class Stretch(NamedTuple):
    start: int
    end: int
    features: dict[str, float]
    opens: bool  # a sentence, so that its capital says little


@dataclass(frozen=True, slots=True)
class _Sentence:
    text: str
    words: list[Word]
    capital: list[bool]  # whether each word has a capital that may be a name's
    opens: list[bool]  # whether it would have one anyway


class Capitals:
    """One document. How it writes a word elsewhere tells what a capital at the start of a sentence means."""

    def __init__(self, sentences: Sequence[str], lexicon: Lexicon, gazetteer: Gazetteer) -> None:
        self._lexicon, self._gazetteer = lexicon, gazetteer
        self._lower: Counter[str] = Counter()
        self._upper: Counter[str] = Counter()
        self._last_words: set[str] = set()  # of longer runs, as surnames are
        for words in map(lexicon.split, sentences):
            self._lower.update(word.key for word in words if word.text.islower())
            if not self._is_heading(words):
                for at, word in enumerate(words):
                    if _has_capital(word) and not _opens(words, at):
                        self._upper[word.key] += 1
                        if _has_capital(words[at - 1]) and not lexicon.kind(words[at - 1].key):
                            self._last_words.add(word.key)

    def stretches(self, text: str) -> Iterator[Stretch]:
        sentence = self._read(text)
        words, capital = sentence.words, sentence.capital
        for first in (at for at in range(len(words)) if capital[at] or self._is_particle(sentence, at)):
            joiners = 0
            for last in range(first, min(len(words), first + _MOST_WORDS)):
                joiners = 0 if capital[last] else joiners + 1
                if not capital[last] and (joiners > _MOST_JOINERS or not self._joins(words[last])):
                    break
                if capital[last] and self._may_be_name(words[first : last + 1]):
                    features = self._features(sentence, first, last)
                    yield Stretch(words[first].start, words[last].end, features, sentence.opens[first])

    def _read(self, text: str) -> _Sentence:
        words = self._lexicon.split(text)
        opens = [_opens(words, at) for at in range(len(words))]
        capital = [_has_capital(word) for word in words]
        if self._is_heading(words):
            known = self._in_known_names(words)
            capital = [_has_capital(word) and (word in known or self._is_name_word(word)) for word in words]
        endings = tuple(self._lexicon.words("head_after"))
        for at, word in enumerate(words):
            if opens[at] and capital[at]:
                capital[at] = not self._is_common_opener(text, words, at)
            elif at and capital[at - 1] and words[at - 1].key.endswith(endings):
                capital[at] = capital[at] or self._lexicon.kind(word.key) in ("places", "bodies", "things")
        for at in range(len(words) - 1):
            capital[at] = capital[at] and not self._is_title(words, capital, at)
            if words[at].text.isdigit() and self._lexicon.has("eras", words[at + 1].key):
                capital[at + 1] = False  # 1000 BC is not in British Columbia
        if self._lexicon.capital_nouns:
            capital = without_nouns(words, capital, opens, self._lexicon, self._gazetteer)
        return _Sentence(text, words, capital, opens)

    def _is_common_opener(self, text: str, words: Sequence[Word], at: int) -> bool:
        """A function word, or a common word straight before a name, as in `Meeting Ann`."""
        word, following = words[at], words[at + 1 : at + 2]
        if self._lexicon.has("function", word.key):
            return not _is_initials(word)
        if (
            not following
            or not _has_capital(following[0])
            or self._odds(following[0]) < 0
            or self._lexicon.kind(following[0].key)
        ):
            return False
        is_common = self._class(word) == "common" or (self._lower[word.key] > 0 and self._class(word) == "either")
        is_common = is_common and (self._lexicon.is_ordinary(word.key) or not is_given_name(word.key))  # Mark Rutte
        return is_common and not self._upper[word.key] and not self._gazetteer(text[word.start : following[0].end])

    def _is_title(self, words: Sequence[Word], capital: Sequence[bool], at: int) -> bool:
        """`King` is one in `King Olav`, but not in `King Street` or `Martin Luther King Jr.`."""
        kind = self._lexicon.kind(words[at].key)
        if words[at].text == "I":
            return words[at + 1].text.islower() and self._lexicon.has("function", "i") and not self._is_ruler(words, at)
        if kind not in ("honorifics", "offices") or _is_initials(words[at]):
            return False
        if at and capital[at - 1] and self._class(words[at - 1]) in ("name", "initial") and kind == "offices":
            return False
        run = list(takewhile(lambda place: capital[place] or self._joins(words[place]), range(at + 1, len(words))))
        kinds = [self._lexicon.kind(words[place].key) for place in takewhile(capital.__getitem__, run)]
        return kind == "honorifics" or (bool(run) and not {"places", "bodies"} & set(kinds[:2]))

    def _is_ruler(self, words: Sequence[Word], at: int) -> bool:
        return at > 0 and type_chances((words[at - 1].key,))["PER"] > 0.5

    def _is_heading(self, words: Sequence[Word]) -> bool:
        """In Title Case or in capitals throughout. Latin names amid a script without capitals are no heading."""
        cased = [word for word in words if word.text[0].islower() or word.text[0].isupper()]
        if len(cased) < sum(word.text[0].isalpha() for word in words):
            return False
        small = [word.key for word in cased if word.text.islower()]
        if any(not self._lexicon.has("function", key) or self._lexicon.has("stressed", key) for key in small):
            return False
        known = self._in_known_names(cased)
        others = [word for word in cased[1:] if word not in known and not word.text.islower()]
        if len(cased) <= 2:  # an item of a menu, unless a word such as Bank makes a name of it
            return not known and all(map(self._is_plain, cased))
        is_shouted = all(word.text.isupper() for word in cased)
        return any(
            self._lower[word.key] or self._odds(word) < _COMMON_ODDS or (is_shouted and self._is_plain(word))
            for word in others
        ) or (not known and all(map(self._is_plain, cased)))

    def _is_plain(self, word: Word) -> bool:
        return self._lexicon.is_ordinary(word.key) and self._lexicon.kind(word.key) not in ("places", "bodies")

    def _in_known_names(self, words: Sequence[Word]) -> set[Word]:
        """The words of well-known names of several words, such as the `New` of `New York`."""
        runs = (words[at : at + size] for size in (2, 3) for at in range(len(words) - size + 1))
        found = ((run, self._gazetteer(" ".join(word.text for word in run))) for run in runs)
        return {word for run, known in found if known and known.type and known.fame >= _WELL_KNOWN for word in run}

    def _is_name_word(self, word: Word) -> bool:
        if self._upper[word.key] > self._lower[word.key]:
            return True
        is_word = (
            self._lower[word.key] or self._lexicon.has("function", word.key) or self._lexicon.is_ordinary(word.key)
        )
        return not is_word and (self._odds(word) > 0 or is_given_name(word.key))

    def _may_be_name(self, words: Sequence[Word]) -> bool:
        if len(words) == 1 and (len(words[0].key) == 1 or _NUMERAL.fullmatch(words[0].text)):
            return False
        if len(words) == 1 and self._lexicon.kind(words[0].key) == "things":
            return False
        if all(self._lexicon.kind(word.key) in ("function", "honorifics") for word in words):
            return all(map(_is_initials, words))
        return True

    def _joins(self, word: Word) -> bool:
        return self._lexicon.has("joiners", word.key) or self._lexicon.has("particles", word.key)

    def _is_particle(self, sentence: _Sentence, at: int) -> bool:
        key = sentence.words[at].key
        return self._lexicon.has("particles", key) and self._lexicon.kind(key) == "particles"

    def _odds(self, word: Word) -> float:
        odds = name_odds(word.key, self._lexicon.code)
        return (odds + proper_odds(word.key, self._lexicon.code)) / 2 if self._lexicon.capital_nouns else odds

    def _class(self, word: Word) -> str:
        """A word of a name, in terms that hold for any language."""
        if _NUMERAL.fullmatch(word.text):
            return "numeral"
        if _is_initials(word):
            return "initial" if len(word.key) == 1 else "acronym"
        if any(map(str.isdigit, word.text)):
            return "digits"
        odds = self._odds(word)
        return self._lexicon.kind(word.key) or (
            "name" if odds > _SURE_ODDS else "either" if odds > _COMMON_ODDS else "common"
        )

    def _neighbour(self, sentence: _Sentence, at: int, step: int) -> str:
        if not 0 <= at < len(sentence.words):
            return "edge"
        word = sentence.words[at]
        if sentence.capital[at]:
            return f"Capital {self._class(word)}{' opening' * sentence.opens[at]}"
        if not word.text[0].isalnum():
            return "quote" if word.text in _QUOTES else word.key if word.key in (",", "(", ")", "'s", "-") else "mark"
        if self._joins(word):
            beyond = [place for place in (at + step, at + 2 * step) if 0 <= place < len(sentence.words)]
            place = next((one for one in beyond if sentence.capital[one] or not self._joins(sentence.words[one])), None)
            if place is not None and sentence.capital[place]:
                return f"{self._joiner(word)} {self._class(sentence.words[place])}"
        roles = (
            name for name in ("articles", "locatives", "honorifics", "offices") if self._lexicon.has(name, word.key)
        )
        return next(roles, "number" if word.text[0].isdigit() else "word")

    def _joiner(self, word: Word) -> str:
        kinds = ("conjunctions", "locatives", "joiners", "particles")
        return "&" if word.text == "&" else next(name for name in kinds if self._lexicon.has(name, word.key))

    def _features(self, sentence: _Sentence, first: int, last: int) -> dict[str, float]:
        words, places = sentence.words[first : last + 1], range(first, last + 1)
        classes = [self._class(sentence.words[at]) if sentence.capital[at] else None for at in places]
        named = [word for word, kind in zip(words, classes, strict=True) if kind]
        size, opening = ("one" if first == last else "many"), sentence.opens[first]
        is_given = is_given_name(words[0].key) and not (opening and self._lexicon.is_ordinary(words[0].key))  # Will
        classes[0] = "either" if is_given and classes[0] == "common" else classes[0]
        before, after = self._neighbour(sentence, first - 1, -1), self._neighbour(sentence, last + 1, 1)
        known = self._gazetteer(sentence.text[words[0].start : words[-1].end])
        usage = f"lower {self._lower[words[0].key] > 0} upper {self._upper[words[0].key] > (not opening)}"
        flags = [
            "bias",
            f"size {min(len(named), 5)}",
            f"{size} first {classes[0]}",
            f"{size} first {classes[0]} opening {opening}",
            f"{size} last {classes[-1]}",
            f"{size} from {classes[0]} to {classes[-1]}",
            f"before {before}",
            f"before {before.split()[0]} {' ' in before}",
            f"before {before} first {classes[0]}",
            f"after {after}",
            f"after {after.split()[0]} {' ' in after}",
            f"after {after} last {classes[-1]}",
            f"after {after.split()[0]} {' ' in after} last {classes[-1]}",
            f"quoted {before == after == 'quote'}",
            f"{size} opening {opening} {usage}",
            *(f"inside {kind}" for kind in classes[1:-1] if kind),
            *(
                f"{self._joiner(word)} follows {classes[at - 1] if at else 'nothing'}"
                for at, word in enumerate(words)
                if not classes[at]
            ),
            *(f"joined by {self._joiner(word)}" for word, kind in zip(words, classes, strict=True) if not kind),
        ]
        if classes[-1] == "numeral" and classes[0] in ("name", "either"):
            flags.append("numbered")
        if first == last and words[0].key in self._last_words:
            flags.append("ends a longer name")
        if is_given:
            flags.append(f"{size} given name, opening {opening}")
        if known and known.type:
            flags += ["known", f"known {size}", f"known as {known.type}"]
        features = dict.fromkeys(flags, 1.0)
        odds = [max(-4.0, min(4.0, self._odds(word))) / 4 for word in named]
        features |= {f"{size} first odds, opening {opening}": odds[0], f"{size} last odds": odds[-1]}
        features |= {f"{size} least odds": min(odds), f"{size} most odds": max(odds)}
        chances = type_chances(tuple(word.key for word in words))
        return features | {f"{size} spelled as {kind}": chance for kind, chance in chances.items()}


def _has_capital(word: Word) -> bool:
    """`eBay` and `al-Assad` have one too."""
    return not word.text.islower() and word.text.lower() != word.text and word.text[0].isalnum()


def _is_initials(word: Word) -> bool:
    return word.text.isupper() and (len(word.text) > 1 or not word.text.isalpha())


def _opens(words: Sequence[Word], at: int) -> bool:
    return at == 0 or words[at - 1].text in _OPENERS or (at == 1 and not words[0].text[0].isalpha())
