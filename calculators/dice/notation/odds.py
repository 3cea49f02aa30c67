"""The exact distribution of a term."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import reduce
from math import comb
from operator import add

from calculators.dice.distribution import Distribution, dice
from calculators.dice.keeping import Hand, kept
from calculators.dice.notation.terms import (
    PLAIN,
    ROUNDINGS,
    Call,
    Explosion,
    Group,
    Pool,
    Product,
    Sum,
    Tally,
    Term,
    Test,
    denominator,
)


def odds_of(term: Term) -> Distribution:
    """Each outcome is multiplied by the term's `denominator`, which is 1 for a whole expression."""
    match term:
        case Pool():
            return _pool(term)
        case Sum():
            return _sum(term.parts, denominator(term))
        case Group(members, tally):
            return _tallied([(odds_of(member), times) for member, times in members], tally)
        case Product(first, second):
            return _product(odds_of(first), odds_of(second))
        case Test(total, successes):
            return odds_of(total).map(lambda each: int(each in successes))
        case Call("abs", argument):
            return odds_of(argument).map(abs)
        case Call(function, argument):
            rounded, bottom = ROUNDINGS[function], denominator(argument)
            return odds_of(argument).map(lambda top: rounded(top, bottom))
    return Distribution(term.numerator, [1])


def _sum(parts: Iterable[Term], common: int) -> Distribution:
    bonus, rolls = 0, []
    for part in parts:
        if isinstance(part, tuple):
            roll = odds_of(part)
            rolls.append(roll if common == 1 else roll.map((common // denominator(part)).__mul__))
        else:
            bonus += int(part * common)
    return _summed(rolls) + bonus


def _summed(rolls: Iterable[Distribution]) -> Distribution:
    return reduce(add, rolls)


def _product(first: Distribution, second: Distribution) -> Distribution:
    ways: dict[int, int] = defaultdict(int)
    seconds = list(second.items())
    for mine, count in first.items():
        for theirs, weight in seconds:
            ways[mine * theirs] += count * weight
    return Distribution.of(ways)


def _pool(pool: Pool) -> Distribution:
    number, faces, rerolls, explosion, tally = pool
    if not number or (not rerolls and not explosion and tally == PLAIN):
        roll = dice(number, len(faces))
        return roll if faces.start == 1 else roll + number * (faces.start - 1)
    if not explosion:
        return _tallied([(pool.die(), number)], tally)
    if explosion.is_shared:
        return _sharing_explosions(pool, explosion)
    if explosion.compounds:
        return _tallied([(_chain(pool, explosion, PLAIN.score), number)], tally)
    if not tally.keeps:
        return _chain(pool, explosion, tally.score).repeated(number)
    kinds = _split(pool.die(), explosion)
    return kept(kinds, _hands(number, explosion.depth, *kinds), tally.window, tally.score)


def _tallied(rolls: list[tuple[Distribution, int]], tally: Tally) -> Distribution:
    kinds, hand = zip(*rolls, strict=True)
    if tally.window(sum(hand))[1] == sum(hand):
        return _summed(roll.map(tally.score).repeated(times) for roll, times in rolls)
    return kept(kinds, {hand: 1}, tally.window, tally.score)


def _split(die: Distribution, explosion: Explosion) -> tuple[Distribution, Distribution]:
    """The faces that explode, and those that do not."""
    exploding = [count * (face in explosion.faces) for face, count in enumerate(die.counts, die.low)]
    resting = [count - taken for count, taken in zip(die.counts, exploding, strict=True)]
    return Distribution(die.low, exploding), Distribution(die.low, resting)


def _chain(pool: Pool, explosion: Explosion, score: Callable[[int], int]) -> Distribution:
    """The summed scores of one die and all the dice that it brings, built from the last of them back."""

    def extra_score(face: int) -> int:
        return score(face - explosion.penalty)

    def scored(die: Distribution, rule: Callable[[int], int]) -> list[Distribution]:
        return [part.map(rule) if part.total else Distribution(0, [0]) for part in _split(die, explosion)]

    first, extra = pool.die(), pool.die(explosion.rerolls_extra_dice)
    if not explosion.depth:
        return first.map(score)
    following = extra.map(extra_score)
    for exploding, resting in [scored(extra, extra_score)] * (explosion.depth - 1) + [scored(first, score)]:
        ways = defaultdict(int, (exploding + following).items())
        for outcome, count in resting.items():
            ways[outcome] += count * following.total
        following = Distribution.of(ways)
    return following


def _sharing_explosions(pool: Pool, explosion: Explosion) -> Distribution:
    """The handful explodes at most `depth` times in all. Think of its dice as rolled one after another.

    Either `number` dice come to rest before the explosions run out, or the last explosion comes after fewer
    have, and the dice that are still to roll can show anything.
    """
    number, cap, die = pool.number, explosion.depth, pool.die()
    exploding, resting, free = (part.map(pool.tally.score) for part in (*_split(die, explosion), die))
    endings = [
        (comb(number + used - 1, used) * die.total ** (cap - used), exploding.repeated(used) + resting.repeated(number))
        for used in range(cap)
    ]
    all_used = exploding.repeated(cap)
    endings += [
        (comb(rested + cap - 1, rested), all_used + resting.repeated(rested) + free.repeated(number - rested))
        for rested in range(number)
    ]
    ways: dict[int, int] = defaultdict(int)
    for orders, ending in endings:
        for outcome, count in ending.items():
            ways[outcome] += orders * count
    return Distribution.of(ways)


def _hands(number: int, depth: int, exploding: Distribution, resting: Distribution) -> dict[Hand, int]:
    """The ways to end with so many dice on exploding faces, and so many on others.

    Each die's chain ends on another face, unless it is cut off. A short chain counts for every way that the
    dice it never rolled could have fallen.
    """
    sides = exploding.total + resting.total
    chain = Distribution(0, [sides ** (depth - length) for length in range(depth + 1)])
    return {
        (cut_off * (depth + 1) + explosions, number - cut_off): comb(number, cut_off) * ways
        for cut_off in range(number + 1)
        for explosions, ways in chain.repeated(number - cut_off).items()
        if (exploding.total or not cut_off + explosions) and (resting.total or cut_off == number)
    }
