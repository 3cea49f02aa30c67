"""A game master's Party screen on a phone, and the home page's way back to the table."""

import json
import re

from playwright.sync_api import expect

from tests.support.screens import CASES, sample_documents, sample_texts
from tests.support.table import Table

OTTO = sample_documents()["hex.character/mina"] | {"name": "Otto"}


def test_an_award_takes_three_taps_and_a_group_roll_two(page, address):
    table = Table(page, address).seeded(sample_texts() | {"hex.character/otto": json.dumps(OTTO)})
    table.tap("Party", "Award Style").type("Style each", "2").tap("Apply to everyone")
    assert [table.saved(each)["style"] for each in ("mina", "otto")] == [5, 5]
    expect(table.tap("Undo").screen.locator("#member-otto output").last).to_have_text("3")

    table.screen.get_by_label("Task", exact=True).select_option("Medicine")
    table.settled().open().tap("Party", "Everyone rolls")
    expect(table.screen.locator("#chances .ruling")).to_have_count(2)
    rolled = table.screen.locator("#attempt-mina").text_content()
    assert "9 dice" in rolled, "the task is remembered"
    table.tap("Real dice").type("Otto: Successes", "0")
    expect(table.screen.locator("#attempt-otto")).to_contain_text("Critical failure")
    assert table.screen.locator("#attempt-mina").text_content() == rolled

    table.tap("New extended action").type("What is being done", "Nursing").type("Total needed", "9").tap("Start")
    card = table.screen.locator(".long-task")
    card.get_by_text("Real dice").click()
    card.get_by_role("textbox").fill("7")
    table.tap(re.compile(r"^Otto \d"))
    expect(card.get_by_role("textbox")).to_have_value("")
    expect(card.get_by_role("progressbar")).to_have_attribute("value", "4")

    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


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
