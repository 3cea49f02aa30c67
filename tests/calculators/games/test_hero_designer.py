"""HERO Designer's files. These are written here, in its format."""

from contextlib import suppress
from random import Random

import pytest

from calculators import InputError
from calculators.games.hero.characters.hdc import read_hdc
from calculators.games.hero.characters.hdc_file import MOST_BYTES
from tests.support.hero_designer import COURIER, hdc
from tests.support.questions import LIBRARY
from tests.support.sheets import SheetTab
from tests.support.variants import variant

RULES = LIBRARY.games["hero"].rules


def figures(content, rules=RULES):
    return {each.name: (each.roll, each.cost) for each in read_hdc(rules, content)[0].rated_skills(rules)}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_every_kind_of_skill_has_its_roll_and_cost(encoding):
    assert figures(hdc(COURIER, encoding)) == {
        "Stealth": (15, 7),
        "KS: Back alleys": (12, 3),
        "Science Skill: Optics": (13, 4),
        "Bribery": (8, 1),
        "Trading": (10, 2),
        "Climbing": (8, 0),
        "PS: Courier": (11, 0),
        "Survival (Urban, Desert)": (12, 4),
        "Navigation": (12, 3),
        "Language: Čeština (idiomatic, literate)": (None, 1),
        "TF (Sledges)": (None, 1),
        "Combat Skill Levels: +2 with a sling": (None, 4),
        "Combat Skill Levels: +1 with all attacks": (None, None),
        "Scholar": (None, 3),
        "KS: Heraldry": (11, 1),
        "KS: Wines": (8, 1),
    }


def test_characteristics_count_powers_that_are_always_on_and_the_rest_is_named():
    hero, remarks = read_hdc(RULES, hdc(COURIER))
    assert (hero.name, hero.characteristics["dex"], hero.characteristics["str"]) == ("Zdeňka <Quick>", 18, 10)
    assert (hero.stun.full, hero.ocv, hero.spd) == (26, 5, 2)
    assert [(level.name, level.levels) for level in hero.levels] == [("all Agility Skills", 1)]
    assert remarks == [
        "Left out: 1 Perk, 3 Powers and RUNNING.",
        "Skills that come from Powers or items are left out: Lucky picks.",
        "Powers that raise STR only at times are not counted.",
        "The file has no price for Combat Skill Levels: +1 with all attacks and +1 with all Agility Skills. "
        "Enter it under Edit.",
    ]


def test_the_fifth_edition_keeps_its_skills_and_guesses_no_figured_characteristic():
    fifth = COURIER.replace("Heroic6E", "Heroic").replace('<OCV LEVELS="2"/>', "")
    hero, remarks = read_hdc(RULES, hdc(fifth))
    assert (hero.stun.full, hero.spd, hero.body.full) == (0, None, 10)
    assert "fifth-edition" in remarks[1]
    assert read_hdc(RULES, hdc(COURIER.replace(' TEMPLATE="builtIn.Heroic6E.hdt"', "")))[0].stun.full == 26


def test_usual_prices_follow_house_rules_and_a_campaigns_own_formula_is_pointed_out():
    rules = variant("hero", skill_cost=5, base_roll=8).games["hero"].rules
    content = hdc(COURIER.replace("<PERKS>", '<RULES SKILLROLLBASE="9" SKILLROLLDENOMINATOR="5.0"/><PERKS>'))
    assert figures(content, rules)["Stealth"] == (14, 9)
    assert "a roll is 9 + Characteristic ÷ 5" in read_hdc(rules, content)[1][-1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (hdc(COURIER)[:2001], "damaged"),
        (b"\x89PNG\r\n", "damaged"),
        (b'<?xml version="1.0" encoding="Klingon"?><CHARACTER/>', "damaged"),
        (hdc("<PREFAB/>"), "holds no character"),
        (hdc('<!DOCTYPE CHARACTER [<!ENTITY a "b">]><CHARACTER/>'), "DOCTYPE"),
        (hdc(COURIER.replace('<OCV LEVELS="2"', '<OCV LEVELS="two"')), "LEVELS of OCV is not a number"),
        (hdc(COURIER.replace('<OCV LEVELS="2"', '<OCV LEVELS="NaN"')), "LEVELS of OCV is past"),
        (hdc(COURIER.replace('<INT LEVELS="3"', '<INT LEVELS="900"')), "characteristics"),
        (hdc(COURIER.replace("<SKILLS>", "<SKILLS>" + '<SKILL ALIAS="x"/>' * 300)), "200"),
        (hdc("<CHARACTER>" + "<A>" * 100), "more parts"),
        (hdc("<CHARACTER>" + "<A/>" * 30_000), "more parts"),
        (b" " * (MOST_BYTES + 1), "over 10 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_damaged_or_oversized_file_gets_a_message_and_changes_nothing(content, cause):
    tab = SheetTab(game="hero").open().upload(content, "courier.hdc")
    assert cause in tab.said
    assert not tab.stored


def test_a_file_with_any_attribute_spoilt_is_read_or_refused():
    source, parts = Random(1), COURIER.split('"')
    for _ in range(300):
        spoilt = parts.copy()
        spoilt[source.randrange(1, len(parts), 2)] = source.choice(
            ["", "-7", "1e9", "Yes", "2.5", "x" * 500, "GENERAL"]
        )
        with suppress(InputError):
            assert figures(hdc('"'.join(spoilt)))


def test_a_newer_file_updates_the_character_and_keeps_their_wounds():
    tab = SheetTab(game="hero").open().upload(hdc(COURIER), "courier.hdc").tap("Lower STUN")
    tab.open("roster").upload(hdc(COURIER.replace('<DEX LEVELS="5"', '<DEX LEVELS="10"')), "courier.hdc").tap("Update")
    assert sum(key.startswith("hero.character/") for key in tab.stored) == 1
    assert all(each in tab.open("sheet").text for each in ("25 of 26", "Stealth DEX 16-"))


def test_a_newer_file_keeps_the_prices_and_figures_that_the_player_had_to_enter():
    fifth = COURIER.replace("Heroic6E", "Heroic").replace('<OCV LEVELS="2"/>', "")
    tab = SheetTab(game="hero").open().upload(hdc(fifth), "courier.hdc").visit("Edit").fill("STUN", 30).fill("SPD", 4)
    tab.tap("Combat Skill Levels: +1").fill("Own price", 8).tap("+1 all Agility").fill("Price of each", 6)
    tab.open("roster").upload(hdc(fifth.replace('<DEX LEVELS="5"', '<DEX LEVELS="10"')), "courier.hdc").tap("Update")
    kept = ("30 of 30", "SPD 4", "with all attacks 8 pts", "all Agility Skills +1 6 pts", "Stealth DEX 16-")
    assert [each for each in kept if each not in tab.open("sheet").text] == []
