"""What a URL says: which page it means, which site it is on, and the name written in it."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from anchortrans.text.chinese import simplify_character
from anchortrans.text.keys import clean

_URL = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*://)?([^/?#]*)([^?#]*)\??([^#]*)")
# MediaWiki's article path, its paths for a Chinese variant, and its script.
_ARTICLE = re.compile(r"/(?:wiki|zh|zh-(?:han[st]|cn|tw|hk|mo|sg|my))/(?=.)")
_WIKI_SCRIPT = re.compile(r"/(?:w/)?index\.php")
_TITLE_QUERY = re.compile(r"title=([^&]+)(?:&variant=[\w-]+|&action=edit&redlink=1)?")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|igshid|mc_[ce]id)=")
_ESCAPES = re.compile(r"(?:%[0-9A-Fa-f]{2})+")
_NAMESPACE = re.compile(r"[^\s:]+:\S")  # `File:A.jpg`, but not `Alien: Covenant`
_EXTENSION = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp|md|pdf)$", re.IGNORECASE)
_SLUG_BREAK = re.compile(r"[-_+\s]+")


def url_key(url: str) -> str:
    """Equal for spellings of one address: scheme, `www.`, escapes, fragment and tracking parameters do not count."""
    host, path, query = _parts(url)
    if (title := _title(host, path, query)) is not None:
        if host.startswith("zh."):
            title = "".join(map(simplify_character, title))
        title = unicodedata.normalize("NFC", title.replace(" ", "_"))
        return f"{host}/wiki/{title[:1].upper()}{title[1:]}"
    if query:
        query = "&".join(sorted(field for field in query.split("&") if field and not _TRACKING.match(field)))
    path = _unescaped(path).removesuffix("/index.html").rstrip("/")
    return f"{host}{path}\t{_unescaped(query)}" if query else host + path


def site(url: str) -> str:
    """The domain that one owner registered: `bbc.co.uk` for `https://news.bbc.co.uk/1`."""
    return _site(_parts(url)[0])


def url_title(url: str) -> str:
    """The article title in a wiki-style URL, with its qualifier. Empty for any other URL, and for other namespaces."""
    title = (_title(*_parts(url)) or "").replace("_", " ")
    return "" if ":" in title and _NAMESPACE.match(title) else clean(title)


def url_words(url: str) -> str:
    """The title in a wiki-style URL, or else the words of the path's last step that has any."""
    host, path, query = _parts(url)
    if _title(host, path, query) is not None:
        return url_title(url)
    for step in reversed(path.split("/")):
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


def _title(host: str, path: str, query: str) -> str | None:
    if not query:
        if path.startswith("/wiki/"):
            return _unescaped(path[6:]) or None
        match = _ARTICLE.match(path) if host.startswith("zh.") else None
        return _unescaped(path[match.end() :]) if match else None
    if _WIKI_SCRIPT.fullmatch(path) and (match := _TITLE_QUERY.fullmatch(query)):
        return _unescaped(match[1].replace("+", " "))
    if all(_TRACKING.match(field) or field.startswith(("variant=", "oldformat=")) for field in query.split("&")):
        return _title(host, path, "")
    return None


def _unescaped(text: str) -> str:
    return _ESCAPES.sub(lambda match: _decoded(match[0]), text) if "%" in text else text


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
