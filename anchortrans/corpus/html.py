"""One HTML page: its title, text, links and glosses."""

import codecs
import re

import webencodings
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from anchortrans.corpus.brackets import CLOSE, EDGE, OPEN, Script, script_of
from anchortrans.corpus.glosses import Prose, find_glosses, ruby_gloss, subject
from anchortrans.corpus.html_limits import check_markup
from anchortrans.corpus.links import anchor_text, count_links, crosslinks, resolve
from anchortrans.corpus.options import DEFAULTS, ReadOptions, language_code
from anchortrans.corpus.records import Document, Gloss
from anchortrans.text import clean

_HEAD_BYTES = 1 << 16
_META_CHARSET = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.I | re.S
)
_LANGUAGE = re.compile(rb"""<html\s[^<>]*?\blang\s*=\s*["']?([\w-]+)""", re.I)
_META_LANGUAGE = re.compile(rb"""<meta\s[^<>]{0,99}content-language[^<>]{0,99}content\s*=\s*["']?([\w, -]+)""", re.I)
# A browser starts a new line at these. Most pages do so in their source too.
_BLOCK = re.compile(
    rb"<(?<!\n<)(?=[pldtbhuo/sfnc])(?=(?:p|li|t[dhr]|br|div|h[1-6r]|d[dt]|[uo]l|option|section|footer|nav|center|"
    rb"blockquote|pre|figcaption|caption|table|/(?:div|h[1-6]|table))[\s>/])",
    re.I,
)
_UNSEEN = frozenset(["script", "style", "rp", "noframes", "noembed", "iframe"])
_STYLED = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "cite": "italic"}
_SPECIAL = ",".join(sorted([*_UNSEEN, *_STYLED, "ruby", "[lang]"]))
_INLINE = frozenset(["span", "i", "em", "b", "strong", "bdi", "cite", "q", "a", "small", "font", "dfn", "abbr"])


def read_html(body: bytes | str, url: str, options: ReadOptions = DEFAULTS, charset: str = "") -> Document:
    """Read a page as a browser would. `charset` is that of the HTTP header. Markup past a limit raises `InputError`."""
    html = body.encode(errors="replace") if isinstance(body, str) else _as_utf8(body, charset)
    check_markup(html)
    tree = LexborHTMLParser(_BLOCK.sub(b"\n<", html), options=LexborDocumentOptions.WO_EVENTS)
    title, base = _title_and_base(tree, url)
    if tree.body is None:  # a frameset
        return Document(url, title, "", [], [])
    code = language_code((tree.root and tree.root.attributes.get("lang")) or "")
    script = script_of(options.language or code)
    markup = _Markup(tree.body, base, code or language_code(options.language), script, options.ruby)
    found = [(link.text(), href) for link in tree.tags("a") if (href := link.attributes.get("href")) and href[0] != "#"]
    links = count_links(found, url, base)
    text = tree.body.text(separator=EDGE)
    targets = {anchor: target for anchor, target, _ in links} | dict.fromkeys(subject(markup.bold, title), url)
    glosses = find_glosses(Prose(text, targets, set(markup.bold), markup.italic), script)
    glosses += dict.fromkeys(markup.glosses + crosslinks(links, url))
    text = "\n".join([text, *markup.readings]).replace(EDGE, "").replace(OPEN, "").replace(CLOSE, "")
    return Document(url, title, text, links, glosses)


def declared_language(body: bytes) -> str:
    found = _LANGUAGE.search(body, 0, _HEAD_BYTES) or _META_LANGUAGE.search(body, 0, _HEAD_BYTES)
    return found[1].decode() if found else ""


def _as_utf8(body: bytes, charset: str) -> bytes:
    """A byte order mark outranks the HTTP header, and that the page's own declaration."""
    encoding = webencodings.lookup(charset) or _declared_encoding(body)
    if encoding.name == "utf-8" and not body.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return body
    # The standard reads GBK, and so `gb2312`, with the decoder of its superset.
    text: str = webencodings.decode(body, "gb18030" if encoding.name == "gbk" else encoding)[0]
    return text.encode()


def _declared_encoding(body: bytes) -> webencodings.Encoding:
    for declaration in _META_CHARSET.finditer(body, 0, _HEAD_BYTES):
        encoding = declaration[1] and webencodings.lookup(declaration[1].decode())
        if encoding and not encoding.name.startswith("utf-16"):  # what could be read as ASCII is not UTF-16
            return encoding
    return webencodings.UTF8


def _title_and_base(tree: LexborHTMLParser, url: str) -> tuple[str, str]:
    title, base = "", url
    for node in tree.head.iter() if tree.head else ():
        if node.tag == "title" and not title:
            title = node.text()
        elif node.tag == "base" and base is url:
            base = resolve(node.attributes.get("href") or "", url) or url
    if not title and (stray := tree.css_first("title:not(svg title)")):
        title = stray.text()
    return clean(title[:1000]), base


class _Markup:
    """One pass over the few elements that matter besides links. It takes from the tree what is not running text."""

    def __init__(self, body: LexborNode, base: str, code: str, script: Script, read_ruby: bool) -> None:
        self.bold: list[str] = []
        self.italic: set[str] = set()
        self.glosses: list[Gloss] = []
        self.readings: list[str] = []
        self._base, self._code, self._script, self._read_ruby = base, code, script, read_ruby
        # Innermost first, so that an element's text is final when it is read, and no removed element is visited.
        for node in reversed(body.css(_SPECIAL)):
            tag = node.tag
            if tag in _UNSEEN:
                node.decompose(recursive=False)
            elif tag == "ruby":
                self._ruby(node)
            elif tag in _INLINE:
                self._inline(node, tag)
        self.bold.reverse()

    def _inline(self, node: LexborNode, tag: str) -> None:
        style = _STYLED.get(tag)
        if style and (text := anchor_text(node.text())):
            (self.bold.append if style == "bold" else self.italic.add)(text)
        attributes = node.attributes
        if "lang" not in attributes or language_code(attributes["lang"] or "") in (self._code, ""):
            return
        if tag == "a" and "hreflang" in attributes:
            node.decompose(recursive=False)  # a menu of languages: its texts name no page
        else:
            node.insert_before(OPEN)
            node.insert_after(CLOSE)

    def _ruby(self, node: LexborNode) -> None:
        readings = node.css("rt")
        reading = "".join(part.text() for part in readings)
        for part in reversed(readings):
            part.decompose(recursive=False)
        if self._read_ruby:
            link = node.parent if node.parent and node.parent.tag == "a" else node.css_first("a")
            href = (link and link.attributes.get("href")) or "#"
            target = "" if href.startswith("#") else resolve(href, self._base)
            self.glosses += ruby_gloss(node.text(), reading, target, self._script)
            self.readings.append(reading)
