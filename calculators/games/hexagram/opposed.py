"""One score against another, over several rounds."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from calculators import (
    CHANCE,
    Explanation,
    Face,
    Headline,
    Number,
    Numbers,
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
    counted,
    from_rules,
    percent,
    signed,
)
from calculators.dice import Roller
from calculators.dice.d20 import SIDES
from calculators.games.hexagram.inputs import MOST_SCORE, d20s
from calculators.games.hexagram.mechanics import match_chance, round_chance, round_lead, rounds_to_win

_LONGEST_MATCH = 25
_MOST_FACES = 2 * _LONGEST_MATCH
_USUAL_MATCHES = (1, 3, 5)
_OUTRIGHT = {"win": "You win", "tie": "Level", "lose": "They win"}
_RULE = "opposed-checks#the-rule"


@calculator("Opposed check", "Your score against someone else's.", rule=_RULE)
def opposed(
    rules: Rulebook,
    roller: Roller | None,
    *,
    score: Annotated[int, Number("Your score", 0, MOST_SCORE)] = 14,
    opposing_score: Annotated[int, Number("Their score", 0, MOST_SCORE)] = 11,
    best_of: Annotated[int, Number("Best of", 1, _LONGEST_MATCH, step=2)] = from_rules("best_of"),
    faces: Annotated[Sequence[int], Numbers("Your d20s, in order", 1, SIDES, most=_MOST_FACES, real_dice=True)] = (),
    opposing_faces: Annotated[Sequence[int], Numbers("Their d20s", 1, SIDES, most=_MOST_FACES, real_dice=True)] = (),
) -> Result:
    one_round = round_chance(score, opposing_score)
    outright = "win" if score > opposing_score else "lose" if score < opposing_score else "tie"

    def explain() -> Explanation:
        length = f"best of {best_of}" if best_of > 1 else "one round"
        yield Headline("win", f"that {score} beats {opposing_score}, {length}", CHANCE)
        yield Stats(
            [Stat("win_round", "Each round", CHANCE), Stat("outright", "Without dice", text=_OUTRIGHT[outright])]
        )
        lengths = sorted({*_USUAL_MATCHES, best_of})
        rows = [(str(each), percent(match_chance(one_round, each))) for each in lengths]
        yield Table("Shorter and longer matches", ("Best of", "You win"), rows, lengths.index(best_of))
        yield Working(
            [
                Step("The higher score less d20 takes a round, and a tie is rolled again", _RULE),
                Step(f"The first to take {counted(rounds_to_win(best_of), 'round')} wins", _RULE),
            ]
        )

    ruling = None
    if roller or faces or opposing_faces:
        rounds = zip(d20s(roller, "Yours", faces), d20s(roller, "Theirs", opposing_faces), strict=False)
        ruling = _ruling(score, opposing_score, best_of, rounds)
    values = {"win": match_chance(one_round, best_of), "win_round": one_round, "outright": outright}
    return Result(values, explain, ruling)


def _ruling(score: int, opposing_score: int, best_of: int, rounds: Iterator[tuple[int, int]]) -> Ruling:
    throws: list[Throw] = []
    won = lost = 0
    for mine, theirs in rounds:
        lead = round_lead(score, opposing_score, theirs - mine)
        label = f"Round {won + lost + 1}"
        won, lost = won + (lead > 0), lost + (lead < 0)
        taker = "yours" if lead > 0 else "theirs" if lead < 0 else "a tie"
        dice = [
            Face(mine, "good" if lead > 0 else "", "Yours", SIDES),
            Face(theirs, "bad" if lead < 0 else "", "Theirs", SIDES),
        ]
        throws.append(Throw(label, dice, f"{signed(score - mine)} against {signed(opposing_score - theirs)}, {taker}"))
        if max(won, lost) == rounds_to_win(best_of):
            tally = f", {counted(max(won, lost), 'round')} to {min(won, lost)}" if best_of > 1 else ""
            if won > lost:
                return Ruling(f"You win{tally}.", "good", throws, {"win": True})
            return Ruling(f"They win{tally}.", "bad", throws, {"win": False})
    standing = f"You have {counted(won, 'round')} and they have {lost}. " if throws else ""
    return Ruling(f"{standing}Enter the next d20 for each side, or roll for the rest.", "", throws)
