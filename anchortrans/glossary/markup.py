"""Writing a passage's marks for a translator: for Moses as Ling et al. do, for fairseq, as JSON, or as a prompt."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, get_args

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.formats import prompts
from anchortrans.glossary.marks import Mark, Terms

Markup = Literal["moses", "fairseq", "json", "prompt"]

_BREAKS = re.compile("[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_JSON_ESCAPES = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}  # some readers end a line at these
_MOSES_ESCAPES = (
    ("&", "&amp;"),
    ("|", "&#124;"),
    ("<", "&lt;"),
    (">", "&gt;"),
    ("'", "&apos;"),
    ('"', "&quot;"),
    ("[", "&#91;"),
    ("]", "&#93;"),
)


def annotate(
    lines: Iterable[str],
    glossary: StrPath,
    format: Markup,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    encoding: str | None = None,
) -> Iterator[str]:
    """The markup of each line, without its end. The glossary is read at once, and the lines lazily."""
    terms = Terms.read(glossary, source_language, target_language, encoding)
    return (marked_up(line, terms.marks(line), format, target_language or "") for line in map(on_one_line, lines))


def on_one_line(line: str) -> str:
    """At the same length, but for its end."""
    return line if line.isprintable() else _BREAKS.sub(" ", line.rstrip("\r\n"))


def marked_up(line: str, marks: Sequence[Mark], format: Markup, target_language: str = "") -> str:
    """A decoder must obey its markup, so it gets only the names that are found."""
    match format:
        case "moses":
            return _moses(line, [one for one in marks if one.forms])
        case "fairseq":
            return "\t".join([line, *(one.translation for one in marks if one.translation and one.forms)])
        case "json":
            return json.dumps([one.to_dict() for one in marks], ensure_ascii=False).translate(_JSON_ESCAPES)
        case "prompt":
            return f"{prompt_for(marks, target_language)}{line}\n"
    raise InputError(f"Unknown format {format!r}. Use one of: {', '.join(get_args(Markup))}.")


def prompt_for(marks: Sequence[Mark], target_language: str = "") -> str:
    """The block to put before the passage. Empty where none of its names has a translation."""
    entries = [prompts.entry(one.name, one.translation, one.status == "found") for one in marks if one.translation]
    return "".join([prompts.head(target_language), *dict.fromkeys(entries), prompts.FOOT]) if entries else ""


def _moses(line: str, marks: Sequence[Mark]) -> str:
    pieces, done = [], 0
    for mark in marks:
        pieces.append(f"{_escape(line[done : mark.start])}{_tag(mark.forms)}{_escape(mark.name)}</np>")
        done = mark.end
    return "".join(pieces) + _escape(line[done:])


def _tag(forms: Mapping[str, float]) -> str:
    ranked, total = sorted(forms, key=forms.__getitem__, reverse=True), sum(forms.values())
    probabilities = "||".join([f"{max(forms[text] / total, 0.0001):.4g}" for text in ranked]) if ranked[1:] else "1"
    return f'<np translation="{"||".join(map(_escape, ranked))}" prob="{probabilities}">'


def _escape(text: str) -> str:
    for character, escaped in _MOSES_ESCAPES:
        if character in text:
            text = text.replace(character, escaped)
    return text
