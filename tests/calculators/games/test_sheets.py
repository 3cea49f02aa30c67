"""The sheets of HERO, Hexagram and Hexidecimate, from the sample character to a roll."""

import json
import re

import pytest

from calculators import calculate
from tests.support.sheets import SheetTab
from tests.support.variants import variant


def sample(game, **options):
    return SheetTab(game=game, **options).open().tap("Try")


def extra(tab, label):
    """The name of the tick box with this label."""
    return re.search(f'name="([^"]+)"><span>{re.escape(label)}', tab.reply["html"])[1]


def test_a_hero_sheet_has_each_roll_and_cost_and_their_total():
    text = sample("hero").text
    assert all(each in text for each in ("Lockpicking DEX 13- 5 pts", "Demolitions 8- 1 pt", "PS: Clerk 11- 0 pts"))
    assert all(each in text for each in ("DEX 12- (16)", "PER 13-", "Total for Skills 26"))


def test_a_hero_roll_takes_skill_levels_and_complementary_skills_from_the_sheet():
    tab = sample("hero").visit("Forgery INT 13-")
    ticked = {extra(tab, "+1 Forgery"): "true", extra(tab, "KS: City hall 12-"): "true"}
    typed = tab.calculate(modifier="-2", **ticked)["typed"]
    assert (typed["target"], typed["modifier"], typed["complementary"]) == ("13", "-1", "12")
    assert "<span>Forgery" not in tab.reply["html"]
    assert tab.fill("Roll it as", "second").calculator["data-calculator"] == "hero.contest"
    assert [each["value"] for _, each in tab.elements if each.get("name") == "second"] == ["13"]
    assert "Skill Levels" not in tab.visit("Sheet").visit("Demolitions").text


def test_a_hero_total_says_what_it_lacks_and_is_held_to_the_gms_limit():
    tab = sample("hero").visit("Edit").tap("Add a Skill Level").fill("Points for Skills", "20")
    assert "26 spent, and there are only 20" in tab.text
    assert "Total for Skills 26 Without a price 1" in tab.visit("Done").text


def test_the_hero_pages_start_from_a_skill_as_the_sheet_has_it():
    asked = {"rows": [], "calculators": ["hero.skill", "hero.roll"]}
    inputs = sample("hero").ask(follow=asked).reply["following"]["inputs"]
    # A page's own example may have raises and a modifier, which are not the character's.
    values = calculate("hero.skill", **{"raises": 2, "modifier": -2, **inputs["hero.skill"]}).values
    assert (values["target"], values["cost"], inputs["hero.roll"]) == (13, 5, {"target": "13", "modifier": "0"})


def test_what_a_skills_kind_does_not_ask_for_does_not_count():
    tab = sample("hero").visit("Edit").tap("Stealth").fill("Own price", 7)
    tab.do("edit", id=tab.query["id"], path=["skills", "1", "enhanced"], value="true")
    assert "Stealth DEX 12-, 6 pts" in tab.text
    assert "Stealth 8-, 0 pts" in tab.fill("Kind", "everyman").text
    assert "Stealth 7 pts" in tab.fill("Kind", "enhancer").text


def test_a_hexagram_ability_rolls_as_a_check_an_opposed_check_or_with_the_party():
    tab = SheetTab(game="hexagram").open().tap("New").fill("Name", "Odo").fill("Dexterity", "6")
    tab.open("roster").tap("New").fill("Name", "Pell").fill("Dexterity", "13").visit("Done")
    assert "Ranged attacks +1" in tab.text
    assert "Hit points" not in tab.text
    assert "Success: made by 1." in tab.visit("Dexterity").calculate(face="12")["parts"]["ruling"]
    assert "that 13 beats 11" in tab.fill("Roll it as", "opposed").calculate()["parts"]["headline"]
    tab.fill("Roll it as", "timed")
    assert tab.calculate(**{extra(tab, "With Odo"): "true"})["typed"]["scores"] == "13, 6"
    assert "With Pell" not in tab.text


def test_a_hexidecimate_sheet_attacks_with_its_weapon_and_deflects_with_its_armour():
    tab = sample("hexidecimate").visit("Longbow")
    fixed = json.loads(tab.calculator["data-setup"])["fixed"]
    assert fixed == {"bonus": 4, "steadfast": 2, "large": False, "damage": "1d8+2", "telling_damage": "2d8+2"}
    assert "on 1d8+2" in tab.calculate("roll", face="15", deflect_face="1")["parts"]["ruling"]
    assert "Hit: 5 damage" in tab.visit("Sheet").visit("Deflect").calculate(damage="6", face="3")["parts"]["ruling"]
    assert tab.tap("Take 5 damage").saved().hit_points.current == 9
    assert tab.said == "Hit points: 9 left."
    assert "Will check. Success" in tab.visit("Sheet").visit("Will").calculate(face="19")["parts"]["ruling"]


def test_a_weapons_own_bonus_is_itemised():
    tab = sample("hexidecimate").visit("Edit").tap("Knife Damage 1d4").fill("Its own bonus", 1)
    assert "Knife: +3 Sable Sheet 2 Steadfast +1 Knife" in tab.visit("Done").visit("Knife").text


def test_a_weapons_damage_is_checked_as_it_is_typed():
    tab = sample("hexidecimate").visit("Edit").tap("Knife").fill("Damage", "1d")
    assert tab.reply["problem"]
    assert tab.fill("Damage", "").saved().weapons[1].damage == ""


@pytest.mark.parametrize("flags", [{}, {"critical": True}, {"telling": True, "large": True}])
def test_deflecting_matches_the_ruling_on_every_pair_of_dice(flags):
    inputs = {"damage": "1d6+2", "deflect": 17, "armour": 2, "resistance": 1, **flags}
    outcomes = [
        calculate("hexidecimate.deflect", face=face, damage_total=total, **inputs).ruling.outcome
        for face in range(1, 21)
        for total in range(3, 9)
    ]
    values = calculate("hexidecimate.deflect", **inputs).values
    assert values["deflects"] * 20 == (1 if "critical" in flags else 4)
    assert all(sum(outcome[name] for outcome in outcomes) == 120 * value for name, value in values.items())


@pytest.mark.parametrize(
    ("game", "table", "row"),
    [("hero", "characteristics", "int"), ("hexagram", "abilities", "wisdom"), ("hexidecimate", "checks", "agility")],
)
def test_every_roll_opens_after_a_house_rule_swaps_a_row(game, table, row):
    stored = sample(game).stored
    rows = variant(game).games[game].data[table]
    library = variant(game, **{table: {key: cells for key, cells in rows.items() if key != row} | {"luck": {}}})
    tab = SheetTab(stored, library, game).open("sheet")
    assert "Luck" in tab.text
    for link in [each["href"] for _, each in tab.elements if "view=roll" in each.get("href", "")]:
        assert "parts" in tab.follow_link(link).calculate("roll")
