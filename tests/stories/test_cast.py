"""Who is who in a story."""

import pytest

from anchortrans import extract
from anchortrans.documents.cast.stories import is_story
from anchortrans.documents.recognition.given_names import full_forms
from fixtures.epub import STORY

BENNETS = "\n".join(text for chapter in STORY.values() for text in chapter)


@pytest.fixture
def rows_of(tmp_path):
    def rows(text, language="en", **options):
        (path := tmp_path / "story.txt").write_text(text, encoding="utf-8")
        return {row.name: row for row in extract(path, language, recogniser="light", **options)}

    return rows


def groups(rows):
    found = {}
    for row in rows.values():
        found.setdefault(row.entity, set()).add(row.name)
    return sorted(map(sorted, found.values()))


def test_a_family_is_three_people_and_the_nicknames_are_one(rows_of):
    rows = rows_of(BENNETS)
    assert groups(rows) == [
        ["Darcy", "Mr Darcy"],
        ["Eliza", "Elizabeth", "Lizzy"],
        ["London"],
        ["Miss Bennet"],
        ["Mr Bennet"],
        ["Mrs Bennet"],
    ]
    assert [rows[name].gender for name in ("Lizzy", "Mr Bennet", "Darcy", "London")] == ["female", "male", "male", None]
    assert (rows["Mrs Bennet"].count, rows["London"].type, rows["Lizzy"].type) == (2, "LOC", "PER")


def test_a_report_keeps_husband_and_wife_apart_too(rows_of):
    rows = rows_of("In 2019, Mr Okonkwo sold the firm. Mrs Okonkwo kept 20% of it.")
    assert groups(rows) == [["Mr Okonkwo"], ["Mrs Okonkwo"]]
    assert not any(row.fiction for row in rows.values())


def test_what_smiles_or_speaks_is_a_person_and_a_place_stays_one(rows_of):
    rows = rows_of("Jordan smiled at Chad. 'Come on,' Chad said. They would be in Egypt by night, if he hurried.")
    assert {name: (row.type, row.fiction) for name, row in rows.items()} == {
        "Jordan": ("PER", True),
        "Chad": ("PER", True),
        "Egypt": ("LOC", True),
    }


def test_in_a_report_a_country_speaks(rows_of):
    text = "Jordan said on 3 May that it would send 200 tents to Chad."
    assert rows_of(text)["Jordan"].type == "LOC"
    assert rows_of(text, fiction=True)["Jordan"].type == "PER"
    assert not rows_of(BENNETS, fiction=False)["London"].fiction


def test_an_endearment_is_a_form_of_the_name(rows_of):
    rows = rows_of("Sakura-chan laughed, and Tanaka-san nodded. “You again!” Sakura glared at Tanaka.")
    assert {name: (row.count, row.forms) for name, row in rows.items()} == {
        "Sakura": (2, ("Sakura-chan",)),
        "Tanaka": (2, ("Tanaka-san",)),
    }


def test_a_wife_may_bear_her_husbands_name(rows_of):
    rows = rows_of("“You are late!” Mrs Paul Arden sighed. Paul Arden shrugged, and he sat down. Mr Arden was tired.")
    assert groups(rows) == [["Mr Arden", "Paul Arden"], ["Mrs Paul Arden"]]


@pytest.mark.parametrize(
    ("language", "text", "people"),
    [
        ("en", '"Yes," said Captain Ashworth. He bowed to Lady Ashworth.', ["Captain Ashworth", "Lady Ashworth"]),
        ("en", '"Come here, Meg." "Sit down," Miles whispered. Mei nodded.', ["Meg", "Mei", "Miles"]),
        ("en", "Come on, Chad.\n\nCHAD: I am coming, Jordan!", ["Chad", "Jordan"]),
        ("ru", "Соколов кивнул. Госпожа Соколова вздохнула.", ["Госпожа Соколова", "Соколов"]),
    ],
)
def test_each_of_these_is_a_person_apart(rows_of, language, text, people):
    assert sorted({row.entity for row in rows_of(text, language, fiction=True).values() if row.type == "PER"}) == people


def test_speech_and_stress_are_no_names(rows_of):
    text = "“Hold your tongue!” Nora whispered. “I’m NOT going. Why?” She was VERY tired of being called an Irishman."
    assert list(rows_of(text)) == ["Nora"]


def test_one_of_a_people_is_no_character(rows_of):
    text = "“Come in,” said the Irishman. The Irishman smiled at Newman. “Thank you,” said Newman."
    assert list(rows_of(text, fiction=True)) == ["Newman"]


@pytest.mark.parametrize(
    ("short", "full", "is_one"),
    [("lizzy", "elizabeth", True), ("eliza", "elizabeth", True), ("tom", "thomas", True), ("mary", "margaret", False)],
)
def test_a_name_in_its_own_right_is_no_nickname(short, full, is_one):
    assert (full in full_forms(short)) == is_one


def test_a_story_is_told_from_a_report():
    assert is_story(BENNETS.splitlines(), "en")
    assert not is_story(["The minister said that she would resign.", "The IMF expects growth of 2% in 2020."], "en")
    assert not is_story([], "en")


def test_news_that_quotes_people_is_no_story():
    news = [
        "Singer Ada Marsh is leaving her band, she announced on Friday.",
        '"I love you all, and I will miss you!" she told fans.',
        "She added that she was tired.",
        "According to her manager, Tom Reed, he knew nothing of it.",
    ]
    assert not is_story(news * 4, "en")
