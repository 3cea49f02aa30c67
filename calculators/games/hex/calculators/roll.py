"""The basic roll, and whether to make it."""

from fractions import Fraction
from typing import Annotated

from calculators import (
    CHANCE,
    Explanation,
    Headline,
    Note,
    Number,
    Result,
    Rulebook,
    Stat,
    Stats,
    Step,
    Table,
    Working,
    calculator,
    capitalized,
    from_rules,
    number,
    percent,
)
from calculators.dice import Roller
from calculators.games.hex.inputs import Difficulty, Modifier, Pool, Style, Successes
from calculators.games.hex.mechanics import pools
from calculators.games.hex.mechanics.pools import Task
from calculators.games.hex.throws import additions, dice_text, successes_text, task_chart, task_ruling

ChanceDice = Annotated[
    int, Number("Chance dice", 0, from_rules("max_chance_dice"), step=from_rules("chance_dice_per_difficulty"))
]
_MOST_STYLE = 9999
_WORTH_A_ROW = 1000


@calculator("Roll a pool", "The odds, the best choice, and the dice.", rule="rolls#the-basic-roll")
def roll(
    rules: Rulebook,
    roller: Roller | None,
    *,
    pool: Pool = 6,
    difficulty: Difficulty = 3,
    style: Style = 0,
    chance_dice: ChanceDice = 0,
    modifier: Modifier = 0,
    style_left: Annotated[
        int | None, Number("Style you have", 0, _MOST_STYLE, hint="For the advice", rare=True)
    ] = None,
    successes: Successes = None,
) -> Result:
    plain = Task(pool + modifier + pools.style_dice(rules, style), difficulty)
    task = pools.with_chance_dice(rules, plain, chance_dice)
    odds = pools.successes(task.pool)
    values = {
        "success": odds.chance_from(task.succeeds),
        "critical_failure": odds.exactly(0) if task.fails_critically(0) else Fraction(0),
        "can_take_average": not chance_dice and pools.can_take_average(rules, task),
    }

    def explain() -> Explanation:
        if task.pool > 0:
            yield Headline(
                "success", f"to roll {successes_text(task.difficulty)} or more on {dice_text(task.pool)}", CHANCE
            )
        else:
            yield Headline("success", "With no dice, the task fails without a roll.", CHANCE)
        yield from _advice(rules, plain, style, chance_dice, style_left)
        yield task_chart(task)
        yield Stats(
            [Stat("critical_failure", "Critical failure", CHANCE), Stat("can_take_average", "Can take the average")]
        )
        yield _every_difficulty(rules, plain, chance_dice)
        raised = task.difficulty - difficulty
        yield Working(
            [
                Step(f"A pool of {number(pool)}", "rolls#the-basic-roll"),
                *additions(
                    (modifier, "modifier", "rolls#modifiers"),
                    (pools.style_dice(rules, style), f"for {style} Style", "style#spending-style"),
                    (chance_dice, f"chance dice, for +{raised} difficulty", "rolls#chance-dice"),
                ),
                Step(f"{capitalized(dice_text(task.pool))} against difficulty {task.difficulty}", "rolls#difficulty"),
            ]
        )

    return Result(values, explain, task_ruling(rules, task, roller, successes))


def _advice(rules: Rulebook, task: Task, style: int, chance_dice: int, style_left: int | None) -> Explanation:
    """`task` has its Style dice and no chance dice."""
    step = rules.chance_dice_per_difficulty
    gambles = {
        dice: pools.with_chance_dice(rules, task, dice).chance() for dice in range(0, rules.max_chance_dice + 1, step)
    }
    best = max(gambles, key=gambles.__getitem__)
    spare_dice = rules.max_style_dice - pools.style_dice(rules, style)
    if style_left is not None:
        spare_dice = min(spare_dice, (style_left - style) // rules.style_per_die)
    boosted = {dice * rules.style_per_die: task._replace(pool=task.pool + dice) for dice in range(1, spare_dice + 1)}
    style_for_average = next((cost for cost, each in boosted.items() if pools.can_take_average(rules, each)), None)
    more = " more" if style else ""

    if pools.can_take_average(rules, task):
        yield Note("Don't roll: take the average and succeed. In combat you must roll.")
    else:
        if best:
            verdict = f"Roll with {best} chance dice: {percent(gambles[best])}, against {percent(gambles[0])} without."
        elif gambles[0]:
            verdict = "Roll without chance dice: they don't help here."
        else:
            verdict = "Don't roll yet: even with chance dice, this needs a larger pool."
        sure_way = f" Or spend {style_for_average}{more} Style and take the average." if style_for_average else ""
        yield Note(verdict + sure_way)

    taken, left_over = pools.average(rules, task.pool)
    by_average = pools.successes(left_over).chance(lambda rolled: task.succeeds(taken + rolled))
    options: list[tuple[str, Fraction]] = [(f"Take the average ({pools.average_text(rules, task.pool)})", by_average)]
    offered = sorted({0, step, best, chance_dice} & gambles.keys())
    options += [(f"Roll with {dice} chance dice" if dice else "Roll", gambles[dice]) for dice in offered]
    options += [(f"Roll with {cost}{more} Style", each.chance()) for cost, each in list(boosted.items())[:2]]
    if style_for_average and not pools.can_take_average(rules, task):
        options.append((f"{style_for_average}{more} Style, then the average", Fraction(1)))
    rows = [(name, percent(chance)) for name, chance in options]
    yield Table("Should I roll?", ("Choice", "Success"), rows, marked=1 + offered.index(chance_dice))


def _every_difficulty(rules: Rulebook, asked: Task, chance_dice: int) -> Table:
    """The named difficulties, and any higher one where the roll is in real doubt."""
    odds = pools.successes(asked.pool + chance_dice)
    named = {int(key): row.name for key, row in rules.difficulties.items()}
    rows: list[tuple[str, str]] = []
    marked = None
    for difficulty in sorted({*named, asked.difficulty, *range(1, asked.pool + chance_dice + 1)}):
        task = pools.with_chance_dice(rules, asked._replace(difficulty=difficulty), chance_dice)
        ways = sum(odds.counts[task.difficulty :])
        if difficulty == asked.difficulty:
            marked = len(rows)
        elif difficulty not in named and min(ways, odds.total - ways) * _WORTH_A_ROW < odds.total:
            continue
        rows.append((f"{difficulty} {named.get(difficulty, '')}".rstrip(), percent(odds.chance_from(task.succeeds))))
    return Table("At every difficulty", ("Difficulty", "Success"), rows, marked)
