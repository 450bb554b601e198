import bz2
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans.corpus.bridges.sql import statements, text_of
from anchortrans.errors import InputError
from anchortrans.linking.langlinks import LangLinks
from tests.bridges.asking import ids, names


def sql(table, rows, database="nowiki", columns=()):
    lines = [f"-- MariaDB dump 10.19\n--\n-- Host: localhost    Database: {database}\n"]
    if columns:
        lines += [f"CREATE TABLE `{table}` (", *(f"  `{column}` blob," for column in columns), ");"]
    return "\n".join([*lines, f"INSERT INTO `{table}` VALUES\n" + ",\n".join(rows) + ";\n"])


def wiki(database):
    pages = ["(1,0,'Lisboa','',0,0.5)", "(2,0,'Lisabon','',1,1e-5)", "(3,14,'Byer','',0,NULL)", "(4,0,'Alfama','',1,0)"]
    columns = ("page_id", "page_namespace", "page_title", "page_restrictions", "page_is_redirect", "page_random")
    links = ["(1,'en','Lisbon')", "(1,'zh-yue','里斯本')", "(3,'en','Category:Cities')", "(5,'en','O\\'Hare')"]
    links += ["(5,'de','Chicago#Flughafen')", "(6,'en','Mercury')"]
    return {
        "page.sql": sql(
            "page", [*pages, "(5,0,'O\\'Hare_lufthavn','',0,0)", "(6,0,'Merkur','',0,0)"], database, columns
        ),
        "redirect.sql": sql("redirect", ["(2,0,'Lisboa','',NULL)", "(4,0,'Lisboa','','Bydeler')"], database),
        "langlinks.sql": sql("langlinks", links, database),
        "props.sql": sql("page_props", ["(1,'wikibase_item','Q597',NULL)", "(6,'disambiguation','',NULL)"], database),
    }


@pytest.mark.slow
@pytest.mark.parametrize(("database", "language"), [("nowiki", "no"), ("nowiki", "nb"), ("my_wiki", "nb")])
def test_the_tables_of_a_wiki(indexed, database, language):
    backend = indexed(wiki(database), language)
    (entity,) = backend.bridges(["Lisbon"], "en", language)[0]
    assert (entity.id, entity.fame, backend.report.entities) == ("Q597", 3, 2)
    assert {(name.text, name.kind) for name in entity.names} == {
        ("Lisbon", "title"),
        ("Lisboa", "title"),
        ("Lisabon", "redirect"),
    }
    assert names(backend, "里斯本", "yue", "en") == {"Lisbon": "title"}
    assert names(backend, "O'Hare lufthavn", language, "de") == {}


def test_the_tables_of_another_wiki_bridge_two_languages(indexed):
    backend = indexed(wiki("nowiki"), "yue")
    assert names(backend, "Lisabon", "no", "yue") == {"里斯本": "title"}
    assert backend.report.pages == 0


def test_language_links_alone_say_what_is_missing(indexed, caplog):
    with pytest.raises(InputError):
        indexed({"langlinks.sql": wiki("nowiki")["langlinks.sql"]}, "nb")
    assert "page.sql.gz" in caplog.text


def test_a_cut_off_table_keeps_its_whole_rows(indexed):
    files = wiki("nowiki")
    backend = indexed(files | {"langlinks.sql": files["langlinks.sql"].partition("Hare")[0]}, "nb")
    assert (backend.report.entities, len(backend.report.cut_off)) == (1, 1)


@pytest.mark.parametrize(("database", "language"), [("nowiki", "no"), ("nowiki", "nb"), ("zh_yuewiki", "yue")])
def test_link_reads_the_dump_of_a_wiki_with_an_irregular_name(tmp_path, database, language):
    (tmp_path / "a.sql").write_text(sql("langlinks", ["(1,'en','Lisbon')"], database), encoding="utf-8")
    assert LangLinks.read(tmp_path / "a.sql", language).english("", 1) == "Lisbon"


@given(st.lists(st.text("a'\\(),;1é", max_size=12), min_size=1, max_size=4), st.integers(1, 30))
def test_any_title_comes_back_however_the_stream_is_cut(titles, step):
    rows = ",".join("(1,'{}')".format(title.replace("\\", "\\\\").replace("'", "\\'")) for title in titles)
    data = f"INSERT INTO `t` VALUES {rows};\n".encode()
    stream = [(True, data[start : start + step]) for start in range(0, len(data), step)]
    assert [text_of(row[1]) for _, rows in statements(stream, "", {"t": ("a", "b")}) for row in rows] == titles


@pytest.mark.slow
def test_the_real_avar_tables(indexed, shared):
    paths = shared / "bridges/samples/avwiki-page.sql.gz", shared / "formats/langlinks/avwiki-langlinks.sql.gz"
    backend = indexed({path.name: path.read_bytes() for path in paths}, "av")
    assert names(backend, "Makhachkala", "en", "av") == {"МахІачхъала": "title"}
    assert names(backend, "МахІачхъала", "av", "ru") == {"Махачкала": "title"}
    assert (backend.report.cut_off, ids(backend, "Template:Babel", "en", "av")) == ((), [])


def item(number, kind=5, **labels):
    return {
        "type": "item",
        "id": f"Q{number}",
        "labels": {code: {"language": code, "value": value} for code, value in labels.items()},
        "aliases": [],
        "claims": {"P31": [{"mainsnak": {"datavalue": {"value": {"id": f"Q{kind}"}}}}]},
    }


def wikidata(items):
    return "[\n" + ",\n".join(map(json.dumps, items)) + "\n]\n"


def test_wikidata_items(indexed):
    items = [item(1, mul="Ada", zh="阿达"), item(2, en="Ada", zh="艾达"), item(3, 4167410, en="Ada", zh="消歧义")]
    backend = indexed({"dump.json": wikidata([*items, item(4, en="Ada"), {"type": "item", "labels": 3}])})
    assert [(each.id, each.type) for each in backend.bridges(["Ada"], "en", "zh")[0]] == [("Q1", "PER"), ("Q2", "PER")]
    assert (backend.report.cut_off, backend.report.damaged) == ((), 1)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
@pytest.mark.parametrize(("lost", "kept"), [(0, 40), (2, 40), (30, 39)])
@pytest.mark.slow
def test_wikidata_among_workers_whole_or_cut_off(indexed, pack, lost, kept):
    data = wikidata([item(number, en=f"A{number}", zh=f"甲{number}") for number in range(40)]).encode()
    report = indexed({"dump.json": pack(data[: len(data) - lost])}, workers=2).report
    assert (report.entities, bool(report.cut_off), report.damaged) == (kept, bool(lost), 0)


@pytest.mark.slow
def test_the_real_wikidata_sample_joins_a_table(indexed, shared):
    dump = (shared / "bridges/samples/wikidata-head.json.gz").read_bytes()
    backend = indexed({"dump.json.gz": dump, "own.csv": "en,ja\nScotland,蘇格蘭国\n"}, "ja")
    assert ids(backend, "Écosse", "fr", "ja") == ["Q22"]
    assert names(backend, "Scotland", "en", "ja").keys() >= {"スコットランド", "蘇格蘭国"}
    assert backend.bridges(["Belgium"], "en", "ja")[0][0].type == "LOC"
    assert (len(backend.report.cut_off), backend.report.damaged) == (1, 0)


def test_an_article_with_all_of_a_wikis_few_languages_is_taken_to_have_more(indexed):
    codes = "ar bn de en es fa fr he hi id it ja ko nl pt ru sv ta th tr"
    links = [*(f"(1,'{code}','Lisbon')" for code in codes.split()), "(2,'en','Faro')"]
    files = {"page.sql": sql("page", ["(1,0,'Lisboa',0)", "(2,0,'Faro',0)"]), "langlinks.sql": sql("langlinks", links)}
    found = indexed(files, "nb").bridges(["Lisbon", "Faro"], "en", "nb")
    assert [entity.fame for (entity,) in found] == [105, 2]
