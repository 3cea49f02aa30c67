"""One against one, exactly."""

from fractions import Fraction
from typing import Annotated

from calculators import (
    CHANCE,
    Choice,
    Explanation,
    Headline,
    InputError,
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
    from_rules,
    number,
)
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_SIZE
from calculators.games.hex.mechanics.attacks import DAMAGE_RULES
from calculators.games.hex.mechanics.pools import chance_to_act_first

MOST_HEALTH = 40
# The answer's digits grow with the two Healths times all the dice.
MOST_HEALTH_TIMES_DICE = 6000

_FIRST = {"initiative": "Roll Initiative", "me": "You, always", "them": "They, always"}
_POOL_HINT = "Skill and weapon"
_WEAPON_HINT = "Counts under flat damage"
_YOU, _THEM = "You", "Your opponent"


@calculator("Duel", "The exact chance to win, one against one.", rule="survival#one-against-one")
def duel(
    rules: Rulebook,
    *,
    attack: Annotated[int, Number("Attack", -MOST_SIZE, MOST_DICE, hint=_POOL_HINT, group=_YOU)] = 9,
    defense: Annotated[int, Number("Defense", -MOST_SIZE, MOST_DICE, group=_YOU)] = 6,
    stun: Annotated[int, Number("Stun", 0, MOST_ATTRIBUTE, group=_YOU)] = 3,
    health: Annotated[int, Number("Health", -MOST_SIZE, MOST_HEALTH, group=_YOU)] = 6,
    initiative: Annotated[int, Number("Initiative", 0, MOST_ATTRIBUTE, group=_YOU)] = 5,
    opposing_attack: Annotated[int, Number("Attack", -MOST_SIZE, MOST_DICE, hint=_POOL_HINT, group=_THEM)] = 8,
    opposing_defense: Annotated[int, Number("Defense", -MOST_SIZE, MOST_DICE, group=_THEM)] = 5,
    opposing_stun: Annotated[int, Number("Stun", 0, MOST_ATTRIBUTE, group=_THEM)] = 2,
    opposing_health: Annotated[int, Number("Health", -MOST_SIZE, MOST_HEALTH, group=_THEM)] = 5,
    opposing_initiative: Annotated[int, Number("Initiative", 0, MOST_ATTRIBUTE, group=_THEM)] = 5,
    first: Annotated[str, Choice("Who acts first", _FIRST)] = "initiative",
    damage_rule: Annotated[str, Choice("Damage rule", DAMAGE_RULES, rare=True)] = from_rules("damage_rule"),
    weapon: Annotated[int, Number("Your weapon", -MOST_SIZE, MOST_ATTRIBUTE, hint=_WEAPON_HINT, rare=True)] = 0,
    opposing_weapon: Annotated[
        int, Number("Their weapon", -MOST_SIZE, MOST_ATTRIBUTE, hint=_WEAPON_HINT, rare=True)
    ] = 0,
) -> Result:
    # Imported here, so that the other calculators' first answer does not wait for the fight's code.
    from calculators.games.hex.fight.duel import duel_odds, duellist, first_attack

    pools = [attack, defense, opposing_attack, opposing_defense]
    _check_size(health, opposing_health, pools + ([initiative, opposing_initiative] if first == "initiative" else []))
    me = duellist(attack, weapon, defense, stun, health)
    foe = duellist(opposing_attack, opposing_weapon, opposing_defense, opposing_stun, opposing_health)
    leads = chance_to_act_first(initiative, opposing_initiative) if first == "initiative" else Fraction(first == "me")
    win, lose = duel_odds(rules, me, foe, leads, damage_rule)
    values = {"win": win, "lose": lose, "stalemate": 1 - win - lose, "acts_first": leads}

    def explain() -> Explanation:
        yield Headline("win", "that you are the one left standing", CHANCE)
        if values["stalemate"] == 1:
            yield Note("Neither of you can hurt the other, so it never ends.", "mixed")
        if min(health, opposing_health) < rules.unconscious_below:
            yield Note(
                "This takes a negative Health as a tiny creature's own. Anyone that wounded is out already.", "mixed"
            )
        if damage_rule == "flat" and not (weapon or opposing_weapon):
            yield Note("Flat damage needs the weapons' ratings, and both are 0.", "mixed")
        yield Stats(
            [
                Stat("lose", "You lose", CHANCE),
                Stat("stalemate", "Stalemate", CHANCE),
                Stat("acts_first", "You act first", CHANCE),
            ]
        )
        mine, theirs = first_attack(rules, me, foe, damage_rule), first_attack(rules, foe, me, damage_rule)
        rows = [[label, mine[label], theirs[label]] for label in mine]
        yield Table("The first attack", ["Outcome", "Yours", "Theirs"], rows)
        yield Working(
            [
                Step("Each attacks once a round, and a stun costs the next action", "survival#one-against-one"),
                Step(f"A knockout loses, and so does Health below {number(rules.unconscious_below)}", "damage"),
            ]
        )

    return Result(values, explain)


def _check_size(health: int, opposing_health: int, pools: list[int]) -> None:
    healths, dice = max(health, 1) + max(opposing_health, 1), sum(max(pool, 0) for pool in pools)
    if healths * dice > MOST_HEALTH_TIMES_DICE:
        raise InputError(
            "health" if health >= opposing_health else "opposing_health",
            f"is too much for an exact answer: both Healths ({healths}) times all the dice ({dice}) must be at most "
            f"{MOST_HEALTH_TIMES_DICE:,}. The Encounter calculator simulates larger fights",
        )
