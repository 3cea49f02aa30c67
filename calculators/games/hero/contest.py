"""One Skill against another."""

from typing import Annotated

from calculators import (
    CHANCE,
    Bar,
    Chart,
    Explanation,
    Flag,
    Headline,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Tone,
    Working,
    calculator,
    from_rules,
    opposite,
)
from calculators.dice import Roller
from calculators.dice.rolling import after
from calculators.games.hero.inputs import AutomaticResults, roll_field, total_field
from calculators.games.hero.mechanics import SkillRolls
from calculators.games.hero.skill_rolls import margin_text, roll_text, throw

_RULE = "contests#skill-against-skill"
_FIRST_WINS = {"first_wins": True, "second_wins": False}
_SECOND_WINS = {"first_wins": False, "second_wins": True}


@calculator("Skill contest", "One Skill against another, or Stealth against Perception.", rule=_RULE)
def contest(
    rules: Rulebook,
    roller: Roller | None,
    *,
    first: Annotated[int, roll_field("First roll", "Who acts or hides")] = 13,
    second: Annotated[int, roll_field("Second roll", "Who reacts or seeks")] = 12,
    second_has_skill: Annotated[bool, Flag("The second has a Skill that applies", rare=True)] = True,
    for_second: Annotated[bool, Flag("Tell it from the second's side", rare=True)] = False,
    automatic_results: AutomaticResults = from_rules("automatic_results"),
    first_total: Annotated[int | None, total_field("First 3d6 total")] = None,
    second_total: Annotated[int | None, total_field("Second 3d6 total")] = None,
) -> Result:
    rolls = SkillRolls(rules, automatic_results)
    answer = second if second_has_skill else None
    first_wins = rolls.chance(first) if answer is None else rolls.first_wins(first, answer)

    def seen(tone: Tone) -> Tone:
        return opposite(tone) if for_second else tone

    def explain() -> Explanation:
        against = "someone without the Skill" if answer is None else roll_text(answer)
        if for_second:
            yield Headline("second_wins", f"that {against} wins against the first, at {roll_text(first)}", CHANCE)
            yield Stats([Stat("first_wins", "First wins", CHANCE)])
        else:
            yield Headline("first_wins", f"that the first, at {roll_text(first)}, wins against {against}", CHANCE)
            yield Stats([Stat("second_wins", "Second wins", CHANCE)])
        made = rolls.chance(first)
        endings = [
            Bar("First wins", first_wins, "good"),
            Bar("Second answers it", made - first_wins, "bad"),
            Bar("First fails outright", 1 - made, "worst"),
        ]
        yield Chart("How it ends", [bar._replace(tone=seen(bar.tone)) for bar in endings])
        reply = (
            "Without the Skill, the second cannot answer a success"
            if answer is None
            else f"Otherwise the second rolls {roll_text(answer)} less the first's margin, and wins on a success"
        )
        yield Working([Step(f"The first rolls {roll_text(first)}, and loses on a failure", _RULE), Step(reply, _RULE)])

    has_dice = roller or first_total or second_total
    ruling = _ruling(rolls, first, answer, roller, first_total, second_total) if has_dice else None
    values = {"first_wins": first_wins, "second_wins": 1 - first_wins}
    return Result(values, explain, ruling and ruling._replace(tone=seen(ruling.tone)))


def _ruling(
    rolls: SkillRolls,
    first: int,
    second: int | None,
    roller: Roller | None,
    first_total: int | None,
    second_total: int | None,
) -> Ruling:
    """`second` is None for someone without the Skill."""
    opening = throw(roller, "First", first_total)
    if opening is None:
        return Ruling("Enter the first side's total too, or roll for them.")
    throws = [opening.against(first, margin_text(rolls, first, opening.total))]
    target = rolls.answering_target(first, opening.total, second or 0)
    if target is None:
        return Ruling("The second wins without rolling: the first failed.", "worst", throws, _SECOND_WINS)
    if second is None:
        return Ruling("The first wins: the second has no Skill to answer with.", "good", throws, _FIRST_WINS)
    reaction = throw(roller, "Second", second_total, handful=after("Second", first_total))
    if reaction is None:
        return Ruling(f"The first succeeds. Now the second must roll {roll_text(target)}.", "", throws)
    throws.append(reaction.against(target, margin_text(rolls, target, reaction.total)))
    if rolls.margin(target, reaction.total) >= 0:
        return Ruling(f"The second wins, making {roll_text(target)}.", "bad", throws, _SECOND_WINS)
    return Ruling(f"The first wins: the second missed {roll_text(target)}.", "good", throws, _FIRST_WINS)
