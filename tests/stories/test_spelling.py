"""A cast has one spelling, and keeps it from chapter to chapter."""

import csv
from dataclasses import replace

import pytest

from anchortrans import InputError, Source, Translator, make_glossary
from anchortrans.agree import dressed, name_in
from anchortrans.glossary.decisions import decisions_path, record_decision, reviewed_rows
from anchortrans.glossary.rulings import Decision
from anchortrans.index import build_index
from anchortrans.records import Candidate, Entry
from tests.glossary.fakes import FakeTranslator, read_jsonl, result

FIRST = "“Are you there?” Mr Darcy whispered. Ellen sighed, and she hid.\n"
SECOND = "“I am!” Georgiana Darcy laughed. Mrs Darcy frowned. Mrs Darcy sighed. Allen nodded at Mrs Darcy.\n"


class Speller(FakeTranslator):
    """It spells Darcy in two ways, and Ellen and Allen alike."""

    def __init__(self, **changed):
        super().__init__(signature=repr(changed))
        self.spellings = {
            "Darcy": "达西",
            "Georgiana Darcy": "乔治安娜·达尔西",
            "Ellen": "艾伦|埃伦",
            "Allen": "艾伦|阿伦",
        } | changed

    def lookup_many(self, entries):
        for entry in entries:
            own = result(entry.name, type=entry.type, fiction=entry.fiction, context=entry.context)
            texts = self.spellings[name_in(own)].split("|")
            candidates = tuple(Candidate(text, 0.0, 0.3, tied=True) for text in texts)
            yield dressed(
                replace(own, status="guessed", translation=texts[0], candidates=candidates, method="name_model")
            )


@pytest.fixture
def run(tmp_path):
    def glossary(*chapters, translator=None, output="names.jsonl", terms="", **options):
        paths = [tmp_path / f"{number}.txt" for number in range(len(chapters))]
        for path, text in zip(paths, chapters, strict=True):
            path.write_text(text, encoding="utf-8")
        (tmp_path / "own.tsv").write_text(f"name\ttranslation\n{terms}", encoding="utf-8")
        options["overrides"] = tmp_path / "own.tsv" if terms else None
        glossary.report = make_glossary(
            paths, translator or Speller(), tmp_path / output, recogniser="light", **options
        )
        with (tmp_path / output).open(encoding="utf-8-sig", newline="") as file:
            rows = read_jsonl(tmp_path / output) if output.endswith("jsonl") else list(csv.DictReader(file))
        return {row["name"]: row["translation"] for row in rows}

    return glossary


def test_a_family_shares_its_surname_and_no_two_share_a_name(run, tmp_path):
    assert run(FIRST, SECOND) == {
        "Mr Darcy": "达西先生",
        "Ellen": "艾伦",
        "Georgiana Darcy": "乔治安娜·达西",
        "Mrs Darcy": "达西太太",
        "Allen": "阿伦",
    }
    rows = {row["name"]: row for row in read_jsonl(tmp_path / "names.jsonl")}
    assert (rows["Mrs Darcy"]["count"], rows["Mrs Darcy"]["gender"], len(rows["Mrs Darcy"]["sentences"])) == (
        3,
        "female",
        3,
    )
    assert len({row["group"] for row in rows.values()}) == 5
    assert "apart from Ellen" in rows["Allen"]["notes"][0]


@pytest.mark.parametrize("term", ["Mr Darcy\t达赛先生", "Mr. Darcy\t达赛先生", "Darcy\t达赛"])
def test_an_override_reaches_the_family_and_an_unused_one_is_named(run, term):
    names = run(FIRST, SECOND, terms=f"{term}\nWickham\t韦翰\n")
    assert [names[name] for name in ("Mr Darcy", "Mrs Darcy", "Georgiana Darcy")] == [
        "达赛先生",
        "达赛太太",
        "乔治安娜·达赛",
    ]
    assert run.report.unused_overrides == ["Wickham"]


def test_an_approved_name_reaches_the_family(run, tmp_path):
    run(FIRST, SECOND)
    path = tmp_path / "names.jsonl"
    record_decision(decisions_path(path), Decision.on(next(reviewed_rows(path)), "approve", "达赛先生"))
    texts = [row.result.translation for row in reviewed_rows(path)]
    assert sorted(text for text in texts if "达" in text) == ["乔治安娜·达赛", "达赛先生", "达赛太太"]


@pytest.mark.parametrize("output", ["names.jsonl", "names.csv"])
def test_more_chapters_keep_the_earlier_spellings(run, output):
    first = run(FIRST, output=output)
    assert run.report.new_names is None
    later = Speller(Darcy="达尔西|达西", Ellen="埃伦|艾伦")
    second = run(FIRST, SECOND, translator=later, output=output)
    assert second == first | {"Georgiana Darcy": "乔治安娜·达西", "Mrs Darcy": "达西太太", "Allen": "阿伦"}
    assert run.report.new_names == ["Georgiana Darcy", "Mrs Darcy", "Allen"]
    assert run(SECOND, translator=later, output=output) == second
    assert run(FIRST, translator=later, output=output, afresh=True) == {"Mr Darcy": "达尔西先生", "Ellen": "埃伦"}


def test_a_table_in_another_language_is_neither_kept_nor_lost(run):
    run(FIRST, translator=Speller(Darcy="ミスター・ダーシー", Ellen="エレン"), output="names.csv")
    with pytest.raises(InputError, match="another language"):
        run(FIRST, output="names.csv")


def test_a_table_keeps_the_translators_edits_and_columns(run, tmp_path):
    run(SECOND, output="names.csv")
    header, *lines = (path := tmp_path / "names.csv").read_text(encoding="utf-8").splitlines()
    edited = [f'{header},"mine"', *(f'{line.replace("达西太太", "达希太太")},"seen"' for line in lines)]
    path.write_text("\n".join(edited), encoding="utf-8")
    names = run(FIRST, SECOND, output="names.csv")
    assert (names["Mrs Darcy"], names["Georgiana Darcy"]) == ("达希太太", "乔治安娜·达西")
    assert path.read_text(encoding="utf-8").count("seen") == len(lines)


def test_a_plain_chapter_continues_the_story_and_another_book_does_not(run):
    run(FIRST)
    assert list(run("In 1851, Georgiana Darcy had 2 trunks.")) == ["Georgiana Darcy", "Mr Darcy", "Ellen"]
    assert list(run("“Who are you?” Ellen whispered.")) == ["Ellen"]


def test_a_damaged_earlier_run_is_not_replaced(run, tmp_path):
    (tmp_path / "names.jsonl").write_text("{half a line")
    with pytest.raises(InputError, match="--afresh"):
        run(FIRST)
    assert (tmp_path / "names.jsonl").read_text() == "{half a line"


@pytest.mark.slow
def test_a_character_is_nobodys_namesake_unless_the_sources_know_that_very_one(tmp_path):
    rows = [
        "Miles Davis\tPER\t90\t迈尔斯·戴维斯",
        "Livesey\t\t12\t小行星7170",
        "John Clayton\tPER\t9\t约翰·克莱顿",
        "Sherlock Holmes\t\t110\t歇洛克·福尔摩斯",
    ]
    (tmp_path / "names.tsv").write_text("\n".join(["en\ttype\tlanguages\tzh", *rows]), encoding="utf-8")
    build_index([tmp_path / "names.tsv"], tmp_path / "index", "zh", workers=1)
    names = ["Miles", "Livesey", "Chad", "John Clayton", "Sherlock Holmes"]
    with Translator("zh", Source(index=[tmp_path / "index"])) as translator:
        found = list(translator.lookup_many([Entry(name, "PER", fiction=True) for name in names]))
    assert [one.entity and one.entity.label for one in found] == [None, None, None, None, "Sherlock Holmes"]
    assert all(one.translation for one in found)
    assert {"小行星7170", "乍得"}.isdisjoint(one.translation for one in found)
