"""The form that people write: the user's own, the region's, the everyday one, and one built by analogy."""

import pytest

from anchortrans import Source, Translator
from anchortrans.index import build_index
from anchortrans.model.reasons import standing
from tests.identity.conftest import _table

TITLES = """
Ipswich Town F.C.|ORG|50|伊普斯维奇城足球俱乐部
Alloa Athletic F.C.|ORG|9|艾洛亚竞技足球俱乐部
Washington (state)|LOC|87|华盛顿州
Macedonia (Roman province)|LOC|30|马其顿行省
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
Kanye West|PER|46|肯伊·威斯特
James Watt|PER|90|詹姆斯·瓦特
Colorado Rockies|ORG|16|科羅拉多落磯
Harvard University|ORG|90|哈佛大學
Stanford University|ORG|70|史丹佛大學
Massachusetts|LOC|90|麻薩諸塞州
District of Columbia|LOC|93|哥伦比亚特区
Donald Trump|PER|39|唐納德·川普
Judd Trump|PER|22|朱德·特鲁姆普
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
ALIASES = """
Theresa May|zh|特雷莎·梅
Pacific Ocean|en|Pacific
Stanford University|zh|斯坦福大学
Massachusetts|zh|麻萨诸塞州
Massachusetts|zh|马萨诸塞州
District of Columbia|en|D.C.
District of Columbia|zh|華府
Donald Trump|en|Trump
Donald Trump|zh|唐纳德·特朗普
"""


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
        ("Alloa Athletic", "艾洛亚竞技"),
        ("Washington", "华盛顿"),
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
        ("Kanye West", "PER", "肯伊·威斯特"),
        ("Colorado Rockies", "ORG", "科罗拉多落矶"),
    ],
)
def test_another_regions_spelling_is_never_found(public, name, type, converted):
    result = look_up(public, name, type)
    assert result.translation
    assert (result.translation, result.status) != (converted, "found")


@pytest.mark.parametrize(("name", "text"), [("James Watt", "詹姆斯·瓦特"), ("Harvard University", "哈佛大学")])
def test_a_name_that_every_region_spells_alike_is_found(public, name, text):
    result = look_up(public, name)
    assert (result.translation, result.status) == (text, "found")


@pytest.mark.parametrize(
    ("name", "type", "text"),
    [
        ("Stanford University", "ORG", "斯坦福大学"),
        ("Massachusetts", "LOC", "马萨诸塞州"),
        ("D.C.", "LOC", "哥伦比亚特区"),
        ("Trump", "PER", "特朗普"),
    ],
)
def test_this_regions_name_comes_before_anothers(public, name, type, text):
    assert look_up(public, name, type).translation == text


def test_no_scrap_of_a_generic_word_is_left(public):
    assert "马其顿行" not in [one.text for one in look_up(public, "Macedonia", "LOC").candidates]


def linked_index(folder, code, row, linked=""):
    title = linked or row.rpartition("|")[2]
    links = "".join(f"\nhttps://site.test/{n}|{title}|https://{code}.wikipedia.org/wiki/{title}" for n in range(12))
    files = [
        _table(folder / "t.tsv", f"en|type|languages|{code}", f"\n{row}"),
        _table(folder / "a.tsv", "en|language|alias", "\nPrinceton University|en|Princeton"),
        _table(folder / "l.tsv", "source_url|anchor|target_url", links),
    ]
    build_index(files, folder / "index", code, workers=1)
    return folder / "index"


def test_an_ending_that_every_link_has_stays(tmp_path):
    assert look_up(linked_index(tmp_path, "ja", "Nile|LOC|150|ナイル川"), "Nile", to="ja").translation == "ナイル川"


def test_an_ending_that_the_name_leaves_out_goes_whatever_the_links_say(tmp_path):
    index = linked_index(tmp_path, "zh", "Ipswich Town F.C.|ORG|50|伊普斯维奇城足球俱乐部")
    assert look_up(index, "Ipswich Town", "ORG").translation == "伊普斯维奇城"


def test_a_longer_title_is_no_rival_of_a_short_form(tmp_path):
    index = linked_index(tmp_path, "zh", "Princeton University|ORG|55|普林斯顿大学", "普林斯顿高等研究院")
    result = look_up(index, "Princeton", "ORG")
    assert result.translation == "普林斯顿"
    assert "普林斯顿高等研究院" not in [one.text for one in result.candidates]


def test_a_body_is_not_cut_down_to_an_ordinary_word(tmp_path):
    rows = """
Labour Party (UK)|ORG|70|労働党 (イギリス)
Labour law||40|労働法
Labour movement||40|労働運動
Labour economics||40|労働経済学
Labour Day||40|労働者の日
"""
    files = [
        _table(tmp_path / "t.tsv", "en|type|languages|ja", rows),
        _table(tmp_path / "a.tsv", "en|language|alias", "\nLabour Party (UK)|en|Labour"),
    ]
    build_index(files, tmp_path / "index", "ja", workers=1)
    assert look_up(tmp_path / "index", "Labour", "ORG", to="ja").translation == "労働党"


def test_a_built_in_place_is_not_the_usual_sense_for_its_plain_name(public):
    assert "title" not in look_up(public, "Washington", "LOC").entity.shares


def test_a_title_with_capitals_and_marks_of_its_own_is_not_the_name(tmp_path):
    result = look_up(linked_index(tmp_path, "zh", "Some Song||3|UNITE!"), "Unite", "ORG")
    assert result.status != "found"
    assert "UNITE!" not in [one.text for one in result.candidates]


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
