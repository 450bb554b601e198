"""Which form of an entity's name is given."""

import pytest

from anchortrans import Source, Translator
from anchortrans.gather import mention
from anchortrans.text import sudachi
from anchortrans.text.native import romanisations


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "to", "usage", "title"),
    [
        ("Trump", "zh", "特朗普", "唐纳德·特朗普"),
        ("Abe", "zh", "安倍", "安倍晋三"),
        ("EU", "zh", "欧盟", "欧洲联盟"),
        ("UN", "pt", "ONU", "Organização das Nações Unidas"),
        ("China", "zh", "中国", "中华人民共和国"),
        ("Charles Dickens", "ru", "Чарльз Диккенс", "Чарльз Диккенс"),
        ("Vladimir Putin", "ru", "Владимир Путин", "Владимир Владимирович Путин"),
        ("Putin", "ru", "Путин", "Владимир Владимирович Путин"),
        ("the EU", "zh", "欧盟", "欧洲联盟"),
        ("London", "zh-TW", "倫敦", "倫敦"),
    ],
)
def test_usage_follows_the_mention_and_title_does_not(translator, name, to, usage, title):
    forms = [translator(to, builtin=True, form=form).lookup(name).translation for form in ("usage", "title")]
    assert forms == [usage, title]


def test_nothing_is_added_that_the_mention_lacks(translator):
    assert translator("en", "zh").lookup("普莱诺").translation == "Plano"


@pytest.mark.parametrize(
    ("name", "source", "to", "expected"),
    [
        ("Nile", "en", "pt", "Nilo"),
        ("Yale", "en", "pt", "Yale"),
        ("Hiroshima", "en", "ja", "広島"),
        ("Toyota", "en", "zh", "丰田"),
        ("Aceh", "en", "zh", "亚齐"),
        ("Ричард III", "ru", "en", "Richard III"),
        ("Apple", "ru", "en", "Apple"),
        ("Mississippi River", "en", "pt", "Rio Mississippi"),
        ("Гаага", "ru", "en", "The Hague"),
    ],
)
def test_a_title_loses_only_what_the_mention_lacks_and_it_can_spare(translator, name, source, to, expected):
    assert translator(to, source).lookup(name).translation == expected


def test_a_name_without_gaps_is_as_sure_as_any(translator):
    result = translator("zh").lookup("Kim Jong-un")
    assert (result.translation, result.status) == ("金正恩", "found")


def test_each_script_gets_its_own_name(translator):
    names = [translator(to).lookup("Alfred Hitchcock").translation for to in ("zh", "zh-TW")]
    assert names == ["阿尔弗雷德·希区柯克", "亞弗列·希治閣"]


@pytest.mark.slow
def test_an_unknown_person_is_spelled_as_the_other_bearers_are(translator):
    result = translator("ja").lookup("Theresa Dickens", "PER")
    assert (result.translation, result.status) == ("テリーザ・ディケンズ", "guessed")


@pytest.mark.slow
def test_a_code_is_no_name_of_its_country(translator):
    assert translator("ja").lookup("BDI").translation == "BDI"


@pytest.mark.slow
def test_a_name_in_the_target_script_stays(translator):
    assert translator("en", "ru").lookup("Plaza de las Victorias").translation == "Plaza de las Victorias"


def test_a_kept_name_is_found(translator):
    result = translator("zh").lookup("Kubernetes", "PRODUCT")
    assert (result.translation, result.status, result.kept) == ("Kubernetes", "found", True)


def test_variants_are_used_names_of_the_same_entity(translator):
    variants = translator("pt").lookup("UN").variants
    assert [(one.text, one.count) for one in variants] == [("Organização das Nações Unidas", 30), ("Nações Unidas", 25)]


@pytest.mark.parametrize(
    ("name", "source", "to", "expected"),
    [
        ("安倍晋三", "ja", "zh", "安倍晋三"),
        ("広沢虎造", "ja", "zh", "广泽虎造"),
        ("韓国", "ja", "zh", "韩国"),
        ("张国荣", "zh", "ja", "張国栄"),
    ],
)
def test_han_characters_are_converted_and_not_respelled(name, source, to, expected):
    with Translator(to, Source(offline=True), source_language=source) as translator:
        assert translator.lookup(name).translation == expected


@pytest.mark.parametrize("name", ["琵琶湖", "夏目漱石"])
def test_a_japanese_name_with_no_source_has_no_reading_without_the_dictionary(translator, monkeypatch, name):
    monkeypatch.setattr(sudachi, "is_installed", lambda: False)
    monkeypatch.setattr(mention, "romanisations", romanisations.__wrapped__)
    result = translator("en", "ja").lookup(name)
    assert (result.status, result.translation) == ("not_found", None)
    assert "reading" in result.notes[0] and "[ja]" in result.notes[1]


def test_an_adjective_does_not_stand_alone(translator):
    assert translator("ru").lookup("Yale").translation in ("Йель", "Йельский университет")
