"""Which of the words inside a pair of brackets are foreign names."""

import re
from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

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
_AROUND_NAME = " \"'“”‘’„«»「」『』《》*:：-–—"


class Script(NamedTuple):
    """The letters of a corpus's language, and those of all other scripts."""

    local: re.Pattern[str]
    foreign: re.Pattern[str]
    sign: re.Pattern[str]  # of a foreign name, in brackets that are not in italics


@cache
def script_of(code: str) -> Script:
    """As ranges for `re`, which matches them several times as fast as `regex` matches Unicode properties."""
    characters = "".join(map(chr, range(0x10000)))
    own = letters_of(language(code or "en").script).pattern
    local, foreign = (
        "".join(f"{run[0]}-{run[-1]}" for run in regex.findall(f"(?V1){letters}+", characters))
        for letters in (own, rf"[\p{{L}}--\p{{Common}}--{own}]")
    )
    local, foreign = local or OPEN, foreign or OPEN  # an empty class would not compile
    return Script(re.compile(f"[{local}]"), re.compile(f"[{foreign}]"), re.compile(f"[{foreign}:：{OPEN}]"))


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


def foreign_names(inside: str, italic: Container[str], linked: Container[str], script: Script) -> list[str]:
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


def _unmarked_name(piece: str, linked: Container[str], script: Script) -> Iterator[str]:
    label = _LABEL.match(piece)
    piece = piece[label.end() :] if label else piece
    if script.foreign.search(piece):
        # With local words after it, only markup shows where the name ends: "(Linux 的一部分)" is a remark.
        name = plain(piece.strip().partition(EDGE)[0] if script.local.search(piece) else piece)
        if not script.local.search(name):
            yield name
    elif label:
        # In the same script a label is the only sign. A link after it is another subject: "(capital: Paris)".
        name = plain(piece).strip(_AROUND_NAME)
        if name[:1].isupper() and name not in linked:
            yield name
