"""The basic roll: a pool of dice, each a success when even."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from calculators import Rulebook, band
from calculators.dice import Distribution, coins

DIE_SIDES = 6


def count_successes(faces: Iterable[int]) -> int:
    return sum(map(is_success, faces))


def is_success(face: int) -> bool:
    return face % 2 == 0


def successes(pool: int) -> Distribution:
    return coins(pool)


def margin(pool: int, opposing_pool: int) -> Distribution:
    """Successes less the opponent's. Their failures are as likely as their successes, so it is one row."""
    opposing_dice = max(opposing_pool, 0)
    return Distribution(-opposing_dice, successes(max(pool, 0) + opposing_dice).counts)


class Task(NamedTuple):
    """A pool against a difficulty, after every modifier."""

    pool: int
    difficulty: int

    def succeeds(self, rolled: int) -> bool:
        return self.pool > 0 and rolled >= self.difficulty

    def fails_critically(self, rolled: int) -> bool:
        """A pool of no dice fails without a roll, so it cannot fumble."""
        return self.pool > 0 and rolled == 0

    def chance(self) -> Fraction:
        return successes(self.pool).chance_from(self.succeeds)


def with_chance_dice(rules: Rulebook, task: Task, chance_dice: int) -> Task:
    return Task(task.pool + chance_dice, task.difficulty + chance_dice // rules.chance_dice_per_difficulty)


def style_dice(rules: Rulebook, style: int) -> int:
    dice: int = min(style // rules.style_per_die, rules.max_style_dice)
    return dice


def most_style_on_a_roll(rules: Rulebook) -> int:
    style: int = rules.max_style_dice * rules.style_per_die
    return style


def can_take_average(rules: Rulebook, task: Task) -> bool:
    return task.succeeds(task.pool // rules.dice_per_average_success)


def average(rules: Rulebook, pool: int) -> tuple[int, int]:
    """The successes taken, and the dice left over to roll."""
    return divmod(max(pool, 0), int(rules.dice_per_average_success))


def average_text(rules: Rulebook, pool: int) -> str:
    taken, left_over = average(rules, pool)
    return f"{taken}{'+' if left_over else ''}"


def degree(rules: Rulebook, made_by: int) -> str:
    if made_by >= 0:
        return f"{band(rules.success_degrees, made_by).name} success"
    return f"{band(rules.failure_degrees, -made_by).name} failure"


def extended_gain(rolled: int, difficulty: int) -> int:
    return max(rolled - difficulty, 0)


def initiative_lead(rolled_lead: int, rating_lead: int) -> int:
    """Above 0 to act first, below 0 to act second, and 0 when only a coin can tell."""
    return rolled_lead or rating_lead


def chance_to_act_first(initiative: int, opposing_initiative: int) -> Fraction:
    def coin_faces(rolled_lead: int) -> int:
        """Of a coin's two, how many would leave us first."""
        lead = initiative_lead(rolled_lead, initiative - opposing_initiative)
        return 2 if lead > 0 else 0 if lead < 0 else 1

    leads = margin(initiative, opposing_initiative)
    ways = leads.bands(coin_faces)
    return Fraction(2 * ways.get(2, 0) + ways.get(1, 0), 2 * leads.total)
