from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from icepool import Reroll, d20

from calculators import Faces, InputError, Note, calculate
from calculators.view.controls import control
from tests.support.variants import variant

FACES = range(1, 21)


def blocks(kind, name, **inputs):
    return [block for block in calculate(f"hexidecimate.{name}", **inputs).blocks()[1] if isinstance(block, kind)]


@pytest.mark.parametrize("bonus", range(-12, 24))
def test_a_check_matches_icepool(bonus):
    total = d20 + bonus + 2
    assert calculate("hexidecimate.check", bonus=bonus, difficulty="challenging").values == {
        "need": 14 - bonus,
        "success": total.probability(">=", 16),
        "critical": total.probability(16),
        "at_a_cost": total.map(lambda each: 11 <= each <= 15).probability(True),
        "second_attempt": (total - 6).probability(">=", 16),
    }


@pytest.mark.parametrize("seed", range(12))
def test_an_attacks_odds_and_rulings_match_every_pair_of_dice(seed):
    source = Random(seed)
    bonus, steadfast = (-9, -4, 15, 20, 0, 7)[seed % 6], source.randint(-6, 17)
    deflect, large = source.choice([1, 15, 18, 20, 21]), source.random() < 0.5
    inputs = {"bonus": bonus, "steadfast": steadfast, "deflect": deflect, "large": large}
    inputs |= {"damage": 8, "telling_damage": 13, "armour": 2, "resistance": 1}
    outcomes = []
    for face, other in product(FACES, FACES):
        hit = face == 20 or (face > 1 and face + bonus >= 16)
        critical = hit and face + bonus == 16
        deflected = other == deflect if critical else other >= deflect
        damage = (13 if face == 20 else 8 - 1) - (0 if critical else 2)
        outcomes.append(
            {
                "hit": hit,
                "critical": critical,
                "telling_blow": face == 20,
                "fumble": face == 1 and other + steadfast < 16,
                "lands": hit and not deflected,
                "mean_damage": hit * (large * (damage // 2) if deflected else damage),
            }
        )
        ruling = calculate("hexidecimate.attack", **inputs, face=face, deflect_face=other, steadfast_face=other).ruling
        assert ruling.outcome == outcomes[-1]
    means = {name: Fraction(sum(outcome[name] for outcome in outcomes), 400) for name in outcomes[0]}
    assert calculate("hexidecimate.attack", **inputs).values == means


@pytest.mark.parametrize(("difficulty", "hit"), [("easy", 1), ("routine", 1), ("impossible", 0)])
def test_no_attack_die_is_rolled_where_the_difficulty_settles_it(difficulty, hit):
    result = calculate("hexidecimate.attack", difficulty=difficulty, seed=1)
    expected = {"hit": hit, "critical": 0, "telling_blow": 0, "fumble": 0, "lands": Fraction(19, 20) * hit}
    assert result.values == {**expected, "mean_damage": None}
    assert [throw.label for throw in result.ruling.throws] == ["Deflect"] * hit


@pytest.mark.parametrize("lead", [-25, -19, -3, 0, 1, 19, 20])
def test_a_contest_matches_icepool(lead):
    gap = d20 + lead - d20
    for ties, odds in (("defender", gap), ("reroll", gap.map({0: Reroll}))):
        values = calculate("hexidecimate.contest", bonus=lead, opposing_bonus=0, ties=ties).values
        assert values["win"] == odds.probability(">", 0)


@pytest.mark.parametrize(
    ("name", "inputs", "text"),
    [
        ("check", {"face": 13}, "Critical success: exactly the number needed."),
        ("check", {"face": 20, "kind": "will"}, "Will check. Success: made by 7."),
        (
            "check",
            {"face": 8},
            "Failure: missed by 5. The GM may allow success at a cost, or a second attempt, needing 19.",
        ),
        ("check", {"face": 7}, "Failure: missed by 6. The GM may allow a second attempt, needing 19."),
        ("check", {"face": 20, "bonus": -11}, "Failure: missed by 7. The GM may allow a second attempt, which is a"),
        ("check", {"face": 7, "second_face": 18}, "Critical failure on the second attempt."),
        ("check", {"face": 7, "second_face": 19}, "Critical success on the second attempt."),
        ("check", {"second_face": 20}, "Success on the second attempt."),
        ("check", {"face": 15, "second_face": 1}, "Success: made by 2."),
        ("check", {"face": 20, "difficulty": "impossible"}, "Impossible: it fails without a roll."),
        ("attack", {"face": 11}, "Miss."),
        ("attack", {"face": 1, "steadfast": 2}, "Miss. Make a Steadfast check, needing 14, or fumble."),
        ("attack", {"face": 1, "steadfast_face": 15}, "Critical miss"),
        ("attack", {"face": 1, "steadfast_face": 16}, "Miss, but Steadfast holds"),
        ("attack", {"face": 15, "damage": 7}, "Hit: 7 damage. The target may still deflect, on exactly 20."),
        ("attack", {"face": 15, "deflect_face": 20}, "Hit, but deflected: no damage."),
        ("attack", {"face": 15, "deflect_face": 20, "damage": 7, "large": True}, "Hit, but deflected: 3 damage."),
        ("attack", {"face": 15, "deflect_face": 20, "large": True}, "Hit, but deflected: 50% of normal damage."),
        ("attack", {"face": 12, "deflect": 18, "deflect_face": 19}, "Critical hit: normal damage, ignoring armour."),
        ("attack", {"face": 12, "deflect": 18, "deflect_face": 18}, "Critical hit, but stopped by a critical deflect"),
        ("attack", {"face": 20, "bonus": -4}, "Critical hit and telling blow: enhanced damage, ignoring armour and"),
        ("attack", {"face": 20, "damage": 7}, "Telling blow: at least 7 damage"),
        ("attack", {"deflect_face": 3}, "Enter the attack's d20"),
        ("contest", {"face": 10, "opposing_face": 8}, "You win by 3."),
        ("contest", {"face": 10, "opposing_face": 11}, "The defender wins the tie."),
        ("contest", {"face": 10, "opposing_face": 11, "ties": "reroll"}, "A tie: both roll again."),
        ("contest", {"face": 10}, "Enter the other side's d20"),
    ],
)
def test_real_dice_end_in_a_ruling(name, inputs, text):
    assert calculate(f"hexidecimate.{name}", **inputs).ruling.text.startswith(text)


def test_a_second_attempt_is_rolled_only_when_asked_for_and_follows_its_odds():
    inputs = {"bonus": 8, "face": 1}
    assert calculate("hexidecimate.check", **inputs, seed=1).ruling.outcome["second_attempt"] is None
    results = [calculate("hexidecimate.check", **inputs, try_again=True, seed=seed) for seed in range(1000)]
    made = sum(result.ruling.outcome["second_attempt"] for result in results)
    assert made / 1000 == pytest.approx(results[0].values["second_attempt"], abs=0.05)


def test_a_certain_critical_failure_is_announced():
    assert "certain" in blocks(Note, "check", bonus=1)[0].text
    assert "certain" not in blocks(Note, "check", bonus=2)[0].text


def test_the_twenty_faces_are_coloured_by_meaning():
    (check,), (attack,) = blocks(Faces, "check", bonus=3), blocks(Faces, "attack", bonus=4)
    assert [face.tone for face in check.faces] == ["bad"] * 7 + ["mixed"] * 5 + ["best"] + ["good"] * 7
    assert [face.tone for face in attack.faces] == ["worst"] + ["bad"] * 10 + ["best"] + ["good"] * 7 + ["best"]


def test_house_rules_reach_the_answers_and_the_defaults():
    library = variant("hexidecimate", target=14, ties="reroll", deflect=19)
    assert library.calculate("hexidecimate.check", bonus=0).values["need"] == 14
    assert library.calculate("hexidecimate.contest", bonus=2, opposing_bonus=2).values["win"] == Fraction(1, 2)
    attack = library.calculate("hexidecimate.attack", bonus=0).values
    assert (attack["fumble"], attack["lands"]) == (Fraction(13, 400), Fraction(6 * 18 + 19, 400))


@pytest.mark.parametrize("large", [False, True])
def test_damage_dice_match_icepool(large):
    def dealt(face, other, usual, telling):
        if face != 20 and (face == 1 or face < 12):
            return 0
        through = max((telling if face == 20 else usual - 1) - (0 if face == 12 else 4), 0)
        deflected = other == 18 if face == 12 else other >= 18
        return large * (through // 2) if deflected else through

    inputs = {"damage": " 1D8 + 2", "telling_damage": "2d4+5", "armour": 4, "resistance": 1, "deflect": 18}
    mean = calculate("hexidecimate.attack", bonus=4, large=large, **inputs).values["mean_damage"]
    assert mean == icepool.map(dealt, d20, d20, icepool.d8 + 2, 2 @ icepool.d4 + 5).mean()


def test_damage_dice_are_asked_for_rolled_or_typed():
    def ruling(**inputs):
        return calculate("hexidecimate.attack", face=15, deflect_face=3, damage="1d8+2", armour=1, **inputs).ruling

    assert ruling().text == "Hit: 1d8+2 damage."
    assert ruling(damage_total=9).text == "Hit: 8 damage."
    assert {ruling(seed=seed).outcome["mean_damage"] for seed in range(100)} == set(range(2, 10))
    for impossible in (2, 11):
        with pytest.raises(InputError, match="damage_total: must be a total that 1d8"):
            ruling(damage_total=impossible)
    telling = calculate("hexidecimate.attack", face=20, deflect_face=3, damage=7, damage_total=12).ruling
    assert telling.text == "Telling blow: 12 damage, ignoring resistance."


@pytest.mark.parametrize("damage", ["-3", "1d", "sword", "2000d6", "7.5", 10_000])
def test_damage_that_cannot_be_read_is_refused_at_its_field(damage):
    with pytest.raises(InputError) as refusal:
        calculate("hexidecimate.attack", damage=damage)
    assert refusal.value.field == "damage"


def test_each_difficulty_shows_its_modifier_and_is_still_known_by_name():
    field = variant("hexidecimate").calculator("hexidecimate.check").fields["difficulty"]
    drawn = control(field, field.default, "form")
    assert all(each in drawn for each in ("Legendary <b>−6</b>", "Difficult <b>+0</b>", "Easy <b>no roll</b>"))
    assert field.parse("Somewhat difficult") == "somewhat"
