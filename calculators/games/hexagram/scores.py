"""What a score modifies, and a check against it."""

from typing import Annotated

from calculators import (
    CHANCE,
    Explanation,
    Face,
    Faces,
    Headline,
    Number,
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
    capitalized,
    counted,
    listed,
    number,
    percent,
    signed,
)
from calculators.dice import Roller
from calculators.dice.d20 import FACES, SIDES
from calculators.games.hexagram.inputs import MOST_SCORE, Adjustment, d20s
from calculators.games.hexagram.mechanics import chance, modifier, passing_faces


@calculator("Ability modifiers", "What each score adds, and its chance in a check.", rule="abilities#modifiers")
def abilities(
    rules: Rulebook, /, **scores: Annotated[int, Number("", 0, MOST_SCORE, each="abilities", default=10)]
) -> Result:
    modifiers = {key: modifier(rules, score) for key, score in scores.items()}

    def explain() -> Explanation:
        rows = rules.abilities
        effects = [f"{rows[key].name} {signed(each)}" for key, each in modifiers.items() if each]
        told = listed(effects) or "No score is high or low enough to modify anything."
        yield Headline("", told, text=counted(len(effects), "modifier"))
        yield Stats([Stat(key, rows[key].name, text=signed(each)) for key, each in modifiers.items()])
        yield Table(
            "Each ability",
            ("Ability", "Check", "Modifies"),
            [
                (rows[key].name, percent(chance(score)), capitalized(rows[key].modifies))
                for key, score in scores.items()
            ],
        )
        low, high = f"{signed(rules.penalty)} below {rules.penalty_below}", f"{signed(rules.bonus)} above"
        yield Working([Step(f"{low}, and {high} {rules.bonus_above}", "abilities#modifiers")])

    return Result(modifiers, explain)


@calculator("Ability check", "The odds of rolling a score or less, and the die.", rule="checks#the-ability-check")
def check(
    rules: Rulebook,
    roller: Roller | None,
    *,
    score: Annotated[int, Number("Score", 0, MOST_SCORE)] = 12,
    adjustment: Adjustment = 0,
    face: Annotated[int | None, Number("d20", 1, SIDES, real_dice=True)] = None,
) -> Result:
    target, earned = score + adjustment, modifier(rules, score)

    def explain() -> Explanation:
        yield Headline("success", _aim(target), CHANCE)
        yield Faces("What each face means", [drawn_face(target, each) for each in FACES])
        yield Stats([Stat("modifier", "Modifier on other rolls", text=signed(earned))])
        steps = [Step(f"Score of {score}", "checks#the-ability-check")]
        if adjustment:
            reason = "an easier" if adjustment > 0 else "a harder"
            steps.append(Step(f"{signed(adjustment)} for {reason} check: {number(target)}", "checks#easier-and-harder"))
        yield Working(steps)

    ruling = _ruling(target, next(d20s(roller, "Roll", [face] if face else []))) if face or roller else None
    return Result({"success": chance(target), "modifier": earned}, explain, ruling)


def _aim(target: int) -> str:
    if target in FACES:
        return f"to roll {target} or less on a d20"
    return f"to pass, as {'no' if target < 1 else 'every'} face of the d20 is low enough"


def drawn_face(target: int, face: int) -> Face:
    if face in passing_faces(target):
        return Face(face, "good", "Success", SIDES)
    return Face(face, "bad", "Failure", SIDES)


def _ruling(target: int, face: int) -> Ruling:
    success, drawn = face in passing_faces(target), drawn_face(target, face)
    text = f"Success: made by {target - face}." if success else f"Failure: missed by {face - target}."
    throw = Throw("Roll", [drawn], f"{face} against {number(target)}")
    return Ruling(text, drawn.tone, [throw], {"success": success, "margin": target - face})
