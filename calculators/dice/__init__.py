"""Exact distributions, dice to roll, and dice notation."""

from typing import TYPE_CHECKING

from calculators.dice.distribution import Distribution, TooManyDiceError, coins, dice, summed
from calculators.dice.progress import Progress
from calculators.dice.rolling import Roller

if TYPE_CHECKING:
    from calculators.dice.hands import by_faces
    from calculators.dice.notation import (
        LARGEST_NUMBER,
        MOST_CHARACTERS,
        MOST_EXPLOSIONS,
        Dialect,
        Expression,
        NotationError,
        parse,
        parse_all,
    )

__all__ = [
    "LARGEST_NUMBER",
    "MOST_CHARACTERS",
    "MOST_EXPLOSIONS",
    "Dialect",
    "Distribution",
    "Expression",
    "NotationError",
    "Progress",
    "Roller",
    "TooManyDiceError",
    "by_faces",
    "coins",
    "dice",
    "parse",
    "parse_all",
    "summed",
]


def __getattr__(name: str) -> object:
    """The notation and `by_faces` load on first use, so that calculators without them start no slower."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "by_faces":
        from calculators.dice.hands import by_faces

        return by_faces
    from calculators.dice import notation

    return getattr(notation, name)
