"""The page, in real Chromium."""

import pytest
from playwright.sync_api import expect

from anchortrans.glossary.decisions import decisions_beside
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Anchor, Candidate
from tests.glossary.fakes import result, write_results

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(browser, serve):
    """Open the page on some results. A script error or a request to another address fails the test."""
    page = browser.new_page()
    faults, servers = [], []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(tuple(servers)) or faults.append(request.url))

    def open_page(path):
        page.server = serve(path)
        servers.append(page.server.url)
        page.goto(page.server.url)
        expect(page.locator("#evidence h2").first).to_be_visible()
        return page

    yield open_page
    page.close()
    assert faults == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def decided(results):
    return {subject.entry.name: each.translation or each.action for subject, each in decisions_beside(results).items()}


def test_a_row_shows_its_evidence(visit, results):
    page = visit(results)
    expect(page.locator(".row .name")).to_have_text(["Georgia", "Spock", "Nobody", "São Paulo"])
    expect(page.locator(".candidate .figure")).to_have_text(["60%", "30%"])
    expect(page.locator(".candidate .count")).to_have_text("×12")
    expect(page.get_by_role("link", name="高加索")).to_have_attribute("href", "https://example.org/wiki/高加索")
    expect(page.get_by_role("link", name="格鲁吉亚")).to_have_attribute("href", "https://example.org/wiki/格鲁吉亚")
    expect(page.locator(".reason")).to_have_text(["Used as the text of links+0.50", "Sounds like the name−0.20"])
    expect(page.locator("dd")).to_have_text("007")


def test_from_the_first_row_to_a_glossary_by_keyboard_alone(visit, results):
    page = visit(results)
    press(page, "2", "Enter", "e")
    expect(page.locator("#translation")).to_be_focused()
    page.keyboard.type("无名 x1")
    press(page, "Enter")
    expect(page.locator("#name")).to_have_text("São Paulo")
    press(page, "x")
    expect(page.locator("#saved")).to_have_text("Saved: São Paulo is rejected")
    assert decided(results) == {"Georgia": "佐治亚州", "Spock": "斯波克", "Nobody": "无名 x1", "São Paulo": "reject"}
    expect(page.locator("#progress-text")).to_have_text("3 of 3 doubtful rows decided")
    press(page, "s")
    expect(page.locator("#format")).to_be_focused()
    with page.expect_download() as download:
        press(page, "Tab", "Tab", "Tab", "Enter")
    assert download.value.suggested_filename == "names.deepl.tsv"
    assert download.value.path().read_text(encoding="utf-8") == "Nobody\t无名 x1\nSpock\t斯波克\nGeorgia\t佐治亚州\n"
    expect(page.locator("#export-report")).to_contain_text("1 left out: rejected in review")


def test_the_mouse_decides_too_and_undo_goes_back_step_by_step(visit, results):
    page = visit(results)
    page.get_by_role("button", name="佐治亚州").click()
    expect(page.locator("#name")).to_have_text("Spock")
    page.get_by_role("option", name="Georgia").click()
    page.locator("#reject").click()
    expect(page.locator("#saved")).to_have_text("Saved: Georgia is rejected")
    page.locator("#undo").click()
    expect(page.locator("#state")).to_have_text("Approved")
    assert decided(results) == {"Georgia": "佐治亚州"}
    press(page, "Control+z")
    expect(page.locator("#state")).to_have_text("Ambiguous")
    assert decided(results) == {}


def test_search_and_filters(visit, results):
    page, names = visit(results), ".row .name"
    press(page, "f")
    expect(page.locator(names)).to_have_text(["Georgia", "Spock", "Nobody"])
    page.get_by_role("button", name="Guessed").click()
    expect(page.locator(names)).to_have_text(["Spock"])
    press(page, "/")
    expect(page.locator("#search")).to_be_focused()
    page.keyboard.type("sao")
    expect(page.locator("#empty")).to_be_visible()
    page.get_by_role("button", name="All").click()
    expect(page.locator(names)).to_have_text(["São Paulo"])


def test_decisions_survive_a_restart_and_a_new_build(visit, results):
    page = visit(results)
    press(page, "2")
    expect(page.locator("#saved")).to_contain_text("Saved")
    write_results(results, [result("Spock", "史巴克", "ambiguous"), result("Georgia", "乔治亚", "guessed")])
    press(page, "Enter")
    expect(page.locator("#problem")).to_contain_text("built again")
    expect(page.locator(".row .target")).to_have_text(["史巴克", "佐治亚州"])
    page.server.end()
    expect(visit(results).locator(".row .state")).to_have_text(["Ambiguous", "✓ Approved"])


def test_a_decision_that_is_not_on_disk_is_not_confirmed(visit, results):
    page = visit(results)
    page.server.decisions.mkdir()
    press(page, "Enter")
    expect(page.locator("#problem")).to_contain_text("Not saved")
    expect(page.locator("#state")).to_have_text("Ambiguous")
    page.server.decisions.rmdir()
    press(page, "Enter")
    expect(page.locator("#saved")).to_have_text("Saved: Georgia → 格鲁吉亚")
    expect(page.locator("#problem")).to_be_hidden()


def test_strangers_text_stays_text(visit, results):
    markup = '<img src=x onerror="document.title=1">'
    candidate = Candidate(markup, 1.0, evidence=(Anchor(markup, "javascript:alert(1)", source=" data:text/html,x"),))
    page = visit(write_results(results, [ResultRow(result(markup, markup, candidates=(candidate,)), {markup: markup})]))
    for selector in ("#name", ".row .name", ".candidate .text", ".uses > bdi", "dt", "dd"):
        expect(page.locator(selector)).to_have_text(markup)
    expect(page.locator(".uses")).to_contain_text("javascript:alert(1)")
    expect(page.locator("main a, main img, nav img")).to_have_count(0)


def test_direction_language_and_colour_scheme(visit, results):
    page = visit(write_results(results, [result("Yahoo!", "יאהו!", to="he")]))

    def style(selector, name):
        return page.locator(selector).evaluate(f"node => getComputedStyle(node).{name}")

    for selector in ("#translation", ".candidate .text bdi", ".row .target bdi"):
        assert (style(selector, "direction"), page.get_attribute(selector, "lang")) == ("rtl", "he")
    assert style("#name", "direction") == "ltr"
    light = style("body", "backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert (light, style("body", "backgroundColor")) == ("rgb(246, 247, 249)", "rgb(17, 20, 24)")


def test_fifty_thousand_rows_are_drawn_a_screen_at_a_time(visit, results):
    page = visit(write_results(results, (result(f"Name {number}", "名", "guessed") for number in range(50_000))))
    press(page, "End", "Enter")
    expect(page.locator("#saved")).to_have_text("Saved: Name 49999 → 名")
    expect(page.get_by_role("option", name="Name 49999")).to_be_in_viewport()
    assert page.locator(".row").count() < 40
    page.fill("#search", "31415")
    expect(page.locator(".row .name")).to_have_text(["Name 31415"])
