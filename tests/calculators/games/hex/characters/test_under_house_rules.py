"""The builder and the sheet under each house rule that only they read, and under rows with new names."""

import re

import pytest

from calculators.core.house_rules import overlay, rule_keys
from calculators.core.loading import built_in_library
from calculators.games.hex.characters.blocks import from_block, to_block
from calculators.games.hex.characters.model import CHARACTER, Skill, Trait
from calculators.games.hex.statblocks import read_block, write_block
from calculators.view.text import answer_text
from tests.macros.pages.test_every_figure import SCREENS_ONLY
from tests.support.characters import MINA, RULES
from tests.support.questions import LIBRARY
from tests.support.screens import sample_texts
from tests.support.sheets import SheetTab

# The tests of encounters change these.
RATING_FIGHTS = {"easy_fight_percent", "deadly_fight_percent", "even_fight_margin"}


def housed(character=MINA, **wanted):
    library = built_in_library()
    game = library.games["hex"]
    game.data, _ = overlay(game.data, wanted)
    return SheetTab(sample_texts() | {CHARACTER.key("mina"): CHARACTER.text(character)}, library)


def builder(tab):
    return tab.open("build", id="mina").text


def sheet(tab):
    return tab.open("sheet", id="mina").text


def suggestions(tab):
    return [each["value"] for tag, each in tab.open("build", id="mina").elements if tag == "option"]


def new(tab):
    return tab.open("roster").do("create").text


def new_with_a_flaw(tab):
    new(tab)
    return tab.fill("Flaw", "Shy").open("sheet", id=tab.query["id"]).text


FOLLOWED = [
    ("attribute_points", 18, new, "Attributes 12 left"),
    ("attribute_min", 2, new, "Attributes 3 left"),
    (
        "attribute_min",
        2,
        lambda tab: (
            tab.open("build", id="mina")
            .edit("set_level", "value", "1", id="mina", ability=["attribute", "body", ""])
            .text
        ),
        "A new character has at least 2.",
    ),
    (
        "attribute_max",
        3,
        lambda tab: (
            tab.open("build", id="mina")
            .edit("set_level", "value", "4", id="mina", ability=["attribute", "charisma", ""])
            .text
        ),
        "A new character has at most 3.",
    ),
    ("skill_points", 20, new, "Skills 20 left"),
    ("max_starting_levels", 4, builder, "Medicine starts with 5 levels. A new character has at most 4"),
    ("specialization_points", 2, builder, "Skills 3 over"),
    (
        "max_starting_specializations",
        0,
        builder,
        "Firearms starts with 1 specialization. A new character has at most 0",
    ),
    ("starting_talents", 3, new, "Talents 3 left"),
    ("starting_experience", 40, new, "Experience 40 left"),
    ("starting_experience", 40, sheet, "spent of 70"),
    ("flaw_style", 4, new_with_a_flaw, "Style − 4 +"),
    ("archetypes", {"Aviator": {}}, suggestions, "Aviator"),
    ("motivations", {"Greed": {}}, suggestions, "Greed"),
    ("motivations", {"Fame": {"archetypes": ["Hunter"]}}, builder, "only for these archetypes: Hunter."),
    ("attributes", {"dexterity": {"short": "Agi"}}, sheet, "Firearms Agi 3 + 4"),
    ("attributes", {"body": {"name": "Vigour"}}, sheet, "Vigour 2"),
    ("skills", {"Firearms": {"attribute": "intelligence"}}, sheet, "Firearms Int 4 + 4 8"),
    ("wealth", {"1": {"dollars": 1234}}, sheet, "$1,234 a month"),
    ("wealth", {"1": {"name": "Comfortable"}}, sheet, "Comfortable, $250"),
]


@pytest.mark.parametrize(("key", "value", "shown", "expected"), FOLLOWED)
def test_the_builder_or_the_sheet_follows_a_changed_key(key, value, shown, expected):
    assert expected not in shown(housed())
    assert expected in shown(housed(**{key: value}))


def test_every_key_that_is_left_to_the_builder_is_changed_here():
    keys = set(filter(SCREENS_ONLY.fullmatch, rule_keys(LIBRARY.games["hex"].data)))
    assert keys - RATING_FIGHTS == {key for key, *_ in FOLLOWED}


RENAMED = {
    table: {key: {"name": f"{table[:3].title()}{key[::-1].lower()}"} for key in RULES[table]}
    for table in ("skills", "attributes", "archetypes", "motivations")
}


@pytest.mark.parametrize(
    "query",
    [
        *({"view": view} for view in ("sheet", "build", "experience", "share", "party", "roster")),
        *({"view": "roll", "rating": key} for key in ("body", "perception", "defense", "reason")),
        {"view": "roll", "skill": "Medicine", "specialization": "Surgery"},
        {"view": "roll", "skill": "Science", "related": "yes"},
        {"view": "roll", "weapon": "w1"},
    ],
    ids=str,
)
def test_no_screen_shows_the_key_of_a_row_that_has_a_name(query):
    text = housed(max_starting_levels=2, **RENAMED).open(id="mina", **query).text
    # The attack calculator's own fields describe the target.
    text = text.partition("The target")[0]
    keys = "|".join(key.title() for table in RENAMED.values() for key in table)
    assert re.findall(rf"\b(?:{keys})\b(?! Language)", text) == []


def test_a_name_is_stored_as_its_key():
    tab = housed(
        skills={"Brawl": {"name": "Fisticuffs"}, "Science": {"name": "Lore"}},
        archetypes={"Hunter": {"name": "Shikari"}},
    ).open("build", id="mina")
    assert tab.do("add_ability", id="mina", option="Fisticuffs").said == "Added Fisticuffs."
    assert "has Fisticuffs already" in tab.do("add_ability", id="mina", name="brawl").said
    assert tab.do("add_ability", id="mina", family="Science", option="Geology").said == "Added Lore: Geology."
    mina = tab.fill("Archetype", "shikari").character("mina")
    assert (mina.archetype, *(each.name for each in mina.skills[-2:])) == ("Hunter", "Brawl", "Science: Geology")
    for task in ("Brawl", "Fisticuffs"):
        assert "with 3 dice" in tab.open("party", task=task).text


@pytest.mark.parametrize(
    "wanted", [RENAMED, {"skills": {"Firearms": {"name": "Stealth"}, "Stealth": {"name": "Guns"}}}]
)
def test_a_character_reads_back_under_new_names(wanted):
    rules = housed(**wanted).session.library.games["hex"].rules
    back = from_block(rules, read_block(rules, write_block(rules, to_block(rules, MINA))).block)
    assert to_block(RULES, back) == to_block(RULES, MINA)


def test_a_skill_called_perception_is_kept_apart_from_the_attribute():
    alert = Trait("t0", "Alert", bonuses={"perception": 1, "skill:Perception": 3})
    character = MINA._replace(skills=(Skill("Perception", 2, "intelligence"),), traits=(alert,))
    tab = housed(character, skills={"Perception": {"attribute": "intelligence"}})
    rules = tab.session.library.games["hex"].rules
    back = from_block(rules, read_block(rules, write_block(rules, to_block(rules, character))).block)
    assert (back.skills, back.traits) == (character.skills, character.traits)
    assert "with 8 dice" in tab.open("party", task="Perception").text
    assert "with 9 dice" in tab.open("party", task="Perception skill").text


def test_the_secondary_attributes_calculator_uses_the_names():
    library = housed(attributes={"body": {"name": "Vigour"}}).session.library
    assert library.calculator("hex.stats").fields["body"].label == "Vigour"
    assert "Stun 3 = Vigour 3" in answer_text(library.calculate("hex.stats"))
