"""Every page, for every reader."""

import re

import pytest
from playwright.sync_api import expect

from calculators.core.loading import built_in_games
from tests.support.accessibility import control_faults, serious_violations
from tests.support.chromium import DESKTOP

FOLLOW_A_LINK = """(href) => {
    document.querySelector(".page").id = "left";
    document.querySelector(".page").appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""
OPEN_EVERYTHING = """() => {
    for (const fold of document.querySelectorAll("article details")) fold.open = true;
    for (const button of document.querySelectorAll("[data-action=roll]")) button.click();
}"""
IS_ANSWERED = """tablesidePython.state === "ready"
    && !document.querySelector(".calculator:not([data-state=live]), .screens:not([data-state=live])")"""
OTHER_SCREENS = """Object.fromEntries([...document.querySelectorAll(".screens a[href*='view=']")]
    .map(({ href }) => [new URL(href).searchParams.get("view"), href]))"""
# As Back and Forward do, which keeps Python running.
GO_TO_SCREEN = """(href) => {
    history.pushState(null, "", href);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
SHARES = 2


def faults_of(page):
    """Axe looks at the smallest screen in light colours, and at the largest in dark."""
    page.evaluate(OPEN_EVERYTHING)
    page.wait_for_function(IS_ANSWERED)
    page.emulate_media(color_scheme="light")
    faults = control_faults(page, 320) + serious_violations(page)
    page.emulate_media(color_scheme="dark")
    faults += [fault for width in (768, 1024, 1366) for fault in control_faults(page, width)]
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    return faults + serious_violations(page)


def assert_none(faults):
    report = [f"{place}: {fault}" for place, found in faults.items() for fault in found]
    assert not report, "\n".join(report)


@pytest.mark.parametrize("share", range(SHARES))
def test_every_page_has_usable_controls_and_no_serious_violation_at_any_width(new_context, site, address, share):
    page = new_context(reduced_motion="reduce").new_page()
    faults = {}
    page.goto(f"{address}credits.html")
    paths = sorted(each.relative_to(site).as_posix() for each in site.rglob("*.html") if each.name != "404.html")
    for path in paths[share::SHARES]:
        if page.url != address + path:
            page.evaluate(FOLLOW_A_LINK, address + path)
            page.wait_for_selector(".page:not(#left)")
        faults[path] = faults_of(page)
    assert_none(faults)


@pytest.mark.parametrize("game", [each.name for each in built_in_games() if "table" in each.details["pages"]])
def test_so_has_every_screen_that_a_character_leads_to(new_context, address, game):
    page = new_context(reduced_motion="reduce").new_page()
    page.goto(f"{address}{game}/table.html")
    page.get_by_role("button", name=re.compile("[Ss]ample")).click()
    page.get_by_role("link", name="Edit").first.wait_for()
    faults = {"sheet": faults_of(page)}
    waiting = page.evaluate(OTHER_SCREENS)
    while waiting := {view: href for view, href in waiting.items() if view not in faults}:
        view, href = waiting.popitem()
        page.evaluate(GO_TO_SCREEN, href)
        page.wait_for_selector(".screens[data-state=live]")
        faults[view] = faults_of(page)
        waiting |= page.evaluate(OTHER_SCREENS)
    assert {"roster", "build", "roll", "party", "share"} <= faults.keys()
    assert_none(faults)


def test_the_page_for_a_missing_address_is_usable_too(page, address):
    page.goto(f"{address}404.html")
    expect(page.get_by_role("link", name="Home")).to_have_css("min-height", "44px")
    assert control_faults(page, 320) + serious_violations(page) == []


def test_a_roll_by_keyboard_alone_is_announced(new_context, address):
    page = new_context(**DESKTOP).new_page()
    page.goto(f"{address}hex/calculators/roll.html")
    visited = []
    while "pool" not in visited and len(visited) < 80:
        page.keyboard.press("Tab")
        visited.append(page.evaluate("document.activeElement.name"))
    page.keyboard.press("ArrowDown")
    page.get_by_role("status").filter(has_text="50% to roll 3 successes or more on 5 dice").wait_for()
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.dataset.action") == "roll":
            page.keyboard.press("Enter")
            break
    page.locator("[aria-live=polite] .verdict").wait_for()
    assert "5 3.1%" in page.locator(".chart").aria_snapshot().replace('"', "")


def test_the_keyboards_focus_is_never_behind_the_header(new_context, address):
    page = new_context(**DESKTOP, is_mobile=False, has_touch=False).new_page()
    page.goto(f"{address}hex/combat.html")
    page.locator("#cover a").focus()
    for _ in range(45):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate("document.activeElement.getBoundingClientRect().top") >= 48
