"""Inputs that several calculators share, and their limits."""

from typing import Annotated

from calculators import Flag, Number
from calculators.games.hero.mechanics import TOTALS

MOST_BONUS = 50
# Room for the highest Characteristic, with every +1 bought and every Skill Level.
MOST_ROLL = 250
MOST_CHARACTERISTIC = 500
MOST_COMPLEMENTARY = 20


def roll_field(label: str, hint: str = "") -> Number:
    return Number(label, -MOST_ROLL, MOST_ROLL, suffix="-", hint=hint)


def total_field(label: str) -> Number:
    return Number(label, TOTALS.low, TOTALS.high, real_dice=True)


Modifier = Annotated[int, Number("Modifier", -MOST_ROLL, MOST_ROLL)]
AutomaticResults = Annotated[bool, Flag("Automatic success and failure", rare=True)]
Total = Annotated[int | None, total_field("3d6 total")]
