"""Inputs that several calculators share, and the working that explains them."""

from typing import Annotated

from calculators import Choice, Number, Row, Rulebook, Step, from_rules, number, signed
from calculators.dice import Roller
from calculators.dice.d20 import SIDES

MOST_BONUS = 100
MOST_DAMAGE = 9999
MOST_DEFLECT = 2 * SIDES


def bonus_field(label: str, hint: str = "", *, rare: bool = False) -> Number:
    return Number(label, -MOST_BONUS, MOST_BONUS, hint=hint, rare=rare)


def face_field(label: str) -> Number:
    return Number(label, 1, SIDES, real_dice=True)


def _modifiers(rules: Rulebook) -> dict[str, str]:
    rolled = [row for row in rules.difficulties.values() if row.result == "roll"]
    unrolled = dict.fromkeys(rules.difficulties, "no roll")
    return unrolled | {row.key: signed(row.modifier) if row.modifier else "+0" for row in rolled}


Bonus = Annotated[int, bonus_field("Your bonus")]
Modifier = Annotated[int, bonus_field("Circumstances")]
DamageRolled = Annotated[int | None, Number("Damage rolled", 0, MOST_DAMAGE, real_dice=True)]
Difficulty = Annotated[str, Choice("Difficulty", from_rules("difficulties"), notes=from_rules(_modifiers))]


def d20(roller: Roller | None, name: str, shown: int | None) -> int | None:
    """What a real die showed if that is given, else a roll if one is asked for."""
    return shown or (roller.roll(name, 1, SIDES)[0] if roller else None)


def need_text(need: int) -> str:
    """What the d20 must show, with words for a need that is not on the die."""
    return "any face" if need < 1 else f"more than {SIDES}" if need > SIDES else number(need)


def needing(need: int) -> str:
    return f"needing {need_text(need)}"


def need_steps(rules: Rulebook, difficulty: Row, bonus: int, modifier: int, need: int | None) -> list[Step]:
    if need is None:
        return [Step(f"{difficulty.name}: no die is rolled", "checks#difficulty")]
    parts = (
        (difficulty.modifier, f"for {difficulty.name}", "checks#difficulty"),
        (modifier, "for circumstances", "checks#circumstances"),
        (bonus, "from your bonus", "checks#kinds-of-check"),
    )
    return [
        *(Step(f"{signed(amount)} {reason}", rule) for amount, reason, rule in parts if amount),
        Step(f"To reach {rules.target}, the d20 needs {need_text(need)}", "checks#the-success-roll"),
    ]
