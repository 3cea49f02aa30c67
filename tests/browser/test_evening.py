"""One evening at the table, on a phone with no signal."""

import re

import pytest
from playwright.sync_api import expect

from calculators import calculate, percent
from tests.support.folders import unzipped
from tests.support.offline import kept_visit
from tests.support.screens import stat_block
from tests.support.sites import hosting
from tests.support.table import Table

ATTRIBUTES = {"Body": 3, "Dexterity": 3, "Strength": 2, "Charisma": 2, "Intelligence": 3, "Willpower": 2}


@pytest.fixture(params=["stopped server", "folder"])
def table(request, new_context, site, tmp_path):
    if request.param == "folder":
        return Table(new_context(offline=True).new_page(), f"{unzipped(site, tmp_path).as_uri()}/")
    with hosting({"/rules/": site}) as server:
        root = f"{server.origin}/rules/"
        return Table(kept_visit(new_context(service_workers="allow"), root), root)


def build_ida(table):
    table.tap("New character").type("Name", "Ida").type("Archetype", "Explorer").type("Motivation", "Truth")
    for name, rating in ATTRIBUTES.items():
        table.tap(*[f"Raise {name}"] * (rating - 1))
    table.tap("Add a skill", "Firearms", *["Raise Firearms"] * 3, re.compile("^Firearms Rating"))
    table.tap("Specialize", "Rifles")
    table.tap("Add a weapon").type("Weapon", "Rifle").type("Weapon rating", "3")
    table.page.get_by_label("Skill", exact=True).select_option(label="Firearms (Rifles)")
    table.type("Flaw", "Stubborn")
    expect(table.screen.locator("#budgets")).to_contain_text("Attributes 0 leftSkills 10.5 left")
    table.tap("Done")


def real_attack(table, target, successes, defense):
    table.tap(f"Attack {target}")
    for group, count in (("Attack successes", successes), ("Defense successes", defense)):
        table.page.get_by_role("group", name=group).get_by_role("button", name=str(count), exact=True).click()
        table.settled()


def test_an_evening(table):
    page, screen = table.page, table.screen
    page.goto(f"{table.root}index.html")
    page.locator("a[data-table=hex]").click()
    build_ida(table.settled())
    table.tap(re.compile("^Rifle 3")).type("Defense", "7")
    expect(screen.locator("[data-name=hit]")).to_have_text(
        percent(calculate("hex.attack", skill=8, weapon=3, defense=7).values["hit"])
    )

    table.tap("Fight", "Add the party: 1 character")
    table.type("Stat blocks, or a line each", stat_block("glued")).tap("Add these", "Odds")
    expect(screen.locator("#odds")).to_contain_text("%")
    table.tap("Real dice")
    page.get_by_role("textbox", name="Ida").fill("6")
    table.tap("Start round 1")
    real_attack(table, "Ridgeback Lizard", 6, 2)
    real_attack(table, "Ida", 8, 0)
    ida, lizard = screen.locator("#fighter-1"), screen.locator("#fighter-2")
    expect(ida).to_contain_text("−3/5")
    expect(table.tap("Undo").screen.locator("#fighter-1")).to_contain_text("5/5")
    real_attack(table, "Ida", 4, 2)

    page.reload()
    expect(lizard).to_contain_text("7/11")
    expect(table.settled().tap("Sheet").screen.locator("#counter-health output")).to_have_text("3 of 5")
    file = table.downloaded("Download a backup")
    before = table.documents()

    page.evaluate(
        "(name) => new Promise((done) => indexedDB.deleteDatabase(name).onsuccess = done)", f"tableside:{table.site}"
    )
    expect(table.open().screen).not_to_contain_text("Ida")
    expect(table.upload(file).screen.locator("#counter-health output")).to_have_text("3 of 5")
    assert table.documents() == before
    table.tap("Fight")
    expect(ida).to_contain_text("3/5")
    expect(lizard).to_contain_text("7/11")
