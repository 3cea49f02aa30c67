import json
import re

import pytest
from playwright.sync_api import expect

from calculators.games.hex.characters.model import CHARACTER
from tests.support.accessibility import serious_violations
from tests.support.chromium import live
from tests.support.screens import sample_documents, sample_texts
from tests.support.table import Table

MINA = sample_documents()["hex.character/mina"]
VIEWS = ("sheet", "roster", "build", "experience", "party", "share", "roll&skill=Medicine", "roll&weapon=w1")


@pytest.fixture
def table(page, address):
    return Table(page, address)


def test_health_a_roll_and_undo_are_each_within_three_taps_of_home(table):
    def from_home(*taps):
        table.page.goto(table.root)
        table.page.locator("a[data-table=hex]").first.click()
        table.settled()
        for name in taps:
            expect(table.control(name)).to_be_in_viewport()
            table.tap(name)

    table.seeded()
    from_home("Lower Health")
    assert table.saved()["lethal"] == 2
    from_home(re.compile("^Firearms"), "Roll")
    expect(table.screen.locator(".ruling .die")).to_have_count(7)
    from_home("Undo")
    assert CHARACTER.opened(table.saved()) == CHARACTER.opened(MINA)


def test_a_roll_from_the_sheet_spends_style_and_shots_and_keeps_its_dice(table):
    page, dice = table.open().tap("Try the sample").page, table.screen.locator(".ruling .die")
    live(table.tap(re.compile("^Survival")).page)
    table.tap("Raise Style spent", "Raise Style spent", "Roll for 2 Style")
    expect(table.screen.locator(".screen-head")).to_contain_text("Style 1")
    expect(dice).to_have_count(9)
    table.tap("More ways to roll").page.get_by_label("Synergy with Stealth 5").check()
    expect(dice).to_have_count(11)
    table.tap(re.compile("^Roll again"))
    expect(table.screen.locator(".problem:not(:empty)")).to_contain_text("at most 1")

    page.go_back()
    live(table.settled().tap(re.compile("^Revolver")).page)
    for name, left in (("Roll", "5"), ("Roll again", "4")):
        table.tap(name)
        expect(table.screen.locator(".counter output b")).to_have_text(left)
    page.reload()
    table.settled().tap("Sheet")
    expect(table.screen.locator("#counter-style output")).to_have_text("1")
    expect(table.tap("Reload Revolver").screen.locator(".paper .counter output b")).to_have_text("6")


@pytest.mark.parametrize("real_dice", ["", "5"])
def test_a_sheets_roll_outlives_a_reload_and_back_but_is_opened_afresh(table, real_dice):
    page, ruling = table.open().tap("Try the sample").page, table.screen.locator(".ruling")
    defense = live(table.tap(re.compile("^Revolver")).page).locator("[name=defense]")
    defense.fill("8")
    table.tap("Raise Style spent").page.locator("[name=successes]").fill(real_dice)
    table.tap("Roll the rest" if real_dice else "Roll for 1 Style")
    expect(table.control(re.compile("^Roll again"))).to_be_visible()
    expect(table.screen.locator(".counter output b")).to_have_text("5")
    shown = ruling.text_content()

    def by_way_of_another_roll():
        live(table.tap("Sheet").tap(re.compile("^Machete")).page).page.go_back()
        table.settled().page.go_back()

    for come_back in (page.reload, lambda: table.tap("Sheet").page.go_back(), by_way_of_another_roll):
        come_back()
        live(table.settled().page)
        expect(defense).to_have_value("8")
        expect(ruling).to_have_text(shown)
    live(table.tap("Sheet").tap(re.compile("^Revolver")).page)
    expect(defense).to_have_value("5")
    expect(ruling).to_have_count(0)
    expect(table.screen.locator(".counter output b")).to_have_text("5")
    expect(table.screen.locator(".screen-head")).to_contain_text("Style 2")


def test_a_follow_up_outlives_a_reload_and_is_offered_once(table):
    table.page.goto(f"{table.root}hexidecimate/table.html")
    form = live(table.settled().tap("Try the sample").tap(re.compile("^Deflect")).page)
    form.get_by_label("Their damage", exact=True).fill("7")
    form.get_by_label("Deflect d20", exact=True).fill("5")
    follow_up = table.screen.locator(".follow-up")
    expect(follow_up).to_have_text("Take 6 damage")
    table.page.reload()
    table.settled().tap("Take 6 damage")
    expect(follow_up).to_have_count(0)
    live(table.page)
    table.page.reload()
    live(table.settled().page)
    expect(table.settled().screen.locator(".ruling, .follow-up")).to_have_count(0)


def test_a_link_to_a_roll_sets_its_inputs_but_spends_nothing(table):
    page = table.open().tap("Try the sample").tap(re.compile("^Revolver")).page
    page.goto(f"{page.url}&set.defense=8&set.style=2&set.successes=4&set.nothing=1")
    form = live(table.settled().page)
    expect(form.locator("[name=defense]")).to_have_value("8")
    expect(form.locator("[name=successes]")).to_have_value("")
    expect(table.screen.locator(".screen-head")).to_contain_text("Style 3")
    page.goto(page.url.replace("defense=8", "defense=999"))
    expect(table.screen).to_contain_text("must be a whole number")


def test_heavy_damage_is_typed_on_a_counter(table):
    table.page.goto(f"{table.root}hero/table.html")
    figure = table.settled().tap("Try the sample").screen.locator("#figure-stun")
    figure.click()
    expect(table.page.get_by_label("Change STUN by", exact=True)).to_be_focused()
    assert serious_violations(table.page) == []
    table.page.keyboard.type("17\n")
    expect(figure).to_have_text("7 of 24")
    expect(figure).to_be_focused()
    figure.click()
    table.type("Change STUN by", "5").tap("Add")
    expect(figure).to_have_text("12 of 24")
    table.page.emulate_media(media="print")
    expect(figure.locator("b")).to_be_visible()


def test_the_builder_stays_short_and_keeps_text_that_it_refuses(table):
    page = table.seeded(query="?view=roster").tap("New character").page
    for skill in ("Brawl", "Con", "Drive", "Melee", "Ride"):
        table.tap("Add a skill", skill)
    assert table.screen.locator("#screen-build").bounding_box()["height"] < 2300
    long_name = "W" * 101
    table.type("Name", long_name).tap("Done")
    expect(page.get_by_label("Name", exact=True)).to_have_value(long_name)
    table.type("Name", "Ida").screen.locator("#screen-tabs").get_by_role("link", name="Sheet").click()
    expect(table.screen.locator("#screen-sheet h2")).to_have_text("Ida")


def test_back_and_forward_move_between_views(table):
    table.seeded().tap("Roster", "Cave Crawler Creature · Animal", re.compile("^Pincer"))
    for heading in ("Cave Crawler", "Roster", "Mina Ångström"):
        table.page.go_back()
        expect(table.screen.locator("h2")).to_have_text(heading)
    table.page.go_forward()
    expect(table.screen.locator("h2")).to_have_text("Roster")
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.settled().screen.locator("#screen-roster")).to_be_focused()


def test_a_character_is_built_by_keyboard_without_losing_focus_or_text(table):
    keyboard = table.open().page.keyboard
    table.control("New character").press("Enter")
    expect(table.page.get_by_label("Name", exact=True)).to_be_focused()
    for text in ("Ida  O'Malley ", "Explorer", "Truth", "", ""):
        keyboard.type(text)
        keyboard.press("Tab")
    for _ in range(5):
        keyboard.press("ArrowUp")
    expect(table.screen.locator("#budgets")).to_contain_text("Body starts at 6")
    for text in ("many", "2"):
        keyboard.press("Tab")
        keyboard.type(text)
    expect(table.screen.locator(".problem:not(:empty)")).to_have_text("Must be a whole number from 0 to 50.")
    expect(table.settled().page.get_by_label("Dexterity", exact=True)).to_have_value("many")
    (ida,) = (json.loads(text) for key, text in table.stored().items() if key.startswith("hex.character/"))
    assert (ida["name"], ida["archetype"], ida["motivation"]) == ("Ida  O'Malley ", "Explorer", "Truth")
    assert list(ida["attributes"].values()) == [6, 1, 2, 1, 1, 1]


def test_undo_reaches_the_controls(table):
    table.seeded(query="?view=build&id=mina").type("Name", "Nobody").tap("Raise Body", re.compile("^Elephant gun"))
    table.page.get_by_label("Lethal", exact=True).uncheck()
    table.page.get_by_label("Skill", exact=True).select_option("Melee")
    table.type("Notes", "").tap(*["Undo"] * 5)
    assert CHARACTER.opened(table.saved()) == CHARACTER.opened(MINA)
    for label, value in {
        "Name": MINA["name"],
        "Body": "2",
        "Skill": "Firearms\tRifles",
        "Notes": MINA["notes"],
    }.items():
        expect(table.page.get_by_label(label, exact=True)).to_have_value(value)
    expect(table.page.get_by_label("Lethal", exact=True)).to_be_checked()


def test_a_refused_paste_stays_in_its_box(table):
    label = "A stat block, or a character's link"
    table.open("?view=roster").tap("Paste a stat block").type(label, "Rat\nBody 1, Dex 3, Str 1, Cha 0, Int 0").tap(
        "Add"
    )
    expect(table.screen.locator("#paste .problem")).to_contain_text("Rat has no Willpower")
    table.page.get_by_label(label).press("Control+End")
    table.page.keyboard.type(", Will 1")
    expect(table.tap("Add").message).to_contain_text("Added Rat")
    expect(table.page.get_by_label(label)).to_have_value("")


def test_rules_pages_follow_the_character_until_stopped(table):
    page = table.seeded().page
    for name, row in (("size", "#sizes-0"), ("move", "#move-5")):
        page.goto(f"{table.root}hex/{name}.html")
        expect(page.locator(f"{row}[aria-current]")).to_contain_text("Mina")
    page.goto(f"{table.root}hex/secondary-attributes.html")
    expect(page.locator("[data-part=headline] strong")).to_have_text("7")
    expect(page.locator(".headline + .note")).to_contain_text("The sheet has 4 of 7.")
    expect(page.locator(".following .note")).to_have_count(0)
    page.goto(f"{table.root}hex/calculators/courage.html?willpower=1")
    expect(live(page).locator("[name=modifier]")).to_have_value("0")
    expect(page.locator(".following")).to_have_count(0)
    page.goto(f"{table.root}hex/attributes.html")
    expect(page.locator("#reason-difficulties-4 td").last).to_have_text("63.7%")
    intelligence = live(page, "hex.reason").locator("[name=intelligence]")
    expect(intelligence).to_have_value("4")
    page.locator(".following", has_text="Mina Ångström").get_by_role("button", name="Stop").click()
    expect(intelligence).to_have_value("3")
    expect(page.locator(".personal, .following")).to_have_count(0)
    assert json.loads(table.stored()["hex.choice_of_character/"])["follow"] is False


@pytest.mark.parametrize("skills", [0, 18, 45])
def test_the_sheet_prints_on_one_page(table, skills):
    learnt = [{"name": f"Art: Style {n}", "specializations": [{"name": "Old"}] * (n % 2)} for n in range(skills)]
    veteran = MINA | {"skills": MINA["skills"] + learnt, "notes": "A line of notes.\n" * (skills // 2)}
    table.seeded(sample_texts() | {"hex.character/mina": json.dumps(veteran)})
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", table.page.pdf(format=paper))) == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_is_accessible_and_fits_320_pixels(new_context, address, scheme):
    table = Table(new_context(viewport={"width": 320, "height": 640}, color_scheme=scheme).new_page(), address)
    long_name = MINA | {"name": "W" * 100, "allowed": []}
    page = table.seeded(sample_texts() | {"hex.character/mina": json.dumps(long_name), "hex.character/x": "{"}).page
    table.tap("Raise Style", "Undo")
    for view in VIEWS:
        page.evaluate(
            "(query) => (history.pushState(null, '', query), dispatchEvent(new Event('popstate')))", f"?view={view}"
        )
        table.settled().screen.locator("details").evaluate_all("(all) => all.forEach((each) => each.open = true)")
        if view == "build":
            table.tap(re.compile("^Elephant gun"), "Add a bonus")
        assert serious_violations(page) == [], view
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, view
