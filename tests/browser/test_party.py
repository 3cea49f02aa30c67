"""A game master's Party screen on a phone, and the home page's way back to the table."""

import json
import re

from playwright.sync_api import expect

from tests.support.accessibility import control_faults, serious_violations
from tests.support.screens import CASES, sample_documents, sample_texts
from tests.support.table import Table

OTTO = sample_documents()["hex.character/mina"] | {"name": "Otto"}


def test_a_game_master_awards_rolls_and_keeps_a_long_task(page, address):
    table = Table(page, address).seeded(sample_texts() | {"hex.character/otto": json.dumps(OTTO)})
    table.tap("Party", "Award Style").type("Style each", "2").tap("Apply to everyone")
    assert [table.saved(each)["style"] for each in ("mina", "otto")] == [5, 5]
    otto_style = table.screen.locator("#member-otto output").last
    table.tap("Undo")
    expect(otto_style).to_have_text("3")
    otto_style.click()
    table.type("Change Style by", "7").tap("Add")
    expect(otto_style).to_have_text("10")

    table.screen.get_by_label("Task", exact=True).select_option("Medicine")
    table.settled().tap("Real dice").open().tap("Party", "Everyone rolls")
    expect(table.screen.locator("#chances .ruling")).to_have_count(2)
    mina, otto = table.screen.locator("#attempt-mina"), table.screen.locator("#attempt-otto")
    rolled = mina.text_content()
    assert "9 dice" in rolled, "the task is remembered"
    otto.get_by_role("textbox").fill("0")
    expect(otto).to_contain_text("Critical failure")
    assert mina.text_content() == rolled

    table.tap("New extended action").type("What is being done", "Nursing").type("Total needed", "9").tap("Start")
    card = table.screen.locator(".long-task")
    card.get_by_text("Real dice").click()
    card.get_by_role("textbox").fill("7")
    card.get_by_role("textbox").press("Enter")
    table.tap(re.compile(r"^Otto \d"))
    expect(card.get_by_role("textbox")).to_have_value("")
    expect(card.get_by_role("progressbar")).to_have_attribute("value", "4")

    table.tap("Undo")
    assert serious_violations(page) == []
    assert [*control_faults(page, 1366), *control_faults(page, 320)] == []


def test_the_home_page_offers_the_fight_and_my_character(page, address):
    fight = (CASES / "saved" / "fight-version-1.json").read_text(encoding="utf-8")
    table = Table(page, address).seeded(sample_texts() | {"hex.fight/": fight})
    page.route("**/hosted/*", lambda route: route.abort())
    page.goto(f"{address}index.html")
    offers = page.locator("[data-resume] a")
    expect(offers).to_have_text([f"Resume the fight: round {json.loads(fight)['round']}", "Open Mina Ångström"])
    page.unroute_all()
    page.reload()
    offers.last.click()
    expect(table.settled().screen.locator("h2")).to_have_text("Mina Ångström")
