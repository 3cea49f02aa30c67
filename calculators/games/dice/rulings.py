"""Rolled or real dice, as a ruling."""

from collections.abc import Sequence

from calculators import InputError, Ruling, number, percent, thrown
from calculators.dice import Distribution, Expression, Roller
from calculators.dice.notation import FacesError, NextDieError
from calculators.games.dice.goals import Goal, tone_of


def rolled_ruling(expressions: Sequence[Expression], goals: Sequence[Goal | None], roller: Roller) -> Ruling:
    rolls = [each.roll(roller, str(place)) for place, each in enumerate(expressions)]
    throws = thrown([handful for roll in rolls for handful in roll.handfuls])
    texts = [_verdict(each, roll.total, goal) for each, roll, goal in zip(expressions, rolls, goals, strict=True)]
    tone = tone_of(rolls[0].total, goals[0]) if len(rolls) == 1 else ""
    return Ruling("; ".join(texts) + ".", tone, throws, _outcome(rolls[0].total, goals[0]))


def total_ruling(expression: Expression, goal: Goal | None, roll: Distribution, total: int) -> Ruling:
    if not roll.exactly(total):
        span = f"{number(roll.low)} to {number(roll.high)}"
        raise InputError("total", f"must be a total that {expression.text} can give: it runs from {span}")
    text = f"{_verdict(expression, total, goal)}. The chance of that or more was {percent(roll.at_least(total))}."
    return Ruling(text, tone_of(total, goal), (), _outcome(total, goal))


def faces_ruling(
    expression: Expression, goal: Goal | None, faces: Sequence[int], total: int | None, roller: Roller | None
) -> Ruling:
    try:
        rolled = expression.shown(faces, roller, "0")
    except NextDieError as missing:
        return Ruling(f"Now add the face of the next d{missing.sides}.")
    except FacesError as error:
        raise InputError("faces", str(error)) from None
    if total not in (None, rolled.total):
        raise InputError("total", f"must be empty, or the {number(rolled.total)} that these faces come to")
    text = _verdict(expression, rolled.total, goal) + "."
    return Ruling(text, tone_of(rolled.total, goal), thrown(rolled.handfuls), _outcome(rolled.total, goal))


def _verdict(expression: Expression, total: int, goal: Goal | None) -> str:
    text = f"{number(total)} on {expression.text}"
    if goal is None:
        return text
    verdict, margin = "success" if total in goal.totals else "failure", abs(total - goal.edge())
    if not goal.has_margin:
        return f"{text}: {verdict}"
    if not margin:
        return f"{text}: success, made exactly"
    return f"{text}: {verdict}, {'made' if total in goal.totals else 'missed'} by {number(margin)}"


def _outcome(total: int, goal: Goal | None) -> dict[str, int | None]:
    return {"mean": total, "success": None if goal is None else total in goal.totals}
