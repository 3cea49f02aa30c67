"""Three dice on the table, rolled or real, and how a Skill Roll is told."""

from collections.abc import Sequence
from typing import NamedTuple

from calculators import CHANCE, Chart, Face, Headline, Ruling, Step, Throw, Tone, chart, number, signed
from calculators.dice import Roller
from calculators.games.hero.mechanics import DICE, SIDES, TOTALS, SkillRolls


class Thrown(NamedTuple):
    label: str
    faces: Sequence[int]
    total: int

    def against(self, target: int, effect: str = "") -> Throw:
        told = f"{self.total} against {roll_text(target)}" + (f", {effect}" if effect else "")
        return Throw(self.label, [Face(face, sides=SIDES) for face in self.faces], told)


def roll_text(target: int) -> str:
    """As 12-, for "12 or less". Below zero the dash would read as a second minus."""
    return f"{target}-" if target >= 0 else number(target)


def throw(roller: Roller | None, label: str, shown: int | None, *, handful: str = "") -> Thrown | None:
    """What real dice showed if that is given, else a roll if one is asked for. `handful` defaults to the label."""
    if shown is not None:
        return Thrown(label, (), shown)
    if roller is None:
        return None
    faces = roller.roll(handful or label, DICE, SIDES)
    return Thrown(label, faces, sum(faces))


def margin_text(rolls: SkillRolls, target: int, total: int) -> str:
    margin = rolls.margin(target, total)
    if margin == target - total:
        return f"made by {margin}" if margin >= 0 else f"missed by {-margin}"
    return f"a total of {total} always " + ("succeeds, by 0" if margin >= 0 else "fails")


def roll_ruling(rolls: SkillRolls, target: int, thrown: Thrown | None, before: Sequence[Throw] = ()) -> Ruling | None:
    if thrown is None:
        return None
    margin, told = rolls.margin(target, thrown.total), margin_text(rolls, target, thrown.total)
    retry = f"Trying again takes a fresh bonus of {signed(rolls.rules.retry_bonus)} or more."
    text = f"Success: {told}." if margin >= 0 else f"Failure: {told}. {retry}"
    outcome = {"success": margin >= 0, "margin": margin}
    return Ruling(text, _tone(margin), [*before, thrown.against(target)], outcome)


def _tone(margin: int) -> Tone:
    return "good" if margin >= 0 else "bad"


def success_headline(target: int, helped: str = "") -> Headline:
    if target < TOTALS.low:
        return Headline("success", f"to succeed, with the roll down to {number(target)}{helped}", CHANCE)
    return Headline("success", f"to make {roll_text(target)} on 3d6{helped}", CHANCE)


def totals_chart(rolls: SkillRolls, target: int) -> Chart:
    return chart(f"Totals on 3d6 against {roll_text(target)}", TOTALS, lambda total: _tone(rolls.margin(target, total)))


def modifier_steps(modifier: int) -> list[Step]:
    return [Step(f"{signed(modifier)} modifier", "rolls#modifiers")] if modifier else []


def target_steps(rolls: SkillRolls, target: int) -> list[Step]:
    aim = f"Roll {target} or less on 3d6" if target >= TOTALS.low else f"No total of 3d6 is as low as {number(target)}"
    steps = [Step(aim, "rolls#the-skill-roll")]
    if rolls.ways(target) and target < rolls.always:
        steps.append(Step(f"A total of {rolls.always} still succeeds", "rolls#automatic-results"))
    if rolls.at_best < min(target, TOTALS.high):
        steps.append(Step(f"A total of {rolls.at_best + 1} still fails", "rolls#automatic-results"))
    return steps
