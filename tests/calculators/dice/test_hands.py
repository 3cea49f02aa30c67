import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from calculators.dice import TooManyDiceError, by_faces, parse
from tests.support.sites import CHECKOUT

RULES = [
    lambda faces: max(Counter(faces).values()),
    lambda faces: len(set(faces)) < len(faces),
    lambda faces: faces[-1] - 2 * faces[0] + faces[len(faces) // 2],
]


def chances(pairs):
    ways = dict(pairs)
    return {int(outcome): Fraction(count, sum(ways.values())) for outcome, count in ways.items() if count}


@pytest.mark.parametrize("seed", range(12))
def test_mixed_handfuls_equal_icepool(seed):
    random = Random(seed)
    sides, rule = random.choices([2, 4, 6, 6, 8, 10], k=random.randint(1, 5)), random.choice(RULES)
    peer = icepool.Pool([icepool.d(each) for each in sides]).expand().map(rule, star=False)
    assert chances(by_faces(rule, sides).items()) == chances(peer.items())


def test_a_weighted_die_equals_brute_force():
    rolls = product([a + b for a in (1, 2) for b in (1, 2)], [a + b for a in (1, 2) for b in (1, 2)], range(1, 5))
    expected = Counter(RULES[2](sorted(roll)) for roll in rolls)
    two_coins = [parse("2d2").odds(), parse("2d2").odds()]
    assert chances(by_faces(RULES[2], [*two_coins, 4]).items()) == chances(expected)


def test_the_manuals_examples():
    page = (CHECKOUT / "docs/dice/notation.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(from calculators.dice import by_faces.*?)```", page, re.DOTALL)[1], names)
    assert names["pair"].at_least(1) == 1 - Fraction(6 * 5 * 6, 6 * 6 * 8)
    widest = icepool.d10.pool(6).largest_count()
    assert chances(names["widest"].items()) == chances(widest.items())
    assert [names["risk"].exactly(wins) * 7776 for wins in range(3)] == [2275, 2611, 2890]


@pytest.mark.parametrize("handfuls", [[[20] * 20], [[10**9]], [[2] * 101], [[10] * 6, [10] * 6], [[100, 99, 98, 97]]])
def test_too_many_hands_are_refused_before_the_rule_is_asked(handfuls):
    with pytest.raises(TooManyDiceError):
        by_faces(lambda *_: pytest.fail("asked"), *handfuls)


def test_a_rule_must_give_whole_numbers():
    with pytest.raises(TypeError, match="whole numbers"):
        by_faces(lambda faces: "pair", [6, 6])
