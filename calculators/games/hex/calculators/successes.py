"""A pool rolled against no difficulty, as Defense and Initiative are."""

from calculators import Explanation, Headline, Result, Rulebook, Ruling, Step, Working, calculator, chart, number
from calculators.dice import Roller
from calculators.games.hex.inputs import Modifier, Pool, Successes
from calculators.games.hex.mechanics import pools
from calculators.games.hex.throws import additions, dice_text, successes_text, throw_pool

_RULE = "rolls#the-basic-roll"


@calculator("Count successes", "A roll with no difficulty, such as Defense or Initiative.", rule=_RULE)
def successes(
    rules: Rulebook, roller: Roller | None, *, pool: Pool = 6, modifier: Modifier = 0, successes: Successes = None
) -> Result:
    dice = pool + modifier
    odds = pools.successes(dice)

    def explain() -> Explanation:
        unit = "success" if odds.mean() == 1 else "successes"
        yield Headline("mean", f"{unit} on average, with {dice_text(dice)}")
        yield chart(f"Successes on {dice_text(dice)}", odds)
        yield Working([Step(f"A pool of {number(pool)}", _RULE), *additions((modifier, "modifier", "rolls#modifiers"))])

    ruling = None
    if thrown := throw_pool(roller, "Roll", dice, successes):
        ruling = Ruling(f"{successes_text(thrown.successes)}.", "", [thrown.throw], {"mean": thrown.successes})
    return Result({"mean": odds.mean()}, explain, ruling)
