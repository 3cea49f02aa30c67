"""Two characters in direct competition."""

from typing import Annotated

from calculators import (
    CHANCE,
    Choice,
    Explanation,
    Face,
    Headline,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Throw,
    Tone,
    Working,
    calculator,
    chart,
    from_rules,
    number,
    percent,
    signed,
)
from calculators.dice import Roller
from calculators.dice.d20 import SIDES
from calculators.games.hexidecimate.inputs import Bonus, bonus_field, d20, face_field
from calculators.games.hexidecimate.mechanics import contest_chance, contest_leads, wins_contest

_TIES = {"defender": "Go to the defender", "reroll": "Are rolled again"}
_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "mixed"}
_RULE = "contests#the-rule"


@calculator("Contest", "Your d20 and bonus against a defender's.", rule=_RULE)
def contest(
    rules: Rulebook,
    roller: Roller | None,
    *,
    bonus: Bonus = 3,
    opposing_bonus: Annotated[int, bonus_field("Defender's bonus")] = 2,
    ties: Annotated[str, Choice("Ties", _TIES)] = from_rules("ties"),
    face: Annotated[int | None, face_field("Your d20")] = None,
    opposing_face: Annotated[int | None, face_field("Defender's d20")] = None,
) -> Result:
    leads = contest_leads(bonus, opposing_bonus)
    win = contest_chance(leads, ties)

    def explain() -> Explanation:
        yield Headline("win", f"that {signed(bonus)} beats a defender with {signed(opposing_bonus)}", CHANCE)
        yield Stats(
            [Stat("", "Defender wins", text=percent(1 - win)), Stat("", "Totals tie", text=percent(leads.exactly(0)))]
        )
        yield chart("Your total less theirs", leads, lambda lead: _TONES[wins_contest(lead, ties)])
        yield Working(
            [Step("The higher d20 plus bonus wins", _RULE), Step(f"Ties {_TIES[ties].lower()}", "contests#ties")]
        )

    has_dice = roller or face or opposing_face
    ruling = _ruling(bonus, opposing_bonus, ties, roller, face, opposing_face) if has_dice else None
    return Result({"win": win}, explain, ruling)


def _ruling(
    bonus: int, opposing_bonus: int, ties: str, roller: Roller | None, face: int | None, opposing_face: int | None
) -> Ruling:
    throws: list[Throw] = []
    while True:
        mine, theirs = d20(roller, f"Yours {len(throws)}", face), d20(roller, f"Theirs {len(throws)}", opposing_face)
        if mine is None or theirs is None:
            asked = "A tie: both roll again." if throws else "Enter the other side's d20 too, or roll for them."
            return Ruling(asked, "mixed" if throws else "", throws)
        throws += [
            Throw("Yours", [Face(mine, sides=SIDES)], number(mine + bonus)),
            Throw("Defender's", [Face(theirs, sides=SIDES)], number(theirs + opposing_bonus)),
        ]
        lead = mine + bonus - theirs - opposing_bonus
        won = wins_contest(lead, ties)
        if won is not None:
            text = f"{'You win' if won else 'The defender wins'} {f'by {abs(lead)}' if lead else 'the tie'}."
            return Ruling(text, _TONES[won], throws, {"win": won})
        face = opposing_face = None
