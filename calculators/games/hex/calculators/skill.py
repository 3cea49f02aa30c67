"""From a skill on the sheet to the dice in hand."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from calculators import (
    CHANCE,
    Choice,
    Explanation,
    Flag,
    Headline,
    InputError,
    Note,
    Number,
    Numbers,
    Result,
    Rulebook,
    Stat,
    Stats,
    Step,
    Working,
    band,
    calculator,
    from_rules,
    number,
    percent,
)
from calculators.dice import Roller
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_RATING, Modifier, Style, Successes
from calculators.games.hex.mechanics import pools, skills
from calculators.games.hex.mechanics.pools import Task
from calculators.games.hex.throws import additions, average_stat, dice_text, task_chart, task_ruling

_LEADERS = {
    "synergy": "Your other skill has the higher rating, {}, so it leads and this is its pool.",
    "helper": "A helper has the highest rating, {}, so they lead and this is their pool.",
}


@calculator("Skill pool", "A skill's rating and dice, with every bonus.", rule="skills")
def skill(
    rules: Rulebook,
    roller: Roller | None,
    *,
    attribute: Annotated[int, Number("Base attribute", 0, MOST_ATTRIBUTE)] = 3,
    levels: Annotated[int, Number("Skill levels", 0, MOST_ATTRIBUTE)] = 3,
    specialization: Annotated[int, Number("Specialization", 0, from_rules("max_specialization"))] = 0,
    modifier: Modifier = 0,
    difficulty: Annotated[int, Number("Difficulty", 1, MOST_DICE)] = 2,
    style: Style = 0,
    synergy: Annotated[
        Sequence[int],
        Numbers("Your other skills that apply", 0, MOST_RATING, hint="Their ratings, as in 4, 6", rare=True),
    ] = (),
    helpers: Annotated[
        Sequence[int], Numbers("Helpers", 0, MOST_RATING, hint="Their ratings, as in 4, 5", rare=True)
    ] = (),
    specialized: Annotated[bool, Flag("A Specialized Skill", rare=True)] = False,
    related_rating: Annotated[int, Number("Related discipline", 0, MOST_RATING, hint="Its rating", rare=True)] = 0,
    time: Annotated[str, Choice("Time taken", from_rules("extra_time"), rare=True)] = "usual",
    successes: Successes = None,
) -> Result:
    if specialization and not levels:
        raise InputError("specialization", "must be 0 until the skill has a level")
    rating = (
        skills.discipline_rating(rules, attribute, levels, related_rating)
        if specialized
        else skills.skill_rating(rules, attribute, levels)
    )
    led = skills.skill_pool(rules, rating, specialization, synergy, helpers)
    if led is None:
        barred = Headline("pool", "A Specialized Skill needs a level, or a related discipline.", text="No roll")
        return Result(
            {"rating": None, "pool": None, "success": Fraction(0)},
            [
                barred,
                Stats([Stat("rating", "Rating"), Stat("success", "Success", CHANCE)]),
                Working([Step("It cannot be rolled untrained", "skills#disciplines")]),
            ],
            task_ruling(rules, Task(0, difficulty), roller, successes),
        )
    bonuses = [
        (modifier, "modifier", "rolls#modifiers"),
        (rules.extra_time[time].dice, "for taking more time", "rolls#taking-more-time"),
        (pools.style_dice(rules, style), "for Style", "style#spending-style"),
    ]
    task = Task(led.dice + sum(dice for dice, _, _ in bonuses), difficulty)
    success = task.chance()

    def explain() -> Explanation:
        if task.pool > 0:
            noun, leader = "die" if task.pool == 1 else "dice", "" if led.leader == "own" else ", led by another rating"
            yield Headline("pool", f"{noun}{leader}: {percent(success)} against difficulty {difficulty}")
        else:
            yield Headline("pool", "are left, so it fails without a roll.", text="No dice")
        if led.leader != "own":
            yield Note(_LEADERS[led.leader].format(led.rating), "mixed")
            lower = ([each for each in ratings if each <= (rating or 0)] for ratings in (synergy, helpers))
            if (alone := skills.skill_pool(rules, rating, specialization, *lower)) and alone.dice > led.dice:
                yield Note(f"Leave the higher rating out, and you roll {dice_text(task.pool - led.dice + alone.dice)}.")
        if related_rating and not levels and not specialized:
            yield Note("A related discipline counts only for a Specialized Skill: tick that, if this is one.", "mixed")
        described = "" if rating is None else f"{number(rating)}, {band(rules.ratings, rating).name}"
        yield Stats(
            [Stat("rating", "Rating", text=described), Stat("success", "Success", CHANCE), average_stat(rules, task)]
        )
        yield task_chart(task)
        if led.leader != "own":
            source = Step(
                f"The highest rating, {led.rating}", "skills#synergy" if led.leader == "synergy" else "skills#teamwork"
            )
        elif levels:
            source = Step(f"Attribute {attribute} + levels {levels} = rating {led.rating}", "skills#levels-and-ratings")
        elif specialized:
            source = Step(
                f"Related discipline {related_rating}, untrained: rating {number(led.rating)}", "skills#disciplines"
            )
        else:
            source = Step(f"Attribute {attribute}, untrained: rating {number(led.rating)}", "skills#untrained-rolls")
        supports = [
            (led.specialization, "for the specialization", "skills#specializations"),
            (led.synergy, "for synergy", "skills#synergy"),
            (led.teamwork, "for teamwork", "skills#teamwork"),
        ]
        yield Working([source, *additions(*supports, *bonuses)])

    return Result(
        {"rating": rating, "pool": task.pool, "success": success}, explain, task_ruling(rules, task, roller, successes)
    )
