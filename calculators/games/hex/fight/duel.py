"""The exact odds of one against one.

Wounds only deepen, so the states form no loop but the round in which both miss, and that one is solved for.
Every chance is a whole number over one denominator, chosen so that each division is exact: reducing fractions
along the way would take a hundred times as long.
"""

from fractions import Fraction
from math import lcm, prod
from operator import mul
from typing import NamedTuple

from calculators import Rulebook, number, percent
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.model import Fighter, Weapon
from calculators.games.hex.mechanics.injuries import after_damage


class Swing(NamedTuple):
    """One attack, in ways out of `total`. `light` runs from 1 damage up, and `stunning` goes on from there."""

    total: int
    misses: int
    light: list[int]
    stunning: list[int]
    finishes: list[int]
    """For each number of points that the target has left, the ways to end the duel."""


class Order(NamedTuple):
    """One duellist's ways to act first in a round, and to act last."""

    first: int
    last: int


class Weakened:
    """My chances to win in the states where one of us has less Health than now, and the other the same.

    Each list ends with the state one point of damage away.
    """

    def __init__(self) -> None:
        self.at_start: list[int] = []
        """At the start of a round."""
        self.when_stunned: list[int] = []
        """At the start of a round in which the weakened one will lose an action."""
        self.when_yet_to_act: list[int] = []
        """When only the weakened one's action is left of the round, times their swing's total."""


class Hits(NamedTuple):
    """For one attacker: the ways to hit, each times my chance to win afterwards."""

    acting_first: int
    """The target has yet to act, so this is also times the total of their swing."""
    acting_last: int
    """A stun carries into the next round."""
    target_stunned_already: int
    """The target has yet to lose this round's action, so that another stun costs them nothing more."""


def duellist(attack: int, weapon_rating: int, defense: int, stun: int, health: int) -> Fighter:
    weapon = Weapon("", attack, weapon_rating)
    return Fighter(weapons=(weapon,), defense=defense, stun=stun, full_health=health).unhurt()


def first_attack(rules: Rulebook, attacker: Fighter, target: Fighter, damage_rule: str) -> dict[str, str]:
    """What the opening attack may do, by label."""
    strike = combat.strike(rules, attacker, target, damage_rule)
    harm = strike.damage_odds()
    return {
        "Hits": percent(strike.excess_odds().at_least(1)),
        "Stuns": percent(harm.chance(lambda damage: combat.blow(rules, target, damage).stunned)),
        "Ends it at once": percent(harm.chance(lambda damage: combat.fells(rules, target, damage))),
        "Mean damage": number(harm.mean()),
    }


def duel_odds(rules: Rulebook, me: Fighter, foe: Fighter, first: Fraction, rule: str) -> tuple[Fraction, Fraction]:
    """The chances to win and to lose, where `first` is my chance to act first in a round."""
    mine, theirs = _conditions(rules, me), _conditions(rules, foe)
    my_swings, their_swings = _swings(rules, mine, theirs, rule), _swings(rules, theirs, mine, rule)
    win = _chance_to_win(my_swings, their_swings, first)
    can_stall = all(any(swing.misses == swing.total for swing in swings) for swings in (my_swings, their_swings))
    return win, _chance_to_win(their_swings, my_swings, 1 - first) if can_stall else 1 - win


def _conditions(rules: Rulebook, fighter: Fighter) -> list[Fighter]:
    """The fighter after each amount of damage that leaves them standing, the most first."""
    conditions = []
    while combat.is_standing(rules, fighter):
        conditions.append(fighter)
        fighter = fighter.with_health(after_damage(rules, fighter.health, 1, lethal=True))
    return conditions[::-1]


def _swings(rules: Rulebook, conditions: list[Fighter], targets: list[Fighter], rule: str) -> list[Swing]:
    """The attack in each of the attacker's conditions, since wounds can cost dice. All have the same total."""
    target, points = targets[-1], len(targets)
    strikes = [combat.strike(rules, each, target, rule) for each in conditions]
    odds = {strike: strike.damage_odds() for strike in dict.fromkeys(strikes)}
    total = lcm(*(each.total for each in odds.values()))
    blows = [combat.blow(rules, target, damage) for damage in range(1, points)]
    bearable = sum(not blow.knocked_out_minutes for blow in blows)
    light = sum(not blow.stunned for blow in blows[:bearable])
    swings = {}
    for strike, harm in odds.items():
        counts = dict(harm.items())
        misses, *ways = [counts.get(damage, 0) * (total // harm.total) for damage in range(bearable + 1)]
        finishes = [total - misses - sum(ways[:left]) for left in range(points)]
        swings[strike] = Swing(total, misses, ways[:light], ways[light:], finishes)
    return [swings[strike] for strike in strikes]


def _ways_to_draw_blood(mine: Swing, theirs: Swing) -> int:
    return mine.total * theirs.total - mine.misses * theirs.misses


def _denominator(my_swings: list[Swing], their_swings: list[Swing], orders: int) -> int:
    """A multiple of all that any course of the duel divides by. `orders` is the denominator of who acts first."""
    # A duel passes each sum of the two Healths at most once.
    by_sum: dict[int, set[int]] = {}
    for my_points, mine in enumerate(my_swings):
        for their_points, theirs in enumerate(their_swings):
            by_sum.setdefault(my_points + their_points, set()).add(_ways_to_draw_blood(mine, theirs) or 1)
    denominator = prod(orders * lcm(*ways) for ways in by_sum.values())
    # Each stun can add a round with one attack in it.
    for swing, target_points in ((my_swings[0], len(their_swings)), (their_swings[0], len(my_swings))):
        most_stuns = (target_points - 1) // (len(swing.light) + 1)
        denominator *= (orders * swing.total) ** most_stuns
    return denominator


def _weighted(ways: list[int], chances: list[int], skipped: int = 0) -> int:
    """The ways to do each amount of damage past `skipped`, times the chance in the state that it leads to."""
    return sum(map(mul, ways, reversed(chances[: max(len(chances) - skipped, 0)])))


def _hits(swing: Swing, target: Weakened, target_total: int, finishing: int) -> Hits:
    """`finishing` is the ways to end the duel, times my chance to win when it ends so."""
    light = _weighted(swing.light, target.at_start)
    light_and_answered = _weighted(swing.light, target.when_yet_to_act)
    stun_served_at_once = _weighted(swing.stunning, target.at_start, len(swing.light))
    stun_carried_over = _weighted(swing.stunning, target.when_stunned, len(swing.light))
    return Hits(
        acting_first=(finishing + stun_served_at_once) * target_total + light_and_answered,
        acting_last=finishing + light + stun_carried_over,
        target_stunned_already=finishing + light + stun_served_at_once,
    )


def _record(target: Weakened, start: int, attack: tuple[Swing, Hits], answer: tuple[Swing, Hits], order: Order) -> None:
    """Adds a solved state to the target's. `order` is the attacker's ways to act first and last."""
    swing, hits = attack
    own_swing, own_hits = answer
    orders = order.first + order.last
    unanswered = order.first * hits.target_stunned_already + order.last * hits.acting_last
    target.at_start.append(start)
    target.when_stunned.append((unanswered + orders * swing.misses * start) // (orders * swing.total))
    target.when_yet_to_act.append(own_hits.acting_last + own_swing.misses * start)


def _chance_to_win(my_swings: list[Swing], their_swings: list[Swing], first: Fraction) -> Fraction:
    """Solves every state, from the one where both are about to fall up to the start of the duel."""
    leads, orders = first.as_integer_ratio()
    my_order, their_order = Order(leads, orders - leads), Order(orders - leads, leads)
    certain = _denominator(my_swings, their_swings, orders)
    me_weakened_by_their_points = [Weakened() for _ in their_swings]
    start = 0
    for mine in my_swings:
        foe = Weakened()
        for their_points, (theirs, me) in enumerate(zip(their_swings, me_weakened_by_their_points, strict=True)):
            my_hits = _hits(mine, foe, theirs.total, finishing=mine.finishes[their_points] * certain)
            their_hits = _hits(theirs, me, mine.total, finishing=0)
            me_first = my_hits.acting_first + mine.misses * their_hits.acting_last
            foe_first = their_hits.acting_first + theirs.misses * my_hits.acting_last
            # A round in which both miss changes nothing, so only the others count.
            bloody = orders * _ways_to_draw_blood(mine, theirs)
            start = (my_order.first * me_first + my_order.last * foe_first) // bloody if bloody else 0
            _record(foe, start, (mine, my_hits), (theirs, their_hits), my_order)
            _record(me, start, (theirs, their_hits), (mine, my_hits), their_order)
    return Fraction(start, certain)
