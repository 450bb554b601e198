import zipfile

import pytest

from anchortrans import InputError, check, extract
from anchortrans.documents.readers import opening, read_document
from anchortrans.documents.readers.chapters import blocks_of, chapter_called
from fixtures.epub import STORY, book, page

ENCRYPTION = """<encryption xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#">
<EncryptionMethod Algorithm="{}"/></EncryptedData></encryption>"""
EPUB_2 = """<package version="2.0" xmlns="http://www.idpf.org/2007/opf"><manifest>
<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
<item id="a" href="text/all%20of%20it.html" media-type="application/xhtml+xml"/>
<item id="b" href="1.xhtml" media-type="application/xhtml+xml"/>
</manifest><spine toc="ncx"><itemref idref="a"/><itemref idref="b"/></spine></package>"""
POINT = '<navPoint><navLabel><text>{}</text></navLabel><content src="text/all%20of%20it.html#{}"/></navPoint>'


@pytest.fixture
def saved(tmp_path):
    def save(data, name="book.epub"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


def test_a_book_is_read_in_the_order_of_its_spine(saved):
    blocks = read_document(saved(book(STORY)))
    assert [(one.chapter, one.text) for one in blocks] == [
        (title, text) for title, own in STORY.items() for text in own
    ]
    assert [one.line for one in blocks] == list(range(1, 8))
    places = {
        row.name: (row.chapter, row.line) for row in extract(saved(book(STORY), "no extension"), recogniser="light")
    }
    assert (places["London"], places["Mr Darcy"]) == (("The Letter", 3), ("The Visitor", 5))


def test_chapters_may_share_a_file_and_go_on_in_the_next(saved):
    changed = {
        "EPUB/book.opf": EPUB_2,
        "EPUB/toc.ncx": f"<ncx><navMap>{POINT.format('One', 'x')}{POINT.format('Two', 'y')}</navMap></ncx>",
        "EPUB/text/all of it.html": page(
            '<script src="a.js"/><p id="x">First.</p><h2><a id="y"/>II</h2><p>Second.</p>'
        ),
    }
    blocks = read_document(saved(book({"Unlisted": ["Third."]}, changed)))
    assert [(one.chapter, one.text) for one in blocks] == [
        ("One", "First."),
        ("Two", "II"),
        ("Two", "Second."),
        ("Two", "Third."),
    ]


@pytest.mark.parametrize(
    "changed",
    [
        {"META-INF/encryption.xml": ENCRYPTION.format("http://www.w3.org/2001/04/xmlenc#aes128-cbc")},
        {"rights.xml": "<kdrm/>", "EPUB/1.xhtml": bytes(range(255, 0, -1))},
    ],
)
def test_drm_is_refused_by_name(saved, changed):
    with pytest.raises(InputError, match="DRM"):
        read_document(saved(book(STORY, changed)))


def test_an_obfuscated_font_is_no_drm(saved):
    changed = {"META-INF/encryption.xml": ENCRYPTION.format("http://www.idpf.org/2008/embedding")}
    assert read_document(saved(book(STORY, changed))) == read_document(saved(book(STORY)))


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"EPUB/1.xhtml": None}, "lacks EPUB/1.xhtml"),
        ({"EPUB/book.opf": "<package/>"}, "no pages"),
        ({"EPUB/book.opf": ""}, "EPUB"),
    ],
)
def test_a_broken_book_names_the_cause(saved, changed, cause):
    with pytest.raises(InputError, match=cause):
        read_document(saved(book(STORY, changed)))


def test_the_limit_is_on_the_unpacked_text(saved, monkeypatch):
    path = saved(book({str(number): ["word " * 6000] for number in range(4)}))
    monkeypatch.setattr(opening, "MAX_DOCUMENT_BYTES", 100_000)
    assert path.stat().st_size < 100_000 < sum(one.file_size for one in zipfile.ZipFile(path).infolist())
    with pytest.raises(InputError, match="unpacked"):
        read_document(path)


@pytest.mark.parametrize(
    ("name", "ruby"),
    [
        ("a.epub", "<ruby>小鳥遊<rp>(</rp><rt>たかなし</rt><rp>)</rp></ruby>"),
        ("a.epub", "<ruby><rb>小鳥</rb><rb>遊</rb><rt>たか</rt><rt>なし</rt></ruby>"),
        ("a.txt", "｜小鳥遊《たかなし》［＃「小鳥遊」に傍点］"),
    ],
)
def test_ruby_gives_a_names_reading(saved, name, ruby):
    text = f"「おはよう！」と{ruby}さんは笑った。小鳥遊さんは頷いた。小鳥遊さんは黙った。"
    path = saved(book({"一": [text]}) if name.endswith("epub") else text.encode(), name)
    (row,) = extract(path, "ja", recogniser="light")
    assert (row.name, row.reading.replace(" ", ""), row.count) == ("小鳥遊", "たかなし", 3)


def test_a_chapter_holds_its_sections_and_is_told_from_its_namesake(saved):
    one = '<li><a href="3.xhtml">One</a><ol><li><a href="2.xhtml#gone">Morning</a></li></ol></li>'
    parts = f"<li><span>Part I</span><ol>{one}</ol></li>"
    parts += '<li><span>Part II</span><ol><li><a href="1.xhtml">One</a></li></ol></li>'
    pages = {"a": ["First."], "b": ['Sec<span epub:type="pagebreak">5</span>ond.'], "c": ["Third."]}
    blocks = read_document(saved(book(pages, {"EPUB/nav.xhtml": page(f"<nav><ol>{parts}</ol></nav>")})))
    assert [one.text for one in blocks_of(chapter_called("part i one", blocks, ""), blocks)] == ["First.", "Second."]
    with pytest.raises(InputError, match="Part I / One; Part II / One"):
        chapter_called("One", blocks, "")


def test_mr_for_mrs_is_reported(saved):
    terms = saved("name\ttranslation\nMr Dale\tмистер Дейл\nMrs Dale\tмиссис Дейл\n".encode(), "terms.tsv")
    files = (
        saved(b"Mrs Dale sighed.\nMr Dale left.", "a.txt"),
        saved("Мистер Дейл вздохнул.\nДейл ушёл.".encode(), "b.txt"),
    )
    assert [(one.name, one.found) for one in check(*files, to="ru", glossary=terms).problems] == [
        ("Mrs Dale", "мистер Дейл")
    ]


def test_one_chapter_is_checked(saved):
    terms = saved("name\ttranslation\nDarcy\tДарси\nElizabeth\tЭлизабет\n".encode(), "terms.tsv")
    lines = [
        "Это было не письмо. Мистер Дарси сам привёз новости из Лондона.",
        "«Присядете?» — сказала миссис Беннет.",
        "Дарси взглянул на Элизабэт и остался стоять.",
    ]
    files = saved(book(STORY)), saved("\n".join(lines).encode(), "2.txt")
    report = check(*files, to="ru", glossary=terms, chapter="visitor")
    assert [(one.name, one.line, one.problem) for one in report.problems] == [("Elizabeth", 7, "variant")]
    with pytest.raises(InputError, match=r"several chapters.*The Letter; The Visitor"):
        check(*files, to="ru", glossary=terms, chapter="the")
