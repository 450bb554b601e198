"""Right where the sources have the name, and honest where they do not."""

import pytest

from anchortrans import Source, Translator
from tests.judge.web import index_of_links, index_of_pages, links, look_up, wiki


def sample(name, to, type=None, hint="", **settings):
    with Translator(to, Source(sample=True), **{"form": "title", "sitelinks": False} | settings) as translator:
        return translator.lookup(name, type, hint)


@pytest.mark.parametrize(
    ("name", "to", "translation"),
    [
        ("Barack Obama", "zh-CN", "贝拉克·奥巴马"),
        ("University of Tokyo", "zh-CN", "东京大学"),
        ("Ivory Coast", "zh-CN", "科特迪瓦"),
        ("Ivory Coast", "pt", "Costa do Marfim"),
        ("university of tokyo", "pt", "Universidade de Tóquio"),
    ],
)
def test_attested_names_are_found(name, to, translation):
    result = sample(name, to)
    assert (result.translation, result.status, result.method) == (translation, "found", "evidence")


@pytest.mark.parametrize("name", ["Spock", "Irene Curie", "Malia Obama", "University of Oslo", "Xqzzv Wrrk"])
def test_a_name_that_the_corpus_lacks_is_no_neighbour(name):
    result = sample(name, "zh")
    assert result.status in ("guessed", "not_found")
    assert result.translation is None or not result.candidates[0].evidence


def test_a_kept_name_is_answered_as_such(tmp_path):
    result = look_up(index_of_links(tmp_path, "pt", wiki("pt", "Poissy", "Poitiers")), "Poissy", "pt", "LOC")
    assert (result.translation, result.method, result.notes) == ("Poissy", "evidence", ("The name is kept as it is.",))
    assert result.confidence > 0.7


def test_a_page_that_lists_namesakes_is_no_answer():
    result = sample("Georgia", "zh-CN", sitelinks=True)
    assert result.translation in ("佐治亚州", "格鲁吉亚") and result.confidence < 0.6


@pytest.mark.parametrize("bridges", [True, False])
def test_a_hint_chooses_the_sense(bridges):
    unhinted = sample("Georgia", "zh-CN", sitelinks=bridges)
    assert {"佐治亚州", "格鲁吉亚"} <= {one.text for one in unhinted.candidates}
    assert unhinted.status == "ambiguous" or not bridges
    assert sample("Georgia", "zh-CN", hint="state", sitelinks=bridges).translation == "佐治亚州"
    assert sample("Georgia", "zh-CN", hint="country", sitelinks=bridges).translation == "格鲁吉亚"


def test_a_type_chooses_the_sense(tmp_path):
    index = index_of_links(tmp_path, "pt", wiki("pt", "Phoenix (banda)", "Fénix (cidade)"))
    assert [look_up(index, "Phoenix", "pt", type).translation for type in ("ORG", "LOC")] == ["Phoenix", "Fénix"]


def test_a_gloss_beats_a_guess_however_unlike_the_name(tmp_path):
    index = index_of_pages(tmp_path, "zh", ["<ruby>红帽<rt>Vorquelle</rt></ruby>"])
    result = look_up(index, "Vorquelle", "zh")
    assert (result.translation, result.status) == ("红帽", "ambiguous")


def test_the_untranslated_name_does_not_win_by_its_likeness_to_itself(tmp_path):
    usual = links("ლონდონი", "https://ka.wikipedia.org/wiki/ლონდონი", 30)
    result = look_up(index_of_links(tmp_path, "ka", [*usual, *wiki("ka", "London")]), "London", "ka", "LOC")
    local, untranslated = result.candidates[:2]
    assert (result.translation, local.text, untranslated.text) == ("ლონდონი", "ლონდონი", "London")
    assert {"romanised", "consonants", "covered"} <= local.features.keys() - untranslated.features.keys()


def test_a_guess_has_no_third_script():
    assert not any("ь" in candidate.text for candidate in sample("Kingsoft", "zh").candidates)


def test_the_threshold_is_the_users():
    assert sample("London", "pt", threshold=1).status == "ambiguous"
    assert sample("London", "pt", threshold=0).status == "found"


@pytest.mark.parametrize("features", ["paper", "full"])
def test_shares_add_up_to_the_score_and_confidences_to_at_most_one(features):
    candidates = sample("Barack Obama", "zh", features=features).candidates
    assert all(sum(one.shares.values()) == pytest.approx(one.score, abs=0.01) for one in candidates[:5])
    assert [one.score for one in candidates] == sorted((one.score for one in candidates), reverse=True)
    assert 0.3 < sum(one.confidence for one in candidates) <= 1.001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("to", "titles", "name", "translation"),
    [
        ("uk", ["Барак Обама", "Мішель Обама", "Лондон"], "Barack Obama", "Барак Обама"),
        ("ka", ["ლონდონი", "პარიზი", "მარი კიური"], "Marie Curie", "მარი კიური"),
        ("hy", ["Լոնդոն", "Փարիզ"], "London", "Լոնդոն"),
        ("pl", ["Londyn", "Lublin"], "London", "Londyn"),
    ],
)
def test_a_language_without_a_name_model(tmp_path, to, titles, name, translation):
    index = index_of_links(tmp_path, to, wiki(to, *titles))
    assert look_up(index, name, to).translation == translation
    assert look_up(index, "Spock", to).status == "not_found"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "to", "translation"),
    [
        ("マリ・キュリー", "ja", "en", "Marie Curie"),
        ("마리 퀴리", "ko", "en", "Marie Curie"),
        ("Пьер Кюри", "ru", "ja", "ピエール・キュリー"),
    ],
)
def test_into_english_and_between_other_languages(tmp_path, name, source, to, translation):
    titles = {"en": ["Marie Curie", "Pierre Curie", "Mary Shelley"], "ja": ["マリ・キュリー", "ピエール・キュリー"]}[to]
    index = index_of_links(tmp_path, to, wiki(to, *titles))
    result = look_up(index, name, to, "PER", source_language=source)
    assert (result.translation, result.method) == (translation, "evidence")
