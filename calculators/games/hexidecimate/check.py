"""A check, and the second attempt that may follow a miss."""

from fractions import Fraction
from typing import Annotated, Any

from calculators import (
    CHANCE,
    Choice,
    Explanation,
    Face,
    Faces,
    Flag,
    Headline,
    Note,
    Result,
    Row,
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
    from_rules,
    percent,
    signed,
)
from calculators.dice import Roller
from calculators.dice.d20 import FACES, SIDES, chance_of
from calculators.dice.rolling import after
from calculators.games.hexidecimate.inputs import (
    Bonus,
    Difficulty,
    Modifier,
    d20,
    face_field,
    need_steps,
    need_text,
    needing,
)
from calculators.games.hexidecimate.mechanics import criticals, near_misses, needed_face, second_need, successes


@calculator("Check", "The odds of a success roll, what each face means, and the die.", rule="checks#the-success-roll")
def check(
    rules: Rulebook,
    roller: Roller | None,
    *,
    bonus: Bonus = 3,
    modifier: Modifier = 0,
    difficulty: Difficulty = "difficult",
    try_again: Annotated[bool, Flag("Try again after a miss")] = False,
    kind: Annotated[str | None, Choice("Kind of check", from_rules("checks"), rare=True)] = None,
    face: Annotated[int | None, face_field("d20")] = None,
    second_face: Annotated[int | None, face_field("Second attempt's d20")] = None,
) -> Result:
    rung = rules.difficulties[difficulty]
    need = needed_face(rules, rung, bonus + modifier)
    values = _odds(rules, rung, need)
    named = rules.checks[kind] if kind else None

    def explain() -> Explanation:
        if need is None:
            yield Headline("success", _unrolled(rung), CHANCE)
        else:
            purpose = f", for this {named.name} check" if named else ""
            yield Headline("success", _aim(need) + purpose, CHANCE)
            yield Faces("What each face means", [_first_face(rules, need, each) for each in FACES])
        yield Stats(
            [
                Stat("need", "The d20 needs", text="" if need is None else capitalized(need_text(need))),
                Stat("critical", "Critical success", CHANCE),
                Stat("at_a_cost", "Only at a cost", CHANCE),
                Stat("second_attempt", "Second attempt", CHANCE),
            ]
        )
        steps = need_steps(rules, rung, bonus, modifier, need)
        if named and named.covers:
            steps.insert(0, Step(f"{named.name}: {named.covers}", "checks#kinds-of-check"))
        if need is not None and values["success"] < 1:
            yield _second_attempt_note(second_need(rules, need))
            steps.append(
                Step(f"A second attempt is at {signed(rules.second_attempt_modifier)}", "checks#second-attempts")
            )
        yield _ladder(rules, difficulty, bonus + modifier)
        yield Working(steps)

    ruling = None
    if roller or face or second_face:
        if need is None:
            won = rung.result == "success"
            ruling = Ruling(_unrolled(rung), "good" if won else "bad", (), _outcome(won))
        else:
            ruling = _ruling(rules, need, roller, try_again, face, second_face)
        if named:
            ruling = ruling._replace(text=f"{named.name} check. {ruling.text}")
    return Result(values, explain, ruling)


def _odds(rules: Rulebook, rung: Row, need: int | None) -> dict[str, Any]:
    if need is None:
        success, never = Fraction(rung.result == "success"), Fraction(0)
        return {"need": None, "success": success, "critical": never, "at_a_cost": never, "second_attempt": None}
    return {
        "need": need,
        "success": chance_of(successes(need)),
        "critical": chance_of(criticals(need)),
        "at_a_cost": chance_of(near_misses(rules, need)),
        "second_attempt": chance_of(successes(second_need(rules, need))),
    }


def _aim(need: int) -> str:
    if need in FACES:
        return f"to roll {need} or more on a d20"
    return f"to succeed, as {'every' if need < 1 else 'no'} face of the d20 is enough"


def _unrolled(rung: Row) -> str:
    return f"{rung.name}: it {'succeeds' if rung.result == 'success' else 'fails'} without a roll."


def _second_attempt_note(need: int) -> Note:
    risk = 1 - chance_of(successes(need))
    if risk == 1:
        return Note(
            f"Don't try again: a second attempt needs {need_text(need)}, so it is a certain critical failure.", "worst"
        )
    return Note(
        f"A second attempt needs {need_text(need)}, and is a critical failure {percent(risk)} of the time.", "mixed"
    )


def _ladder(rules: Rulebook, asked: str, bonuses: int) -> Table:
    rows = []
    for rung in rules.difficulties.values():
        need = needed_face(rules, rung, bonuses)
        needs = "No roll" if need is None else capitalized(need_text(need))
        rows.append((rung.name, needs, percent(_odds(rules, rung, need)["success"])))
    return Table("At every difficulty", ("Difficulty", "Needs", "Success"), rows, list(rules.difficulties).index(asked))


def _first_face(rules: Rulebook, need: int, face: int) -> Face:
    if face in criticals(need):
        return Face(face, "best", "Critical success", SIDES)
    if face in successes(need):
        return Face(face, "good", "Success", SIDES)
    if face in near_misses(rules, need):
        return Face(face, "mixed", "Failure, or success at a cost", SIDES)
    return Face(face, "bad", "Failure", SIDES)


def _outcome(success: bool, critical: bool = False, at_a_cost: bool = False) -> dict[str, bool | None]:
    """`success`, `critical` and `at_a_cost` are of the first attempt, as in the odds."""
    return {"success": success, "critical": critical, "at_a_cost": at_a_cost, "second_attempt": None}


def _ruling(
    rules: Rulebook, need: int, roller: Roller | None, try_again: bool, face: int | None, second_face: int | None
) -> Ruling:
    first = d20(roller, "Roll", face)
    # Someone who reports only a second attempt has already missed the first.
    if first is None or (second_face and not face and first in successes(need)):
        ruling = Ruling("", outcome=_outcome(False))
    else:
        ruling = _first_ruling(rules, need, first)
    if ruling.outcome["success"]:
        return ruling
    second = d20(roller if try_again else None, after("Second attempt", face), second_face)
    if second is None:
        return ruling
    again = second_need(rules, need)
    made = second in successes(again)
    if second in criticals(again):
        drawn = Face(second, "best", "Critical success", SIDES)
    else:
        drawn = Face(second, "good", "Success", SIDES) if made else Face(second, "worst", "Critical failure", SIDES)
    throws = [*ruling.throws, Throw("Second attempt", [drawn], f"{second}, {needing(again)}")]
    outcome = {**ruling.outcome, "second_attempt": made}
    return Ruling(f"{drawn.meaning} on the second attempt.", drawn.tone, throws, outcome)


def _first_ruling(rules: Rulebook, need: int, face: int) -> Ruling:
    success, critical, at_a_cost = face in successes(need), face in criticals(need), face in near_misses(rules, need)
    if critical:
        text = "Critical success: exactly the number needed."
    elif success:
        text = f"Success: made by {face - need}."
    else:
        again = second_need(rules, need)
        cost = "success at a cost, or " if at_a_cost else ""
        retry = needing(again) if successes(again) else "which is a certain critical failure"
        text = f"Failure: missed by {need - face}. The GM may allow {cost}a second attempt, {retry}."
    drawn = _first_face(rules, need, face)
    throw = Throw("Roll", [drawn], f"{face}, {needing(need)}")
    return Ruling(text, drawn.tone, [throw], _outcome(success, critical, at_a_cost))
