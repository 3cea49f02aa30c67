import json
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import calculate, percent
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.characters.ratings import Ratings
from calculators.games.hex.characters.teams import Member, best_team
from calculators.games.hex.mechanics.skills import skill_pool
from tests.support.characters import CRAWLER, LARGEST, MINA, RULES, characters
from tests.support.questions import LIBRARY
from tests.support.screens import sample_texts, stat_block
from tests.support.sheets import SheetTab

VIEWS = ("sheet", "build", "experience", "share", "party", "roster")


@pytest.fixture
def tab():
    return SheetTab(sample_texts()).open()


def setup_of(tab):
    return json.loads(tab.calculator["data-setup"])


def test_health_keeps_the_two_kinds_of_damage_apart(tab):
    for _ in range(8):
        tab.tap("Raise Non-lethal damage")
    assert "Health − −4 of 7" in tab.text
    assert "Unconscious" in tab.tap("Lower Health").text
    tab.tap("Raise Non-lethal damage").tap("Lower Non-lethal damage")
    assert (tab.character("mina").lethal, tab.character("mina").nonlethal) == (3, 9)
    assert "Health − 7 of 7" in tab.tap("Heal fully").tap("Raise Health").text


def test_healing_takes_non_lethal_damage_first(tab):
    left = [(mina.lethal, mina.nonlethal) for mina in (tab.tap("Raise Health").character("mina") for _ in range(3))]
    assert left == [(1, 1), (1, 0), (0, 0)]
    assert tab.tap("Lower Health").tap("Lower Non-lethal damage").character("mina").lethal == 1


def test_a_knocked_out_character_is_so_on_the_sheet_until_woken(tab):
    tab.stored[CHARACTER.key("mina")] = CHARACTER.text(MINA._replace(knocked_out_minutes=2))
    assert "Knocked out, 2 min" in tab.ask().tap("Raise Health").text
    assert "Conscious" in tab.tap("Wake").text


def test_what_a_fight_asks_for_comes_first(tab):
    assert "Initiative 7 Defense 5 Stun 2 Move 5 Weapons Elephant gun 3 lethal, −1 Stealth 11 (5+) Skills" in tab.text


def test_a_roll_is_itemised_and_has_the_calculators_odds(tab):
    tab.visit("Surgery")
    assert "Medicine (Surgery): 11 dice" in tab.text
    assert "4 Intelligence +5 Medicine levels +2 Surgery specialization" in tab.text
    parts = tab.calculate(modifier="−2", difficulty="5", successes="6")["parts"]
    assert percent(calculate("hex.roll", pool=9, difficulty=5).values["success"]) in parts["headline"]
    assert "made by 1" in parts["ruling"]


def test_wounds_come_off_a_task_and_not_off_defense(tab):
    tab.stored[CHARACTER.key("mina")] = CHARACTER.text(MINA._replace(lethal=7))
    assert setup_of(tab.open("roll", id="mina", skill="Medicine"))["fixed"]["pool"] == 7
    assert setup_of(tab.open("roll", id="mina", rating="defense"))["fixed"] == {"pool": 5}
    assert tab.calculator["data-calculator"] == "hex.successes"


def test_synergy_is_led_by_the_higher_skill_and_keeps_the_form(tab):
    before = tab.open("roll", id="mina", skill="Stealth").calculator["id"]
    assert "Stealth: 11 dice" in tab.edit("ask", "synergy-Medicine", "true").text
    assert (tab.calculator["id"], setup_of(tab)["fixed"]["pool"]) == (before, 11)
    assert (
        "Medicine: 11 dice" in tab.open("roll", id="mina", skill="Medicine").edit("ask", "synergy-Stealth", "true").text
    )


@pytest.mark.parametrize("name", ["Medicine", "Elephant gun", "Influence"])
def test_style_spent_on_a_roll_is_spent_once_and_never_overdrawn(tab, name):
    tab.visit(name).calculate(style="2")
    assert tab.saved().style == 3
    tab.calculate("roll", style="2")
    tab.calculate(style="2", modifier="1")
    assert tab.saved().style == 1
    assert "style" in tab.calculate("roll", style="2", modifier="1")["problems"]
    assert tab.tap("Undo").saved().style == 3


def test_a_roll_advises_no_more_style_than_there_is(tab):
    assert "spend 3 Style and take" in tab.visit("Medicine").calculate(difficulty="6")["parts"]["details"]
    assert "take the average." not in tab.calculate(difficulty="7")["parts"]["details"]


def test_a_weapon_rolls_an_attack_and_runs_its_shots_down(tab):
    tab.visit("Edit").tap("Elephant gun").fill("Shots left", 2).fill("Full load", 2).visit("Done").visit("Elephant gun")
    headline = tab.calculate("roll", defense="8")["parts"]["headline"]
    assert percent(calculate("hex.attack", skill=8, weapon=3, defense=8).values["hit"]) in headline
    tab.calculate(defense="1")
    assert tab.saved().weapons[0].shots == 1
    assert "Ammunition Elephant gun − 1 of 2" in tab.open("sheet", id="mina").text
    assert tab.tap("Reload").saved().weapons[0].shots == 2


def test_an_extended_action_rolls_from_the_sheet(tab):
    tab.visit("Medicine").edit("ask", "action", "extended").edit("ask", "modifier", "-1")
    assert setup_of(tab)["fixed"] == {"pool": 8}
    assert "Finished in 2 rolls" in tab.calculate(difficulty="2", needed="5", successes="4, 5")["parts"]["ruling"]


def test_influence_spends_style_and_can_be_rolled_against_a_difficulty(tab):
    style = tab.character("mina").style
    tab.visit("Influence").calculate("roll", style="1")
    assert tab.character("mina").style == style - 1
    assert tab.edit("ask", "action", "roll").calculator["data-calculator"] == "hex.roll"
    assert setup_of(tab)["fixed"]["pool"] == 4


def test_an_attack_with_no_shot_left_says_so():
    tab = SheetTab().open().tap("Try the sample").tap("6 of 6").fill("Change Revolver by", 6).visit("Revolver")
    tab.calculate("roll")
    assert (tab.said, tab.saved().weapons[0].shots) == ("Revolver: there was none left.", 0)


def test_a_paste_says_what_had_to_be_decided(tab):
    figures = "Body 3, Dexterity 3, Strength 3, Charisma 3, Intelligence 3, Willpower 3"
    block = f"Jack\nArchetype: Soldier\nMotivation: Duty\n{figures}\nSkills: Brawl 6, Melee 6\nWeapons: Urumi 2L 8L"
    assert tab.open("roster").do("paste", text=block).said.splitlines()[:4] == [
        "Added Jack.",
        "Jack was read as a hero. Edit can change that.",
        "Jack is past the starting budget, so their starting experience counts as spent.",
        "Several skills give Urumi its attack. It now uses Brawl.",
    ]


def test_influence_moves_a_saved_characters_attitude(tab):
    tab.open("sheet", id="crawler").fill("Attitude to the party", "enemy")
    tab.open("sheet", id="mina").visit("Influence").edit("ask", "target", "crawler")
    assert setup_of(tab)["fixed"] == {"charisma": 2, "diplomacy": 0, "willpower": 2, "attitude": "enemy"}
    assert "They stay Enemy" in tab.calculate("settle", modifier="2", successes="1")["parts"]["ruling"]
    assert "Make Cave Crawler" not in tab.text
    tab.calculate("settle", modifier="2", successes="4")
    before = tab.calculator["id"]
    assert tab.tap("Make Cave Crawler Unfriendly").character("crawler").attitude == "unfriendly"
    assert tab.calculator["id"] != before
    assert tab.tap("Undo").character("crawler").attitude == "enemy"


@settings(max_examples=8)
@given(characters)
def test_every_link_on_a_sheet_leads_to_a_roll(character):
    tab = SheetTab({CHARACTER.key("x"): CHARACTER.text(character)}).open("sheet", id="x")
    for link in [attributes["href"] for _, attributes in tab.elements if "view=roll" in attributes.get("href", "")]:
        assert 'class="verdict"' in tab.follow_link(link).calculate("roll")["parts"]["ruling"]


def test_the_sample_is_a_legal_character():
    tab = SheetTab().open().tap("Try the sample").visit("Edit")
    assert "Attributes 0 left Skills 0 left Talents 0 left Experience 15 left Within the rules." in tab.text


def test_pickers_close_on_a_pick(tab):
    short = len(tab.visit("Edit").text)
    assert "Gambling" in tab.tap("Add a skill").text
    assert "Gambling" not in tab.tap("Melee").text
    assert "Swords" not in tab.tap("Melee").tap("Specialize").tap("Knives").text
    assert "Another discipline" not in tab.tap("Add a discipline").tap("Pilot").fill("Another discipline", "Kites").text
    assert [(each.name, len(each.specializations)) for each in tab.saved().skills[-2:]] == [
        ("Melee", 1),
        ("Pilot: Kites", 0),
    ]
    assert len(tab.text) < short + 200


def test_the_builder_edits_weapons_bonuses_and_printed_figures(tab):
    tab.visit("Edit").tap("Add a weapon").fill("Weapon", "Scalpel").fill("Skill", "Medicine\tSurgery")
    tab.tap("Add a bonus").fill("Bonus to", "attack").fill("Attack bonus", 2)
    assert "Scalpel Attack 13" in tab.text
    assert "Scalpel Attack 11" in tab.tap("Remove Attack bonus").text
    assert tab.tap("Remove Scalpel").saved() == MINA
    tab.open("build", id="crawler").tap("Use the formula").tap("Brawl").tap("Use the formula").tap("Use the formula")
    tab.tap("Pincer").tap("Use the formula")
    assert re.findall(r'"printed":[^,]*', tab.stored[CHARACTER.key("crawler")]) == ['"printed":{}']


def test_experience_is_spent_and_taken_back(tab):
    tab.visit("Experience").tap("Add a skill").tap("Melee").tap("Add a Talent").fill("Its name", "Lucky")
    assert "Experience 16 over" in tab.text
    assert tab.tap("Take back Lucky").tap("Take back Melee").saved() == MINA


def test_the_builder_of_the_largest_character_draws_only_what_is_open():
    tab = SheetTab({CHARACTER.key("x"): CHARACTER.text(LARGEST)}).open("build", id="x")
    assert sum(tag == "select" for tag, _ in tab.tap("Weapon 99").tap("Add a bonus").elements) == 2
    assert len(tab.reply["html"]) < 1_500_000


def test_a_users_text_stays_text_and_ids_stay_distinct():
    nasty = '"><script>alert(1)</script>'
    text = CHARACTER.text(MINA)
    for word in ("Mina \\u00c5ngstr\\u00f6m", "Doctor", "Rifles", "Stealth", "Hardy", "Elephant gun", "w1", "t1"):
        text = text.replace(word, json.dumps(nasty + word[:2])[1:-1])
    tab = SheetTab({CHARACTER.key("x"): text})
    for view in VIEWS:
        elements = tab.open(view, id="x").elements
        assert "<script" not in tab.reply["html"]
        assert nasty in tab.text
        assert max(Counter(each["id"] for _, each in elements if "id" in each).values()) == 1


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_taps_leaves_every_document_readable(tab, seed):
    source = Random(seed)
    for _ in range(150):
        if source.random() < 0.3:
            tab.open(source.choice(VIEWS), id=source.choice(["mina", "crawler"]))
        buttons = [each["data-action"] for tag, each in tab.elements if tag == "button" and "data-action" in each]
        if buttons:
            name, values = json.loads(source.choice(buttons))
            tab.do(name, **values)
    assert "It is kept as it is" not in SheetTab(tab.stored).open("roster").text


def test_pasting_adds_each_block_and_names_what_the_formulas_do_not_give(tab):
    tab.open("roster").do("paste", text=stat_block("table") + stat_block("glued"))
    assert "Perception is printed as 5, and the formula gives 3" in tab.said
    assert "Ida O’Malley (2)" in tab.do("paste", text=stat_block("table")).names()
    before = dict(tab.stored)
    assert "has no Charisma, Intelligence or Willpower" in tab.do("paste", text="Rat\nBody 1, Dex 3, Str 1").said
    assert tab.stored == before


def test_deleting_can_be_undone_or_restored_later(tab):
    assert tab.do("delete", id="mina").names() == ["Cave Crawler"]
    assert tab.do("undo", back=True).character("mina") == MINA
    tab.open("sheet").do("delete", id="mina")
    assert SheetTab(tab.stored).open("roster").do("restore", id="mina").character("mina") == MINA


def test_a_link_shows_the_character_and_saves_only_when_asked(tab):
    link = next(word for word in tab.open("share", id="mina").text.split() if "view=shared#" in word)
    friend = SheetTab().open("roster").do("paste", text=f"Here she is: {link[:90]}\n{link[90:]}. Enjoy")
    assert "Mina Ångström" in friend.text
    assert not friend.stored
    assert friend.do("keep").character(friend.query["id"]) == MINA
    assert friend.open("shared", link.partition("#")[2]).do("keep").names() == [MINA.name]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3)), min_size=1, max_size=7))
def test_the_best_team_is_the_best_of_all_teams(people):
    members = [Member(str(place), rating, rating + narrow) for place, (rating, narrow) in enumerate(people)]
    pools = [
        skill_pool(RULES, leader.rating, leader.pool - leader.rating, helpers=[each.rating for each in helpers]).dice
        for leader in members
        for count in range(len(members))
        for helpers in combinations([each for each in members if each is not leader], count)
    ]
    assert best_team(RULES, members).pool == max(pools)


def following(tab, rows=(), calculators=()):
    return tab.ask(follow={"rows": rows, "calculators": calculators}).reply["following"]


def test_rules_pages_follow_the_chosen_character(tab):
    page = following(tab, ["sizes-0", "sizes-1", "move-5", "courage-difficulties-2"], LIBRARY.names())
    assert page["marks"] == dict.fromkeys(["sizes-0", "move-5"], MINA.name)
    assert page["cells"] == {"courage-difficulties-2": "93.8%"}
    answers = {name: calculate(name, **inputs).values for name, inputs in page["inputs"].items()}
    assert {name: answers[f"hex.{name}"]["pool"] for name in ("courage", "reason", "skill", "attack")} == {
        "courage": 7,
        "reason": 8,
        "skill": 9,
        "attack": 11,
    }
    assert following(tab, ["attitudes-loyal"], ["hero.roll"]) is None
    assert following(tab.do("choose", id="mina", follow=False), ["sizes-0"]) is None


def followed(character):
    """What each calculator starts from, and what is said beside it."""
    tab = SheetTab(sample_texts() | {CHARACTER.key("mina"): CHARACTER.text(character)})
    page = following(tab, calculators=[name for name in LIBRARY.names() if name.startswith("hex.")])
    return page["inputs"], {name: text for name, text in page["remarks"].items() if text}


def test_a_rules_page_has_the_sheets_health_and_says_what_it_leaves_out():
    inputs, remarks = followed(MINA)
    assert calculate("hex.stats", **inputs["hex.stats"]).values["health"] == 7
    assert remarks["hex.stats"] == "This Health leaves out wounds. The sheet has 4 of 7."
    assert remarks["hex.encounter"] == "This calculator does not start from Mina Ångström's numbers."
    assert (
        "is unconscious, so this leaves out wounds. The sheet has −3"
        in followed(MINA._replace(lethal=8))[1]["hex.duel"]
    )
    assert "The sheet has Brawl 8." in followed(CRAWLER)[1]["hex.skill"]
    inputs, remarks = followed(MINA._replace(printed={"health": 60}))
    assert "hex.duel" not in inputs
    assert "Health would be 57, which is past its limits" in remarks["hex.duel"]


@settings(max_examples=40, deadline=None)
@given(characters)
def test_every_calculator_agrees_with_the_sheet_or_says_why_not(character):
    inputs, remarks = followed(character)
    ratings = Ratings(RULES, character)
    hurt = ratings.wounds.dice

    def agrees(name, key, expected):
        if name not in inputs:
            return "does not start from" in remarks[name]
        return calculate(name, **inputs[name]).values[key] == expected

    for key in calculate("hex.stats").values:
        assert agrees("hex.stats", key, ratings.secondary(key).total)
    for roll in ("influence", "reason", "courage"):
        assert agrees(f"hex.{roll}", "pool", ratings.attribute_roll(roll).total + hurt)
    assert agrees("hex.attack", "pool", max(ratings.attack(each).total for each in ratings.weapons) + hurt)
    best = max((ratings.trained(each.name) for each in character.skills), default=0)
    assert agrees("hex.skill", "pool", best + hurt)
    assert agrees("hex.skill", "rating", best) or "The sheet has" in remarks["hex.skill"]
    assert inputs.get("hex.duel", {}).get("health") == str(ratings.health.current) or remarks["hex.duel"]
