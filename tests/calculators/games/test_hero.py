from fractions import Fraction
from itertools import product
from random import Random

import pytest
from icepool import d6

from calculators import InputError, calculate, percent
from tests.support.variants import variant

THREE_DICE = 3 @ d6
TOTALS = [sum(faces) for faces in product(range(1, 7), repeat=3)]
BONUS_BY_MARGIN = [1, 1, 1, *(bonus for bonus in range(2, 40) for _ in range(2))]


def made_by(target, total, automatic=True):
    """None for a failure."""
    if automatic and total == 18:
        return None
    if total <= target:
        return target - total
    return 0 if automatic and total == 3 else None


@pytest.mark.parametrize("automatic", [True, False])
def test_a_roll_matches_every_throw_of_the_dice(automatic):
    for target in range(-2, 22):
        ways = sum(made_by(target, total, automatic) is not None for total in TOTALS)
        values = calculate("hero.roll", target=target, automatic_results=automatic).values
        assert values["success"] == Fraction(ways, 216)


@pytest.mark.parametrize("seed", range(20))
def test_complementary_skills_match_icepool(seed):
    source = Random(seed)
    target, automatic = source.randint(-8, 18), source.random() < 0.5
    skills = [source.randint(0, 22) for _ in range(20 if seed == 0 else source.randint(1, 4))]

    def bonus(skill):
        margins = {total: made_by(skill, total, automatic) for total in range(3, 19)}
        return THREE_DICE.map({total: 0 if by is None else BONUS_BY_MARGIN[by] for total, by in margins.items()})

    made = sum(map(bonus, skills)).map(
        lambda extra: THREE_DICE.map(lambda total: made_by(target + extra, total, automatic) is not None)
    )
    values = calculate("hero.roll", target=target, complementary=skills, automatic_results=automatic).values
    assert values["success"] == made.probability(True)


@pytest.mark.parametrize("automatic", [True, False])
@pytest.mark.parametrize(("first", "second"), [(13, 12), (2, 11), (20, 3), (8, 25), (18, 18)])
def test_a_contests_odds_and_rulings_match_every_pair_of_totals(first, second, automatic):
    inputs = {"first": first, "second": second, "automatic_results": automatic}
    ways = 0
    for mine, theirs in product(range(3, 19), repeat=2):
        margin = made_by(first, mine, automatic)
        wins = margin is not None and made_by(second - margin, theirs, automatic) is None
        ruling = calculate("hero.contest", **inputs, first_total=mine, second_total=theirs).ruling
        assert ruling.outcome == {"first_wins": wins, "second_wins": not wins}
        ways += wins * THREE_DICE.quantity(mine) * THREE_DICE.quantity(theirs)
    chance = Fraction(ways, 216**2)
    assert calculate("hero.contest", **inputs).values == {"first_wins": chance, "second_wins": 1 - chance}


@pytest.mark.parametrize(
    ("name", "inputs", "text"),
    [
        ("roll", {"target": 11, "total": 11}, "Success: made by 0."),
        ("roll", {"target": 12, "modifier": -2, "total": 12}, "Failure: missed by 2. Trying again takes"),
        ("roll", {"target": 1, "total": 3}, "Success: a total of 3 always succeeds, by 0."),
        ("roll", {"target": 20, "total": 18}, "Failure: a total of 18 always fails."),
        ("roll", {"target": 20, "total": 18, "automatic_results": False}, "Success: made by 2."),
        ("roll", {"complementary": [12, 11], "complementary_totals": [9, 12]}, "Now roll the main Skill at 13-."),
        ("roll", {"complementary": [12], "complementary_totals": [10], "total": 12}, "Success: made by 0."),
        ("roll", {"complementary": [12], "total": 12}, "Enter the total for the complementary 12-"),
        ("skill", {"kind": "familiarity", "skill_levels": 3, "total": 9}, "Failure: missed by 1."),
        ("contest", {"first": 11, "first_total": 12}, "The second wins without rolling"),
        ("contest", {"first": 13, "second": 12, "first_total": 10}, "The first succeeds. Now the second must roll 9-."),
        ("contest", {"first": 13, "second": 12, "first_total": 10, "second_total": 9}, "The second wins, making 9-."),
        ("contest", {"first_total": 10, "second_has_skill": False}, "The first wins: the second has no Skill"),
        ("contest", {"second_total": 10}, "Enter the first side's total"),
    ],
)
def test_real_dice_end_in_a_ruling(name, inputs, text):
    assert calculate(f"hero.{name}", **inputs).ruling.text.startswith(text)


def test_more_complementary_totals_than_skills_are_refused():
    with pytest.raises(InputError, match="complementary_totals"):
        calculate("hero.roll", complementary=[11], complementary_totals=[9, 9])


@pytest.mark.parametrize("dash", ["-", "−", "–"])
def test_a_roll_is_read_as_the_sheet_writes_it(dash):
    typed = calculate("hero.roll", target=f"11{dash}", complementary=f"12{dash}, 11{dash}")
    assert typed.values == calculate("hero.roll", target=11, complementary=[12, 11]).values
    assert calculate("hero.contest", first=f"11{dash}", second=f"11{dash}").values["first_wins"] == Fraction(775, 1944)


def test_a_characteristics_share_rounds_to_the_nearest():
    rolls = [calculate("hero.skill", characteristic=each).values["roll"] for each in (0, 2, 3, 7, 8, 12, 13, 18)]
    assert rolls == [9, 9, 10, 10, 11, 11, 12, 13]


def test_a_familiarity_counts_toward_the_skill_and_cannot_be_raised():
    assert calculate("hero.skill").values["upgrade_cost"] == 2
    values = calculate("hero.skill", kind="familiarity", raises=3).values
    assert (values["roll"], values["cost"], values["upgrade_cost"]) == (8, 1, None)


def test_a_modifier_keeps_the_dice_already_rolled():
    plain, helped = calculate("hero.roll", seed=3), calculate("hero.roll", seed=3, modifier=2, complementary=[11])
    assert plain.ruling.throws[-1].faces == helped.ruling.throws[-1].faces


def test_the_house_rule_sets_the_default_for_automatic_results():
    library = variant("hero", automatic_results=False)
    assert library.calculate("hero.roll", target=18).values["success"] == 1
    assert library.calculate("hero.skill", modifier=-20).values["success"] == 0
    assert library.calculate("hero.contest", first=2).values["first_wins"] == 0


def test_a_contest_can_be_told_from_the_side_that_reacts():
    result = calculate("hero.contest", first=13, second=13, first_total=9, second_total=9, for_second=True)
    assert (percent(result.values[result.blocks()[0].name]), result.ruling.tone) == ("55.6%", "good")
