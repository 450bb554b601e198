"""The prose of HTML and Markdown, without code."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from anchortrans.documents.readers.blocks import BREAK, GAP, Block, Ruby, is_note_mark
from anchortrans.documents.readers.decoding import decoded_text, html_encoding
from anchortrans.documents.readers.ruby import html_ruby
from anchortrans.documents.readers.styles import HIDING, hidden_by_sheets
from anchortrans.documents.readers.wrapping import unwrapped, with_breaks
from anchortrans.errors import InputError

if TYPE_CHECKING:
    from markdown_it.token import Token

_RUBY = frozenset(["rt", "rtc", "rp"])
_UNSEEN = _RUBY | {"script", "style", "template", "noscript", "svg", "math", "pre", "textarea", "iframe", "del"}
_CODE = frozenset(["code", "kbd", "samp", "var", "tt"])
_INLINE = (_RUBY | _CODE).union(
    """a abbr acronym b bdi bdo big br cite data del dfn em font i img ins label mark nobr q rb ruby s small span
    strike strong sub sup time u wbr""".split()  # noqa: SIM905
)
_ITALIC = ("i", "em", "cite")
_SPACES = re.compile(r"\s+")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ *[:=].*?\n(?:\1|\.\.\.)$", re.DOTALL | re.MULTILINE)
_EMBEDDED_FILE = re.compile(r"data:[\w/+.;=-]{0,100};base64,[\w+/=%]*")
_FOOTNOTE = re.compile(r"^\[\^[^\s\[\]]+\]:|\[\^[^\s\[\]]+\]", re.MULTILINE)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_HIDDEN = re.compile(r"\shidden(?=[\s=>])")


def read_html(data: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    declared = html_encoding(data)
    return html_blocks(decoded_text(data, name, encoding, declared.codec_info.name if declared else None), name)


def html_blocks(
    html: str, name: str, first_line: int = 1, chapters: Mapping[str, str] | None = None
) -> Iterator[Block]:
    """`chapters` has the title of each, by the id of the element where it starts."""
    from lxml import etree

    # An embedded image may be past the parser's usual limit. The document's own limit still holds.
    options: dict[str, Any] = {"remove_comments": True, "remove_pis": True, "huge_tree": True}
    parser = etree.HTMLParser(encoding="utf-8", **options)
    root = etree.fromstring(html.encode(), parser) if html.strip() else None
    if fatal := [error for error in parser.error_log if error.level_name == "FATAL"]:
        raise InputError(f"{name} cannot be read to its end ({fatal[0].message.strip()}). Save it as text.")
    if root is None:
        return
    pieces: list[str] = []
    italics: list[str] = []
    ruby: list[Ruby] = []
    line, chapter, hidden = 1, "", hidden_by_sheets(root)
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag not in _INLINE:
            if text := "".join(pieces).strip():
                yield Block(first_line + line - 1, unwrapped(text), tuple(italics), tuple(ruby), chapter)
            pieces.clear()
            italics.clear()
            ruby.clear()
            line = max(line, element.sourceline or 1)
        if event == "start" and chapters:
            chapter = chapters.get(element.get("id") or element.get("name"), chapter)
        if event == "end":
            ruby += html_ruby(element) if element.tag == "ruby" else ()
            italics += [element.text] if element.tag in _ITALIC and element.text else []
            piece = _collapsed(element.tail)
        elif element.tag in _CODE or element in hidden or _is_unseen(element, pieces[-1] if pieces else ""):
            piece = GAP if element.tag in _CODE else ""
            walk.skip_subtree()
        else:
            piece = BREAK if element.tag == "br" else _collapsed(element.text)
        pieces += [piece] * bool(piece)


def _collapsed(text: str | None) -> str:
    """The tabs and line ends of a page's source only lay out the source."""
    return _SPACES.sub(lambda spaces: "\n" if "\n" in spaces[0] else " ", text or "")


def _is_unseen(element: Any, before: str) -> bool:
    if element.tag in _UNSEEN or element.get("hidden") is not None or HIDING.search(element.get("style", "")):
        return True
    if "pagebreak" in element.get("role", "") + element.get("epub:type", "") and len("".join(element.itertext())) < 10:
        return True  # the number of a printed page
    may_be_mark = element.tag == "sup" or (element.tag == "a" and element.get("href", "").startswith("#"))
    return may_be_mark and is_note_mark("".join(element.itertext()), before)


def markdown_source(data: bytes, name: str, encoding: str | None) -> str:
    """Without what the parser would take for prose: front matter, embedded files and the labels of footnotes."""
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), decoded_text(data, name, encoding))
    return _FOOTNOTE.sub(lambda label: "-" * label[0].endswith(":"), _EMBEDDED_FILE.sub("#", text))


def read_markdown(data: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    line = 1
    for token in (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown_source(data, name, encoding))
    ):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            yield from html_blocks(token.content, name, line)
        elif token.type == "inline" and (prose := "".join(_prose(token))).strip(f"{GAP}{BREAK} \n"):
            italics = (one.content for before, one in pairwise(token.children or ()) if before.type == "em_open")
            yield Block(line, with_breaks(prose), tuple(italics))


def _prose(inline: "Token") -> Iterator[str]:
    unseen = ""  # the tag of the element that is being passed over
    before, is_raised = "", False
    for token in inline.children or ():
        if token.type in ("softbreak", "hardbreak"):
            yield "\n" if token.type == "softbreak" else f"{BREAK}\n"
        elif token.type == "html_inline" and (found := _TAG.match(token.content)):
            closes, tag = bool(found[1]), found[2].lower()
            is_raised = tag == "sup" and not closes
            if unseen:
                unseen = "" if closes and tag in (unseen, "ruby") else unseen
            elif not closes and _hides(tag, token.content):
                unseen = tag
                yield GAP if tag in _CODE else ""
            elif tag == "br":
                yield BREAK
        elif unseen:
            continue
        elif token.type == "code_inline":
            yield GAP
        elif token.type == "image":
            yield f" ({''.join(_prose(token))}) " if token.content else ""
        elif token.type == "text" and not (is_raised and is_note_mark(token.content, before)):
            yield (before := token.content)


def _hides(tag: str, written: str) -> bool:
    if tag in _CODE or tag in _RUBY or tag == "del":
        return True
    return tag not in ("img", "br", "input") and bool(HIDING.search(written) or _HIDDEN.search(written))
