"""The form that people write: the user's own, the region's, the everyday one, and one built by analogy."""

import pytest

from anchortrans import Source, Translator
from anchortrans.index import build_index
from anchortrans.model.reasons import standing
from tests.identity.conftest import _table

TITLES = """
Ipswich Town F.C.|ORG|50|伊普斯维奇城足球俱乐部
Great Britain|LOC|150|大不列颠岛
Long Island|LOC|70|长岛
Isle of Man|LOC|130|马恩岛
Loch Ness|LOC|70|尼斯湖
Nile|LOC|150|尼罗河
Pacific Ocean|LOC|200|太平洋
Labour Party (UK)|ORG|70|工党
Theresa May|PER|60|文翠珊
Rowan Atkinson|PER|70|路雲·雅堅遜
Roy Keane|PER|50|萊·堅尼
West Virginia|LOC|130|西維吉尼亞州
Sergey Sokolov|PER|30|謝爾蓋·索科洛夫
Chris Rock|PER|50|基斯·洛克
Johnny English||40|特務戇J
Shortcuts||20|银色·性·男女
Blue Dock|LOC|40|蓝色码头
India|LOC|230|印度
Bank of Japan|ORG|30|日本银行
Bank of Korea|ORG|20|韩国银行
Bank of Italy|ORG|20|意大利银行
Bank of Spain|ORG|20|西班牙银行
Government of Japan|ORG|20|日本政府
Government of Italy|ORG|20|意大利政府
Government of Spain|ORG|20|西班牙政府
Government of Korea|ORG|20|韩国政府
Government of India|ORG|20|印度政府
"""
ALIASES = "\nTheresa May|zh|特雷莎·梅\nPacific Ocean|en|Pacific"


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("usage")
    return [
        _table(folder / "t.tsv", "en|type|languages|zh", TITLES),
        _table(folder / "a.tsv", "en|language|alias", ALIASES),
    ]


@pytest.fixture(scope="module")
def public(tables):
    build_index(tables, folder := tables[0].parent / "index", "zh", workers=1)
    return folder


def look_up(index, name, type=None, to="zh-CN", **settings):
    with Translator(to, Source(index=index), **settings) as translator:
        return translator.lookup(name, type)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ipswich Town", "伊普斯维奇城"),
        ("Ipswich Town F.C.", "伊普斯维奇城足球俱乐部"),
        ("Great Britain", "大不列颠"),
        ("Long Island", "长岛"),
        ("Isle of Man", "马恩岛"),
        ("Loch Ness", "尼斯湖"),
        ("Nile", "尼罗河"),
        ("Pacific", "太平洋"),
        ("Hong Kong", "香港"),
        ("Macau", "澳门"),
        ("Hiroshima", "广岛"),
    ],
)
def test_a_mention_goes_without_the_generic_words_that_it_lacks(public, name, text):
    assert look_up(public, name).translation == text


@pytest.mark.parametrize(
    ("name", "type", "converted"),
    [
        ("Theresa May", "PER", "文翠珊"),
        ("Rowan Atkinson", "PER", "路云·雅坚逊"),
        ("Roy Keane", "PER", "莱·坚尼"),
        ("West Virginia", "LOC", "西维吉尼亚州"),
        ("Chris Rock", "PER", "基斯·洛克"),
        ("Johnny English", None, "特务戆J"),
    ],
)
def test_another_regions_spelling_is_never_found(public, name, type, converted):
    result = look_up(public, name, type)
    assert result.translation
    assert (result.translation, result.status) != (converted, "found")


def test_an_ending_that_every_link_has_stays(tmp_path):
    links = "".join(f"\nhttps://site.test/{n}|ナイル川|https://ja.wikipedia.org/wiki/ナイル川" for n in range(12))
    files = [
        _table(tmp_path / "t.tsv", "en|type|languages|ja", "\nNile|LOC|150|ナイル川"),
        _table(tmp_path / "l.tsv", "source_url|anchor|target_url", links),
    ]
    build_index(files, tmp_path / "index", "ja", workers=1)
    assert look_up(tmp_path / "index", "Nile", to="ja").translation == "ナイル川"


def test_a_converted_title_that_this_region_spells_alike_is_the_answer(public):
    result = look_up(public, "Sergey Sokolov", "PER")
    assert (result.translation, result.method) == ("谢尔盖·索科洛夫", "bridge")


def test_the_other_region_keeps_its_own_spelling(public):
    assert look_up(public, "Rowan Atkinson", "PER", "zh-HK").translation == "路雲·雅堅遜"


@pytest.mark.parametrize("form", ["usage", "title"])
def test_plain_chinese_is_simplified(public, form):
    assert look_up(public, "Sergey Sokolov", "PER", "zh", form=form).translation == "谢尔盖·索科洛夫"


def test_a_japanese_name_has_its_own_order_and_no_separator():
    text = Translator("ja", Source(offline=True)).lookup("Nobu Shirase", "PER").candidates[0].text
    assert (text[:2], "・" in text) == ("白瀬", False)


@pytest.mark.parametrize("is_one_index", [True, False])
@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("own.tsv", "en\tzh\nShortcuts\t快捷方式\nBlue Dock\t碧湾港\n"),
        (
            "own.po",
            'msgid ""\nmsgstr "Language: zh\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
            'msgid "Shortcuts"\nmsgstr "快捷方式"\n\nmsgid "Add to Shortcuts"\nmsgstr "添加到快捷方式"\n\n'
            'msgid "Blue Dock"\nmsgstr "碧湾港"\n\nmsgid "Open Blue Dock now."\nmsgstr "立即打开碧湾港。"\n',
        ),
    ],
)
def test_the_users_own_translation_comes_first(tables, public, tmp_path, file, content, is_one_index):
    (tmp_path / file).write_text(content, encoding="utf-8")
    build_index([*tables * is_one_index, tmp_path / file], tmp_path / "own", "zh", workers=1)
    for name, own, usual in (("Shortcuts", "快捷方式", "银色·性·男女"), ("Blue Dock", "碧湾港", "蓝色码头")):
        result = look_up([*[public] * (not is_one_index), tmp_path / "own"], name)
        assert (result.translation, result.status) == (own, "found")
        assert f"Public sources have {usual}." in result.notes[0]


def test_a_real_memory_outweighs_a_public_namesake(shared, public, tmp_path):
    build_index([shared / "documents/samples/focus-ios-zh-CN.xliff"], tmp_path / "own", "zh", workers=1)
    result = look_up([public, tmp_path / "own"], "Shortcuts")
    assert (result.translation, result.status, result.method, result.entity) == ("快捷方式", "found", "memory", None)


def test_a_described_name_is_guessed_by_analogy_and_shows_its_titles(public):
    result = look_up(public, "Bank of India", "ORG")
    best = result.candidates[0]
    assert (result.translation, result.status, best.proposer) == ("印度银行", "guessed", "analogy")
    assert {one.kind for one in best.evidence} == {"analogy"}
    assert any(one.original.startswith("Bank of") for one in best.evidence)
    assert standing(best, result) == "unattested"
