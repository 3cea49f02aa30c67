"""A table's commonest tasks, each from the home page of a phone in three taps at most, typing aside."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import value
from tests.support.table import Table
from tests.support.tracker import Tracker, hero, prepared


@pytest.fixture
def table(page, address):
    return Table(page, address)


@pytest.fixture
def from_home(page, address):
    def tap(*names):
        assert len(names) <= 3
        page.goto(address)
        article = page.locator("article")
        for name in names:
            button, link = (
                article.get_by_role(role, name=name, exact=isinstance(name, str)) for role in ("button", "link")
            )
            button.or_(link).first.tap()

    return tap


def test_the_odds_and_a_difficulty_for_about_60_percent_take_one_and_rolling_two(page, from_home):
    from_home("Roll a pool")
    page.fill("[name=pool]", "7")
    expect(value(page, "success")).to_have_text("77.3%")
    expect(value(page, "success")).to_be_in_viewport()
    page.fill("[name=pool]", "8")
    expect(page.get_by_role("row", name="4 Hard")).to_contain_text("63.7%")
    page.get_by_role("button", name="Roll", exact=True).tap()
    expect(page.locator(".verdict")).to_be_in_viewport()


def test_resolving_a_hit_takes_two(page, from_home):
    from_home("Attack", "Roll")
    expect(page.locator(".verdict")).to_contain_text(re.compile("damage|miss"))
    expect(page.locator(".verdict")).to_be_in_viewport()


def test_resolving_a_hit_in_a_fight_takes_three(page, table, from_home):
    table.seeded().tap("Fight", "Add the party: 1 character")
    table.type("Stat blocks, or a line each", "Thug 6/5/3/5/3").tap("Add these", "Real dice")
    page.get_by_role("textbox", name="Mina").fill("7")
    table.tap("Start round 1")
    from_home("Fight", "Attack Thug", "Roll")
    expect(page.locator("#last-step")).to_contain_text(re.compile("damage|miss"))


def test_starting_an_encounter_takes_two_and_six_mooks_attacks_three(page, table, from_home):
    saved = Tracker([hero()])
    prepared(saved, "Ambush", "Thug x6 0/5/3/5/9")
    table.seeded(saved.documents)
    from_home("Encounters", "Start Ambush")
    expect(page.locator("#lineup > li")).to_have_count(7)
    table.settled().tap("Real dice")
    page.get_by_role("textbox", name="Thug ×6").fill("9")
    table.tap("Start round 1")
    from_home("Fight", "Attack Mina", "Roll")
    expect(page.locator("#last-step")).to_have_text("Thug ×6 on Mina: no hits.")


def test_changing_health_and_undoing_take_two_each(page, table, from_home):
    table.seeded()
    from_home("Characters", "Lower Health")
    expect(page.locator("#counter-health output")).to_have_text("3 of 7")
    table.settled()
    from_home("Characters", "Undo")
    expect(page.locator("#counter-health output")).to_have_text("4 of 7")


def test_awarding_everyone_takes_three_and_a_group_roll_two(page, table, from_home):
    table.seeded()
    from_home("Party", "Award Style", "Apply to everyone")
    expect(table.message).to_contain_text("1 Style for Mina")
    from_home("Party", "Everyone rolls")
    expect(page.locator("#attempt-mina .verdict")).to_be_visible()


def test_looking_up_a_rule_takes_two(page, from_home):
    from_home()
    page.locator(".md-header__button[for=__search]").tap()
    expect(page.locator(".md-search__input")).to_be_focused()
    page.keyboard.type("knockback")
    page.locator(".md-search-result__link").first.tap()
    expect(page.locator("h2#knockback")).to_be_in_viewport()
