"""One tap is one act, and nothing typed is lost, in the sequences that a table brings."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.screens import sample_texts
from tests.support.table import Table
from tests.support.tracker import started

GAP_MS = 150
KILL_NEXT_SAVE = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (!message.request?.includes('"action":{')) return post.call(this, message, ...rest);
    Worker.prototype.postMessage = post;
    this.terminate();
    this.dispatchEvent(new ErrorEvent("error", {message: "Killed"}));
  };
}"""


@pytest.fixture
def table(page, address):
    return Table(page, address)


def tap_twice(page, control):
    """Two touches at one place, timed by the page's own clock so that a busy machine cannot part them."""
    control.scroll_into_view_if_needed()
    control.click(trial=True)
    box = control.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*place)
    page.locator("[data-state=busy], [data-state=outdated]").first.wait_for(state="detached")
    page.clock.run_for(GAP_MS)
    page.touchscreen.tap(*place)
    page.clock.resume()


def steps(table):
    return len(json.loads(table.settled().stored().get("history/list/hex", '{"done": []}'))["done"])


def test_a_double_tap_acts_once_and_a_stepper_counts_both(table):
    page = table.page
    page.clock.install()
    deleted = {f"hex.deleted_character/{name}": sample_texts()["hex.character/mina"] for name in "ab"}
    table.seeded(sample_texts() | deleted)
    tap_twice(page, table.control("Raise Style"))
    assert table.settled().saved()["style"] == 5

    table.tap("Roster").screen.get_by_text("Deleted:").click()
    tap_twice(page, table.control("Erase Mina Ångström"))
    assert len(deleted.keys() & table.settled().stored().keys()) == 1, "the next row's Erase took its place"

    page.goto(f"{table.root}hex/calculators/roll.html")
    form = page.locator("form[data-state=live]")
    tap_twice(page, form.get_by_role("button", name="Roll", exact=True))
    form.get_by_role("button", name="Roll again").click()
    expect(form.locator(".recent li")).to_have_count(1)


def test_a_second_tap_never_reaches_what_was_drawn_next(table):
    page = table.page
    page.clock.install()
    table.seeded(started().documents, "?view=fight")

    def acts_once(name, new_steps=1):
        before = steps(table)
        tap_twice(page, table.control(name))
        assert steps(table) == before + new_steps, name

    acts_once("Hold")
    table.tap("Attack Mina")
    acts_once("Cancel", new_steps=0)
    expect(page.locator("#attack-form")).to_have_count(0)
    acts_once("Total Defense")
    acts_once("Other")
    table.tap("Act now: Mina", "Attack Thug 1")
    acts_once("Roll")
    acts_once("Roll Initiative")
    table.tap("Roster", re.compile("^Mina"), re.compile("^Experience")).type("Points", "50")
    acts_once("Award")
    acts_once(re.compile("^Buy"))

    tap_twice(page, table.control("Undo"))
    assert table.settled().saved("c0")["ledger"] == [], "Undo counts both, though Redo appears beside it"


def test_dice_and_drafts_outlast_a_look_at_a_sheet_or_a_rule(table):
    page, chances = table.page, table.screen.locator("#chances")
    table.seeded(query="?view=party").tap("Everyone rolls", "Award experience").type("For", "Half typed")
    rolled = chances.text_content()

    def come_back():
        page.go_back()
        expect(chances).to_have_text(rolled)
        expect(page.get_by_label("For", exact=True)).to_have_value("Half typed")

    table.tap("Mina Ångström")
    come_back()
    page.get_by_role("link", name="Credits").last.click()
    expect(table.screen).to_have_count(0)
    come_back()


def test_typing_outlasts_a_dead_worker_a_hidden_tab_and_a_refusal(table):
    page = table.seeded(query="?view=build&id=mina").page
    notes = page.get_by_label("Notes", exact=True).last
    page.evaluate(KILL_NEXT_SAVE)
    notes.fill("Owes Otto five dollars")
    assert table.settled().saved()["notes"] == "Owes Otto five dollars"

    notes.press_sequentially("!")
    table.settled()
    notes.evaluate("(area) => area.setSelectionRange(5, 9)")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.settled()
    assert notes.evaluate("(area) => [area.selectionStart, area.selectionEnd]") == [5, 9]

    too_long = "x" * 10_001
    notes.fill(too_long)
    expect(table.tap("Done").message).to_contain_text("not saved")
    expect(notes).to_be_focused()
    table.tap("Dismiss", "Done", "Edit")
    expect(notes).to_have_value(too_long)
    expect(notes).to_have_attribute("aria-invalid", "true")


def test_undo_in_one_tab_leaves_what_was_typed_in_another(table):
    other = Table(table.seeded().page.context.new_page(), table.root).open("?view=build&id=mina")
    table.tap("Raise Style")
    other.page.get_by_label("Notes", exact=True).last.fill("Typed next door")
    other.settled()
    table.page.reload()
    table.settled().tap("Undo")
    assert (table.saved()["style"], table.saved()["notes"]) == (3, "Typed next door")

    # A window that a page opens starts with a copy of its sessionStorage, as a duplicated tab does.
    table.tap("Raise Style")
    with table.page.expect_popup() as opening:
        table.page.evaluate("void open(location.href)")
    duplicate = Table(opening.value, table.root).settled()
    expect(duplicate.tap("Roster").control("Undo")).to_have_attribute("aria-disabled", "true")


def test_a_file_that_is_not_utf_8_is_refused(table):
    file = json.dumps(json.loads(table.seeded().downloaded("Export")), ensure_ascii=False)
    table.tap("Delete").choose_file(file.encode("cp1252", errors="replace"))
    expect(table.message).to_contain_text("not UTF-8")
    assert "hex.character/mina" not in table.stored()
