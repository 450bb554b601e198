"""A likeness of spelling is weaker than an exact name, a shared page, a mark or a type."""

import pytest

from tests.judge.web import index_of_links, links, look_up, wiki

UNLIKE = {"Microsoft": "微软", "Oracle": "甲骨文", "Kevin Rudd": "陆克文", "Foxconn": "富士康", "Acer": "宏碁"}


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    rows = []
    for number, (name, local) in enumerate(UNLIKE.items()):
        site = f"https://example{number}.org/"
        rows += [*links(name, site, 200), *links(local, site, 25), *links("官网", site, 40), *links(site, site, 30)]
        rows += [row for wording in range(60) for row in links(f"story {wording} of {name}", site, 30)[:2]]
    return index_of_links(tmp_path_factory.mktemp("web"), "zh", rows)


@pytest.fixture(scope="module")
def japanese(tmp_path_factory):
    titles = ["ジョージ・W・ブッシュ", "バラク・オバマ", "ドナルド・トランプ", "エリザベス2世", "アマゾン川"]
    titles += ["フランクフルト", "フランクフルト (オーダー)", "ナトー", "誰"]
    return index_of_links(tmp_path_factory.mktemp("ja"), "ja", wiki("ja", *titles))


@pytest.mark.slow
@pytest.mark.parametrize("name", UNLIKE)
def test_two_languages_that_link_to_one_site_are_a_bridge(web, name):
    result = look_up(web, name, "zh")
    assert (result.translation, result.status) == (UNLIKE[name], "found")
    assert result.entity.id.startswith("https://example")


@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("George H. W. Bush", "PER"),
        ("Barack Obama Sr.", "PER"),
        ("Donald Trump Jr.", None),
        ("Elizabeth I", "PER"),
        ("Amazon", "ORG"),
    ],
)
def test_a_relative_or_a_namesake_of_another_type_is_no_answer(japanese, name, type):
    assert look_up(japanese, name, "ja", type).status in ("guessed", "not_found")


def test_the_one_with_the_same_marks_is_found(japanese):
    results = [look_up(japanese, name, "ja", "PER") for name in ("George W. Bush", "Elizabeth II")]
    assert [one.translation for one in results] == ["ジョージ・W・ブッシュ", "エリザベス2世"]


def test_a_bracket_that_is_part_of_the_name_stays(japanese):
    assert look_up(japanese, "Frankfurt (Oder)", "ja", "LOC").translation == "フランクフルト (オーダー)"


@pytest.mark.parametrize("name", ["NATO", "WHO"])
def test_an_unknown_acronym_is_neither_spelled_nor_translated(japanese, name):
    result = look_up(japanese, name, "ja")
    assert (result.translation, result.status, result.kept) == (name, "guessed", False)


def test_an_acronym_gets_the_acronym_that_links_use(tmp_path):
    page = "https://pt.wikipedia.org/wiki/Nações_Unidas"
    rows = [*links("ONU", page, 30), *links("Nações Unidas", page, 40), *links("UN", page, 3)]
    index = index_of_links(tmp_path, "pt", [*rows, *wiki("pt", "União Nacional")])
    answers = [look_up(index, "UN", "pt", form=form).translation for form in ("usage", "title")]
    assert answers == ["ONU", "Nações Unidas"]


def test_a_near_spelling_does_not_beat_the_exact_name(tmp_path):
    rows = [
        *links("Paris", "https://pt.wikipedia.org/wiki/Paris", 40),
        *wiki("pt", "Páris", "Kim Jong-il", "Kim Jong-un"),
    ]
    index = index_of_links(tmp_path, "pt", rows)
    assert [look_up(index, name, "pt").translation for name in ("Paris", "Kim Jong-un")] == ["Paris", "Kim Jong-un"]


@pytest.mark.parametrize("name", ["Frankfurt", "Elizabeth I", "George Bush", "Obama"])
def test_confidence_follows_the_ranking(japanese, name):
    confidences = [one.confidence for one in look_up(japanese, name, "ja").candidates]
    assert confidences == sorted(confidences, reverse=True)
