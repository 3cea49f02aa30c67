"""Inputs that several calculators share, and the d20s behind them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Annotated

from calculators import Number, Row, Rulebook, from_rules
from calculators.dice import Roller
from calculators.dice.d20 import SIDES
from calculators.dice.rolling import after

MOST_SCORE = 100


def _adjustments(rules: Rulebook) -> dict[str, Row]:
    named = {-rules.adjustment: "Harder", 0: "Usual", rules.adjustment: "Easier"}
    return {str(adjustment): Row({"name": name}) for adjustment, name in named.items()}


Adjustment = Annotated[int, Number("Adjustment", -MOST_SCORE, MOST_SCORE, presets=from_rules(_adjustments))]


def d20s(roller: Roller | None, name: str, shown: Sequence[int]) -> Iterator[int]:
    """What real dice showed, and then rolled faces if a roll is asked for."""
    return chain(shown, roller.faces(after(name, shown), SIDES) if roller else ())
