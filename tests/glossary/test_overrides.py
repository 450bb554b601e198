from dataclasses import replace

import pytest
from translate.storage import tbx, tmx

from anchortrans.errors import InputError
from anchortrans.glossary import build_glossary
from anchortrans.glossary.decisions import record_decision
from anchortrans.glossary.rulings import Decision, Subject
from anchortrans.glossary.termbases import read_termbase
from anchortrans.records import Entry, Identity
from tests.glossary.fakes import FakeTranslator, read_jsonl


@pytest.fixture
def overridden(tmp_path):
    def run(names, terms, suffix=".csv"):
        (tmp_path / "names.csv").write_text(names, encoding="utf-8")
        (tmp_path / f"terms{suffix}").write_bytes(terms if isinstance(terms, bytes) else terms.encode())
        translator, output = FakeTranslator(), tmp_path / "out.jsonl"
        build_glossary(tmp_path / "names.csv", translator, output, overrides=tmp_path / f"terms{suffix}")
        rows = read_jsonl(output)
        assert translator.asked == [row["name"] for row in rows if row["method"] != "override"]
        return [(row["translation"], row["status"], row["method"]) for row in rows]

    return run


@pytest.mark.parametrize("header", ["Name,Translation\n", "source,target\n", "en,zh\n", ""])
def test_overrides_win_and_are_not_looked_up(overridden, header):
    rows = overridden("name\nOBAMA\nBob\n", f"{header}Obama,欧巴马\nBob,\n")
    assert rows == [("欧巴马", "found", "override"), ("boB", "found", None)]


def test_the_term_that_fits_best_is_taken(overridden):
    terms = "name,type,hint,translation\nGeorgia,LOC,,格鲁吉亚\nGeorgia,LOC,state,佐治亚州\nUS,,,美国\nUs,,,我们\n"
    rows = overridden("name,type,hint\nGeorgia,LOC,\nGeorgia,,state\nGeorgia,PER,\nUs,ORG,\n", terms)
    assert [translation for translation, _, _ in rows] == ["格鲁吉亚", "佐治亚州", "aigroeG", "我们"]


def test_terms_that_disagree_are_left_for_review(overridden):
    assert overridden("name\nA\n", "name,translation\nA,甲\nA,乙\n") == [("甲", "ambiguous", "override")]


def test_files_from_another_writer(overridden):
    memory, termbase = tmx.tmxfile(), tbx.tbxfile(sourcelanguage="zh-CN", targetlanguage="en-US")
    memory.addtranslation("电话电报", "zh-CN", "AT&T", "EN-us")
    unit = termbase.addsourceunit("")
    unit.setsource("电话电报", "zh-CN")
    unit.settarget("AT&T", "en-US")
    for store, suffix in ((memory, ".tmx"), (termbase, ".tbx")):
        assert overridden("name\nAT&T\n", bytes(store), suffix) == [("电话电报", "found", "override")]


TBX3 = """<tbx type="TBX-Basic" style="dca" xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2"><text><body>
<conceptEntry id="c1">
 <langSec xml:lang="zh-TW"><termSec><term>歐巴馬</term></termSec></langSec>
 <langSec xml:lang="pt-BR"><termSec><term>Obama (BR)</term></termSec></langSec>
 <langSec xml:lang="zh-CN">
  <termSec><term>奥巴玛</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec>
  <termSec><term>欧巴马</term><termNote type="administrativeStatus">admittedTerm-admn-sts</termNote></termSec>
  <termSec><term>奥巴马</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termSec>
 </langSec>
 <langSec xml:lang="en"><termSec><term>Obama</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""


@pytest.mark.parametrize(
    ("target", "expected"),
    [("zh", ["奥巴马", "欧巴马"]), ("zh-Hans", ["奥巴马", "欧巴马"]), ("zh-Hant", ["歐巴馬"]), ("pt", ["Obama (BR)"])],
)
def test_languages_are_chosen_by_tag_and_terms_by_status(tmp_path, target, expected):
    (tmp_path / "terms.tbx").write_text(TBX3, encoding="utf-8")
    assert list(read_termbase(tmp_path / "terms.tbx", "en", target)) == [("Obama", expected)]


@pytest.mark.parametrize("target", ["ja", "pt-PT", None])
def test_a_missing_language_is_named(tmp_path, target):
    (tmp_path / "terms.tbx").write_text(TBX3, encoding="utf-8")
    with pytest.raises(InputError, match="Its languages are: en, pt-BR, zh-CN, zh-TW"):
        list(read_termbase(tmp_path / "terms.tbx", "en", target))


def test_formatting_codes_and_outside_entities_stay_out_of_terms(overridden, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    memory = f"""<!DOCTYPE tmx [<!ENTITY outside SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><tmx><body><tu>
    <tuv xml:lang="en"><seg><bpt i="1">&lt;b></bpt>A<ept i="1">&lt;/b></ept></seg></tuv>
    <tuv xml:lang="zh"><seg><hi>甲</hi>&outside;</seg></tuv></tu></body></tmx>"""
    assert overridden("name\nA\n", memory, ".tmx") == [("甲", "found", "override")]


def test_broken_xml_names_its_line(overridden):
    with pytest.raises(InputError, match=r"not well-formed XML.*line 2"):
        overridden("name\nA\n", "<tmx>\n<body></tmx>", ".tmx")


@pytest.mark.parametrize(
    ("decided", "context", "meant", "applies"),
    [
        ("Q1", "", "Q1", True),
        ("Q1", "In Velm.", "Q2", False),
        ("Q1", "In Velm.", "", False),
        ("", "In Velm.", "", True),
        ("", "", "", False),
    ],
)
def test_a_decision_follows_its_entity_to_a_row_of_another_type(tmp_path, decided, context, meant, applies):
    class Identifying(FakeTranslator):
        def lookup_many(self, entries):
            return (replace(one, entity=Identity(meant, "") if meant else None) for one in super().lookup_many(entries))

    log, names, output = (tmp_path / name for name in ("a.decisions.jsonl", "names.csv", "out.jsonl"))
    subject = Subject(Entry("Velm", "LOC", context=context), "en", "zh")
    record_decision(log, Decision(subject, "approve", "维尔姆", entity=decided))
    names.write_text("name,type\nVelm,ORG\n")
    report = build_glossary(names, Identifying(), output, overrides=log)
    assert (read_jsonl(output)[0]["translation"], report.overridden) == (("维尔姆", 1) if applies else ("mleV", 0))


def test_colour_codes_are_no_part_of_a_cell(overridden):
    terms = "\x1b[1mname\x1b[0m,translation\n\x1b[31mObama\x1b[0m,\x1b[32m欧巴马\x1b[0m\n"
    assert overridden("name\n\x1b[01;31mObama\x1b[m\n", terms) == [("欧巴马", "found", "override")]
