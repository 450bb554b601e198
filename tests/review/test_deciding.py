"""No decision is lost, replaced or made unseen: slips of the hand, slow servers, other tabs and new builds."""

import pytest
from playwright.sync_api import expect

from anchortrans.records import Identity
from tests.glossary.fakes import result, write_results
from tests.review.driving import decided, hold, press

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("button", ["#accept", "#reject", ".pick >> nth=0"])
def test_a_double_click_decides_one_row(visit, results, button):
    page = visit(results)
    page.locator(button).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#name")).to_have_text("Spock")
        press(page, "Shift")
    assert list(decided(results)) == ["Georgia"]


def test_the_buttons_stay_put_on_a_decided_row(visit, results):
    page = visit(results)
    place = page.locator("#reject").bounding_box()
    press(page, "Enter", "k")
    expect(page.locator("#clear")).to_be_enabled()
    assert page.locator("#reject").bounding_box() == place


def test_enter_after_a_click_on_undo_accepts_and_redo_goes_forward(visit, results):
    page = visit(results)
    press(page, "x", "x")
    page.locator("#undo").click()
    expect(page.locator("#name")).to_have_text("Spock")
    press(page, "Enter")
    assert decided(results) == {"Georgia": "reject", "Spock": "斯波克"}
    press(page, "u", "u", "Shift+U")
    assert decided(results) == {"Georgia": "reject"}
    press(page, "Control+Shift+Z")
    assert decided(results) == {"Georgia": "reject", "Spock": "斯波克"}
    expect(page.locator("#redo")).to_be_disabled()


def during_a_save(page, first, *later):
    """Hold the save that the first key starts until the others are pressed. A callable is a click."""
    release = hold(page)
    page.keyboard.press(first)
    expect(page.locator("#problem")).to_contain_text("Waiting for the server to save")
    for step in later:
        step() if callable(step) else page.keyboard.press(step)
    release()
    press(page, "Shift")


@pytest.mark.parametrize(
    ("keys", "decisions"),
    [
        (["1", "j", "x"], {"Georgia": "格鲁吉亚", "Spock": "斯波克", "São Paulo": "reject"}),
        (["u"], {}),
        (["x", "u", "u", "Shift+U"], {"Georgia": "格鲁吉亚"}),
        (["k", "2"], {"Georgia": "佐治亚州"}),
        ([*"exa 1u?", "Backspace", "Enter", "x"], {"Georgia": "格鲁吉亚", "Spock": "xa 1u", "Nobody": "reject"}),
        ([*"/sao", "Enter", "x"], {"Georgia": "格鲁吉亚", "São Paulo": "reject"}),
    ],
    ids=["decide", "undo", "redo", "pick", "edit", "search"],
)
def test_keys_pressed_during_a_save_take_their_turn(visit, results, keys, decisions):
    page = visit(results)
    during_a_save(page, "Enter", *keys)
    assert decided(results) == decisions
    expect(page.locator("#problem")).to_be_hidden()


def test_keys_after_an_edit_is_sent_are_steps_and_a_click_takes_its_turn(visit, results):
    page = visit(results)
    page.fill("#translation", "乔治亚")
    during_a_save(page, "Enter", "x", page.get_by_role("option", name="São Paulo").click, "x")
    assert decided(results) == {"Georgia": "乔治亚", "Spock": "reject", "São Paulo": "reject"}


def test_a_candidate_clicked_during_a_save_is_for_the_row_that_showed_it(visit, results):
    page = visit(results)
    during_a_save(page, "Enter", page.get_by_role("button", name="佐治亚州").click)
    assert decided(results) == {"Georgia": "佐治亚州"}


def test_keys_behind_a_failed_save_decide_no_other_row(visit, results):
    page = visit(results)
    page.server.decisions.mkdir()
    during_a_save(page, "Enter", "j", "x")
    expect(page.locator("#problem")).to_contain_text("The page has ignored 2 later keys.")
    expect(page.locator("#name")).to_have_text("Georgia")


def test_a_hung_server_is_reported(visit, results):
    page = visit(results)
    page.clock.install()
    hold(page)
    page.keyboard.press("Enter")
    page.clock.fast_forward(21_000)
    expect(page.locator("#problem")).to_contain_text("This may not be saved. The server does not answer.")
    expect(page.locator("#state")).to_have_text("Ambiguous")


def test_a_candidate_cannot_be_picked_before_it_is_shown(visit, results):
    page = visit(results)
    release = hold(page, "/1")
    page.keyboard.type("j1")
    expect(page.locator("#evidence")).to_have_text("Loading the evidence…")
    release()
    expect(page.locator(".candidate")).to_have_count(1)
    assert decided(results) == {}


def test_an_edit_stays_with_its_row_until_it_is_discarded(visit, results):
    page = visit(results)
    page.fill("#translation", "乔治亚")
    page.get_by_role("option", name="Spock").click()
    expect(page.locator(".row .state").first).to_have_text("Unsaved")
    press(page, "k")
    expect(page.locator("#translation")).to_have_value("乔治亚")
    press(page, "e", "Escape")
    expect(page.locator("#translation")).to_have_value("格鲁吉亚")
    expect(page.locator(".row .state").first).to_have_text("Ambiguous")


def test_enter_that_ends_a_composition_saves_nothing(visit, results):
    page = visit(results)
    press(page, "e")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "qiao", "selectionStart": 4, "selectionEnd": 4})
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "乔"})
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})  # in Safari's order
    press(page, "Shift")
    assert decided(results) == {}
    press(page, "Enter")
    assert decided(results) == {"Georgia": "乔"}


@pytest.mark.parametrize("step", [["k", "x"], ["u"]], ids=["decide", "undo"])
def test_a_stale_tab_is_told_and_shown_the_newer_decision(visit, results, step):
    stale = visit(results)
    press(stale, "Enter")
    press(visit(results), "Home", "2")
    press(stale, *step)
    expect(stale.locator("#problem")).to_contain_text("another tab or window. Now Georgia → 佐治亚州")
    expect(stale.locator("#translation")).to_have_value("佐治亚州")
    assert decided(results) == {"Georgia": "佐治亚州"}
    press(stale, "x")
    assert decided(results) == {"Georgia": "reject"}


@pytest.mark.parametrize("new_type", [None, "PER"])
def test_a_new_build_keeps_the_row_the_edit_and_the_history(visit, results, new_type):
    page = visit(results)
    press(page, "2")
    page.fill("#translation", "史波克")
    rebuilt = [result("New", "新", "ambiguous"), result("Georgia", "乔治亚", "guessed")]
    write_results(results, [*rebuilt, result("Spock", "史巴克", type=new_type)])
    press(page, "Enter")
    expect(page.locator("#problem")).to_contain_text("Not saved. The results were built again.")
    expect(page.locator(".row .target")).to_have_text(["新", "佐治亚州", "史波克"])
    press(page, "Enter")
    assert decided(results) == {"Georgia": "佐治亚州", "Spock": "史波克"}
    press(page, "u", "u")
    assert decided(results) == {}


def test_a_row_that_a_new_build_drops_is_not_replaced_by_another(visit, results):
    page = visit(results)
    page.fill("#translation", "乔治亚")
    write_results(results, [result("New", "新", "ambiguous")])
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("Georgia is no longer among them; your edit was 乔治亚.")
    page.locator("#list").press("Enter")
    expect(page.locator("#empty")).to_have_text("Choose a row in the list.")
    assert decided(results) == {}


def test_a_decision_reaches_the_twin_row_and_one_undo_reopens_both(visit, results):
    twins = [result("Georgia", "乔", "ambiguous", entity=Identity("Q230", "乔"), context=text) for text in "AB"]
    page = visit(write_results(results, twins))
    press(page, "Enter")
    expect(page.locator(".row .state")).to_have_text(["✓ Approved"] * 2)
    press(page, "Enter", "u")
    expect(page.locator(".row .state")).to_have_text(["Ambiguous"] * 2)


def test_an_export_after_a_new_build_has_its_rows_and_so_has_the_page(visit, results):
    page = visit(results)
    press(page, "2", "s")
    write_results(
        results, [result("Georgia", "乔", "guessed"), result("Oslo", "奥斯陆"), result("New", "新", "guessed")]
    )
    with page.expect_download() as download:
        page.locator("#download").click()
    assert download.value.path().read_text(encoding="utf-8") == "Georgia\t佐治亚州\nOslo\t奥斯陆\n"
    expect(page.locator("#export-report")).to_contain_text("have the new ones, with 1 row to review")
    expect(page.locator(".row .name")).to_have_text(["Georgia", "New", "Oslo"])


def test_a_decision_that_was_left_behind_keeps_a_found_row_open(visit, results):
    press(visit(results), "2")
    page = visit(write_results(results, [result("Georgia", "乔治娅", type="PER")]))
    expect(page.locator(".earlier")).to_contain_text("You approved 佐治亚州 before")
    expect(page.locator("#done")).to_be_hidden()
    press(page, "Enter")
    expect(page.locator("#done")).to_be_visible()


def test_an_approved_full_name_reaches_its_part_at_once(visit, tmp_path):
    full = result("Roald Amundsen", "ロアルド・アムンゼン", "ambiguous", "ja", type="PER")
    page = visit(write_results(tmp_path / "a.jsonl", [full, result("Amundsen", "アムンゼン", "guessed", "ja")]))
    page.locator("#translation").fill("ロアール・アムンセン")
    press(page, "Enter")
    expect(page.locator("#list")).not_to_contain_text("アムンゼン")
    page.locator("#list").get_by_text("Amundsen", exact=True).click()
    expect(page.locator("#translation")).to_have_value("アムンセン")
    expect(page.locator("#evidence")).to_contain_text("Spelled to agree with Roald Amundsen.")
