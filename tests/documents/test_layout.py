"""Where a name begins and ends, whatever the layout of its document."""

import io
import zipfile

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from anchortrans import InputError, extract, extract_lines
from anchortrans.corpus import ReadOptions, expand, read, split
from anchortrans.documents.readers import read_document
from anchortrans.documents.readers.formats import read_as_lines

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PEOPLE = ["Angela Merkel", "Emmanuel Macron"]
BODIES = ["International Monetary Fund", "Food and Agriculture Organization", "Bank for International Settlements"]
IMAGE = "data:image/svg+xml;base64," + "QUJD" * 3_000_000


def srt(*cues, pause=0):
    times = [f"00:00:{at * (1 + pause):02},000 --> 00:00:{at * (1 + pause) + 1:02},000" for at in range(len(cues))]
    return "".join(f"{at + 1}\n{times[at]}\n{cue}\n\n" for at, cue in enumerate(cues))


def vtt(*cues):
    return "WEBVTT\n\n" + srt(*cues).replace(",000", ".000")


def ass(*cues):
    events = "".join(
        f"Dialogue: 0,0:00:0{at}.00,0:00:0{at + 1}.00,Default,,0,0,0,,{cue}\n" for at, cue in enumerate(cues)
    )
    return f"[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n{events}"


def xliff(source):
    return f'<xliff><file source-language="en"><trans-unit><source>{source}</source></trans-unit></file></xliff>'


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(content, style=None, is_hidden=False):
    document = docx.Document()
    if style:
        document.styles.add_style("Base", 1).font.hidden = is_hidden
        document.styles.add_style(style, 1).base_style = document.styles["Base"]
    document.add_paragraph(style=style)._p.extend(parse_xml(f'<w:p xmlns:w="{WORD}">{content}</w:p>'))
    document.save(packed := io.BytesIO())
    return packed.getvalue()


def repacked(data, *changes):
    def changed(text):
        for old, new in changes:
            text = text.replace(old.encode(), new.encode())
        return text

    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(changed(name.encode()).decode(), changed(old.read(name)))
    return packed.getvalue()


def pdf(operators, **encryption):
    def entries(**names):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in names.items()})

    writer, stream = pypdf.PdfWriter(), DecodedStreamObject()
    page = writer.add_blank_page(600, 800)
    font = entries(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Times-Roman"))
    page[NameObject("/Resources")] = entries(Font=entries(F=font))
    stream.set_data(f"BT /F 12 Tf 50 700 Td {operators} ET".encode())
    page.replace_contents(stream)
    if encryption:
        writer.encrypt(owner_password="owner", **encryption)
    writer.write(packed := io.BytesIO())
    return packed.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def names(path, language="en", **options):
    return [row.name for row in extract(path, language, recogniser="light", **options)]


def texts(path):
    return [block.text for block in read_document(path)]


def cases(table):
    return pytest.mark.parametrize(("name", "content"), table.items(), ids=table)


@cases(
    {
        "br.html": "<p>Present:<br>Angela Merkel<br>Emmanuel Macron</p>",
        "tab.txt": "Angela Merkel\tEmmanuel Macron",
        "separator.txt": "Angela Merkel\u2028Emmanuel Macron",
        "list.txt": "Present:\nAngela Merkel\nEmmanuel Macron\n",
        "list.md": "Present:\nAngela Merkel\nEmmanuel Macron\n",
        "hard.md": "We thanked Angela Merkel  \nEmmanuel Macron left.",
        "br.md": "| Present |\n|-|\n| Angela Merkel<br>Emmanuel Macron |",
        "br.docx": word(run("Angela Merkel") + "<w:r><w:br/></w:r>" + run("Emmanuel Macron")),
        "tab.docx": word(run("Angela Merkel") + "<w:r><w:tab/></w:r>" + run("Emmanuel Macron")),
        "lines.srt": srt("Angela Merkel\nEmmanuel Macron"),
        "cues.srt": srt("Angela Merkel", "Emmanuel Macron"),
        "pause.srt": srt("We thanked Angela Merkel", "Emmanuel Macron left.", pause=10),
        "dash.srt": srt("-We thanked Angela Merkel\n-Emmanuel Macron left."),
        "song.srt": srt("We sang for Angela Merkel", "Emmanuel Macron sang too", "And so it went"),
        "voices.vtt": vtt("<v Ann>We thanked Angela Merkel", "<v Bob>Emmanuel Macron left."),
        "list.po": 'msgid "Present:\\nAngela Merkel\\nEmmanuel Macron"\nmsgstr ""\n',
        "code.xlf": xliff('Angela Merkel<x ctype="lb"/>Emmanuel Macron'),
        "br.xlf": xliff("Angela Merkel<ph>&lt;br/></ph>Emmanuel Macron"),
        "unknown.xlf": xliff('Angela Merkel<x id="1"/>Emmanuel Macron'),
    }
)
def test_breaks_separate_names(saved, name, content):
    assert names(saved(name, content)) == PEOPLE


@pytest.mark.parametrize("ending", ["", "\nThey all met again."])
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_list_of_long_names_is_not_wrapped_text(saved, name, ending):
    assert names(saved(name, "\n".join(BODIES) + ending)) == BODIES


def test_the_items_of_a_list_of_names_are_whole_names(saved):
    items = ["Angela Merkel", "Mark Rutte", "Emmanuel Macron", "European Central Bank", "Lisbon", "Microsoft"]
    assert names(saved("a.txt", "Participants\n" + "".join(f"- {item}\n" for item in items))) == items
    assert names(saved("c.txt", "Present:\nMerkel\nMacron\nScholz")) == ["Merkel", "Macron", "Scholz"]
    assert names(saved("b.txt", "Contents\nAnnual Report\nFloods Hit Central Bank\nTerms and Conditions")) == []


@cases(
    {
        "a.txt": "The ministers who met in the spring heard from Angela\nMerkel, who had come by train.",
        "open.txt": "The ministers who met in the spring heard from Angela\nMerkel about the budget",
        "a.md": "We heard from Angela\nMerkel today.",
        "a.html": "<p>We heard from Angela\n\tMerkel today.",
        "lines.srt": srt("We heard from Angela\nMerkel today."),
        "cues.srt": srt("We heard from <i>Angela</i>", "<i>Merkel</i> today."),
        "dots.srt": srt("We heard from Angela...", "...Merkel today."),
        "a.vtt": vtt("<v Ann>We heard from Angela", "<v Ann>Merkel today."),
        "a.ass": ass("We heard from Angela", "Merkel today."),
        "a.xlf": xliff("We heard from Angela\n\t\t<x/>Merkel today."),
        "a.pdf": pdf("(The ministers who met in the spring heard from Angela) Tj 0 -14 Td (Merkel today.) Tj"),
    }
)
def test_a_name_over_two_lines_or_cues_is_one(saved, name, content):
    assert names(saved(name, content)) == ["Angela Merkel"]


def test_a_wrap_in_a_word_stands_for_no_space(saved):
    path = saved("a.txt", "きのうの会議には、首相をつとめたアンゲラ・メル\nケルがフランスから出席した。")
    assert [(row.name, row.line) for row in extract(path, "ja", recogniser="light")] == [
        ("アンゲラ・メルケル", 1),
        ("フランス", 2),
    ]
    assert names(saved("b.txt", "The ministers who met in the spring heard from Ban Ki-\nmoon today.")) == [
        "Ban Ki-moon"
    ]


def test_joined_cues_keep_their_numbers(saved):
    path = saved("a.srt", srt("Hello.", "We heard\nfrom Angela", "Merkel in Lisbon."))
    assert [(row.name, row.line) for row in extract(path, recogniser="light")] == [("Angela Merkel", 2), ("Lisbon", 3)]
    assert read_as_lines(path, "en", None) == ["Hello.", "We heard from Angela", "Merkel in Lisbon."]


def test_lines_give_names_as_they_stand():
    lines = ["Angela Merkel\tEmmanuel Macron", "We flew to Ams\xadter\xaddam and to Peru."]
    assert extract_lines(lines, recogniser="light") == [PEOPLE, ["Ams\xadter\xaddam", "Peru"]]


RAISED = '<w:vertAlign w:val="superscript"/>'
OWN_MARK = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>xy</w:t></w:r>'


@cases(
    {
        "shy.html": "<p>To Ams&shy;ter&shy;dam.",
        "shy.txt": "To Ams\xadter\u200bdam.",
        "note.html": '<p>To Amsterdam<sup><a href="#n">[a]</a></sup><sup>b</sup><a href="#n">12</a>.',
        "hidden.html": '<p>To Amster<span style="display: none">Not</span><b hidden>Shown</b><del>Gone</del>dam.',
        "sheet.html": "<style>.a, p > i {display: none} p::after, :odd( {display: none}</style>"
        '<p>To Amster<span class="b a">Not</span><i>Shown</i>dam.',
        "tab.html": "<style>body, .tab {display: none} .tab.open {display: block} @media print {p {display: none}}"
        '</style><p class="tab">To Amsterdam.',
        "colour.txt": "To \x1b[01;31m\x1b[KAmsterdam\x1b[m\x1b[K.",
        "note.md": "To Amsterdam[^Harbour]<sup>2</sup>.",
        "hidden.md": 'To <ruby>Amster<rt>Reading</ruby><span style="display:none">Not</span>dam.',
        "image.md": f"To Amsterdam.![]({IMAGE})",
        "image.html": f'<p>To <img src="{IMAGE}">Amsterdam.',
        "note.docx": word(run("To Amsterdam") + run("12", RAISED) + OWN_MARK + run(".")),
        "hidden.docx": word(run("To Amster") + run("Not", "<w:vanish/>") + run("dam.", '<w:vanish w:val="0"/>')),
        "ruby.docx": word(
            f"<w:r><w:ruby><w:rt>{run('Reading')}</w:rt><w:rubyBase>{run('To Amsterdam.')}</w:rubyBase></w:ruby></w:r>"
        ),
        "ruby.vtt": vtt("To <ruby>Amster<rt>Reading</rt>dam<rt>Open</ruby>."),
        "blank.vtt": vtt(" \nTo\n\nAmsterdam.\n\nNOTE By Bob\n\nAnd Ann"),
        "header.vtt": "WEBVTT\nKind: captions\n00:01.000 --> 00:02.000\nTo Amsterdam.",
        "drawing.ass": ass(r"{\p1}m 0 0 l 9 9", r"{\an8\p2}m 0 0 l 9 9{\p0}To {\pos(1,2)}Amsterdam."),
        "note.pdf": pdf("(To Amsterdam) Tj /F 7 Tf 70 4 Td (12) Tj /F 12 Tf 7 -4 Td (.) Tj"),
    }
)
def test_what_is_not_text_is_no_part_of_a_name(saved, name, content):
    assert texts(saved(name, content)) == ["To Amsterdam."]


def test_raised_letters_and_ligatures_are_letters(saved):
    assert texts(saved("a.html", "<p>M<sup>c</sup>Donald on the 1<sup>st</sup>")) == ["McDonald on the 1st"]
    assert texts(saved("a.pdf", pdf(r"(To Shef\256eld.) Tj"))) == ["To Sheffield."]


@pytest.mark.parametrize(
    ("style", "is_hidden", "is_read"),
    [
        ("Code of Conduct", False, True),
        ("Postcode", False, True),
        ("Source Code", False, False),
        ("Aside", True, False),
    ],
)
def test_a_style_makes_code_by_its_whole_name_and_may_hide_text(saved, style, is_hidden, is_read):
    assert texts(saved("a.docx", word(run("To Oslo."), style, is_hidden))) == ["To Oslo."] * is_read


@cases(
    {
        "online.docx": repacked(word(run("To Oslo.")), ("document.xml", "document2.xml")),
        "strict.docx": repacked(
            word(run("To Oslo.") + run("Not", "<w:vanish/>")),
            (WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main"),
            ("schemas.openxmlformats.org/officeDocument/2006/", "purl.oclc.org/ooxml/officeDocument/"),
        ),
        "128.pdf": pdf("(To Oslo.) Tj", user_password="", algorithm="AES-128"),
        "256.pdf": pdf("(To Oslo.) Tj", user_password="", algorithm="AES-256"),
        "image.md": f"To Oslo.![]({IMAGE})",
    }
)
def test_ordinary_files_open_for_extract_and_index(saved, name, content):
    path = saved(name, content)
    assert texts(path) == pages(path) == ["To Oslo."]


def test_a_pdf_with_a_password_is_refused(saved):
    with pytest.raises(InputError, match="needs a password"):
        read_document(saved("a.pdf", pdf("(To Oslo.) Tj", user_password="secret", algorithm="AES-128")))


def pages(path, **chosen):
    options = ReadOptions("pt", **chosen)
    parts = (part for source in expand([path], options) for part in split(source, 1))
    return sorted(page.text.strip() for part in parts for page in read(part, options) if page.text)


def test_the_encoding_is_for_the_files_that_declare_none(saved, tmp_path):
    sentence = "Fomos a São Paulo."
    saved("a.txt", sentence.encode("cp1252"))
    saved("b.html", f"<p>{sentence}".encode("cp1252"))
    saved("c.html", f"<meta charset=utf-8><p>{sentence}")
    saved("d.vtt", vtt(sentence))
    saved("e.md", sentence.encode("utf-16"))
    rows = extract(tmp_path, "pt", recogniser="light", encoding="cp1252")
    assert [(row.name, row.count) for row in rows] == [("São Paulo", 5)]
    assert pages(tmp_path, encoding="cp1252") == [sentence] * 5


def test_the_other_files_of_a_folder_are_named(saved, tmp_path, caplog):
    for name in ("a.txt", "b.odt", "c.xml", ".hidden", "~$a.docx"):
        saved(name, "We saw Peru.")
    assert [row.count for row in extract(tmp_path, recogniser="light")] == [1]
    assert "no known format: b.odt, c.xml." in caplog.text
