"""A Skill Roll, alone or helped by complementary Skills."""

from typing import Annotated

from calculators import (
    Explanation,
    InputError,
    Note,
    Numbers,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Table,
    Throw,
    Working,
    calculator,
    chart,
    counted,
    from_rules,
    percent,
    signed,
)
from calculators.dice import Distribution, Roller
from calculators.games.hero.inputs import MOST_COMPLEMENTARY, MOST_ROLL, AutomaticResults, Modifier, Total, roll_field
from calculators.games.hero.mechanics import TOTALS, SkillRolls
from calculators.games.hero.skill_rolls import (
    modifier_steps,
    roll_ruling,
    roll_text,
    success_headline,
    target_steps,
    throw,
    totals_chart,
)

Complementary = Annotated[
    tuple[int, ...],
    Numbers(
        "Complementary Skills",
        0,
        MOST_ROLL,
        most=MOST_COMPLEMENTARY,
        suffix="-",
        hint="Their rolls, such as 12-, 11-",
    ),
]
ComplementaryTotals = Annotated[
    tuple[int, ...], Numbers("Complementary totals", TOTALS.low, TOTALS.high, most=MOST_COMPLEMENTARY, real_dice=True)
]
_NO_BONUS = Distribution(0, [1])
_NEARBY = 3


@calculator("Skill Roll", "The odds of a Skill Roll, with any help, and the dice.", rule="rolls#the-skill-roll")
def roll(
    rules: Rulebook,
    roller: Roller | None,
    *,
    target: Annotated[int, roll_field("Skill Roll")] = 11,
    modifier: Modifier = 0,
    complementary: Complementary = (),
    automatic_results: AutomaticResults = from_rules("automatic_results"),
    total: Total = None,
    complementary_totals: ComplementaryTotals = (),
) -> Result:
    rolls, modified = SkillRolls(rules, automatic_results), target + modifier
    bonuses = rolls.bonuses(complementary) if complementary else _NO_BONUS
    success = rolls.chance_with(modified, bonuses) if complementary else rolls.chance(modified)

    def explain() -> Explanation:
        steps = [Step(f"Skill Roll of {roll_text(target)}", "skills#working-out-a-roll"), *modifier_steps(modifier)]
        if complementary:
            yield success_headline(modified, f", helped by {counted(len(complementary), 'complementary Skill')}")
            yield from _help(rolls, target, modified, complementary, bonuses)
            steps.append(Step("Roll each complementary Skill, and add its bonus", "complementary#the-bonus"))
        else:
            yield success_headline(modified)
            yield totals_chart(rolls, modified)
            steps += target_steps(rolls, modified)
        nearby = range(modifier - _NEARBY, modifier + _NEARBY + 1)
        rows = [
            (signed(each), roll_text(target + each), percent(rolls.chance_with(target + each, bonuses)))
            for each in nearby
        ]
        yield Table("With other modifiers", ("Modifier", "Roll", "Success"), rows, marked=_NEARBY)
        yield Working(steps)

    if len(complementary_totals) > len(complementary):
        raise InputError("complementary_totals", f"must be one for each complementary Skill: {len(complementary)} here")
    has_dice = roller or total or complementary_totals
    ruling = _ruling(rolls, modified, complementary, roller, total, complementary_totals) if has_dice else None
    return Result({"success": success}, explain, ruling)


def _help(
    rolls: SkillRolls, target: int, modified: int, complementary: tuple[int, ...], bonuses: Distribution
) -> Explanation:
    yield Stats(
        [
            Stat("", "Without help", text=percent(rolls.chance(modified))),
            Stat("", "Average bonus", text=signed(bonuses.mean())),
        ]
    )
    if max(complementary) > target:
        best = roll_text(max(complementary))
        yield Note(f"If {best} is a helper using the same Skill, they lead, and your roll is the complementary one.")
    yield chart("Bonus from complementary Skills", bonuses, lambda bonus: "good" if bonus else "")


def _ruling(
    rolls: SkillRolls,
    target: int,
    complementary: tuple[int, ...],
    roller: Roller | None,
    total: int | None,
    shown: tuple[int, ...],
) -> Ruling:
    throws: list[Throw] = []
    for place, skill in enumerate(complementary):
        thrown = throw(roller, f"Complementary {place + 1}", shown[place] if place < len(shown) else None)
        if thrown is None:
            return Ruling(f"Enter the total for the complementary {roll_text(skill)} too, or roll for it.", "", throws)
        bonus = rolls.complementary_bonus(skill, thrown.total)
        throws.append(thrown.against(skill, signed(bonus) if bonus else "no bonus"))
        target += bonus
    ruling = roll_ruling(rolls, target, throw(roller, "Roll", total), throws)
    return ruling or Ruling(f"Now roll the main Skill at {roll_text(target)}.", "", throws)
