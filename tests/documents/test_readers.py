import gzip
import zipfile
from pathlib import Path

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from matplotlib.figure import Figure

from anchortrans import InputError
from anchortrans.documents.readers import Block, aligned_lines, opening, read_document, read_segments

TMX = """<?xml version="1.0"?><tmx version="1.4"><header srclang="EN-us"/><body>
<tu><tuv xml:lang="EN-US"><seg>To <bpt i="1">&lt;b></bpt>Oslo<ept i="1">&lt;/b></ept>.</seg></tuv>
<tuv xml:lang="zh-CN"><seg>去奥斯陆。</seg></tuv><tuv xml:lang="zh-TW"><seg>去奧斯陸。</seg></tuv></tu>
<tu><tuv xml:lang="EN-US"><seg>From Lima.</seg></tuv></tu></body></tmx>"""
XLIFF_1 = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="zh-CN"><body><group>
<trans-unit id="a"><source>To <g id="1">Oslo</g>.</source><target>去奥斯陆。</target><note>Ask Ann</note>
<alt-trans><target>别的</target></alt-trans></trans-unit></group>
<trans-unit id="b"><source>From Lima.</source></trans-unit>
<trans-unit id="c" translate="no"><source>Keep Out</source></trans-unit></body></file></xliff>"""
XLIFF_2 = """<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="zh"><file id="f">
<unit id="a"><segment><source>To <pc id="1">Oslo</pc>.</source><target>去奥斯陆。</target></segment>
<segment><source>From Lima.</source></segment></unit></file></xliff>"""
PO = """msgid ""
msgstr "Language: zh_CN\\nContent-Type: text/plain; charset=UTF-8\\n"

#. Ask Ann
msgid "To Oslo."
msgstr "去奥斯陆。"

#, fuzzy
msgid "From Lima."
msgstr "从罗马。"

#~ msgid "Old Town"
#~ msgstr "老城"
"""
BILINGUAL = {"a.tmx": TMX, "a.xlf": XLIFF_1, "b.XLIFF": XLIFF_2, "a.po": PO}
DOCUMENTS = BILINGUAL | {
    "a.txt": "To Oslo.\n\nFrom Lima.\n",
    "a.md": "---\ntitle: Hidden Title\n---\n# To *Oslo*.\n\n```\nCode Here\n```\n- From [Lima](http://x.test/Peru).\n",
    "a.html": "<html><style>A {}</style><h1>To <b>Os</b>lo.</h1><script>Var</script><!-- No --><p>From\nLima.<pre>X",
    "page": "<!DOCTYPE html><p>To Oslo.<p hidden>Not Shown<p>From&nbsp;Lima.",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nTo\n<i>Oslo</i>.\n\n2\n00:00:03,000 --> 00:00:04,000\nFrom Lima.\n",
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000 align:start\n<v Ann>To Oslo.\n\nNOTE By Bob\n\n"
    "Second Cue\n00:03.000 --> 00:04.000\nFrom Lima.\n",
}


def saved(folder: Path, name: str, content: str | bytes) -> Path:
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def texts(path: Path, **options: str) -> list[str]:
    return [block.text for block in read_document(path, **options)]


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.parametrize("windows", [False, True])
def test_each_format_gives_its_prose_alone(tmp_path, name, windows):
    content = "\ufeff" + DOCUMENTS[name].replace("\n", "\r\n") if windows else DOCUMENTS[name]
    assert texts(saved(tmp_path, name, content)) == ["To Oslo.", "From Lima."]


@pytest.mark.parametrize("name", BILINGUAL)
def test_segments_come_in_either_direction(tmp_path, name):
    path = saved(tmp_path, name, BILINGUAL[name])
    assert list(read_segments(path, "en", "zh")) == [(1, "To Oslo.", "去奥斯陆。"), (2, "From Lima.", "")]
    assert list(read_segments(path, "zh", "en")) == [(1, "去奥斯陆。", "To Oslo.")]
    with pytest.raises(InputError, match="no segments from en to ja"):
        list(read_segments(path, "en", "ja"))


def test_the_nearest_variety_is_chosen_from_a_packed_memory(tmp_path):
    with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
        archive.writestr("m.tmx", TMX)
    for path in (tmp_path / "m.zip", saved(tmp_path, "m.tmx.gz", gzip.compress(TMX.encode()))):
        assert next(read_segments(path, "en", "zh-Hant")).target == "去奧斯陸。"


def test_inline_code_parts_the_words_around_it(tmp_path):
    assert texts(saved(tmp_path, "a.md", "Ask Ann `Foo` Lee <kbd>Ctrl</kbd>")) == ["Ask Ann … Lee …"]


def test_html_is_read_in_the_encoding_that_it_declares(tmp_path):
    assert texts(saved(tmp_path, "a.htm", "<meta charset=shift_jis><p>東京".encode("shift_jis"))) == ["東京"]


def test_wrapped_lines_are_joined_and_keep_their_numbers(tmp_path):
    text = "Report\n\nThe ministers who met in the spring heard from Angela\nMerkel, who had come by train.\n"
    heading, paragraph = read_document(saved(tmp_path, "a.txt", text))
    assert heading == Block(1, "Report")
    assert paragraph.line_at(paragraph.text.index("Merkel")) == 4
    assert "Angela\nMerkel" in paragraph.text


def test_docx_has_tables_headers_and_tracked_insertions(tmp_path):
    document = docx.Document()
    changes = '<w:ins xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:r><w:t>Oslo.</w:t>'
    document.add_paragraph("To ")
    document.element.body[0].append(
        parse_xml(f"{changes}</w:r><w:del><w:r><w:delText>Rome</w:delText></w:r></w:del></w:ins>")
    )
    document.add_table(1, 1).cell(0, 0).text = "From Lima."
    document.sections[0].header.paragraphs[0].text = "Acme"
    document.save(tmp_path / "a.docx")
    assert texts(tmp_path / "a.docx") == ["To Oslo.", "From Lima.", "Acme"]


@pytest.mark.slow
def test_a_pdf_needs_a_text_layer(tmp_path):
    figure = Figure()
    figure.text(0.1, 0.5, "They went to Copen-\nhagen by sea.")
    figure.savefig(tmp_path / "a.pdf")
    assert " ".join(texts(tmp_path / "a.pdf")).split() == ["They", "went", "to", "Copenhagen", "by", "sea."]
    writer = pypdf.PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match=r"scan.*OCR"):
        read_document(tmp_path / "scan.pdf")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.docx", b"not a zip", "as DOCX"),
        ("a.docx", b"PK\x03\x04cut off", "zip, DOCX or EPUB"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "old or protected Office"),
        ("a.pdf", b"%PDF-1.4 cut off", "as PDF"),
        ("a.tmx", TMX[:200], "as TMX"),
        ("a.tmx", XLIFF_1, "starts with <xliff>"),
        ("a.po", "no entry here", "as PO"),
        ("a.srt", "no cue here", "as subtitles"),
        ("a.txt", b"Caf\xe9", "--encoding"),
        ("a.html", "<div>" * 5000 + "Oslo", "to its end"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read_document(saved(tmp_path, name, content))


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MAX_DOCUMENT_BYTES", 1000)
    with pytest.raises(InputError, match="larger than"):
        read_document(saved(tmp_path, "a.txt.gz", gzip.compress(b"a " * 1000)))


def test_aligned_lines_must_be_as_many(tmp_path):
    source = saved(tmp_path, "a.en", "One\n\nTwo\n\n")
    assert list(aligned_lines(source, saved(tmp_path, "a.pt", "Um\n\nDois"))) == [(1, "One", "Um"), (3, "Two", "Dois")]
    with pytest.raises(InputError, match="pt has fewer lines"):
        list(aligned_lines(source, saved(tmp_path, "b.pt", "Um\n")))
