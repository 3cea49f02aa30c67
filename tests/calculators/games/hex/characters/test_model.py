import json
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators import InputError
from calculators.games.hex.characters.blocks import from_block, to_block
from calculators.games.hex.characters.model import CHARACTER, Skill, Specialization, Trait
from calculators.games.hex.characters.ratings import SECONDARY, Ratings
from calculators.games.hex.mechanics.injuries import Health
from calculators.games.hex.statblocks import read_block, write_block
from tests.support.characters import CRAWLER, MINA, RULES, characters, json_values
from tests.support.screens import CASES, SAMPLE, sample_documents, stat_block
from tests.support.sheets import SheetTab
from tests.support.variants import variant

BLOCKS = json.loads((CASES / "statblocks" / "expected.json").read_text(encoding="utf-8"))


def holds(saved, old):
    return all(saved[name] == value for name, value in old.items() if name != "version")


def test_the_version_1_file_opens_whole():
    """Never edit that file: a new version gets a file of its own, and a migration."""
    tab = SheetTab().do("import", text=SAMPLE.read_text(encoding="utf-8"))
    for key, old in sample_documents().items():
        assert holds(json.loads(tab.stored[key]), old)
    assert "Mina Ångström Doctor · Fame" in tab.text


def test_the_version_2_file_opens_whole():
    text = (CASES / "saved" / "version-2.json").read_text(encoding="utf-8")
    for data in json.loads(text)["documents"].values():
        assert json.loads(CHARACTER.text(CHARACTER.opened(data))) == data


def test_a_field_that_version_1_only_kept_is_not_taken_for_the_new_one_of_its_name():
    old = sample_documents()["hex.character/mina"] | {"gear": "Rope and a lamp", "money": 12.5}
    old["weapons"][0]["shots"] = "two barrels"
    mina = CHARACTER.opened(old)
    assert (mina.gear, mina.money, mina.weapons[0].shots) == ((), 0, None)
    assert mina.extra == {"old_gear": "Rope and a lamp", "old_money": 12.5}
    assert mina.weapons[0].extra == {"old_shots": "two barrels"}


def test_a_bonus_to_a_family_counts_once_in_a_related_discipline():
    gifted = Trait("t", "Gifted", bonuses={"skill:Science": 2})
    ratings = Ratings(RULES, MINA._replace(skills=(Skill("Science: Geology", 3),), traits=(gifted,)))
    known = ratings.trained("Science: Geology")
    assert known == ratings.primary["intelligence"] + 3 + 2
    for name in ("Science", "Science: Physics"):
        assert ratings.skill(name, related="Science: Geology").total == known - 2


def test_a_nameless_skill_or_specialization_adds_to_nothing_else():
    plain = Ratings(RULES, MINA._replace(skills=(Skill("Brawl", 2),)))
    odd = Ratings(RULES, MINA._replace(skills=(Skill("Brawl", 2, "", (Specialization(""),)), Skill("", 50))))
    assert (odd.skill("Brawl"), odd.attribute_roll("body")) == (plain.skill("Brawl"), plain.attribute_roll("body"))


def test_ratings_are_itemised():
    ratings = Ratings(RULES, MINA)
    assert [ratings.secondary(key).total for key in SECONDARY] == [5, 7, 7, 5, 2, 7]
    assert ratings.attack(MINA.weapons[0]).parts == (
        ("Dexterity", 3),
        ("Firearms levels", 4),
        ("Rifles specialization", 1),
        ("Elephant gun", 3),
    )
    assert ratings.attack(MINA.weapons[0], "flat").total == 8
    assert ratings.skill("Stealth").parts == (("Dexterity", 3), ("Stealth levels", 3), ("Elephant gun", -1))
    assert ratings.skill("Medicine", "Surgery").total == 11
    assert ratings.skill("Melee").parts == (("Strength", 2), ("untrained", -2))
    assert ratings.attribute_roll("courage").total == 7
    assert ratings.health == Health(4, 2, True)


def test_a_discipline_needs_a_level_or_a_related_one():
    ratings = Ratings(RULES, MINA)
    assert ratings.skill("Science: Physics") is None
    assert ratings.skill("Science: Physics", related="Science: Biology").total == 5


def test_a_bonus_to_an_attribute_or_size_reaches_all_that_follows_from_it():
    giant = MINA._replace(traits=(Trait("t", "Giant", bonuses={"size": 1, "body": 1, "attack": 2}),))
    ratings = Ratings(RULES, giant)
    assert [ratings.secondary(key).total for key in ("defense", "stun", "health")] == [5, 3, 7]
    assert ratings.skill("Stealth").total == 4
    assert ratings.attack(giant.weapons[0]).total == 12
    assert ratings.defense_alone("active_defense").total == 2


def test_the_higher_of_attribute_and_skill_is_rolled():
    def reason(levels):
        return Ratings(RULES, MINA._replace(skills=(Skill("Investigation", levels),))).attribute_roll("reason").parts

    assert reason(3) == (("Intelligence × 2", 8),)
    assert reason(5) == (("Investigation", 9),)


def test_printed_numbers_stand_and_size_counts_once():
    ratings = Ratings(RULES, CRAWLER)
    assert ratings.secondary("perception").total == 6
    assert [ratings.skill("Brawl", each).total for each in ("", "Grappling")] == [8, 11]
    assert [ratings.attack(CRAWLER.weapons[0], rule).total for rule in ("published", "flat")] == [10, 8]


def test_a_skill_that_a_house_rule_removes_survives():
    library = variant("hex")
    del library.games["hex"].data["skills"]["Firearms"]
    tab = SheetTab({CHARACTER.key("mina"): CHARACTER.text(MINA)}, library)
    assert "Firearms Dex 3 + 4 7" in tab.open("sheet", id="mina").text
    assert "Firearms is not a skill in these rules" in tab.open("build", id="mina").text
    assert tab.fill("Name", "Min").character("mina") == MINA._replace(name="Min")
    assert "Firearms (Rifles): 8 dice" in tab.open("roll", id="mina", skill="Firearms", specialization="Rifles").text


def test_unknown_fields_survive_an_edit():
    data = sample_documents()["hex.character/mina"] | {"portrait": {"hat": [1, None]}, "gone": None}
    data["skills"][0]["teacher"] = "Otto"
    data["attributes"]["luck"] = 2
    tab = SheetTab({CHARACTER.key("mina"): json.dumps(data)}).open("build", id="mina")
    tab.edit("set_level", "value", "5", id="mina", ability=["skill", "Firearms", ""])
    data["skills"][0]["levels"] = 5
    assert holds(json.loads(tab.stored[CHARACTER.key("mina")]), data)


@given(characters)
def test_a_character_reads_back_as_saved(character):
    assert CHARACTER.opened(json.loads(CHARACTER.text(character))) == character


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _places(value)


@given(st.integers(0, 10**4), json_values)
def test_any_damage_is_refused_by_field_or_can_be_drawn(place, value):
    data = deepcopy(sample_documents()["hex.character/mina"])
    places = list(_places(data))
    holder, key = places[place % len(places)]
    holder[key] = value
    try:
        CHARACTER.opened(data)
        fault = None
    except InputError as error:
        fault = error
    tab = SheetTab({CHARACTER.key("mina"): json.dumps(data)})
    if fault:
        assert fault.field
        assert "It is kept as it is" in tab.open("roster").text
    else:
        for view in ("sheet", "build", "experience", "share", "party"):
            assert tab.open(view, id="mina").reply["writes"] == {}


@pytest.mark.parametrize("file", BLOCKS)
def test_a_pasted_block_keeps_its_printed_numbers(file):
    expected = BLOCKS[file]
    character = from_block(RULES, read_block(RULES, stat_block(file.removesuffix(".txt"))).block)
    ratings = Ratings(RULES, character)
    assert {key: ratings.secondary(key).total for key in SECONDARY} == {key: expected[key] for key in SECONDARY}
    assert {skill.name: ratings.skill(skill.name).total for skill in character.skills} == expected["skills"]
    for name, rating in expected["specializations"].items():
        assert ratings.skill(*name.rsplit(": ", 1)).total == rating
    assert {each.name: ratings.attack(each).total for each in character.weapons} == {
        name: attack["pool"] for name, attack in expected["attacks"].items()
    }
    assert list(character.printed) == expected["discrepancies"]
    assert character.creature == (file != "table.txt")


def through_text(character):
    block, notices = read_block(RULES, write_block(RULES, to_block(RULES, character)))
    return from_block(RULES, block), notices


@given(characters)
def test_a_character_exports_to_text_and_reads_back_equal(character):
    again, _ = through_text(character)
    CHARACTER.text(again)
    assert to_block(RULES, again) == to_block(RULES, character)


def test_a_talents_bonus_reads_back_as_a_bonus():
    again, notices = through_text(MINA)
    assert not notices
    assert (again.attributes, again.printed) == (MINA.attributes, {})
    assert [each._replace(id="") for each in again.traits] == [each._replace(id="", notes="") for each in MINA.traits]
    assert again.weapons[0]._replace(id="w1") == MINA.weapons[0]._replace(bonuses={})
