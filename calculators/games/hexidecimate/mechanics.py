"""The rules of success rolls. Each names the faces that count, so the odds count them and a roll looks among them."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from calculators import Row, Rulebook
from calculators.dice import Distribution, dice
from calculators.dice.d20 import SIDES

_FACE_GAP = dice(1, SIDES) - dice(1, SIDES)


def _between(low: int, high: int) -> range:
    return range(low if low > 1 else 1, (high if high < SIDES else SIDES) + 1)


def needed_face(rules: Rulebook, difficulty: Row, bonuses: int) -> int | None:
    """None where the difficulty settles it without a roll."""
    return rules.target - difficulty.modifier - bonuses if difficulty.result == "roll" else None


def successes(need: int) -> range:
    return _between(need, SIDES)


def criticals(need: int) -> range:
    return _between(need, need)


def near_misses(rules: Rulebook, need: int) -> range:
    """The first attempts that may succeed at a cost."""
    return _between(need - rules.cost_margin, need - 1)


def second_need(rules: Rulebook, need: int) -> int:
    return need - int(rules.second_attempt_modifier)


def steadfast_need(rules: Rulebook, steadfast: int) -> int:
    """The check against a fumble takes no difficulty."""
    return int(rules.target) - steadfast


class Blow(NamedTuple):
    hit: bool
    critical: bool = False
    telling: bool = False
    may_fumble: bool = False


MISS, HIT, _NATURAL_MISS = Blow(hit=False), Blow(hit=True), Blow(hit=False, may_fumble=True)


def blow(rules: Rulebook, need: int, face: int) -> Blow:
    if face <= rules.fumble_face:
        return _NATURAL_MISS
    critical, telling = face == need, face >= rules.telling_face
    if critical or telling:
        return Blow(True, critical, telling)
    return HIT if face > need else MISS


def deflections(struck: Blow, deflect: int) -> range:
    """Only a critical deflect stops a critical hit."""
    return criticals(deflect) if struck.critical else successes(deflect)


class Harm(NamedTuple):
    """The table's own figures: the rules give none. A damage is a number or dice, or None when it is not known."""

    damage: str | None
    telling_damage: str | None
    armour: int
    resistance: int
    large: bool

    def dice(self, struck: Blow) -> str | None:
        return self.telling_damage if struck.telling and self.telling_damage else self.damage

    def has_unknown_extra(self, struck: Blow) -> bool:
        """Whether this is a telling blow for which only the ordinary damage is known."""
        return struck.telling and bool(self.damage) and not self.telling_damage

    def dealt(self, rules: Rulebook, struck: Blow, deflected: bool, rolled: int) -> int:
        """What gets through of the damage rolled for a hit."""
        if deflected and not self.large:
            return 0
        stopped = (0 if struck.critical else self.armour) + (0 if struck.telling else self.resistance)
        through = max(rolled - stopped, 0)
        return int(through * rules.large_damage_share) if deflected else through

    def mean_dealt(self, rules: Rulebook, struck: Blow, deflected: bool) -> Fraction:
        odds = damage_odds(self.dice(struck) or "0")
        total = sum(ways * self.dealt(rules, struck, deflected, rolled) for rolled, ways in odds.items())
        return Fraction(total, odds.total)


@lru_cache(maxsize=4)
def damage_odds(damage: str) -> Distribution:
    if damage.isdecimal():
        return Distribution(int(damage), [1])
    # A plain number does not wait for the notation to load.
    from calculators.dice.notation import parse

    return parse(damage).odds()


def contest_leads(bonus: int, opposing_bonus: int) -> Distribution:
    return _FACE_GAP + (bonus - opposing_bonus)


def wins_contest(lead: int, ties: str) -> bool | None:
    """For the challenger. None means that both roll again."""
    return None if lead == 0 and ties == "reroll" else lead > 0


def contest_chance(leads: Distribution, ties: str) -> Fraction:
    ways = {True: 0, False: 0} | leads.bands(lambda lead: wins_contest(lead, ties))
    return Fraction(ways[True], ways[True] + ways[False])
