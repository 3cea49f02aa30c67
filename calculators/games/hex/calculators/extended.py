"""A long job, done over many rolls."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from calculators import (
    Explanation,
    Headline,
    Number,
    Numbers,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Working,
    calculator,
    counted,
    number,
    progress_chart,
)
from calculators.dice import Progress, Roller
from calculators.dice.progress import MOST_ROLLS
from calculators.dice.rolling import after
from calculators.games.hex.inputs import MOST_DICE, Difficulty, Pool
from calculators.games.hex.mechanics import pools
from calculators.games.hex.mechanics.pools import Task
from calculators.games.hex.throws import dice_text, throw_pool

_MOST_NEEDED = 60
_MOST_THROWS = 60
_MOST_DICE_THROWN = 2000
_THROWS_SHOWN = 8
_HALF, _NINE_IN_TEN = Fraction(1, 2), Fraction(9, 10)


@calculator("Extended action", "How many rolls a long job takes.", rule="actions#extended-actions")
def extended(
    rules: Rulebook,
    roller: Roller | None,
    *,
    pool: Pool = 6,
    difficulty: Difficulty = 2,
    needed: Annotated[int, Number("Total needed", 1, _MOST_NEEDED)] = 5,
    successes: Annotated[
        Sequence[int], Numbers("Successes on each roll", 0, MOST_DICE, most=_MOST_THROWS, real_dice=True)
    ] = (),
) -> Result:
    gain = pools.successes(pool).map(lambda rolled: pools.extended_gain(rolled, difficulty))
    progress = Progress(gain, needed)
    mean, median, safe = progress.mean_rolls(), progress.rolls_for(_HALF), progress.rolls_for(_NINE_IN_TEN)

    def explain() -> Explanation:
        if mean is None:
            yield Headline(
                "mean_rolls", f"Difficulty {difficulty} cannot be beaten with {dice_text(pool)}.", text="Never"
            )
        else:
            unit = "roll" if number(mean) == "1" else "rolls"
            yield Headline("mean_rolls", f"{unit} on average to gather {needed} above difficulty {difficulty}")
        beyond = "Never" if mean is None else f"Over {MOST_ROLLS:,} rolls"
        yield Stats(
            [
                Stat("median_rolls", "Half the time within", text=counted(median, "roll") if median else beyond),
                Stat("nine_in_ten_rolls", "Nine times in ten within", text=counted(safe, "roll") if safe else beyond),
            ]
        )
        if safe:
            yield progress_chart("Finished within this many rolls", progress, safe + 1)
        gained = f"Each roll gains its successes above {difficulty}: {number(gain.mean())} on average"
        yield Working([Step(gained, "actions#extended-actions")])

    values = {"mean_rolls": mean, "median_rolls": median, "nine_in_ten_rolls": safe}
    return Result(values, explain, _ruling(Task(pool, difficulty), needed, roller, successes))


def _ruling(task: Task, needed: int, roller: Roller | None, shown: Sequence[int]) -> Ruling | None:
    throws, gathered, fumbles = [], 0, 0
    for turn in range(max(min(_MOST_THROWS, _MOST_DICE_THROWN // max(task.pool, 1)), len(shown))):
        label, real = f"Roll {turn + 1}", shown[turn] if turn < len(shown) else None
        thrown = throw_pool(roller, label, task.pool, real, handful=after(label, shown))
        if thrown is None:
            break
        gathered += pools.extended_gain(thrown.successes, task.difficulty)
        fumbles += task.fails_critically(thrown.successes)
        throws.append(thrown.throw._replace(total=f"{thrown.throw.total}, {gathered} of {needed}"))
        if gathered >= needed:
            break
    if not throws:
        return None
    rolls = counted(len(throws), "roll")
    finished = gathered >= needed
    text = f"Finished in {rolls}." if finished else f"{gathered} of {needed} after {rolls}: {needed - gathered} to go."
    if fumbles:
        text += f" {counted(fumbles, 'critical failure')} on the way."
    return Ruling(
        text,
        "good" if finished else "mixed",
        throws[-_THROWS_SHOWN:],
        {"mean_rolls": len(throws) if finished else None},
    )
