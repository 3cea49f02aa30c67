"""Influence, Reason and Courage."""

from typing import Annotated

from calculators import (
    CHANCE,
    Bar,
    Chart,
    Choice,
    Explanation,
    Headline,
    Number,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Tone,
    Working,
    calculator,
    from_rules,
)
from calculators.dice import Distribution, Roller
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_RATING, Attribute, Modifier, Style, Successes
from calculators.games.hex.mechanics import pools
from calculators.games.hex.mechanics.attributes import attitude_after, attribute_pool
from calculators.games.hex.mechanics.pools import Task
from calculators.games.hex.throws import additions, average_stat, dice_text, task_chart, task_ruling, throw_pool


def _pool_steps(
    rules: Rulebook, rule: str, attribute: tuple[str, int], skill: tuple[str, int], modifier: int, style: int
) -> list[Step]:
    doubled = attribute_pool(rules, attribute[1])
    source = f"{attribute[0]} {attribute[1]} × {rules.attribute_roll_multiple} = {doubled}"
    if attribute_pool(rules, attribute[1], skill[1]) != doubled:
        source = f"{skill[0]} {skill[1]}, as it beats {source}"
    bonuses = (
        (modifier, "modifier", "rolls#modifiers"),
        (pools.style_dice(rules, style), "for Style", "style#spending-style"),
    )
    return [Step(source, rule), *additions(*bonuses)]


@calculator("Influence", "Where a conversation leaves someone's attitude.", rule="attributes#influence")
def influence(
    rules: Rulebook,
    roller: Roller | None,
    *,
    charisma: Attribute = 3,
    diplomacy: Annotated[int, Number("Diplomacy rating", 0, MOST_RATING)] = 0,
    willpower: Annotated[int, Number("Their Willpower", 0, MOST_ATTRIBUTE)] = 2,
    modifier: Modifier = 0,
    attitude: Annotated[str, Choice("Their attitude now", from_rules("attitudes"))] = "neutral",
    style: Style = 0,
    successes: Successes = None,
) -> Result:
    ladder, now = list(rules.attitudes), rules.attitudes[attitude]
    pool = attribute_pool(rules, charisma, diplomacy) + now.dice + modifier + pools.style_dice(rules, style)
    start = ladder.index(attitude)

    def shift(rolled: int) -> int:
        return attitude_after(start, len(ladder), rolled, willpower) - start

    def tone(steps: int) -> Tone:
        return "good" if steps > 0 else "bad" if steps < 0 else "mixed"

    shifts = Distribution.of(pools.successes(pool).bands(shift))
    finals = {key: shifts.exactly(place - start) for place, key in enumerate(ladder)}

    def explain() -> Explanation:
        yield Headline("improve", f"to leave them better than {now.name}, with {dice_text(pool)}", CHANCE)
        yield Stats([Stat("pool", "Pool"), Stat("unchanged", "No change", CHANCE), Stat("worsen", "Worse", CHANCE)])
        bars = [Bar(rules.attitudes[key].name, finals[key], tone(place - start)) for place, key in enumerate(ladder)]
        yield Chart("Their attitude afterwards", bars[::-1], "attitudes")
        rule = "attributes#influence"
        yield Working(
            [
                *_pool_steps(rules, rule, ("Charisma", charisma), ("Diplomacy", diplomacy), modifier, style),
                *additions((now.dice, f"as they are {now.name}", rule)),
                Step(f"The attitude moves by your successes less Willpower {willpower}", rule),
            ]
        )

    ruling = None
    if thrown := throw_pool(roller, "Roll", pool, successes):
        steps = shift(thrown.successes)
        after = rules.attitudes[ladder[start + steps]].name
        text = f"They go from {now.name} to {after}." if steps else f"They stay {after}."
        if Task(pool, willpower).fails_critically(thrown.successes):
            text = f"Critical failure. {text}"
        outcome = {
            "improve": steps > 0,
            "unchanged": steps == 0,
            "worsen": steps < 0,
            "attitude": ladder[start + steps],
        }
        ruling = Ruling(text, tone(steps), [thrown.throw], outcome)
    values = {
        "pool": pool,
        "improve": shifts.at_least(1),
        "unchanged": finals[attitude],
        "worsen": shifts.at_most(-1),
        "attitudes": finals,
    }
    return Result(values, explain, ruling)


@calculator("Reason", "Making sense of something.", rule="attributes#reason")
def reason(
    rules: Rulebook,
    roller: Roller | None,
    *,
    intelligence: Attribute = 3,
    investigation: Annotated[int, Number("Investigation rating", 0, MOST_RATING)] = 0,
    modifier: Modifier = 0,
    style: Style = 0,
    difficulty: Annotated[int, Number("Difficulty", 1, MOST_DICE, presets=from_rules("reason_difficulties"))] = 3,
    successes: Successes = None,
) -> Result:
    task = Task(
        attribute_pool(rules, intelligence, investigation) + modifier + pools.style_dice(rules, style), difficulty
    )

    def explain() -> Explanation:
        yield from _task_blocks(rules, task, "to work it out")
        sources = ("Intelligence", intelligence), ("Investigation", investigation)
        yield Working(_pool_steps(rules, "attributes#reason", *sources, modifier, style))

    ruling = task_ruling(rules, task, roller, successes, "You grasp only part of it, or none.")
    return Result({"pool": task.pool, "success": task.chance()}, explain, ruling)


@calculator("Courage", "Keeping your nerve when your life is at stake.", rule="attributes#courage")
def courage(
    rules: Rulebook,
    roller: Roller | None,
    *,
    willpower: Attribute = 3,
    difficulty: Annotated[int, Number("Difficulty", 1, MOST_DICE, presets=from_rules("courage_difficulties"))] = 2,
    modifier: Modifier = 0,
    style: Style = 0,
    successes: Successes = None,
) -> Result:
    task = Task(attribute_pool(rules, willpower) + modifier + pools.style_dice(rules, style), difficulty)

    def explain() -> Explanation:
        yield from _task_blocks(rules, task, "to keep your nerve")
        yield Working(_pool_steps(rules, "attributes#courage", ("Willpower", willpower), ("", 0), modifier, style))

    ruling = task_ruling(rules, task, roller, successes, "You are shaken, and get away as soon as you can.")
    return Result({"pool": task.pool, "success": task.chance()}, explain, ruling)


def _task_blocks(rules: Rulebook, task: Task, aim: str) -> Explanation:
    yield Headline("success", f"{aim}, with {dice_text(task.pool)} against difficulty {task.difficulty}", CHANCE)
    yield Stats([Stat("pool", "Pool"), average_stat(rules, task)])
    yield task_chart(task)
