"""From the blocks of a document to the mentions in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import regex

from anchortrans.documents.grouping import Mention
from anchortrans.documents.readers import Block
from anchortrans.documents.readers.wrapping import SEAM, unwrapped
from anchortrans.documents.recognition.finder import Finder
from anchortrans.documents.recognition.spans import Span, masked
from anchortrans.documents.recognition.words import lexicon
from anchortrans.documents.sentences import sentences
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.text import Language, clean
from anchortrans.text.mentions import bare_name

_WORDS_BEFORE = regex.compile(r"(?<!\w)\w")
_POSSESSIVE = regex.compile(r"['’]s\b")
_ITALIC = regex.compile(r"<(i|em|cite)>([^<>]{1,200})</\1>")
_LONGEST_HONORIFIC = 24
_UNSEEN = regex.compile(rf"{SEAM.pattern}|[\xad\u200b\u2060\ufeff]")  # these may stand in the middle of a word


def mentions_in(blocks: Sequence[Block], finder: Finder) -> Iterator[Mention]:
    cut = list(sentences(blocks, language := finder.language))
    italics = [sentence.italics for sentence in cut]
    for sentence, spans in zip(cut, spans_in([sentence.text for sentence in cut], finder, italics), strict=True):
        text, context = sentence.text.replace("\n", " "), clean(unwrapped(sentence.text))
        for span in spans:
            if 0 < len(name := clean(unwrapped(sentence.text[span.start : span.end]))) <= MAX_NAME_CHARS:
                written = clean(_dressed(text, span, language)) or name
                kind = span.type or ("PER" if written != name else None)
                yield Mention(name, written, kind, context, sentence.line_at(span.start))


def spans_in(texts: Sequence[str], finder: Finder, italics: Sequence[Sequence[str]] = ()) -> Iterator[list[Span]]:
    """The names of each sentence. The finder is shown it as a reader sees it, and the offsets are the text's."""
    shown = [masked(_UNSEEN.sub("", text).replace("\n", " ")) for text in texts]
    slanted = [
        {*map(clean, own), *(match[2] for match in _ITALIC.finditer(text))}
        for text, own in zip_longest(texts, italics, fillvalue="")
    ]
    for text, spans in zip(texts, finder.spans(shown, slanted), strict=True):
        dropped = [match.start() - count for count, match in enumerate(_UNSEEN.finditer(text))]
        yield [
            Span(start + bisect_right(dropped, start), end + bisect_left(dropped, end), kind)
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
