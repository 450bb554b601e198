"""Reviewing the cast of a story."""

import pytest
from playwright.sync_api import expect

from anchortrans import make_glossary
from anchortrans.glossary.decisions import reviewed_rows
from fixtures.epub import STORY, book
from tests.glossary.fakes import FakeTranslator
from tests.review.driving import press

pytestmark = pytest.mark.slow


@pytest.fixture
def build(tmp_path):
    def run(chapters=2):
        (tmp_path / "book.epub").write_bytes(book(dict(list(STORY.items())[:chapters])))
        make_glossary(tmp_path / "book.epub", FakeTranslator(), tmp_path / "names.jsonl", recogniser="light")
        return tmp_path / "names.jsonl"

    return run


def choose(page, name):
    page.locator(".row .name > bdi").get_by_text(name, exact=True).click()
    expect(page.locator(".member[aria-current=true] > bdi")).to_have_text(name)


def groups(path):
    return {row.result.name: row.fullest_name for row in reviewed_rows(path)}


def test_rows_sort_by_count_filter_by_type_and_show_their_group(visit, build):
    page = visit(build())
    page.select_option("#order", "count")
    expect(page.locator(".row .name > bdi").first).to_have_text("Elizabeth")
    choose(page, "Lizzy")
    expect(page.locator(".member > bdi")).to_have_text(["Lizzy", "Elizabeth", "Eliza"])
    expect(page.locator("#members .quoted")).to_have_count(4)
    expect(page.locator("#group-title")).to_have_text("Elizabeth · 4 mentions · female")
    page.select_option("#type", "LOC")
    expect(page.locator(".row .name > bdi")).to_have_text(["London"])


def test_a_merge_a_split_and_no_name_hold_in_a_later_run(visit, build):
    page = visit(path := build(1))
    choose(page, "Miss Bennet")
    press(page, "m")
    page.keyboard.type("lizzy")
    press(page, "Enter")
    expect(page.locator(".member")).to_have_count(4)
    choose(page, "Eliza")
    press(page, "Shift+M")
    expect(page.locator(".member")).to_have_count(1)
    press(page, "u")
    expect(page.locator(".member")).to_have_count(4)
    press(page, "Shift+U")
    choose(page, "London")
    press(page, "n")
    expected = {"Elizabeth": "Elizabeth", "Lizzy": "Elizabeth", "Miss Bennet": "Elizabeth", "Eliza": "Eliza"}
    expected |= {"Mrs Bennet": "Mrs Bennet", "Mr Bennet": "Mr Bennet"}
    assert groups(path) == expected
    assert groups(build(2)) == expected | {"Darcy": "Darcy", "Mr Darcy": "Darcy"}
