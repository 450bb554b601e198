"""From the blocks of a document to the mentions in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

import regex

from anchortrans.documents.readers import Block
from anchortrans.documents.readers.ruby import reading_of
from anchortrans.documents.readers.wrapping import SEAM, unwrapped
from anchortrans.documents.recognition.finder import Finder
from anchortrans.documents.recognition.spans import Span, masked, without_overlaps
from anchortrans.documents.recognition.words import lexicon
from anchortrans.documents.signs import Use, signs_of
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.records import EntityType
from anchortrans.text import Language, clean
from anchortrans.text.keys import straightened
from anchortrans.text.mentions import bare_name

_WORDS_BEFORE = regex.compile(r"(?<!\w)\w")
_POSSESSIVE = regex.compile(r"['’]s\b")
_ITALIC = regex.compile(r"<(i|em|cite)>([^<>]{1,200})</\1>")
_LONGEST_HONORIFIC = 24
_UNSEEN = regex.compile(rf"{SEAM.pattern}|[\xad\u200b\u2060\ufeff]")  # these may stand in the middle of a word


class Mention(NamedTuple):
    name: str
    written: str  # with a person's honorific, and then the possessive
    type: EntityType | None
    sentence: str
    line: int
    use: Use = Use()
    chapter: str = ""
    reading: str = ""  # from ruby
    form: str = ""  # as it stands, where `name` is its dictionary form


def shape_key(name: str) -> str:
    """A long name in capitals, as in a heading, is the same shape."""
    typed = straightened(name)
    return typed if len(typed) < 5 else typed.upper()


def mentions_in(sentences: Sequence[Block], finder: Finder) -> Iterator[Mention]:
    language, signs = finder.language, signs_of(finder.language.code)
    found = spans_in([one.text for one in sentences], finder, [one.italics for one in sentences])
    # A book gives a name's reading once. That of one character holds only where it stands.
    ruby = {base: reading for one in sentences[::-1] for base, reading in one.ruby if len(base) > 1}
    for at, (sentence, spans) in enumerate(zip(sentences, found, strict=True), 1):
        next_word = "".join(word for one in sentences[at : at + 1] for word in one.text.split(maxsplit=1)[:1])[:8]
        text, context = sentence.text.replace("\n", " "), clean(unwrapped(sentence.text))
        spans = without_overlaps(_with_ruby(text, spans, sentence, language)) if sentence.ruby else spans
        for span, following in zip_longest(spans, spans[1:]):
            if 0 < len(name := clean(unwrapped(sentence.text[span.start : span.end]))) <= MAX_NAME_CHARS:
                written = clean(_dressed(text, span, language)) or name
                kind = span.type or ("PER" if written != name else None)
                # A pronoun is mostly the subject's, even if it is the next sentence's first word.
                rest = (
                    text[span.end : following.start]
                    if following
                    else f"{text[span.end :]} {next_word * (len(spans) == 1)}"
                )
                use = signs.use(text, span.start, span.end, rest * (span is spans[0]))
                use = use._replace(sign="cue") if kind == "WORK" and name in sentence.italics else use
                place = sentence.line_at(span.start), use._replace(dressed=clean(use.dressed)), sentence.chapter
                yield Mention(name, written, kind, context, *place, _reading(name, sentence, ruby))


def _with_ruby(text: str, spans: Sequence[Span], sentence: Block, language: Language) -> list[Span]:
    """Ruby is for hard readings, so a run of it is a name where people stand, or where it goes on with one."""
    runs = regex.finditer(r"\L<bases>+", text, bases=[base for base, _ in sentence.ruby if base] or ["\0"])
    starts, signs = {one.start: one.end for one in spans if one.type == "PER"}, signs_of(language.code)
    named = (
        run for run in runs if starts.get(run.start(), len(text)) < run.end() or signs.is_acting(text, *run.span())
    )
    return [
        *(
            Span(run.start(), run.end(), "PER")
            for run in named
            if not any(one.start < run.start() < one.end for one in spans)
        ),
        *spans,
    ]


def _reading(name: str, sentence: Block, ruby: Mapping[str, str]) -> str:
    return (sentence.ruby and reading_of(name, dict(sentence.ruby))) or (ruby and reading_of(name, ruby)) or ""


def spans_in(texts: Sequence[str], finder: Finder, italics: Sequence[Sequence[str]] = ()) -> Iterator[list[Span]]:
    """The names of each sentence. The finder is shown it as a reader sees it, and the offsets are the text's."""
    shown = [masked(_UNSEEN.sub("", text).replace("\n", " ")) for text in texts]
    slanted = [
        {*map(clean, own), *(match[2] for match in _ITALIC.finditer(text))}
        for text, own in zip_longest(texts, italics, fillvalue="")
    ]
    signs = signs_of(finder.language.code)
    for text, seen, spans in zip(texts, shown, finder.spans(shown, slanted), strict=True):
        spans = without_overlaps([*spans, *signs.actors(seen)])
        dropped = [match.start() - count for count, match in enumerate(_UNSEEN.finditer(text))]
        yield [
            Span(
                start + bisect_right(dropped, start),
                end + bisect_left(dropped, end),
                "PER" if kind != "WORK" and signs.is_gesturing(seen, start, end) else kind,
            )
            for start, end, kind in spans
        ]


def _dressed(text: str, span: Span, language: Language) -> str:
    """`Ms Merkel's`, or nothing where no honorific stands before a person's name."""
    name = text[span.start : span.end]
    if span.type in ("PER", None):
        for word in _WORDS_BEFORE.finditer(text, max(0, span.start - _LONGEST_HONORIFIC), span.start):
            whole = text[word.start() : span.end]
            reading = bare_name(whole, language)
            if (
                reading.is_person
                and reading.text == name
                and whole[0].isupper()
                and not lexicon(language.code).has("articles", whole.split()[0].lower())
            ):
                possessive = _POSSESSIVE.match(text, span.end)
                return whole + (possessive[0] if possessive else "")
    return ""
