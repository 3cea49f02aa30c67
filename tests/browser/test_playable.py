"""A small book, played: dice in the text, tables that roll, and tables that sort and filter."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.sites import build_site, hosting, write_files

PRICES = ["1,000 gp", "−2", "250 gp", "—", "0", "−8", "1½", "1/4", "−4", "Varies", "+3", "12.5", "2 500", ".5", "1d8"]
SORTED = ["−8", "−4", "−2", "0", "1/4", ".5", "1d8", "1½", "+3", "12.5", "250 gp", "1,000 gp", "2 500", "Varies", "—"]
BOOK = {
    "tableside.toml": 'games = []\n[words]\n"Odds" = "Šance"',
    "docs/index.md": "# Home\n\n[Road](Road.md), [Gear](Gear.md) and [Spells](Spells/)",
    "docs/Road.md": """# Road
A fall does 3d6 + 2 damage.

| d4 | Meeting |
|---|---|
| 1–2 | 2d6 wolves, in [[#Weather]], with [[deep/Loot]] |
| 3+ | 2d6 rats, in [[#Weather]], with [[deep/Loot]] |

## Weather
| | | | |
|---|---|---|---|
| 1 | Fog | 3 | Rain |
| 2 | Hail | 4 | Sun |

## Forever
| d4 | Again |
|---|---|
| 1–2 | [[#Forever]] |
| 3–4 | [[#Forever]] |

Roll for each column.

| d4 | First | Last |
|---|---|---|
| 1–2 | Ann | Lee |
| 3–4 | Bo | Ray |
""",
    "docs/Mood.md": """# Mood
Roll 2d6.

| | | |
|---|---|---|
| 2–6 | 7 | 8–12 |
| Foul | Wary | Kind |

| d4 or d20 | Gift |
|---|---|
| 1–4 | Bread |
| 5–20 | Wine |

- [ ] Greet them
""",
    "docs/deep/Loot.md": "# Loot\n| d6 | Loot |\n|---|---|\n| 1–3 | [[Gear|Old coins]] |\n| 4–6 | [[Gear|New coins]] |",
    "docs/Gear.md": "# Gear\n| Item | Price |\n|---|---|\n"
    + "".join(f"| {'Épée' if place == 2 else 'Thing'} {place} | {price} |\n" for place, price in enumerate(PRICES)),
    "docs/Charms.md": "# Charms\n"
    + "".join(
        f"| d4 | Charm | Effect |\n|---|---|---|\n| 1–4 | {name} | One door that you can see opens quietly. |\n\n"
        for name in ("Disenchantmentproofing", "12")
    ),
    **{f"docs/Spells/s{n}.md": f"---\nlevel: {n % 4}\ntags: [all, t{n % 2}]\n---\n# Spell {n}" for n in range(20)},
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = write_files(tmp_path_factory.mktemp("book"), BOOK)
    with hosting({"/book/": build_site(project / "site", project)}) as server:
        yield f"{server.origin}/book/"


def numbers(locator):
    return list(map(int, re.findall(r"\d+", locator.text_content())))


def roll(button):
    button.click()
    expect(button).not_to_have_attribute("aria-busy", "true")


def test_dice_and_tables_roll_after_a_change_of_page(page, book):
    page.goto(book)
    page.evaluate("window.sameVisit = true")
    page.locator(".page").get_by_role("link", name="Road").first.click()
    dice = page.get_by_role("button", name="Roll 3d6 + 2")
    seen = set()
    for _ in range(4):
        roll(dice)
        total, *faces = numbers(page.locator(".dice-result"))
        assert (total, len(faces)) == (sum(faces) + 2, 3)
        seen.add(tuple(faces))
    assert len(seen) > 1

    page.get_by_role("button", name="Šance").click()
    odds = page.get_by_role("dialog", name="Šance: 3d6+2")
    expect(odds).to_contain_text("Average 12.5")
    expect(odds.get_by_role("row", name="13 12.5% 50%")).to_be_visible()
    expect(odds.locator("[aria-current] th")).to_have_text(str(total))
    odds.get_by_role("button", name="Close").click()

    meeting, weather, forever, names = page.locator(".playable").all()
    for _ in range(2):
        roll(meeting.get_by_role("button", name="Roll", exact=True))
        first, sky, loot = (numbers(each)[0] for each in meeting.locator(".outcome > .rolled").all())
        expect(meeting.locator("tr[aria-current]")).to_contain_text("wolves" if first < 3 else "rats")
        count, *faces = numbers(meeting.locator(".table-result .dice-result"))
        assert count == sum(faces) >= 2
        expect(weather.locator("td.is-rolled").last).to_have_text(["Fog", "Hail", "Rain", "Sun"][sky - 1])
        coins = meeting.get_by_role("link", name="Old coins" if loot < 4 else "New coins")
        expect(coins).to_have_attribute("href", f"{book}Gear.html")
    roll(forever.get_by_role("button", name="Roll", exact=True))
    expect(forever.locator(".outcome")).to_have_count(12)
    assert (
        forever.locator("[aria-current] th").text_content()[0]
        == "1133"[numbers(forever.locator(".outcome").first)[0] - 1]
    )
    roll(names.get_by_role("button", name="Each column"))
    first, last = numbers(names.locator(".table-result"))
    expected = ["Ann" if first < 3 else "Bo", "Lee" if last < 3 else "Ray"]
    assert sorted(names.locator("td.is-rolled").all_text_contents()) == expected
    assert page.evaluate("window.sameVisit && document.documentElement.scrollWidth <= innerWidth")
    assert serious_violations(page) == []


def test_totals_along_the_top_roll_and_a_choice_of_dice_changes_the_chances(page, book):
    page.goto(f"{book}Mood.html")
    mood, gift = page.locator(".playable").all()
    for _ in range(3):
        roll(mood.get_by_role("button", name="Roll"))
        total = int(mood.locator(".rolled > b").text_content())
        column = (total > 6) + (total > 7)
        expect(mood.locator(".entry")).to_have_text(["Foul", "Wary", "Kind"][column])
        expect(mood.locator("[aria-current]")).to_have_text(["2–641.7%", "716.7%", "8–1241.7%"][column])
    expect(gift.locator("td.chance")).to_have_text(["20%", "80%"])
    roll(gift.get_by_role("button", name="Roll"))
    gift.get_by_role("combobox", name="Dice").select_option("d4")
    expect(gift.locator("td.chance")).to_have_text(["100%", "0%"])
    expect(gift.locator("[aria-current], .outcome")).to_have_count(0)
    for _ in range(4):
        roll(gift.get_by_role("button", name="Roll"))
        expect(gift.locator(".entry")).to_have_text("Bread")
    assert serious_violations(page) == []


def test_a_roll_says_when_python_cannot_load_and_works_once_it_can(page, book):
    page.route("**/hosted/**", lambda route: route.abort())
    page.goto(f"{book}Road.html")
    dice = page.get_by_role("button", name="Roll 3d6 + 2")
    dice.click()
    expect(page.locator(".dice-result")).to_contain_text("Could not roll")
    page.unroute("**/hosted/**")
    dice.click()
    expect(page.locator(".dice-result b")).to_be_visible()


def test_tables_sort_by_number_and_filter_and_back_keeps_the_choice(page, book):
    page.goto(f"{book}Gear.html")
    prices = page.locator(".page tbody tr:visible td")
    for order in (SORTED, [*SORTED[-2::-1], "—"], PRICES):
        page.get_by_role("button", name="Price").click()
        expect(prices).to_have_text(order)
    page.locator(".page").get_by_role("searchbox").fill("epee")
    expect(prices).to_have_text(["250 gp"])
    expect(page.locator(".rows-shown")).to_have_text("1 of 15")
    page.evaluate("location.hash = 'item-thing-0'")
    expect(prices).to_have_count(15)

    page.goto(book)
    page.locator(".page").get_by_role("link", name="Spells").first.click()
    spells = page.locator(".folder-index tbody tr:visible a")
    page.get_by_role("combobox", name="Tags").select_option("t1")
    page.get_by_role("combobox", name="Level").select_option("3")
    page.get_by_role("button", name="Name").dblclick()
    chosen = [f"Spell {n}" for n in (19, 15, 11, 7, 3)]
    expect(spells).to_have_text(chosen)
    spells.first.click()
    expect(page.locator(".page h1")).to_contain_text("Spell 19")
    page.go_back()
    expect(spells).to_have_text(chosen)
    page.reload()
    expect(spells).to_have_text(chosen)
    assert serious_violations(page) == []


def test_on_a_phone_a_description_goes_below_its_name_but_beside_a_number(page, book):
    page.goto(f"{book}Charms.html")
    named, numbered = (
        [cell.bounding_box() for cell in row.locator("td").all()] for row in page.locator("tbody tr").all()
    )
    assert named[1]["y"] > named[0]["y"]
    assert named[1]["width"] > 0.85 * page.viewport_size["width"]
    assert numbered[1]["y"] == numbered[0]["y"]
    assert serious_violations(page) == []
