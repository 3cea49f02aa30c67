"""Dice rolled from notation, as a ruling shows them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from calculators.core.result import Face, Throw, Tone
from calculators.core.wording import number

if TYPE_CHECKING:
    from calculators.dice.notation.throwing import Fate, Handful

_TONES: dict["Fate", Tone] = {"exploded": "best", "success": "good", "failure": "bad"}


def thrown(handfuls: Sequence["Handful"], most_dice: int = 120) -> list[Throw]:
    """Past `most_dice`, only the totals are shown."""
    shows_faces = sum(len(handful.dice) for handful in handfuls) <= most_dice
    return [
        Throw(label, [_face(*die, sides) for die in dice] if shows_faces else [], number(total))
        for label, dice, total, sides in handfuls[:most_dice]
    ]


def _face(value: int, fate: "Fate", sides: int) -> Face:
    """Marked in writing as well as colour: (1) does not count, and 6! exploded."""
    pattern = "({})" if fate in ("dropped", "rerolled") else "{}!" if fate == "exploded" else "{}"
    return Face(pattern.format(number(value)), _TONES.get(fate, ""), fate.capitalize(), sides)
