"""The odds of any roll in dice notation, or of several side by side."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from calculators import (
    CHANCE,
    Choice,
    Explanation,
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
    Table,
    Text,
    Working,
    calculator,
    chart,
    curves,
    number,
    percent,
)
from calculators.dice import (
    LARGEST_NUMBER,
    MOST_CHARACTERS,
    MOST_EXPLOSIONS,
    Dialect,
    Distribution,
    Expression,
    NotationError,
    Roller,
    parse_all,
)
from calculators.dice.notation import values_text
from calculators.games.dice.goals import Goal, goal_of, tone_of
from calculators.games.dice.rulings import faces_ruling, rolled_ruling, total_ruling

_DIALECTS = {"auto": "Work it out", "roll20": "Roll20", "foundry": "Foundry"}
_A_ROW_EACH = 21


@calculator("Dice odds", "Work out, compare and roll any dice.", rule="notation")
def odds(
    rules: Rulebook,
    roller: Roller | None,
    *,
    expression: Annotated[
        str, Text("Dice", MOST_CHARACTERS, hint="Such as 4d6kh3. Compare with commas: 2d6, d12")
    ] = "3d6",
    at_least: Annotated[int | None, Number("At least", -LARGEST_NUMBER, LARGEST_NUMBER)] = None,
    dialect: Annotated[
        Dialect, Choice("Read r and cs as in", _DIALECTS, rare=True, hint="They differ between the two programs")
    ] = "auto",
    explosions: Annotated[
        int | None, Number("Most explosions", 0, MOST_EXPLOSIONS, rare=True, hint="For each die")
    ] = None,
    total: Annotated[int | None, Number("Total, with bonuses", -LARGEST_NUMBER, LARGEST_NUMBER, real_dice=True)] = None,
    faces: Annotated[
        Sequence[int], Numbers("Or each face", -1, 10_000, most=100, real_dice=True, hint="Extra rolls come last")
    ] = (),
) -> Result:
    try:
        expressions = parse_all(expression, dialect, explosions)
    except NotationError as error:
        raise InputError("expression", str(error)) from None
    rolls = [each.odds() for each in expressions]
    means = [roll.mean() for roll in rolls]
    goals = [goal_of(each, at_least) for each in expressions]
    successes = [goal and goal.chance(roll) for goal, roll in zip(goals, rolls, strict=True)]
    values: dict[str, Any] = {"mean": means[0], "success": successes[0]}
    if len(rolls) > 1:
        values |= {"means": means, "successes": successes}

    def explain() -> Explanation:
        name, goal = expressions[0].text, goals[0]
        if goal is None:
            yield Headline("mean", f"on average from {name}")
        else:
            lead = "for a total of" if goal.edge() < 0 else "to roll"
            yield Headline("success", f"{lead} {goal.words(expressions[0])}", CHANCE)
        if at_least is not None and expressions[0].successes is not None:
            yield Note(f"“{name}” has its own target, so At least is not used for it.")
        yield from map(Note, dict.fromkeys(remark for each in expressions for remark in each.remarks))
        if len(rolls) == 1:
            yield from _alone(name, rolls[0], goal)
        else:
            yield from _compared(expressions, rolls, goals, at_least)
        if steps := [Step(step, "notation") for each in expressions for step in each.steps()]:
            yield Working(steps)

    if faces:
        return Result(values, explain, faces_ruling(expressions[0], goals[0], faces, total, roller))
    if total is not None:
        return Result(values, explain, total_ruling(expressions[0], goals[0], rolls[0], total))
    return Result(values, explain, rolled_ruling(expressions, goals, roller) if roller else None)


def _alone(name: str, roll: Distribution, goal: Goal | None) -> Explanation:
    drawn = chart(f"Totals of {name}", roll, lambda total: tone_of(total, goal), roll.spacing())
    yield drawn._replace(name="success") if goal is None else drawn
    stats = [Stat("", "Range", text=_span(roll.low, roll.high)), Stat("", "Nine rolls in ten", text=_usual(roll))]
    yield Stats(stats if goal is None else [Stat("mean", "Average"), *stats])
    yield _each_total(roll, goal)


def _each_total(roll: Distribution, goal: Goal | None) -> Table:
    """Every total if they are few, and otherwise those that mark out the odds."""
    totals = {total for total, _ in roll.items()}
    if len(totals) > _A_ROW_EACH:
        totals = set(roll.quantiles([Fraction(share, 100) for share in (1, 5, *range(10, 100, 10), 95, 99)]))
    listing = sorted(totals if goal is None else {*totals, goal.edge()})
    rolls_under = goal is not None and goal.totals.start < goal.edge()
    running = (-roll).roughly_at_least(-total for total in listing) if rolls_under else roll.roughly_at_least(listing)
    rows = [
        (number(total), percent(roll.exactly(total)), percent(chance))
        for total, chance in zip(listing, running, strict=True)
    ]
    headings = ("Total", "Exactly", "At most" if rolls_under else "At least")
    return Table("The chance of each total", headings, rows, None if goal is None else listing.index(goal.edge()))


def _compared(
    expressions: Sequence[Expression], rolls: Sequence[Distribution], goals: Sequence[Goal | None], at_least: int | None
) -> Explanation:
    names = [each.text for each in expressions]
    yield curves("The chance of at least each total", names, rolls, at_least)
    headings = ["Roll", "Average", "Range"]
    rows = [[name, number(roll.mean()), _span(roll.low, roll.high)] for name, roll in zip(names, rolls, strict=True)]
    if any(goals):
        targets = {goal and goal.has_margin and goal.totals for goal in goals}
        shared = targets.pop()
        headings.insert(1, values_text(shared) if shared and not targets else "Success")
        for row, roll, goal in zip(rows, rolls, goals, strict=True):
            row.insert(1, percent(goal.chance(roll)) if goal else "—")
    drawn = ("means", "successes", "success" if goals[0] is None else "mean")
    yield Table("Side by side", headings, rows, names=drawn)


def _span(low: int, high: int) -> str:
    return number(low) if low == high else f"{number(low)} to {number(high)}"


def _usual(roll: Distribution) -> str:
    return _span(*roll.quantiles([Fraction(1, 20), Fraction(19, 20)]))
