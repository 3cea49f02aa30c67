"""A hit from the target's side: the deflection, and the damage that gets through."""

from fractions import Fraction
from typing import Annotated

from calculators import (
    CHANCE,
    Dice,
    Explanation,
    Face,
    Faces,
    Flag,
    Headline,
    Number,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Working,
    calculator,
    from_rules,
    opposite,
)
from calculators.dice import Roller
from calculators.dice.d20 import FACES, SIDES, chance_of
from calculators.games.hexidecimate.attack_ruling import Attack, Hand, attack_ruling, deflecting_faces
from calculators.games.hexidecimate.inputs import MOST_DAMAGE, MOST_DEFLECT, DamageRolled, face_field
from calculators.games.hexidecimate.mechanics import Blow, Harm, deflections

_RULE = "attacks#deflection"


@calculator("Deflect", "You are hit: turn it aside, or see what gets through your armour.", rule=_RULE)
def deflect(
    rules: Rulebook,
    roller: Roller | None,
    *,
    damage: Annotated[str | None, Dice("Their damage", MOST_DAMAGE, hint="Such as 7 or 1d8+2")] = None,
    deflect: Annotated[int, Number("You deflect on", 1, MOST_DEFLECT)] = from_rules("deflect"),
    armour: Annotated[int, Number("Your armour stops", 0, MOST_DAMAGE)] = 0,
    resistance: Annotated[int, Number("Your resistance stops", 0, MOST_DAMAGE)] = 0,
    critical: Annotated[bool, Flag("A critical hit")] = False,
    telling: Annotated[bool, Flag("A telling blow")] = False,
    large: Annotated[bool, Flag("The attacker is large")] = False,
    face: Annotated[int | None, face_field("Deflect d20")] = None,
    damage_total: DamageRolled = None,
) -> Result:
    struck, harm = Blow(True, critical, telling), Harm(damage, damage, armour, resistance, large)
    stopping = deflections(struck, deflect)
    chance = chance_of(stopping)
    mean: Fraction | None = None
    if damage is not None:
        mean = chance * harm.mean_dealt(rules, struck, True) + (1 - chance) * harm.mean_dealt(rules, struck, False)

    def explain() -> Explanation:
        aim = f"to deflect, on {deflecting_faces(struck, deflect)}" if stopping else "No face of the d20 deflects it."
        yield Headline("deflects", aim, CHANCE)
        yield Faces("What each face means", [_drawn(each, each in stopping) for each in FACES])
        yield Stats([Stat("mean_damage", "Average damage taken")])
        steps = [Step("A deflection stops all damage, or a part of a large attacker's", _RULE)]
        if critical:
            steps.append(Step("A critical hit ignores armour, and needs a critical deflect", "attacks#critical-hits"))
        if telling:
            steps.append(Step("A telling blow ignores resistance", "attacks#telling-blows"))
        yield Working(steps)

    hit = Attack(rules, need=None, blows=[struck], steadfast_need=0, deflect=deflect, harm=harm)
    ruling = attack_ruling(hit, Hand(roller, attack=None, deflect=face, steadfast=None, damage=damage_total))
    return Result({"deflects": chance, "mean_damage": mean}, explain, ruling and _for_the_target(ruling))


def _drawn(face: int, deflects: bool) -> Face:
    return Face(face, "good", "Deflected", SIDES) if deflects else Face(face, "bad", "It lands", SIDES)


def _for_the_target(ruling: Ruling) -> Ruling:
    """An attack's ruling is coloured from the attacker's side."""
    lands = ruling.outcome["lands"]
    outcome = {"deflects": None if lands is None else not lands, "mean_damage": ruling.outcome["mean_damage"]}
    throws = [
        throw._replace(faces=[face._replace(tone=opposite(face.tone)) for face in throw.faces])
        for throw in ruling.throws
    ]
    return Ruling(ruling.text, opposite(ruling.tone), throws, outcome)
