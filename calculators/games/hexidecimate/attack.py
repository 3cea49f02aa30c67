"""An attack: the hit, the fumble, the deflection and the damage."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from calculators import (
    CHANCE,
    Dice,
    Explanation,
    Faces,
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
    from_rules,
    percent,
)
from calculators.dice import Roller
from calculators.dice.d20 import FACES, SIDES
from calculators.games.hexidecimate.attack_ruling import Attack, Hand, attack_ruling, deflecting_faces, drawn_face
from calculators.games.hexidecimate.inputs import (
    MOST_DAMAGE,
    MOST_DEFLECT,
    Bonus,
    DamageRolled,
    Difficulty,
    Modifier,
    bonus_field,
    face_field,
    need_steps,
    need_text,
)
from calculators.games.hexidecimate.mechanics import (
    HIT,
    MISS,
    Harm,
    blow,
    deflections,
    needed_face,
    steadfast_need,
    successes,
)


@calculator("Attack", "Hits, criticals, fumbles, deflection and damage.", rule="attacks#the-attack-roll")
def attack(
    rules: Rulebook,
    roller: Roller | None,
    *,
    bonus: Bonus = 4,
    modifier: Modifier = 0,
    difficulty: Difficulty = "difficult",
    steadfast: Annotated[int, bonus_field("Steadfast", "Against a fumble")] = 0,
    damage: Annotated[str | None, Dice("Damage", MOST_DAMAGE, hint="Such as 7 or 1d8+2")] = None,
    deflect: Annotated[
        int, Number("They deflect on", 1, MOST_DEFLECT, hint=f"Over {SIDES} if they cannot", rare=True)
    ] = from_rules("deflect"),
    telling_damage: Annotated[str | None, Dice("Telling blow's damage", MOST_DAMAGE, rare=True)] = None,
    armour: Annotated[int, Number("Their armour stops", 0, MOST_DAMAGE, rare=True)] = 0,
    resistance: Annotated[int, Number("Their resistance stops", 0, MOST_DAMAGE, rare=True)] = 0,
    large: Annotated[bool, Flag("The attacker is large", rare=True)] = False,
    face: Annotated[int | None, face_field("Attack d20")] = None,
    deflect_face: Annotated[int | None, face_field("Deflect d20")] = None,
    steadfast_face: Annotated[int | None, face_field("Steadfast d20")] = None,
    damage_total: DamageRolled = None,
) -> Result:
    rung = rules.difficulties[difficulty]
    need = needed_face(rules, rung, bonus + modifier)
    if need is None:
        blows = [HIT if rung.result == "success" else MISS] * SIDES
    else:
        blows = [blow(rules, need, each) for each in FACES]
    harm = Harm(damage, telling_damage, armour, resistance, large)
    made = Attack(rules, need, blows, steadfast_need(rules, steadfast), deflect, harm)
    values = _odds(made)

    def explain() -> Explanation:
        if need is None:
            yield Headline("hit", f"{rung.name}: it {'hits' if blows[0].hit else 'misses'} without a roll.", CHANCE)
        else:
            lowest = next(each for each in FACES if blows[each - 1].hit)
            yield Headline("hit", f"to hit, on {lowest}{' or more' if lowest < SIDES else ''}", CHANCE)
            yield Faces("What each face means", [drawn_face(each, blows[each - 1]) for each in FACES])
        yield Stats(
            [
                Stat("lands", "Hits, not deflected", CHANCE),
                Stat("critical", "Critical hit", CHANCE),
                Stat("telling_blow", "Telling blow", CHANCE),
                Stat("fumble", "Fumble", CHANCE),
                Stat("mean_damage", "Average damage"),
            ]
        )
        if damage is not None and telling_damage is None and values["telling_blow"]:
            yield Note("A telling blow counts as ordinary damage here until you enter its own.")
        yield Working([*need_steps(rules, rung, bonus, modifier, need), *_steps(made)])

    return Result(values, explain, attack_ruling(made, Hand(roller, face, deflect_face, steadfast_face, damage_total)))


def _odds(made: Attack) -> dict[str, Fraction | None]:
    """Each count is of pairs of faces: the attack's, and the deflection's or the Steadfast check's."""
    ways = dict.fromkeys(("hit", "critical", "telling_blow", "fumble", "lands"), 0)
    damage: Fraction | int = 0
    for struck, faces in Counter(made.blows).items():
        if struck.may_fumble:
            ways["fumble"] += faces * (SIDES - len(successes(made.steadfast_need)))
        if not struck.hit:
            continue
        turned = faces * len(deflections(struck, made.deflect))
        landed = faces * SIDES - turned
        ways["hit"] += faces * SIDES
        ways["critical"] += faces * SIDES if struck.critical else 0
        ways["telling_blow"] += faces * SIDES if struck.telling else 0
        ways["lands"] += landed
        if made.harm.damage is not None:
            damage += turned * made.harm.mean_dealt(made.rules, struck, deflected=True)
            damage += landed * made.harm.mean_dealt(made.rules, struck, deflected=False)
    chances = {name: Fraction(count, SIDES**2) for name, count in ways.items()}
    return {**chances, "mean_damage": None if made.harm.damage is None else Fraction(damage, SIDES**2)}


def _steps(made: Attack) -> Iterator[Step]:
    if any(each.may_fumble for each in made.blows):
        yield Step(f"Against a fumble, Steadfast needs {need_text(made.steadfast_need)}", "attacks#critical-misses")
    if not any(each.hit for each in made.blows):
        return
    if not deflections(HIT, made.deflect):
        yield Step("The target cannot deflect", "attacks#deflection")
        return
    left = f"{percent(made.rules.large_damage_share)} of the damage" if made.harm.large else "no damage"
    yield Step(f"The target deflects on {deflecting_faces(HIT, made.deflect)}, and takes {left}", "attacks#deflection")
