"""Inputs that several calculators share, and their limits."""

from typing import Annotated

from calculators import Number, from_rules
from calculators.games.hex.mechanics.pools import most_style_on_a_roll

MOST_DICE = 200
MOST_ATTRIBUTE = 50
MOST_RATING = 100
MOST_SIZE = 20
# Room for every bonus on top of the largest pool.
MOST_SUCCESSES = 999

Pool = Annotated[int, Number("Dice pool", -MOST_DICE, MOST_DICE)]
Attribute = Annotated[int, Number("", 0, MOST_ATTRIBUTE)]
Size = Annotated[int, Number("Size", -MOST_SIZE, MOST_SIZE)]
Modifier = Annotated[int, Number("Modifier", -MOST_RATING, MOST_RATING)]
Difficulty = Annotated[int, Number("Difficulty", 1, MOST_DICE, presets=from_rules("difficulties"))]
Style = Annotated[int, Number("Style spent", 0, from_rules(most_style_on_a_roll))]
Successes = Annotated[int | None, Number("Successes", 0, MOST_SUCCESSES, real_dice=True)]
OpposingSuccesses = Annotated[int | None, Number("Their successes", 0, MOST_SUCCESSES, real_dice=True)]
