"""From fighters to a battle that can be simulated: its limits, each fighter's weapon, and what is left out."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from calculators import Rulebook
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.model import Entrant, Fighter
from calculators.games.hex.fight.simulation import Battle

MOST_SIMULATED = 70
MOST_HEALTH = 700
FIGHTS = 10_000
# The work grows with the square of the crowd and of its Health, so a large one gets fewer fights.
_CROWD, _CROWD_HEALTH, CROWD_FIGHTS = 16, 200, 2_000

LEFT_OUT = (
    "The odds count wounds, light, cover, groups and tags with no end. They leave out Style, range, tags that expire, "
    "running out of shots, attacks on several targets, Total Attack and Total Defense."
)
_NO_CHOICES: Mapping[int, int] = MappingProxyType({})


def battle_of(
    rules: Rulebook, fighters: Sequence[Fighter], light: str = "", weapons: Mapping[int, int] = _NO_CHOICES
) -> Battle:
    """Each fighter wields their best weapon against the other side, unless `weapons` has its place under their id."""
    defenses = {
        side: sorted(each.defense for each in fighters if each.side != side) or [0]
        for side in {fighter.side for fighter in fighters}
    }
    ready = []
    for fighter in fighters:
        place = weapons.get(fighter.id)
        if place is None or place >= len(fighter.weapons):
            opposed = defenses[fighter.side]
            place = combat.best_weapon_place(rules, fighter, opposed[len(opposed) // 2])
        lasting = tuple(tag for tag in fighter.tags if tag.last_round is None)
        ready.append(fighter._replace(wielding=place, tags=lasting))
    return Battle(rules, tuple(ready), light)


def _all_health(entrants: Sequence[Entrant]) -> int:
    return sum(max(each.fighter.health_now, 0) * each.count for each in entrants)


def too_large(entrants: Sequence[Entrant]) -> str:
    """Why a fight would take too long to simulate, or nothing if it would not."""
    if (fighters := sum(each.count for each in entrants)) > MOST_SIMULATED:
        return f"the odds take at most {MOST_SIMULATED} fighters in all, and there are {fighters}"
    if (health := _all_health(entrants)) > MOST_HEALTH:
        return f"the odds take at most {MOST_HEALTH} Health, both sides together, and there is {health:,}"
    return ""


def fights_for(battle: Battle) -> int:
    """How many times to fight it."""
    health = _all_health([Entrant(fighter) for fighter in battle.fighters])
    return CROWD_FIGHTS if len(battle.fighters) > _CROWD or health > _CROWD_HEALTH else FIGHTS
