import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans import InputError, extract, extract_lines
from anchortrans.documents.recognition.light import LightNames
from anchortrans.documents.recognition.spans import Known, Sources, masked
from anchortrans.errors import MissingExtraError
from anchortrans.glossary.lists import read_names
from anchortrans.text import language

ARTICLE = Path(__file__).parents[2] / "fixtures/article.txt"
REPORT = """Angela Merkel flew to Lisbon on Monday. However, Merkel did not meet the European Central Bank.

Ms Merkel's office said that the ECB and Germany's ministers agreed. Mr Okonkwo left Lisbon.
"""


def names_in(sentence: str, language: str = "en", **options) -> list[str]:
    return extract_lines([sentence], language, recogniser="light", **options)[0]


def rows_of(folder: Path, *texts: str, language: str = "en") -> list[tuple]:
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    return [(row.name, row.entity, row.count) for row in extract(folder, language, recogniser="light")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "sentence", "names"),
    [
        ("en", "On Friday, President Jacinda Ardern met French officials in Oslo.", ["Jacinda Ardern", "Oslo"]),
        ("en", "She left the University of Oslo for the U.S. in March.", ["University of Oslo", "U.S."]),
        (
            "en",
            "The Lima-based firm thanked Ban Ki-moon and Sean O’Neill’s son.",
            ["Lima", "Ban Ki-moon", "Sean O’Neill"],
        ),
        ("en", "Police said that J. K. Rowling was in St. Louis.", ["J. K. Rowling", "St. Louis"]),
        ("en", "We are in New York with Tom", ["New York", "Tom"]),
        ("en", "Storms Force Thousands to Leave New Zealand", ["New Zealand"]),
        ("en", "Floods Force Thousands to Leave Jakarta", ["Jakarta"]),
        ("en", "See https://example.org/New_York, Ann@example.org, `Paris` or <Lima> in Peru.", ["Peru"]),
        ("pt", "Ontem, Maria da Silva chegou ao Rio de Janeiro.", ["Maria da Silva", "Rio de Janeiro"]),
        ("ru", "Вчера Ангела Меркель выступила в Лондоне.", ["Ангела Меркель", "Лондоне"]),
        ("fr", "Hier, Victor Hugo a quitté l'Allemagne.", ["Victor Hugo", "Allemagne"]),
        ("de", "Die Regierung schickte Olaf Scholz mit dem Zug nach Frankreich.", ["Olaf Scholz", "Frankreich"]),
        ("fi", "Eilen Sanna Marin matkusti Tukholmaan.", ["Sanna Marin", "Tukholmaan"]),
        ("zh", "據說Ada Moretti和Paolo Ferri都用過Nokia的手機。", ["Ada Moretti", "Paolo Ferri", "Nokia"]),
        ("ko", "어제 Ada Moretti는 Paolo Ferri를 만났다.", ["Ada Moretti", "Paolo Ferri"]),
        ("zh", "安格拉·默克爾昨天訪問了法國。", ["安格拉·默克爾", "法國"]),
        ("ja", "メルケル氏はフランスを訪れた。", ["メルケル", "フランス"]),
        ("ko", "그는 서울에서 프랑스로 갔다.", ["서울", "프랑스"]),
        ("he", "הוא גר בלונדון.", ["לונדון"]),
    ],
)
def test_the_names_of_a_sentence(language, sentence, names):
    assert names_in(sentence, language) == names


@pytest.mark.slow
@given(
    st.text(st.sampled_from("Aa Éé.'’-&<>`@/_ 中·서에וב\u0301\r\x00İß1"), max_size=40),
    st.sampled_from(["en", "zh", "fr"]),
)
def test_names_are_stretches_of_their_line(line, language):
    assert len(masked(line)) == len(line)
    assert all(name and name in line for name in names_in(line, language))


def test_shapes_are_grouped_and_keep_their_rows(tmp_path):
    assert rows_of(tmp_path, REPORT) == [
        ("Angela Merkel", "Angela Merkel", 1),
        ("Merkel", "Angela Merkel", 1),
        ("Ms Merkel's", "Angela Merkel", 1),
        ("Lisbon", "Lisbon", 2),
        ("European Central Bank", "European Central Bank", 1),
        ("ECB", "European Central Bank", 1),
        ("Germany", "Germany", 1),
        ("Okonkwo", "Okonkwo", 1),
    ]


def test_a_surname_follows_its_own_document_first_and_then_the_others(tmp_path):
    texts = [
        "We met Ann Baker, and Ms Baker spoke.",
        "We met Tom Baker and Ida Lind, and Mr Baker spoke.",
        "We met Ms Lind.",
    ]
    entities = [(name, entity) for name, entity, _ in rows_of(tmp_path, *texts) if name != entity]
    assert entities == [("Baker", "Ann Baker"), ("Baker", "Tom Baker"), ("Lind", "Ida Lind")]


def test_a_surname_that_two_people_share_joins_neither(tmp_path):
    assert ("Baker", "Baker", 1) in rows_of(tmp_path, "We met Ann Baker and Tom Baker, and Dr Baker spoke.")


def test_an_acronym_has_one_row_though_only_one_document_spells_it_out(tmp_path):
    rows = rows_of(tmp_path, "They wrote to the EU.", "She joined the European Union. Then she left the EU.")
    assert rows == [("European Union", "European Union", 1), ("EU", "European Union", 2)]


@pytest.mark.parametrize(
    ("name", "known", "types"),
    [
        ("Ariana Grande", Known("PER", 100), {"PER"}),
        ("Honda", Known("ORG", 90), {"ORG"}),
        ("BDI", Known("LOC", 200), {"ORG", None}),
    ],
)
def test_a_known_name_is_not_always_a_place(name, known, types):
    ((span,),) = LightNames(language("en"), Sources({name: known}.get)).spans([f"They thanked {name} for it."])
    assert span.type in types


def test_an_obscure_town_does_not_take_a_surname_from_its_person(tmp_path):
    (path := tmp_path / "a.txt").write_text("We met Elizabeth Warren today. It is up to Warren now.")
    rows = extract(path, recogniser=LightNames(language("en"), Sources({"Warren": Known("LOC", 12)}.get)))
    assert [(row.name, row.entity) for row in rows][1] == ("Warren", "Elizabeth Warren")


def test_inflected_shapes_are_one_row(tmp_path):
    rows = rows_of(tmp_path, "Он любит Лондон и живёт в Лондоне.", language="ru")
    assert rows == [("Лондон", "Лондон", 2)]


@pytest.mark.slow
def test_an_index_adds_names(cli, tmp_path):
    (tmp_path / "names.tsv").write_text("en\ttype\tlanguages\thi\nAda Lovelace\tPER\t90\tएडा लवलेस\n", encoding="utf-8")
    assert cli("index", tmp_path / "names.tsv", "--lang", "hi", "-o", tmp_path / "index").status == 0
    assert names_in("कल एडा लवलेस आईं।", "hi") == []
    assert names_in("कल एडा लवलेस आईं।", "hi", index=tmp_path / "index") == ["एडा लवलेस"]


def test_the_command_writes_a_table_with_the_first_sentence(cli):
    outcome = cli("extract", "--recogniser", "light", stdin=REPORT)
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(outcome.out), delimiter="\t")}
    assert rows["Lisbon"] == {
        "name": "Lisbon",
        "type": "LOC",
        "count": "2",
        "entity": "Lisbon",
        "context": "Angela Merkel flew to Lisbon on Monday.",
        "document": "standard input",
        "line": "1",
        "gender": "",
    }
    assert (rows["Ms Merkel's"]["type"], rows["Ms Merkel's"]["line"]) == ("PER", "3")


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx"])
def test_build_reads_the_list(cli, tmp_path, suffix):
    assert cli("extract", ARTICLE, "--recogniser", "light", "-o", tmp_path / f"names.{suffix}").status == 0
    expected = [name.entry() for name in extract(ARTICLE, recogniser="light")]
    assert [row.entry for row in read_names(tmp_path / f"names.{suffix}")] == expected != []


def test_lines_stay_aligned(cli):
    outcome = cli("extract", "--lines", "--recogniser", "light", "-", stdin="We saw Peru.\n\nno name\rin Chile\n")
    assert list(map(json.loads, outcome.out.splitlines())) == [["Peru"], [], ["Chile"]]


def test_a_document_is_not_overwritten(cli, tmp_path):
    (path := tmp_path / "a.txt").write_text(REPORT)
    assert cli("extract", path, "-o", path).status == 2
    assert path.read_text() == REPORT


def test_another_script_than_the_language_gets_a_note(cli):
    assert "--from" in cli("extract", "--recogniser", "light", stdin="Он живёт в Лондоне.").err


def test_a_model_that_is_not_here_is_not_fetched(tmp_path):
    with pytest.raises((InputError, MissingExtraError), match=r"--fetch-model|\[ner\]"):
        extract_lines(["Peru"], recogniser=str(tmp_path))


@pytest.mark.slow
def test_the_dev_sentences_keep_their_accuracy(shared):
    rows = [json.loads(line)["en"] for line in (shared / "documents/pud.dev.jsonl").read_text("utf-8").splitlines()]
    gold = {(at, name) for at, row in enumerate(rows) for name, _ in row["names"]}
    lists = extract_lines([row["text"] for row in rows], recogniser="light")
    found = {(at, name) for at, names in enumerate(lists) for name in names}
    assert 2 * len(gold & found) / (len(gold) + len(found)) >= 0.79
