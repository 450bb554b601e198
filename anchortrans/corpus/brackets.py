"""Which of the words inside a pair of brackets are foreign names."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

import regex

from anchortrans.corpus.knowledge import knowledge
from anchortrans.text import clean, language
from anchortrans.text.scripts import letters_of

# The marks of flattened markup. They are control characters, which `clean` drops from any text that is shown.
EDGE, OPEN, CLOSE = "\x1f", "\x02", "\x03"

_MOST_NAMES, _MOST_WORDS, _MOST_CHARS, _LABEL_WORDS = 4, 10, 100, 4

_LANGUAGE_WORDS = frozenset(knowledge("glosses")["words"])
_LABELS = "|".join([*knowledge("glosses")["endings"], *(rf"\b{re.escape(word)}" for word in sorted(_LANGUAGE_WORDS))])
_LABEL = re.compile(rf"^.*[:：](?!//)|^.{{0,30}}(?:{_LABELS})(?![a-z])", re.IGNORECASE)
_IS_LABEL = re.compile(f"(?:{_LABELS})$", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;，；、=→|،؛]|\s[-–—/]\s|／|" + "|".join(knowledge("glosses")["alternatives"]))
_MARKED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}?")
# Years, amounts, addresses, code and phonetic spellings.
_NO_NAME = re.compile(r"\d{3}|^\d[\d.,]*(?:\s|[a-z%]*$)|^[/.-]|://|www\.|[\[\]{}<>_\\@$%ˈˌː]")
_TWO_LETTERS = re.compile(r"[^\W\d_].*[^\W\d_]")
# In a Latin text, brackets with no capital or colon hold no name, unless another script comes just before them.
_NOT_PLAIN_LATIN = r"(?:(?![\x1f-'*-9;-@a-z\xa0-\xbf\xdf-\xff–—]*+[()\n])|(?<![\x00-\u024f]{3}\())"
_AROUND_NAME = " \"'“”‘’„«»「」『』《》*:：-–—"


class Script(NamedTuple):
    """The letters of a corpus's language, and those of all other scripts."""

    code: str
    local: re.Pattern[str]
    foreign: re.Pattern[str]
    sign: re.Pattern[str]  # of a foreign name, in brackets that are not in italics
    brackets: re.Pattern[str]


@cache
def script_of(tag: str) -> Script:
    """An unknown language is taken to be in Latin script."""
    known = language(tag) if tag else None
    return Script(known.code if known else "", *_patterns(known.script if known else "Latn"))


@cache
def _patterns(script: str) -> list[re.Pattern[str]]:
    # As ranges for `re`, which matches them several times as fast as `regex` matches Unicode properties.
    characters, own = "".join(map(chr, range(0x10000))), letters_of(script).pattern
    local, foreign = (
        "".join(f"{run[0]}-{run[-1]}" for run in regex.findall(f"(?V1){letters}+", characters)) or OPEN
        for letters in (own, rf"[\p{{L}}--\p{{Common}}--{own}]")
    )
    brackets = rf"\({_NOT_PLAIN_LATIN if script == 'Latn' else ''}([^()\n]{{2,300}})"
    return [re.compile(pattern) for pattern in (f"[{local}]", f"[{foreign}]", f"[{foreign}:：{OPEN}]", brackets)]


def unmarked(text: str) -> str:
    return text.replace(EDGE, "").replace(OPEN, "").replace(CLOSE, "")


def plain(text: str) -> str:
    return clean(text.replace(EDGE, ""))


def is_label(text: str) -> bool:
    """Whether the text names a language, as `英語版` does."""
    return _IS_LABEL.search(text) is not None


def has_label(inside: str) -> bool:
    """Whether one of the first words names a language. This is asked of most brackets, so it has to be quick."""
    return not _LANGUAGE_WORDS.isdisjoint(inside.replace(EDGE, "").lower().split(None, _LABEL_WORDS))


def usable(name: str) -> bool:
    short = len(name) <= _MOST_CHARS and name.count(" ") < _MOST_WORDS
    return short and _TWO_LETTERS.search(name) is not None and not _NO_NAME.search(name)


def foreign_names(inside: str, italic: Container[str], linked: Mapping[str, str], script: Script) -> list[str]:
    """The names, without their labels and without the dates and remarks between them."""
    names = [plain(name) for name in _MARKED.findall(inside)]
    rest = _MARKED.sub(";", inside) if names else inside
    nodes = rest.split(EDGE)
    for position, node in enumerate(nodes):
        if node in italic and node not in linked and _is_italic_name(node, "".join(nodes[:position]), script):
            names.append(plain(node))
            nodes[position] = ";"
    for piece in _SEPARATOR.split(EDGE.join(nodes)):
        names += _unmarked_name(piece, linked, script)
    return [name for name in (name.strip(_AROUND_NAME) for name in names) if usable(name)][:_MOST_NAMES]


def _is_italic_name(node: str, before: str, script: Script) -> bool:
    """Capitalised, and after nothing but a label such as "do latim"."""
    label = _SEPARATOR.split(before)[-1].strip()
    is_labelled = label.endswith((":", "：")) or (label == label.lower() and label.count(" ") < _LABEL_WORDS)
    return is_labelled and node[:1].isupper() and not (script.foreign.search(node) and script.local.search(node))


def _unmarked_name(piece: str, linked: Mapping[str, str], script: Script) -> Iterator[str]:
    """A link is no gloss but another subject: "(capital: Paris)"."""
    first, _, rest = piece.strip().partition(EDGE)
    if rest and first in linked and is_label(unquote(linked[first])):  # a link to the article on a language
        piece = f":{rest}"
    label = _LABEL.match(piece)
    piece = piece[label.end() :] if label else piece
    if script.foreign.search(piece):
        # With local words after it, only markup shows where the name ends: "(Linux 的一部分)" is a remark.
        name = plain(piece.strip().partition(EDGE)[0] if script.local.search(piece) else piece)
        if not script.local.search(name) and not (EDGE in piece and name in linked):
            yield name
    elif label:  # in the same script it is the only sign
        name = plain(piece).strip(_AROUND_NAME)
        if name[:1].isupper() and name not in linked:
            yield name
