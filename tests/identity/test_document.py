"""The document decides which entity is meant, and often that it is none that we know."""

import pytest

from anchortrans import Entry, Source, Translator
from anchortrans.backends.countries import countries_in
from anchortrans.index import Index, build_index
from anchortrans.records import Relation
from tests.identity.conftest import _table

TITLES = """
Francis Crick|PER|85|弗朗西斯·克里克|Francis Crick
Roy Rogers|PER|25|罗伊·罗杰斯|Roy Rogers
Carl Rogers|PER|40|卡尔·罗杰斯|Carl Rogers
Kenny Rogers|PER|35|肯尼·罗杰斯|Kenny Rogers
Ginger Rogers|PER|50|金格尔·罗杰斯|Ginger Rogers
David Thompson (Barbadian politician)|PER|14|戴维·汤普森|David Thompson
Marlow, Germany|LOC|18|马尔洛|Marlow
Hampden, North Dakota|LOC|12|汉普登|Hampden
Clare of Assisi|PER|40|圣嘉勒|Clara de Assis
Assisi|LOC|60|阿西西|Assis (Itália)
Treasury||30|国库|Tesouro
Senate||60|元老院|Senado
United States Senate|ORG|70|美国参议院|Senado dos Estados Unidos
Senate of Canada|ORG|30|加拿大参议院|Senado do Canadá
Mercury (planet)||150|水星|Mercúrio (planeta)
Mercury (magazine)||140|水星杂志|Mercúrio (revista)
Red Planet||150|红色星球|Planeta Vermelho
Press Club||100|记者俱乐部|Clube de Imprensa
"""
WIKI = "https://pt.wikipedia.org/wiki/"
TOPICS = {"Mercúrio_(planeta)": "Planeta_Vermelho", "Mercúrio_(revista)": "Clube_de_Imprensa"}


@pytest.fixture(scope="module")
def indexes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("document")
    titles = _table(folder / "titles.tsv", "en|type|languages|zh|pt", TITLES)
    links = [
        f"\n{WIKI}{sense}{page}|{text}|{WIKI}{target}"
        for sense, topic in TOPICS.items()
        for page in range(8)
        for text, target in (("Mercúrio", sense), (topic.replace("_", " "), topic))
    ]
    build_index([titles], folder / "zh", "zh", workers=1)
    build_index([titles, _table(folder / "a.tsv", "source_url|anchor|target_url", "".join(links))], folder / "pt", "pt")
    return folder


@pytest.fixture
def among(indexes):
    def first(name, type, *others, to="zh", source=None):
        entries = [Entry(name, type, document="a"), *(Entry(other, document="a") for other in others)]
        with Translator(to, source or Source(index=indexes / to)) as translator:
            return next(translator.lookup_many(entries))

    return first


@pytest.mark.parametrize(
    ("name", "type"),
    [("Mr Crick", None), ("Rogers", "PER"), ("David Thompson", "PER"), ("Marlow", "LOC"), ("Hampden", "LOC")],
)
def test_a_namesake_with_nothing_to_support_it_is_not_the_entity(among, name, type):
    result = among(name, type, "Scotland", "United Kingdom")
    assert (result.entity, bool(result.translation)) == (None, True)


def test_the_spelling_that_all_bearers_share_is_found(among):
    result = among("Rogers", "PER", "Scotland")
    assert (result.translation, result.status) == ("罗杰斯", "found")


@pytest.mark.parametrize(
    ("name", "type", "other", "label"),
    [
        ("Crick", "PER", "Francis Crick", "Francis Crick"),
        ("David Thompson", "PER", "Barbados", "David Thompson (Barbadian politician)"),
        ("Marlow", "LOC", "Germany", "Marlow, Germany"),
        ("the Senate", "ORG", "Texas", "United States Senate"),
        ("Senate", "ORG", "Canada", "Senate of Canada"),
    ],
)
def test_the_documents_names_support_a_sense(among, name, type, other, label):
    assert among(name, type, other).entity.label == label


def test_a_countrys_body_is_named_as_plainly_as_it_was_mentioned(among):
    assert [among("the Senate", "ORG", "Canada", to=to).translation for to in ("zh", "pt")] == ["参议院", "Senado"]


@pytest.mark.parametrize(("name", "type"), [("the Treasury", "ORG"), ("the Treasury", None), ("Senate", "ORG")])
def test_a_generic_noun_is_not_found_as_its_concept(among, name, type):
    assert among(name, type, "Scotland").status != "found"


@pytest.mark.parametrize(("other", "label"), [("Red Planet", "Mercury (planet)"), ("Press Club", "Mercury (magazine)")])
def test_the_sense_that_is_linked_from_the_same_pages_wins_and_replays(among, indexes, tmp_path, other, label):
    result = among("Mercury", None, other, to="pt", source=Source(index=indexes / "pt", record=tmp_path / "r.json"))
    assert result.entity.label == label
    assert among("Mercury", None, other, to="pt", source=Source(replay=tmp_path / "r.json")) == result


def test_relatedness_is_whole_for_the_same_linkers_and_none_for_others(indexes):
    pages, topics = ([WIKI + title for title in titles] for titles in (TOPICS, [*TOPICS.values(), "Nada"]))
    found = Index(indexes / "pt").relatedness(pages, topics)
    assert [[one.relatedness for one in row] for row in found] == [[1, 0, 0], [0, 1, 0]]


def test_a_link_between_a_sense_and_a_sure_name_decides(among, indexes, tmp_path):
    magazine, club = WIKI + "Mercúrio_(revista)", WIKI + "Clube_de_Imprensa"
    links = (
        f"\n{magazine}|Clube de Imprensa|{club}\n{WIKI}A|Mercúrio|{magazine}\n{WIKI}B|Mercúrio|{WIKI}Mercúrio_(planeta)"
    )
    anchors = _table(tmp_path / "a.tsv", "source_url|anchor|target_url", links)
    build_index([indexes / "titles.tsv", anchors], tmp_path / "pt", "pt")
    assert Index(tmp_path / "pt").relatedness([magazine, club], [club, magazine])[0][0] == Relation(links_to=True)
    assert Index(tmp_path / "pt").relatedness([club], [magazine]) == [(Relation(is_linked_from=True),)]
    result = among("Mercury", None, "Press Club", to="pt", source=Source(index=tmp_path / "pt"))
    assert result.entity.label == "Mercury (magazine)"


def test_a_place_is_not_the_person_who_is_named_after_it(among):
    assert among("Assisi", None, "Clare of Assisi").translation == "阿西西"


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Barbadian politician", "BB"),
        ("Hampden, North Dakota", "US"),
        ("American actor", "US"),
        ("Talks between the Dutch and Nigerian teams", "NG NL"),
        ("Michael Jordan", ""),
        ("Victoria Beckham", ""),
        ("Western", ""),
    ],
)
def test_the_countries_that_a_text_speaks_of(text, codes):
    assert sorted(countries_in(text)) == codes.split()
