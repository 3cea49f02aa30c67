import re

from playwright.sync_api import expect


def test_a_roll_macro_is_tapped_after_a_change_of_page(page, address):
    page.goto(f"{address}dice/index.html")
    page.evaluate("window.sameVisit = true")
    page.locator(".page").get_by_role("link", name="notation", exact=True).first.click()
    page.get_by_role("button", name="Roll 3d6+2", exact=True).click()
    expect(page.locator(".dice-result b")).to_be_visible()
    total, *faces = map(int, re.findall(r"\d+", page.locator(".dice-result").inner_text()))
    assert (total, len(faces)) == (sum(faces) + 2, 3)
    assert page.evaluate("window.sameVisit")


def test_the_calculator_compares_rolls_and_points_at_a_mistake(page, address):
    page.goto(f"{address}dice/index.html")
    page.get_by_role("link", name="d20, 2d20kh1, 2d20kl1").click()
    expect(page.locator("[data-name=success]")).to_have_attribute("value", "3/10")
    expect(page.locator(".curves > svg polyline")).to_have_count(3)
    page.get_by_text("As a table").click()
    expect(page.locator(".curves").get_by_role("row", name="15 30% 51% 9%")).to_be_visible()
    page.fill("[name=expression]", "4d6k<b>")
    expect(page.locator("[data-field=expression] .problem")).to_contain_text("At character 6, “4d6k<▸b>”")
    page.fill("[name=expression]", "1000d6" + "+1" * 100)
    expect(page.locator("[data-name=mean]")).to_have_attribute("value", "3600")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_open_fold_stays_open_when_a_note_appears_above_it(page, address):
    page.goto(f"{address}dice/calculators/odds.html?expression=2d6,3d4")
    page.get_by_text("As a table").click()
    page.fill("[name=expression]", "d66, 3d4")
    expect(page.locator("[data-name=mean]").first).to_have_attribute("value", "77/2")
    expect(page.locator(".curves table")).to_be_visible()
