"""The rules of Skills. The odds and the dice both go through `highest_success`."""

from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Literal, NamedTuple

from calculators import Rulebook
from calculators.dice import Distribution, dice, summed

DICE, SIDES = 3, 6
TOTALS = dice(DICE, SIDES)
_WAYS_UP_TO = dict(zip(range(TOTALS.low, TOTALS.high + 1), accumulate(TOTALS.counts), strict=True))

Kind = Literal[
    "characteristic",
    "background",
    "background_characteristic",
    "proficiency",
    "familiarity",
    "everyman",
    "everyman_profession",
]
KIND_NAMES: dict[str, str] = {
    "characteristic": "Characteristic-based",
    "background": "Background",
    "background_characteristic": "Background, on a Characteristic",
    "proficiency": "Proficiency",
    "familiarity": "Familiarity",
    "everyman": "Everyman",
    "everyman_profession": "Everyman profession",
}


class BoughtSkill(NamedTuple):
    """A Skill's roll and cost. `raise_cost` is None if the roll cannot be improved."""

    roll: int
    cost: int
    raise_cost: int | None = None
    takes_levels: bool = True

    def raised(self, raises: int) -> "BoughtSkill":
        if self.raise_cost is None:
            return self
        return self._replace(roll=self.roll + raises, cost=self.cost + raises * self.raise_cost)


def characteristic_roll(rules: Rulebook, characteristic: int) -> int:
    """The share is rounded to the nearest, and a half goes up."""
    divisor: int = rules.characteristic_divisor
    return int(rules.base_roll) + (2 * characteristic + divisor) // (2 * divisor)


def base_skill(rules: Rulebook, kind: Kind, characteristic: int) -> BoughtSkill:
    """A Skill as first bought."""
    roll = characteristic_roll(rules, characteristic)
    match kind:
        case "characteristic":
            return BoughtSkill(roll, rules.skill_cost, rules.skill_raise_cost)
        case "background":
            return BoughtSkill(rules.background_roll, rules.background_cost, rules.background_raise_cost)
        case "background_characteristic":
            return BoughtSkill(roll, rules.background_characteristic_cost, rules.background_raise_cost)
        case "proficiency":
            return BoughtSkill(rules.proficiency_roll, rules.proficiency_cost)
        case "familiarity":
            return BoughtSkill(rules.familiarity_roll, rules.familiarity_cost, takes_levels=False)
        case "everyman":
            return BoughtSkill(rules.familiarity_roll, 0, takes_levels=False)
        case "everyman_profession":
            return BoughtSkill(rules.background_roll, 0)


def enhanced_cost(rules: Rulebook, cost: int) -> int:
    """Under a Skill Enhancer, which makes no Skill free."""
    reduced: int = cost - rules.enhancer_saving
    return max(reduced, min(cost, 1))


class SkillRolls:
    """How totals are judged, with or without automatic results."""

    def __init__(self, rules: Rulebook, automatic_results: bool) -> None:
        self.rules = rules
        self.always: int = rules.automatic_success if automatic_results else TOTALS.low - 1
        self.at_best: int = rules.automatic_failure - 1 if automatic_results else TOTALS.high

    def highest_success(self, target: int) -> int:
        return self.always if target < self.always else self.at_best if target > self.at_best else target

    def margin(self, target: int, total: int) -> int:
        """0 or more is a success. An automatic result has the smallest margin of its kind."""
        margin = target - total
        if total <= self.highest_success(target):
            return margin if margin > 0 else 0
        return margin if margin < 0 else -1

    def complementary_bonus(self, target: int, total: int) -> int:
        margin = self.margin(target, total)
        return 0 if margin < 0 else -(-margin // self.rules.complementary_margin) or 1

    def answering_target(self, first: int, total: int, second: int) -> int | None:
        """What the second side of a contest must roll, or None if the first has failed already."""
        margin = self.margin(first, total)
        return None if margin < 0 else second - margin

    def ways(self, target: int) -> int:
        return _WAYS_UP_TO.get(self.highest_success(target), 0)

    def chance(self, target: int) -> Fraction:
        return Fraction(self.ways(target), TOTALS.total)

    def bonuses(self, complementary: tuple[int, ...]) -> Distribution:
        """The bonus from one or more complementary Skills together."""
        return summed([self._bonus(target) for target in complementary])

    def _bonus(self, target: int) -> Distribution:
        return TOTALS.map(partial(self.complementary_bonus, target))

    def chance_with(self, target: int, bonuses: Distribution) -> Fraction:
        ways = [count * self.ways(raised) for raised, count in enumerate(bonuses.counts, target + bonuses.low)]
        return Fraction(sum(ways), bonuses.total * TOTALS.total)

    def first_wins(self, first: int, second: int) -> Fraction:
        ways = 0
        for total, count in enumerate(TOTALS.counts, TOTALS.low):
            target = self.answering_target(first, total, second)
            if target is not None:
                ways += count * (TOTALS.total - self.ways(target))
        return Fraction(ways, TOTALS.total**2)
