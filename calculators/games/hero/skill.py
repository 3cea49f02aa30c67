"""What a Skill costs, and the roll that it buys."""

from typing import Annotated

from calculators import (
    CHANCE,
    Choice,
    Explanation,
    Flag,
    Headline,
    Note,
    Number,
    Result,
    Rulebook,
    Stat,
    Stats,
    Step,
    Working,
    calculator,
    counted,
    from_rules,
    percent,
    signed,
)
from calculators.dice import Roller
from calculators.games.hero.inputs import MOST_BONUS, MOST_CHARACTERISTIC, AutomaticResults, Modifier, Total
from calculators.games.hero.mechanics import KIND_NAMES, BoughtSkill, Kind, SkillRolls, base_skill, enhanced_cost
from calculators.games.hero.skill_rolls import modifier_steps, roll_ruling, roll_text, target_steps, throw, totals_chart


@calculator("Buy a Skill", "A Skill's roll, its cost and its odds.", rule="skills#costs")
def skill(
    rules: Rulebook,
    roller: Roller | None,
    *,
    kind: Annotated[Kind, Choice("Kind of Skill", KIND_NAMES)] = "characteristic",
    characteristic: Annotated[int, Number("Characteristic", 0, MOST_CHARACTERISTIC)] = 13,
    raises: Annotated[int, Number("Each +1 bought", 0, MOST_BONUS)] = 0,
    skill_levels: Annotated[int, Number("Skill Levels", 0, MOST_BONUS)] = 0,
    modifier: Modifier = 0,
    enhancer: Annotated[bool, Flag("Under a Skill Enhancer", rare=True)] = False,
    automatic_results: AutomaticResults = from_rules("automatic_results"),
    total: Total = None,
) -> Result:
    rolls, base = SkillRolls(rules, automatic_results), base_skill(rules, kind, characteristic)
    roll, cost, raise_cost, takes_levels = base.raised(raises)
    cost = enhanced_cost(rules, cost) if enhancer else cost
    levels = skill_levels if takes_levels else 0
    upgrade_cost = None if raise_cost is None else max(cost - rules.familiarity_cost, 0)
    target = roll + levels + modifier
    values = {
        "roll": roll,
        "target": target,
        "cost": cost,
        "upgrade_cost": upgrade_cost,
        "success": rolls.chance(target),
    }

    def explain() -> Explanation:
        yield Headline("roll", f"on the sheet{_standing(rules, roll)}", text=roll_text(roll))
        yield Stats(
            [
                Stat("cost", "Cost", text=counted(cost, "point")),
                Stat("target", "As rolled", text=roll_text(target)),
                Stat("success", "Success", CHANCE),
                Stat("upgrade_cost", "From a Familiarity", text="" if upgrade_cost is None else f"{upgrade_cost} more"),
            ]
        )
        steps = [_base_step(rules, kind, characteristic, base)]
        if raise_cost is not None:
            price, better = counted(raise_cost, "point"), percent(rolls.chance(target + 1))
            yield Note(f"The next +1 costs {price}, and makes the chance {better}.")
            if raises:
                steps.append(Step(f"{signed(raises)} bought, at {price} each", "skills#costs"))
        elif not takes_levels and (raises or skill_levels):
            yield Note("Bought increases and Skill Levels are left out: neither adds to a Familiarity.", "mixed")
        elif raises:
            yield Note("Bought increases are left out: buy the full Skill to improve this roll.", "mixed")
        if enhancer:
            saving, price = counted(rules.enhancer_saving, "point"), counted(rules.enhancer_cost, "point")
            steps.append(Step(f"{saving} less for the Enhancer, which itself costs {price}", "skills#skill-enhancers"))
        if levels:
            steps.append(Step(f"{signed(levels)} from Skill Levels", "rolls#modifiers"))
        yield totals_chart(rolls, target)
        yield Working([*steps, *modifier_steps(modifier), *target_steps(rolls, target)])

    return Result(values, explain, roll_ruling(rolls, target, throw(roller, "Roll", total)))


def _standing(rules: Rulebook, roll: int) -> str:
    return ": remarkable" if roll > rules.remarkable_above else ": fairly good" if roll >= rules.competent_roll else ""


def _base_step(rules: Rulebook, kind: Kind, characteristic: int, base: BoughtSkill) -> Step:
    bought = f"{roll_text(base.roll)}, for {counted(base.cost, 'point')}"
    if kind == "familiarity":
        return Step(f"A Familiarity is {bought}", "skills#familiarity")
    if kind == "proficiency":
        return Step(f"A Proficiency is {bought}", "skills#proficiency")
    if kind in ("everyman", "everyman_profession"):
        return Step(f"This Everyman Skill is {roll_text(base.roll)}, and free", "skills#everyman-skills")
    if kind == "background":
        return Step(f"A Background Skill starts at {bought}", "skills#working-out-a-roll")
    formula = f"{rules.base_roll} + {characteristic} ÷ {rules.characteristic_divisor}"
    return Step(f"{formula}, rounded, is {bought}", "skills#working-out-a-roll")
