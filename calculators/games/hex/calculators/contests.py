"""One pool against another."""

from typing import Annotated

from calculators import (
    CHANCE,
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
    chart,
)
from calculators.dice import Roller
from calculators.games.hex.inputs import MOST_DICE, OpposingSuccesses, Pool, Successes
from calculators.games.hex.mechanics import pools
from calculators.games.hex.throws import Side, awaiting, dice_text, throw_both


def _tone(lead: int) -> Tone:
    return "good" if lead > 0 else "bad" if lead < 0 else "mixed"


@calculator("Opposed roll", "Your pool against someone else's.", rule="actions#opposed-actions")
def opposed(
    rules: Rulebook,
    roller: Roller | None,
    *,
    pool: Pool = 6,
    opposing_pool: Annotated[int, Number("Their pool", -MOST_DICE, MOST_DICE)] = 5,
    successes: Successes = None,
    opposing_successes: OpposingSuccesses = None,
) -> Result:
    odds = pools.margin(pool, opposing_pool)

    def explain() -> Explanation:
        yield Headline("win", f"to win, with {dice_text(pool)} against {dice_text(opposing_pool)}", CHANCE)
        yield Stats([Stat("tie", "Tie", CHANCE), Stat("lose", "Lose", CHANCE)])
        yield chart("Your successes less theirs", odds, _tone)
        yield Working([Step("More successes wins, and a tie goes to the defender", "actions#opposed-actions")])

    mine, theirs = throw_both(
        roller, Side("Yours", pool, successes), Side("Theirs", opposing_pool, opposing_successes, "opposing_successes")
    )
    ruling = awaiting(mine, theirs)
    if mine and theirs:
        lead = mine.successes - theirs.successes
        text = f"You {'win' if lead > 0 else 'lose'} by {abs(lead)}." if lead else "A tie, which goes to the defender."
        ruling = Ruling(
            text, _tone(lead), [mine.throw, theirs.throw], {"win": lead > 0, "tie": lead == 0, "lose": lead < 0}
        )
    return Result({"win": odds.at_least(1), "tie": odds.exactly(0), "lose": odds.at_most(-1)}, explain, ruling)


@calculator("Initiative", "Who acts first this turn.", rule="combat#initiative")
def initiative(
    rules: Rulebook,
    roller: Roller | None,
    *,
    initiative: Annotated[int, Number("Your Initiative", 0, MOST_DICE)] = 6,
    opposing_initiative: Annotated[int, Number("Their Initiative", 0, MOST_DICE)] = 5,
    successes: Successes = None,
    opposing_successes: OpposingSuccesses = None,
) -> Result:
    def lead_after(rolled_lead: int) -> int:
        return pools.initiative_lead(rolled_lead, initiative - opposing_initiative)

    def explain() -> Explanation:
        yield Headline("first", f"to act first with Initiative {initiative} against {opposing_initiative}", CHANCE)
        odds = pools.margin(initiative, opposing_initiative)
        yield chart("Your successes less theirs", odds, lambda rolled_lead: _tone(lead_after(rolled_lead)))
        yield Working([Step("More successes go first; then the higher rating; then a coin", "combat#initiative")])

    mine, theirs = throw_both(
        roller,
        Side("Yours", initiative, successes),
        Side("Theirs", opposing_initiative, opposing_successes, "opposing_successes"),
    )
    ruling = awaiting(mine, theirs)
    if mine and theirs:
        lead = lead_after(mine.successes - theirs.successes)
        reason = "" if mine.successes != theirs.successes else ", on the higher rating" if lead else ", on a coin toss"
        if not lead and roller:
            lead = 1 if roller.roll("Coin", 1, 2) == (1,) else -1
        text = f"{'You' if lead > 0 else 'They'} act first{reason}." if lead else "Level in both: toss a coin."
        ruling = Ruling(text, _tone(lead), [mine.throw, theirs.throw], {"first": lead > 0 if lead else None})
    return Result({"first": pools.chance_to_act_first(initiative, opposing_initiative)}, explain, ruling)
