"""Expressions are generated together with their meaning in Icepool, so the parser is tested too."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import ceil, floor, sqrt
from random import Random

import icepool
import pytest
from icepool import Die, Pool

from calculators import calculate
from calculators.dice import Roller, parse

DEPTH = 2


def keeping(source, number):
    """The notation, and the slice of the sorted dice that it keeps."""
    amount = source.randint(1, 3)
    options = [("", slice(None)), (f"kh{amount}", slice(-amount, None)), (f"kl{amount}", slice(amount))]
    if amount < number:
        options += [(f"dl{amount}", slice(amount, None)), (f"dh{amount}", slice(-amount))]
    if number > 2:
        options.append(("dl1dh1", slice(1, -1)))
    return source.choice(options)


def scoring(source, faces):
    target = source.choice(faces[1:])
    return source.choice(
        [
            *[("", lambda face: face)] * 5,
            (f">{target}", lambda face: int(face >= target)),
            (f"<{target}", lambda face: int(face <= target)),
            (f">{target}f<{faces[0]}", lambda face: (face >= target) - (face <= faces[0])),
            ("odd", lambda face: face % 2),
            (f"min{abs(target)}", lambda face: max(face, abs(target))),
            (f"max{abs(target)}", lambda face: min(face, abs(target))),
            (f"sf<{target}", lambda face: -face if face < target else face),
            (f"df<={target}", lambda face: -1 if face <= target else face),
        ]
    )


def handful(source):
    number = source.randint(1, 3)
    sides = source.choice([3, 4, 5, "F"])
    faces = [-1, 0, 1] if sides == "F" else list(range(1, sides + 1))
    fresh, low, high = Die(faces), faces[0], faces[-1]
    reroll, first = source.choice(
        [
            *[("", fresh)] * 3,
            (f"ro<{low + 1}", fresh.reroll([low, low + 1], depth=1)),
            (f"rr<{low + 1}", fresh.reroll([low], depth="inf")),
        ]
    )
    keep, window = keeping(source, number)
    count, score = scoring(source, faces)
    words = ["", "", "!", "!!"] + ["!p"] * (not keep) + ["x", "xo"] * (not (keep and reroll))
    word = source.choice(words)
    test, exploding = source.choice([(f"={high}", [high]), (f">={high - 1}", [high - 1, high]), ("=1", [1])])
    if set(first.outcomes()) <= set(exploding):
        word = ""
    if count[:1] in ("<", ">") and not keep and (word or reroll)[:1] in ("x", "r") and (word or reroll)[:2] != "ro":
        count, score = "", int
    extra = first if "!" in word else fresh

    @cache
    def chain(left, is_first):
        """Every run of dice that one die can lead to."""
        penalty = word == "!p" and not is_first
        return (first if is_first else extra).map(
            lambda face: (
                chain(left - 1, False).map(lambda rest: (face - penalty, *rest), star=False)
                if left and face in exploding
                else (face - penalty,)
            )
        )

    runs = chain(0 if not word else 1 if word == "xo" else DEPTH, True)
    runs = runs.map(lambda run: (sum(run),) if word == "!!" else tuple(sorted(run)), star=False)
    hands = Die([()])
    for _ in range(number):
        hands = icepool.map(lambda hand, run: tuple(sorted(hand + run)), hands, runs, star=False)
    # A comparison that every face passes would test the total.
    if count == f"<{high}":
        count, score = "", int
    text = f"({number}d{sides}{reroll}{word}{test if word else ''}{keep}{count})"
    return text, hands.map(lambda hand: sum(map(score, hand[window])), star=False)


def expression(source, depth):
    if not depth or source.random() < 0.3:
        return handful(source)
    (text, die), (other_text, other) = expression(source, depth - 1), handful(source)
    by = source.randint(2, 4)
    return source.choice(
        [
            lambda: (f"{text} + {other_text}", die + other),
            lambda: (f"{text} - {other_text} + {by}", die - other + by),
            lambda: (f"({text}) * {other_text}", die * other),
            lambda: (f"-{by} * ({text})", die * -by),
            lambda: (f"abs({text} - {by})", abs(die - by)),
            lambda: (f"ceil(({text}) / {by})", die.map(lambda total: ceil(Fraction(total, by)))),
            lambda: (f"round(({text}) / {by})", die.map(lambda total: floor(Fraction(total, by) + Fraction(1, 2)))),
            lambda: (f"floor(({text})/2 + {other_text}*1.5)", (die + other * 3) // 2),
            lambda: (f"{{{text}, {other_text}}}kh1", icepool.highest(die, other)),
            lambda: (f"{{{text}, {other_text}, {other_text}, {by}}}dh1", Pool([die, other, other, by]).lowest(3).sum()),
            lambda: (f"{{{text}, {other_text}}}>{by}", 1 * (die >= by) + (other >= by)),
        ]
    )()


def chances(pairs):
    ways = dict(pairs)
    return {outcome: Fraction(count, sum(ways.values())) for outcome, count in ways.items() if count}


@pytest.mark.parametrize("seed", range(12))
def test_generated_expressions_equal_icepool(seed):
    source = Random(seed)
    for _ in range(20):
        text, die = expression(source, 2)
        assert chances(parse(text, explosions=DEPTH).odds().items()) == chances(die.items()), text
        values = calculate("dice.odds", expression=text.upper(), at_least=3, explosions=DEPTH).values
        assert values == {"mean": die.mean(), "success": die.probability(">=", 3)}, text


@pytest.mark.parametrize("seed", range(4))
def test_rolls_follow_the_odds(seed):
    source, rolls = Random(seed), 400
    for _ in range(10):
        text, die = expression(source, 1)
        roll = parse(text, explosions=DEPTH).roll
        seen = Counter(roll(Roller(each)).total for each in range(rolls))
        assert all(die.quantity(total) for total in seen), text
        for total in die.outcomes():
            share = sum(count for each, count in seen.items() if each <= total) / rolls
            assert abs(share - die.probability("<=", total)) < 2.2 / sqrt(rolls), text


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("100d6", lambda: 100 @ icepool.d6),
        ("20d10kh10", lambda: icepool.d10.pool(20).highest(10).sum()),
        ("30d6dl2", lambda: icepool.d6.pool(30).highest(28).sum()),
        ("12d8kl5", lambda: icepool.d8.pool(12).lowest(5).sum()),
        ("6d6!", lambda: 6 @ icepool.d6.explode(depth=11)),
        ("7d10!!k3", lambda: icepool.d10.explode(depth=9).pool(7).highest(3).sum()),
        ("{4d6+3d8}k4", lambda: Pool({icepool.d6: 4, icepool.d8: 3}).highest(4).sum()),
        ("{5d6!!}>8", lambda: 5 @ (icepool.d6.explode(depth=11) >= 8)),
    ],
)
def test_larger_rolls_equal_icepool(text, peer):
    assert chances(parse(text).odds().items()) == chances(peer().items())
