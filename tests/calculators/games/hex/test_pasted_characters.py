import pytest

from calculators.games.hex.characters.blocks import from_block, remarks, to_block
from calculators.games.hex.characters.budgets import Accounts
from calculators.games.hex.characters.ratings import Ratings
from calculators.games.hex.statblocks import Skill, gear_text, read_block, read_blocks, sort_equipment, write_block
from tests.support.questions import LIBRARY

RULES = LIBRARY.games["hex"].rules
FIGURES = "Body 3, Dex 3, Str 3, Cha 2, Int 2, Will 3\nSize 0, Move 6, Per 5, Init 5, Def 6, Stun 3, Health 6\n"
VERA = "Vera\nArchetype: Hunter\nMotivation: Duty\n" + FIGURES


def read(text):
    block, notices = read_block(RULES, text)
    return block, [notice.text for notice in notices]


def pasted(text):
    return from_block(RULES, read(text)[0])


def test_a_hero_who_has_spent_experience_is_a_hero_with_none_left():
    vera = pasted(VERA + "Skills: Firearms 9, Melee 8, Stealth 8, Survival 7")
    accounts = Accounts(RULES, vera)
    assert (vera.creature, vera.in_party) == (False, True)
    assert accounts.budgets()[-1].left == 0
    assert {breach.key for breach in accounts.breaches()} == set(vera.allowed)
    assert "Vera was read as a hero. Edit can change that." in remarks(RULES, vera)


@pytest.mark.parametrize(
    "text", [VERA.replace("Int 2", "Int 0"), VERA.replace("Size 0", "Size 2"), VERA.replace("\n", "\nPatron 3\n", 1)]
)
def test_a_beast_or_a_villain_with_an_archetype_is_a_creature(text):
    assert pasted(text).creature


@pytest.mark.parametrize("creature", [True, False])
@pytest.mark.parametrize("text", [VERA, "Vera\n" + FIGURES])
def test_our_own_text_says_who_plays_the_character(text, creature):
    shared = write_block(RULES, to_block(RULES, pasted(text)._replace(creature=creature)))
    assert pasted(shared).creature == creature


@pytest.mark.parametrize(
    ("weapon", "skill", "is_doubtful"),
    [
        ("Hunting Rifle 3L 9L", "Firearms", False),
        ("Knife 1L 7L", "Melee", False),
        ("Punch 0N 1N", "Brawl", False),
        ("Old Betsy 3L 9L", "Firearms", True),
    ],
)
def test_a_weapon_follows_a_skill_though_two_have_its_rating(weapon, skill, is_doubtful):
    vera = pasted(VERA + f"Skills: Firearms 6, Melee 6\nWeapons: {weapon}")
    assert (vera.weapons[0].skill, vera.weapons[0].printed) == (skill, None)
    assert any(each.startswith("Several skills") for each in remarks(RULES, vera)) == is_doubtful


def test_levels_are_not_taken_for_ratings():
    block, notices = read(VERA + "Skills: Melee 1 (Knives +1), Firearms 4")
    assert block.skills == (Skill("Melee", 4, 1, (("Knives", 5),)), Skill("Firearms", 7, 4))
    assert notices == ["The skills' figures were read as levels, which gives Melee 4 and Firearms 7."]


def test_a_heading_says_that_figures_are_levels():
    assert read(VERA + "Skills\nLevels\nFirearms 4")[0].skills == (Skill("Firearms", 7, 4),)


def test_one_low_figure_among_ratings_is_pointed_out():
    block, notices = read(VERA + "Skills: Melee 1, Firearms 8")
    assert block.skills == (Skill("Melee", 1), Skill("Firearms", 8))
    assert notices == ["Melee 1 was read as a rating, though it is too low for one level."]


@pytest.mark.parametrize(
    "text",
    [
        "Diplomacy 5, Spec. Etiquette (+1), Melee 6",
        "Diplomacy 5\nSpecialization: Etiquette 6\nMelee 6",
        "Diplomacy 5, Melee 6, Spec: Etiquette +1",
        "Diplomacy 5, Etiquette (+1), Melee 6",
        "Diplomacy 5 (Spec. Etiquette +1), Melee 6",
    ],
)
def test_a_specialization_is_no_skill(text):
    block, notices = read(VERA + f"Skills: {text}")
    assert (block.skills, notices) == ((Skill("Diplomacy", 5, None, (("Etiquette", 6),)), Skill("Melee", 6)), [])


@pytest.mark.parametrize("subtitle", ["(Deinonychus)", "Terror of the reeds", "[Large hunter]", "Ally 2\n(a pet)"])
def test_a_subtitle_does_not_take_the_name(subtitle):
    text = f"{VERA}Flaws\nShy\n\nRaptor\n{subtitle}\n{FIGURES}"
    first, second = (each.block for each in read_blocks(RULES, text))
    assert (first.name, first.flaws, second.name) == ("Vera", ("Shy",), "Raptor")


@pytest.mark.parametrize(
    "talent",
    [
        "Alertness (+2 Perception rating)",
        "Alertness (+2 bonus to perception rolls)",
        "Alertness (Perception +2)",
        "Alertness: +2 Perception",
    ],
)
def test_a_talents_bonus_is_a_bonus(talent):
    vera = pasted(VERA.replace("Per 5", "Per 7") + f"Talents\n{talent}")
    assert (vera.traits[0].name, vera.traits[0].bonuses, vera.printed) == ("Alertness", {"perception": 2}, {})
    assert Ratings(RULES, vera).secondary("perception").total == 7


def test_a_bonus_with_a_condition_stays_text():
    trait = pasted(VERA + "Talents\nWary (+2 Defense in cover)").traits[0]
    assert (trait.name, trait.bonuses) == ("Wary (+2 Defense in cover)", {})


def test_equipment_is_sorted_into_gear_money_and_ammunition():
    line = "Equipment: 3 flares, 50 ft of rope, Canteen (2), $1,200, 20 rifle rounds, Colt (7 shots), 2 boxes of ammo."
    block, notices = read(VERA + line)
    gear, money, ammunition = sort_equipment(block.equipment, ["Hunting Rifle", "Colt M1911"])
    assert gear == (("flares", 3), ("50 ft of rope", 1), ("Canteen", 2), ("boxes of ammo", 2))
    assert (money, ammunition, notices) == (1200, {0: 20, 1: 7}, [])
    assert read(write_block(RULES, block))[0] == block


def test_equipment_reaches_the_sheet_and_our_own_text():
    vera = pasted(VERA + "Weapons: Rifle 3L 9L\nGear: 3 flares, $40, 20 rifle rounds")
    for each in (vera, pasted(write_block(RULES, to_block(RULES, vera)))):
        assert [(item.name, item.quantity) for item in each.gear] == [("flares", 3)]
        assert (each.money, each.weapons[0].shots) == (40, 20)


@pytest.mark.parametrize("item", [("Rope", 1), ("Flare", 3), ("2 dice", 1), ("Map (2)", 4)])
def test_gear_reads_back(item):
    assert sort_equipment([gear_text(*item)], []).gear == (item,)
