"""Which entity a mention means."""

from dataclasses import replace

import pytest

from anchortrans import Entry, Source, Translator
from anchortrans.gather.entities import merged
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import mention_of
from anchortrans.index import build_index
from anchortrans.model.ranker import Ranker
from anchortrans.model.scoring import identify
from anchortrans.records import Entity, Name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "type", "to", "expected", "entity"),
    [
        ("Jordan", "LOC", "ja", "ヨルダン", "Jordan"),
        ("Amazon", "ORG", "zh", "亚马逊公司", "Amazon.com"),
        ("Amazon", "LOC", "ja", "アマゾン", "Amazon River"),
        ("Apple", "ORG", "ja", "アップル", "Apple Inc."),
        ("Apple", None, "ja", "アップル", "Apple Inc."),
        ("Paris", None, "pt", "Paris", "Paris"),
        ("President Obama", None, "zh", "奥巴马", "Barack Obama"),
        ("Red Hat’s", "ORG", "ja", "レッドハット", "Red Hat"),
        ("Queen Elizabeth II", None, "ja", "エリザベス2世", "Elizabeth II"),
        ("Muenchen", None, "ja", "ミュンヘン", "Munich"),
        ("Frankfurt (Oder)", None, "ja", "フランクフルト (オーダー)", "Frankfurt (Oder)"),
        ("Georgia (country)", None, "ja", "グルジア", "Georgia (country)"),
    ],
)
def test_the_entity_is_identified(translator, name, type, to, expected, entity):
    result = translator(to).lookup(name, type)
    assert (result.translation, result.entity.label, result.method) == (expected, entity, "bridge")


@pytest.mark.slow
def test_a_lone_surname_gets_its_usual_spelling_and_no_entity(translator):
    result = translator("ja").lookup("Jordan", "PER")
    assert (result.translation, result.status, result.entity) == ("ジョーダン", "found", None)


@pytest.mark.parametrize("type", [None, "PER"])
def test_a_common_noun_is_never_the_answer(translator, type):
    result = translator("ja").lookup("May", type)
    assert result.translation == "メイ"
    assert all(candidate.confidence < 0.02 for candidate in result.candidates if candidate.text == "5月")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["George H. W. Bush", "Barack Obama Sr.", "Donald Trump Jr.", "Elizabeth I"])
def test_a_relative_is_not_found(translator, name):
    result = translator("zh").lookup(name, "PER")
    assert (result.status in ("guessed", "not_found"), result.entity) == (True, None)


def test_two_close_entities_are_ambiguous_and_both_listed(translator):
    result = translator("zh").lookup("Georgia")
    assert result.status == "ambiguous"
    assert {sense.title for sense in (result.entity, *result.senses)} == {"格鲁吉亚", "佐治亚州"}
    assert [one.confidence for one in result.candidates] == sorted(
        (one.confidence for one in result.candidates), reverse=True
    )


def test_a_hint_or_the_sentence_chooses_the_sense(translator):
    zh = translator("zh")
    assert zh.lookup("Georgia", hint="state").translation == "佐治亚州"
    assert zh.lookup("Georgia", hint="country").status == "found"
    assert zh.lookup("Georgia", context="The state of Georgia votes today.").translation == "佐治亚州"
    assert zh.lookup("Jordan", context="Then Mr Jordan spoke.").translation == "乔丹"


def test_a_surname_is_the_person_whom_its_document_names_in_full(translator):
    entries = [
        Entry("Trish Reagan", "PER", document="a"),
        Entry("Reagan", "PER", document="a"),
        Entry("Reagan", "PER", document="b"),
    ]
    assert [result.translation for result in translator("zh").lookup_many(entries)] == ["翠西·雷根", "雷根", "里根"]


def test_an_unknown_persons_surname_is_spelled_as_in_the_full_name(translator):
    entries = [Entry("Wilhelmina Reagan", "PER", document="a"), Entry("Ms Reagan's", "PER", document="a")]
    whole, part = translator("zh").lookup_many(entries)
    assert whole.translation.split("·")[1] == part.translation
    assert (whole.status, part.entity) == ("guessed", None)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Лондоне", "London"),
        ("Средиземного моря", "Mediterranean Sea"),
        ("Барака Обамы", "Barack Obama"),
    ],
)
def test_an_inflected_mention_is_read(translator, name, expected):
    result = translator("en", "ru").lookup(name)
    assert (result.translation, result.status) == (expected, "found")


def test_two_other_languages_meet_at_the_entity(translator):
    assert translator("ru", "ja").lookup("ロンドン").translation == "Лондон"


def test_the_shares_of_a_candidate_add_up_to_its_score(translator):
    best = translator("pt").lookup("UN").candidates[0]
    assert sum(best.shares.values()) == pytest.approx(best.score, abs=0.002)


def test_an_inflected_surname_is_read_as_its_bearers_have_it(translator):
    result = translator("en", "ru").lookup("Трампом")
    assert (result.translation, result.method) == ("Trump", "bridge")


def test_a_well_known_place_alone_is_no_surname(tmp_path):
    people = "".join(f"{given} London\tPER\t{fame}\t{given} London\n" for given, fame in (("Jack", 110), ("Julie", 60)))
    (tmp_path / "t.tsv").write_text(f"en\ttype\tlanguages\tpt\nLondon\tLOC\t110\tLondres\n{people}", encoding="utf-8")
    build_index([tmp_path / "t.tsv"], tmp_path / "pt", "pt", workers=1)
    with Translator("pt", Source(index=tmp_path / "pt")) as translator:
        assert [one.text for one in translator.lookup("London").candidates] == ["Londres"]
        assert translator.lookup("London", "PER").translation == "London"


def test_a_person_whom_the_table_gives_no_type_loses_the_patronymic(tmp_path):
    (tmp_path / "t.tsv").write_text("en\tlanguages\tde\nPavel Chukhray\t20\tPawel Grigorjewitsch Tschuchrai\n")
    build_index([tmp_path / "t.tsv"], tmp_path / "de", "de", workers=1)
    with Translator("de", Source(index=tmp_path / "de")) as translator:
        assert translator.lookup("Pavel Chukhray", "PER").translation == "Pawel Tschuchrai"


def _entity(id, english, chinese, *aliases, type="LOC"):
    others = (Name(text, "en" if text.isascii() else "zh", "redirect") for text in aliases)
    return Entity(id, (Name(english, "en"), Name(chinese, "zh"), *others), type, 80)


def test_an_entity_that_two_others_could_be_joins_the_one_with_its_title():
    state = _entity("en:New York", "New York", "纽约州", "纽约")
    city = _entity("en:New York City", "New York City", "纽约", "New York")
    found = merged([state, city, _entity("zone:NY", "New York", "纽约", "NYC")], "en", "zh")
    assert [one.id for one in found if "NYC" in {name.text for name in one.names}] == [city.id]


def test_a_little_known_page_does_not_draw_a_country_from_its_entity():
    country = _entity("en:China", "China", "中华人民共和国", "中国")
    listing = replace(
        _entity("en:China (disambiguation)", "China (disambiguation)", "中国 (消歧义)", type=None), fame=30
    )
    found = merged([country, listing, _entity("territory:CN", "China", "中国", "CN")], "en", "zh")
    assert [one.id for one in found if "CN" in {name.text for name in one.names}] == [country.id]


def test_a_company_without_a_type_is_no_common_noun(tmp_path):
    (tmp_path / "t.tsv").write_text("en\tlanguages\tzh\nToyota\t60\t丰田汽车\n", encoding="utf-8")
    (tmp_path / "a.tsv").write_text("en\tlanguage\talias\nToyota\ten\tToyota Corporation\n", encoding="utf-8")
    build_index([tmp_path / "t.tsv", tmp_path / "a.tsv"], tmp_path / "zh", "zh", workers=1)
    with Translator("zh", Source(index=tmp_path / "zh")) as translator:
        assert translator.lookup("Toyota", "ORG").entity.label == "Toyota"


@pytest.mark.parametrize(
    ("asked", "guessed", "is_meant"), [("PER", "LOC", False), ("LOC", "PER", False), ("WORK", "ORG", True)]
)
def test_a_guessed_type_rules_out_less_but_still_tells_people_from_places(asked, guessed, is_meant):
    entity = replace(_entity("en:Cologne", "Cologne", "科隆", type=guessed), is_type_guessed=True)
    mention = mention_of(Entry("Cologne", asked), "en", "zh")
    (sense,) = identify(Evidence(mention, None, {mention.bare: [entity]}), Ranker.shipped())
    assert (sense.chance > 0.5) == is_meant
