import os
import shutil

import pytest

from anchortrans import limits
from anchortrans.backends.local import LocalIndex
from anchortrans.index import Index, build_index
from anchortrans.index.query.quotes import sentence_with
from anchortrans.records import Passage, Query, Usage
from tests.index.corpora import dump, warc

WIKI = "https://zh.wikipedia.org/wiki/"
PAGES = {
    "甲": "天气很好。思科发布了路由器！然后下雨。",
    "乙": "思科很大。\n他在思科，也就是 Cisco 工作。",
    "丙": "華為與思科。",
}


@pytest.fixture
def folder(tmp_path):
    build_index([dump(tmp_path / "zh.xml", PAGES, "zh")], tmp_path / "index", "zh")
    return tmp_path / "index"


def test_usages_count_pages_and_quote_the_name_first(folder):
    cisco, huawei = LocalIndex(folder).usages(["西斯科", "思科", "", "华为"], Query("Cisco", "en", "zh"))
    assert (cisco.phrase, cisco.documents) == ("思科", 3)
    assert cisco.passages == (Passage("他在思科，也就是 Cisco 工作。", WIKI + "乙"),)
    assert huawei == Usage("华为", 1, (Passage("華為與思科。", WIKI + "丙"),))
    assert LocalIndex(folder).usages(["思科"], Query("Cisco", "en", "ja")) == []


def test_outside_an_encyclopedia_several_pages_are_quoted(tmp_path):
    crawl = warc(
        tmp_path / "zh.warc", {f"https://a.example/{n}": f"<p>{text}" for n, text in enumerate(PAGES.values())}
    )
    build_index([crawl], tmp_path / "index", "zh")
    [cisco] = Index(tmp_path / "index").usages(["思科"], "Cisco")
    assert cisco.passages[0].text == "他在思科，也就是 Cisco 工作。"
    assert {passage.text for passage in cisco.passages[1:]} == {"思科发布了路由器！", "華為與思科。"}


def test_a_page_that_was_read_twice_is_one_document(tmp_path):
    files = [warc(tmp_path / f"{n}.warc", {"https://a.example/": f"<p>Em Faro, dia {n}."}) for n in range(2)]
    build_index(files, tmp_path / "index", "pt")
    [usage] = Index(tmp_path / "index").usages(["faro"])
    assert (usage.documents, len(usage.passages)) == (1, 1)


def test_without_its_sources_an_index_counts_but_does_not_quote(folder):
    shutil.rmtree(folder / "sources")
    assert Index(folder).usages(["思科"]) == [Usage("思科", 3)]


def test_nothing_is_written_to_an_index_that_is_read_only(folder, monkeypatch):
    for lock in folder.rglob("*.lock"):
        lock.unlink()
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    assert Index(folder).usages(["华为"])[0].passages
    assert not list(folder.rglob("*.lock"))


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        ("Bush", "Choveu muito. O Sr. George W. Bush chegou. Fim.", "O Sr. George W. Bush chegou."),
        ("Sao Paulo", "Um.\nEm SÃO PAULO choveu", "Em SÃO PAULO choveu"),
        ("Faro", "O Farol caiu. Faro ficou.", "Faro ficou."),
        ("华为", "中华。为什么", None),
    ],
)
def test_sentences(phrase, text, expected):
    found = sentence_with(phrase, text, "")
    assert (found and found.text) == expected


@pytest.mark.parametrize("before", [0, 95, 99, 100, 150, 1000])
def test_a_long_sentence_is_cut_around_the_phrase(before):
    found = sentence_with("Vila Real", "uma " * before + "Vila Real" + " dois" * 200, "")
    assert "Vila Real" in found.text
    assert len(found.text) <= limits.MAX_QUOTE_CHARS
    assert set(found.text.split()) <= {"uma", "Vila", "Real", "dois"}
