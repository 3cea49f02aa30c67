"""Rolls as people type them, and as Roll20's and Foundry's sheets write them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from calculators import InputError, calculate
from calculators.dice import Roller, parse, parse_all


def odds(expression, **inputs):
    return calculate("dice.odds", expression=expression, **inputs)


@pytest.mark.parametrize(
    ("text", "chance", "words"),
    [
        ("3d6<=11", Fraction(5, 8), "11 or less on 3d6"),
        ("3d6 ≤ 11", Fraction(5, 8), "11 or less on 3d6"),
        ("[[3d6<12]]", Fraction(5, 8), "11 or less on 3d6"),
        ("2d6>=8", Fraction(5, 12), "8 or more on 2d6"),
        ("2d6 > 7", Fraction(5, 12), "8 or more on 2d6"),
        ("2d6>=7+1", Fraction(5, 12), "8 or more on 2d6"),
        ("2d6=7", Fraction(1, 6), "7 on 2d6"),
        ("1d20+5>=15", Fraction(11, 20), "15 or more on 1d20+5"),
        ("1d20+5 vs 15", Fraction(11, 20), "15 or more on 1d20+5"),
        ("d20+7 vs. AC 18", Fraction(1, 2), "18 or more on d20+7"),
        ("d20 DC15", Fraction(3, 10), "15 or more on d20"),
        ("2d6 against 5", Fraction(5, 6), "5 or more on 2d6"),
        ("3d6>=5 vs 2", Fraction(7, 27), "2 or more on 3d6>=5"),
        ("5+1d20>=15", Fraction(11, 20), "15 or more on 5+1d20"),
        ("1d20+1d4>=15", Fraction(17, 40), "15 or more on 1d20+1d4"),
        ("4d6kh3>=15", Fraction(25, 108), "15 or more on 4d6kh3"),
        ("4dF>=2", Fraction(15, 81), "2 or more on 4dF"),
        ("d66>=41", Fraction(1, 2), "41 or more on d66"),
        ("1d20<[[12]]", Fraction(3, 5), "12 or less on 1d20"),
        ("2d20kh1>=11", Fraction(3, 4), "11 or more on 2d20kh1"),
    ],
)
def test_a_test_gives_its_chance_and_says_what_it_is(text, chance, words):
    result = odds(text)
    assert result.values["success"] == chance
    assert result.blocks()[0].sentence == f"to roll {words}"


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("6d6>=5", 2),
        ("2+6d6>=5", 4),
        ("3d6<=11", Fraction(21, 2)),
        ("(d20+5>=15)*2d6", Fraction(77, 20)),
        ("d66", Fraction(77, 2)),
        ("2D66", 77),
        ("d666", Fraction(777, 2)),
        ("d(66)", Fraction(67, 2)),
        ("1d20+3 &{tracker}", Fraction(27, 2)),
        ("[[1d20+3 &{tracker:+}]]", Fraction(27, 2)),
        ("1d20<[[12]]", Fraction(3, 5)),
        ("4d6kh[[1+2]]", Fraction(15869, 1296)),
        ("{1d6, 5+0d0}kh1", Fraction(31, 6)),
        ("[[2d6cs1cf6]]", 7),
        ("/roll d20+3 (Strength check)", Fraction(27, 2)),
        ("d20+3(stealth)", Fraction(27, 2)),
        ("/r 2d20kh1 attack with advantage", Fraction(553, 40)),
        ("/r d20 to hit", Fraction(21, 2)),
        ("4dc", 2),
        ("3dcc0", Fraction(3, 2)),
        ("max(1d6, 5)", Fraction(31, 6)),
        ("Math.min(d6, d6)", Fraction(91, 36)),
        ("2*max(1, d6/2)", Fraction(22, 6)),
        ("max(1, 2)d6", 7),
        ("1d6x1=6", Fraction(49, 12)),
    ],
)
def test_means(text, mean):
    assert odds(text).values["mean"] == mean


def test_foundrys_count_may_come_before_its_explosion():
    assert odds("5d10cs>=8x=10").values["mean"] == pytest.approx(Fraction(5, 3), abs=1e-8)


def test_a_template_gives_its_inline_rolls():
    template = "&{template:default} {{name=Axe, 2 hands}} {{hit=[[1d20+3[STR]]]}} {{damage=[[ [[2]]d6 ]]}}"
    assert [each.odds().mean() for each in parse_all(template)] == [Fraction(27, 2), 7]


def test_tens_and_units_say_so():
    assert "tens and units" in parse("d66").remarks[0]
    assert {total for total, _ in parse("d66").odds().items()} == {10 * a + b for a in range(1, 7) for b in range(1, 7)}


@pytest.mark.parametrize(("number", "cap", "count"), [(2, 1, ""), (2, 3, ""), (3, 2, ""), (3, 2, "cs>=2")])
def test_capped_explosions_equal_brute_force(number, cap, count):
    totals = Counter()
    for faces in product(range(1, 5), repeat=number + cap):
        rolled = number
        for place, face in enumerate(faces):
            rolled += place < rolled and face >= 3 and rolled < number + cap
        totals[sum(face >= 2 if count else face for face in faces[:rolled])] += 1
    expression = parse(f"{number}d4x{cap}>=3{count}")
    assert dict(expression.odds().items()) == totals
    assert max(len(expression.roll(Roller(seed)).handfuls[0].dice) for seed in range(200)) == number + cap


@pytest.mark.parametrize("command", ["", "/r "])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20+5 adv", "2d20kh1"),
        ("1d20 dis", "2d20kl1"),
        ("1d20+5 with advantage", "2d20kh1"),
        ("1d20+5 (advantage)", "2d20kh1"),
        ("3d6 ie", "Dice Maiden"),
        ("6d10 t7", "Dice Maiden"),
        ("4d6mi2", "Avrae"),
        ("10d6k1k2k3", "one k"),
        ("d20+5>d20", "subtract"),
        ("d20 (plus 1d6 fire)", "between two parts"),
    ],
)
def test_another_bots_words_are_refused_by_name(command, text, cause):
    with pytest.raises(InputError, match=cause):
        odds(command + text)


@pytest.mark.parametrize(
    ("text", "faces", "ruling"),
    [
        ("4d6kh3+1", "6 2 5 1", "14 on 4d6kh3+1."),
        ("2d6!", "6, 3, 2", "11 on 2d6!."),
        ("2d6ro1", "1 1 4 5", "9 on 2d6ro1."),
        ("d6rr1", "1 1 4", "4 on d6rr1."),
        ("d10+d%", "0 0", "110 on d10+d%."),
        ("d66", "4 2", "42 on d66."),
        ("3d6<=11", "1 2 6", "9 on 3d6<=11: success, made by 2."),
        ("2d6!", "6 3", "Now add the face of the next d6."),
    ],
)
def test_real_faces_are_ruled_on(text, faces, ruling):
    assert odds(text, faces=faces).ruling.text == ruling


def test_real_faces_stand_when_the_rest_is_rolled():
    faces = odds("3d6", faces="6 6", seed=1).ruling.throws[0].faces
    assert [str(face.number) for face in faces[:2]] == ["6", "6"]
    assert len(faces) == 3


@pytest.mark.parametrize(
    ("inputs", "problem"),
    [
        ({"faces": "7 1"}, "d6 cannot show"),
        ({"faces": "1 2 3"}, "only 2"),
        ({"faces": "1 2", "total": 9}, "the 3 that"),
    ],
)
def test_faces_that_do_not_fit_are_refused(inputs, problem):
    with pytest.raises(InputError, match=problem):
        odds("2d6", **inputs)


def test_nobody_is_told_to_roll_a_negative_number():
    assert odds("4dF", at_least=-1).blocks()[0].sentence == "for a total of −1 or more on 4dF"
