"""One tap is one act, and nothing typed is lost, in the sequences that a table brings."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.screens import sample_texts
from tests.support.table import Table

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

    third = Table(table.page.context.new_page(), table.root).open()
    expect(third.control("Undo")).to_have_attribute("aria-disabled", "true")


def test_a_file_that_is_not_utf_8_is_refused(table):
    file = json.dumps(json.loads(table.seeded().downloaded("Export")), ensure_ascii=False)
    table.tap("Delete").choose_file(file.encode("cp1252", errors="replace"))
    expect(table.message).to_contain_text("not UTF-8")
    assert "hex.character/mina" not in table.stored()
