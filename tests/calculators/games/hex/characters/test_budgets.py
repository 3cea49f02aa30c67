from fractions import Fraction

import pytest

from calculators.games.hex.characters import changes
from calculators.games.hex.characters.budgets import Ability, Accounts
from calculators.games.hex.characters.model import AWARD, Entry, Skill, Trait
from tests.support.characters import CRAWLER, MINA, RULES
from tests.support.sheets import SheetTab
from tests.support.variants import variant

BLANK = changes.new_character(RULES, "New")
BODY, BRAWL, KICKING = (
    Ability("attribute", "body"),
    Ability("skill", "Brawl"),
    Ability("specialization", "Brawl", "Kicking"),
)


def built(*steps, character=BLANK):
    """A pair sets a level with creation points, an ability buys one, and a number is an award."""
    for step in steps:
        if isinstance(step, Ability):
            character = changes.bought(RULES, character, step)
        elif isinstance(step, int):
            character = character._replace(ledger=(*character.ledger, Entry(AWARD, points=step)))
        else:
            character = changes.with_base(RULES, character, *step)
    return character


def left(character):
    return [budget.left for budget in Accounts(RULES, character).budgets()]


def breaches(character):
    return [breach.key for breach in Accounts(RULES, character).breaches()]


def test_a_finished_character_balances():
    assert left(MINA) == [0, 0, 0, 1]
    assert [(line.points, line.balance) for line in Accounts(RULES, MINA).ledger()] == [
        (-15, 0),
        (30, 30),
        (-20, 10),
        (-6, 4),
        (-3, 1),
    ]
    assert breaches(MINA) == list(MINA.allowed)


def test_a_specialization_costs_half_a_point():
    assert left(built((BRAWL, 2), (KICKING, 1))) == [9, Fraction(25, 2), 1, 15]


def test_changing_a_starting_level_reprices_what_experience_bought():
    character = built(BODY)
    assert (character.attributes["body"], left(character)) == (2, [9, 15, 1, 5])
    character = built((BODY, 2), character=character)
    assert (character.attributes["body"], left(character)) == (3, [8, 15, 1, 0])


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        (BLANK, []),
        (built((BODY, 0)), ["least:body:0"]),
        (built((BODY, 6)), ["most:body:6"]),
        (built((BODY, 5), 99, BODY), ["cap:body:6"]),
        (built(*((Ability("attribute", key), 5) for key in ("body", "strength", "charisma"))), ["attributes:3"]),
        (built(*((Ability("skill", name), 4) for name in ("Con", "Ride", "Melee", "Drive"))), ["skills:1"]),
        (built((BRAWL, 5), BRAWL), ["levels:Brawl:6"]),
        (built((BRAWL, 5), 1, BRAWL), []),
        (built((BRAWL, 1), (KICKING, 1), KICKING), ["specializations:Brawl:2"]),
        (built((BRAWL, 1), (KICKING, 1), 1, KICKING), []),
        (built((BRAWL, 1), 9, *[KICKING] * 6), ["advanced:Brawl:Kicking:6"]),
        (built((BRAWL, 0), (KICKING, 1)), ["untrained:Brawl"]),
        (built((Ability("skill", "Science"), 1)), ["discipline:Science"]),
        (built((Ability("skill", "Science: Phrenology"), 1)), []),
        (built(BODY, BODY), ["experience:10"]),
        (BLANK._replace(traits=(Trait("a"), Trait("b"))), ["talents:1"]),
        (BLANK._replace(traits=(Trait("a", level=0),)), ["unpaid:a"]),
        (BLANK._replace(size=1), ["size:1"]),
        (BLANK._replace(archetype="reporter", motivation="Fame"), []),
        (CRAWLER, []),
    ],
)
def test_breaches(character, expected):
    assert breaches(character) == expected


def test_taking_back_or_removing_refunds():
    assert changes.taken_back(RULES, built(BRAWL), Entry(*BRAWL)) == BLANK
    assert changes.without(built(BRAWL, BRAWL, KICKING), BRAWL) == BLANK


def test_a_flaw_gives_style_once_and_only_at_the_start():
    def with_flaw(character, flaw):
        return changes.after_edit(RULES, character, character._replace(flaw=flaw))

    flawed = with_flaw(with_flaw(BLANK, "M"), "Mute")
    assert (flawed.style, with_flaw(flawed, "").style) == (1, 0)
    assert with_flaw(built(5), "Mute").style == 0


def test_allowing_a_breach_does_not_allow_a_worse_one():
    tab = SheetTab().do("create")
    identity = tab.query["id"]
    tab.edit("set_level", "value", "6", id=identity, ability=BODY)
    assert "Body starts at 6. A new character has at most 5. Allow " in tab.text
    assert "Every exception is allowed" in tab.do("allow", id=identity, key="most:body:6", allow=True).text
    assert "at most 5. Allow " in tab.edit("set_level", "value", "7", id=identity, ability=BODY).text


def test_the_builder_follows_house_rules():
    tab = SheetTab(library=variant("hex", attribute_points=18, skills={"Occult": {"attribute": "willpower"}}))
    assert "Attributes 12 left" in tab.do("create").text
    assert "Occult" in tab.tap("Add a skill").text
    tab.do("add_ability", id=tab.query["id"], name=" OCCULT ")
    assert tab.character(tab.query["id"]).skills == (Skill("Occult", 1, "willpower"),)
    assert "Nothing breaks the rules" in tab.text


def test_a_larger_size_raises_the_starting_cap_on_body():
    def body_breaches(character):
        return [key for key in breaches(character) if ":body:" in key]

    assert body_breaches(built((BODY, 6))._replace(size=1)) == []
    assert body_breaches(built((BODY, 7))._replace(size=1)) == ["most:body:7"]
    assert body_breaches(built((BODY, 6))) == ["most:body:6"]
