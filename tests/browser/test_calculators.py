"""The shipped bundle, in Chromium, under a sub-path."""

import json
from contextlib import suppress
from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from calculators import InputError
from calculators.view.answer import answer_html
from tests.support.chromium import live, value
from tests.support.hero_designer import COURIER, hdc
from tests.support.questions import CASES, LIBRARY, extreme_inputs, random_inputs

ROLL = "hex/calculators/roll.html"
VISIT = "address => Object.assign(document.body.appendChild(document.createElement('a')), {href: address}).click()"


def test_every_worked_case_through_its_shared_link(page, address):
    page.goto(address)
    for case in CASES:
        game, name = case["calculator"].split(".")
        fields = LIBRARY.calculator(case["calculator"]).fields
        query = urlencode({key: fields[key].typed(each) for key, each in case["inputs"].items()})
        page.evaluate(VISIT, f"{address}{game}/calculators/{name}.html?{query}")
        form = live(page, case["calculator"])
        for key, expected in case["values"].items():
            exact = expected if isinstance(expected, str) else json.dumps(expected)
            expect(value(form, key)).to_have_attribute("value", exact)


def test_the_browser_and_cpython_agree_on_seeded_questions(page, address):
    page.goto(address)
    for name in LIBRARY.names():
        calculator, source = LIBRARY.calculator(name), Random(name)
        for inputs in [{}, *(random_inputs(calculator, source) for _ in range(10)), extreme_inputs(calculator, source)]:
            expected = None
            with suppress(InputError):
                expected = answer_html(calculator.answer(inputs, "seed"), calculator.game)._asdict()
            dice = {"seed": "seed"}
            request = {"ask": "calculate", "calculator": name, "inputs": inputs, "root": "", "dice": dice}
            assert page.evaluate("request => tablesidePython.call(request)", request).get("parts") == expected, request


@pytest.mark.parametrize("is_script_broken", [False, True], ids=["no JavaScript", "an old browser"])
def test_without_the_script_the_answer_shows_and_its_inputs_cannot_change(new_context, address, is_script_broken):
    page = new_context(java_script_enabled=is_script_broken).new_page()
    page.route("**/assets/tableside.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(f"{address}{ROLL}?pool=9")
    expect(value(page, "success")).to_have_text("65.6%")
    expect(page.locator(".calculator .fixed")).to_be_visible()
    expect(page.locator("[name=pool]")).to_be_disabled()
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_hidden()


def test_what_is_typed_during_loading_is_marked_and_then_answered(page, address):
    held = []
    page.route("**/hosted/stdlib*", lambda route: held.append(route))
    page.goto(address + ROLL)
    form, roll = page.locator("form.calculator"), page.locator("[data-action=roll]")
    place = roll.bounding_box()
    page.fill("[name=pool]", "5")
    expect(form).to_have_attribute("data-outdated", "")
    expect(form.locator(".status")).to_contain_text("Out of date")
    held[0].continue_()
    expect(value(live(page), "success")).to_have_text("50%")
    expect(form).not_to_have_attribute("data-outdated", "")
    expect(page.locator("[name=pool]")).to_be_focused()
    assert roll.bounding_box() == place


def test_a_runtime_that_cannot_load_says_so_and_can_be_retried(page, address):
    page.route("**/hosted/*", lambda route: route.abort())
    page.goto(f"{address}{ROLL}?pool=5")
    expect(page.locator(".calculator .status")).to_contain_text("could not load")
    expect(page.locator("form.calculator")).to_have_attribute("data-outdated", "")
    page.unroute("**/hosted/*")
    page.get_by_role("button", name="Retry").click()
    expect(value(live(page), "success")).to_have_text("50%")


def test_bad_input_gets_a_message_at_its_field_and_keeps_the_rest(page, address):
    page.goto(address + ROLL)
    page.fill("[name=difficulty]", " +2 ")
    page.fill("[name=pool]", "<img src=x>")
    page.fill("[name=style]", "−1")
    expect(page.locator("[data-field=pool] .problem")).to_have_text("Must be a whole number from −200 to 200.")
    expect(page.locator("[name=style]")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[name=difficulty]")).to_have_value(" +2 ")
    page.fill("[name=pool]", "6")
    page.fill("[name=style]", "0")
    expect(value(live(page), "success")).to_have_attribute("value", "57/64")
    expect(page.locator("[aria-invalid=true]")).to_have_count(0)


@pytest.mark.parametrize(("typed", "problem"), [("LOYAL", ""), ("<b>", "Must be one of")])
def test_a_choice_in_a_link_is_read_or_refused_but_never_ignored(page, address, typed, problem):
    page.goto(f"{address}hex/calculators/influence.html?attitude={typed}")
    if problem:
        expect(page.locator("[data-field=attitude] .problem")).to_contain_text(problem)
        page.check("[value=loyal]")
    expect(value(live(page), "pool")).to_have_text("8")
    expect(page.locator("input[value=loyal]")).to_be_checked()


def test_the_address_shares_several_calculators_and_a_heading(page, new_context, address):
    page.goto(f"{address}hex/attributes.html#courage")
    for name in ("hex.influence", "hex.courage"):
        live(page, name).locator(".unfold").dispatch_event("click")
    live(page, "hex.influence").locator("[name=willpower]").fill("4")
    live(page, "hex.courage").locator("[name=willpower]").fill("5")
    page.wait_for_url("**courage.willpower=5*")
    friend = new_context().new_page()
    friend.goto(page.url)
    expect(value(live(friend, "hex.courage"), "pool")).to_have_text("10")
    expect(live(friend, "hex.influence").locator("[name=willpower]")).to_have_value("4")
    expect(friend.locator("#courage")).to_be_in_viewport()


def test_python_and_the_question_survive_going_away_and_back(page, address):
    page.goto(address + ROLL)
    page.evaluate("window.sameVisit = true")
    live(page).get_by_label("Raise Dice pool").click()
    page.get_by_role("link", name="Read the rule").click()
    expect(page.locator("h1")).to_contain_text("Rolling dice")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Roll a pool")
    expect(page.locator("[name=pool]")).to_have_value("7")
    page.get_by_role("button", name="4 Hard").click()
    expect(value(live(page), "success")).to_have_text("50%")
    assert page.evaluate("window.sameVisit")


def test_rolling_real_dice_and_recent_rolls(page, address):
    page.goto(address + ROLL)
    dice, roll = page.locator(".ruling .die"), live(page).locator("[data-action=roll]")
    roll.click()
    expect(dice).to_have_count(6)
    faces = dice.all_inner_texts()
    page.locator("[name=pool]").press("ArrowUp")
    expect(dice).to_have_count(7)
    assert dice.all_inner_texts()[:6] == faces
    page.fill("[name=successes]", "5")
    expect(page.locator(".verdict")).to_have_text("Complete success: made by 2.")
    expect(dice).to_have_count(0)
    roll.click()
    expect(dice).to_have_count(7)
    expect(page.locator(".recent li")).to_have_count(2)
    expect(page.locator(".recent li").first).to_contain_text("made by 2. (5 successes)")


def test_dice_stand_through_typing_a_double_tap_and_a_reload(page, address):
    page.goto(f"{address}hexidecimate/calculators/attack.html")
    form, face, earlier = live(page), page.locator("[name=face]"), page.locator(".recent li")
    face.press_sequentially("17")
    roll = form.get_by_role("button", name="Roll the rest")
    roll.scroll_into_view_if_needed()
    box = roll.bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20, delay=75)
    expect(form.locator(".throw")).to_contain_text(["Attack: 17", "Deflect"])
    ruling = live(page).locator(".ruling").inner_text()
    page.reload()
    expect(live(page).locator(".ruling")).to_have_text(ruling, use_inner_text=True)
    expect(earlier).to_have_count(0)
    face.press("End")
    face.press("Backspace")
    expect(page.locator(".verdict")).to_contain_text("Steadfast")
    face.press("Backspace")
    expect(page.locator(".verdict")).to_have_count(0)
    expect(earlier).to_contain_text(["17, needing 12"])
    expect(earlier).to_have_count(1)

    page.goto(f"{address}hex/calculators/attack.html")
    live(page).locator("[data-action=roll]").click()
    expect(page.locator(".ruling .die")).to_have_count(9 + 5)
    attack = page.locator(".throw").first.inner_text()
    page.fill("[name=defense_successes]", "2")
    expect(page.locator(".ruling .die")).to_have_count(9)
    expect(page.locator(".throw").first).to_have_text(attack, use_inner_text=True)
    page.get_by_role("button", name="Clear dice").click()
    expect(page.locator("[name=defense_successes]")).to_have_value("")
    expect(earlier).to_contain_text(["· 2 successes"])


def test_a_calculator_among_rules_is_folded_and_remembers_its_inputs_until_reset(page, address):
    page.goto(f"{address}hex/calculators/attack.html")
    page.fill("[name=skill]", "9")
    expect(value(live(page), "pool")).to_have_text("12")
    page.get_by_role("link", name="Read the rule").click()
    expect(page.locator("h1")).to_contain_text("Combat")
    form = live(page, "hex.attack")
    expect(form.locator("[data-part=headline]")).to_contain_text("with 12 dice")
    assert form.bounding_box()["height"] < 150
    form.get_by_role("button", name="Open the calculator").click()
    form.get_by_role("button", name="Reset").click()
    expect(form.locator("[name=skill]")).to_have_value("6")
    page.reload()
    expect(live(page, "hex.attack").locator("[data-part=headline]")).to_contain_text("with 9 dice")


def test_the_skill_table_sorts_filters_and_links(page, address):
    page.goto(f"{address}hex/skill-list.html")
    shown = page.locator("tbody tr:visible th")
    page.get_by_role("button", name="Strength").click()
    expect(shown).to_contain_text(["Athletics", "Brawl", "Melee"])
    for _ in range(2):
        page.get_by_role("button", name="Skill", exact=True).click()
    expect(shown).to_contain_text(["Melee", "Brawl", "Athletics"])
    page.locator("#skills-brawl .row-link").click()
    expect(page.locator("tr:target")).to_contain_text("Grappling")
    page.evaluate("location.hash = 'skills-larceny'")
    expect(page.locator("#skills-larceny")).to_be_in_viewport()


def test_a_hero_designer_file_becomes_a_sheet_whose_skills_roll_with_their_help(page, address):
    page.goto(address)
    page.locator("a[data-table=hero]").tap()
    picker = page.locator("input[type=file]").first
    picker.set_input_files({"name": "cut.hdc", "mimeType": "text/xml", "buffer": hdc(COURIER)[:999]})
    expect(page.locator(".screens .toast")).to_contain_text("damaged")
    picker.set_input_files({"name": "Courier.HDC", "mimeType": "text/xml", "buffer": hdc(COURIER)})
    expect(page.locator(".screens .toast")).to_contain_text("Left out: 1 Perk")
    page.get_by_role("link", name="Stealth DEX 15-").tap()
    form = live(page, "hero.roll")
    for fold, chip in (("Skill Levels", "+1 all Agility Skills"), ("Complementary Skills", "KS: Back alleys 12-")):
        form.locator("summary", has_text=fold).tap()
        form.get_by_label(chip).tap()
    expect(form.locator("[data-part=headline]")).to_contain_text("to make 16- on 3d6, helped by 1")
    form.locator("[data-action=roll]").tap()
    expect(form.locator(".throw")).to_have_count(2)
    page.go_back()
    page.get_by_role("link", name="Navigation INT 12-").tap()
    expect(live(page).locator(".recent li")).to_have_count(1)
    expect(page.locator(".verdict")).to_have_count(0)
    page.goto(f"{address}hero/index.html")
    expect(live(page).locator("[name=target]")).to_have_value("15")
