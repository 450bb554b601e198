"""What the words around a name say of its bearer, from `data/stories.toml`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import regex

from anchortrans.documents.recognition.given_names import is_given_name
from anchortrans.documents.recognition.spans import Span
from anchortrans.documents.recognition.words import lexicon
from anchortrans.text.address import Address, Gender, addressed, words_of_address
from anchortrans.text.cues import cue_at
from anchortrans.text.tokens import is_unspaced

Sign = Literal[
    "gesture",  # it does what only people do
    "speech",
    "called",  # or it is an interjection, which stands just so
    "cue",  # the text says what it is: the novel
    "place",  # in, at
    "article",  # the
    "kind",  # a, an
    "opening",  # of a sentence, where any word has a capital
    "",
]

_NEAR = 24  # characters
_WORD_START = regex.compile(r"(?<![\w'’-])\w")
_OPENING = regex.compile(r"(?r)(?:^|[.!?:;—\"“‘«„(]|--)\W*$")
_CALLED = regex.compile(r"[,.?!]?[\"'”’»」]")  # the name ends someone's words, and the next pronoun is the speaker's
_CAPITALISED = regex.compile(r"(?<![\w'’-])(\p{Lu}\p{Ll}+)(-\p{Ll}+)?(?![\w-]|['’][^s])")
_STARTING = regex.compile(r"(?r)(?:^|[.!?:;—(]\W*|(?:^|\s)[\"“‘'«])\s*$")
_AFTER_A_WORD = regex.compile(r"(?r)\b\p{Ll}+, $")
_TOPIC = "[はがも]?、?"  # Japanese marks who does it


class Use(NamedTuple):
    """How one mention uses a name."""

    sign: Sign = ""
    gender: Gender | None = None  # by a word before it, or the next pronoun
    address: Address | None = None
    dressed: str = ""  # the name with that form of address


@cache
def listed(code: str, name: str) -> str:
    """A pattern for any word of a list."""
    words = sorted(_knowledge().get(code, {}).get(name, "").split(), key=len, reverse=True)
    edge = "" if words and is_unspaced(words[0]) else r"\b"
    return f"{edge}(?:{'|'.join(words) or '(?!)'}){edge}"


@cache
def _knowledge() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("data/stories.toml").read_text(encoding="utf-8"))


class Signs:
    def __init__(self, code: str) -> None:
        self._code, self._lexicon = code, lexicon(code)
        gestures, speech, towards = (listed(code, name) for name in ("gestures", "speech", "towards"))
        verb = rf"(?: (?:\w+ly |had |then )?|{_TOPIC})"
        self._after = regex.compile(
            rf"(?<gesture>{verb}{gestures}|['’]s {listed(code, 'body')})|(?<speech>{verb}{speech})"
        )
        self._before = regex.compile(
            rf"(?r)(?:(?<gesture>{gestures} (?:{towards} )?)|(?<speech>[,—–’”\"'»] {speech} ))$"
        )
        self._addressing = regex.compile(rf"(?i){listed(code, 'speakers')}|[!?]|^[\"“‘'«]|^(?:\w+\W+){{1,5}}$")
        male, female = (listed(code, name) for name in ("he", "she"))
        self._pronoun = regex.compile(f"(?i)(?<female>{female})|(?<male>{male})")
        self._noun = regex.compile(f"(?ri)(?:(?<male>{listed(code, 'men')})|(?<female>{listed(code, 'women')})),? $")

    def is_gesturing(self, text: str, start: int, end: int) -> bool:
        return self._deed(text, start, end) == "gesture"

    def is_acting(self, text: str, start: int, end: int) -> bool:
        stands = self._lexicon.stands.match(text, start)
        return bool(self._deed(text, start, end) or (stands and stands.end() == end))

    def actors(self, text: str) -> Iterator[Span]:
        """The capitalised words that act, are called or have a title. A recogniser of reports misses Meg and Miles."""
        words = self._lexicon
        for match in _CAPITALISED.finditer(text) if not words.capital_nouns else ():
            (start, end), key = match.span(), match[1].lower()
            if words.kind(key) or key in words_of_address(self._code)[0]:
                continue
            before = text[max(0, start - _NEAR) : start]
            is_called, title = self._is_called(text, start, end), "".join(before.split()[-1:])
            is_titled = title.istitle() and words.kind(title.lower().rstrip(".")) in ("honorifics", "offices")
            if is_titled or is_called or self._deed(text, start, end):
                # Where any word has a capital, `Hurry, he said` and `People laughed` look the same.
                is_plain = words.is_ordinary(key) or (is_called and not self._deed(text, start, end))
                if not _STARTING.search(before) or not is_plain or is_given_name(key) or match[2]:
                    yield Span(start, end, "PER" if is_titled else None)

    def _is_called(self, text: str, start: int, end: int) -> bool:
        """`Come on, Chad.`, `"Ned! You`, and a subtitle's `CHAD:`."""
        before, following = text[max(0, start - _NEAR) : start], text[end : end + 1]
        if not before.strip("-– "):
            return (following == ":" and text[start:end].isupper()) or following == "!"
        if before[-1] in "\"“‘'«":
            return following in tuple(",!")
        return (
            following in tuple(".,!?")
            and _AFTER_A_WORD.search(before) is not None
            and self._addressing.search(text) is not None
        )

    def _deed(self, text: str, start: int, end: int) -> Sign:
        match = self._after.match(text, end) or self._before.search(text[max(0, start - _NEAR) : start])
        return "" if not match else "gesture" if match["gesture"] else "speech"

    def _sign(self, text: str, start: int, end: int) -> Sign:
        before = text[max(0, start - _NEAR) : start]
        if deed := self._deed(text, start, end):
            return deed
        if self._is_called(text, start, end):
            return "called"
        if cue_at(text, start, end, self._code):
            return "cue"
        last = "".join(before.lower().split()[-1:])
        lists: dict[Sign, str] = {"place": "locatives", "kind": "indefinite", "article": "articles"}
        signs = (sign for sign, name in lists.items() if self._lexicon.has(name, last))
        return next(signs, "opening" if _OPENING.search(before) else "")

    def use(self, text: str, start: int, end: int, rest: str) -> Use:
        """`rest` is what follows, up to the next name, after which a pronoun may be for that one."""
        dressed, address = next(self._addresses(text, start, end), ("", None))
        match = self._noun.search(text[max(0, start - _NEAR) : start]) or self._pronoun.search(
            rest * (not _CALLED.match(rest))
        )
        gender: Gender | None = match and ("male" if match["male"] else "female")
        if address and dressed[0].islower() and address.around("a", self._code)[0].isupper():
            return Use("speech", address.gender)  # `his sister Ann` says who she is, and is not what she is called
        return Use(self._sign(text, start, end), gender, address, dressed)

    def _addresses(self, text: str, start: int, end: int) -> Iterator[tuple[str, Address]]:
        before, after = words_of_address(self._code)
        starts = (word.start() for word in _WORD_START.finditer(text, max(0, start - _NEAR), start)) if before else ()
        wholes = [text[at:end] for at in starts if text[at:start].strip(" .").lower() in before]
        wholes += [text[start : end + size] for size in range(6, 0, -1) if text[end : end + size] in after]
        for whole in wholes:
            address, bare = addressed(whole, self._code)
            if address and bare == text[start:end]:
                yield whole, address


@cache
def signs_of(code: str) -> Signs:
    return Signs(code)
