"""A party against its foes, simulated."""

from typing import Annotated

from calculators import Choice, InputError, Result, Rulebook, Text, calculator
from calculators.games.hex.fight.tactics import TACTICS
from calculators.games.hex.statblocks import LONGEST_TEXT

_HINT = "A line each, or stat blocks. “Thug x3” makes three."
_PARTY = """Ida: attack 10, defense 6, stun 3, health 5, init 6
Otto: attack 9, defense 5, stun 3, health 6, init 4"""
_FOES = "Raptor x2: attack 9, defense 6, stun 2, health 4, init 4"


@calculator("Encounter", "A party against its foes: who wins, who falls, and how soon.", rule="survival#a-whole-fight")
def encounter(
    rules: Rulebook,
    *,
    party: Annotated[str, Text("The party", LONGEST_TEXT, lines=4, hint=_HINT)] = _PARTY,
    foes: Annotated[str, Text("The foes", LONGEST_TEXT, lines=4)] = _FOES,
    tactics: Annotated[str, Choice("Tactics", TACTICS)] = "focused",
) -> Result:
    # Imported here, so that the other calculators' first answer does not wait for the fight's code.
    from calculators.dice.sampling import finished
    from calculators.games.hex.fight import battles, lineup, odds, sides, simulation

    ours, theirs = sides.read_side(rules, party, "party", "party"), sides.read_side(rules, foes, "foes", "foes")
    entrants = ours.entrants + theirs.entrants
    if problem := battles.too_large(entrants):
        raise InputError("foes", problem)
    battle = battles.battle_of(rules, lineup.newcomers(entrants))
    fights = battles.fights_for(battle)
    tallies = {each: finished(simulation.simulation(battle, each, fights)) for each in TACTICS}
    return odds.odds_result(battle, tallies, tactics, ours.notices + theirs.notices)
