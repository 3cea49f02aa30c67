"""The fight tracker and the odds, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from calculators import calculate
from calculators.view.values import attribute
from tests.support.accessibility import serious_violations
from tests.support.chromium import DESKTOP, live, value
from tests.support.screens import stat_block
from tests.support.table import Table
from tests.support.tracker import Tracker, hero, prepared

LIZARD = stat_block("glued")
IDA = "Ida: attack 10, defense 6, stun 3, health 5, initiative 6, style 4"


def settled(page):
    page.locator("[data-screens][data-state=live]").wait_for()


def tap(scope, name):
    button = scope.get_by_role("button", name=name, exact=True)
    button.tap()
    settled(button.page)


def add(page, text, side):
    page.get_by_label("Stat blocks, or a line each").fill(text)
    page.get_by_role("radio", name=side).check()
    page.locator("#add_pasted").get_by_role("checkbox").uncheck()
    tap(page, "Add these")


def real_attack(page, target, successes, defense):
    tap(page, f"Attack {target}")
    tap(page.get_by_role("group", name="Attack successes"), str(successes))
    tap(page.get_by_role("group", name="Defense successes"), str(defense))


def begin(page, address):
    """Ida is to act, against three lizards."""
    page.goto(address + "hex/table.html?view=fight")
    add(page, IDA, "Party")
    add(page, f"3 x {LIZARD}", "Foes")
    tap(page, "Real dice")
    page.get_by_role("textbox", name="Ida").fill("6")
    expect(page.get_by_role("button", name="Roll Initiative")).to_have_count(0)
    tap(page, "Start round 1")
    expect(page.locator("#turn")).to_have_text("Round 1 Ida to act")


def test_the_attacks_options_stay_open_while_they_are_changed(page, address):
    begin(page, address)
    tap(page, "Attack Ridgeback Lizard 1")
    page.get_by_text("Total Attack, Style, range, cover").tap()
    for _ in range(2):
        tap(page, "Raise Attack modifier")
        expect(page.locator("#attack-form [name=modifier]")).to_be_visible()
    expect(page.locator("#attack-form [name=modifier]")).to_have_value("2")


def test_a_fight_is_played_reloaded_and_undone(page, address):
    begin(page, address)
    last, lizard = page.locator("#last-step"), page.locator("#fighter-2")
    real_attack(page, "Ridgeback Lizard 1", 9, 2)
    expect(last).to_contain_text("7 damage: stunned, and knocked back 5 ft. Health 4.")
    page.reload()
    expect(lizard).to_contain_text("4/11")
    tap(page, "Undo")
    expect(lizard).to_contain_text("11/11")

    tap(page, "Hold")
    real_attack(page, "Ida", 7, 0)
    expect(page.locator("#fallen summary")).to_have_text("The fallen: 1, with Ida")
    expect(page.locator("#fighter-1")).to_be_hidden()
    tap(page, "Ida: 2 Style for 1 less damage")
    tap(page, "Ida: 2 Style for 1 less damage")
    expect(last).to_contain_text("5 damage: stunned. Health 0.")

    page.locator("#fighter-1-name").tap()
    tap(page, "Raise Health")
    tap(page, "Clear stun")
    tap(page, "Close")
    tap(page, "Act now: Ida")
    tap(page, "Attack Ridgeback Lizard 2")
    page.get_by_text("Total Attack, Style").tap()
    page.get_by_role("checkbox", name="Total Attack").check()
    expect(page.locator("#attack-form")).to_contain_text("12 dice against 7 dice")
    tap(page, "Roll")
    expect(page.locator("#fight-log .die")).to_have_count(19)
    tap(page, "Odds")
    expect(page.locator("#odds")).to_contain_text("with scattered fire")

    other = page.context.new_page()
    other.goto(page.url)
    tap(other, "Add")
    add(other, "Rat: attack 2, defense 3", "Foes")
    expect(other.locator("[data-field=text] .problem")).to_contain_text("lacks Stun and Health")
    expect(other.get_by_label("Stat blocks, or a line each")).to_have_value("Rat: attack 2, defense 3")
    add(other, "Rat 2/3/1/1/2", "Foes")
    expect(page.locator("#fighter-5")).to_contain_text("Rat")


def test_on_a_small_phone_real_dice_need_no_scrolling(new_context, address):
    page = new_context(viewport={"width": 375, "height": 667}).new_page()
    table = Table(page, address).seeded(party_and_ambush(), "?view=encounters").tap("Start Ambush", "Real dice")
    expect(table.control("Start round 1")).to_be_in_viewport(ratio=1)
    page.get_by_role("textbox", name="Mina").fill("6")
    for slower in ("Otto", "Ida", "Doc", "Captain"):
        page.get_by_role("textbox", name=slower).fill("0")
    table.tap("Start round 1", "Attack Captain")
    expect(page.locator("#attack-title")).to_have_text("Mina attacks Captain")
    for control in (page.get_by_role("group", name="Defense successes"), table.control("Roll")):
        expect(control).to_be_in_viewport(ratio=1)


def party_and_ambush():
    table = Tracker([hero(name) for name in ("Mina", "Otto", "Ida", "Doc")] + [hero("Cave Ape", creature=True)])
    prepared(table, "Ambush", "Thug x6 7/4/2/4/3\nCaptain 10/6/3/7/6\nHound 6/4/2/3/5")
    return table.documents


def test_on_a_laptop_an_encounter_is_prepared_and_a_dozen_fighters_stand_beside_the_open_one_and_the_log(
    new_context, address
):
    page = new_context(**DESKTOP, is_mobile=False).new_page()
    table = Table(page, address).seeded(party_and_ambush(), "?view=encounters").tap("Ambush")
    notes = page.get_by_label("Notes")
    notes.press_sequentially("They flee from fire.")
    page.get_by_role("radio", name="Dim or glaring").check()
    expect(page.locator(".forecast")).to_contain_text("that the party wins")
    expect(page.locator("#foe-1 .foe-counts")).to_contain_text("deadly from")
    expect(notes).to_have_value("They flee from fire.")
    assert serious_violations(page) == []

    table.tap("Start", "Roll Initiative")
    expect(page.locator("#lineup > li")).to_have_count(12)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#lineup")).to_be_in_viewport(ratio=1)
    order, fighter, log = (page.locator(each).bounding_box() for each in ("#lineup", "#fighter-panel", "#fight-log"))
    assert order["x"] + order["width"] <= fighter["x"] < fighter["x"] + fighter["width"] <= log["x"]
    expect(page.locator("#fight-log")).to_contain_text("They flee from fire.")

    page.locator("#fighter-5-name").click()
    table.settled().control("Remove the group").scroll_into_view_if_needed()
    expect(page.locator("#turn")).to_be_in_viewport(ratio=1)
    table.type("Add a tag", "grappled, -2, two rounds").tap("Add the tag", "Edit").type("Name", "Big Thug")
    expect(page.locator("#fighter-5")).to_contain_text(re.compile("Big Thug.*Grappled −2, 2 rounds"))
    turn = page.locator("#turn").inner_text()
    table.tap("New fight", "Put it aside", "Encounters")
    page.reload()
    table.settled().tap("Resume Ambush")
    expect(page.locator("#turn")).to_have_text(turn)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_panel_is_accessible_and_fits_a_narrow_phone(new_context, address, scheme):
    page = new_context(viewport={"width": 320, "height": 568}, color_scheme=scheme).new_page()

    def check():
        settled(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        assert serious_violations(page) == []

    begin(page, address)
    tap(page, "Add")
    add(page, "W" * 90 + " 6/5/3/5/0\nRat: attack 2, defense 3, stun 1, health 1", "Foes")
    check()
    tap(page, "Attack Rat")
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_text("Total Attack, Style").tap()
    check()
    tap(page, "Cancel")
    real_attack(page, "Rat", 9, 0)
    page.locator("#fighter-5-name").tap()
    check()
    tap(page, "Edit")
    check()
    tap(page, "Odds")
    expect(page.locator("#odds")).to_contain_text("with scattered fire")
    check()
    tap(page, "New fight")
    tap(page, "Put it aside")
    table = (
        Table(page, address).tap("Encounters", "New encounter").type("Stat blocks, or a line each", "Rat x3 2/3/1/1/2")
    )
    table.tap("Add these", "Undo", "Redo", "Undo")
    check()
    expect(page.locator("#undo")).to_be_in_viewport(ratio=1)
    table.tap("Redo", "Encounters")
    check()


def test_the_browser_simulates_the_very_same_fights(page, address):
    party = "A x2 9/6/3/5/6\nB 8N/5/3/6/4"
    page.goto(address + "hex/calculators/encounter.html")
    live(page).get_by_label("The party").fill(party)
    page.get_by_role("radio", name="Scattered fire").check()
    expected = calculate("hex.encounter", party=party, tactics="scattered").values
    for name in ("win", "win_focused", "falls", "mean_rounds_interval"):
        expect(value(live(page), name)).to_have_attribute("value", attribute(expected[name]))
