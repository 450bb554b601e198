from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans.text.urls import site, url_key, url_title, url_words

PT, ZH = "https://pt.wikipedia.org/wiki/", "https://zh.wikipedia.org/wiki/"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PT + "Terra_(economia)", PT + "Terra_%28economia%29"),
        (PT + "São_Paulo", PT + "S%c3%a3o%20Paulo#História"),
        (PT + "São_Paulo", PT + "Sa%CC%83o_Paulo"),
        (PT + "Água", "http://pt.m.wikipedia.org/wiki/%C3%A1gua"),
        (PT + "São_Paulo", "https://pt.wikipedia.org/w/index.php?title=S%C3%A3o+Paulo"),
        (PT + "Lisboa", "https://pt.wikipedia.org/w/index.php?title=Lisboa&action=edit&redlink=1"),
        (PT + "Lisboa", PT + "Lisboa?utm_source=feed"),
        (ZH + "贝拉克·奥巴马", ZH + quote("貝拉克·奧巴馬")),
        (ZH + "伦敦", "https://zh.wikipedia.org/zh-tw/倫敦"),
        (ZH + "伦敦", ZH + "倫敦?variant=zh-hk"),
        ("https://example.org", "HTTP://WWW.Example.ORG:80/"),
        ("https://example.org/a/", "https://example.org:443/a/index.html"),
        ("https://example.org/?a=1&b=2", "https://example.org/?b=2&fbclid=x&a=1"),
        ("https://bücher.example/", "https://xn--bcher-kva.example/"),
    ],
)
def test_spellings_of_one_url_share_a_key(one, other):
    assert url_key(one) == url_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PT + "MIT", PT + "Mit"),
        (PT + "C%2B%2B", PT + "C"),
        (PT + "Lisboa", "https://en.wikipedia.org/wiki/Lisboa"),
        (PT + "Lisboa", "https://pt.wikipedia.org/w/index.php?title=Lisboa&action=history"),
        ("https://ja.wikipedia.org/wiki/國", "https://ja.wikipedia.org/wiki/国"),
        ("https://example.org/a", "https://example.org/A"),
        ("https://example.org/?id=1", "https://example.org/?id=2"),
        ("https://example.org/a%3Fb", "https://example.org/a?b"),
        ("https://example.org/%D6%D0", "https://example.org/%B9%FA"),
        ("https://example.org:8080/", "https://example.org/"),
    ],
)
def test_different_pages_keep_different_keys(one, other):
    assert url_key(one) != url_key(other)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://news.bbc.co.uk/1", "bbc.co.uk"),
        ("https://user:secret@a.b.example.com:8080/", "example.com"),
        ("https://one.github.io/", "one.github.io"),
        ("http://192.0.2.1:81/x", "192.0.2.1"),
        ("http://localhost/", "localhost"),
    ],
)
def test_site(url, expected):
    assert site(url) == expected


@pytest.mark.parametrize(
    ("url", "title", "words"),
    [
        (PT + "Ge%C3%B3rgia_(pa%C3%ADs)#x", "Geórgia (país)", "Geórgia (país)"),
        (PT + "AC/DC", "AC/DC", "AC/DC"),
        (PT + "Alien:_Covenant", "Alien: Covenant", "Alien: Covenant"),
        (PT + "AT%26amp%3BT_Be%26%2339%3Ber&copy", "AT&T Be'er&copy", "AT&T Be'er&copy"),
        (PT + "File:Lisboa.jpg", "", ""),
        ("https://example.org/2020/barack-obama-12345.html?p=2", "", "barack obama"),
        ("https://example.org/costa_do_marfim/7/", "", "costa do marfim"),
        ("https://example.org/", "", ""),
    ],
)
def test_the_name_in_a_url(url, title, words):
    assert (url_title(url), url_words(url)) == (title, words)


@given(st.text(st.characters(exclude_categories=["C"], exclude_characters="%?#"), min_size=1))
def test_escaping_never_changes_a_key(title):
    for base in (PT, ZH, "https://example.org/"):
        assert url_key(base + quote(title)) == url_key(base + title)


@given(st.sampled_from(["", PT, "http://", "http://[::1]"]), st.text())
def test_any_text_is_survived(start, rest):
    for function in (url_key, site, url_title, url_words):
        assert isinstance(function(start + rest), str)
