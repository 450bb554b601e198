"""What a URL says: which page it means, which site it is on, and the name written in it."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from anchortrans.text.chinese import simplify_character
from anchortrans.text.keys import clean

_URL = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*://)?([^/?#]*)([^?#]*)\??([^#]*)")
# MediaWiki's article path, its paths for a Chinese variant, and its script.
_ARTICLE = re.compile(r"/(?:wiki|(zh|zh-(?:han[st]|cn|tw|hk|mo|sg|my)))/")
_WIKI_SCRIPT = re.compile(r"/(?:w/)?index\.php")
_TITLE_QUERY = re.compile(r"title=([^&]+)(?:&variant=[\w-]+|&action=edit&redlink=1)?")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|igshid|mc_[ce]id)=")
_VIEW = re.compile("(?:variant|oldformat|redirect)=")
_ESCAPES = re.compile(r"(%[0-9A-Fa-f]{2}(?:%[0-9A-Fa-f]{2})*)")
_REFERENCE = re.compile(r"&#?\w{1,32};")
_NAMESPACE = re.compile(r"[^\s:]+:\S")  # `File:A.jpg`, but not `Alien: Covenant`
_EXTENSION = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp|md|pdf)$", re.IGNORECASE)
_SLUG_BREAK = re.compile(r"[-_+\s]+")


def url_key(url: str) -> str:
    """Equal for spellings of one address: scheme, `www.`, escapes, fragment and tracking parameters do not count."""
    host, title = _article(url)
    if title:
        if not title.isascii():
            title = unicodedata.normalize("NFC", title)
            title = "".join(map(simplify_character, title)) if host.startswith("zh.") else title
        return f"{host}/wiki/{title[0].upper()}{title[1:].replace(' ', '_')}"
    host, path, query = _parts(url)
    if query:
        query = "&".join(sorted(field for field in query.split("&") if field and not _TRACKING.match(field)))
    path = _unescaped(path).removesuffix("/index.html").rstrip("/")
    return f"{host}{path}\t{_unescaped(query)}" if query else host + path


def site(url: str) -> str:
    """The domain that one owner registered: `bbc.co.uk` for `https://news.bbc.co.uk/1`."""
    return _site(_parts(url)[0])


def url_title(url: str) -> str:
    """The article title in a wiki-style URL, with its qualifier. Empty for any other URL, and for other namespaces."""
    title = _article(url)[1].replace("_", " ")
    return "" if ":" in title and _NAMESPACE.match(title) else clean(title)


def url_words(url: str) -> str:
    """The title in a wiki-style URL, or else the words of the path's last step that has any."""
    if _article(url)[1]:
        return url_title(url)
    for step in reversed(_parts(url)[1].split("/")):
        words = [word for word in _SLUG_BREAK.split(_EXTENSION.sub("", _unescaped(step))) if not word.isdigit()]
        if (text := clean(" ".join(words))) not in ("", "index"):
            return text
    return ""


def _parts(url: str) -> tuple[str, str, str]:
    match = _URL.match(url)
    assert match  # every piece of the pattern may be empty
    authority, path, query = match.groups()
    return _host(authority), path, query


@lru_cache(maxsize=2**16)
def _host(authority: str) -> str:
    host = authority.rpartition("@")[2].lower().removesuffix(":80").removesuffix(":443").rstrip(".")
    labels = [label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in host.split(".")]
    # Before the last two labels, these only choose the desktop or the mobile view.
    return ".".join([label for label in labels[:-2] if label not in ("www", "m")] + labels[-2:])


def _article(url: str) -> tuple[str, str]:
    """The host and the title of a wiki-style URL. Any other has no title."""
    start, _, title = url.partition("/wiki/")
    if title and "?" not in url and "#" not in url and (host := _bare_host(start)):  # most links of a wiki, quickly
        return host, _title(title) if "%" in title or "&" in title else title
    host, path, query = _parts(url)
    if _WIKI_SCRIPT.fullmatch(path) and (match := _TITLE_QUERY.fullmatch(query)):
        return host, _title(match[1].replace("+", " "))
    match = _ARTICLE.match(path)
    if not match or (match[1] and not host.startswith("zh.")):
        return host, ""
    is_plain = not query or all(_TRACKING.match(field) or _VIEW.match(field) for field in query.split("&"))
    return host, _title(path[match.end() :]) if is_plain else ""


def _title(written: str) -> str:
    """MediaWiki reads `AT&amp;T` in a title as `AT&T`, but only with the semicolon."""
    title = _unescaped(written)
    return _REFERENCE.sub(lambda match: html.unescape(match[0]), title) if "&" in title else title


@lru_cache(maxsize=2**12)
def _bare_host(start: str) -> str:
    host, path, _ = _parts(start)
    return "" if path else host


def _unescaped(text: str) -> str:
    pieces = _ESCAPES.split(text)
    pieces[1::2] = map(_decoded, pieces[1::2])
    return "".join(pieces)


@lru_cache(maxsize=2**12)
def _decoded(escapes: str) -> str:
    try:
        return bytes.fromhex(escapes.replace("%", "")).decode()
    except UnicodeDecodeError:  # another encoding: the bytes still tell pages apart
        return escapes.upper()


@lru_cache(maxsize=2**16)
def _site(host: str) -> str:
    name = re.sub(r":\d*$", "", host)
    is_address = name.startswith("[") or name.replace(".", "").isdigit()
    return name if is_address else _suffixes().privatesuffix(name) or name


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
