"""A party against its foes, simulated."""

from typing import Annotated

from calculators import Choice, Result, Rulebook, Text, calculator
from calculators.games.hex.fight.odds import encounter_odds
from calculators.games.hex.fight.sides import read_side
from calculators.games.hex.fight.simulation import TACTICS
from calculators.games.hex.fight.turns import named_apart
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
    ours, theirs = read_side(rules, party, "party", "party"), read_side(rules, foes, "foes", "foes")
    return encounter_odds(rules, named_apart(ours.fighters + theirs.fighters), tactics, ours.notices + theirs.notices)
