"""What a hit does to its target."""

from collections.abc import Iterator
from typing import Annotated

from calculators import (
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
    number,
)
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_RATING
from calculators.games.hex.mechanics import injuries
from calculators.games.hex.mechanics.injuries import Health

_TARGET = "The target"
TargetStun = Annotated[int, Number("Stun", 0, MOST_ATTRIBUTE, group=_TARGET)]
TargetStrength = Annotated[int, Number("Strength", 0, MOST_ATTRIBUTE, group=_TARGET)]
TargetHealth = Annotated[int, Number("Health now", -MOST_RATING, MOST_DICE, group=_TARGET)]
EarlierNonlethal = Annotated[
    int, Number("Earlier non-lethal", 0, MOST_DICE, hint="Already off Health", group=_TARGET, rare=True)
]
Wounded = Annotated[
    bool, Flag("Wounded before", hint="A negative starting Health counts only once wounded", group=_TARGET, rare=True)
]


def health_before(health: int, nonlethal_taken: int, wounded: bool) -> Health:
    return Health(health, nonlethal_taken, wounded or nonlethal_taken > 0)


def starting_health_note(rules: Rulebook, health: Health) -> Iterator[Note]:
    if not health.wounded and health.current < rules.unconscious_below:
        yield Note("A negative starting Health waits for the first wound. If wounds caused it, tick “Wounded before”.")


@calculator("Damage", "Stun, knockout, knockback and Health after one hit.", rule="damage")
def damage(
    rules: Rulebook,
    *,
    damage: Annotated[int, Number("Damage", 0, MOST_DICE)] = 4,
    style: Annotated[int, Number("Style to soak it", 0, MOST_DICE)] = 0,
    lethal: Annotated[bool, Flag("Lethal")] = True,
    stun: TargetStun = 3,
    strength: TargetStrength = 2,
    health: TargetHealth = 5,
    nonlethal_taken: EarlierNonlethal = 0,
    wounded: Wounded = False,
) -> Result:
    taken = injuries.damage_after_style(rules, damage, style)
    effects = injuries.blow(rules, taken, stun, strength)
    after = injuries.after_damage(rules, health_before(health, nonlethal_taken, wounded), taken, lethal)
    state = injuries.state(rules, after, effects.knocked_out_minutes)

    def explain() -> Explanation:
        told = injuries.describe_blow(taken, effects, injuries.health_state(rules, after))
        yield Headline("health_after", f"Health left. {told}.")
        yield Stats(
            [
                Stat("state", "State"),
                Stat("stunned", "Stunned"),
                Stat("knocked_out_minutes", "Knocked out", "min", "" if effects.knocked_out_minutes else "No"),
                Stat("knocked_back", "Knocked back"),
                Stat("knockback_ft", "Knockback", "ft"),
                Stat("knocked_down", "Knocked down"),
                Stat("nonlethal_after", "Non-lethal in all"),
            ]
        )
        yield from starting_health_note(rules, after)
        if not lethal and (turned_lethal := taken - after.nonlethal + nonlethal_taken):
            yield Note(
                f"{turned_lethal} of it falls below {number(rules.dead_at)} Health, and is recorded as lethal.", "bad"
            )
        if after.wounded and after.current <= rules.dead_at and state != "dead":
            yield Note(f"Still alive: only lethal damage counts toward death at {number(rules.dead_at)}.", "mixed")
        steps = [
            Step(f"Health {number(health)} − {taken} = {number(after.current)}", "damage#health"),
            Step(
                f"Stunned by more than {stun}, knocked out by more than {rules.knockout_multiple * stun}",
                "damage#stun-and-knockout",
            ),
            Step(
                f"Knocked back by more than {strength}, down by more than {rules.knockdown_multiple * strength}",
                "damage#knockback",
            ),
        ]
        if style:
            steps.insert(
                0, Step(f"{style} Style removes {counted(damage - taken, 'point')} of damage", "style#spending-style")
            )
        yield Working(steps)

    values = {
        "health_after": after.current,
        **effects._asdict(),
        "knocked_back": effects.knockback_ft > 0,
        "nonlethal_after": after.nonlethal,
        "state": state,
    }
    return Result(values, explain)
