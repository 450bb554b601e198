import pytest

from anchortrans.index import Index, build_index
from anchortrans.linking import LangLinks, Link, Linker
from anchortrans.names import NameModel
from anchortrans.names.titles import TitleFinder, TitleList

WIKI = "https://pt.wikipedia.org/wiki/"
TITLES = ["Lisbon", "Mercury (planet)", "Salt", "University of Coimbra", "University of Porto"]
PAGES = {
    "Estados Unidos": "[[Universidade de Coimbra|UC]] [[Mercúrio (planeta)|Mercúrio]] [[Sal (ilha)|Sal]]",
    "Mercúrio (planeta)": "[[Estados Unidos|americano]] [[Sal (ilha)|Sal]] [[Mercúrio (elemento)|Mercúrio]]",
    "Mercúrio (elemento)": "[[EUA|norte-americano]] [[Mercúrio (planeta)|Mercúrio]] [[Sal (ilha)|Sal]]",
    "Universidade de Coimbra": "[[Mercúrio (planeta)|Mercúrio]] [[Sal (ilha)|Sal]] [[Cloreto de sódio|Sal]]",
    "Cloreto de sódio": "Um composto.",
}
ENGLISH = {1: "United States", 2: "Mercury (planet)", 3: "Mercury (element)", 5: "Sodium chloride"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linking")
    page = "<page><title>{}</title><ns>0</ns><id>{}</id>{}<revision><id>99</id><text>{}</text></revision></page>"
    pages = [page.format(title, number, "", text) for number, (title, text) in enumerate(PAGES.items(), 1)]
    pages.append(page.format("EUA", 6, '<redirect title="Estados Unidos"/>', "#REDIRECT [[Estados Unidos]]"))
    (folder / "pt.xml").write_text(
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" xml:lang="pt">'
        f"<siteinfo><base>{WIKI}Principal</base></siteinfo>{''.join(pages)}</mediawiki>",
        encoding="utf-8",
    )
    (folder / "web.tsv").write_text(
        "source_url\tanchor\ttarget_url\nhttps://example.org/\tMaçã Grande\thttps://en.wikipedia.org/wiki/New_York_City\n",
        encoding="utf-8",
    )
    build_index([folder / "pt.xml", folder / "web.tsv"], folder / "index", "pt", workers=1)
    rows = ",".join(f"({page_id},'en','{title}')" for page_id, title in ENGLISH.items())
    (folder / "langlinks.sql").write_text(f"INSERT INTO `langlinks` VALUES {rows};\n")
    (folder / "titles.txt").write_text("\n".join(TITLES))
    return folder


@pytest.fixture(scope="module")
def linker(folder):
    finder = TitleFinder(TitleList.of(TITLES), NameModel.shipped("pt"))
    return lambda *arguments: Linker(Index(folder / "index"), finder, *arguments)


BY_TITLE = [(list(PAGES)[page_id - 1], title) for page_id, title in ENGLISH.items()]


@pytest.mark.parametrize("links", [LangLinks(BY_TITLE), LangLinks(by_page_id=ENGLISH)], ids=["titles", "ids"])
@pytest.mark.parametrize(
    ("mention", "title", "way"),
    [
        ("AMERICANO", "United States", "anchor"),
        ("EUA", "United States", "anchor"),
        ("norte-americano", "United States", "anchor"),
        ("Mercúrio", "Mercury (planet)", "anchor"),
        ("Maçã Grande", "New York City", "anchor"),
        ("UC", "University of Coimbra", "name_model"),
        ("Universidade do Porto", "University of Porto", "name_model"),
        ("Joaquina Bettencourt", None, "none"),
        (" ", None, "none"),
    ],
)
def test_each_way(linker, links, mention, title, way):
    found = linker(links).link(mention)
    assert (found.title, found.way) == (title, way)


def test_a_rare_sense_does_not_answer_for_the_usual_one(linker):
    assert linker(LangLinks(BY_TITLE)).link("Sal").title != "Sodium chloride"


def test_a_language_link_needs_no_anchor(linker):
    assert linker(LangLinks([("Tejo", "Tagus")])).link("tejo") == Link("Tagus", "langlinks", 1.0)


def test_a_lower_threshold_lets_a_weak_guess_through(linker):
    assert linker().link("Universidade de Évora") == Link(None, "none")
    assert linker(None, 0.0).link("Universidade de Évora").title.startswith("University of")


def test_missing_page_ids_are_reported_once(linker, caplog):
    by_id = linker(LangLinks(by_page_id=ENGLISH))
    by_id.link("Sal")
    by_id.link("Sal")
    assert caplog.text.count("Sal_(ilha)") == 1


def test_the_command(cli, folder):
    files = ("--index", folder / "index", "--titles", folder / "titles.txt", "--langlinks", folder / "langlinks.sql")
    status, out, _ = cli("link", "--from", "pt", *files, stdin="americano\n\nJoaquina Bettencourt\tPER\n")
    assert status == 0
    assert out.split("\n") == [
        f"americano\tUnited States\tanchor\t1.00\t{WIKI}Estados_Unidos",
        "",
        "Joaquina Bettencourt\t\tnone\t\t",
        "",
    ]
    status, _, err = cli("link", "--from", "ja", *files)
    assert status == 2
    assert "index of pt" in err


@pytest.mark.parametrize("town", ["Faro", "Beja", "Porto", "Viseu"])
def test_a_page_without_a_qualifier_wins_a_tie(tmp_path, town):
    titles = [f"{town} (aeroporto)", town, f"{town} (navio)"]
    page = "<page><title>{}</title><ns>0</ns><id>{}</id><revision><id>9</id><text>Texto.</text></revision></page>"
    (tmp_path / "pt.xml").write_text(
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" xml:lang="pt">'
        f"<siteinfo><base>{WIKI}Principal</base></siteinfo>"
        f"{''.join(page.format(title, number) for number, title in enumerate(titles, 1))}</mediawiki>",
        encoding="utf-8",
    )
    build_index([tmp_path / "pt.xml"], tmp_path / "index", "pt", workers=1)
    links = LangLinks(by_page_id={1: "An airport", 2: "The town", 3: "A ship"})
    finder = TitleFinder(TitleList.of(TITLES), NameModel.shipped("pt"))
    assert Linker(Index(tmp_path / "index"), finder, links).link(town).title == "The town"
